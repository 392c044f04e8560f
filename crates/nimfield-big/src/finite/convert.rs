//! Conversions to and from the fixed widths and `BigUint`. All keep the integer value.

use nimfield_core::{Nim8, Nim16, Nim32, Nim64, Nim128};
use num_bigint::BigUint;

use super::BigNimber;

/// A [`BigNimber`] lies outside the fixed-width field that it was converted to.
///
/// ```
/// # use {nimfield_big::BigNimber, nimfield_core::Nim8};
/// assert_eq!(Nim8::try_from(&BigNimber::from(256)).unwrap_err().bits, 8);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the nimber does not fit in {bits} bits")]
#[non_exhaustive]
pub struct BigNarrowError {
    /// The width of that field.
    pub bits: u32,
}

macro_rules! fixed_width {
    ($($name:ident),*) => {$(
        impl From<$name> for BigNimber {
            #[inline]
            fn from(element: $name) -> Self {
                Self::inline(element.get().into())
            }
        }

        impl TryFrom<&BigNimber> for $name {
            type Error = BigNarrowError;

            #[inline]
            fn try_from(x: &BigNimber) -> Result<Self, BigNarrowError> {
                let narrowed = x.to_u128().and_then(|value| value.try_into().ok());
                narrowed.map(Self::new).ok_or(BigNarrowError { bits: Self::BITS })
            }
        }

        impl TryFrom<BigNimber> for $name {
            type Error = BigNarrowError;

            #[inline]
            fn try_from(x: BigNimber) -> Result<Self, BigNarrowError> {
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
