//! Which method and which field suit a product, by the back end's costs.

use nimfield_bulk::threads::SMALL;
use nimfield_core::internal::{self, Work, is_nimber};
use nimfield_core::{Backend, Field, Gf64, Nim8};

use super::by_bytes::points;
use super::narrow::band_height;
use super::terms::{CHUNK, LONGEST_ROW, lane};

/// An elimination of so few terms is done before its entries could be converted.
const UNCONVERTED: usize = 48;

/// The cost of setting up a byte product or allocating a matrix, counted in kernel calls.
const CALLS_OF_SETUP: u64 = 12;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Method {
    /// An `add_scaled` for each entry on the left: for the smallest products.
    Rows,
    /// A `dot` for each entry of the product: for few columns, or with a fast carry-less multiplier.
    Dots,
    /// One product of slices for all the terms: for short rows.
    Terms,
    Bytes,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Choice {
    pub cost: u64,
    pub method: Method,
    /// Whether the method multiplies the transposes, in the other order.
    pub is_transposed: bool,
}

/// The cheapest way to multiply `rows` by `depth` entries by `depth` by `columns`.
pub(super) fn choose<T: Field>(
    backend: Backend,
    shape @ [rows, depth, columns]: [usize; 3],
) -> Choice {
    let (cost, method) = as_given::<T>(backend, shape);
    let best = Choice { cost, method, is_transposed: false };
    // Every band prepares the right matrix again, which a wide one does not repay. A deep band would
    // overflow the cache.
    let is_narrow = rows > 2 * columns && rows >= 12 && columns < 256 / size_of::<T>();
    if !is_narrow || depth > 4096 / size_of::<T>() || cost < 4 * setup(backend) {
        return best;
    }
    let height = band_height::<T>(rows, depth, columns);
    let (band, method) = as_given::<T>(backend, [columns, depth, height]);
    // The result is also cleared and added.
    let of_row =
        of_transposed_row::<T>(backend, depth) + 5 * of_transposed_row::<T>(backend, columns) / 2;
    let band = band + height as u64 * of_row + 3 * setup(backend);
    let cost = (band as f64 * rows.max(height) as f64 / height as f64) as u64;
    if matches!(method, Method::Dots | Method::Terms) {
        best
    } else {
        best.min(Choice { cost, method, is_transposed: true })
    }
}

/// The plain numbers here were fitted to the times of each method on drawn shapes, with GFNI and with
/// AVX2. On average the choice then takes 1% to 2% longer than the best method.
fn as_given<T: Field>(backend: Backend, [rows, depth, columns]: [usize; 3]) -> (u64, Method) {
    let cost = |work, len| internal::cost::<T>(backend, work, len) as f64;
    let each = |work| internal::cost_of_each::<T>(backend, work) as f64;
    let [m, k, n] = [rows, depth, columns].map(|side| side as f64);
    let (setup, size) = (setup(backend) as f64, size_of::<T>() as f64);
    // A turn of a scalar loop that moves an entry.
    let turn = setup / 100.0;
    let by_rows = m * k * cost(Work::Scaling, columns);
    if rows * depth <= 12 && columns >= 32 && size_of::<T>() > 1 {
        // The other estimates would take longer than another method could save.
        return (by_rows as u64, Method::Rows);
    }
    let transposition = match columns {
        1 => 0.0,
        _ if depth.saturating_mul(columns) <= SMALL || depth.max(columns) * size_of::<T>() < 64 => {
            k * n * turn
        }
        _ => 2.0 * setup + k * of_transposed_row::<T>(backend, columns) as f64,
    };
    // Carry-less products are quick enough to wait for unaligned loads.
    let loads = if is_nimber::<T>() { 0.0 } else { 0.3 * k * each(Work::Sum) };
    let by_dots = m * n * (cost(Work::Dot, depth) + loads) + transposition;
    let mut best = (by_rows as u64, Method::Rows).min((by_dots as u64, Method::Dots));
    if let row @ ..=LONGEST_ROW = columns * size_of::<T>() {
        let moves = if columns > 1 { row.next_multiple_of(lane(row)) } else { row } as f64 / 16.0;
        let sums = if depth > 1 { 0.6 * k + 1.4 + moves.max(1.0) } else { 0.0 };
        let turns = m * (k * moves + sums) + (m * k * n * size).min(CHUNK as f64) / 18.0;
        let products = cost(Work::Product, (rows * depth).saturating_mul(columns));
        let products = products.max(m * k * n * each(Work::Product));
        best = best.min(((1.25 * setup + products + turns * turn) as u64, Method::Terms));
    }

    let (Some(kernels), Some(term)) =
        (internal::planes(backend), internal::byte_product_cost(backend))
    else {
        return best;
    };
    let (points, term) = (points::<T>() as f64, term as f64);
    // A tile is stored and loaded in about the time of a few more rows.
    let terms = (m + 1.7) * (1.13 * k + 3.5) * kernels.costed_columns(columns) as f64;
    let mut by_bytes = points * (terms * term + 5.0 * m * turn + 0.7 * setup);
    if size_of::<T>() > 1 {
        let of_word = internal::cost_of_each::<Gf64>(backend, Work::BasisChange) as f64;
        let change = if is_nimber::<T>() { 0.0 } else { of_word * (size * size / 64.0) };
        let of_entry = 1.8 * points * size * term + 7.0 * each(Work::Sum) + change;
        by_bytes += of_entry * (m * k + k * n + m * n) + 8.0 * setup;
    }
    best.min((by_bytes as u64, Method::Bytes))
}

/// Transposing a row of so many entries. The kernel takes whole lanes, or a power of two of bytes.
fn of_transposed_row<T: Field>(backend: Backend, entries: usize) -> u64 {
    let halves = match entries as u64 * size_of::<T>() as u64 {
        bytes if internal::planes(backend).is_none() => 8 * bytes + 64 * entries as u64,
        bytes @ ..16 => 5 * bytes.next_power_of_two(),
        bytes => 5 * bytes.next_multiple_of(16),
    };
    halves * internal::cost_of_each::<Nim8>(backend, Work::Sum) / 2
}

fn setup(backend: Backend) -> u64 {
    CALLS_OF_SETUP * internal::cost::<Nim8>(backend, Work::Sum, 1)
}

/// Whether this product by `add_scaled` takes less time than setting up another method.
#[inline]
pub(super) fn is_trivial<T: Field>(backend: Backend, [rows, depth, columns]: [usize; 3]) -> bool {
    let by_rows = || {
        internal::cost::<T>(backend, Work::Scaling, columns).saturating_mul((rows * depth) as u64)
    };
    let is_few = depth <= 2 || (rows * depth).saturating_mul(columns) <= SMALL;
    // On short rows of wide nimbers, each `add_scaled` takes as long as `choose`.
    let is_dear = is_nimber::<T>() && T::BITS >= 64 && columns <= LONGEST_ROW / size_of::<T>();
    is_few && !is_dear || by_rows() <= 10 * setup(backend)
}

/// Whether one product of bytes of this shape costs more than the sums and the packing that Strassen's
/// method takes in its place.
pub(super) fn halving_pays(backend: Backend, shape: [usize; 3]) -> bool {
    let [m, k, n] = shape.map(|side| side as u64);
    let sum = internal::cost_of_each::<Nim8>(backend, Work::Sum);
    of_byte_terms(backend, m * k * n) > 4 * sum * (5 * m * k + 11 * k * n + 19 * m * n)
}

pub(super) fn of_byte_terms(backend: Backend, terms: u64) -> u64 {
    terms * internal::byte_product_cost(backend).unwrap_or(0)
}

/// Whether `Gf64` could be the better place for products in `T`. Narrower entries would grow too much.
fn may_convert<T: Field>(backend: Backend) -> bool {
    matches!(T::BITS, 32 | 64) && is_nimber::<T>() && internal::is_carryless(backend)
}

/// Whether work of these costs in `T` and in `Gf64` repays converting so many entries.
fn repays_conversion(backend: Backend, own: u64, converted: u64, entries: usize) -> bool {
    let conversion = internal::cost::<Gf64>(backend, Work::BasisChange, entries)
        .saturating_add(3 * setup(backend));
    converted.saturating_add(conversion).saturating_add(of_faults(entries)) < own
}

/// Large copies come from the system, and each page of them is a fault.
fn of_faults(entries: usize) -> u64 {
    if entries > 1 << 16 { (entries as u64).saturating_mul(2000) } else { 0 }
}

pub(super) fn multiplies_in_gf64<T: Field>(
    backend: Backend,
    shape @ [m, k, n]: [usize; 3],
    own: Choice,
) -> bool {
    let entries = (m * k + k * n).saturating_add(m.saturating_mul(n));
    // The byte method copies every entry too, unless it goes band by band.
    let copies = own.method == Method::Bytes && !own.is_transposed;
    let cost = own.cost.saturating_add(if copies { of_faults(entries) } else { 0 });
    may_convert::<T>(backend)
        && repays_conversion(backend, cost, choose::<Gf64>(backend, shape).cost, entries)
}

pub(super) fn eliminates_in_gf64<T: Field>(backend: Backend, rows: usize, columns: usize) -> bool {
    // At each level, halves update each other across what is left of the columns.
    fn cost<T: Field>(backend: Backend, rows: usize, columns: usize) -> u64 {
        let rank = rows.min(columns);
        let halves = (0..rank.max(1).ilog2()).map(|level| 1 << level);
        let shapes = halves
            .flat_map(|half| [rank / 4, rank - rank / 4].map(|done| [half, half, columns - done]));
        let level = |shape: [usize; 3]| {
            choose::<T>(backend, shape).cost.saturating_mul((rows / shape[0] / 2) as u64)
        };
        shapes.map(level).fold(0, u64::saturating_add)
    }
    let rank = rows.min(columns);
    let terms = (rows * columns).saturating_mul(rank) / 3;
    if !may_convert::<T>(backend) || rank <= 2 || terms <= UNCONVERTED {
        return false;
    } else if terms <= SMALL {
        return true;
    }
    // Without the byte kernel, every level favours the same field.
    let top = [rank / 2, rank / 2, columns / 2];
    if let Choice { cost: own, method: Method::Rows | Method::Dots | Method::Terms, .. } =
        choose::<T>(backend, top)
    {
        return repays_conversion(
            backend,
            3 * own,
            3 * choose::<Gf64>(backend, top).cost,
            rows * columns,
        );
    }
    let (own, converted) =
        (cost::<T>(backend, rows, columns), cost::<Gf64>(backend, rows, columns));
    repays_conversion(backend, own, converted, rows * columns)
}

#[cfg(test)]
mod tests {
    use nimfield_core::{Nim64, Nim128};

    use super::*;

    #[test]
    fn the_choices_follow_the_back_end() {
        for backend in Backend::available() {
            let name = backend.name();
            let converts = |shape| {
                multiplies_in_gf64::<Nim64>(backend, shape, choose::<Nim64>(backend, shape))
            };
            let has_planes = internal::planes(backend).is_some();
            let is_carryless = name.contains("mul") || name.ends_with("-gfni");
            assert_eq!(
                choose::<Nim8>(backend, [256; 3]).method == Method::Bytes,
                has_planes,
                "{name}"
            );
            assert_eq!(
                choose::<Nim128>(backend, [256; 3]).method == Method::Bytes,
                has_planes,
                "{name}"
            );
            if has_planes || is_carryless {
                // Either way, the kernels meet long slices.
                let by_vector = choose::<Nim64>(backend, [256, 256, 1]);
                assert!(by_vector.method == Method::Dots || by_vector.is_transposed, "{name}");
            }
            if name.contains("gfni") {
                assert_eq!(choose::<Nim128>(backend, [18, 6, 3]).method, Method::Terms, "{name}");
            }
            assert_eq!(choose::<Nim64>(backend, [1, 1, 256]).method, Method::Rows, "{name}");
            // A long row is then shared among threads, and can be stopped.
            assert!(is_trivial::<Nim128>(backend, [1, 1, 1 << 20]), "{name}");
            assert!(!converts([1; 3]), "{name}");
            if !is_carryless {
                assert!(!converts([32; 3]), "{name}");
                assert!(!eliminates_in_gf64::<Nim64>(backend, 32, 32), "{name}");
            } else if !has_planes {
                assert!(converts([256; 3]), "{name}");
                assert!(eliminates_in_gf64::<Nim64>(backend, 256, 256), "{name}");
            }
        }
    }
}
