//! This CPU, and the features by which its back ends differ.

use nimfield::Backend;
use sysinfo::{CpuRefreshKind, RefreshKind, System};

use super::run::Run;

/// Each feature, and the back ends that add it to those before it, with the preferred one first.
const FEATURES: [(&str, &[&str]); 8] = [
    ("ssse3", &["ssse3"]),
    ("pclmul", &["ssse3-pclmul"]),
    ("avx2", &["avx2-pclmul", "avx2"]),
    ("vpclmul", &["avx2-vpclmul"]),
    ("avx512", &["avx512-vpclmul", "avx512-pclmul", "avx512"]),
    ("gfni", &["avx512-gfni", "avx2-gfni", "gfni512", "gfni256"]),
    ("neon", &["neon"]),
    ("pmull", &["neon-pmull"]),
];

/// The features that this CPU has, each with the back end that adds it.
pub fn features() -> impl Iterator<Item = (&'static str, Backend)> {
    FEATURES.into_iter().filter_map(|(feature, backends)| {
        Some((feature, backends.iter().find_map(|name| name.parse().ok())?))
    })
}

/// A run on this machine, with no results yet.
pub fn empty_run(threads: u16) -> Run {
    let system =
        System::new_with_specifics(RefreshKind::nothing().with_cpu(CpuRefreshKind::nothing()));
    let brand = system.cpus().first().map(|cpu| cpu.brand().trim()).filter(|it| !it.is_empty());
    let (family, model) = family_and_model().unzip();
    Run {
        version: Some(env!("CARGO_PKG_VERSION").into()),
        cpu: brand.unwrap_or(std::env::consts::ARCH).into(),
        family,
        model,
        features: features().map(|(feature, _)| feature.into()).collect(),
        threads,
        results: Vec::new(),
    }
}

/// A virtual machine often has one name for several generations.
fn family_and_model() -> Option<(u32, u32)> {
    #[cfg(target_arch = "x86_64")]
    return raw_cpuid::CpuId::new()
        .get_feature_info()
        .map(|about| (about.family_id().into(), about.model_id().into()));
    #[cfg(not(target_arch = "x86_64"))]
    None
}

#[test]
fn the_last_feature_gives_the_chosen_back_end() {
    let last = features().last().map_or(Backend::portable(), |(_, backend)| backend);
    assert_eq!(last, Backend::detect());
}
