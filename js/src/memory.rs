//! What `lib/engine.ts` needs to bound its cache, and to know a failed allocation.

use std::alloc::System;
use std::panic;

use cap::Cap;
use wasm_bindgen::prelude::*;

#[global_allocator]
static ALLOCATOR: Cap<System> = Cap::new(System, usize::MAX);

#[wasm_bindgen(js_name = allocatedBytes)]
pub fn allocated_bytes() -> usize {
    ALLOCATOR.allocated()
}

#[wasm_bindgen(unchecked_return_type = "WebAssembly.Memory", js_name = linearMemory)]
pub fn linear_memory() -> JsValue {
    wasm_bindgen::memory()
}

/// A panic would otherwise end in the same bare trap as a failed allocation.
#[wasm_bindgen(start)]
fn throw_panics() {
    panic::set_hook(Box::new(|panic| {
        let error = js_sys::Error::new(&panic.to_string());
        error.set_name("InternalError");
        wasm_bindgen::throw_val(error.into())
    }));
}
