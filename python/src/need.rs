//! The bytes that work on polynomials needs, from the lengths of its operands.

use pyo3::PyResult;

use crate::memory;

/// No back end takes a transform to divide by a polynomial this short, or to evaluate one that is four
/// times as long.
const SHORT: usize = 32;

#[derive(Clone, Copy)]
pub struct Need {
    /// The bytes of an element.
    pub width: usize,
}

impl Need {
    /// Checks that there is room for a few copies of the operands, and for `bytes` more.
    pub fn ask(self, coefficients: usize, bytes: usize) -> PyResult<()> {
        memory::ask::<u8>(4, coefficients.saturating_mul(self.width).saturating_add(bytes / 4))
    }

    /// Its length is a power of two, and elements are widened until they can number its points.
    fn transform(self, len: usize) -> usize {
        let least = if len <= 1 << 16 { 2 } else { 4 };
        len.next_power_of_two().saturating_mul(self.width.max(least))
    }

    /// A long factor is cut into pieces that suit the short one.
    pub fn product(self, a: usize, b: usize) -> usize {
        self.transform((a + b).min(4 * a.min(b))).saturating_mul(4)
    }

    /// A short divisor or quotient takes long division. Otherwise the quotient is a product.
    pub fn division(self, a: usize, b: usize) -> usize {
        let quotient = a.saturating_sub(b);
        if quotient.min(b) <= SHORT {
            0
        } else {
            self.product(quotient, quotient).max(self.product(quotient, b))
        }
    }

    /// Many products, in a recursion.
    pub fn products(self, len: usize) -> usize {
        self.transform(len).saturating_mul(16)
    }

    /// A tree of products has a copy at each level.
    pub fn tree(self, len: usize) -> usize {
        self.products(len)
            .saturating_add((len.max(1).ilog2() as usize * self.width).saturating_mul(len))
    }

    pub fn power(self, len: usize, degree: usize) -> usize {
        degree.saturating_mul(4 * self.width).saturating_add(self.product(len, degree))
    }

    /// The points are taken as many at a time as there are coefficients.
    pub fn evaluation(self, len: usize, points: usize) -> usize {
        let least = len.min(points);
        if least <= 4 * SHORT { 0 } else { self.division(len, points).max(self.tree(least)) }
    }

    pub fn euclid(self, a: usize, b: usize) -> usize {
        self.division(a.max(b), a.min(b)).max(self.products(a.min(b)))
    }

    /// It also holds a matrix of four cofactors, which grow as long as the operands.
    pub fn extended_euclid(self, a: usize, b: usize) -> usize {
        self.euclid(a, b).saturating_add((a + b).saturating_mul(8 * self.width))
    }

    /// The search evaluates at eight points for each coefficient, or else at the whole field.
    pub fn roots(self, len: usize) -> usize {
        let points = len.next_power_of_two().saturating_mul(8).min(1 << (8 * self.width).min(30));
        points.saturating_mul(8 * self.width)
    }

    /// The search for factors of each degree holds matrices of n by 4 √n.
    pub fn search_by_degree(self, len: usize) -> usize {
        (24 * len.isqrt() * self.width).saturating_mul(len).saturating_add(self.products(len))
    }
}
