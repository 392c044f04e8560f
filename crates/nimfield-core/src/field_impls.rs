//! `Field` for each type, and the commonest of its methods without the trait in scope.

use core::str::FromStr;

use crate::field::Field;
use crate::parse::{self, ParseNimberError};
use crate::scalar;
use crate::types::{Gf64, Gf128, Nim8, Nim16, Nim32, Nim64, Nim128};

macro_rules! field {
    ($name:ident($int:ty), half: $half:ty, generator: $generator:expr) => {
        impl $name {
            /// `self * self`.
            #[inline]
            #[must_use]
            pub fn square(self) -> Self {
                Field::square(self)
            }

            /// The one element whose square is `self`.
            ///
            /// ```
            #[doc = concat!("# use nimfield::", stringify!($name), " as F;")]
            /// assert_eq!(F::new(42).sqrt().square(), F::new(42));
            /// ```
            #[inline]
            #[must_use]
            pub fn sqrt(self) -> Self {
                Field::sqrt(self)
            }

            /// `1 / self`, or `None` for zero.
            ///
            /// ```
            #[doc = concat!("# use nimfield::", stringify!($name), " as F;")]
            /// assert_eq!(F::new(42).inverse().map(|y| y * F::new(42)), Some(F::ONE));
            /// assert_eq!(F::ZERO.inverse(), None);
            /// ```
            #[inline]
            #[must_use]
            pub fn inverse(self) -> Option<Self> {
                Field::inverse(self)
            }

            /// `self` to an ordinary integer power. 0^0 is 1.
            ///
            /// ```
            #[doc = concat!("# use nimfield::", stringify!($name), " as F;")]
            /// let x = F::new(42);
            /// assert_eq!(x.pow(3), x * x * x);
            /// ```
            #[must_use]
            pub fn pow(self, exponent: u64) -> Self {
                Field::pow(self, exponent)
            }
        }

        impl Field for $name {
            type Int = $int;
            type Half = $half;

            const BITS: u32 = Self::BITS;
            const ZERO: Self = Self::ZERO;
            const ONE: Self = Self::ONE;
            const GENERATOR: Self = Self::new($generator);

            #[inline]
            fn new(value: $int) -> Self {
                Self::new(value)
            }

            #[inline]
            fn get(self) -> $int {
                $name::get(self)
            }

            #[inline]
            fn from_low_bits(value: u128) -> Self {
                Self::new(value as $int)
            }
        }

        impl FromStr for $name {
            type Err = ParseNimberError;

            /// Reads decimal, `0x`, `0o` or `0b` digits in either letter case, with `_` between
            /// them and an optional `*` or `+` in front.
            fn from_str(text: &str) -> Result<Self, ParseNimberError> {
                parse::parse(text)
            }
        }
    };
}

field!(Nim8(u8), half: Nim8, generator: 18);
field!(Nim16(u16), half: Nim8, generator: 258);
field!(Nim32(u32), half: Nim16, generator: 65540);
field!(Nim64(u64), half: Nim32, generator: (1 << 32) + 6);
field!(Nim128(u128), half: Nim64, generator: (1 << 64) + 2);
field!(Gf64(u64), half: Nim32, generator: scalar::nim_to_gf(Nim64::GENERATOR.get()));
field!(Gf128(u128), half: Nim64, generator: scalar::nim_to_gf128(Nim128::GENERATOR.get()));
