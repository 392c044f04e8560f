//! The kernels on planes in memory, for every byte field.

use crate::kernel::cpu::Vector;
use crate::kernel::plane_kernels::{ByteProduct, Direction, Layer, PlaneKernels};
use crate::kernel::planes::byte_field::Plane;
use crate::kernel::planes::matrix::Shapes;
use crate::kernel::planes::{butterflies, layout};
use crate::scratch::CHUNK_BYTES;

impl<B: Shapes> PlaneKernels for B {
    fn register(&self) -> usize {
        Plane::<B>::BYTES
    }

    fn tile_width(&self) -> usize {
        B::TILE_WIDTH
    }

    fn transpose(&self, blocks: &mut [u8], from: Option<&[u8]>, size: usize, direction: Direction) {
        layout::transpose(self.cpu(), blocks, from, size, direction);
    }

    fn transpose_in_order(
        &self,
        blocks: &mut [u8],
        size: usize,
        mut apart: Option<&mut [u8]>,
        direction: Direction,
    ) {
        if direction == Direction::Inverse
            && let Some(apart) = &mut apart
        {
            layout::move_planes(self.cpu(), blocks, size, apart, direction);
        }
        for chunk in blocks.chunks_mut(CHUNK_BYTES) {
            if direction == Direction::Inverse {
                self.transpose(chunk, None, size, direction);
            }
            layout::deal_lanes(chunk, Plane::<B>::BYTES, size, direction);
            if direction == Direction::Forward {
                self.transpose(chunk, None, size, direction);
            }
        }
        if direction == Direction::Forward
            && let Some(apart) = apart
        {
            layout::move_planes(self.cpu(), blocks, size, apart, direction);
        }
    }

    fn byte_product(&self, product: ByteProduct) {
        self.multiply(product);
    }

    fn add_scaled(&self, out: &mut [u8], xs: &[u8], c: u16) {
        butterflies::add_scaled(*self, out, xs, c);
    }

    fn layer(&self, mut layer: Layer) {
        butterflies::layer(*self, &mut layer);
    }

    fn inner_layer(&self, layer: Layer, size: usize, level: u32) {
        butterflies::inner_layer(*self, layer, size, level);
    }
}
