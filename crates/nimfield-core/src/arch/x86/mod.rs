//! x86-64: one file for each register width.

#[macro_use]
mod register;
mod xmm;
mod ymm;
mod zmm;

#[cfg(all(planes, carryless))]
use ymm::Pclmul256;
#[cfg(planes)]
use {
    crate::kernel::planes::{aes::Aes, nibbles::Nibbles},
    xmm::Ssse3,
    ymm::{Avx2, Gfni256},
    zmm::{Avx512, Gfni512},
};
#[cfg(carryless)]
pub(super) use {xmm::InlineClmul, xmm::Pclmul as SingleClmul};
#[cfg(carryless)]
use {xmm::Pclmul, ymm::Vpclmul256, zmm::Vpclmul512};

use crate::arch::token::Token;
use crate::kernel::cpu::Bytes;

backends! {
    planes: [Ssse3 by Nibbles, Avx2 by Nibbles, Avx512 by Nibbles, Gfni256 by Aes, Gfni512 by Aes];
    carryless: [Pclmul, #[cfg(planes)] Pclmul256, Vpclmul256, Vpclmul512];

    #[cfg(all(planes, carryless))] "avx512-gfni" if intel == false: planes [Gfni256, Gfni512] carryless [Pclmul, Vpclmul512];
    #[cfg(all(planes, carryless))] "avx512-gfni" + "-intel" if intel == true: planes [Gfni256, Gfni512] carryless [Pclmul, Vpclmul512];
    #[cfg(all(planes, carryless))] "avx2-gfni": planes [Gfni256, Gfni256] carryless [Pclmul, Vpclmul256];
    #[cfg(all(planes, carryless))] "avx512-vpclmul": planes [Avx2, Avx512] carryless [Pclmul, Vpclmul512];
    #[cfg(all(planes, carryless))] "avx512-pclmul": planes [Avx2, Avx512] carryless [Pclmul, Pclmul256];
    #[cfg(all(planes, carryless))] "avx2-vpclmul": planes [Ssse3, Avx2] carryless [Pclmul, Vpclmul256];
    #[cfg(all(planes, carryless))] "avx2-pclmul": planes [Ssse3, Avx2] carryless [Pclmul, Pclmul256];
    #[cfg(all(planes, carryless))] "ssse3-pclmul": planes [Ssse3, Ssse3] carryless [Pclmul, Pclmul];
    #[cfg(planes)] "gfni512": planes [Gfni256, Gfni512];
    #[cfg(planes)] "gfni256": planes [Gfni256, Gfni256];
    #[cfg(planes)] "avx512": planes [Avx2, Avx512];
    #[cfg(planes)] "avx2": planes [Ssse3, Avx2];
    #[cfg(planes)] "ssse3": planes [Ssse3, Ssse3];
    #[cfg(carryless)] "vpclmul512": carryless [Pclmul, Vpclmul512];
    #[cfg(carryless)] "vpclmul256": carryless [Pclmul, Vpclmul256];
    #[cfg(carryless)] "pclmul": carryless [Pclmul, Pclmul];
}
