//! Products of byte matrices: seven of half the size in place of eight, while that pays.

use alloc::vec;

use bytemuck::{cast_slice, cast_slice_mut};
use nimfield_bulk::threads;
use nimfield_core::internal::{ByteProduct, PlaneKernels};
use nimfield_core::{Backend, Nim8};

use super::block::Block;
use super::strategy::{halving_pays, of_byte_terms};
use crate::lists::with_list;

/// Each of Strassen's products: the quarters that add up to its left factor, those of its right
/// factor, and those of the result that gain it. Quarters are numbered in reading order.
const PRODUCTS: [[&[usize]; 3]; 7] = [
    [&[0, 3], &[0, 3], &[0, 3]],
    [&[2, 3], &[0], &[2, 3]],
    [&[0], &[1, 3], &[1, 3]],
    [&[3], &[0, 2], &[0, 2]],
    [&[0, 1], &[3], &[0, 1]],
    [&[0, 2], &[0, 1], &[3]],
    [&[1, 3], &[2, 3], &[0]],
];

#[derive(Clone, Copy)]
pub(super) struct Bytes {
    pub backend: Backend,
    pub kernels: &'static dyn PlaneKernels,
}

impl Bytes {
    /// `out = left * right` or, with `adds`, `out += left * right`, by the kernel alone.
    pub fn multiply(
        self,
        mut out: Block<&mut [u8]>,
        left: Block<&[u8]>,
        right: Block<&[u8]>,
        adds: bool,
    ) {
        let terms = (out.rows * out.columns) as u64 * right.rows as u64;
        threads::checkpoint(of_byte_terms(self.backend, terms));
        with_list(out.rows, out.each_row(), |out| {
            with_list(right.rows, right.each_row(), |rows| {
                let (weights, stride) = (left.entries, left.stride);
                let product = ByteProduct { out, rows, adds, ..Default::default() };
                self.kernels.byte_product(&mut ByteProduct { weights, stride, ..product });
            });
        });
    }

    /// `out += left * right`.
    pub fn add_byte_product(
        self,
        mut out: Block<&mut [u8]>,
        left: Block<&[u8]>,
        right: Block<&[u8]>,
    ) {
        let tile = self.kernels.tile_width();
        let [m, k, n] = [left.rows / 2, left.columns / 2, right.columns / 2 / tile * tile];
        if !halving_pays(self.backend, [m, k, n]) {
            return self.multiply(out, left, right, true);
        }
        let (mut left_sum, mut right_sum, mut product) =
            (vec![0; m * k], vec![0; k * n], vec![0; m * n]);
        for [of_left, of_right, of_out] in PRODUCTS {
            let a = self.sum_of_quarters(left, [m, k], of_left, &mut left_sum);
            let b = self.sum_of_quarters(right, [k, n], of_right, &mut right_sum);
            product.fill(0);
            self.add_byte_product(Block::dense(&mut product, m, n), a, b);
            for quarter in of_out {
                let mut out = out.part([quarter / 2 * m, quarter % 2 * n], [m, n]);
                for (row, terms) in out.each_row().zip(product.chunks(n)) {
                    self.backend.add_assign::<Nim8>(cast_slice_mut(row), cast_slice(terms));
                }
            }
        }
        // What halving leaves over: an odd inner index, an odd row, and under two tiles of columns.
        let (rows, depth, columns) = (left.rows, left.columns, right.columns);
        for ([i, l, j], [height, terms, width]) in [
            ([0, 2 * k, 0], [2 * m, depth - 2 * k, 2 * n]),
            ([2 * m, 0, 0], [rows - 2 * m, depth, 2 * n]),
            ([0, 0, 2 * n], [rows, depth, columns - 2 * n]),
        ] {
            if height * terms * width > 0 {
                let (left, right) =
                    (left.part([i, l], [height, terms]), right.part([l, j], [terms, width]));
                self.multiply(out.part([i, j], [height, width]), left, right, true);
            }
        }
    }

    fn sum_of_quarters<'a>(
        self,
        matrix: Block<&'a [u8]>,
        shape @ [rows, columns]: [usize; 2],
        quarters: &[usize],
        room: &'a mut [u8],
    ) -> Block<&'a [u8]> {
        let quarter = |number: usize| matrix.part([number / 2 * rows, number % 2 * columns], shape);
        let &[first, second] = quarters else { return quarter(quarters[0]) };
        for ((sum, a), b) in
            room.chunks_mut(columns).zip(quarter(first).each_row()).zip(quarter(second).each_row())
        {
            self.backend.add::<Nim8>(cast_slice_mut(sum), cast_slice(a), cast_slice(b));
        }
        Block::dense(room, rows, columns)
    }
}
