//! What matrices, transforms and codes ask of a back end that has byte planes.
//!
//! They keep their data as planes in memory. A *block* of as many elements as a register has bytes
//! becomes one register for each byte of the type, in the same place.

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
    /// At least one.
    pub rows: &'a [&'a [u8]],
    /// Whether the product is added to `out`.
    pub adds: bool,
}

/// One layer of an additive FFT: in each group, low += high * twiddle and then high += low.
#[derive(Debug)]
pub struct Layer<'a> {
    /// Whole groups.
    pub planes: &'a mut [u8],
    /// The bytes in each half of a group: whole blocks.
    pub half: usize,
    /// That of the first group.
    pub twiddle: u128,
    /// What each bit of a group's number adds to its twiddle.
    pub steps: &'a [u32],
    /// The inverse undoes the two steps.
    pub direction: Direction,
}

/// The kernels. `size` is always the number of bytes in an element.
pub trait PlaneKernels: Sync {
    /// The bytes in a register.
    fn register(&self) -> usize;

    /// The bytes of each row that a byte product takes at once.
    fn tile_width(&self) -> usize;

    /// Transposes whole blocks, in place without `from`. Within a plane the elements are in no
    /// useful order.
    fn transpose(&self, blocks: &mut [u8], from: Option<&[u8]>, size: usize, direction: Direction);

    /// The same with the elements in order. With `apart` the planes are there, each
    /// in one run, and `blocks` is left or taken as scratch.
    fn transpose_in_order(
        &self,
        blocks: &mut [u8],
        size: usize,
        apart: Option<&mut [u8]>,
        direction: Direction,
    );

    /// The one matrix kernel.
    fn byte_product(&self, product: ByteProduct);

    /// `out += xs * c`, on blocks of `Nim16` or on bytes.
    fn add_scaled(&self, out: &mut [u8], xs: &[u8], c: u16);

    /// A layer whose halves are whole blocks.
    fn layer(&self, layer: Layer);

    /// A layer of pairs of blocks, for a `level` whose halves are less than a block.
    ///
    /// From the highest down, each trades elements between the two blocks, so that partners lie at
    /// the same place. Level 0 puts them back in order.
    fn inner_layer(&self, layer: Layer, size: usize, level: u32);
}
