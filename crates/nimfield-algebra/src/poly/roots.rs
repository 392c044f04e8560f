//! Roots by an additive form of the tangent Graeffe method (Grenet, van der Hoeven, Lecerf 2016).
//!
//! S(x) = x² + x maps the nimbers below 2^k onto those below 2^(k-1), and 1/(x + r) + 1/(x + 1 + r)
//! is 1/(S(x) + S(r)). So take the fraction h/f, the sum of r/(x + r) over the roots. Adding its
//! values at p and p + 1 moves each pole from r to S(r), and keeps the residue r. After enough such
//! steps the poles that began in the field are so small that one transform tries every place, and
//! each simple pole's residue is a root. Roots whose poles have met wait for another round, in
//! which a different factor scatters them first.

use alloc::vec;
use alloc::vec::Vec;

use nimfield_bulk::{self as bulk, threads};
use nimfield_core::internal::{self, Direction, is_nimber};
use nimfield_core::{Field, Nim64, Nim128};

use super::by_transform::{add_coefficients, values};
use super::costs::of_transform;
use super::few_roots::{by_traces, of_cubic};
use super::{Poly, PolyError, add_to};
use crate::aligned::Aligned;
use crate::fft::transform::transform;
use crate::hash::{scattered, seed_of};
use crate::working::{to_nimbers, to_polynomials};

impl<T: Field> Poly<T> {
    /// The distinct roots in the field, in ascending order.
    ///
    /// ```
    /// # use nimfield::{Poly, Nim64};
    /// let p = Poly::new(vec![Nim64::new(1); 3]);
    /// assert_eq!(p.roots()?, [2, 3].map(Nim64::new));
    /// # Ok::<(), nimfield::PolyError>(())
    /// ```
    ///
    /// # Errors
    ///
    /// [`PolyError::RootsOfZero`] for the zero polynomial, of which every element is a root.
    pub fn roots(&self) -> Result<Vec<T>, PolyError> {
        if self.is_zero() {
            return Err(PolyError::RootsOfZero);
        }
        Ok(self.monic().distinct_roots())
    }

    /// The same for a monic polynomial.
    pub(super) fn distinct_roots(self) -> Vec<T> {
        // It depends on the polynomial, so that nobody can choose roots that it fails to part.
        let mut seed = if self.len() <= 4 { 0 } else { seed_of(&self.coefficients) };
        let mut roots = Vec::new();
        let is_few =
            self.len() <= 4 || self.suits_traces() && internal::is_carryless(threads::backend());
        if const { !is_nimber::<T>() && T::BITS == 64 } && !is_few {
            roots = to_polynomials(
                &Poly::<Nim64>::new(to_nimbers(&self.coefficients)).distinct_roots(),
            );
        } else if const { !is_nimber::<T>() && T::BITS == 128 } && !is_few {
            roots = to_polynomials(
                &Poly::<Nim128>::new(to_nimbers(&self.coefficients)).distinct_roots(),
            );
        } else if let Some(rest) = self.take_roots(&mut seed, &mut roots) {
            // The poles of a repeated root never part, but looking for such roots first would cost more.
            for layer in rest.square_free_layers() {
                let mut rest = Some(layer);
                while let Some(poly) = rest {
                    rest = poly.take_roots(&mut seed, &mut roots);
                }
            }
        }
        roots.sort_unstable();
        roots.dedup();
        roots
    }

    /// Traces take the square of the degree in products for each bit, and transforms have a long set-up.
    fn suits_traces(&self) -> bool {
        self.len() - 1 <= [0, 12, 19, 30, 20][size_of::<T>().ilog2() as usize]
    }

    /// One round: collects some roots, and returns a monic factor that has any others.
    fn take_roots(self, seed: &mut u64, roots: &mut Vec<T>) -> Option<Self> {
        let degree = self.len() - 1;
        // With eight places for each pole, about one in eight meets another.
        let levels = (degree.next_power_of_two().ilog2() + 3).max(8);
        match self.coefficients[..] {
            [_] => {}
            [root, _] => roots.push(root),
            [c, b, _] => roots.extend(T::quadratic_roots(b, c).into_iter().flatten()),
            [c, b, a, _] => roots.extend(of_cubic(a, b, c)),
            _ if self.suits_traces() => roots.extend(by_traces(threads::backend(), &self, seed)),
            _ if levels >= T::BITS => roots.extend(self.try_every_element()),
            _ => {
                let scale = scattered::<T>(seed).max(T::ONE);
                let fraction = Fraction::with_poles_at_roots(&self, scale);
                let (mut found, have_met) = fraction.fold(T::BITS - levels).residues(1 << levels);
                bulk::scale(&mut found, T::ONE / scale);
                roots.extend(&found);
                if have_met {
                    return Some(self.divide(&Self::from_roots(&found)).0);
                }
            }
        }
        None
    }

    fn try_every_element(self) -> Vec<T> {
        // Every element satisfies x^size = x.
        let size = 1 << T::BITS;
        let mut reduced = vec![T::ZERO; self.len().min(size)];
        reduced[0] = self.coefficients[0];
        self.coefficients[1..].chunks(size - 1).for_each(|run| add_to(&mut reduced[1..], run));
        zeros(&values::<T, T>(&reduced, size))
            .map(|place| T::from_low_bits(place as u128))
            .collect()
    }
}

fn zeros<T: Field>(values: &[T]) -> impl Iterator<Item = usize> {
    values.iter().enumerate().filter(|(_, value)| **value == T::ZERO).map(|(place, _)| place)
}

/// The denominator is monic, and has the greater degree.
struct Fraction<T> {
    numerator: Poly<T>,
    denominator: Poly<T>,
}

impl<T: Field> Fraction<T> {
    /// The sum of r/(x + r), where r runs through `scale` times the roots.
    fn with_poles_at_roots(monic: &Poly<T>, scale: T) -> Self {
        let mut f = vec![T::ZERO; monic.len()];
        bulk::powers(&mut f, scale);
        f.reverse();
        bulk::mul_assign(&mut f, &monic.coefficients);
        // The numerator is x f' + n f: the terms whose power differs in parity from the degree n.
        let mut h = f.clone();
        h.iter_mut().rev().step_by(2).for_each(|c| *c = T::ZERO);
        Self { numerator: Poly::new(h), denominator: Poly::new(f) }
    }

    /// Applies S to the poles, `steps` times. Both polynomials are kept as values at 0, 1, 2, ...
    fn fold(self, steps: u32) -> Self {
        let degree = self.denominator.len() - 1;
        let size = degree.next_power_of_two();
        // Too few values would miss the basis polynomial of degree `size`, which is 1 on the rest.
        let lead = if degree == size { T::ONE } else { T::ZERO };
        let backend = threads::backend();
        let extend = |values: &mut [T], lead: T| {
            let (known, rest) = values.split_at_mut(size);
            rest.copy_from_slice(known);
            transform(backend, rest, 0, Direction::Inverse);
            rest[0] += lead;
            transform(backend, rest, size, Direction::Forward);
        };
        let cost = of_transform::<T>(backend, size);
        let sources = even_preimages::<T>(size);
        let [mut h, mut f] =
            [self.numerator, self.denominator].map(|p| values::<T, T>(&p.coefficients, 2 * size));
        let [mut h0, mut h1, mut f0, mut f1] = [(); 4].map(|()| Aligned::zeros(size));
        for _ in 0..steps {
            for (values, even, odd) in [(&h, &mut h0, &mut h1), (&f, &mut f0, &mut f1)] {
                let (pairs, parts) = (values.as_chunks().0, even.iter_mut().zip(odd.iter_mut()));
                parts.zip(&sources).for_each(|((even, odd), &p)| [*even, *odd] = pairs[p / 2]);
            }
            threads::join(
                cost,
                || {
                    bulk::mul(&mut h[..size], &h0, &f1);
                    bulk::mul_add(&mut h[..size], &h1, &f0);
                    extend(&mut h, T::ZERO);
                },
                || {
                    bulk::mul(&mut f[..size], &f0, &f1);
                    extend(&mut f, lead);
                },
            );
        }
        let [numerator, denominator] = [h, f].map(|mut values| {
            let mut coefficients = vec![T::ZERO; 2 * size];
            add_coefficients(&mut coefficients, &mut values);
            Poly::new(coefficients)
        });
        Self { numerator, denominator }
    }

    /// The residues at the simple poles below `places`, and whether any pole there is not simple.
    fn residues(self, places: usize) -> (Vec<T>, bool) {
        let slopes = self.denominator.derivative();
        let poles = Vec::from_iter(zeros(&values::<T, T>(&self.denominator.coefficients, places)));
        if poles.is_empty() {
            return (Vec::new(), false);
        }
        let [h, slopes] = [self.numerator, slopes].map(|p| values::<T, T>(&p.coefficients, places));
        let pairs = poles.iter().map(|&pole| (h[pole], slopes[pole]));
        let (mut residues, mut slopes): (Vec<T>, Vec<T>) =
            pairs.filter(|&(_, slope)| slope != T::ZERO).unzip();
        bulk::invert(&mut slopes);
        bulk::mul_assign(&mut residues, &slopes);
        let have_met = residues.len() < poles.len();
        (residues, have_met)
    }
}

/// For each y below `size`, the even p with S(p) = y.
fn even_preimages<T: Field>(size: usize) -> Vec<usize> {
    let mut images = vec![0];
    for bit in 1..=size.ilog2() {
        let p = T::from_low_bits(1 << bit);
        let image = (p.square() + p).get().into() as usize;
        (0..images.len()).for_each(|i| images.push(images[i] ^ image));
    }
    let mut preimages = vec![0; size];
    images.into_iter().enumerate().for_each(|(i, image)| preimages[image] = 2 * i);
    preimages
}
