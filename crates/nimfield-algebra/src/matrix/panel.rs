//! A growing list of vectors, laid out for the kernel that combines them fastest.

use alloc::vec;
use alloc::vec::Vec;

use nimfield_core::{Field, slice};

use super::product::add_rows;
use super::strategy::{for_each_band, prefers_dot};

/// Vectors of one width. Entry `i` of vector `k` is at `k * vector_step + i * entry_step`.
pub(super) struct Panel<T> {
    entries: Vec<T>,
    length: usize,
    vector_step: usize,
    entry_step: usize,
}

impl<T: Field> Panel<T> {
    /// Room for `depth` vectors of `width` entries.
    pub fn new(depth: usize, width: usize) -> Self {
        let (vector_step, entry_step) =
            if prefers_dot::<T>(depth, width) { (1, depth) } else { (width, 1) };
        Self { entries: vec![T::ZERO; depth * width], length: 0, vector_step, entry_step }
    }

    pub fn get(&self, vector: usize, i: usize) -> T {
        self.entries[vector * self.vector_step + i * self.entry_step]
    }

    /// Appends the vector that is zero before entry `start`, and `tail` from there on.
    pub fn push(&mut self, start: usize, tail: &[T]) {
        for (i, &x) in (start..).zip(tail) {
            self.entries[self.length * self.vector_step + i * self.entry_step] = x;
        }
        self.length += 1;
    }

    /// Exchanges two entries in every vector.
    pub fn swap(&mut self, i: usize, j: usize) {
        for base in (0..self.length).map(|vector| vector * self.vector_step) {
            self.entries.swap(base + i * self.entry_step, base + j * self.entry_step);
        }
    }

    /// Entry `i` of every vector, gathered in `buffer` unless they lie side by side.
    pub fn across<'a>(&'a self, i: usize, buffer: &'a mut Vec<T>) -> &'a [T] {
        if self.vector_step == 1 {
            return &self.entries[i * self.entry_step..][..self.length];
        }
        buffer.clear();
        buffer.extend((0..self.length).map(|vector| self.get(vector, i)));
        buffer
    }

    /// Adds to `out` the vectors from entry `start` on, each times its weight.
    pub fn add_combination(&self, out: &mut [T], start: usize, weights: &[T]) {
        for_each_band(out, 1, weights.len(), |first, band| {
            let entries = &self.entries[(start + first) * self.entry_step..];
            if self.entry_step == 1 {
                return add_rows(band, entries, self.vector_step, weights);
            }
            for (i, out) in band.iter_mut().enumerate() {
                *out += slice::dot(&entries[i * self.entry_step..][..weights.len()], weights);
            }
        });
    }
}
