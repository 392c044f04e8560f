//! The kernels on planes in memory, for every byte field.

use nimfield_tables::LinearMap;

use crate::kernel::plane_kernels::{
    ByteProduct, Convolution, Direction, PlaneKernels, Row, ToFrom,
};
use crate::kernel::planes::byte_field::Plane;
use crate::kernel::planes::matrix::{Shapes, shares};
use crate::kernel::planes::tower::{Byte, Double, Word};
use crate::kernel::planes::{convolution, layout, shear};

impl<B: Shapes> PlaneKernels for B {
    fn tile_width(&self) -> usize {
        B::TILE_WIDTH
    }

    fn costed_columns(&self, columns: usize) -> usize {
        // A narrow tile loads more weights for each product.
        let rest = (columns % B::TILE_WIDTH).div_ceil(size_of::<Plane<B>>());
        let halves = if B::HAS_DEAR_PRODUCTS { [0, 4, 7, 8, 8] } else { [0, 3, 5, 8, 8] };
        columns - columns % B::TILE_WIDTH + size_of::<Plane<B>>() / 2 * halves[rest]
    }

    fn transpose(&self, blocks: &mut [u8], size: usize, direction: Direction) {
        layout::transpose(self.cpu(), blocks, size, direction);
    }

    fn transpose_apart(&self, [blocks, apart]: [&mut [u8]; 2], size: usize, direction: Direction) {
        // Each lane is transposed separately, so the lanes are dealt out first.
        let lanes = &[16; 2][..(size_of::<Plane<B>>() / 16).ilog2() as usize];
        if direction == Direction::Inverse {
            layout::move_planes::<_, 1>(self.cpu(), blocks, size, apart, direction);
            self.transpose(blocks, size, direction);
        }
        layout::riffle(self.cpu(), [blocks, apart], size, lanes, direction);
        if direction == Direction::Forward {
            self.transpose(blocks, size, direction);
            layout::move_planes::<_, 1>(self.cpu(), blocks, size, apart, direction);
        }
    }

    fn transpose_narrow(
        &self,
        [rows, apart]: [&mut [u8]; 2],
        columns: usize,
        size: usize,
        direction: Direction,
    ) {
        // Whole lanes are riffled until the lanes at one place hold whole rows, and then their elements.
        // That leaves each column's rows alternating between two registers.
        let lanes = (size_of::<Plane<B>>() / 16).ilog2() as usize;
        let units =
            &[16, 16, size, size, size, size, size][2 - lanes..2 + (32 / size).ilog2() as usize];
        if direction == Direction::Inverse {
            layout::move_planes::<_, 2>(self.cpu(), rows, columns, apart, direction);
        }
        layout::riffle(self.cpu(), [rows, apart], 2 * columns, units, direction);
        if direction == Direction::Forward {
            layout::move_planes::<_, 2>(self.cpu(), rows, columns, apart, direction);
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

    fn byte_product(&self, product: &mut ByteProduct) {
        self.multiply(product);
    }

    fn add_shares(&self, product: &mut ByteProduct) {
        let bands = &const { [shares::<B, 1>, shares::<B, 2>, shares::<B, 3>, shares::<B, 4>] };
        let whole = (product.out.len() - 1) / 4 * 4;
        (0..whole).step_by(4).for_each(|first| bands[3](*self, product, first));
        bands[product.out.len() - 1 - whole](*self, product, whole);
    }

    fn convolves(&self) -> bool {
        B::HAS_DEAR_PRODUCTS
    }

    fn convolve(&self, convolution: Convolution) {
        assert!(B::HAS_DEAR_PRODUCTS, "this back end has no convolution");
        convolution::convolve(*self, convolution);
    }

    fn shear_halves(&self, rows: ToFrom, map: LinearMap, direction: Direction) {
        shear::rows(*self, rows, map, direction);
    }

    fn transpose_rows(&self, out: &mut [&mut [u8]], from: &[&[u8]], direction: Direction) {
        layout::transpose_rows::<Double<Byte>, _>(self.cpu(), out, from, direction);
    }

    fn scale_row(&self, row: &mut Row) {
        match row.is_wide {
            false => layout::scale_row::<B, Byte>(*self, row),
            true => layout::scale_row::<B, Double<Byte>>(*self, row),
        }
    }
}
