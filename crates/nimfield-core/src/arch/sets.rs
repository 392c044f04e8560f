//! Stamps out an architecture's list of back ends, and the step from each to generic code.

/// Declares the instruction sets for planes and for carry-less products, and then the back ends,
/// best first. A back end names its sets in narrow registers and in the widest.
macro_rules! backends {
    (
        planes: [$($planes:ident by $field:ident),*];
        carryless: [$($(#[$condition:meta])* $carryless:ident),*];
        $($(#[$needs:meta])* $name:literal: $(planes [$narrow_planes:ident, $wide_planes:ident])?
            $(carryless [$narrow_carryless:ident, $wide_carryless:ident])?;)*
    ) => {
        #[derive(Clone, Copy)]
        pub(crate) enum PlaneSet {
            $(#[cfg(planes)] $planes($planes)),*
        }

        #[derive(Clone, Copy)]
        pub(crate) enum CarrylessSet {
            $(#[cfg(carryless)] $(#[$condition])* $carryless($carryless)),*
        }

        impl PlaneSet {
            pub(super) fn is_supported(self) -> bool {
                match self { $(#[cfg(planes)] Self::$planes(_) => $planes::is_supported()),* }
            }

            #[cfg(planes)]
            #[inline(always)]
            pub(crate) fn run<J: ?Sized $(+ Formula<Planes<$field<$planes>>>)*>(self, job: &mut J) {
                match self { $(Self::$planes(cpu) => job.run(Planes::new($field(cpu)))),* }
            }

            /// The kernels on planes in memory.
            #[inline(always)]
            pub(crate) fn kernels(self) -> &'static dyn crate::kernel::plane_kernels::PlaneKernels {
                match self { $(#[cfg(planes)] Self::$planes(_) => &$field($planes::UNCHECKED)),* }
            }

            #[cfg(planes)]
            #[inline(always)]
            pub(crate) fn passes<T: crate::element::Element>(self) -> &'static dyn crate::kernel::passes::Passes {
                use crate::kernel::planes::butterflies::OfNimbers;
                match self {
                    $(Self::$planes(_) => &OfNimbers::<_, T>($field($planes::UNCHECKED), core::marker::PhantomData)),*
                }
            }
        }

        impl CarrylessSet {
            pub(super) fn is_supported(self) -> bool {
                match self {
                    $(#[cfg(carryless)] $(#[$condition])* Self::$carryless(_) => $carryless::is_supported()),*
                }
            }

            #[cfg(carryless)]
            #[inline(always)]
            pub(crate) fn passes<T: crate::kernel::moduli::Modulus>(self) -> &'static dyn crate::kernel::passes::Passes {
                use crate::kernel::carryless_butterflies::OfWords;
                match self {
                    $($(#[$condition])* Self::$carryless(_) => {
                        &OfWords::<_, T>($carryless::UNCHECKED, core::marker::PhantomData)
                    }),*
                }
            }

            #[cfg(carryless)]
            #[inline(always)]
            pub(crate) fn run(self, job: &mut impl crate::kernel::carryless::OnCarryless) {
                match self { $($(#[$condition])* Self::$carryless(cpu) => job.on(cpu)),* }
            }
        }

        pub(super) static CANDIDATES: &[crate::kernel::engine::Engine<PlaneSet, CarrylessSet>] = &[$(
            $(#[$needs])*
            crate::kernel::engine::Engine::portable($name, &crate::kernel::routes::routes_of!($name))
                $(.with_planes(
                    [PlaneSet::$narrow_planes(Token::UNCHECKED), PlaneSet::$wide_planes(Token::UNCHECKED)],
                    [size_of::<Bytes<$narrow_planes>>(), size_of::<Bytes<$wide_planes>>()],
                ))?
                $(.with_carryless(
                    [CarrylessSet::$narrow_carryless(Token::UNCHECKED), CarrylessSet::$wide_carryless(Token::UNCHECKED)],
                    [size_of::<Bytes<$narrow_carryless>>(), size_of::<Bytes<$wide_carryless>>()],
                ))?
        ),*];
    };
}
