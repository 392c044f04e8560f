//! A byte matrix of four rows whose 4 by 4 blocks each depend on i XOR j alone.
//!
//! Such a block multiplies in the algebra of 1, u, v and uv, where u² = v² = 0. Summing over
//! supersets changes to that basis and back, and there a product has 9 terms and not 16.

use bytemuck::{cast_slice, cast_slice_mut};

use crate::kernel::cpu::{Bytes, Cpu, Simd, Vector};
use crate::kernel::plane_kernels::Convolution;
use crate::kernel::planes::byte_field::{Additive, ByteField, Plane};

/// The registers of each row that share the loads of a table.
const WIDTH: usize = 2;

#[cfg_attr(optimised, inline(always))]
fn over_supersets<T: Additive>([a, b, c, d]: [T; 4]) -> [T; 4] {
    [a ^ b ^ (c ^ d), b ^ d, c ^ d, d]
}

/// A column of the rows.
#[derive(Clone, Copy)]
struct Place<C>(C, usize);

impl<C: Simd> Place<C> {
    #[cfg_attr(optimised, inline(always))]
    fn load(self, row: &[u8], register: usize) -> C::Vector {
        self.0.load(&cast_slice(&row[self.1..self.1 + WIDTH * C::Vector::BYTES])[register])
    }
}

pub(super) fn convolve<B: ByteField>(field: B, job: Convolution) {
    let Convolution { mut out, weights, rows, len } = job;
    let cpu = field.cpu();
    cpu.enter(
        #[inline(always)]
        move || {
            let (zero, step) = (cpu.broadcast(&[0; 16]), WIDTH * size_of::<Bytes<B::Cpu>>());
            let (blocks, rest) = rows.as_chunks::<4>();
            for column in (0..len / step).map(|index| index * step) {
                let at = Place(cpu, column);
                let mut sums = [[zero; 4]; WIDTH];
                for (block, weights) in blocks.iter().zip(weights) {
                    for (j, sums) in sums.iter_mut().enumerate() {
                        let x = [
                            at.load(block[0], j),
                            at.load(block[1], j),
                            at.load(block[2], j),
                            at.load(block[3], j),
                        ];
                        add_product::<B, 4>(field, sums, over_supersets(x), weights);
                    }
                }
                for (j, sums) in sums.iter_mut().enumerate() {
                    let weights = &weights[weights.len() - 1];
                    match *rest {
                        [] => {}
                        [a] => add_product::<B, 1>(field, sums, [at.load(a, j); 4], weights),
                        [a, b] => {
                            let x = over_supersets([at.load(a, j), at.load(b, j), zero, zero]);
                            add_product::<B, 2>(field, sums, x, weights);
                        }
                        [a, b, c, ..] => {
                            let x =
                                over_supersets([at.load(a, j), at.load(b, j), at.load(c, j), zero]);
                            add_product::<B, 3>(field, sums, x, weights);
                        }
                    }
                    *sums = over_supersets(*sums);
                }
                for (i, out) in out.iter_mut().enumerate() {
                    if let Some(out) = out {
                        let registers = cast_slice_mut(&mut out[column..column + step]);
                        (0..WIDTH).for_each(
                            #[inline(always)]
                            |j| sums[j][i].store(&mut registers[j]),
                        );
                    }
                }
            }
        },
    );
}

/// Only the first `N` of `x` are not zero.
#[cfg_attr(optimised, inline(always))]
fn add_product<B: ByteField, const N: usize>(
    field: B,
    sums: &mut [Plane<B>; 4],
    x: [Plane<B>; 4],
    weights: &[u8; 4],
) {
    for (j, &x) in x[..N].iter().enumerate() {
        let factor = field.factor(x);
        for i in 0..4 {
            if i & j == 0 {
                sums[i | j] =
                    sums[i | j] ^ field.scale(factor, &B::SCALES[usize::from(weights[i])]);
            }
        }
    }
}
