//! Products by constants.

use bytemuck::{cast_slice, cast_slice_mut};

use crate::backend::Backend;
use crate::field::Field;
use crate::kernel::jobs::{Constant, Job, Scaling};
use crate::kernel::plane_kernels::ByteProduct;
use crate::kernel::routes::{Work, is_inline};
use crate::lengths::{assert_one_weight_for_each, assert_same_length};
use crate::scratch::chunk_len;

/// The terms that `combine` reads side by side. More would outrun the prefetchers.
const BATCH: usize = 16;

operations! {
    /// `xs[i] *= c`.
    ///
    /// ```
    /// # use nimfield::{Nim16, slice};
    /// let mut xs = [3, 4, 7].map(Nim16::new);
    /// slice::scale(&mut xs, Nim16::new(4));
    /// assert_eq!(xs, [12, 6, 10].map(Nim16::new));
    /// ```
    pub fn scale<T: Field>(self, xs: &mut [T], c: T) {
        if is_inline::<T>(Work::Scaling, xs.len()) {
            return xs.iter_mut().for_each(|x| *x *= c);
        }
        self.scaled(xs, None, c, Scaling::Assign);
    }

    /// `acc[i] += xs[i] * c`.
    ///
    /// ```
    /// # use nimfield::{Nim16, slice};
    /// let mut acc = [1, 1].map(Nim16::new);
    /// slice::add_scaled(&mut acc, &[3, 4].map(Nim16::new), Nim16::new(4));
    /// assert_eq!(acc, [13, 7].map(Nim16::new));
    /// ```
    #[doc = unequal_lengths!()]
    pub fn add_scaled<T: Field>(self, acc: &mut [T], xs: &[T], c: T) {
        assert_same_length(acc, xs);
        if is_inline::<T>(Work::Scaling, acc.len()) {
            return acc.iter_mut().zip(xs).for_each(|(sum, &x)| *sum += x * c);
        }
        self.scaled(acc, Some(xs), c, Scaling::Add);
    }

    /// `low[i] += (low[i] + high[i]) * r`: the line through `low` at 0 and `high` at 1, taken at `r`.
    ///
    /// ```
    /// # use nimfield::{Nim16, slice};
    /// let mut low = [1, 5].map(Nim16::new);
    /// slice::fold(&mut low, &[2, 5].map(Nim16::new), Nim16::new(4));
    /// assert_eq!(low, [13, 5].map(Nim16::new));
    /// ```
    #[doc = unequal_lengths!()]
    pub fn fold<T: Field>(self, low: &mut [T], high: &[T], r: T) {
        assert_same_length(low, high);
        if is_inline::<T>(Work::Scaling, low.len()) {
            return low.iter_mut().zip(high).for_each(|(low, &high)| *low += (*low + high) * r);
        }
        self.scaled(low, Some(high), r, Scaling::Fold);
    }

    /// `acc[i] += terms[0][i] * weights[0] + terms[1][i] * weights[1] + ...`.
    ///
    /// ```
    /// # use nimfield::{Nim16, slice};
    /// let (a, b) = ([3, 4].map(Nim16::new), [1, 1].map(Nim16::new));
    /// let mut acc = [Nim16::ZERO; 2];
    /// slice::combine(&mut acc, &[&a, &b], &[4, 1].map(Nim16::new));
    /// assert_eq!(acc, [13, 7].map(Nim16::new));
    /// ```
    ///
    /// # Panics
    ///
    /// Unless each term has a weight and is as long as `acc`, before any write.
    pub fn combine<T: Field>(self, acc: &mut [T], terms: &[&[T]], weights: &[T]) {
        assert_one_weight_for_each(acc, terms, weights);
        if acc.len() < if size_of::<T>() == 1 && terms.len() >= 4 { 8 } else { 256 } {
            return terms.iter().zip(weights).for_each(|(term, &c)| self.add_scaled(acc, term, c));
        }
        self.combine_in_bands(acc, terms, weights);
    }
}

impl Backend {
    fn combine_in_bands<T: Field>(self, acc: &mut [T], terms: &[&[T]], weights: &[T]) {
        if size_of::<T>() == 1
            && terms.len() >= 4
            && let Some(kernels) = self.0.plane_kernels()
        {
            // A matrix of one row. Its sums stay in registers while a batch of terms passes.
            for (terms, weights) in terms.chunks(BATCH).zip(weights.chunks(BATCH)) {
                let mut rows: [&[u8]; BATCH] = [&[]; BATCH];
                rows.iter_mut().zip(terms).for_each(|(row, term)| *row = cast_slice(term));
                let (out, rows) = (&mut [cast_slice_mut(&mut *acc)], &rows[..terms.len()]);
                let product = ByteProduct { out, rows, adds: true, ..Default::default() };
                kernels.byte_product(&mut ByteProduct { weights: cast_slice(weights), ..product });
            }
            return;
        }
        // A band stays in the cache while the terms pass, and is long enough to repay each set-up.
        let cost = self.0.routes().of::<T>(Work::Scaling).long;
        let band =
            (4 * chunk_len::<T>()).max((32 * cost.setup / cost.each) as usize).next_power_of_two();
        for (index, acc) in acc.chunks_mut(band).enumerate() {
            for (term, &weight) in terms.iter().zip(weights) {
                self.add_scaled(acc, &term[index * band..][..acc.len()], weight);
            }
        }
    }

    #[inline(always)]
    fn scaled<T: Field>(self, out: &mut [T], xs: Option<&[T]>, value: T, form: Scaling) {
        let (len, constant) = (out.len(), Constant { value, prepared: None });
        T::scalings().of(self.0).run(len, Job::new(out, [xs], (form, constant)));
    }
}
