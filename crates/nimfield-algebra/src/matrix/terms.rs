//! A product with short rows, as one product of slices that holds all of its terms.
//!
//! Each entry on the left is repeated for every column on the right. Against the right matrix, row
//! after row, that gives the terms of one row of the result. So the kernel meets no short slice.

use alloc::vec::Vec;

use bytemuck::{cast_slice, cast_slice_mut};
use nimfield_core::{Backend, Field};

use super::block::Block;

/// The bytes that are repeated or summed at once, in a row of so many bytes. A row's last lane may run
/// into the next row, so the lanes are written from last to first.
pub(super) const fn lane(row: usize) -> usize {
    if row > 16 { 32 } else { 16 }
}

/// The most bytes of terms at a time.
pub(super) const CHUNK: usize = 8 << 10;
/// Rows on the right of more bytes are better done one at a time.
pub(super) const LONGEST_ROW: usize = 1 << 10;

/// `out += left * right`, none of which is empty. A row on the right has at most [`CHUNK`] bytes.
pub(super) fn add_product<T: Field>(
    backend: Backend,
    mut out: Block<&mut [T]>,
    left: Block<&[T]>,
    right: Block<&[T]>,
) {
    let (width, slack) = (right.columns, 32 / size_of::<T>());
    let is_short = lane(size_of::<T>() * width) == 16;
    let spread = if is_short { spread::<T, 16> } else { spread::<T, 32> };
    let sum_rows = if is_short { sum_rows::<16> } else { sum_rows::<32> };
    let most = CHUNK / size_of::<T>();
    debug_assert!(width <= most);
    let (depth, height) = match right.rows * width {
        len if len.saturating_mul(out.rows) <= most => (right.rows, out.rows),
        len if len <= most => (right.rows, most / len),
        _ => (most / width, 1),
    };
    let (len, of_sums) = (height * depth * width, height * width + slack);
    // For a few bytes this is faster than asking the allocator for zeros.
    let mut room = Vec::with_capacity(2 * len + slack + of_sums);
    room.resize(2 * len + slack + of_sums, T::ZERO);
    let (factors, room) = room.split_at_mut(len);
    let (terms, sums) = room.split_at_mut(len + slack);
    let mut first = 0;
    while first < right.rows {
        let depth = depth.min(right.rows - first);
        tile(&mut factors[..height * depth * width], right.with_rows(first, depth));
        let mut top = 0;
        while top < out.rows {
            let height = height.min(out.rows - top);
            let len = height * depth * width;
            spread(terms, left.part([top, first], [height, depth]), width);
            backend.mul_assign(&mut terms[..len], &factors[..len]);
            if depth > 1 {
                sum_rows(
                    cast_slice_mut(sums),
                    cast_slice(terms),
                    [height, depth, width * size_of::<T>()],
                );
            }
            let sums = if depth > 1 { &*sums } else { &*terms };
            out.part([top, 0], [height, width]).add(backend, sums);
            top += height;
        }
        first += depth;
    }
}

/// Fills `out` with copies of the block's entries.
fn tile<T: Field>(out: &mut [T], block: Block<&[T]>) {
    block.copy_to(out);
    let mut done = block.rows * block.columns;
    while done < out.len() {
        let len = done.min(out.len() - done);
        out.copy_within(..len, done);
        done += len;
    }
}

/// Writes each entry `width` times.
fn spread<T: Field, const LANE: usize>(out: &mut [T], block: Block<&[T]>, width: usize) {
    let lane = LANE / size_of::<T>();
    if width == 1 {
        return block.copy_to(out);
    }
    for mut place in (0..width.div_ceil(lane)).rev().map(|index| index * lane) {
        for run in block.joined().each_row() {
            for &entry in run {
                out[place..place + lane].fill(entry);
                place += width;
            }
        }
    }
}

/// Each of `height` rows of `width` bytes becomes the sum of `depth` rows of `terms`.
fn sum_rows<const LANE: usize>(sums: &mut [u8], terms: &[u8], [height, depth, width]: [usize; 3]) {
    for start in (0..width.div_ceil(LANE)).rev().map(|index| index * LANE) {
        let mut place = start;
        for row in 0..height {
            let mut sum = [0; LANE];
            for _ in 0..depth {
                let term = &terms[place..place + LANE];
                (0..LANE).for_each(|i| sum[i] ^= term[i]);
                place += width;
            }
            sums[start + row * width..][..LANE].copy_from_slice(&sum);
        }
    }
}

#[cfg(test)]
mod tests {
    use nimfield_core::{Gf64, Nim8, Nim32, Nim128};

    use super::*;

    fn entries<T: Field>(len: usize, seed: u128) -> Vec<T> {
        let scrambled =
            |i: u128| (i + seed).wrapping_mul(0x9e37_79b9_7f4a_7c15_f39c_c060_5ced_c835);
        (1..=len as u128).map(|i| T::from_low_bits(scrambled(i).rotate_left(61))).collect()
    }

    /// With `gap` more entries between the rows of each matrix, which must stay as they are.
    fn check<T: Field>([rows, depth, columns]: [usize; 3], gap: usize) {
        let (wide, deep) = (columns + gap, depth + gap);
        let (a, b) = (entries::<T>(rows * deep, 1), entries::<T>(depth * wide, 1 << 20));
        let mut sums = entries::<T>(rows * wide, 1 << 40);
        let mut expected = sums.clone();
        for (i, j) in (0..rows).flat_map(|i| (0..columns).map(move |j| (i, j))) {
            expected[i * wide + j] +=
                (0..depth).map(|l| a[i * deep + l] * b[l * wide + j]).sum::<T>();
        }
        add_product(
            Backend::detect(),
            Block { entries: &mut sums, stride: wide, rows, columns },
            Block { entries: &a, stride: deep, rows, columns: depth },
            Block { entries: &b, stride: wide, rows: depth, columns },
        );
        assert_eq!(sums, expected, "{rows} {depth} {columns} with gaps of {gap}");
    }

    #[test]
    fn lanes_bands_and_pieces_of_the_depth_leave_the_sum_of_the_terms() {
        fn in_field<T: Field>() {
            let most = CHUNK / size_of::<T>();
            let widths = [1, 3, 16, 17, 32, 40, LONGEST_ROW].map(|it| it.div_ceil(size_of::<T>()));
            for (width, gap) in widths.into_iter().flat_map(|width| [(width, 0), (width, 2)]) {
                for [rows, depth] in
                    [[3, 1], [2, 5], [most / width / 3 + 2, 3], [2, most / width + 3]]
                {
                    check::<T>([rows, depth, width], gap);
                }
            }
        }
        in_field::<Nim8>();
        in_field::<Nim32>();
        in_field::<Gf64>();
        in_field::<Nim128>();
    }
}
