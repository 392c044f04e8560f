//! The private side of [`Field`](crate::Field): how each type computes.

use bytemuck::Pod;

use crate::kernel::{Engine, Halved, Kernels};
use crate::{Field, Gf64, Nim8, Nim16, Nim32, Nim64, Nim128, scalar};

pub(crate) trait Element: Copy + 'static {
    /// Slices shorter than this are done before a dispatch would have paid for itself.
    const SHORT: usize;

    /// Whether the element's own bits are Conway's, so that its limbs are subfield elements.
    const IS_NIMBER: bool = true;

    /// Room for 16 elements for each nibble.
    type NibbleRows: Pod + Send + Sync;

    fn kernels(engine: &Engine) -> impl Kernels<Self>;

    /// The integer of the nimber that this element is, or stands for.
    fn nimber_bits(self) -> u128;

    fn from_nimber_bits(bits: u128) -> Self;

    /// The product by tables alone.
    fn portable_mul(self, other: Self) -> Self;

    /// The product by the best means that this CPU has.
    #[inline]
    fn fastest_mul(self, other: Self) -> Self {
        self.portable_mul(other)
    }

    fn squared(self) -> Self;

    fn square_root(self) -> Self;

    fn inverse_or_zero(self) -> Self;

    /// A root of x * x + x = `self`, whose trace must be zero.
    fn quadratic_root(self) -> Self;
}

/// The operations that all nimber widths take from the same tables.
macro_rules! tower_operations {
    ($invert:path) => {
        #[inline]
        fn nimber_bits(self) -> u128 {
            self.get().into()
        }

        #[inline]
        fn from_nimber_bits(bits: u128) -> Self {
            Self::new(bits as _)
        }

        #[inline]
        fn quadratic_root(self) -> Self {
            Self::new(scalar::quadratic_root(self.get().to_le_bytes()) as _)
        }

        #[inline]
        fn portable_mul(self, other: Self) -> Self {
            self.const_mul(other)
        }

        #[inline]
        fn squared(self) -> Self {
            Self::new(scalar::square(self.get().to_le_bytes()) as _)
        }

        #[inline]
        fn square_root(self) -> Self {
            Self::new(scalar::sqrt(self.get().to_le_bytes()) as _)
        }

        #[inline]
        fn inverse_or_zero(self) -> Self {
            Self::new($invert(self.get()))
        }
    };
}

impl Element for Nim8 {
    const SHORT: usize = 32;

    type NibbleRows = [[Self; 16]; 2];

    #[inline]
    fn kernels(engine: &Engine) -> impl Kernels<Self> {
        &engine.nim8
    }

    tower_operations!(scalar::invert8);
}

impl Element for Nim16 {
    const SHORT: usize = 32;

    type NibbleRows = [[Self; 16]; 4];

    #[inline]
    fn kernels(engine: &Engine) -> impl Kernels<Self> {
        &engine.nim16
    }

    tower_operations!(scalar::invert16);
}

impl Element for Nim32 {
    const SHORT: usize = 32;

    type NibbleRows = [[Self; 16]; 8];

    #[inline]
    fn kernels(engine: &Engine) -> impl Kernels<Self> {
        &engine.nim32
    }

    tower_operations!(scalar::invert32);
}

impl Element for Nim64 {
    const SHORT: usize = 12;

    type NibbleRows = [[Self; 16]; 16];

    #[inline]
    fn kernels(engine: &Engine) -> impl Kernels<Self> {
        &engine.nim64
    }

    tower_operations!(scalar::invert64);

    #[cfg(carryless)]
    #[inline]
    fn fastest_mul(self, other: Self) -> Self {
        crate::arch::scalar_mul(self, other)
    }
}

/// Past the tables, each operation is one step of the tower rule over `Nim64`.
impl Element for Nim128 {
    const SHORT: usize = 128;

    type NibbleRows = [[Self; 16]; 32];

    #[inline]
    fn kernels(engine: &Engine) -> impl Kernels<Self> {
        Halved(&engine.nim64)
    }

    #[inline]
    fn nimber_bits(self) -> u128 {
        self.get()
    }

    #[inline]
    fn from_nimber_bits(bits: u128) -> Self {
        Self::new(bits)
    }

    #[inline]
    fn portable_mul(self, other: Self) -> Self {
        self.const_mul(other)
    }

    #[cfg(carryless)]
    #[inline]
    fn fastest_mul(self, other: Self) -> Self {
        crate::arch::scalar_mul(self, other)
    }

    fn squared(self) -> Self {
        let (low, high) = self.split();
        Self::join(low.square() + times_top(high.square()), high.square())
    }

    fn square_root(self) -> Self {
        let (low, high) = self.split();
        Self::join((low + times_top(high)).sqrt(), high.sqrt())
    }

    fn inverse_or_zero(self) -> Self {
        let ((low, high), scale) = (self.split(), self.norm().inverse_or_zero());
        Self::join((low + high) * scale, high * scale)
    }

    /// y = y0 + y1 X gives y1^2 + y1 = high, and y0^2 + y0 = low + t y1^2. Of the two y1, one
    /// leaves the second equation a root, as the trace of t is 1.
    fn quadratic_root(self) -> Self {
        let (low, high) = self.split();
        let rest = |y1: Nim64| low + times_top(y1.square());
        let even = high.quadratic_root();
        let y1 = even + Nim64::new(rest(even).trace().into());
        Self::join(rest(y1).quadratic_root(), y1)
    }
}

fn times_top(x: Nim64) -> Nim64 {
    Nim64::new(scalar::times_top64(x.get()))
}

impl Element for Gf64 {
    const SHORT: usize = 8;
    const IS_NIMBER: bool = false;

    type NibbleRows = [[Self; 16]; 16];

    #[inline]
    fn kernels(engine: &Engine) -> impl Kernels<Self> {
        &engine.gf64
    }

    #[inline]
    fn nimber_bits(self) -> u128 {
        Nim64::from(self).nimber_bits()
    }

    #[inline]
    fn from_nimber_bits(bits: u128) -> Self {
        Nim64::from_nimber_bits(bits).into()
    }

    #[inline]
    fn quadratic_root(self) -> Self {
        Nim64::from(self).quadratic_root().into()
    }

    #[inline]
    fn portable_mul(self, other: Self) -> Self {
        self.const_mul(other)
    }

    #[cfg(carryless)]
    #[inline]
    fn fastest_mul(self, other: Self) -> Self {
        crate::arch::scalar_mul(self, other)
    }

    #[inline]
    fn squared(self) -> Self {
        self * self
    }

    #[inline]
    fn square_root(self) -> Self {
        Nim64::from(self).square_root().into()
    }

    #[inline]
    fn inverse_or_zero(self) -> Self {
        Nim64::from(self).inverse_or_zero().into()
    }
}
