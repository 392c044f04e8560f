//! The kernels on planes in memory, for every byte field.

use nimfield_tables::LinearMap;

use crate::kernel::plane_kernels::{
    ByteProduct, Convolution, Direction, PlaneKernels, Row, Runs, ToFrom,
};
use crate::kernel::planes::byte_field::Plane;
use crate::kernel::planes::matrix::{Shapes, shares};
use crate::kernel::planes::tower::{Byte, Double, Pair, Quad, Word};
use crate::kernel::planes::{convolution, layout, runs, shear};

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

    fn transpose(&self, rows: ToFrom, size: usize, direction: Direction) {
        match size {
            2 => layout::transpose::<Pair, _>(self.cpu(), rows, direction),
            4 => layout::transpose::<Quad, _>(self.cpu(), rows, direction),
            8 => layout::transpose::<Word, _>(self.cpu(), rows, direction),
            _ => layout::transpose::<Double<Word>, _>(self.cpu(), rows, direction),
        }
    }

    fn transpose_runs(&self, runs: &mut Runs) -> usize {
        runs::transpose(self.cpu(), runs)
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

    fn scale_row(&self, row: &mut Row) {
        match row.is_wide {
            false => layout::scale_row::<B, Byte>(*self, row),
            true => layout::scale_row::<B, Pair>(*self, row),
        }
    }
}
