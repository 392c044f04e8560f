//! What matrices, transforms and codes ask of a back end that has byte planes.
//!
//! They keep their data as planes in memory. A *block* of as many elements as a register has bytes
//! becomes one register for each byte of the type, in the same place.

use nimfield_tables::LinearMap;

/// Into planes or values, or back.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Direction {
    /// From elements to planes, or from coefficients to values.
    Forward,
    /// The reverse.
    Inverse,
}

/// `out = weights * rows` in `Nim8`, or with `adds`, `out += weights * rows`.
#[derive(Debug)]
pub struct ByteProduct<'a, 'b> {
    /// All as long as one another, and no longer than `rows`.
    pub out: &'a mut [&'b mut [u8]],
    /// One for each of `rows`, for each of `out`.
    pub weights: &'a [u8],
    /// From one row of `weights` to the next.
    pub stride: usize,
    /// The product by each `Nim8` in the basis that the bytes have, unless that is Conway's.
    /// The rows are then a multiple of 256 bytes long.
    pub products: Option<LinearMap<'a>>,
    /// At least one.
    pub rows: &'a [&'a [u8]],
    /// Whether the product is added to `out`.
    pub adds: bool,
}

/// A [`ByteProduct`] with four rows of weights, whose columns come in blocks of four, then of two,
/// then of one. Within a block, entry (i, j) depends only on i XOR j.
#[derive(Debug)]
pub struct Convolution<'a, 'b> {
    /// The first three or all four of the results, each a multiple of 128 bytes long.
    pub out: &'a mut [&'b mut [u8]],
    /// For each block, the entries of its first column, summed over the supersets of their index.
    pub weights: &'a [[u8; 4]],
    /// How many blocks have four columns, and how many have two.
    pub blocks: [usize; 2],
    /// As in [`ByteProduct`].
    pub products: Option<LinearMap<'a>>,
    /// One for each column.
    pub rows: &'a [&'a [u8]],
}

/// `out = from * factor`, or with `adds`, `out += from * factor`, on whole blocks of a code's symbols.
#[derive(Debug)]
pub struct Row<'a> {
    /// As long as `from`.
    pub out: &'a mut [u8],
    /// Without it, `out` itself.
    pub from: Option<&'a [u8]>,
    /// A symbol.
    pub factor: u16,
    /// The product by each `Nim8` in the basis that the bytes have, unless that is Conway's.
    pub products: Option<LinearMap<'a>>,
    /// Whether a symbol has two bytes.
    pub is_wide: bool,
    /// Whether the symbols go into planes or leave them. Otherwise both sides are planes.
    pub change: Option<Direction>,
    /// Whether the product is added to `out`.
    pub adds: bool,
}

/// The kernels. `size` is always the number of bytes in an element.
pub trait PlaneKernels: Sync {
    /// The bytes of each row that a byte product takes at once.
    fn tile_width(&self) -> usize;

    /// Transposes whole blocks in place. Each lane is transposed apart.
    fn transpose(&self, blocks: &mut [u8], size: usize, direction: Direction);

    /// The same, with each plane in one run of `apart` and its elements in order. `blocks` is left
    /// or taken as scratch.
    fn transpose_apart(
        &self,
        blocks: &mut [u8],
        size: usize,
        apart: &mut [u8],
        direction: Direction,
    );

    /// Transposes a square of elements whose rows have 64 bytes, and lie `stride` apart in `from`.
    fn transpose_square(&self, out: &mut [[u8; 64]], from: &[u8], stride: usize, size: usize);

    /// The one matrix kernel.
    fn byte_product(&self, product: ByteProduct);

    /// Whether products are slow enough to make [`convolve`](Self::convolve) worth while.
    fn convolves(&self) -> bool;

    /// A byte product that takes fewer products and more sums. Only if it [`convolves`](Self::convolves).
    fn convolve(&self, convolution: Convolution);

    /// Goes from blocks of 32 low bytes and 32 high ones to planes, or back, and adds a map of each
    /// high byte to its low one. Without `from`, it works in place.
    fn shear_halves(
        &self,
        out: &mut [&mut [u8]],
        from: Option<&[&[u8]]>,
        map: LinearMap,
        direction: Direction,
    );

    /// Moves a row of a code.
    fn scale_row(&self, row: &mut Row);
}
