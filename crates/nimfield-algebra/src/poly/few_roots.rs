//! Roots at low degrees: a closed form for a cubic, and Berlekamp's traces for the next few dozen.

use alloc::vec;
use alloc::vec::Vec;
use core::iter::successors;

use nimfield_core::internal::{self, is_nimber};
use nimfield_core::{Backend, Field, Gf128, Nim128};

use super::Poly;
use crate::hash::scattered;
use crate::working::{from_gf64, to_gf64};

/// The roots of x³ + a x² + b x + c, perhaps with repeats.
///
/// With x = y + a it is y³ + p y + q, and with y = √p (w + 1/w) it is w³ + 1/w³ = t. A cube root is
/// a power, and w^e + 1/w^e is a polynomial in w + 1/w, so w may lie outside the field.
pub(super) fn of_cubic<T: Field>(a: T, b: T, c: T) -> impl Iterator<Item = T> {
    let (p, q) = (a.square() + b, a * b + c);
    // Three divides the group's order just once, so cubing permutes the cubes.
    let cubes = (u128::MAX >> (128 - T::BITS)) / 3;
    let a_third = if cubes % 3 == 2 { (cubes + 1) / 3 } else { (2 * cubes + 1) / 3 };
    let y = if p == T::ZERO || q == T::ZERO {
        q.pow_u128(a_third)
    } else {
        let root = p.sqrt();
        let t = q / (root * p);
        // Outside the field, the order of w³ divides 2^BITS + 1.
        let exponent = if (T::ONE / t).trace() { cubes + 1 } else { a_third };
        let step = |[low, high]: [T; 2], bit: u32| match exponent >> bit & 1 {
            0 => [low.square(), low * high + t],
            _ => [low * high + t, high.square()],
        };
        root * (0..=exponent.ilog2()).rev().fold([T::ZERO, t], step)[0]
    };
    let others = || T::quadratic_roots(y, y.square() + p).into_iter().flatten();
    let roots = ((y.square() + p) * y == q).then(|| others().chain([y]));
    roots.into_iter().flatten().map(move |y| y + a)
}

/// The distinct roots of a monic polynomial of degree two or more.
pub(super) fn by_traces<T: Field>(backend: Backend, f: &Poly<T>, seed: &mut u64) -> Vec<T> {
    // No proper subfield holds it, so its powers are a basis.
    let weight = successors(Some(T::ZERO), |_| Some(scattered::<T>(seed)))
        .find(|weight| weight.split().1 != T::Half::ZERO)
        .unwrap_or(T::GENERATOR);
    if const { !is_nimber::<T>() || T::BITS < 32 } || !internal::is_carryless(backend) {
        split(backend, f, weight, T::BITS)
    } else if const { T::BITS == 128 } {
        let enter = |&x: &T| Gf128::from(Nim128::from_low_bits(x.get().into()));
        let roots =
            split(backend, &f.coefficients.iter().map(enter).collect(), enter(&weight), 128);
        roots.into_iter().map(|x| T::from_low_bits(Nim128::from(x).get())).collect()
    } else {
        let (f, weight) = (to_gf64(backend, &f.coefficients), to_gf64(backend, &[weight])[0]);
        from_gf64(backend, &split(backend, &Poly::new(f), weight, T::BITS))
    }
}

/// The roots in the subfield of `bits` bits. There the trace of w x is 0 or 1, so its gcd with a
/// factor parts the roots in two. Each round takes the next power of `weight` for w.
fn split<T: Field>(backend: Backend, f: &Poly<T>, weight: T, bits: u32) -> Vec<T> {
    let (bits, (squares, last)) = (bits as usize, repeated_squares(backend, f, bits as usize));
    let conjugates = Vec::from_iter(successors(Some(weight), |w| Some(w.square())).take(bits));
    let (mut weights, mut roots) = (conjugates.clone(), Vec::with_capacity(f.len()));
    let mut factors = vec![f.gcd(&(last + Poly::monomial(1)))];
    loop {
        factors.retain(|factor| {
            match factor.coefficients[..] {
                [_] => {}
                [root, _] => roots.push(root),
                [c, b, _] => roots.extend(T::quadratic_roots(b, c).into_iter().flatten()),
                _ => return true,
            }
            false
        });
        if factors.is_empty() {
            return roots;
        }
        let trace = Poly::from_iter(squares.chunks(bits).map(|row| backend.dot(row, &weights)));
        for index in 0..factors.len() {
            let part = factors[index].gcd(&trace);
            if (2..factors[index].len()).contains(&part.len()) {
                let rest = core::mem::take(&mut factors[index]).divide(&part).0;
                factors[index] = part;
                factors.push(rest);
            }
        }
        backend.mul_assign(&mut weights, &conjugates);
    }
}

/// x, x², x⁴, ... modulo `f` as the `count` columns of a matrix, and the next of them.
fn repeated_squares<T: Field>(backend: Backend, f: &Poly<T>, count: usize) -> (Vec<T>, Poly<T>) {
    // A square has only even powers, and just the upper half of those must be reduced.
    let degree = f.len() - 1;
    let (kept, reduced) = (degree.div_ceil(2), degree / 2);
    let (mut remainders, mut power) =
        (vec![T::ZERO; degree * reduced], f.coefficients[..degree].to_vec());
    for exponent in degree..2 * degree - 1 {
        if exponent % 2 == 0 {
            let column = remainders[exponent / 2 - kept..].iter_mut().step_by(reduced);
            column.zip(&power).for_each(|(entry, &c)| *entry = c);
        }
        let top = power[degree - 1];
        power.copy_within(..degree - 1, 1);
        power[0] = T::ZERO;
        backend.add_scaled(&mut power, &f.coefficients[..degree], top);
    }
    let (mut columns, mut squares) = (vec![T::ZERO; degree * count], vec![T::ZERO; degree]);
    power.fill(T::ZERO);
    power[1] = T::ONE;
    for column in 0..count {
        for ((row, square), &c) in columns.chunks_exact_mut(count).zip(&mut squares).zip(&power) {
            (row[column], *square) = (c, c.square());
        }
        for (place, (c, row)) in power.iter_mut().zip(remainders.chunks_exact(reduced)).enumerate()
        {
            let own = if place % 2 == 0 { squares[place / 2] } else { T::ZERO };
            *c = own + backend.dot(row, &squares[kept..]);
        }
    }
    (columns, Poly::new(power))
}
