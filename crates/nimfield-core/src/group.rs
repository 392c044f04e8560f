//! The multiplicative group: orders and discrete logarithms.
//!
//! Its size 2^BITS - 1 is a product of Fermat numbers, and no prime divides it twice. So a
//! logarithm is one small logarithm for each prime (Pohlig and Hellman).

use core::array;

use crate::arithmetic::Arithmetic;

/// The prime factors of the Fermat numbers 3, 5, 17, ..., 2^64 + 1.
const PRIMES: [u64; 9] = [3, 5, 17, 257, 65537, 641, 6_700_417, 274_177, 67_280_421_310_721];

fn group_size<T: Arithmetic>() -> u128 {
    u128::MAX >> (128 - T::WIDTH)
}

/// The primes of a divisor of the group's size.
pub fn prime_factors(divisor: u128) -> impl Iterator<Item = u128> {
    PRIMES.into_iter().map(u128::from).filter(move |&prime| divisor.is_multiple_of(prime))
}

pub(crate) fn order<T: Arithmetic>(x: T) -> Option<u128> {
    let size = group_size::<T>();
    let needed = prime_factors(size).filter(|prime| x.to_the(size / prime) != T::UNIT);
    (x != T::NIL).then(|| needed.product())
}

pub(crate) fn log<T: Arithmetic>(x: T, base: T) -> Option<u128> {
    let Some(order) = order(base) else {
        // The powers of zero are 1, 0, 0, ...
        return [T::UNIT, T::NIL]
            .into_iter()
            .zip(0..)
            .find_map(|(power, n)| (power == x).then_some(n));
    };
    // The group is cyclic, so the powers of `base` are all the roots of unity of its order.
    if x.to_the(order) != T::UNIT {
        return None;
    }
    let (mut exponent, mut modulus) = (0, 1);
    for prime in prime_factors(order) {
        let residue = prime_log(x.to_the(order / prime), base.to_the(order / prime), prime);
        // The Chinese remainder theorem, one prime at a time.
        exponent += modulus * divide_modulo(residue + prime - exponent % prime, modulus, prime);
        modulus *= prime;
    }
    Some(exponent)
}

/// The logarithm of a power of `base`, whose order is `prime`.
fn prime_log<T: Arithmetic>(x: T, base: T, prime: u128) -> u128 {
    let found = if prime < 1000 {
        let powers = core::iter::successors(Some(T::UNIT), |&power| Some(power * base));
        (0..prime).zip(powers).find_map(|(n, power)| (power == x).then_some(n))
    } else {
        (0..).find_map(|seed| rho(x, base, prime, seed))
    };
    found.expect("x is a power of the base")
}

/// x^`of_x` base^`of_base`.
#[derive(Clone, Copy)]
struct Point<T> {
    value: T,
    of_x: u128,
    of_base: u128,
}

/// Pollard's rho: a pseudo-random walk meets itself after about sqrt(`prime`) steps, and the two
/// ways to the meeting point give an equation. About one seed in `prime` gives a useless one.
fn rho<T: Arithmetic>(x: T, base: T, prime: u128, seed: u64) -> Option<u128> {
    const STRIDES: usize = 16;
    let mut state = seed;
    let mut random = || {
        state = state.wrapping_add(1);
        u128::from(scramble(scramble(state) >> 7)) % prime
    };
    let strides: [Point<T>; STRIDES] = array::from_fn(|_| {
        let (of_x, of_base) = (random(), random());
        Point { value: x.to_the(of_x) * base.to_the(of_base), of_x, of_base }
    });
    // Each lane keeps the least value so far of those that hash to it. The cycle's least in some
    // lane is soon kept, and is met again one lap later (after Nivasch).
    let mut marks: [Option<Point<T>>; 4 * STRIDES] = [None; 4 * STRIDES];
    let mut point = strides[0];
    for step in 1_u64.. {
        let hash = (scramble(point.value.raw_bits() as u64) >> 48) as usize;
        let mark = &mut marks[hash / STRIDES % (4 * STRIDES)];
        match *mark {
            Some(mark) if mark.value == point.value => {
                let slope = (point.of_x - mark.of_x) % prime;
                let rise = prime - (point.of_base - mark.of_base) % prime;
                return (slope != 0).then(|| divide_modulo(rise, slope, prime));
            }
            Some(mark) if mark.value < point.value => {}
            _ => *mark = Some(point),
        }
        // A mark on the way into the cycle is never met again, so drop them ever more rarely.
        if step.is_power_of_two() {
            marks = [None; 4 * STRIDES];
        }
        let stride = strides[hash % STRIDES];
        point = Point {
            value: point.value * stride.value,
            of_x: point.of_x + stride.of_x,
            of_base: point.of_base + stride.of_base,
        };
    }
    None
}

/// Fibonacci hashing: the high bits depend on all the bits of `word`.
#[inline]
pub fn scramble(word: u64) -> u64 {
    word.wrapping_mul(0x9e37_79b9_7f4a_7c15)
}

/// `numerator / denominator` modulo a prime below 2^64, by Fermat's little theorem.
pub fn divide_modulo(numerator: u128, denominator: u128, prime: u128) -> u128 {
    let (mut quotient, mut square) = (numerator % prime, denominator % prime);
    for bit in 0..=prime.ilog2() {
        if (prime - 2) >> bit & 1 == 1 {
            quotient = quotient * square % prime;
        }
        square = square * square % prime;
    }
    quotient
}
