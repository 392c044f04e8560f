//! Other people's coordinates for the same fields.

use core::{error::Error, fmt};

use bytemuck::{Zeroable, cast_slice, cast_slice_mut};
use nimfield_tables::{LinearMap, ShufflePair};

use crate::backend::Backend;
use crate::element::Element;
use crate::error_kind::NimberErrorKind;
use crate::field::Field;
use crate::kernel::lanes::Change;
use crate::kernel::nibble_tables::{look_up, tabulate};
use crate::padding::padded;

/// An isomorphism between the field of `T` and another library's field of that size.
///
/// The other library's elements are plain integers. A basis holds its tables itself: 9 KiB at 64
/// bits, and 36 KiB at 128.
///
/// ```
/// use nimfield::{Basis, Nim8};
///
/// let aes = Basis::<Nim8>::polynomial(0x11b)?;
/// assert_eq!(aes.from_nimber(aes.to_nimber(0x57) * aes.to_nimber(0x83)), 0xc1);
/// # Ok::<(), nimfield::BasisError>(())
/// ```
#[derive(Clone)]
pub struct Basis<T: Field> {
    into: Tables<T>,
    back: Tables<T>,
}

/// Why a modulus gives no field of the size that was asked for.
///
/// ```
/// # use nimfield::{Basis, BasisError, Nim8};
/// assert_eq!(Basis::<Nim8>::polynomial(0x101).unwrap_err(), BasisError::Reducible);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum BasisError {
    /// The modulus has factors, once its top term is added.
    Reducible,
    /// The modulus has a term above its proper degree.
    Degree {
        /// Its degree.
        found: u32,
        /// The bits of the field.
        expected: u32,
    },
}

impl<T: Field> Basis<T> {
    /// Polynomials over GF(2) modulo `modulus`, where bit i is x^i. The top term may be left out.
    /// x goes to the modulus's least nimber root.
    ///
    /// # Errors
    ///
    /// If the modulus is reducible, or its degree is above the bits of `T`.
    pub fn polynomial(modulus: u128) -> Result<Self, BasisError> {
        let some_root = T::from_nimber_bits(root_of(modulus, T::BITS)?);
        let conjugates = (0..T::BITS).map(|times| some_root.frobenius(times));
        let root = conjugates.min_by_key(|root| root.nimber_bits()).unwrap_or(some_root);
        Ok(Self::with_images(&|bit| root.pow(bit as u64).raw_bits()))
    }

    /// Wiedemann's tower, as in Plonky3 and Binius. Each level doubles the field below it by a root
    /// of X^2 + Y X + 1, where Y is the last level's root, or at first 1.
    ///
    /// ```
    /// # use nimfield::{Basis, Nim64};
    /// let tower = Basis::<Nim64>::wiedemann();
    /// assert_eq!(tower.from_nimber(tower.to_nimber(4).square()), 9);
    /// ```
    #[must_use]
    pub fn wiedemann() -> Self {
        let root = |known: &[u128]| {
            let roots = T::quadratic_roots(T::from_raw_bits(known[known.len() / 2]), T::ONE);
            roots.map_or(0, |[least, _]| least.raw_bits())
        };
        let images =
            tower(T::BITS, &root, &|a, b| (T::from_raw_bits(a) * T::from_raw_bits(b)).raw_bits());
        Self::with_images(&|bit| images[bit])
    }

    fn with_images(image: Images) -> Self {
        let solver = Solver::new(T::BITS, image);
        Self { into: Tables::new(image), back: Tables::new(&|bit| solver.solve(1 << bit)) }
    }

    /// The element that the other library writes as `integer`.
    #[inline]
    #[must_use]
    pub fn to_nimber(&self, integer: T::Int) -> T {
        look_up::<T, 4>(self.into.rows.as_ref(), T::new(integer))
    }

    /// Undoes [`to_nimber`](Self::to_nimber).
    #[inline]
    #[must_use]
    pub fn from_nimber(&self, x: T) -> T::Int {
        look_up::<T, 4>(self.back.rows.as_ref(), x).get()
    }

    /// [`to_nimber`](Self::to_nimber) for each of `integers`.
    ///
    /// ```
    /// # use nimfield::{Basis, Nim8};
    /// let (basis, mut xs, mut back) = (Basis::polynomial(0x11d)?, [Nim8::ZERO; 3], [0; 3]);
    /// basis.to_nimbers(&mut xs, b"nim");
    /// basis.from_nimbers(&mut back, &xs);
    /// assert_eq!(&back, b"nim");
    /// # Ok::<(), nimfield::BasisError>(())
    /// ```
    ///
    /// # Panics
    ///
    /// If the lengths differ, before any write.
    #[track_caller]
    pub fn to_nimbers(&self, xs: &mut [T], integers: &[T::Int]) {
        Backend::detect().to_nimbers(self, xs, integers);
    }

    /// Undoes [`to_nimbers`](Self::to_nimbers).
    ///
    /// # Panics
    ///
    /// If the lengths differ, before any write.
    #[track_caller]
    pub fn from_nimbers(&self, integers: &mut [T::Int], xs: &[T]) {
        Backend::detect().from_nimbers(self, integers, xs);
    }
}

impl Backend {
    /// [`Basis::to_nimbers`] on this back end.
    ///
    /// # Panics
    ///
    /// If the lengths differ, before any write.
    #[track_caller]
    pub fn to_nimbers<T: Field>(self, basis: &Basis<T>, xs: &mut [T], integers: &[T::Int]) {
        self.change(xs, cast_slice(integers), basis.into.change());
    }

    /// [`Basis::from_nimbers`] on this back end.
    ///
    /// # Panics
    ///
    /// If the lengths differ, before any write.
    #[track_caller]
    pub fn from_nimbers<T: Field>(self, basis: &Basis<T>, integers: &mut [T::Int], xs: &[T]) {
        self.change(cast_slice_mut(integers), xs, basis.back.change());
    }
}

/// The image of each bit under a linear map. A basis is made seldom, so all widths share the code.
type Images<'a> = &'a dyn Fn(usize) -> u128;

/// A root of the modulus, among the nimbers of that many bits.
fn root_of(modulus: u128, bits: u32) -> Result<u128, BasisError> {
    if let Some(found) = modulus.checked_ilog2().filter(|&degree| degree > bits) {
        return Err(BasisError::Degree { found, expected: bits });
    }
    let mask = u128::MAX >> (128 - bits);
    let times_x = |p: u128| ((p << 1) ^ ((p >> (bits - 1)) * modulus)) & mask;
    let mul =
        |a: u128, b: u128| (0..bits).rev().fold(0, |sum, i| times_x(sum) ^ ((b >> i & 1) * a));
    // x^(2^n) = x if the factors differ and their degrees divide n. Any lesser degree divides n/2.
    let half_turn = |p: u128| (0..bits / 2).fold(p, |p, _| mul(p, p));
    if half_turn(2) == 2 || half_turn(half_turn(2)) != 2 {
        return Err(BasisError::Reducible);
    }
    // Each Fermat 2-power X is a root of X^2 + X = X/2, and that places the tower among them.
    let square_plus_self = Solver::new(bits, &|bit| mul(1 << bit, 1 << bit) ^ 1 << bit);
    let tower = tower(bits, &|known| square_plus_self.solve(known[known.len() - 1]), &mul);
    Ok(Solver::new(bits, &|bit| tower[bit]).solve(2))
}

/// The images of 1, 2, 4, ... in a tower. `root` gives the next level's, from those that are known.
fn tower(
    bits: u32,
    root: &dyn Fn(&[u128]) -> u128,
    mul: &dyn Fn(u128, u128) -> u128,
) -> [u128; 128] {
    let mut images = [1; 128];
    for half in (0..bits.ilog2()).map(|level| 1 << level) {
        let root = root(&images[..half]);
        (0..half).for_each(|bit| images[half + bit] = mul(images[bit], root));
    }
    images
}

/// Gaussian elimination over GF(2). Entry i is a value whose top bit is i, with its preimage.
struct Solver([(u128, u128); 128]);

impl Solver {
    fn new(bits: u32, image: Images) -> Self {
        let mut solver = Self([(0, 0); 128]);
        for bit in 0..bits as usize {
            let row = solver.reduce((image(bit), 1 << bit));
            if let Some(top) = row.0.checked_ilog2() {
                solver.0[top as usize] = row;
            }
        }
        solver
    }

    fn reduce(&self, row: (u128, u128)) -> (u128, u128) {
        let pivots = self.0.iter().enumerate().rev();
        pivots.fold(row, |row, (top, pivot)| {
            if row.0 >> top & 1 == 1 { (row.0 ^ pivot.0, row.1 ^ pivot.1) } else { row }
        })
    }

    /// A preimage of a value that has one.
    fn solve(&self, value: u128) -> u128 {
        self.reduce((value, 0)).1
    }
}

/// One linear map, in the form that each method takes.
#[derive(Clone)]
struct Tables<T: Element> {
    rows: T::NibbleTables,
    shuffles: T::Blocks<ShufflePair>,
    matrices: T::Blocks<u64>,
}

impl<T: Element> Tables<T> {
    fn new(image: Images) -> Self {
        let rows = tabulate(|bit: T| T::from_raw_bits(image(bit.raw_bits().ilog2() as usize)));
        let mut tables = Self { rows, shuffles: Zeroable::zeroed(), matrices: Zeroable::zeroed() };
        let rows: &[[[T; 16]; 2]] = cast_slice(tables.rows.as_ref());
        let shuffles: &mut [ShufflePair] =
            cast_slice_mut(core::slice::from_mut(&mut tables.shuffles));
        let matrices: &mut [u64] = cast_slice_mut(core::slice::from_mut(&mut tables.matrices));
        for (index, (pair, matrix)) in shuffles.iter_mut().zip(matrices).enumerate() {
            let (from, to) = (index / size_of::<T>(), index % size_of::<T>());
            *pair = rows[from].map(|row| row.map(|x| (x.raw_bits() >> (8 * to)) as u8));
            // GFNI takes the row of bit i in byte 7 - i.
            let entry = |at: usize| u64::from(pair[at % 8 / 4][1 << (at % 4)] >> (7 - at / 8) & 1);
            *matrix = (0..64).fold(0, |matrix, at| matrix | entry(at) << at);
        }
        tables
    }

    fn change(&self) -> Change<'_, T> {
        let shuffles = cast_slice(core::slice::from_ref(&self.shuffles));
        let matrices = cast_slice(core::slice::from_ref(&self.matrices));
        Change { tables: self.rows.as_ref(), map: LinearMap { shuffles, matrices } }
    }
}

impl<T: Field> fmt::Debug for Basis<T> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let image = self.to_nimber(T::from_low_bits(2).get());
        formatter.debug_struct("Basis").field("image_of_2", &image).finish_non_exhaustive()
    }
}

impl BasisError {
    /// The cause, for a caller to match on.
    pub fn kind(&self) -> NimberErrorKind {
        match self {
            Self::Reducible => NimberErrorKind::Undefined,
            Self::Degree { .. } => NimberErrorKind::OutOfRange,
        }
    }
}

impl fmt::Display for BasisError {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        padded(formatter, |formatter| match self {
            Self::Reducible => write!(
                formatter,
                "the modulus is reducible, so it gives no field; a field of n bits needs degree n, \
                 so x^n is added to a lower modulus"
            ),
            Self::Degree { found, expected } => {
                write!(formatter, "the modulus has degree {found}, but this field needs {expected}")
            }
        })
    }
}

impl Error for BasisError {}
