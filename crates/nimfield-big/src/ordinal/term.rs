//! Terms: a product of generators times a finite nimber. While every power is below its
//! generator's prime, that nim product is also the ordinal product.

use crate::BigNimber;

/// κ(p^(level+1)) for the odd prime p at `place`. Generators are ordered as ordinals.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Generator {
    pub(super) place: u8,
    pub(super) level: u8,
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Term {
    pub(super) monomial: Monomial,
    pub(super) coefficient: BigNimber,
}

impl Term {
    /// One word for each generator and for each 64 bits of the coefficient.
    pub(super) fn words(&self) -> usize {
        self.monomial.0.len() + self.coefficient.limbs().len()
    }
}

/// Generators, greatest first, with their nonzero powers. The derived order is the ordinals'.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Monomial(pub(super) Vec<(Generator, u16)>);

impl Monomial {
    pub(super) fn power(generator: Generator, power: u16) -> Self {
        Self(if power == 0 { Vec::new() } else { vec![(generator, power)] })
    }

    /// Adds the powers, which may then reach their primes.
    pub(super) fn times(&self, other: &Self) -> Self {
        let mut factors = Vec::with_capacity(self.0.len() + other.0.len());
        let mut others = other.0.iter().copied().peekable();
        for &(generator, power) in &self.0 {
            factors.extend(std::iter::from_fn(|| others.next_if(|next| next.0 > generator)));
            let more = others.next_if(|next| next.0 == generator).map_or(0, |next| next.1);
            factors.push((generator, power + more));
        }
        factors.extend(others);
        Self(factors)
    }

    /// Takes out κ^p for the greatest generator κ whose power has reached its prime p.
    pub(super) fn take_carry(&mut self) -> Option<Generator> {
        let index = self.0.iter().position(|&(generator, power)| power >= generator.prime())?;
        let (generator, power) = self.0[index];
        match power - generator.prime() {
            0 => drop(self.0.remove(index)),
            rest => self.0[index].1 = rest,
        }
        Some(generator)
    }

    /// The power of `generator`, and the other factors. None of them may be greater.
    pub(super) fn split(&self, generator: Generator) -> (u16, &[(Generator, u16)]) {
        match &self.0[..] {
            [(first, power), rest @ ..] if *first == generator => (*power, rest),
            all => (0, all),
        }
    }
}
