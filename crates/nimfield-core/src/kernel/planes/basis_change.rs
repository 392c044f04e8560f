//! The change between `Nim64` and `Gf64`: each output plane is a sum of maps of the input planes.

use bytemuck::{cast_slice, cast_slice_mut};

use super::tower::{Level, Tower};
use super::{ByteField, Planes};
use crate::Nim64;
use crate::kernel::BasisChange;
use crate::kernel::vector::Simd;

type Word = <Nim64 as Tower>::Level;

impl<B: ByteField> BasisChange for Planes<B> {
    fn convert(&self, out: &mut [u64], xs: &[u64], to_nimbers: bool) -> usize {
        let first_map = 64 * usize::from(to_nimbers);
        self.enter::<Nim64, _>(
            #[inline(always)]
            |field, blocks| {
                let zero = field.cpu().broadcast(&[0; 16]);
                for (out, xs) in out.chunks_exact_mut(Self::BLOCK).zip(xs.chunks_exact(Self::BLOCK))
                {
                    let (mut inputs, mut outputs) = ([zero; 8], [zero; 8]);
                    Word::to_slice(blocks.load(cast_slice(xs)), &mut inputs);
                    for (j, &input) in inputs.iter().enumerate() {
                        let factor = field.factor(input);
                        for (i, sum) in outputs.iter_mut().enumerate() {
                            *sum = *sum
                                ^ field.scale(factor, field.basis_block(first_map + 8 * i + j));
                        }
                    }
                    blocks.store(cast_slice_mut(out), Word::from_slice(&outputs));
                }
            },
        );
        xs.len() - xs.len() % Self::BLOCK
    }
}
