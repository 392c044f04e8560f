//! x86-64: one file for each register width.

#[macro_use]
mod register;
mod xmm;
mod ymm;
mod zmm;

#[cfg(carryless)]
pub(super) use xmm::Pclmul as ScalarClmul;

use crate::arch::candidate::{Candidate, Token};
use crate::kernel::costs;
#[cfg(planes)]
use {
    crate::kernel::planes::{aes::Aes, blocks::Planes, nibbles::Nibbles},
    xmm::Ssse3,
    ymm::{Avx2, Gfni256},
    zmm::{Avx512, Gfni512},
};
#[cfg(carryless)]
use {
    crate::kernel::{batch_inverse::Batches, carryless::Carryless, scalars::Scalars},
    xmm::Pclmul,
    ymm::Vpclmul256,
    zmm::Vpclmul512,
};

/// The percentages compare a method with its table of costs. Narrower registers stay, for tails.
#[cfg(planes)]
impl Candidate {
    const fn ssse3(self) -> Self {
        const CPU: Ssse3 = Ssse3::UNCHECKED;
        self.planes(&const { Planes::new(CPU, Nibbles(CPU)) }, costs::SHUFFLES.times_percent(128))
    }

    const fn avx2(self, percent: u64) -> Self {
        const CPU: Avx2 = Avx2::UNCHECKED;
        let costs = costs::SHUFFLES.times_percent(percent);
        self.ssse3().planes(&const { Planes::new(CPU, Nibbles(CPU)) }, costs)
    }

    const fn avx512(self) -> Self {
        const CPU: Avx512 = Avx512::UNCHECKED;
        self.avx2(62)
            .planes(&const { Planes::new(CPU, Nibbles(CPU)) }, costs::SHUFFLES.times_percent(40))
    }

    const fn gfni256(self) -> Self {
        const CPU: Gfni256 = Gfni256::UNCHECKED;
        self.planes(&const { Planes::new(CPU, Aes(CPU)) }, costs::GFNI.times_percent(150))
    }

    const fn gfni512(self) -> Self {
        const CPU: Gfni512 = Gfni512::UNCHECKED;
        self.gfni256().planes(&const { Planes::new(CPU, Aes(CPU)) }, costs::GFNI)
    }
}

#[cfg(carryless)]
impl Candidate {
    const fn pclmul(self) -> Self {
        let scalars = self.scalars(&Scalars(Pclmul::UNCHECKED));
        scalars.carryless(&Batches(Carryless(Pclmul::UNCHECKED)), costs::CARRYLESS)
    }

    #[cfg(planes)]
    const fn pclmul256(self) -> Self {
        self.pclmul()
            .carryless(&Batches(Carryless(ymm::Pclmul256::UNCHECKED)), costs::CARRYLESS_HALVES)
    }

    const fn vpclmul256(self) -> Self {
        let costs = costs::CARRYLESS.times_percent(48);
        self.pclmul().carryless(&Batches(Carryless(Vpclmul256::UNCHECKED)), costs)
    }

    const fn vpclmul512(self) -> Self {
        let costs = costs::CARRYLESS.times_percent(30);
        self.pclmul().carryless(&Batches(Carryless(Vpclmul512::UNCHECKED)), costs)
    }
}

/// Best first.
pub(super) static CANDIDATES: &[Candidate] = &[
    #[cfg(all(planes, carryless))]
    Candidate::new("avx512-gfni").gfni512().vpclmul512(),
    #[cfg(all(planes, carryless))]
    Candidate::new("avx2-gfni").gfni256().vpclmul256(),
    #[cfg(all(planes, carryless))]
    Candidate::new("avx512-vpclmul").avx512().vpclmul512(),
    #[cfg(all(planes, carryless))]
    Candidate::new("avx512-pclmul").avx512().pclmul256(),
    // A core with VPCLMULQDQ runs AVX2 at its full width.
    #[cfg(all(planes, carryless))]
    Candidate::new("avx2-vpclmul").avx2(62).vpclmul256(),
    #[cfg(all(planes, carryless))]
    Candidate::new("avx2-pclmul").avx2(100).pclmul256(),
    #[cfg(all(planes, carryless))]
    Candidate::new("ssse3-pclmul").ssse3().pclmul(),
    #[cfg(planes)]
    Candidate::new("gfni512").gfni512(),
    #[cfg(planes)]
    Candidate::new("gfni256").gfni256(),
    #[cfg(planes)]
    Candidate::new("avx512").avx512(),
    #[cfg(planes)]
    Candidate::new("avx2").avx2(100),
    #[cfg(planes)]
    Candidate::new("ssse3").ssse3(),
    #[cfg(carryless)]
    Candidate::new("vpclmul512").vpclmul512(),
    #[cfg(carryless)]
    Candidate::new("vpclmul256").vpclmul256(),
    #[cfg(carryless)]
    Candidate::new("pclmul").pclmul(),
];
