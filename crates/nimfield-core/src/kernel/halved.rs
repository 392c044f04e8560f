//! Slices of `Nim128`: one step of the tower rule, over a back end's `Nim64` kernels.

use super::{Kernels, each};
use crate::{Field, Nim64, Nim128};

const CHUNK: usize = 128;
const TOP: Nim64 = Nim64::new(1 << 63);

/// The low halves of a chunk, the sums of its halves, and its high halves.
struct Parts([[Nim64; CHUNK]; 3]);

impl Parts {
    const ZERO: Self = Self([[Nim64::ZERO; CHUNK]; 3]);

    fn fill(&mut self, chunk: &[Nim128]) -> [&mut [Nim64]; 3] {
        let [low, sum, high] = self.0.each_mut().map(|part| &mut part[..chunk.len()]);
        for (i, x) in chunk.iter().enumerate() {
            (low[i], high[i]) = x.split();
            sum[i] = low[i] + high[i];
        }
        [low, sum, high]
    }
}

/// From the products of the parts, the last already multiplied by the top.
fn product(low: Nim64, middle: Nim64, high: Nim64) -> Nim128 {
    Nim128::join(low + high, low + middle)
}

fn write_products(
    out: &mut [Nim128],
    [low, middle, high]: [&mut [Nim64]; 3],
    f: impl Fn(Nim128, Nim128) -> Nim128,
) {
    for (((out, &low), &middle), &high) in out.iter_mut().zip(&*low).zip(&*middle).zip(&*high) {
        *out = f(*out, product(low, middle, high));
    }
}

pub(crate) struct Halved<K>(pub(crate) K);

impl<K: Kernels<Nim64>> Halved<K> {
    /// Replaces `out` by `f(out, c * xs)`. Without `xs`, `out` is the factor.
    fn scale_into(
        &self,
        out: &mut [Nim128],
        xs: Option<&[Nim128]>,
        c: Nim128,
        f: impl Fn(Nim128, Nim128) -> Nim128,
    ) {
        let (low, high) = c.split();
        let constants = [low, low + high, high * TOP];
        let (mut parts, mut xs) = (Parts::ZERO, xs.unwrap_or_default().chunks(CHUNK));
        for out in out.chunks_mut(CHUNK) {
            let mut parts = parts.fill(xs.next().unwrap_or(out));
            parts.iter_mut().zip(constants).for_each(|(part, c)| self.0.scale(part, c));
            write_products(out, parts, &f);
        }
    }
}

impl<K: Kernels<Nim64>> Kernels<Nim128> for Halved<K> {
    fn add(&self, out: &mut [Nim128], a: &[Nim128], b: &[Nim128]) {
        self.0.add(bytemuck::cast_slice_mut(out), bytemuck::cast_slice(a), bytemuck::cast_slice(b));
    }

    fn mul(&self, out: &mut [Nim128], a: Option<&[Nim128]>, b: &[Nim128]) {
        let (mut left, mut right) = (Parts::ZERO, Parts::ZERO);
        let mut a = a.unwrap_or_default().chunks(CHUNK);
        for (out, b) in out.chunks_mut(CHUNK).zip(b.chunks(CHUNK)) {
            let mut parts = left.fill(a.next().unwrap_or(out));
            parts.iter_mut().zip(right.fill(b)).for_each(|(a, b)| self.0.mul(a, None, b));
            self.0.scale(parts[2], TOP);
            write_products(out, parts, |_, product| product);
        }
    }

    fn scale(&self, xs: &mut [Nim128], c: Nim128) {
        self.scale_into(xs, None, c, |_, product| product);
    }

    fn add_scaled(&self, acc: &mut [Nim128], xs: &[Nim128], c: Nim128) {
        self.scale_into(acc, Some(xs), c, |sum, product| sum + product);
    }

    fn dot(&self, a: &[Nim128], b: &[Nim128]) -> Nim128 {
        let (mut left, mut right, mut sums) = (Parts::ZERO, Parts::ZERO, [Nim64::ZERO; 3]);
        for (a, b) in a.chunks(CHUNK).zip(b.chunks(CHUNK)) {
            for ((sum, a), b) in sums.iter_mut().zip(left.fill(a)).zip(right.fill(b)) {
                *sum += self.0.dot(a, b);
            }
        }
        product(sums[0], sums[1], sums[2] * TOP)
    }

    /// The conjugate over the norm.
    fn invert(&self, xs: &mut [Nim128]) {
        let (mut parts, mut squares) = (Parts::ZERO, [Nim64::ZERO; CHUNK]);
        for chunk in xs.chunks_mut(CHUNK) {
            let [norm, sum, high] = parts.fill(chunk);
            each::update(&mut squares, high, |_, x| x.square());
            self.0.mul(norm, None, sum);
            self.0.add_scaled(norm, &squares[..chunk.len()], TOP);
            self.0.invert(norm);
            self.0.mul(sum, None, norm);
            self.0.mul(high, None, norm);
            for ((x, &low), &high) in chunk.iter_mut().zip(&*sum).zip(&*high) {
                *x = Nim128::join(low, high);
            }
        }
    }

    fn vector_length(&self, length: usize) -> usize {
        self.0.vector_length(length)
    }
}
