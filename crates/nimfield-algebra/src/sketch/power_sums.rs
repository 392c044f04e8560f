//! The sums of the odd powers of ids: for each id alone, by dot products, or by a tree of products.

use alloc::vec;
use alloc::vec::Vec;

use nimfield_bulk::threads;
use nimfield_core::internal::{Work, cost, cost_of_each};
use nimfield_core::{Backend, Field, Gf64};

use super::SketchId;
use crate::Poly;
use crate::aligned::Aligned;
use crate::poly::costs::of_transform;
use crate::poly::division::reciprocal;
use crate::poly::product::product;
use crate::working::{from_gf64, to_gf64};

/// Up to so many ids are added one at a time.
const FEW: usize = 16;
/// The ids in one dot product.
const CHUNK: usize = 256;
/// So many rows of a chunk's powers stay in the first-level cache.
const MOST_BABY_STEPS: usize = 12;
/// The ids under a leaf of the tree. With one more, each node would just overflow its transform.
const LEAF: usize = 127;

/// Writes to `sums` only once nothing can stop the work.
#[inline(always)]
pub(super) fn add<I: SketchId>(sums: &mut [Gf64], ids: &[I]) {
    match ids {
        &[id] => add_one(sums, id),
        _ => add_several(sums, ids),
    }
}

fn add_several<I: SketchId>(sums: &mut [Gf64], ids: &[I]) {
    if ids.len() <= FEW {
        ids.iter().for_each(|&id| add_one(sums, id));
    } else if !sums.is_empty() {
        let terms = of_many(ids, sums.len());
        sums.iter_mut().zip(terms).for_each(|(sum, term)| *sum += term);
    }
}

#[inline(always)]
fn add_one<I: SketchId>(sums: &mut [Gf64], id: I) {
    match sums {
        [] => {}
        [sum] => *sum += id.embed(),
        _ if sums.len() < 6 => add_in_chains::<I, 1>(sums, id),
        _ if sums.len() < 12 => add_in_chains::<I, 2>(sums, id),
        _ if sums.len() < 48 => add_in_chains::<I, 4>(sums, id),
        _ => add_in_runs(sums, id),
    }
}

/// Each power comes from the one `N` places back, so `N` products are under way at once.
#[inline(never)]
fn add_in_chains<I: SketchId, const N: usize>(sums: &mut [Gf64], id: I) {
    let mut powers = [id.embed(); N];
    let mut step = powers[0].square();
    for known in (0..N.ilog2()).map(|level| 1 << level) {
        (0..known).for_each(|i| powers[known + i] = powers[i] * step);
        step = step.square();
    }
    let (first, mut rest) = sums.split_at_mut(N);
    first.iter_mut().zip(powers).for_each(|(sum, power)| *sum += power);
    loop {
        for power in &mut powers {
            let Some(sum) = rest.split_off_first_mut() else { return };
            *power *= step;
            *sum += *power;
        }
    }
}

/// Each run of the sums gains a multiple of the same even powers.
#[inline(never)]
fn add_in_runs<I: SketchId>(sums: &mut [Gf64], id: I) {
    let (x, square) = (id.embed(), id.embed().square());
    let (backend, mut room) = (threads::backend_for(sums.len()), [Gf64::ZERO; 64]);
    let powers = &mut room[..if sums.len() > 256 { 64 } else { 16 }];
    backend.powers(powers, square);
    let (mut weight, step) = (x, powers[powers.len() - 1] * square);
    for run in sums.chunks_mut(powers.len()) {
        backend.add_scaled(run, &powers[..run.len()], weight);
        weight *= step;
    }
}

fn of_many<I: SketchId>(ids: &[I], count: usize) -> Vec<Gf64> {
    let backend = threads::backend_for(ids.len().saturating_mul(count));
    let of_dots = of_chunk(backend, ids.len().min(CHUNK), count)
        .saturating_mul(ids.len().div_ceil(CHUNK) as u64);
    match (count > LEAF / 2).then(|| of_tree::<I::Nimber>(backend, ids.len(), count)) {
        Some(cost) if cost < of_dots => by_tree(backend, ids, count, cost),
        _ => {
            let join = |mut sums: Vec<Gf64>, terms: Vec<Gf64>| {
                backend.add_assign(&mut sums, &terms);
                sums
            };
            shared(
                ids,
                (threads::count(of_dots), of_dots),
                &|ids| by_dots(backend, ids, count),
                &join,
            )
        }
    }
}

/// Does `work` on a part of the ids for each thread, and joins the results.
fn shared<I: Sync, R: Send>(
    ids: &[I],
    (threads, cost): (usize, u64),
    work: &(impl Fn(&[I]) -> R + Sync),
    join: &(impl Fn(R, R) -> R + Sync),
) -> R {
    if threads == 1 || ids.len() < 2 * threads {
        return work(ids);
    }
    let (first, second) = ids.split_at(ids.len() / threads * (threads / 2));
    let (first, second) = threads::join(
        cost,
        || shared(first, (threads / 2, cost), work, join),
        || shared(second, (threads - threads / 2, cost), work, join),
    );
    join(first, second)
}

#[inline]
fn of_chunk(backend: Backend, len: usize, count: usize) -> u64 {
    let products = (MOST_BABY_STEPS + count / MOST_BABY_STEPS).min(count) as u64;
    count as u64 * cost::<Gf64>(backend, Work::Dot, len)
        + products * cost::<Gf64>(backend, Work::Product, len)
}

/// With b baby steps, x^(2bj + 2i + 1) is the giant step x^(2bj) times the baby step x^(2i + 1).
fn by_dots<I: SketchId>(backend: Backend, ids: &[I], count: usize) -> Vec<Gf64> {
    let steps = count.isqrt().min(MOST_BABY_STEPS);
    let (mut sums, width) = (vec![Gf64::ZERO; count], ids.len().min(CHUNK).next_multiple_of(16));
    let (mut room, cost) =
        (Aligned::zeros((steps + 2) * width), of_chunk(backend, width, MOST_BABY_STEPS));
    let (babies, rest) = room.split_at_mut(steps * width);
    let (stride, giant) = rest.split_at_mut(width);
    for (number, ids) in ids.chunks(width).enumerate() {
        babies.iter_mut().zip(ids).for_each(|(x, id)| *x = id.embed());
        babies[ids.len()..width].fill(Gf64::ZERO);
        if count > 1 {
            backend.mul(stride, &babies[..width], &babies[..width]);
        }
        for step in 1..steps {
            let (known, next) = babies.split_at_mut(step * width);
            backend.mul(&mut next[..width], &known[(step - 1) * width..], stride);
        }
        if steps > 1 {
            backend.mul(stride, &babies[(steps - 1) * width..], &babies[..width]);
        }
        for (index, sums) in sums.chunks_mut(steps).enumerate() {
            let pairs = sums.iter_mut().zip(babies.chunks_exact(width));
            match index {
                0 => pairs.for_each(|(sum, baby)| *sum += backend.sum(baby)),
                1 => pairs.for_each(|(sum, baby)| *sum += backend.dot(baby, stride)),
                _ => {
                    if index == 2 {
                        backend.mul(giant, stride, stride)
                    } else {
                        backend.mul_assign(giant, stride)
                    }
                    pairs.for_each(|(sum, baby)| *sum += backend.dot(baby, giant));
                }
            }
            if (number + index) % 64 == 63 {
                threads::checkpoint(64 * cost);
            }
        }
    }
    sums
}

fn of_tree<T: Field>(backend: Backend, ids: usize, count: usize) -> u64 {
    let size = (2 * count).next_power_of_two();
    let of_level = |size: usize| 3 * of_transform::<T>(backend, size) / size as u64;
    let sizes = (8..=size.min(ids.next_power_of_two()).ilog2()).map(|level| 1 << level);
    let leaf = LEAF as u64 / 2 * cost_of_each::<Gf64>(backend, Work::Scaling)
        + 5 * cost::<Gf64>(backend, Work::Sum, 1);
    let each = leaf
        + sizes.map(of_level).sum::<u64>()
        + if ids > size { 2 * of_level(2 * size) } else { 0 };
    each.saturating_mul(ids as u64).saturating_add(9 * of_transform::<T>(backend, 2 * size))
}

/// If L is the product of the 1 + x z, then L'/L is the sum of the x / (1 + x z), whose term in z^k
/// is x^(k + 1).
fn by_tree<I: SketchId>(backend: Backend, ids: &[I], count: usize, cost: u64) -> Vec<Gf64> {
    let len = 2 * count;
    let times = |a: Vec<I::Nimber>, b: Vec<I::Nimber>| {
        let mut terms = product(&a, &b);
        terms.truncate(len);
        terms
    };
    let chunk = (len.next_power_of_two() / (LEAF + 1)).max(1) * LEAF;
    let work = |ids: &[I]| {
        ids.chunks(chunk).map(|ids| tree(backend, ids)).reduce(times).unwrap_or_default()
    };
    let mut all = shared(ids, (threads::count(cost), cost), &work, &times);
    all.resize(len, Field::ZERO);
    let derivative = Vec::from_iter(all[1..].iter().step_by(2).copied());
    // The derivative has only even powers, and only even powers of the quotient are wanted.
    let series = Vec::from_iter(reciprocal(&all, len).into_iter().step_by(2));
    to_gf64(backend, &product(&derivative, &series)[..count])
}

/// The coefficients of the product of the 1 + x z.
fn tree<I: SketchId>(backend: Backend, ids: &[I]) -> Vec<I::Nimber> {
    if ids.len() <= LEAF {
        threads::count_products::<Gf64>(LEAF * LEAF / 2);
        let leaf = Poly::from_roots(&Vec::from_iter(ids.iter().map(|id| id.embed())));
        let mut reversed = from_gf64(backend, leaf.coefficients());
        reversed.reverse();
        return reversed;
    }
    let (first, second) = ids.split_at(ids.len().div_ceil(LEAF).next_power_of_two() / 2 * LEAF);
    product(&tree(backend, first), &tree(backend, second))
}
