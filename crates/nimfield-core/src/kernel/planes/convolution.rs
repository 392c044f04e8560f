//! A byte matrix of four rows, in blocks whose entry (i, j) depends on i XOR j alone.
//!
//! Such a block multiplies in the algebra of 1, u, v and uv, where u² = v² = 0. Summing over
//! supersets changes to that basis and back, and there a product has 9 terms and not 16. A block of
//! two columns has 6 and not 8.

use bytemuck::{cast_slice, cast_slice_mut};

use crate::kernel::cpu::{Bytes, Cpu, Simd, Vector, align_spills};
use crate::kernel::plane_kernels::Convolution;
use crate::kernel::planes::byte_field::{Additive, ByteField, Halves, Plane};

/// Two registers of a row, processed together so that each table load serves both.
type Two<B> = Halves<Plane<B>>;

#[cfg_attr(optimised, inline(always))]
fn over_supersets<T: Additive>([a, b, c, d]: [T; 4]) -> [T; 4] {
    [a ^ b ^ (c ^ d), b ^ d, c ^ d, d]
}

pub(super) fn convolve<B: ByteField>(field: B, job: Convolution) {
    let Convolution { out, weights, blocks: [fours, twos], products, rows } = job;
    let (cpu, products) = (field.cpu(), B::products(products));
    let ((of_fours, rest), (weights_4, weights)) =
        (rows.split_at(4 * fours), weights.split_at(fours));
    let ((of_twos, ones), (weights_2, weights_1)) =
        (rest.split_at(2 * twos), weights.split_at(twos));
    cpu.enter(
        #[inline(always)]
        move || {
            align_spills();
            let (zero, step) = (cpu.broadcast(&[0; 16]), 2 * size_of::<Bytes<B::Cpu>>());
            // A vector on the stack forces an aligned frame. A spill across pages halves the speed.
            core::hint::black_box(&{ zero });
            for column in (0..out[0].len() / step).map(|index| index * step) {
                let mut sums = [Halves { low: zero, high: zero }; 4];
                add_blocks::<B, 4>(field, products, &mut sums, column, of_fours, weights_4);
                add_blocks::<B, 2>(field, products, &mut sums, column, of_twos, weights_2);
                add_blocks::<B, 1>(field, products, &mut sums, column, ones, weights_1);
                for (i, sum) in over_supersets(sums).into_iter().enumerate() {
                    if let Some(out) = out.get_mut(i) {
                        let registers = cast_slice_mut(&mut out[column..column + step]);
                        sum.low.store(&mut registers[0]);
                        sum.high.store(&mut registers[1]);
                    }
                }
            }
        },
    );
}

/// Adds the products of the blocks that have `N` columns.
#[cfg_attr(optimised, inline(always))]
fn add_blocks<B: ByteField, const N: usize>(
    field: B,
    products: &[B::Constant; 256],
    sums: &mut [Two<B>; 4],
    column: usize,
    rows: &[&[u8]],
    weights: &[[u8; 4]],
) {
    let (cpu, step) = (field.cpu(), 2 * size_of::<Bytes<B::Cpu>>());
    for (block, weights) in rows.as_chunks::<N>().0.iter().zip(weights) {
        let zero = cpu.broadcast(&[0; 16]);
        let mut x = [Halves { low: zero, high: zero }; 4];
        for (x, row) in x.iter_mut().zip(block) {
            let registers = cast_slice(&row[column..column + step]);
            *x = Halves { low: cpu.load(&registers[0]), high: cpu.load(&registers[1]) };
        }
        // A loop over the columns would not be unrolled.
        let x = over_supersets(x);
        add_column::<B, N, 0>(field, products, sums, x, weights);
        add_column::<B, N, 1>(field, products, sums, x, weights);
        add_column::<B, N, 2>(field, products, sums, x, weights);
        add_column::<B, N, 3>(field, products, sums, x, weights);
    }
}

/// Adds the products of column `J` of a block, if it has so many.
#[cfg_attr(optimised, inline(always))]
fn add_column<B: ByteField, const N: usize, const J: usize>(
    field: B,
    products: &[B::Constant; 256],
    sums: &mut [Two<B>; 4],
    x: [Two<B>; 4],
    weights: &[u8; 4],
) {
    let (low, high) = (field.factor(x[J].low), field.factor(x[J].high));
    for i in 0..4 {
        if J < N && i & J == 0 {
            let weight = &products[usize::from(weights[i])];
            let product = Halves { low: field.scale(low, weight), high: field.scale(high, weight) };
            sums[i | J] = sums[i | J] ^ product;
        }
    }
}
