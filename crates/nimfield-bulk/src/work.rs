//! When a call is worth sharing between threads, and in what pieces.

use std::any::TypeId;

use nimfield_core::{Field, Gf64};

/// Waking a pool takes up to 50 µs, and a second thread saves at most half of the work.
const MIN_SHARED_PICOSECONDS: usize = 100_000_000;

/// Enough pieces to balance the load, each far longer than a kernel's set-up.
const PIECES_IN_MIN_SHARED: usize = 8;

/// Pieces hold whole vector blocks and whole cache lines, so only the last one has a tail.
const BLOCK: usize = 64;

/// What an operation does to each element.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Work {
    Sum,
    Product,
    ConstantProduct,
    Inverse,
}

impl Work {
    /// A low estimate of the time per element on a fast back end: a slower one only gains more
    /// from the threads.
    #[inline]
    fn picoseconds<T: Field>(self) -> usize {
        let bytes = size_of::<T>();
        let sum = 25 * bytes;
        let (product, constant_product) = if TypeId::of::<T>() == TypeId::of::<Gf64>() {
            (400, 400)
        } else {
            (40 * bytes * bytes, 15 * bytes * bytes)
        };
        match self {
            Self::Sum => sum,
            Self::Product => product,
            Self::ConstantProduct => constant_product.max(sum),
            Self::Inverse => 2 * product,
        }
    }

    /// The shortest slice that is shared. It folds to a constant.
    #[inline]
    pub(crate) fn min_shared_len<T: Field>(self) -> usize {
        MIN_SHARED_PICOSECONDS / self.picoseconds::<T>()
    }

    /// Whether `len` elements are too few to share.
    #[inline]
    pub(crate) fn is_short<T: Field>(self, len: usize) -> bool {
        len < self.min_shared_len::<T>()
    }

    /// The length of each task's piece, or `None` if the calling thread should do it all.
    #[inline]
    pub(crate) fn piece_len<T: Field>(self, len: usize) -> Option<usize> {
        let shortest = self.min_shared_len::<T>();
        // The length comes first: asking for the thread count starts the global pool.
        (!self.is_short::<T>(len) && rayon::current_num_threads() > 1)
            .then(|| (shortest / PIECES_IN_MIN_SHARED).next_multiple_of(BLOCK))
    }
}
