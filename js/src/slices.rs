//! The slice operations, on one piece of the caller's arrays at a time.
//!
//! WebAssembly sees only its own memory. So JavaScript copies pieces into three fixed windows, which
//! stay in the cache, and no call allocates however long its arrays are.

use std::sync::Mutex;

use bytemuck::{cast_slice, cast_slice_mut};
use nimfield::{Field, Gf64, Gf128, Nim8, Nim16, Nim32, Nim64, Nim128, Subfield};
use wasm_bindgen::prelude::*;

use crate::backend_at;

const WINDOW_BYTES: usize = 1 << 15;

type Window = [u128; WINDOW_BYTES / 16];

/// The result, and two operands.
static WINDOWS: Mutex<[Window; 3]> = Mutex::new([[0; _]; 3]);

#[wasm_bindgen(js_name = windowBytes)]
pub fn window_bytes() -> usize {
    WINDOW_BYTES
}

#[wasm_bindgen(js_name = windowsAddress)]
pub fn windows_address() -> usize {
    WINDOWS.lock().expect("a panic aborts").as_mut_ptr().expose_provenance()
}

/// Calls `work` with the first `len` elements of each window.
pub fn with_windows<T: Field, R>(len: usize, work: impl FnOnce([&mut [T]; 3]) -> R) -> R {
    let mut windows = WINDOWS.lock().expect("a panic aborts");
    work(windows.each_mut().map(|window| &mut cast_slice_mut(window)[..len]))
}

#[wasm_bindgen]
#[derive(Clone, Copy, Debug)]
pub enum FieldName {
    Nim8,
    Nim16,
    Nim32,
    Nim64,
    Nim128,
    Gf64,
    Gf128,
}

#[wasm_bindgen]
#[derive(Clone, Copy, Debug)]
pub enum Operation {
    Add,
    AddAssign,
    AddScaled,
    Dot,
    Evaluate,
    Fold,
    Invert,
    Mul,
    MulAdd,
    MulAssign,
    Pow,
    Powers,
    Product,
    Scale,
    Sqrt,
    Square,
    Sum,
    ToGf64,
    ToGf128,
    ToNim64,
    ToNim128,
}

/// Elements `start..start + len` of the arrays. A reduction adds its share to `so_far`.
struct Piece {
    operation: Operation,
    backend: usize,
    start: u64,
    len: usize,
    scalar: u128,
    so_far: u128,
}

/// Runs an operation on the windows. The last is in the field `narrow`, which for `Dot` and
/// `AddScaled` may be a subfield.
#[wasm_bindgen(js_name = runPiece)]
#[expect(clippy::too_many_arguments, reason = "numbers cross the boundary for free")]
pub fn run_piece(
    operation: Operation,
    field: FieldName,
    narrow: FieldName,
    backend: usize,
    start: f64,
    len: usize,
    scalar: u128,
    so_far: u128,
) -> Option<u128> {
    let piece = Piece { operation, backend, start: start as u64, len, scalar, so_far };
    macro_rules! by_fields {
        ($($wide:ident: $($subfield:ident)*;)+) => {
            match (field, narrow) {$(
                $((FieldName::$wide, FieldName::$subfield) => {
                    with_windows(len, |windows| piece.run_mixed::<$wide, $subfield>(windows))
                })*
                (FieldName::$wide, _) => with_windows(len, |windows| piece.run::<$wide>(windows)),
            )+}
        };
    }
    by_fields! {
        Nim8: ;
        Nim16: Nim8;
        Nim32: Nim8 Nim16;
        Nim64: Nim8 Nim16 Nim32;
        Nim128: Nim8 Nim16 Nim32 Nim64;
        Gf64: Nim8 Nim16 Nim32;
        Gf128: Nim8 Nim16 Nim32 Nim64;
    }
}

impl Piece {
    fn run<T: Field>(self, [xs, a, b]: [&mut [T]; 3]) -> Option<u128> {
        let [c, so_far] = [self.scalar, self.so_far].map(T::from_low_bits);
        let backend = backend_at(self.backend);
        let total = |total: T| Some(total.get().into());
        match self.operation {
            Operation::Add => backend.add(xs, a, b),
            Operation::AddAssign => backend.add_assign(xs, a),
            Operation::AddScaled => backend.add_scaled(xs, b, c),
            Operation::Dot => return total(so_far + backend.dot(a, b)),
            Operation::Evaluate => {
                return total(so_far + backend.evaluate(a, c) * c.pow(self.start));
            }
            Operation::Fold => backend.fold(xs, a, c),
            Operation::Invert => backend.invert(xs),
            Operation::Mul => backend.mul(xs, a, b),
            Operation::MulAdd => backend.mul_add(xs, a, b),
            Operation::MulAssign => backend.mul_assign(xs, a),
            Operation::Pow => backend.pow(xs, self.scalar as u64),
            Operation::Powers => {
                backend.powers(xs, c);
                backend.scale(xs, c.pow(self.start));
            }
            Operation::Product => return total(so_far * backend.product(a)),
            Operation::Scale => backend.scale(xs, c),
            Operation::Sqrt => backend.sqrt(xs),
            Operation::Square => backend.square(xs),
            Operation::Sum => return total(so_far + backend.sum(a)),
            Operation::ToGf64 => backend.to_gf64(cast_slice_mut(xs), cast_slice(a)),
            Operation::ToGf128 => backend.to_gf128(cast_slice_mut(xs), cast_slice(a)),
            Operation::ToNim64 => backend.to_nim64(cast_slice_mut(xs), cast_slice(a)),
            Operation::ToNim128 => backend.to_nim128(cast_slice_mut(xs), cast_slice(a)),
        }
        None
    }

    fn run_mixed<T: Field, S: Subfield<T>>(self, [xs, a, b]: [&mut [T]; 3]) -> Option<u128> {
        let (narrow, backend) = (&cast_slice::<_, S>(b)[..self.len], backend_at(self.backend));
        if let Operation::Dot = self.operation {
            let total = T::from_low_bits(self.so_far) + backend.dot_subfield(a, narrow);
            return Some(total.get().into());
        }
        backend.add_scaled_subfield(xs, narrow, T::from_low_bits(self.scalar));
        None
    }
}
