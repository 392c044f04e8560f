//! An empty value that proves that the CPU has some instructions.

use crate::kernel::cpu::Cpu;

pub(super) trait Token: Cpu {
    /// Must not be used before `is_supported` has returned true.
    const UNCHECKED: Self;

    fn is_supported() -> bool;

    #[cfg(carryless)]
    #[inline(always)]
    fn detect() -> Option<Self> {
        Self::is_supported().then_some(Self::UNCHECKED)
    }
}
