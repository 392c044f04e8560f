//! Factoring: by multiplicity, then by degree, and then among factors of one degree.
//!
//! In a field of q elements, x^(q^j) - x^(q^i) is the product of the irreducibles whose degree
//! divides j - i. Substituting x^q for x raises any polynomial to the power q.

use alloc::collections::BTreeMap;
use alloc::vec;
use alloc::vec::Vec;
use core::iter::{from_fn, repeat_with};

use nimfield_bulk as bulk;
use nimfield_core::Field;

use super::residues::{Residues, Substitution};
use super::{Poly, PolyError};
use crate::hash::scattered;

impl<T: Field> Poly<T> {
    /// The monic irreducible factors with their multiplicities. Their product, times the leading
    /// coefficient, is the polynomial. They are in order of degree, and then of their coefficients
    /// from the highest down.
    ///
    /// ```
    /// # use nimfield::{Poly, Nim64};
    /// let linear = |root| Poly::from_roots(&[Nim64::new(root)]);
    /// let p = linear(2) * linear(3) * linear(2);
    /// assert_eq!(p.factor()?, [(linear(2), 2), (linear(3), 1)]);
    /// # Ok::<(), nimfield::PolyError>(())
    /// ```
    ///
    /// # Errors
    ///
    /// [`PolyError::FactorsOfZero`] for the zero polynomial.
    pub fn factor(&self) -> Result<Vec<(Self, usize)>, PolyError> {
        self.factor_with(|_| Ok(()))
    }

    /// [`factor`](Self::factor) for the bindings. Only the search by degree takes more than linear
    /// memory, so `allow` is first given the length of what remains to be searched.
    #[doc(hidden)]
    pub fn factor_with<E: From<PolyError>>(
        &self,
        allow: impl Fn(usize) -> Result<(), E>,
    ) -> Result<Vec<(Self, usize)>, E> {
        if self.is_zero() {
            return Err(PolyError::FactorsOfZero.into());
        }
        let mut multiplicities = BTreeMap::new();
        for (bit, layer) in self.monic().square_free_layers().enumerate() {
            for Self { mut coefficients } in irreducibles(layer, &allow)? {
                coefficients.reverse();
                *multiplicities.entry((coefficients.len(), coefficients)).or_default() += 1 << bit;
            }
        }
        let factors = multiplicities.into_iter();
        Ok(factors.map(|((_, key), count)| (key.into_iter().rev().collect(), count)).collect())
    }

    /// Whether the degree is positive, and no factor has a lower positive degree.
    ///
    /// ```
    /// # use nimfield::{Poly, Nim8};
    /// // The roots of x² + x + 128 are 256 and 257.
    /// assert!(Poly::from_iter([128, 1, 1].map(Nim8::new)).is_irreducible());
    /// assert!(!Poly::from_iter([127, 1, 1].map(Nim8::new)).is_irreducible());
    /// ```
    #[must_use]
    pub fn is_irreducible(&self) -> bool {
        if self.len() <= 2 {
            return self.len() == 2;
        }
        // A repeated factor has at most half the degree, so the search meets it like any other.
        let ring = Residues::new(self);
        let first = by_degree(&ring, self.monic(), frobenius(&ring)).next();
        first.map(|(_, degree)| degree) == self.degree()
    }

    /// Square-free w0, w1, w2, ... whose product w0 w1² w2⁴ ... is this monic polynomial.
    ///
    /// If f = w s² with w square-free, then f' = w' s², and so gcd(f, f') = s².
    pub(super) fn square_free_layers(mut self) -> impl Iterator<Item = Self> {
        from_fn(move || {
            (self.len() > 1).then(|| {
                let square = self.gcd(&self.derivative());
                let layer = &self / &square;
                self = square.coefficients.into_iter().step_by(2).collect();
                bulk::sqrt(&mut self.coefficients);
                layer
            })
        })
    }
}

/// The factors of a monic, square-free polynomial.
fn irreducibles<T: Field, E>(
    poly: Poly<T>,
    allow: impl Fn(usize) -> Result<(), E>,
) -> Result<Vec<Poly<T>>, E> {
    // Roots cost far less than the search by degree, and are often all that there is.
    let roots = poly.clone().distinct_roots();
    let mut factors = Vec::from_iter(roots.iter().map(|&root| Poly::new(vec![root, T::ONE])));
    let rest = poly / Poly::from_roots(&roots);
    if rest.len() > 1 {
        allow(rest.len())?;
        let ring = Residues::new(&rest);
        let frobenius = frobenius(&ring);
        for (part, degree) in by_degree(&ring, rest.clone(), frobenius.clone()) {
            split(part, degree, &frobenius, &mut 0, &mut factors);
        }
    }
    Ok(factors)
}

/// x^q, for a modulus of degree two or more.
fn frobenius<T: Field>(ring: &Residues<T>) -> Poly<T> {
    ring.squares(Poly::monomial(1)).nth(T::BITS as usize).expect("the squares never end")
}

/// For each degree that occurs in `rest`, the ring's modulus, the product of its factors of that
/// degree, least first. The baby steps and giant steps are Kaltofen and Shoup's (1998).
fn by_degree<'a, T: Field>(
    ring: &'a Residues<T>,
    mut rest: Poly<T>,
    frobenius: Poly<T>,
) -> impl Iterator<Item = (Poly<T>, usize)> + 'a {
    let stride = (rest.len() / 2).isqrt();
    let baby_step = Substitution::new(ring, &frobenius, stride);
    let (mut babies, mut giant) = (vec![Poly::monomial(1)], frobenius);
    while babies.len() < stride {
        let next = baby_step.apply(&giant);
        babies.push(core::mem::replace(&mut giant, next));
    }
    let (mut giant_step, mut done) = (None, 0);
    let next_parts = move || {
        let degree = rest.degree().filter(|&degree| degree > 0)?;
        if degree < 2 * (done + 1) {
            return Some(vec![(core::mem::take(&mut rest), degree)]);
        }
        if done > 0 {
            let step = giant_step.get_or_insert_with(|| Substitution::new(ring, &giant, stride));
            giant = step.apply(&giant);
        }
        let differences = babies.iter().rev().map(|baby| &giant + baby);
        let mut found = rest.gcd(&differences.clone().reduce(|a, b| ring.mul(&a, &b))?);
        rest /= &found;
        let mut parts = Vec::new();
        for (difference, degree) in differences.zip(done + 1..) {
            let part = found.gcd(&difference);
            if part.len() > 1 {
                found /= &part;
                parts.push((part, degree));
            }
        }
        done += stride;
        Some(parts)
    };
    from_fn(next_parts).flatten()
}

/// Collects the factors of a product of distinct irreducibles of one degree. The trace of any
/// polynomial is 0 or 1 modulo each, so its gcd with the product takes about half of them.
fn split<T: Field>(
    poly: Poly<T>,
    degree: usize,
    frobenius: &Poly<T>,
    seed: &mut u64,
    factors: &mut Vec<Poly<T>>,
) {
    if poly.degree() == Some(degree) {
        return factors.push(poly);
    }
    let (ring, frobenius) = (Residues::new(&poly), frobenius % &poly);
    loop {
        let a = repeat_with(|| scattered(seed)).take(poly.len() - 1).collect();
        let part = poly.gcd(&trace(&ring, &a, degree, &frobenius));
        if 1 < part.len() && part.len() < poly.len() {
            split(&poly / &part, degree, &frobenius, seed, factors);
            return split(part, degree, &frobenius, seed, factors);
        }
    }
}

/// a + a² + a⁴ + ..., as far as a field of q^degree elements has conjugates.
fn trace<T: Field>(ring: &Residues<T>, a: &Poly<T>, degree: usize, frobenius: &Poly<T>) -> Poly<T> {
    // `sum` has the a^(q^j) for j below some i, and `power` is x^(q^i). The bits of `degree` lead i.
    let (mut sum, mut power) = (a.clone(), frobenius.clone());
    let once = Substitution::new(ring, frobenius, 2);
    for bit in (0..degree.ilog2()).rev() {
        let again = Substitution::new(ring, &power, 2);
        (sum, power) = (&sum + &again.apply(&sum), again.apply(&power));
        if degree >> bit & 1 == 1 {
            (sum, power) = (a + &once.apply(&sum), once.apply(&power));
        }
    }
    ring.squares(sum).take(T::BITS as usize).fold(Poly::default(), |sum, square| sum + square)
}
