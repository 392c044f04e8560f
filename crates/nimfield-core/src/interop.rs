//! The traits of other crates, each behind the feature of that crate's name.

use crate::types::{Gf64, Gf128, Nim8, Nim16, Nim32, Nim64, Nim128};

macro_rules! interop {
    ($($name:ident($int:ty)),+) => {$(
        #[cfg(feature = "num-traits")]
        const _: () = {
            impl num_traits::Zero for $name {
                fn zero() -> Self {
                    Self::ZERO
                }

                fn is_zero(&self) -> bool {
                    *self == Self::ZERO
                }
            }

            impl num_traits::One for $name {
                fn one() -> Self {
                    Self::ONE
                }
            }

            /// Panics on zero, as `/` does.
            impl num_traits::Inv for $name {
                type Output = Self;

                fn inv(self) -> Self {
                    Self::ONE / self
                }
            }

            impl<E: Into<u128>> num_traits::Pow<E> for $name {
                type Output = Self;

                fn pow(self, exponent: E) -> Self {
                    crate::field::Field::pow_u128(self, exponent.into())
                }
            }
        };

        /// As the plain integer.
        #[cfg(feature = "serde")]
        impl serde::Serialize for $name {
            fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                self.get().serialize(serializer)
            }
        }

        #[cfg(feature = "serde")]
        impl<'de> serde::Deserialize<'de> for $name {
            fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                <$int>::deserialize(deserializer).map(Self::new)
            }
        }

        #[cfg(feature = "rand")]
        impl rand::distr::Distribution<$name> for rand::distr::StandardUniform {
            fn sample<R: rand::Rng + ?Sized>(&self, rng: &mut R) -> $name {
                $name::new(rand::distr::Distribution::<$int>::sample(self, rng))
            }
        }

        #[cfg(feature = "proptest")]
        impl proptest::arbitrary::Arbitrary for $name {
            type Parameters = ();
            type Strategy = proptest::strategy::BoxedStrategy<Self>;

            fn arbitrary_with((): ()) -> Self::Strategy {
                leaning_on_edges()
            }
        }

    )+};
}

interop!(Nim8(u8), Nim16(u16), Nim32(u32), Nim64(u64), Nim128(u128), Gf64(u64), Gf128(u128));

/// Uniform samples would miss 0, 1, all ones, single bits and the subfields.
#[cfg(feature = "proptest")]
fn leaning_on_edges<T: crate::field::Field>() -> proptest::strategy::BoxedStrategy<T> {
    use proptest::prelude::{Strategy, any};
    let choices = (0..8_u8, any::<u128>(), 0..T::BITS);
    let element = |(kind, bits, bit): (u8, u128, u32)| match kind {
        0 => T::from_low_bits([0, 1, u128::MAX][bit as usize % 3]),
        1 => T::from_low_bits(1 << bit),
        2 => T::from_nimber_bits(bits % (1 << (1 << (bit % T::BITS.ilog2())))),
        _ => T::from_low_bits(bits),
    };
    choices.prop_map(element).boxed()
}
