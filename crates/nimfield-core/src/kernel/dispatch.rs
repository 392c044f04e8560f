//! The table of each operation on each type.
//!
//! One function here names each table, so a program links only the kernels of what it calls.

use crate::arch::select::{Engine, Menu, Table};
use crate::element::Element;
use crate::kernel::jobs::{Dots, Maps, Products, Scalings, Sums, Total};
use crate::kernel::lanes::{Change, Inverse, Square, SquareRoot};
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
    ($visibility:vis $name:ident: $Job:ty, $work:ident of $T:ident $($method:ident)*) => {
        #[cfg_attr(on_demand, inline)]
        #[cfg_attr(not(on_demand), inline(never))]
        $visibility fn $name<'a>() -> &'a Table<$Job> {
            &const { Menu::new()$(.$method())*.compile::<$T>(Work::$work) }
        }
    };
}

macro_rules! routed {
    ($($($T:ident)+: products $more:tt, squares $squares:tt, $passes:ident;)+) => {
        $($(routed!($T, $more, $squares, $passes);)+)+
    };
    ($T:ident, [$($more:ident)?], [$($squares:ident)?], $passes:ident) => {
        impl Routed for $T {
            table!(products: Products<'a, Self>, Product of Self $($more)?);
            table!(scalings: Scalings<'a, Self>, Scaling of Self $($more)? tables);
            table!(prepared_scalings: Scalings<'a, Self>, PreparedScaling of Self $($more)? tables);
            table!(dots: Dots<'a, Self>, Dot of Self $($more)?);
            table!(inverses: Maps<'a, Self, Inverse>, Inverse of Self $($more)?);
            table!(squares: Maps<'a, Self, Square>, Square of Self $($squares)?);
            table!(square_roots: Maps<'a, Self, SquareRoot>, SquareRoot of Self);
            table!(changes: Maps<'a, Self, Change<'a, Self>>, BasisChange of Self);

            #[cfg_attr(on_demand, inline)]
            #[cfg_attr(not(on_demand), inline(never))]
            fn passes(engine: Engine) -> Option<&'static dyn Passes> {
                engine.$passes::<Self>()
            }
        }
    };
}

routed! {
    Nim8 Nim16 Nim32: products [], squares [], passes_on_planes;
    Nim64 Nim128: products [carryless], squares [], passes_on_planes;
    Gf64 Gf128: products [carryless], squares [carryless], passes_on_words;
}

table!(pub(crate) sums: Sums<'a>, Sum of Nim8);
table!(pub(crate) totals: Total<'a>, Sum of Nim8);
