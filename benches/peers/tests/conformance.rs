//! Plonky3's conformance suite for binary fields, run on every width through an adapter.

use std::iter::{Product, Sum};
use std::ops::{Add, AddAssign, Div, DivAssign, Mul, MulAssign, Neg, Sub, SubAssign};

use num_bigint::BigUint;
use p3_binary_field::Gf2;
use p3_field::{Field, Packable, PrimeCharacteristicRing, RawDataSerializable};
use rand::distr::{Distribution, StandardUniform};
use serde::{Deserialize, Serialize, de::DeserializeOwned};

trait Element: nimfield::Field + Serialize + DeserializeOwned {}

impl<T: nimfield::Field + Serialize + DeserializeOwned> Element for T {}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
struct Adapter<T>(T);

macro_rules! forward {
    ($($op:ident::$method:ident, $assign:ident::$assign_method:ident;)+) => {$(
        impl<T: Element> $op for Adapter<T> {
            type Output = Self;

            fn $method(self, other: Self) -> Self {
                Self(self.0.$method(other.0))
            }
        }

        impl<T: Element> $assign for Adapter<T> {
            fn $assign_method(&mut self, other: Self) {
                self.0.$assign_method(other.0);
            }
        }
    )+};
}

forward! {
    Add::add, AddAssign::add_assign;
    Sub::sub, SubAssign::sub_assign;
    Mul::mul, MulAssign::mul_assign;
    Div::div, DivAssign::div_assign;
}

impl<T: Element> Neg for Adapter<T> {
    type Output = Self;

    fn neg(self) -> Self {
        Self(-self.0)
    }
}

impl<T: Element> Sum for Adapter<T> {
    fn sum<I: Iterator<Item = Self>>(terms: I) -> Self {
        Self(terms.map(|term| term.0).sum())
    }
}

impl<T: Element> Product for Adapter<T> {
    fn product<I: Iterator<Item = Self>>(factors: I) -> Self {
        Self(factors.map(|factor| factor.0).product())
    }
}

impl<T: Element> std::fmt::Display for Adapter<T> {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(formatter, "{}", self.0)
    }
}

impl<T: Element> Distribution<Adapter<T>> for StandardUniform
where
    Self: Distribution<T>,
{
    fn sample<R: rand::Rng + ?Sized>(&self, rng: &mut R) -> Adapter<T> {
        Adapter(self.sample(rng))
    }
}

impl<T: Element> Packable for Adapter<T> {}

impl<T: Element> RawDataSerializable for Adapter<T> {
    const NUM_BYTES: usize = size_of::<T>();

    fn into_bytes(self) -> impl IntoIterator<Item = u8> {
        nimfield::bytemuck::bytes_of(&self.0).to_vec()
    }
}

/// Integers enter through GF(2), so Plonky3's `from_u64` means parity.
impl<T: Element> PrimeCharacteristicRing for Adapter<T> {
    type PrimeSubfield = Gf2;

    const ZERO: Self = Self(T::ZERO);
    const ONE: Self = Self(T::ONE);
    const TWO: Self = Self::ZERO;
    const NEG_ONE: Self = Self::ONE;

    fn from_prime_subfield(bit: Gf2) -> Self {
        Self::from_bool(bit.is_one())
    }

    fn square(&self) -> Self {
        Self(self.0.square())
    }

    fn exp_u64(&self, power: u64) -> Self {
        Self(self.0.pow(power))
    }

    fn exp_power_of_2(&self, power_log: usize) -> Self {
        Self(self.0.frobenius(power_log as u32))
    }

    fn dot_product<const N: usize>(a: &[Self; N], b: &[Self; N]) -> Self {
        Self(nimfield::slice::dot(&a.map(|x| x.0), &b.map(|x| x.0)))
    }
}

impl<T: Element> Field for Adapter<T> {
    type Packing = Self;

    const GENERATOR: Self = Self(T::GENERATOR);

    fn try_inverse(&self) -> Option<Self> {
        self.0.inverse().map(Self)
    }

    fn try_sqrt(&self) -> Option<Self> {
        Some(Self(self.0.sqrt()))
    }

    fn interpolation_node(i: usize) -> Self {
        Self(T::from_low_bits(i as u128))
    }

    fn order() -> BigUint {
        BigUint::from(1_u8) << T::BITS
    }
}

/// The suite checks that these multiply to the size of the group.
fn factors(count: usize) -> Vec<(BigUint, u32)> {
    let primes: [u64; 9] = [3, 5, 17, 257, 65537, 641, 6_700_417, 274_177, 67_280_421_310_721];
    primes[..count].iter().map(|&prime| (prime.into(), 1)).collect()
}

macro_rules! conform {
    ($($module:ident: $field:ident, $primes:literal;)+) => {$(
        mod $module {
            use p3_field::PrimeCharacteristicRing;

            type F = crate::Adapter<nimfield::$field>;
            const ZEROS: [F; 1] = [F::ZERO];
            const ONES: [F; 1] = [F::ONE];

            p3_field_testing::test_binary_field!(super::F, &super::ZEROS, &super::ONES, &crate::factors($primes));
        }
    )+};
}

conform! {
    nim8: Nim8, 3;
    nim16: Nim16, 4;
    nim32: Nim32, 5;
    nim64: Nim64, 7;
    nim128: Nim128, 9;
    gf64: Gf64, 7;
}
