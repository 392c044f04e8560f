//! What the library says about itself.

use std::ffi::{CString, c_char};
use std::sync::LazyLock;

use nimfield::Backend;

/// The library's version, such as "1.2.3". The string is static.
#[unsafe(no_mangle)]
pub extern "C" fn nimfield_version() -> *const c_char {
    concat!(env!("CARGO_PKG_VERSION"), "\0").as_ptr().cast()
}

/// The name of the kernels chosen for this CPU, such as "avx2-pclmul". The string is static.
#[unsafe(no_mangle)]
pub extern "C" fn nimfield_backend() -> *const c_char {
    static NAME: LazyLock<CString> =
        LazyLock::new(|| CString::new(Backend::detect().name()).unwrap_or_default());
    NAME.as_ptr()
}
