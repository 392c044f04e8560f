//! Conversions between the nested fields.

use core::{error::Error, fmt};

use crate::error_kind::NimberErrorKind;
use crate::field::Subfield;
use crate::padding::padded;
use crate::types::{Gf64, Gf128, Nim8, Nim16, Nim32, Nim64, Nim128};

/// A nimber lies outside the narrower field that it was converted to.
///
/// ```
/// # use nimfield::{Nim8, Nim64};
/// let error = Nim8::try_from(Nim64::new(256)).unwrap_err();
/// assert_eq!(error.to_string(), "the nimber does not fit in 8 bits");
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct NarrowError {
    /// The width of the narrower field.
    pub bits: u32,
}

impl NarrowError {
    /// For nimfield-big, whose conversions fail in the same way. It is no part of the public API.
    #[doc(hidden)]
    pub const fn new(bits: u32) -> Self {
        Self { bits }
    }

    /// The cause, for a caller to match on.
    pub fn kind(&self) -> NimberErrorKind {
        NimberErrorKind::OutOfRange
    }
}

impl fmt::Display for NarrowError {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        padded(formatter, |formatter| {
            write!(formatter, "the nimber does not fit in {} bits", self.bits)
        })
    }
}

impl Error for NarrowError {}

impl Subfield<Gf64> for Nim8 {}
impl Subfield<Gf64> for Nim16 {}
impl Subfield<Gf64> for Nim32 {}
impl Subfield<Gf128> for Nim8 {}
impl Subfield<Gf128> for Nim16 {}
impl Subfield<Gf128> for Nim32 {}
impl Subfield<Gf128> for Nim64 {}

macro_rules! subfield {
    ($narrow:ident in $($wide:ident),*) => {$(
        impl Subfield<$wide> for $narrow {}

        impl From<$narrow> for $wide {
            #[inline]
            fn from(element: $narrow) -> Self {
                Self::new(element.get().into())
            }
        }

        impl TryFrom<$wide> for $narrow {
            type Error = NarrowError;

            #[inline]
            fn try_from(element: $wide) -> Result<Self, NarrowError> {
                let narrowed = element.get().try_into();
                narrowed.map(Self::new).map_err(|_| NarrowError { bits: Self::BITS })
            }
        }
    )*};
}

subfield!(Nim8 in Nim16, Nim32, Nim64, Nim128);
subfield!(Nim16 in Nim32, Nim64, Nim128);
subfield!(Nim32 in Nim64, Nim128);
subfield!(Nim64 in Nim128);
