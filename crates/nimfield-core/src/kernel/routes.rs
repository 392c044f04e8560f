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
    /// `to_gf64` and `to_nim64`.
    BasisChange,
    /// `add`, `add_assign` and `sum`.
    Sum,
}

/// A way to compute. Where a back end or a type lacks one, `Scalars` stands in for it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Method {
    /// One element at a time, by the tables of its field.
    Scalars,
    /// One element at a time, by tables made for a constant.
    Tables,
    /// One element at a time, by carry-less multiplication.
    Single,
    /// `Carryless` in the back end's narrower registers.
    NarrowCarryless,
    /// Registers of `Gf64`, by carry-less multiplication.
    Carryless,
    /// `Planes` in the back end's narrower registers.
    NarrowPlanes,
    /// The tower rule on byte planes.
    Planes,
}

impl Method {
    /// Simplest first.
    pub const ALL: [Self; 7] = {
        use Method::*;
        [Scalars, Tables, Single, Carryless, NarrowCarryless, Planes, NarrowPlanes]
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
    pub(crate) least_tail: u16,
}

impl Route {
    #[inline(always)]
    pub(crate) fn step(&self, len: usize) -> &Step {
        match len {
            _ if len >= self.long.from.into() => &self.long,
            _ if len >= self.middle.from.into() => &self.middle,
            _ => &self.short,
        }
    }
}

/// A back end's routes.
pub(crate) struct Routes {
    /// A row for each type, from `Nim8` to `Nim128` and then `Gf64` and `Gf128`, in the order of [`Work`].
    pub(crate) of_types: [[Route; 7]; 7],
    pub(crate) basis_change: Route,
    /// The picoseconds of a sum: for the call, and for each byte.
    pub(crate) sum: (u32, u32),
    /// The picoseconds for one term of a product of byte matrices.
    pub(crate) byte_product: u32,
}

impl Routes {
    /// The route of `work` on `T`. `Work::Sum` has none.
    #[inline(always)]
    pub(crate) const fn of<T: Element>(&self, work: Work) -> &Route {
        let row = size_of::<T>().ilog2() as usize + if T::IS_NIMBER { 0 } else { 2 };
        match work {
            Work::BasisChange => &self.basis_change,
            _ => &self.of_types[row][work as usize],
        }
    }

    /// Routes that all take one method, so that it can be timed.
    pub(crate) const fn only(method: Method) -> Self {
        let route = route([(method, 0, 0, 1); 3], 0);
        Self { of_types: [[route; 7]; 7], basis_change: route, sum: (0, 1), byte_product: 1 }
    }
}

/// How a file writes a route: each step as its method, least length, set-up and cost of an element.
pub(crate) const fn route(steps: [(Method, u16, u32, u32); 3], least_tail: u16) -> Route {
    const fn step((method, from, setup, each): (Method, u16, u32, u32)) -> Step {
        Step { method, from, setup, each }
    }
    Route { short: step(steps[0]), middle: step(steps[1]), long: step(steps[2]), least_tail }
}

/// The routes of the back end of this name.
macro_rules! routes_of {
    ($name:literal) => {{
        use $crate::kernel::routes::{Method::*, Routes, route};
        include!(concat!(env!("CARGO_MANIFEST_DIR"), "/routes/", $name, ".txt"))
    }};
}
#[cfg(vectors)]
pub(crate) use routes_of;

pub(crate) const PORTABLE: Routes = routes_of!("portable");

/// Below this length, inline scalar code is faster than calling a kernel. The length does not
/// depend on the back end, so it folds to a constant.
pub(crate) const fn inline_len<T: Element>(work: Work) -> usize {
    /// The picoseconds of the shortest call of a vector kernel.
    const CALL: u32 = 7000;
    match work {
        // The compiler's own vectors are at least half as wide as ours.
        Work::Sum => 384 / size_of::<T>(),
        // An inline product of polynomials is carry-less if it can be.
        Work::Product | Work::Scaling | Work::Dot | Work::Square if !T::IS_NIMBER => 5,
        _ => 2 + (CALL / PORTABLE.of::<T>(work).short.each) as usize,
    }
}

/// Below this length, a chain of scalar products is faster than a tree of kernel calls.
pub(crate) const fn chain_len<T: Element>() -> usize {
    16 + 2 * inline_len::<T>(Work::Product)
}
