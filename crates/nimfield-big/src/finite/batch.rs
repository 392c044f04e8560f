//! The tower rule on many equally wide nimbers at once, so that all work falls to long slices.
//!
//! A batch holds `lanes` nimbers, each a power of two of `Gf64` limbs. Limb 0 of every lane comes
//! first, then limb 1, and so on, so the halves x0 and x1 of x = x0 + x1 X are the halves of the
//! slice. There X^2 = X + t, where t, the top, is the highest power of two in the half field.
//!
//! A narrow batch lays its subproblems side by side as more lanes, breadth first. A wide one takes
//! them in turn, which keeps memory within a constant multiple of the input.

use std::sync::LazyLock;

use nimfield_bulk::{self as bulk, threads};
use nimfield_core::{Gf64, Nim64};

/// Enough lanes to hide the cost of a kernel call.
pub const WIDE: usize = 128;
/// A batch grows by half at each breadth-first product, so longer nimbers are first split in turn.
const CACHED_LIMBS: usize = 256;

/// The top of the 64-bit field.
pub fn limb_top() -> Gf64 {
    static TOP: LazyLock<Gf64> = LazyLock::new(|| Nim64::new(1 << 63).into());
    *TOP
}

/// Multiplies each lane of `a` by that of `b`:
/// ab = (a0 b0 + t a1 b1) + ((a0 + a1)(b0 + b1) + a0 b0) X.
pub fn mul_assign(a: &mut [Gf64], b: &[Gf64], lanes: usize) {
    if a.len() == lanes {
        return bulk::mul_assign(a, b);
    }
    let (a0, a1) = a.split_at_mut(a.len() / 2);
    let (b0, b1) = b.split_at(b.len() / 2);
    let (mut middle, b_sum) = (sum(a0, a1), sum(b0, b1));
    if lanes < WIDE && b.len() <= CACHED_LIMBS * lanes {
        let mut products = interleave([a0, a1, &middle], lanes);
        mul_assign(&mut products, &interleave([b0, b1, &b_sum], lanes), 3 * lanes);
        deinterleave([a0, a1, &mut middle], &products, lanes);
    } else {
        let leaves = lanes as u64 * 3_u64.saturating_pow((b0.len() / lanes).ilog2());
        let cost = threads::of_products::<Gf64>(leaves);
        threads::join(
            cost,
            || threads::join(cost, || mul_assign(a0, b0, lanes), || mul_assign(a1, b1, lanes)),
            || mul_assign(&mut middle, &b_sum, lanes),
        );
    }
    mul_by_top(a1, lanes);
    for ((low, high), middle) in a0.iter_mut().zip(a1).zip(middle) {
        (*low, *high) = (*low + *high, *low + middle);
    }
}

/// Multiplies each lane by the top of its own field, which is t X:
/// x t X = t (t x1) + t (x0 + x1) X.
pub fn mul_by_top(x: &mut [Gf64], lanes: usize) {
    if x.len() == lanes {
        return bulk::scale(x, limb_top());
    }
    let (low, high) = x.split_at_mut(x.len() / 2);
    for (low, high) in low.iter_mut().zip(&mut *high) {
        (*low, *high) = (*high, *low + *high);
    }
    mul_by_top(low, lanes);
    if low.len() == lanes {
        bulk::scale(x, limb_top());
    } else if lanes < WIDE {
        let mut both = interleave([low, high], lanes);
        mul_by_top(&mut both, 2 * lanes);
        deinterleave([low, high], &both, lanes);
    } else {
        mul_by_top(low, lanes);
        mul_by_top(high, lanes);
    }
}

fn sum(a: &[Gf64], b: &[Gf64]) -> Vec<Gf64> {
    a.iter().zip(b).map(|(a, b)| a + b).collect()
}

/// Joins `N` batches into one with `N` times the lanes.
fn interleave<const N: usize>(parts: [&[Gf64]; N], lanes: usize) -> Vec<Gf64> {
    let mut joined = Vec::with_capacity(N * parts[0].len());
    for start in (0..parts[0].len()).step_by(lanes) {
        for part in parts {
            joined.extend_from_slice(&part[start..start + lanes]);
        }
    }
    joined
}

fn deinterleave<const N: usize>(mut parts: [&mut [Gf64]; N], joined: &[Gf64], lanes: usize) {
    for (limb, rows) in joined.chunks_exact(N * lanes).enumerate() {
        for (index, part) in parts.iter_mut().enumerate() {
            part[limb * lanes..][..lanes].copy_from_slice(&rows[index * lanes..][..lanes]);
        }
    }
}
