//! x86-64: one file for each register width.

mod xmm;
#[cfg(planes)]
mod ymm;

use super::{Candidate, Token};
#[cfg(carryless)]
use crate::kernel::carryless::Carryless;
#[cfg(planes)]
use crate::kernel::planes::{Nibbles, Planes};
#[cfg(carryless)]
pub(super) use xmm::Pclmul as ScalarClmul;
#[cfg(carryless)]
use xmm::Pclmul;
#[cfg(planes)]
use {xmm::Ssse3, ymm::Avx2};

#[cfg(planes)]
const SSSE3: &Planes<Nibbles<Ssse3>> = &Planes(Nibbles(Ssse3::UNCHECKED));
#[cfg(planes)]
const AVX2: &Planes<Nibbles<Avx2>> = &Planes(Nibbles(Avx2::UNCHECKED));
#[cfg(carryless)]
const PCLMUL: &Carryless<Pclmul> = &Carryless(Pclmul::UNCHECKED);

/// Best first.
pub(super) static CANDIDATES: &[Candidate] = &[
    #[cfg(all(planes, carryless))]
    Candidate::new("avx2-pclmul").planes(AVX2).carryless(PCLMUL),
    #[cfg(all(planes, carryless))]
    Candidate::new("ssse3-pclmul").planes(SSSE3).carryless(PCLMUL),
    #[cfg(planes)]
    Candidate::new("avx2").planes(AVX2),
    #[cfg(planes)]
    Candidate::new("ssse3").planes(SSSE3),
    #[cfg(carryless)]
    Candidate::new("pclmul").carryless(PCLMUL),
];
