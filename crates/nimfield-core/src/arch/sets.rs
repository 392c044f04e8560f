//! Stamps out an architecture's list of back ends, and the step from each set to generic code.

/// Declares the instruction sets for planes and for carry-less products, and then the back ends,
/// best first. A back end names its sets in narrow registers and in the widest.
macro_rules! backends {
    (
        planes: [$($planes:ident by $field:ident),*];
        carryless: [$($(#[$condition:meta])* $carryless:ident),*];
        $($(#[$needs:meta])* $name:literal $(+ $suffix:literal)? $(if intel == $on_intel:literal)?:
            $(planes [$($of_planes:ident),+])?
            $(carryless [$($of_carryless:ident),+])?;)*
    ) => {
        use crate::kernel::{methods::*, passes::Passes, plane_kernels::PlaneKernels};

        #[derive(Clone, Copy)]
        pub(super) enum PlaneSet { $(#[cfg(planes)] $planes),* }

        #[derive(Clone, Copy)]
        pub(super) enum CarrylessSet { $(#[cfg(carryless)] $(#[$condition])* $carryless),* }

        impl PlaneSet {
            pub(super) fn is_supported(self) -> bool {
                match self { $(#[cfg(planes)] Self::$planes => $planes::is_supported()),* }
            }

            /// By set, with the elements in a block: one for each byte of a register.
            pub(super) const fn kernels<'a, J: OnPlanes>() -> &'a [(Kernel<J>, usize)] {
                const { &[$(#[cfg(planes)] (
                    |job| job.on($field($planes::UNCHECKED)), size_of::<Bytes<$planes>>()
                )),*] }
            }

            #[inline(always)]
            pub(super) fn in_memory(self) -> &'static dyn PlaneKernels {
                match self { $(#[cfg(planes)] Self::$planes => &$field($planes::UNCHECKED)),* }
            }

            #[inline(always)]
            pub(super) fn passes<T: crate::element::Element>(self) -> &'static dyn Passes {
                match self { $(#[cfg(planes)] Self::$planes => {
                    &OfNimbers::<_, T>($field($planes::UNCHECKED), core::marker::PhantomData)
                }),* }
            }
        }

        impl CarrylessSet {
            pub(super) fn is_supported(self) -> bool {
                match self {
                    $(#[cfg(carryless)] $(#[$condition])* Self::$carryless => $carryless::is_supported()),*
                }
            }

            /// By set, with the words in a register.
            pub(super) const fn kernels<'a, J: OnCarryless>() -> &'a [(Kernel<J>, usize)] {
                const { &[$(#[cfg(carryless)] $(#[$condition])* (
                    |job| job.on($carryless::UNCHECKED), size_of::<Bytes<$carryless>>() / 8
                )),*] }
            }

            #[inline(always)]
            pub(super) fn passes<T: Modulus>(self) -> &'static dyn Passes {
                match self { $(#[cfg(carryless)] $(#[$condition])* Self::$carryless => {
                    &OfWords::<_, T>($carryless::UNCHECKED, core::marker::PhantomData)
                }),* }
            }
        }

        pub(super) const ENGINES: &[Sets<PlaneSet, CarrylessSet>] = &[
            $($(#[$needs])* Sets {
                name: $name,
                on_intel: [$(Some($on_intel),)? None][0],
                planes: &[$($(PlaneSet::$of_planes),+)?],
                blocks: &[$($(size_of::<Bytes<$of_planes>>()),+)?],
                carryless: &[$($(CarrylessSet::$of_carryless),+)?],
            },)*
            Sets { name: "portable", on_intel: None, planes: &[], blocks: &[], carryless: &[] },
        ];

        /// Apart from the sets, so that a program that asks for no costs holds none.
        pub(super) const ROUTES: &[crate::kernel::routes::Routes] = &[
            $($(#[$needs])* crate::kernel::routes::routes_of!($name $(, $suffix)?),)*
            crate::kernel::routes::PORTABLE,
        ];
    };
}
