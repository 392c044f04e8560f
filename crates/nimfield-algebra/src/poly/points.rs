//! Evaluation and interpolation: the slice kernels across points, under a product tree.

use alloc::borrow::ToOwned;
use alloc::boxed::Box;
use alloc::vec;
use alloc::vec::Vec;

use nimfield_bulk::{self as bulk, threads};
use nimfield_core::{Backend, Field};

use super::costs::{is_short, of_transform, prefers_gf64};
use super::{Poly, PolyError};
use crate::working::{from_gf64, to_gf64};

/// The most points that quadratic methods take at once.
const LEAF: usize = 256;

impl<T: Field> Poly<T> {
    /// The monic polynomial with these roots, each as often as it is listed.
    ///
    /// ```
    /// # use nimfield::{Poly, Nim8};
    /// let p = Poly::from_roots(&[2, 3].map(Nim8::new));
    /// assert_eq!(p.coefficients(), [Nim8::new(1); 3]);
    /// ```
    #[must_use]
    pub fn from_roots(roots: &[T]) -> Self {
        Tree::new(roots).vanishing
    }

    /// The value at a point.
    ///
    /// ```
    /// # use nimfield::{Poly, Nim8};
    /// let square = Poly::new([0, 0, 1].map(Nim8::new).to_vec());
    /// assert_eq!(square.evaluate(Nim8::new(4)), Nim8::new(6));
    /// ```
    #[must_use]
    pub fn evaluate(&self, point: T) -> T {
        bulk::evaluate(&self.coefficients, point)
    }

    /// The value at each point.
    ///
    /// ```
    /// # use nimfield::{Poly, Nim8};
    /// let square = Poly::new([0, 0, 1].map(Nim8::new).to_vec());
    /// assert_eq!(square.evaluate_many(&[2, 4].map(Nim8::new)), [3, 6].map(Nim8::new));
    /// ```
    #[must_use]
    pub fn evaluate_many(&self, points: &[T]) -> Vec<T> {
        let len = self.coefficients.len();
        if points.len() < LEAF / 8 {
            points.iter().map(|&point| self.evaluate(point)).collect()
        } else if is_short::<T>(len.min(points.len()), 12) {
            points.chunks(LEAF).flat_map(|points| self.horner(points)).collect()
        } else {
            points.chunks(len).flat_map(|points| Tree::new(points).evaluate(self)).collect()
        }
    }

    /// The polynomial of least degree that takes these values at these points.
    ///
    /// ```
    /// # use nimfield::{Poly, Nim8};
    /// let p = Poly::interpolate(&[1, 2, 4].map(Nim8::new), &[1, 3, 6].map(Nim8::new))?;
    /// assert_eq!(p.coefficients(), [0, 0, 1].map(Nim8::new));
    /// # Ok::<(), nimfield::PolyError>(())
    /// ```
    ///
    /// # Errors
    ///
    /// [`PolyError::LengthMismatch`] unless there is one value for each point, and
    /// [`PolyError::RepeatedPoint`] if two points are equal.
    pub fn interpolate(points: &[T], values: &[T]) -> Result<Self, PolyError> {
        if points.len() != values.len() {
            return Err(PolyError::LengthMismatch { points: points.len(), values: values.len() });
        }
        let mut sorted: Vec<(T, usize)> = points.iter().copied().zip(0..).collect();
        sorted.sort_unstable();
        if let Some(pair) = sorted.windows(2).find(|pair| pair[0].0 == pair[1].0) {
            return Err(PolyError::RepeatedPoint { first: pair[0].1, second: pair[1].1 });
        }
        // Lagrange: with M vanishing on the points, the sum of y M(x) / (M'(p) (x - p)).
        let tree = Tree::new(points);
        let mut weights = tree.evaluate(&tree.vanishing.derivative());
        bulk::invert(&mut weights);
        bulk::mul_assign(&mut weights, values);
        Ok(tree.combine(&weights))
    }

    fn horner(&self, points: &[T]) -> Vec<T> {
        let mut values = vec![T::ZERO; points.len()];
        let backend = threads::backend_for(points.len().saturating_mul(self.len()));
        for run in self.coefficients.rchunks(LEAF) {
            threads::count_products::<T>(points.len() * run.len());
            run.iter().rev().for_each(|&c| horner_step(backend, &mut values, points, c));
        }
        values
    }
}

fn horner_step<T: Field>(backend: Backend, values: &mut [T], points: &[T], coefficient: T) {
    backend.mul_assign(values, points);
    values.iter_mut().for_each(|value| *value += coefficient);
}

/// The product of x - p over a few points p.
fn vanishing<T: Field>(points: &[T]) -> Poly<T> {
    let backend = threads::backend_for(points.len().pow(2) / 2);
    if prefers_gf64::<T>(backend, points.len() / 2, points.len()) {
        return Poly::new(from_gf64(backend, vanishing(&to_gf64(backend, points)).coefficients()));
    }
    // The product grows towards the front, so that multiplying by x moves nothing.
    let (mut product, mut previous) = (Poly::monomial(points.len()), Vec::new());
    for (start, &point) in (0..points.len()).rev().zip(points) {
        product.coefficients[start + 1..].clone_into(&mut previous);
        backend.add_scaled(&mut product.coefficients[start..points.len()], &previous, point);
    }
    product
}

/// The product of x - p over some points p, and the same for each half of them.
struct Tree<'a, T> {
    points: &'a [T],
    vanishing: Poly<T>,
    halves: Option<Box<(Self, Self)>>,
}

impl<'a, T: Field> Tree<'a, T> {
    fn new(points: &'a [T]) -> Self {
        if points.len() <= LEAF {
            return Self { points, vanishing: vanishing(points), halves: None };
        }
        let (left, right) = points.split_at(points.len() / 2);
        let (left, right) = join::<T, _, _>(points.len(), || Self::new(left), || Self::new(right));
        let vanishing = &left.vanishing * &right.vanishing;
        Self { points, vanishing, halves: Some(Box::new((left, right))) }
    }

    fn evaluate(&self, poly: &Poly<T>) -> Vec<T> {
        let rest = poly.clone().divide(&self.vanishing).1;
        let Some((left, right)) = self.halves.as_deref() else {
            return rest.horner(self.points);
        };
        let (left, right) =
            join::<T, _, _>(self.points.len(), || left.evaluate(&rest), || right.evaluate(&rest));
        [left, right].concat()
    }

    /// The sum over the points p of a weight times the vanishing polynomial without its x - p.
    fn combine(&self, weights: &[T]) -> Poly<T> {
        if let Some((left, right)) = self.halves.as_deref() {
            let (first, second) = weights.split_at(left.points.len());
            let (first, second) = join::<T, _, _>(
                weights.len(),
                || &left.combine(first) * &right.vanishing,
                || &right.combine(second) * &left.vanishing,
            );
            return first + second;
        }
        // The steps of Horner's rule at p are the coefficients of the quotient by x - p.
        let backend = threads::backend_for(weights.len().pow(2));
        let mut quotients = vec![T::ZERO; weights.len()];
        let mut sum = self.vanishing.coefficients[1..].to_vec();
        for c in sum.iter_mut().rev() {
            horner_step(backend, &mut quotients, self.points, *c);
            *c = backend.dot(&quotients, weights);
        }
        Poly::new(sum)
    }
}

/// Runs both halves of the work on `len` points, side by side if that pays.
fn join<T: Field, A: Send, B: Send>(
    len: usize,
    a: impl FnOnce() -> A + Send,
    b: impl FnOnce() -> B + Send,
) -> (A, B) {
    threads::join(u64::from(len.ilog2()) * of_transform::<T>(threads::backend(), len), a, b)
}
