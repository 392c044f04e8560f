//! x86-64: one file for each register width.

#[macro_use]
mod register;
mod xmm;
mod ymm;
mod zmm;

use super::{Candidate, Token};
#[cfg(carryless)]
pub(super) use xmm::Pclmul as ScalarClmul;
#[cfg(carryless)]
use {crate::kernel::carryless::Carryless, xmm::Pclmul, ymm::Vpclmul256, zmm::Vpclmul512};
#[cfg(planes)]
use {
    crate::kernel::planes::{Aes, Nibbles, Planes},
    xmm::Ssse3,
    ymm::{Avx2, Gfni256},
    zmm::{Avx512, Gfni512},
};

#[cfg(planes)]
const SSSE3: &Planes<Nibbles<Ssse3>> = &Planes(Nibbles(Ssse3::UNCHECKED));
#[cfg(planes)]
const AVX2: &Planes<Nibbles<Avx2>> = &Planes(Nibbles(Avx2::UNCHECKED));
#[cfg(planes)]
const AVX512: &Planes<Nibbles<Avx512>> = &Planes(Nibbles(Avx512::UNCHECKED));
#[cfg(planes)]
const GFNI256: &Planes<Aes<Gfni256>> = &Planes(Aes(Gfni256::UNCHECKED));
#[cfg(planes)]
const GFNI512: &Planes<Aes<Gfni512>> = &Planes(Aes(Gfni512::UNCHECKED));
#[cfg(carryless)]
const PCLMUL: &Carryless<Pclmul> = &Carryless(Pclmul::UNCHECKED);
#[cfg(carryless)]
const VPCLMUL256: &Carryless<Vpclmul256> = &Carryless(Vpclmul256::UNCHECKED);
#[cfg(carryless)]
const VPCLMUL512: &Carryless<Vpclmul512> = &Carryless(Vpclmul512::UNCHECKED);

/// Best first. A 512-bit back end keeps the 256-bit planes for half a block.
pub(super) static CANDIDATES: &[Candidate] = &[
    #[cfg(all(planes, carryless))]
    Candidate::new("avx512-gfni").planes(GFNI256).planes(GFNI512).carryless(VPCLMUL512),
    #[cfg(all(planes, carryless))]
    Candidate::new("avx2-gfni").planes(GFNI256).carryless(VPCLMUL256),
    #[cfg(all(planes, carryless))]
    Candidate::new("avx512-vpclmul").planes(AVX2).planes(AVX512).carryless(VPCLMUL512),
    #[cfg(all(planes, carryless))]
    Candidate::new("avx512-pclmul").planes(AVX2).planes(AVX512).carryless(PCLMUL),
    #[cfg(all(planes, carryless))]
    Candidate::new("avx2-vpclmul").planes(AVX2).carryless(VPCLMUL256),
    #[cfg(all(planes, carryless))]
    Candidate::new("avx2-pclmul").planes(AVX2).carryless(PCLMUL),
    #[cfg(all(planes, carryless))]
    Candidate::new("ssse3-pclmul").planes(SSSE3).carryless(PCLMUL),
    #[cfg(planes)]
    Candidate::new("gfni512").planes(GFNI256).planes(GFNI512),
    #[cfg(planes)]
    Candidate::new("gfni256").planes(GFNI256),
    #[cfg(planes)]
    Candidate::new("avx512").planes(AVX2).planes(AVX512),
    #[cfg(planes)]
    Candidate::new("avx2").planes(AVX2),
    #[cfg(planes)]
    Candidate::new("ssse3").planes(SSSE3),
    #[cfg(carryless)]
    Candidate::new("vpclmul512").carryless(VPCLMUL512),
    #[cfg(carryless)]
    Candidate::new("vpclmul256").carryless(VPCLMUL256),
    #[cfg(carryless)]
    Candidate::new("pclmul").carryless(PCLMUL),
];
