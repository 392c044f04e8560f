//! Conversions to and from the fixed widths and `BigUint`. All keep the integer value.

use nimfield_core::{NarrowError, Nim8, Nim16, Nim32, Nim64, Nim128};
use num_bigint::BigUint;

use super::BigNimber;

macro_rules! fixed_width {
    ($($name:ident),*) => {$(
        impl From<$name> for BigNimber {
            #[inline]
            fn from(element: $name) -> Self {
                Self::inline(element.get().into())
            }
        }

        impl TryFrom<&BigNimber> for $name {
            type Error = NarrowError;

            #[inline]
            fn try_from(x: &BigNimber) -> Result<Self, NarrowError> {
                let narrowed = x.to_u128().and_then(|value| value.try_into().ok());
                narrowed.map(Self::new).ok_or(NarrowError::new(Self::BITS))
            }
        }

        impl TryFrom<BigNimber> for $name {
            type Error = NarrowError;

            #[inline]
            fn try_from(x: BigNimber) -> Result<Self, NarrowError> {
                Self::try_from(&x)
            }
        }
    )*};
}

fixed_width!(Nim8, Nim16, Nim32, Nim64, Nim128);

impl From<u64> for BigNimber {
    #[inline]
    fn from(value: u64) -> Self {
        Self::inline(value.into())
    }
}

impl From<&BigUint> for BigNimber {
    fn from(value: &BigUint) -> Self {
        value.try_into().map_or_else(|_| Self::from_limbs(value.to_u64_digits()), Self::inline)
    }
}

impl From<BigUint> for BigNimber {
    fn from(value: BigUint) -> Self {
        Self::from(&value)
    }
}

impl From<&BigNimber> for BigUint {
    fn from(x: &BigNimber) -> Self {
        Self::new(x.limbs().iter().flat_map(|&limb| [limb as u32, (limb >> 32) as u32]).collect())
    }
}

impl From<BigNimber> for BigUint {
    fn from(x: BigNimber) -> Self {
        Self::from(&x)
    }
}
