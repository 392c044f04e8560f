//! Rows of an awkward length, to the longer rows of a buffer and back.

use bytemuck::{cast_slice, cast_slice_mut};
use nimfield_core::internal::{self, Direction, Runs};
use nimfield_core::{Backend, Field};

/// Copies `len` elements of each of `rows`. Those have `width` elements, and `padded` in the buffer.
pub(super) fn copy_rows<T: Field>(
    backend: Backend,
    out: &mut [T],
    from: &[T],
    [rows, len, width, padded]: [usize; 4],
    direction: Direction,
) {
    let (out, from): (&mut [u8], &[u8]) = (cast_slice_mut(out), cast_slice(from));
    let [len, stride, size] = [len, width, padded].map(|count| count * size_of::<T>());
    let steps = if direction == Direction::Forward { [size, stride] } else { [stride, size] };
    // A whole row's copy may run on into the gap after it, and into rows yet to be written.
    let done = match (internal::planes(backend), size) {
        _ if len < stride => 0,
        (Some(kernels), ..=16) => {
            let (shape, apart) = ([rows, 1], 0);
            kernels.transpose_runs(&mut Runs { out, from, shape, size, stride, apart, direction })
        }
        _ => match len {
            ..=16 => by_moves::<16>(out, from, steps),
            17..=32 => by_moves::<32>(out, from, steps),
            33..=48 => by_moves::<48>(out, from, steps),
            49..=64 => by_moves::<64>(out, from, steps),
            _ => 0,
        },
    };
    for row in done..rows {
        out[row * steps[0]..][..len].copy_from_slice(&from[row * steps[1]..][..len]);
    }
}

/// Copies rows by one move of `N` bytes each, for as long as those fit, and says how many.
fn by_moves<const N: usize>(mut out: &mut [u8], mut from: &[u8], steps: [usize; 2]) -> usize {
    let ([apart, stride], mut rows) = (steps, 0);
    let [out_least, from_least] = [apart.max(N), stride.max(N)];
    while out.len() >= out_least && from.len() >= from_least {
        out[..N].copy_from_slice(&from[..N]);
        (out, from, rows) = (&mut out[apart..], &from[stride..], rows + 1);
    }
    rows
}
