//! The trait that makes code generic over the fixed-width fields.

use core::fmt::{Binary, Debug, Display, LowerHex, Octal, UpperHex};
use core::hash::Hash;
use core::iter::{Product, Sum};
use core::ops::{Add, AddAssign, Div, DivAssign, Mul, MulAssign, Neg, Sub, SubAssign};
use core::str::FromStr;

use bytemuck::Pod;

use crate::arithmetic::Arithmetic;
use crate::element::Element;
use crate::group;
use crate::minimal_polynomial::MinimalPolynomial;
use crate::parse::ParseNimberError;

/// A fixed-width field of characteristic two. The trait is sealed.
///
/// Addition and subtraction are both XOR, and `Ord` is the order of the underlying integers.
///
/// ```
/// use nimfield::{Field, Nim8, Nim64};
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
    Arithmetic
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
    type Int: Pod + Send + Sync + Ord + Hash + Debug + Display + Into<u128> + TryFrom<u128>;

    /// Holds the subfield of half the width. For `Nim8` that is `Nim8`'s own values below 16, and
    /// for `Gf64` it is `Nim32`.
    type Half: Field;

    /// The width: the field has 2^`BITS` elements.
    const BITS: u32;
    /// The additive identity.
    const ZERO: Self;
    /// The multiplicative identity.
    const ONE: Self;
    /// The least nimber whose powers are all the non-zero elements; in `Gf64`, that of `Nim64`.
    const GENERATOR: Self;

    /// The element with these bits.
    fn new(value: Self::Int) -> Self;

    /// The bits of this element.
    fn get(self) -> Self::Int;

    /// The element with the low [`BITS`](Self::BITS) bits of `value`.
    ///
    /// ```
    /// # use nimfield::{Field, Nim8};
    /// assert_eq!(Nim8::from_low_bits(0x1234), Nim8::new(0x34));
    /// ```
    fn from_low_bits(value: u128) -> Self;

    /// `self * self`.
    #[must_use]
    #[inline]
    fn square(self) -> Self {
        self.fastest_square()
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
        self.pow_u128(exponent.into())
    }

    /// [`pow`](Self::pow) with a wider exponent.
    ///
    /// ```
    /// # use nimfield::*;
    /// assert_eq!(Nim64::new(42).pow_u128(1 << 64), Nim64::new(42));
    /// ```
    #[must_use]
    fn pow_u128(self, exponent: u128) -> Self {
        self.to_the(exponent)
    }

    /// `self` squared `times` times.
    ///
    /// ```
    /// # use nimfield::*;
    /// assert_eq!(Nim16::new(300).frobenius(3), Nim16::new(300).pow(8));
    /// ```
    #[must_use]
    fn frobenius(self, times: u32) -> Self {
        let half = Self::BITS / 2;
        // Half a turn is the conjugation X -> X + 1.
        let (low, high) = self.split();
        let start = if times & half == 0 { self } else { Self::join(low + high, high) };
        (0..times % half).fold(start, |x, _| x.square())
    }

    /// Whether the sum of all [`BITS`](Self::BITS) Frobenius powers is 1 and not 0. For a nimber
    /// that is its top bit.
    ///
    /// ```
    /// # use nimfield::*;
    /// assert!(Nim8::new(128).trace() && !Nim16::new(128).trace());
    /// ```
    #[inline]
    fn trace(self) -> bool {
        self.nimber_bits() >> (Self::BITS - 1) == 1
    }

    /// `self` times its conjugate over the half-width subfield.
    ///
    /// ```
    /// # use nimfield::*;
    /// assert_eq!(Nim16::new(256).norm(), Nim8::new(128));
    /// ```
    #[inline]
    fn norm(self) -> Self::Half {
        let (low, high) = self.split();
        low * (low + high) + high.square() * Self::Half::from_low_bits(1 << (Self::BITS / 2 - 1))
    }

    /// The `(low, high)` for which `self` is low + high * 2^(`BITS`/2), as a nimber.
    ///
    /// ```
    /// # use nimfield::*;
    /// assert_eq!(Nim16::new(0x1234).split(), (Nim8::new(0x34), Nim8::new(0x12)));
    /// ```
    #[inline]
    fn split(self) -> (Self::Half, Self::Half) {
        let (bits, half) = (self.nimber_bits(), Self::BITS / 2);
        (Self::Half::from_low_bits(bits % (1 << half)), Self::Half::from_low_bits(bits >> half))
    }

    /// The reverse of [`split`](Self::split).
    ///
    /// ```
    /// # use nimfield::*;
    /// assert_eq!(Nim8::join(Nim8::new(4), Nim8::new(3)), Nim8::new(0x34));
    /// ```
    ///
    /// # Panics
    ///
    /// For `Nim8` alone, if a half is 16 or more.
    #[inline]
    fn join(low: Self::Half, high: Self::Half) -> Self {
        let (low, high, half) = (low.nimber_bits(), high.nimber_bits(), Self::BITS / 2);
        assert!((low | high) >> half == 0, "a half does not fit in {half} bits");
        Self::from_nimber_bits(low | high << half)
    }

    /// The product with an element of a subfield, which multiplies each limb on its own.
    ///
    /// ```
    /// # use nimfield::*;
    /// assert_eq!(Nim64::new(0x0603).mul_subfield(Nim8::new(4)), Nim64::new(0x0e0c));
    /// ```
    #[inline]
    #[must_use]
    fn mul_subfield<S: Subfield<Self>>(self, c: S) -> Self {
        if !Self::IS_NIMBER {
            return self * Self::from_nimber_bits(c.raw_bits());
        }
        let mut product = [self];
        bytemuck::cast_slice_mut(&mut product).iter_mut().for_each(|limb: &mut S| *limb *= c);
        product[0]
    }

    /// The least positive n with `self`^n = 1, or `None` for zero.
    ///
    /// ```
    /// # use nimfield::*;
    /// assert_eq!(Nim64::new(2).order(), Some(3));
    /// assert_eq!(Nim64::GENERATOR.order(), Some(u64::MAX));
    /// ```
    fn order(self) -> Option<Self::Int> {
        group::order(self)?.try_into().ok()
    }

    /// The least n with `base`^n = `self`, or `None` if there is none.
    ///
    /// Up to 64 bits this takes some thousands of products. A base that needs all 128 bits may take
    /// tens of millions, about a second.
    ///
    /// ```
    /// # use nimfield::*;
    /// assert_eq!(Nim64::new(10).log(Nim64::new(8)), Some(4));
    /// assert_eq!(Nim64::new(2).log(Nim64::new(8)), None);
    /// ```
    fn log(self, base: Self) -> Option<Self::Int> {
        group::log(self, base)?.try_into().ok()
    }

    /// The roots of x^2 + `b` x + `c` in ascending order, or `None` if they lie outside this field.
    /// When `b` is zero the one root appears twice.
    ///
    /// ```
    /// # use nimfield::*;
    /// let (one, top) = (Nim8::ONE, Nim8::new(128));
    /// assert_eq!(Nim8::quadratic_roots(one, one), Some([2, 3].map(Nim8::new)));
    /// assert_eq!(Nim8::quadratic_roots(one, top), None);
    /// ```
    fn quadratic_roots(b: Self, c: Self) -> Option<[Self; 2]> {
        let Some(inverse) = b.inverse() else {
            return Some([c.sqrt(); 2]);
        };
        // With x = b y, the equation is y^2 + y = c / b^2.
        let constant = c * inverse.square();
        let root = (!constant.trace()).then(|| b * constant.quadratic_root())?;
        Some([root.min(root + b), root.max(root + b)])
    }

    /// The polynomial of least degree over GF(2) that has `self` as a root.
    ///
    /// ```
    /// # use nimfield::*;
    /// assert_eq!(Nim64::new(2).minimal_polynomial().to_string(), "x^2 + x + 1");
    /// ```
    fn minimal_polynomial(self) -> MinimalPolynomial {
        MinimalPolynomial::of(self)
    }
}

/// Marks a proper subfield of `T`. Those of `Gf64` are those of `Nim64`, through `From`.
///
/// ```
/// # use nimfield::{Field, Gf64, Nim8, Nim64};
/// let (x, c) = (Gf64::new(12345), Nim8::new(6));
/// assert_eq!(x.mul_subfield(c), x * Gf64::from(Nim64::from(c)));
/// ```
pub trait Subfield<T: Field>: Field {}
