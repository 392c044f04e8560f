//! Who made the CPU. Two makers' CPUs with the same instructions differ in which of them are fast.

#[cfg(all(target_arch = "x86_64", not(target_env = "sgx")))]
pub(crate) fn is_intel() -> bool {
    use core::sync::atomic::{AtomicU32, Ordering};

    // In a virtual machine, asking the CPU takes microseconds.
    static START_OF_NAME: AtomicU32 = AtomicU32::new(0);
    if START_OF_NAME.load(Ordering::Relaxed) == 0 {
        START_OF_NAME.store(core::arch::x86_64::__cpuid(0).ebx, Ordering::Relaxed);
    }
    START_OF_NAME.load(Ordering::Relaxed).to_le_bytes() == *b"Genu"
}

#[cfg(not(all(target_arch = "x86_64", not(target_env = "sgx"))))]
pub(crate) fn is_intel() -> bool {
    false
}
