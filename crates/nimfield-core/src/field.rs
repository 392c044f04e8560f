//! The trait that makes code generic over the fixed-width fields.

use core::fmt::{Binary, Debug, Display, LowerHex, Octal, UpperHex};
use core::hash::Hash;
use core::iter::{Product, Sum};
use core::ops::{Add, AddAssign, Div, DivAssign, Mul, MulAssign, Neg, Sub, SubAssign};
use core::str::FromStr;

use bytemuck::Pod;

use crate::ParseNimberError;
use crate::element::Element;

/// A fixed-width field of characteristic two. The trait is sealed.
///
/// Addition and subtraction are both XOR, and `Ord` is the order of the underlying integers.
///
/// ```
/// use nimfield_core::{Field, Nim8, Nim64};
///
/// fn horner<T: Field>(coefficients: &[T], x: T) -> T {
///     coefficients.iter().rfold(T::ZERO, |sum, &c| sum * x + c)
/// }
/// // 2 is a root of x^2 + x + 1 at every width.
/// assert_eq!(horner(&[Nim8::ONE; 3], Nim8::new(2)), Nim8::ZERO);
/// assert_eq!(horner(&[Nim64::ONE; 3], Nim64::new(2)), Nim64::ZERO);
/// ```
#[expect(private_bounds, reason = "the private supertrait is the seal")]
pub trait Field:
    Element
    + Pod
    + Default
    + Ord
    + Hash
    + Send
    + Sync
    + Debug
    + Display
    + LowerHex
    + UpperHex
    + Binary
    + Octal
    + FromStr<Err = ParseNimberError>
    + Neg<Output = Self>
    + Add<Output = Self>
    + Sub<Output = Self>
    + Mul<Output = Self>
    + Div<Output = Self>
    + AddAssign
    + SubAssign
    + MulAssign
    + DivAssign
    + Sum
    + Product
{
    /// The unsigned integer of the same width.
    type Int: Pod + Ord + Hash + Debug + Display + Into<u128> + TryFrom<u128>;

    /// The width: the field has 2^`BITS` elements.
    const BITS: u32;
    /// The additive identity.
    const ZERO: Self;
    /// The multiplicative identity.
    const ONE: Self;

    /// The element with these bits.
    fn new(value: Self::Int) -> Self;

    /// The bits of this element.
    fn get(self) -> Self::Int;

    /// The element with the low [`BITS`](Self::BITS) bits of `value`.
    ///
    /// ```
    /// # use nimfield_core::{Field, Nim8};
    /// assert_eq!(Nim8::from_low_bits(0x1234), Nim8::new(0x34));
    /// ```
    fn from_low_bits(value: u128) -> Self;

    /// `self * self`.
    #[must_use]
    #[inline]
    fn square(self) -> Self {
        self.squared()
    }

    /// The one element whose square is `self`.
    #[must_use]
    #[inline]
    fn sqrt(self) -> Self {
        self.square_root()
    }

    /// `1 / self`, or `None` for zero.
    #[must_use]
    #[inline]
    fn inverse(self) -> Option<Self> {
        (self != Self::ZERO).then(|| self.inverse_or_zero())
    }

    /// `self` to an ordinary integer power. 0^0 is 1.
    #[must_use]
    fn pow(self, exponent: u64) -> Self {
        let Some(top) = exponent.checked_ilog2() else {
            return Self::ONE;
        };
        (0..top).rev().fold(self, |power, bit| match exponent >> bit & 1 {
            0 => power.square(),
            _ => power.square() * self,
        })
    }
}
