//! What an instruction set asks of a job. A build without a method asks nothing for it.

#[cfg(planes)]
pub(crate) use crate::kernel::planes::{butterflies::OfNimbers, byte_field::ByteField};
#[cfg(carryless)]
pub(crate) use crate::kernel::{carryless_butterflies::OfWords, cpu::Clmul, moduli::Modulus};

pub(crate) type Kernel<J> = fn(&mut J);

/// A back end's instruction sets: for each method none, or a narrow one and the widest.
pub(crate) struct Sets<P: 'static, C: 'static> {
    pub(crate) name: &'static str,
    /// For a back end with two sets of routes, whether these are for Intel's CPUs.
    pub(crate) on_intel: Option<bool>,
    pub(crate) planes: &'static [P],
    /// The bytes in a register of each of those.
    pub(crate) blocks: &'static [usize],
    pub(crate) carryless: &'static [C],
}

/// A job for byte planes.
pub(crate) trait OnPlanes {
    #[cfg(planes)]
    fn on<B: ByteField>(&mut self, field: B);
}

/// A job for carry-less registers of any width.
pub(crate) trait OnCarryless {
    #[cfg(carryless)]
    fn on<C: Clmul>(&mut self, cpu: C);
}

#[cfg(not(planes))]
impl<J> OnPlanes for J {}
#[cfg(not(carryless))]
impl<J> OnCarryless for J {}
#[cfg(not(carryless))]
pub(crate) use crate::element::Element as Modulus;
