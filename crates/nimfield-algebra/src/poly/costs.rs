//! Which method and which field suit work on polynomials, by the back end's costs.

use nimfield_bulk::threads::{self, SMALL};
use nimfield_core::internal::{self, Work, cost, cost_of_each};
use nimfield_core::{Backend, Field, Gf64, Nim8, Nim16, Nim32, Nim64, Nim128};

/// The schoolbook method wins on every back end while the short factor is no longer than this.
const ALWAYS_SCHOOLBOOK: usize = 16;

/// The picoseconds from which a product of bytes is slow: those of shuffles on 256 bits.
const SLOW_TERM: u64 = 10;

/// The set-up of a transform, counted in calls of a kernel.
const CALLS_OF_TRANSFORM: u64 = 115;

#[inline(always)]
fn of_call(backend: Backend) -> u64 {
    cost::<Nim8>(backend, Work::Sum, 1)
}

/// One transform of `size` coefficients of `T` with its changes of basis, in picoseconds.
#[inline(always)]
pub(crate) fn of_transform<T: Field>(backend: Backend, size: usize) -> u64 {
    let levels = size.max(2).ilog2();
    let (bytes, product) = match T::BITS.max(levels.next_power_of_two()) {
        8 => (1, cost_of_each::<Nim8>(backend, Work::Product)),
        16 => (2, cost_of_each::<Nim16>(backend, Work::Product)),
        32 => (4, cost_of_each::<Nim32>(backend, Work::Product)),
        64 => (8, cost_of_each::<Nim64>(backend, Work::Product)),
        _ => (16, cost_of_each::<Nim128>(backend, Work::Product)),
    };
    let call = of_call(backend);
    let butterfly = cost_of_each::<Nim16>(backend, Work::Scaling) / 2
        + 6 * cost_of_each::<Nim8>(backend, Work::Sum);
    // The change of basis is many short sums, and a third of the products falls to each transform.
    let each = bytes * u64::from(levels) * butterfly / 2 + product / 3 + call / 6;
    let conversion = match internal::is_nimber::<T>() {
        true => 0,
        false => cost_of_each::<Gf64>(backend, Work::BasisChange) * bytes * bytes / 40,
    };
    size as u64 * (each + conversion) + CALLS_OF_TRANSFORM * call
}

/// Whether the schoolbook method among bytes repays a copy of the long factor between zeros. A row's
/// call takes as long as 200 of its products.
#[inline]
pub(super) fn repays_groups(short: usize, long: usize) -> bool {
    short >= 6 && long >= 48 && short.saturating_mul(long + 200) > 3900
}

/// Whether the schoolbook method can be a product of byte matrices.
#[inline]
pub(super) fn is_combined<T: Field>(backend: Backend) -> bool {
    T::BITS == 8 && internal::byte_product_cost(backend).is_some()
}

fn of_schoolbook<T: Field>(backend: Backend, a: usize, b: usize) -> u64 {
    let (short, long) = (a.min(b), a.max(b));
    let row = match internal::byte_product_cost(backend) {
        // A single row of weights loads a register for each term.
        Some(term) if is_combined::<T>(backend) => 3 * term * long as u64 + of_call(backend) / 2,
        _ => of_row::<T>(backend, long),
    };
    (short as u64).saturating_mul(row)
}

/// Each row is unaligned, and waits for the stores of the last, unless slow products hide that.
fn of_row<T: Field>(backend: Backend, len: usize) -> u64 {
    let is_hidden = T::BITS == 16 && internal::byte_product_cost(backend) >= Some(SLOW_TERM);
    let rest =
        if is_hidden { 0 } else { cost_of_each::<T>(backend, Work::Scaling) * len as u64 / 3 };
    cost::<T>(backend, Work::Scaling, len) + rest + of_call(backend)
}

/// What the last piece of a long factor costs as a product of its own, if that beats two more
/// transforms of `size` points.
pub(super) fn of_rest_apart<T: Field>(
    backend: Backend,
    short: usize,
    rest: usize,
    size: usize,
) -> Option<u64> {
    let by_transform = 3 * of_transform::<T>(backend, (short + rest - 1).next_power_of_two());
    let cost = of_schoolbook::<T>(backend, short, rest).min(by_transform);
    (cost < 2 * of_transform::<T>(backend, size)).then_some(cost)
}

/// The points in each transform of a product, unless the schoolbook method is faster. The long
/// factor is cut into pieces that fill a transform, and the short one is transformed once.
pub(super) fn points<T: Field>(short: usize, long: usize, most: usize) -> Option<usize> {
    if short <= ALWAYS_SCHOOLBOOK {
        return None;
    }
    let backend = threads::backend();
    let schoolbook = of_schoolbook::<T>(backend, short, long);
    // However the long factor is cut, each coefficient is transformed there and back.
    let set_up = CALLS_OF_TRANSFORM * of_call(backend);
    let least = (of_transform::<T>(backend, 2 * short) - set_up) / short as u64;
    if schoolbook <= least.saturating_mul((short + long) as u64).saturating_add(3 * set_up) {
        return None;
    }
    let total = |size: usize| {
        let (transform, piece) = (of_transform::<T>(backend, size), size + 1 - short);
        let rest = of_rest_apart::<T>(backend, short, long % piece, size).unwrap_or(2 * transform);
        (2 * (long / piece) as u64 + 1).saturating_mul(transform).saturating_add(rest)
    };
    let levels = (short + 1).next_power_of_two().ilog2()
        ..=(short + long - 1).next_power_of_two().min(most).ilog2();
    let (cost, size) = levels.map(|level| (total(1 << level), 1 << level)).min()?;
    // Among many short transforms, the estimate is a little low.
    (cost < schoolbook - schoolbook / 10).then_some(size)
}

/// Whether `len` by `len` schoolbook steps take less time than `times` products by transforms.
pub(super) fn is_short<T: Field>(len: usize, times: usize) -> bool {
    len <= times * ALWAYS_SCHOOLBOOK || {
        let backend = threads::backend();
        of_row::<T>(backend, len).saturating_mul(len as u64) / times as u64
            <= 3 * of_transform::<T>(backend, 2 * len)
    }
}

/// Whether so many calls of `add_scaled` on `len` elements repay moving those to `Gf64` and back.
pub(super) fn prefers_gf64<T: Field>(backend: Backend, len: usize, calls: usize) -> bool {
    /// The cost of the allocations, counted in converted elements.
    const OVERHEAD: usize = 32;
    if T::BITS > 64 || !internal::is_nimber::<T>() || len.saturating_mul(calls) <= SMALL {
        return T::BITS == 64
            && internal::is_nimber::<T>()
            && len * calls > OVERHEAD
            && internal::is_carryless(backend);
    }
    let saving = cost::<T>(backend, Work::Scaling, len).saturating_sub(cost::<Gf64>(
        backend,
        Work::Scaling,
        len,
    ));
    saving * calls as u64 > 4 * cost::<Gf64>(backend, Work::BasisChange, len + OVERHEAD)
}
