//! What the kernels know of an element: its bits, and its arithmetic by tables.

use core::ops::Add;

use bytemuck::Pod;

use crate::scalar;
use crate::types::{Gf64, Gf128, Nim8, Nim16, Nim32, Nim64, Nim128};

/// Its names differ from those of `Field`, which a generic caller sees beside them.
pub(crate) trait Element: Pod + Ord + Send + Sync + Add<Output = Self> {
    const WIDTH: u32 = 8 * size_of::<Self>() as u32;
    const NIL: Self;
    const UNIT: Self;
    /// Whether the element's own bits are Conway's, so that its limbs are subfield elements.
    const IS_NIMBER: bool = true;

    /// The nimbers of this width.
    type Nimber: Element;
    /// Room for 16 elements for each nibble.
    type NibbleTables: Pod + Send + Sync + AsRef<[Self]> + AsMut<[Self]>;
    /// Room for one value for each pair of bytes.
    type Blocks<B: Pod + Send + Sync>: Pod + Send + Sync;
    /// Room for a constant as any vector kernel prepares it: one byte for each byte product.
    type VectorConstant: Pod + Send + Sync;

    fn raw_bits(self) -> u128;

    /// Drops the bits that do not fit.
    fn from_raw_bits(bits: u128) -> Self;

    /// The integer of the nimber that this element is, or stands for.
    #[inline]
    fn nimber_bits(self) -> u128 {
        self.raw_bits()
    }

    #[inline]
    fn from_nimber_bits(bits: u128) -> Self {
        Self::from_raw_bits(bits)
    }

    fn portable_mul(self, other: Self) -> Self;

    fn portable_square(self) -> Self;

    fn square_root(self) -> Self;

    /// Zero stays zero.
    fn portable_inverse(self) -> Self;

    /// A root of x * x + x = `self`, whose trace must be zero.
    fn quadratic_root(self) -> Self;
}

/// The XOR of the elements that 16 bytes hold.
#[inline(always)]
pub(crate) fn sum_of_lane<T: Element>(mut lane: u128) -> T {
    for level in (T::WIDTH.ilog2()..7).rev() {
        lane ^= lane >> (1 << level);
    }
    T::from_raw_bits(lane)
}

/// What every type spells in the same way.
macro_rules! bits_and_product {
    ($nimber:ty, $byte_products:literal) => {
        const NIL: Self = Self::ZERO;
        const UNIT: Self = Self::ONE;

        type Nimber = $nimber;
        type NibbleTables = [Self; 32 * size_of::<Self>()];
        type Blocks<B: Pod + Send + Sync> = [[B; size_of::<Self>()]; size_of::<Self>()];
        type VectorConstant = [u64; usize::div_ceil($byte_products, 8)];

        #[inline]
        fn raw_bits(self) -> u128 {
            self.get().into()
        }

        #[inline]
        fn from_raw_bits(bits: u128) -> Self {
            Self::new(bits as _)
        }

        #[inline]
        fn portable_mul(self, other: Self) -> Self {
            self.const_mul(other)
        }
    };
}

/// The widths that take their linear maps from the same tables.
macro_rules! tabulated {
    ($($name:ident: $byte_products:literal, $invert:path;)+) => {$(
        impl Element for $name {
            bits_and_product!(Self, $byte_products);

            #[inline]
            fn portable_square(self) -> Self {
                Self::new(scalar::square(self.to_le_bytes()) as _)
            }

            #[inline]
            fn square_root(self) -> Self {
                Self::new(scalar::sqrt(self.to_le_bytes()) as _)
            }

            #[inline]
            fn portable_inverse(self) -> Self {
                Self::new($invert(self.get()))
            }

            #[inline]
            fn quadratic_root(self) -> Self {
                Self::new(scalar::quadratic_root(self.to_le_bytes()) as _)
            }
        }
    )+};
}

tabulated! {
    Nim8: 1, scalar::invert8;
    Nim16: 3, scalar::invert16;
    Nim32: 9, scalar::invert32;
    Nim64: 27, scalar::invert64;
}

/// Past the tables, each operation is one step of the tower rule over `Nim64`.
impl Element for Nim128 {
    bits_and_product!(Self, 81);

    #[inline]
    fn portable_square(self) -> Self {
        let [low, high] = halves(self).map(Nim64::portable_square);
        from_halves([low + times_top(high), high])
    }

    #[inline]
    fn square_root(self) -> Self {
        let [low, high] = halves(self);
        from_halves([low + times_top(high), high].map(Nim64::square_root))
    }

    fn portable_inverse(self) -> Self {
        inverse_by_norm(self, Nim64::portable_mul)
    }

    /// y = y0 + y1 X gives y1^2 + y1 = high, and y0^2 + y0 = low + t y1^2. Of the two y1, one
    /// leaves the second equation a root, as the trace of t is 1.
    fn quadratic_root(self) -> Self {
        let [low, high] = halves(self);
        let rest = |y1: Nim64| low + times_top(y1.portable_square());
        let even = high.quadratic_root();
        let y1 = even + Nim64::new(rest(even).get() >> 63);
        from_halves([rest(y1).quadratic_root(), y1])
    }
}

/// The conjugate over the norm, with `mul` for the half-width products.
#[inline(always)]
pub(crate) fn inverse_by_norm(x: Nim128, mul: impl Fn(Nim64, Nim64) -> Nim64) -> Nim128 {
    let [low, high] = halves(x);
    let scale = (mul(low, low + high) + times_top(high.portable_square())).portable_inverse();
    from_halves([mul(low + high, scale), mul(high, scale)])
}

#[inline(always)]
pub(crate) fn halves(x: Nim128) -> [Nim64; 2] {
    [Nim64::new(x.get() as u64), Nim64::new((x.get() >> 64) as u64)]
}

#[inline(always)]
pub(crate) fn from_halves([low, high]: [Nim64; 2]) -> Nim128 {
    Nim128::new(low.raw_bits() | high.raw_bits() << 64)
}

#[inline]
fn times_top(x: Nim64) -> Nim64 {
    Nim64::new(scalar::times_top64(x.get()))
}

/// The polynomial bases go through the nimbers.
macro_rules! polynomial {
    ($($name:ident as $nimber:ident: $byte_products:literal, |$x:ident| $root:expr;)+) => {$(
        impl Element for $name {
            const IS_NIMBER: bool = false;

            bits_and_product!($nimber, $byte_products);

            #[inline]
            fn nimber_bits(self) -> u128 {
                $nimber::from(self).raw_bits()
            }

            #[inline]
            fn from_nimber_bits(bits: u128) -> Self {
                $nimber::from_raw_bits(bits).into()
            }

            #[inline]
            fn portable_square(self) -> Self {
                $nimber::from(self).portable_square().into()
            }

            #[inline]
            fn square_root(self) -> Self {
                let $x = self;
                $root
            }

            #[inline]
            fn portable_inverse(self) -> Self {
                $nimber::from(self).portable_inverse().into()
            }

            #[inline]
            fn quadratic_root(self) -> Self {
                $nimber::from(self).quadratic_root().into()
            }
        }
    )+};
}

polynomial! {
    Gf64 as Nim64: 27, |x| Self::new(scalar::sqrt_gf64(x.get()));
    Gf128 as Nim128: 81, |x| Nim128::from(x).square_root().into();
}
