//! A winning move without a search: the proof that the tower rule agrees with the mex definition.
//!
//! x + u is less than x exactly when x has the top bit of u. A move at (x, y) changes the value by
//! u v for any such u and v, and every change whose top bit lies in x y can be made.

use nimfield_core::{Field, Nim64};

fn top_bit(x: Nim64) -> u64 {
    1 << x.get().ilog2()
}

/// Factors u v of `product` whose top bits lie in `x` and in `y`. That of `product` lies in x y.
pub(super) fn factor(product: Nim64, x: Nim64, y: Nim64) -> (Nim64, Nim64) {
    // x y is the sum of the products of their bits, so one of those has the wanted bit.
    let choose = |bits: Nim64, other: Nim64| {
        let mut singles = (0..64).map(|i| Nim64::new(bits.get() & 1 << i));
        singles.find(|&bit| (bit * other).get() & top_bit(product) != 0).expect("x y has the bit")
    };
    let x = choose(x, y);
    let y = choose(y, x);
    if x < y {
        let (v, u) = factor(product, y, x);
        return (u, v);
    } else if y == Nim64::ONE {
        return (product, y);
    }

    // Everything now lies in the field of the Fermat 2-power X = 2^half, and x is x1 X.
    let half = 1 << x.get().ilog2().ilog2();
    let split = |z: Nim64| (Nim64::new(z.get() % (1 << half)), Nim64::new(z.get() >> half));
    let join = |low: Nim64, high: Nim64| Nim64::new(low.get() | high.get() << half);
    let ((low, high), (_, x1), (y0, y1)) = (split(product), split(x), split(y));
    if y1 == Nim64::ZERO {
        let (u1, v) = factor(high, x1, y0);
        return (join(low / v, u1), v);
    }

    // With u = u1 (a + X), v = v1 (b + X) and w = u1 v1, the tower rule asks for
    // a + b = high / w + 1 and a b = low / w + t. Choose w so that the half field has such a and b.
    let t = Nim64::new(1 << (half - 1));
    let w = if high == Nim64::ZERO { factor(low, x1 * y1, t).0 } else { high };
    let [a, b] = Nim64::quadratic_roots(high / w + Nim64::ONE, low / w + t).expect("w gives roots");
    let (u1, v1) = factor(w, x1, y1);
    (join(a * u1, u1), join(b * v1, v1))
}
