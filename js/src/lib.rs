//! The compiled part of the JavaScript package. Its callers in `lib/` have checked every type.

mod basis;
mod code;
mod games;
mod integers;
mod memory;
mod slices;

use js_sys::Reflect;
use nimfield::Backend;
use wasm_bindgen::prelude::*;

/// The names of the back ends, fastest first. Other functions take an index into these.
#[wasm_bindgen]
pub fn backends() -> Vec<String> {
    Backend::available().map(|backend| backend.name().to_owned()).collect()
}

/// The index of a back end.
///
/// # Errors
///
/// If none has that name.
#[wasm_bindgen(js_name = findBackend)]
pub fn find_backend(name: &str) -> Result<usize, JsError> {
    let found: Backend = name.parse()?;
    Ok(Backend::available().take_while(|&backend| backend != found).count())
}

fn backend_at(index: usize) -> Backend {
    Backend::available().nth(index).unwrap_or_default()
}

/// Gives a fresh object its properties.
fn with_properties<const N: usize>(
    object: impl Into<JsValue>,
    properties: [(&str, JsValue); N],
) -> JsValue {
    let object = object.into();
    for (name, value) in properties {
        Reflect::set(&object, &name.into(), &value).expect("a fresh object is writable");
    }
    object
}
