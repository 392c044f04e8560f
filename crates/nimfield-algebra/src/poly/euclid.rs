//! Euclid's algorithm, and all that is read from its remainders and cofactors.
//!
//! The quotients that lower a degree by d depend on the top 2d + 1 coefficients alone. So a long
//! run is found on those as a 2 by 2 matrix, and applied to the rest by fast products.

use alloc::vec::Vec;

use nimfield_bulk::threads;
use nimfield_core::internal::{is_carryless, is_nimber, sum_of_products};
use nimfield_core::{Backend, Field};

use super::by_transform::matrix_product;
use super::costs::{is_short, prefers_gf64};
use super::{Poly, PolyError};
use crate::rows::add_scaled;
use crate::working::{from_gf64, to_gf64};

/// In a polynomial basis, an inverse takes longer than scaling a remainder that is this short.
const WITHOUT_INVERSES: usize = 24;

/// Two successive remainders, or their cofactors.
type Pair<T> = [Poly<T>; 2];

impl<T: Field> Poly<T> {
    /// The monic greatest common divisor, or zero if both are zero.
    ///
    /// ```
    /// # use nimfield::{Poly, Nim8};
    /// let [a, b, c] = [2, 3, 4].map(|root| Poly::from_roots(&[Nim8::new(root)]));
    /// assert_eq!((&a * &b).gcd(&(&a * &c)), a);
    /// ```
    #[must_use]
    pub fn gcd(&self, other: &Self) -> Self {
        let mut pairs = [[self.clone(), other.clone()]];
        if const { is_nimber::<T>() } || !is_carryless(Backend::detect()) {
            descend(&mut pairs, 0);
        } else {
            descend(&mut pairs, WITHOUT_INVERSES);
            descend_without_inverses(&mut pairs[0]);
        }
        pairs[0][0].monic()
    }

    /// `(g, s, t)`, where `g` is the [`gcd`](Self::gcd) and `s * self + t * other = g`. The
    /// cofactors are Euclid's, which have the least degrees.
    ///
    /// ```
    /// # use nimfield::{Poly, Nim8};
    /// let [p, q] = [[2, 3], [2, 4]].map(|roots| Poly::from_roots(&roots.map(Nim8::new)));
    /// let (g, s, t) = p.xgcd(&q);
    /// assert_eq!(g.to_string(), "x + 2");
    /// assert_eq!(s * p + t * q, g);
    /// ```
    #[must_use]
    pub fn xgcd(&self, other: &Self) -> (Self, Self, Self) {
        let mut pairs = [[self.clone(), other.clone()], unit(0), unit(1)];
        descend(&mut pairs, 0);
        let scale = pairs[0][0].inverse_of_lead();
        pairs.map(|[last, _]| last.scaled(scale)).into()
    }

    /// The polynomial of least degree whose product with this one is 1 modulo `modulus`.
    ///
    /// ```
    /// # use nimfield::{Poly, Nim8};
    /// let x = Poly::from_roots(&[Nim8::ZERO]);
    /// assert_eq!(x.inverse_mod(&Poly::new(vec![Nim8::ONE; 3]))?.to_string(), "x + 1");
    /// # Ok::<(), nimfield::PolyError>(())
    /// ```
    ///
    /// # Errors
    ///
    /// [`PolyError::DivisionByZero`] if the modulus is zero, and [`PolyError::NotInvertible`] if
    /// the two have a common factor.
    pub fn inverse_mod(&self, modulus: &Self) -> Result<Self, PolyError> {
        let mut pairs = [[modulus.clone(), self.div_rem(modulus)?.1], unit(1)];
        descend(&mut pairs, 0);
        let [[gcd, _], [cofactor, _]] = pairs;
        match gcd.coefficients[..] {
            [constant] => Ok(cofactor / constant),
            _ => Err(PolyError::NotInvertible),
        }
    }

    /// The monic polynomial p of least degree that annihilates the sequence: the sum of
    /// `p[k] * sequence[i + k]` is zero wherever it fits. It is unique if the sequence has at least
    /// twice that degree in terms. The connection polynomial of a shift register is its reverse.
    ///
    /// ```
    /// # use nimfield::{Poly, Nim64};
    /// let [a, b] = [5, 1000].map(Nim64::new);
    /// let power_sums = [1, 2, 3, 4].map(|k| a.pow(k) + b.pow(k));
    /// assert_eq!(Poly::berlekamp_massey(&power_sums).roots()?, [a, b]);
    /// # Ok::<(), nimfield::PolyError>(())
    /// ```
    #[must_use]
    pub fn berlekamp_massey(sequence: &[T]) -> Self {
        // With the terms reversed as s, p annihilates them when ps mod x^n has a lower degree than
        // p. The least such p is a cofactor at the middle of Euclid's algorithm (Dornstetter 1987).
        let n = sequence.len();
        let mut pairs = [[Self::monomial(n), sequence.iter().rev().copied().collect()], unit(1)];
        descend(&mut pairs, n.div_ceil(2));
        if pairs[0][1].len() >= pairs[1][1].len() {
            step(&mut pairs);
        }
        pairs[1][1].monic()
    }
}

/// The cofactors of the first or the second operand, before any step.
fn unit<T: Field>(index: usize) -> Pair<T> {
    let mut pair = Pair::default();
    pair[index] = Poly::monomial(0);
    pair
}

/// Takes steps until the second remainder has at most `bound` coefficients. The remainders are
/// `pairs[0]`, and the other pairs undergo the same steps.
fn descend<T: Field>(pairs: &mut [Pair<T>], bound: usize) {
    while pairs[0][1].len() > bound {
        let [first, second] = pairs[0].each_ref().map(Poly::len);
        if is_short::<T>(first.max(second), 12) {
            return descend_by_terms(pairs, bound);
        }
        if first > second {
            let (degree, drop) = (first - 1, first - 1 - bound);
            let most = if 5 * drop <= 2 * degree { drop } else { (drop / 2).min(degree / 3) };
            // Just under a power of two, the products all but fill their transforms.
            let jump = if most == drop { drop } else { (most + 2).next_power_of_two() / 2 - 1 };
            if second + jump > degree {
                leap(pairs, jump);
            }
        }
        if pairs[0][1].len() > bound {
            step(pairs);
        }
    }
}

/// Takes steps until the second remainder's degree is more than `jump` below that of the first one
/// now. Only the top 2 `jump` + 1 coefficients decide those steps, so the rest are cut off.
fn leap<T: Field>(pairs: &mut [Pair<T>], jump: usize) {
    let shift = pairs[0][0].len() - (2 * jump + 1);
    let tops = pairs[0].each_mut().map(|remainder| {
        let top = Poly::new(remainder.coefficients.split_off(shift));
        remainder.trim();
        top
    });
    let mut run = [tops, unit(0), unit(1)];
    descend(&mut run, jump);
    let [tops, left, right] = run;
    for pair in pairs.iter_mut() {
        *pair = apply([0, 1].map(|row| [&left[row], &right[row]]), pair.each_ref());
    }
    for (remainder, top) in pairs[0].iter_mut().zip(tops) {
        remainder.add_shifted(&top.coefficients, shift);
    }
}

fn apply<T: Field>(matrix: [[&Poly<T>; 2]; 2], pair: [&Poly<T>; 2]) -> Pair<T> {
    let longest = |polys: &[&Poly<T>]| polys.iter().fold(0, |len, poly| len.max(poly.len()));
    let [m, n] = [longest(matrix.as_flattened()), longest(&pair)];
    // Shared transforms are 8 in place of 12, but a lone product suits unlike lengths better.
    if m.min(n) <= m.max(n) / 4 || is_short::<T>(m.min(n), 1) {
        return matrix.map(|[left, right]| left * pair[0] + right * pair[1]);
    }
    let matrix = matrix.map(|row| row.map(Poly::coefficients));
    matrix_product(matrix, pair.map(Poly::coefficients), m + n - 1).map(Poly::new)
}

fn step<T: Field>(pairs: &mut [Pair<T>]) {
    let [first, second] = &mut pairs[0];
    let quotient;
    (quotient, *first) = core::mem::take(first).divide(second);
    for [first, second] in &mut pairs[1..] {
        first.add_shifted((&quotient * &*second).coefficients(), 0);
    }
    pairs.iter_mut().for_each(|pair| pair.swap(0, 1));
}

/// [`descend`] in place, by one term of a quotient at a time.
fn descend_by_terms<T: Field>(pairs: &mut [Pair<T>], bound: usize) {
    let len = pairs[0][1].len();
    let backend = threads::backend_for(len.saturating_mul(pairs[0][0].len()));
    if prefers_gf64::<T>(backend, len / 2, 2 * (len - bound)) {
        let convert =
            |pair: &Pair<T>| pair.each_ref().map(|p| Poly::new(to_gf64(backend, &p.coefficients)));
        let mut converted = Vec::from_iter(pairs.iter().map(convert));
        descend_by_terms(&mut converted, bound);
        for (pair, converted) in pairs.iter_mut().zip(converted) {
            *pair = converted.map(|p| Poly::new(from_gf64(backend, &p.coefficients)));
        }
        return;
    }
    while pairs[0][1].len() > bound {
        let inverse = pairs[0][1].inverse_of_lead();
        threads::count_products::<T>(len * pairs.len());
        while let Some(shift) = pairs[0][0].len().checked_sub(pairs[0][1].len()) {
            let term = pairs[0][0].coefficients[pairs[0][0].len() - 1] * inverse;
            for [first, second] in pairs.iter_mut() {
                add_scaled(backend, first.window(shift, second.len()), &second.coefficients, term);
                first.trim();
            }
        }
        pairs.iter_mut().for_each(|pair| pair.swap(0, 1));
    }
}

/// Goes on to the last remainder, times some constant.
fn descend_without_inverses<T: Field>(pair: &mut Pair<T>) {
    if pair[0].len() > 2 * WITHOUT_INVERSES && !pair[1].is_zero() {
        step(core::slice::from_mut(pair));
    }
    let [first, second] = pair;
    while let Some((&lead, divisor)) = second.coefficients.split_last() {
        while first.len() > divisor.len() {
            let top = first.coefficients.pop().expect("it is the longer");
            let shift = first.len() - divisor.len();
            let (low, high) = first.coefficients.split_at_mut(shift);
            low.iter_mut().for_each(|c| *c *= lead);
            for (c, &d) in high.iter_mut().zip(divisor) {
                *c = sum_of_products([(*c, lead), (d, top)].into_iter());
            }
            first.trim();
        }
        core::mem::swap(first, second);
    }
}

#[cfg(test)]
mod tests {
    use nimfield_core::Nim8;

    use super::*;

    /// A wrong cut still gives the right gcd, since later steps mend it. So this looks at one leap.
    #[test]
    fn a_leap_ends_on_the_remainders_and_cofactors_of_single_steps() {
        for (seed, mask) in (1..40).flat_map(|seed| [(seed, 1), (seed, 255)]) {
            // With coefficients of one bit, the degrees fall irregularly.
            let random = |first: u64, len: u64| {
                let byte = |n: u64| Nim8::GENERATOR.pow(n * n * seed + n).get() & mask;
                Poly::from_iter((first..first + len).map(byte).chain([1]).map(Nim8::new))
            };
            let start = [[random(0, 24), random(50, 23)], unit(0), unit(1)];
            for jump in 1..=12 {
                let (mut leapt, mut stepped) = (start.clone(), start.clone());
                leap(&mut leapt, jump);
                while stepped[0][1].len() > 24 - jump {
                    step(&mut stepped);
                }
                assert_eq!(leapt, stepped, "seed {seed}, jump {jump}");
            }
        }
    }
}
