//! nimfield's matrices and polynomials as a contender. A matrix's length is its side.
//!
//! `algebra` does not turn on rayon, so everything runs on one thread.

use std::hint::black_box;
use std::io;
use std::time::Duration;

use nimfield::{Field, Gf64, Matrix, Nim8, Nim16, Nim32, Nim64, Nim128, Poly};
use nimfield_peers::{Request, random_elements, serve};

fn main() -> io::Result<()> {
    serve(|request| match request.element {
        "Nim8" => time::<Nim8>(request),
        "Nim16" => time::<Nim16>(request),
        "Nim32" => time::<Nim32>(request),
        "Nim64" => time::<Nim64>(request),
        "Nim128" => time::<Nim128>(request),
        "Gf64" => time::<Gf64>(request),
        _ => None,
    })
}

fn time<T: Field>(request: &Request) -> Option<Duration> {
    let n = request.length;
    if let Some(operation) = request.operation.strip_prefix("poly_") {
        return time_polynomials::<T>(request, operation);
    }
    let matrix = |seed| Matrix::new(n, n, random_elements::<T>(seed, n * n)).ok();
    let (a, b) = (matrix(1)?, matrix(2)?);
    Some(match (request.operation, request.mode) {
        ("matrix_mul", _) => request.time(|| black_box(&a).try_mul(&b)),
        ("transpose", "copy") => request.time(|| black_box(&a).clone()),
        ("transpose", _) => request.time(|| black_box(&a).transpose()),
        ("determinant", _) => request.time(|| black_box(&a).determinant()),
        ("inverse", _) => request.time(|| black_box(&a).inverse()),
        ("solve", _) => request.time(|| black_box(&a).solve(b.row(0))),
        ("mul_vector", _) => request.time(|| black_box(&a).mul_vector(b.row(0))),
        ("rank", "loop") => {
            assert_eq!(plain_rank(&a), a.rank());
            request.time(|| plain_rank(black_box(&a)))
        }
        ("rank", _) => request.time(|| black_box(&a).rank()),
        _ => return None,
    })
}

fn time_polynomials<T: Field>(request: &Request, operation: &str) -> Option<Duration> {
    let n = request.length;
    let [a, b] = [1, 2].map(|seed| Poly::new(random_elements::<T>(seed, n)));
    let points = random_elements::<T>(3, n);
    Some(match operation {
        "mul" => request.time(|| black_box(&a) * &b),
        "div_rem" => {
            let dividend = Poly::new(random_elements::<T>(4, 2 * n));
            request.time(|| black_box(&dividend).div_rem(&b))
        }
        "gcd" => request.time(|| black_box(&a).gcd(&b)),
        "evaluate" => request.time(|| black_box(&a).evaluate(points[0])),
        "evaluate_many" => request.time(|| black_box(&a).evaluate_many(&points)),
        "interpolate" => request.time(|| {
            Poly::interpolate(black_box(&points), a.coefficients()).expect("distinct points")
        }),
        "roots" => {
            let split = Poly::from_roots(&points);
            request.time(|| black_box(&split).roots())
        }
        _ => return None,
    })
}

/// The elimination that a user would write with the scalar operators.
fn plain_rank<T: Field>(matrix: &Matrix<T>) -> usize {
    let (mut entries, width, mut rank) = (matrix.as_slice().to_vec(), matrix.columns(), 0);
    for column in 0..width {
        let rest = &mut entries[rank * width..];
        let Some(found) = rest.chunks(width).position(|row| row[column] != T::ZERO) else {
            continue;
        };
        (column..width).for_each(|j| rest.swap(j, found * width + j));
        let (pivot, below) = rest.split_at_mut(width);
        let inverse = T::ONE / pivot[column];
        for row in below.chunks_mut(width) {
            let factor = row[column] * inverse;
            let pairs = row[column + 1..].iter_mut().zip(&pivot[column + 1..]);
            pairs.for_each(|(x, &p)| *x += p * factor);
        }
        rank += 1;
    }
    rank
}
