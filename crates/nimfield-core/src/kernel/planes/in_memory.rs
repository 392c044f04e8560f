//! The kernels on planes in memory, for every byte field.

use nimfield_tables::LinearMap;

use crate::kernel::plane_kernels::{ByteProduct, Convolution, Direction, PlaneKernels, Row};
use crate::kernel::planes::byte_field::Plane;
use crate::kernel::planes::matrix::{Shapes, narrow_columns};
use crate::kernel::planes::tower::{Byte, Double, Word};
use crate::kernel::planes::{convolution, layout, shear};
use crate::scratch::CHUNK_BYTES;

impl<B: Shapes> PlaneKernels for B {
    fn tile_width(&self) -> usize {
        B::TILE_WIDTH
    }

    fn costed_columns(&self, columns: usize) -> usize {
        // A narrow tile loads a weight for each product, which makes it half as slow again.
        let narrow = narrow_columns::<B>(columns);
        (columns - narrow).next_multiple_of(B::TILE_WIDTH) + narrow.next_multiple_of(64) * 3 / 2
    }

    fn transpose(&self, blocks: &mut [u8], size: usize, direction: Direction) {
        layout::transpose(self.cpu(), blocks, size, direction);
    }

    fn transpose_apart(
        &self,
        blocks: &mut [u8],
        size: usize,
        apart: &mut [u8],
        direction: Direction,
    ) {
        if direction == Direction::Inverse {
            layout::move_planes(self.cpu(), blocks, size, apart, direction);
        }
        for chunk in blocks.chunks_mut(CHUNK_BYTES) {
            if direction == Direction::Inverse {
                self.transpose(chunk, size, direction);
            }
            layout::deal_lanes(chunk, size_of::<Plane<B>>(), size, direction);
            if direction == Direction::Forward {
                self.transpose(chunk, size, direction);
            }
        }
        if direction == Direction::Forward {
            layout::move_planes(self.cpu(), blocks, size, apart, direction);
        }
    }

    fn transpose_square(&self, out: &mut [[u8; 64]], from: &[u8], stride: usize, size: usize) {
        let transpose = match size {
            1 => layout::square::<Double<Word>, 1, _>,
            2 => layout::square::<Word, 2, _>,
            4 => layout::square::<Double<Double<Byte>>, 4, _>,
            8 => layout::square::<Double<Byte>, 8, _>,
            _ => layout::square::<Byte, 1, _>,
        };
        transpose(self.cpu(), out, from, stride);
    }

    fn byte_product(&self, product: ByteProduct) {
        self.multiply(product);
    }

    fn convolves(&self) -> bool {
        B::HAS_DEAR_PRODUCTS
    }

    fn convolve(&self, convolution: Convolution) {
        assert!(B::HAS_DEAR_PRODUCTS, "this back end has no convolution");
        convolution::convolve(*self, convolution);
    }

    fn shear_halves(
        &self,
        out: &mut [&mut [u8]],
        from: Option<&[&[u8]]>,
        map: LinearMap,
        direction: Direction,
    ) {
        shear::rows(*self, out, from, map, direction);
    }

    fn scale_row(&self, row: &mut Row) {
        match row.is_wide {
            false => layout::scale_row::<B, Byte>(*self, row),
            true => layout::scale_row::<B, Double<Byte>>(*self, row),
        }
    }
}
