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
#[derive(Debug, Default)]
pub struct ByteProduct<'a, 'b> {
    /// One or more output rows of one length, which is at most that of `rows`.
    pub out: &'a mut [&'b mut [u8]],
    /// The left matrix: a row for each of `out`, and a column for each of `rows`.
    pub weights: &'a [u8],
    /// The distance in bytes from one row of `weights` to the next.
    pub stride: usize,
    /// Multiplication by each `Nim8`, if the bytes are in another basis than Conway's.
    pub products: Option<&'a LinearMap<'a>>,
    /// If given, the rows are [sheared](PlaneKernels::shear_halves) as they are read, and the results
    /// sheared back. It needs `products`, rows of a multiple of 128 bytes, and a back end that does not [convolve](PlaneKernels::convolves).
    pub shear: Option<&'a LinearMap<'a>>,
    /// The rows of the right matrix, of which there is at least one.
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
    /// The input rows, one for each column of the matrix.
    pub rows: &'a [&'a [u8]],
}

/// `out = from * factor`, or with `adds`, `out += from * factor`, on whole blocks of a code's symbols.
#[derive(Debug)]
pub struct Row<'a> {
    /// As long as `from`.
    pub out: &'a mut [u8],
    /// The input, or `None` to work in place.
    pub from: Option<&'a [u8]>,
    /// The symbol to multiply by.
    pub factor: u16,
    /// Multiplication by each `Nim8`, if the bytes are in another basis than Conway's.
    pub products: Option<LinearMap<'a>>,
    /// Whether a symbol has two bytes.
    pub is_wide: bool,
    /// The conversion to or from planes. With `None`, input and output are both planes.
    pub change: Option<Direction>,
    /// Whether the product is added to `out`.
    pub adds: bool,
}

/// From the rows of a matrix to a *run* for each of its columns, or back.
#[derive(Debug)]
pub struct Runs<'a> {
    /// The runs or, for the inverse, the rows, between which nothing may then lie.
    pub out: &'a mut [u8],
    /// The other of the two.
    pub from: &'a [u8],
    /// The rows and the columns.
    pub shape: [usize; 2],
    /// The bytes in an entry. Entries of one column may overlap, which pads them in their run.
    pub size: usize,
    /// The bytes from one row to the next.
    pub stride: usize,
    /// The bytes from one run to the next.
    pub apart: usize,
    /// Forward is to the runs.
    pub direction: Direction,
}

/// Some rows to write, and those to read. Without these, the work is in place.
pub type ToFrom<'a, 'b> = (&'a mut [&'b mut [u8]], Option<&'a [&'a [u8]]>);

/// The kernels. `size` is always the number of bytes in an element.
pub trait PlaneKernels: Sync {
    /// The bytes of each row that a byte product takes at once.
    fn tile_width(&self) -> usize;

    /// A byte product with so many columns takes as long as this many in whole tiles.
    fn costed_columns(&self, columns: usize) -> usize;

    /// Between rows of whole blocks and their planes. `size` is at least 2.
    fn transpose(&self, rows: ToFrom, size: usize, direction: Direction);

    /// Transposes the first rows, and says how many: all but those of the last 16 bytes, or none if
    /// a run would not fill a register. Later rows may be overwritten.
    fn transpose_runs(&self, runs: &mut Runs) -> usize;

    /// The one matrix kernel.
    fn byte_product(&self, product: &mut ByteProduct);

    /// Adds the sum of one or two `rows`, times the first column of `weights`. It does not shear.
    fn add_shares(&self, product: &mut ByteProduct);

    /// Whether products are slow enough to make [`convolve`](Self::convolve) worth while.
    fn convolves(&self) -> bool;

    /// A byte product that takes fewer products and more sums. Only if it [`convolves`](Self::convolves).
    fn convolve(&self, convolution: Convolution);

    /// Converts blocks of 32 low bytes and 32 high bytes to planes, or back, and *shears* each
    /// symbol: adds `map` of its high byte to its low byte.
    fn shear_halves(&self, rows: ToFrom, map: LinearMap, direction: Direction);

    /// Scales one row of a code's symbols, as `row` describes.
    fn scale_row(&self, row: &mut Row);
}
