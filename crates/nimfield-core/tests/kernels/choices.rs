//! The paths that the costs choose, checked without a clock.

use nimfield_core::internal::{Work, cost, cost_of_each};
use nimfield_core::{Backend, Field, Gf64, Nim64, Nim128};

use crate::backends::tested_backends;

/// Results would not show that a route had lost its kernels.
#[test]
fn each_instruction_set_in_a_name_is_put_to_use() {
    fn gains<T: Field>(backend: Backend, work: Work) -> bool {
        2 * cost::<T>(backend, work, 4096) < cost::<T>(Backend::portable(), work, 4096)
    }
    for backend in tested_backends() {
        let name = backend.name();
        let has_planes =
            ["avx", "gfni", "ssse3", "neon", "simd128"].iter().any(|part| name.contains(part));
        let is_carryless = name.contains("mul") || name.ends_with("-gfni");
        for work in [Work::Product, Work::Dot, Work::Square] {
            assert_eq!(
                gains::<nimfield_core::Nim8>(backend, work),
                has_planes,
                "{work:?} on {name}"
            );
        }
        let is_accelerated = has_planes || is_carryless;
        // With a carry-less multiplier alone, its changes of basis keep a product under twice as fast.
        assert!(!has_planes || gains::<Nim64>(backend, Work::Product), "{name}");
        assert_eq!(gains::<Nim64>(backend, Work::Dot), is_accelerated, "{name}");
        assert_eq!(gains::<Nim128>(backend, Work::Dot), is_accelerated, "{name}");
        assert_eq!(gains::<Gf64>(backend, Work::Product), is_accelerated, "{name}");
        let [polynomials, nimbers] =
            [cost_of_each::<Gf64>, cost_of_each::<Nim64>].map(|each| each(backend, Work::Dot));
        assert_eq!(polynomials < nimbers, is_carryless, "{name}");
    }
}
