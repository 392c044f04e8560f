//! Routes. A *route* gives an operation's method at each slice length, and that method's cost.
//!
//! This is plain data. `cargo xtask routes` measures it, and writes the files in `routes/`.

use crate::element::Element;

/// What an operation does to each element.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Work {
    /// `mul`, `mul_assign` and `mul_add`.
    Product,
    /// `scale`, `add_scaled` and `fold`.
    Scaling,
    /// `Scaling` by a prepared `Multiplier`.
    PreparedScaling,
    /// `dot`.
    Dot,
    /// `invert`.
    Inverse,
    /// `square`.
    Square,
    /// `sqrt`.
    SquareRoot,
    /// `to_gf64`, `to_nimbers` and their like.
    BasisChange,
    /// `add`, `add_assign` and `sum`.
    Sum,
}

/// A way to compute.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Method {
    /// One element at a time, by the tables of its field.
    Scalars,
    /// One element at a time, by tables made for a constant.
    Tables,
    /// Carry-less multiplication: of registers of polynomials, and of nimbers one at a time.
    Carryless,
    /// `Carryless` in the back end's narrower registers.
    NarrowCarryless,
    /// The tower rule on byte planes.
    Planes,
    /// `Planes` in the back end's narrower registers.
    NarrowPlanes,
}

impl Method {
    /// Simplest first.
    pub const ALL: [Self; 6] = {
        use Method::*;
        [Scalars, Tables, Carryless, NarrowCarryless, Planes, NarrowPlanes]
    };
}

#[derive(Clone, Copy)]
pub(crate) struct Step {
    pub(crate) method: Method,
    /// The least length that takes this step.
    pub(crate) from: u16,
    /// The picoseconds of a call, apart from its elements.
    pub(crate) setup: u32,
    /// The picoseconds for each element.
    pub(crate) each: u32,
}

#[derive(Clone, Copy)]
pub(crate) struct Route {
    pub(crate) short: Step,
    pub(crate) middle: Step,
    pub(crate) long: Step,
    /// The long method pads a tail of at least this length to a block. A shorter tail takes the
    /// method for its own length.
    pub(crate) least_tail: u8,
}

/// A back end's routes.
pub(crate) struct Routes {
    /// A row for each type, from `Nim8` to `Nim128` and then `Gf64` and `Gf128`, in the order of [`Work`].
    pub(crate) of_types: [[Route; 7]; 7],
    pub(crate) basis_change: Route,
    /// In bytes, for every type.
    pub(crate) sum: Route,
    /// The picoseconds for one term of a product of byte matrices.
    pub(crate) byte_product: u32,
}

impl Routes {
    /// The route of `work` on `T`.
    #[inline(always)]
    pub(crate) const fn of<T: Element>(&self, work: Work) -> &Route {
        let row = size_of::<T>().ilog2() as usize + if T::IS_NIMBER { 0 } else { 2 };
        match work {
            Work::BasisChange if T::WIDTH == 64 => &self.basis_change,
            // A square root is a linear map too.
            Work::BasisChange => &self.of_types[row][Work::SquareRoot as usize],
            Work::Sum => &self.sum,
            _ => &self.of_types[row][work as usize],
        }
    }

    /// The picoseconds that one call on `len` elements takes. `blocks` are those of the planes.
    #[inline]
    pub(crate) fn cost<T: Element>(&self, work: Work, len: usize, blocks: &[usize]) -> u64 {
        let Route { short, middle, long, .. } = self.of::<T>(work);
        let len = len.saturating_mul(if work == Work::Sum { size_of::<T>() } else { 1 });
        let step = [long, middle].into_iter().find(|step| len >= step.from.into()).unwrap_or(short);
        let block = match (step.method, blocks) {
            (Method::NarrowPlanes, &[block, _]) | (Method::Planes, &[_, block]) => block,
            _ => 1,
        };
        (len.saturating_add(block - 1) as u64 & !(block as u64 - 1))
            .saturating_mul(step.each.into())
            .saturating_add(step.setup.into())
    }

    /// The picoseconds for each element of a long slice.
    #[inline]
    pub(crate) fn cost_of_each<T: Element>(&self, work: Work) -> u64 {
        u64::from(self.of::<T>(work).long.each)
            * if work == Work::Sum { size_of::<T>() as u64 } else { 1 }
    }
}

/// How a file writes a route: each step as its method, least length, set-up and cost of an element.
pub(crate) const fn route(steps: [(Method, u16, u32, u32); 3], least_tail: u8) -> Route {
    const fn step((method, from, setup, each): (Method, u16, u32, u32)) -> Step {
        Step { method, from, setup, each }
    }
    Route { short: step(steps[0]), middle: step(steps[1]), long: step(steps[2]), least_tail }
}

/// The routes of the back end of this name.
macro_rules! routes_of {
    ($($name:literal),+) => {{
        use $crate::kernel::routes::{Method::*, Routes, route};
        include!(concat!(env!("CARGO_MANIFEST_DIR"), "/routes/", $($name,)+ ".txt"))
    }};
}
#[cfg(vectors)]
pub(crate) use routes_of;

pub(crate) const PORTABLE: Routes = routes_of!("portable");

/// Below this length, inline scalar code is faster than calling a kernel. The length does not
/// depend on the back end, so it folds to a constant.
pub(crate) const fn inline_len<T: Element>(work: Work) -> usize {
    /// The picoseconds of the shortest call of a vector kernel.
    const CALL: usize = 7000;
    let each = PORTABLE.of::<T>(work).short.each as usize;
    match work {
        _ if cfg!(survey) => 0,
        // The compiler's own vectors are at least half as wide as ours.
        Work::Sum => 384 / size_of::<T>(),
        // An inline product of polynomials is carry-less if it can be.
        Work::Product | Work::Scaling | Work::Dot | Work::Square if !T::IS_NIMBER => 5,
        // A block of two or four registers takes longer than the shortest call.
        Work::Scaling | Work::Dot | Work::Inverse if T::WIDTH == 16 => 2 + 3 * CALL / 2 / each,
        Work::Product | Work::Scaling | Work::Dot if T::WIDTH == 32 => 2 + 3 * CALL / each,
        _ => 2 + CALL / each,
    }
}

/// Whether the scalar operators are done with `len` elements before a kernel would be.
#[inline(always)]
pub(crate) fn is_inline<T: Element>(work: Work, len: usize) -> bool {
    len < inline_len::<T>(work)
}

/// Below this length, a chain of scalar products is faster than a tree of kernel calls.
pub(crate) const fn chain_len<T: Element>() -> usize {
    if T::WIDTH <= 16 { 24 } else { 16 + 2 * inline_len::<T>(Work::Product) }
}
