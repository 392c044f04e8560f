//! Which field, which kernel and how many threads suit a piece of work.
//!
//! The work is always to combine `depth` vectors of `width` entries, many times over.

use nimfield_core::{Field, Gf64};

use crate::working::is;

/// Whether the work repays a conversion to `Gf64` and back, when it has at least `uses`
/// multiplications for each entry.
pub(super) fn prefers_gf64<T: Field>(uses: usize, width: usize) -> bool {
    match T::BITS {
        64 => !is::<T, Gf64>() && uses >= 4,
        // `add_scaled` first builds tables, which only long rows pay for.
        32 => uses >= 12 && width < 1024,
        _ => false,
    }
}

/// Whether one `dot` for each entry beats one `add_scaled` for each vector.
pub(super) fn prefers_dot<T: Field>(depth: usize, width: usize) -> bool {
    // In `Gf64` a dot product reduces only once. Otherwise it wins when the rows are too short to
    // fill a vector register.
    is::<T, Gf64>() && depth >= 16 || width < 32 && depth > width / 2
}

/// Calls `work(first, band)` on bands that cover `out`. A band is a run of items, each of
/// `item_length` entries that cost `depth` multiplications apiece, and `first` numbers its first.
#[cfg_attr(not(feature = "rayon"), expect(unused_variables))]
pub(super) fn for_each_band<T: Field>(
    out: &mut [T],
    item_length: usize,
    depth: usize,
    work: impl Fn(usize, &mut [T]) + Sync,
) {
    #[cfg(feature = "rayon")]
    {
        use rayon::prelude::*;

        /// About 100 microseconds of work, in bytes multiplied.
        const TASK: usize = 1 << 20;
        let tasks = size_of_val(out).saturating_mul(depth) / TASK;
        if tasks > 1 && rayon::current_num_threads() > 1 {
            let items = (out.len() / item_length).div_ceil(tasks.min(rayon::current_num_threads()));
            let bands = out.par_chunks_mut(items * item_length).enumerate();
            return bands.for_each(|(number, band)| work(number * items, band));
        }
    }
    work(0, out);
}
