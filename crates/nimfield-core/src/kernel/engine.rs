//! A back end: the instruction sets that its methods run on, and its routes.

use crate::element::Element;
use crate::kernel::routes::{Method, Routes, Work};

/// `P` and `C` are the architecture's instruction sets for planes and for carry-less products.
#[derive(Clone, Copy)]
pub(crate) struct Engine<P, C> {
    pub(crate) name: &'static str,
    pub(crate) routes: &'static Routes,
    /// For each method, the instruction set that it runs on.
    pub(crate) planes: [Option<P>; 7],
    pub(crate) carryless: [Option<C>; 7],
    /// For each method, the number of elements in a block.
    pub(crate) blocks: [u8; 7],
}

impl<P: Copy, C: Copy> Engine<P, C> {
    pub(crate) const fn portable(name: &'static str, routes: &'static Routes) -> Self {
        Self { name, routes, planes: [None; 7], carryless: [None; 7], blocks: [1; 7] }
    }

    /// The narrow set comes first. A block of planes has an element for each byte of a register.
    #[cfg(planes)]
    pub(crate) const fn with_planes(mut self, sets: [P; 2], registers: [usize; 2]) -> Self {
        self.blocks[Method::NarrowPlanes as usize] = registers[0] as u8;
        self.blocks[Method::Planes as usize] = registers[1] as u8;
        self.planes[Method::NarrowPlanes as usize] = Some(sets[0]);
        self.planes[Method::Planes as usize] = Some(sets[1]);
        self
    }

    /// A carry-less block is two registers of words.
    #[cfg(carryless)]
    pub(crate) const fn with_carryless(mut self, sets: [C; 2], registers: [usize; 2]) -> Self {
        self.blocks[Method::NarrowCarryless as usize] = registers[0] as u8 / 4;
        self.blocks[Method::Carryless as usize] = registers[1] as u8 / 4;
        self.carryless[Method::NarrowCarryless as usize] = Some(sets[0]);
        self.carryless[Method::Carryless as usize] = Some(sets[1]);
        self
    }

    #[inline(always)]
    pub(crate) fn block(&self, method: Method) -> usize {
        self.blocks[method as usize].into()
    }

    /// The picoseconds that one call on `len` elements takes.
    #[inline]
    pub(crate) fn cost<T: Element>(&self, work: Work, len: usize) -> u64 {
        let (setup, each, len) = if work == Work::Sum {
            (self.routes.sum.0, self.cost_of_each::<T>(work), len)
        } else {
            let step = self.routes.of::<T>(work).step(len);
            (step.setup, step.each.into(), len.max(self.block(step.method)))
        };
        (len as u64).saturating_mul(each).saturating_add(setup.into())
    }

    /// The picoseconds for each element of a long slice.
    #[inline]
    pub(crate) fn cost_of_each<T: Element>(&self, work: Work) -> u64 {
        match work {
            Work::Sum => u64::from(self.routes.sum.1) * size_of::<T>() as u64,
            _ => self.routes.of::<T>(work).long.each.into(),
        }
    }
}
