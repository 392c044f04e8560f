//! Ids as elements of `Gf64`, which holds the field of 32-bit ids too.

use core::fmt::Debug;
use core::ops::BitXor;

use nimfield_core::{Field, Gf64, Nim32, Nim64};
use nimfield_tables::{ByteTables, GF32_TO_GF, NIM_TO_GF32};

/// The type of a sketch's ids: `u32` or `u64`.
///
/// ```
/// use nimfield::{Sketch, SketchId};
///
/// fn message<I: SketchId>(ids: &[I]) -> Vec<u8> {
///     let mut sketch = Sketch::new(10);
///     sketch.toggle(ids);
///     sketch.to_bytes()
/// }
/// assert_eq!((message(&[7_u32]).len(), message(&[7_u64]).len()), (56, 96));
/// ```
pub trait SketchId: Embedded + Into<u64> + Ord + Default + Debug + Send + Sync + 'static {}

impl SketchId for u32 {}
impl SketchId for u64 {}

/// Out of users' reach, so it seals [`SketchId`].
pub trait Embedded: Copy {
    /// The same field, where transforms are fastest.
    type Nimber: Field;
    /// The same field, where roots are found fastest.
    type ForRoots: Field;
    /// What a `Sketch` of such ids starts with.
    const TAG: [u8; 8];

    fn embed(self) -> Gf64;
    /// Undoes `embed`.
    fn extract(element: Gf64) -> Self;
    fn from_low_bits(word: u64) -> Self;
}

impl Embedded for u64 {
    type Nimber = Nim64;
    type ForRoots = Gf64;
    const TAG: [u8; 8] = *b"nimsket1";

    #[inline(always)]
    fn embed(self) -> Gf64 {
        Gf64::new(self)
    }

    #[inline]
    fn extract(element: Gf64) -> Self {
        element.get()
    }

    #[inline]
    fn from_low_bits(word: u64) -> Self {
        word
    }
}

impl Embedded for u32 {
    type Nimber = Nim32;
    type ForRoots = Nim32;
    const TAG: [u8; 8] = *b"nimske32";

    #[inline(always)]
    fn embed(self) -> Gf64 {
        Gf64::new(look_up(&GF32_TO_GF, self))
    }

    #[inline]
    fn extract(element: Gf64) -> Self {
        look_up(&NIM_TO_GF32, Nim64::from(element).get() as u32)
    }

    #[inline]
    fn from_low_bits(word: u64) -> Self {
        word as u32
    }
}

#[inline(always)]
fn look_up<T: Copy + BitXor<Output = T>>(tables: &ByteTables<T, 4>, word: u32) -> T {
    let of_byte = |index: usize| tables[index][usize::from(word.to_le_bytes()[index])];
    of_byte(0) ^ of_byte(1) ^ (of_byte(2) ^ of_byte(3))
}
