//! The element types: their bits, their sums, and the change of basis.

use core::fmt;
use core::iter::Sum;
use core::ops::{Add, AddAssign, BitXor, Neg, Sub, SubAssign};

use crate::arch::wide;
use crate::scalar;

/// One operator in its forms by value, by reference and assigning.
macro_rules! operator {
    ($name:ident, $op:ident::$method:ident, $assign:ident::$assign_method:ident, |$a:ident, $b:ident| $result:expr) => {
        operator!(@binary $name, $op::$method, $name, $name, |$a, $b| $result);
        operator!(@binary $name, $op::$method, $name, &$name, |a, b| a.$method(*b));
        operator!(@binary $name, $op::$method, &$name, $name, |a, b| (*a).$method(b));
        operator!(@binary $name, $op::$method, &$name, &$name, |a, b| (*a).$method(*b));
        operator!(@assign $name, $method, $assign::$assign_method, $name);
        operator!(@assign $name, $method, $assign::$assign_method, &$name);
    };
    (@binary $name:ident, $op:ident::$method:ident, $left:ty, $right:ty, |$a:ident, $b:ident| $result:expr) => {
        impl $op<$right> for $left {
            type Output = $name;

            #[inline]
            #[allow(clippy::suspicious_arithmetic_impl, reason = "characteristic two")]
            fn $method(self, other: $right) -> $name {
                let ($a, $b) = (self, other);
                $result
            }
        }
    };
    (@assign $name:ident, $method:ident, $assign:ident::$assign_method:ident, $right:ty) => {
        impl $assign<$right> for $name {
            #[inline]
            fn $assign_method(&mut self, other: $right) {
                *self = (*self).$method(other);
            }
        }
    };
}

pub(crate) use operator;

/// The impls that take an element or a reference to one alike.
macro_rules! by_value_or_reference {
    ($name:ident, $($lifetime:lifetime)?, $item:ty) => {
        impl<$($lifetime)?> Neg for $item {
            type Output = $name;

            #[inline]
            fn neg(self) -> $name {
                $name(self.0)
            }
        }

        impl<$($lifetime)?> Sum<$item> for $name {
            fn sum<I: Iterator<Item = $item>>(terms: I) -> Self {
                terms.fold(Self::ZERO, Add::add)
            }
        }

    };
}

macro_rules! format_as_integer {
    ($name:ident: $($format:ident),*) => {$(
        impl fmt::$format for $name {
            fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
                fmt::$format::fmt(&self.0, formatter)
            }
        }
    )*};
}

macro_rules! element {
    ($(#[$doc:meta])* $name:ident($int:ty), $xor:path, $const_mul:path) => {
        $(#[$doc])*
        ///
        /// The type is transparent over its integer and [`Pod`](bytemuck::Pod), so `bytemuck` views a buffer as
        /// elements without a copy. [`Field`](crate::Field) has more operations.
        ///
        /// # Panics
        ///
        /// `/` panics when the divisor is zero, as it does for integers.
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[repr(transparent)]
        pub struct $name($int);

        impl $name {
            /// The width: the field has 2^`BITS` elements.
            pub const BITS: u32 = <$int>::BITS;
            /// The additive identity.
            pub const ZERO: Self = Self(0);
            /// The multiplicative identity.
            pub const ONE: Self = Self(1);

            /// The element with these bits.
            #[inline]
            pub const fn new(value: $int) -> Self {
                Self(value)
            }

            /// The bits of this element.
            #[inline]
            pub const fn get(self) -> $int {
                self.0
            }

            /// The product, for constant evaluation. At run time `*` may be faster.
            ///
            /// ```
            #[doc = concat!("# use nimfield::", stringify!($name), " as F;")]
            /// const PRODUCT: F = F::new(6).const_mul(F::new(13));
            /// assert_eq!(PRODUCT, F::new(6) * F::new(13));
            /// ```
            #[inline]
            #[must_use]
            pub const fn const_mul(self, other: Self) -> Self {
                Self($const_mul(self.0, other.0))
            }

            /// The element's bits as bytes, the lowest first.
            ///
            /// ```
            #[doc = concat!("# use nimfield::", stringify!($name), " as F;")]
            /// let bytes = F::new(42).to_le_bytes();
            /// assert_eq!((bytes[0], F::from_le_bytes(bytes)), (42, F::new(42)));
            /// ```
            #[inline]
            #[must_use]
            pub const fn to_le_bytes(self) -> [u8; size_of::<$int>()] {
                self.0.to_le_bytes()
            }

            /// The reverse of [`to_le_bytes`](Self::to_le_bytes).
            #[inline]
            #[must_use]
            pub const fn from_le_bytes(bytes: [u8; size_of::<$int>()]) -> Self {
                Self(<$int>::from_le_bytes(bytes))
            }

            /// The element's bits as bytes, the highest first.
            ///
            /// ```
            #[doc = concat!("# use nimfield::", stringify!($name), " as F;")]
            /// let bytes = F::new(42).to_be_bytes();
            /// assert_eq!((bytes.last(), F::from_be_bytes(bytes)), (Some(&42), F::new(42)));
            /// ```
            #[inline]
            #[must_use]
            pub const fn to_be_bytes(self) -> [u8; size_of::<$int>()] {
                self.0.to_be_bytes()
            }

            /// The reverse of [`to_be_bytes`](Self::to_be_bytes).
            #[inline]
            #[must_use]
            pub const fn from_be_bytes(bytes: [u8; size_of::<$int>()]) -> Self {
                Self(<$int>::from_be_bytes(bytes))
            }

        }

        impl From<$int> for $name {
            #[inline]
            fn from(value: $int) -> Self {
                Self(value)
            }
        }

        impl From<$name> for $int {
            #[inline]
            fn from(element: $name) -> Self {
                element.0
            }
        }

        operator!($name, Add::add, AddAssign::add_assign, |a, b| $name($xor(a.0, b.0)));
        operator!($name, Sub::sub, SubAssign::sub_assign, |a, b| a + b);
        by_value_or_reference!($name, , $name);
        by_value_or_reference!($name, 'a, &'a $name);
        format_as_integer!($name: Display, LowerHex, UpperHex, Binary, Octal);
    };
}

element! {
    /// The nimbers below 2^8.
    ///
    /// ```
    /// # use nimfield::Nim8;
    /// assert_eq!(Nim8::new(6) * Nim8::new(13), Nim8::new(15));
    /// assert_eq!(Nim8::new(7) + Nim8::new(14), Nim8::new(9));
    /// ```
    Nim8(u8), BitXor::bitxor, scalar::mul8
}

element! {
    /// The nimbers below 2^16.
    ///
    /// ```
    /// # use nimfield::Nim16;
    /// assert_eq!(Nim16::new(256).square(), Nim16::new(384));
    /// ```
    Nim16(u16), BitXor::bitxor, scalar::mul16
}

element! {
    /// The nimbers below 2^32.
    ///
    /// ```
    /// # use nimfield::{Nim8, Nim32};
    /// assert_eq!(Nim32::from(Nim8::new(6)) * Nim32::new(13), Nim32::new(15));
    /// ```
    Nim32(u32), BitXor::bitxor, scalar::mul32
}

element! {
    /// The nimbers below 2^64.
    ///
    /// ```
    /// # use nimfield::Nim64;
    /// assert_eq!(Nim64::new(3141) * Nim64::new(5926), Nim64::new(14994));
    /// assert_eq!("*0xFF".parse(), Ok(Nim64::new(255)));
    /// ```
    Nim64(u64), BitXor::bitxor, scalar::mul64
}

element! {
    /// The nimbers below 2^128.
    ///
    /// ```
    /// # use nimfield::Nim128;
    /// assert_eq!(Nim128::new(1 << 64).square(), Nim128::new(3 << 63));
    /// ```
    Nim128(u128), BitXor::bitxor, scalar::mul128
}

element! {
    /// The field of [`Nim64`] as polynomials modulo x^64 + x^4 + x^3 + x + 1; bit i is x^i.
    ///
    /// Here a product is one carry-less multiply, so a long computation converts once, works and
    /// converts back. `From` is a field isomorphism that sends x to the modulus's least nimber root.
    ///
    /// ```
    /// # use nimfield::{Gf64, Nim64};
    /// let (a, b) = (Nim64::new(6), Nim64::new(13));
    /// assert_eq!(Nim64::from(Gf64::from(a) * Gf64::from(b)), a * b);
    /// assert_eq!(Gf64::new(0b11).square(), Gf64::new(0b101));
    /// ```
    Gf64(u64), BitXor::bitxor, scalar::mul_gf64
}

impl From<Nim64> for Gf64 {
    #[inline(always)]
    fn from(element: Nim64) -> Self {
        Self::new(scalar::nim_to_gf(element.get()))
    }
}

impl From<Gf64> for Nim64 {
    #[inline(always)]
    fn from(element: Gf64) -> Self {
        Self::new(scalar::gf_to_nim(element.get()))
    }
}

element! {
    /// The field of [`Nim128`] as polynomials modulo x^128 + x^7 + x^2 + x + 1; bit i is x^i.
    ///
    /// This is the field of GHASH, though GCM writes the bits in reverse. `From` is a field
    /// isomorphism that sends x to the modulus's least nimber root.
    ///
    /// ```
    /// # use nimfield::{Gf128, Nim128};
    /// assert_eq!(Gf128::new(1 << 127) * Gf128::new(2), Gf128::new(0x87));
    /// let (a, b) = (Nim128::new(6), Nim128::new(13));
    /// assert_eq!(Nim128::from(Gf128::from(a) * Gf128::from(b)), a * b);
    /// ```
    Gf128(u128), wide::xor, scalar::mul_gf128
}

impl From<Nim128> for Gf128 {
    #[inline]
    fn from(element: Nim128) -> Self {
        Self::new(scalar::nim_to_gf128(element.get()))
    }
}

impl From<Gf128> for Nim128 {
    #[inline]
    fn from(element: Gf128) -> Self {
        Self::new(scalar::gf128_to_nim(element.get()))
    }
}
