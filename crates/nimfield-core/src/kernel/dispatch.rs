//! The table of each operation on each type.
//!
//! One function here names each table, so a program links only the kernels of what it calls.

use crate::arch::select::{Engine, Menu, Table};
use crate::element::Element;
use crate::kernel::jobs::{Dots, Maps, Products, Scalings, Sums, Total};
use crate::kernel::lanes::{BasisChange, Change, Inverse, Square, SquareRoot};
use crate::kernel::methods::{AsLinear, Direct, ViaNimbers};
use crate::kernel::passes::Passes;
use crate::kernel::routes::Work;
use crate::types::{Gf64, Gf128, Nim8, Nim16, Nim32, Nim64, Nim128};

/// An element that has kernels.
pub(crate) trait Routed: Element {
    fn products<'a>() -> &'a Table<Products<'a, Self>>;
    fn scalings<'a>() -> &'a Table<Scalings<'a, Self>>;
    fn prepared_scalings<'a>() -> &'a Table<Scalings<'a, Self>>;
    fn dots<'a>() -> &'a Table<Dots<'a, Self>>;
    fn inverses<'a>() -> &'a Table<Maps<'a, Self, Inverse>>;
    fn squares<'a>() -> &'a Table<Maps<'a, Self, Square>>;
    fn square_roots<'a>() -> &'a Table<Maps<'a, Self, SquareRoot>>;
    fn changes<'a>() -> &'a Table<Maps<'a, Self, Change<'a, Self>>>;
    fn passes(engine: Engine) -> Option<&'static dyn Passes>;
}

/// A table: its job, the route that it follows, and its methods beside scalars and planes.
macro_rules! table {
    ($visibility:vis $name:ident: $Job:ty, $work:ident of $T:ident, $How:ident $($method:ident)*) => {
        #[cfg_attr(on_demand, inline)]
        #[cfg_attr(not(on_demand), inline(never))]
        $visibility fn $name<'a>() -> &'a Table<$Job> {
            &const { Menu::new::<$How>()$(.$method())*.compile::<$T>(Work::$work) }
        }
    };
}

macro_rules! routed {
    ($($T:ident: products [$How:ident $($more:ident)?], squares [$Map:ident $($squares:ident)?], $passes:ident;)+) => {$(
        impl Routed for $T {
            table!(products: Products<'a, Self>, Product of Self, $How $($more)?);
            table!(scalings: Scalings<'a, Self>, Scaling of Self, $How $($more)? tables);
            table!(prepared_scalings: Scalings<'a, Self>, PreparedScaling of Self, $How $($more)? tables);
            table!(dots: Dots<'a, Self>, Dot of Self, $How $($more)?);
            table!(inverses: Maps<'a, Self, Inverse>, Inverse of Self, $How $($more)?);
            table!(squares: Maps<'a, Self, Square>, Square of Self, $Map $($squares)?);
            table!(square_roots: Maps<'a, Self, SquareRoot>, SquareRoot of Self, $Map);
            // A square root of nimbers is a linear map too, and so has the same route.
            table!(changes: Maps<'a, Self, Change<'a, Self>>, SquareRoot of Self, AsLinear);

            #[cfg_attr(on_demand, inline)]
            #[cfg_attr(not(on_demand), inline(never))]
            fn passes(engine: Engine) -> Option<&'static dyn Passes> {
                engine.$passes::<Self>()
            }
        }
    )+};
}

routed! {
    Nim8: products [Direct], squares [Direct], passes_on_planes;
    Nim16: products [Direct], squares [Direct], passes_on_planes;
    Nim32: products [Direct], squares [Direct], passes_on_planes;
    Nim64: products [Direct carryless], squares [Direct], passes_on_planes;
    Nim128: products [Direct carryless], squares [Direct], passes_on_planes;
    Gf64: products [ViaNimbers carryless], squares [AsLinear carryless], passes_on_words;
    Gf128: products [ViaNimbers carryless], squares [ViaNimbers carryless], passes_on_words;
}

table!(pub(crate) basis_changes: Maps<'a, Nim64, BasisChange>, BasisChange of Nim64, AsLinear);
table!(pub(crate) sums: Sums<'a>, Sum of Nim8, Direct);
table!(pub(crate) totals: Total<'a>, Sum of Nim8, Direct);
