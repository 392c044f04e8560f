//! The kernels on planes in memory, for every byte field.

use crate::kernel::cpu::Vector;
use crate::kernel::plane_kernels::{ByteProduct, Direction, Layer, PlaneKernels};
use crate::kernel::planes::blocks::Planes;
use crate::kernel::planes::byte_field::Plane;
use crate::kernel::planes::matrix::Shapes;
use crate::kernel::planes::{butterflies, layout};
use crate::scratch::CHUNK_BYTES;

impl<B: Shapes> PlaneKernels for Planes<B> {
    fn register(&self) -> usize {
        Plane::<B>::BYTES
    }

    fn tile_width(&self) -> usize {
        B::TILE_WIDTH
    }

    fn transpose(&self, blocks: &mut [u8], from: &[u8], size: usize, direction: Direction) {
        layout::transpose(self.cpu, &self.groupings, blocks, from, size, direction);
    }

    fn transpose_in_order(
        &self,
        blocks: &mut [u8],
        size: usize,
        apart: &mut [u8],
        direction: Direction,
    ) {
        if direction == Direction::Inverse && !apart.is_empty() {
            layout::move_planes(self.cpu, blocks, size, apart, direction);
        }
        for chunk in blocks.chunks_mut(CHUNK_BYTES) {
            if direction == Direction::Inverse {
                self.transpose(chunk, &[], size, direction);
            }
            layout::deal_lanes(chunk, Plane::<B>::BYTES, size, direction);
            if direction == Direction::Forward {
                self.transpose(chunk, &[], size, direction);
            }
        }
        if direction == Direction::Forward && !apart.is_empty() {
            layout::move_planes(self.cpu, blocks, size, apart, direction);
        }
    }

    fn byte_product(&self, product: ByteProduct) {
        self.field.multiply(product);
    }

    fn add_scaled(&self, out: &mut [u8], xs: &[u8], c: u16) {
        butterflies::add_scaled(self.field, out, xs, c);
    }

    fn layer(&self, mut layer: Layer) {
        butterflies::layer(self.field, &mut layer);
    }

    fn inner_layer(&self, layer: Layer, size: usize, level: u32) {
        butterflies::inner_layer(self.field, layer, size, level);
    }
}
