//! nimfield's matrices, polynomials and transforms as a contender. Mode `loop` is what a user would
//! write with the scalar operators.

use std::hint::black_box;
use std::io;
use std::time::Duration;

use nimfield::{Field, Gf64, Matrix, Nim8, Nim16, Nim32, Nim64, Nim128, Poly};
use nimfield_peers::{Request, random_elements, serve, shape};

fn main() -> io::Result<()> {
    serve(|request| match request.element {
        "Nim8" => time::<Nim8>(request),
        "Nim16" => time::<Nim16>(request),
        "Nim32" => time::<Nim32>(request),
        "Nim64" => time::<Nim64>(request),
        "Nim128" => time::<Nim128>(request),
        "Gf64" => time::<Gf64>(request),
        #[cfg(not(first_release))]
        "Gf128" => time::<nimfield::Gf128>(request),
        _ => None,
    })
}

fn time<T: Field>(request: &Request) -> Option<Duration> {
    let (operation, [m, k, n]) = shape(request);
    match operation {
        _ if operation.starts_with("poly_") => return time_polynomials::<T>(request),
        #[cfg(not(first_release))]
        "forward" | "plan" => return time_transform::<T>(request),
        _ => {}
    }
    let matrix = |seed, m, n| Matrix::new(m, n, random_elements::<T>(seed, m * n)).ok();
    let (a, b) = (matrix(1, m, k)?, matrix(2, k, n)?);
    Some(match (operation, request.mode) {
        ("matrix_mul", "loop") => request.time(|| plain_product(black_box(&a), &b)),
        ("matrix_mul", _) => request.time(|| black_box(&a).try_mul(&b)),
        ("transpose", "copy") => request.time(|| black_box(&a).clone()),
        ("transpose", _) => request.time(|| black_box(&a).transpose()),
        ("determinant", _) => request.time(|| black_box(&a).determinant()),
        ("inverse", _) => request.time(|| black_box(&a).inverse()),
        ("solve", "loop") => {
            assert_eq!(plain_solve(&a, b.row(0)), a.solve(b.row(0)).ok());
            request.time(|| plain_solve(black_box(&a), b.row(0)))
        }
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

#[cfg(not(first_release))]
fn time_transform<T: Field>(request: &Request) -> Option<Duration> {
    use nimfield::fft;
    let (operation, [rows, columns]) = shape(request);
    let len = if operation == "forward" { rows } else { rows * columns };
    // Where the allocator puts them changes the time by a third.
    let mut pool = random_elements::<T>(1, len + 64);
    let start = pool.as_ptr().align_offset(64);
    let xs = &mut pool[start..start + len];
    if operation == "forward" {
        return Some(request.time(|| fft::forward(black_box(&mut *xs), T::ZERO)));
    }
    let plan = fft::Plan::new(rows).ok()?;
    Some(request.time(|| plan.forward(black_box(&mut *xs), T::ZERO)))
}

fn time_polynomials<T: Field>(request: &Request) -> Option<Duration> {
    let (operation, [m, n]) = shape(request);
    let [a, b] = [(1, m), (2, n)].map(|(seed, len)| Poly::new(random_elements::<T>(seed, len)));
    let points = random_elements::<T>(3, n);
    Some(match &operation["poly_".len()..] {
        "mul" if request.mode == "loop" => {
            request.time(|| plain_poly_product(black_box(a.coefficients()), b.coefficients()))
        }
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

fn plain_product<T: Field>(a: &Matrix<T>, b: &Matrix<T>) -> Vec<T> {
    let (k, n) = (b.rows(), b.columns());
    let mut product = Vec::with_capacity(a.rows() * n);
    for row in a.as_slice().chunks_exact(k) {
        product.extend((0..n).map(|j| (0..k).map(|l| row[l] * b.as_slice()[l * n + j]).sum::<T>()));
    }
    product
}

fn plain_poly_product<T: Field>(a: &[T], b: &[T]) -> Vec<T> {
    let mut product = vec![T::ZERO; (a.len() + b.len()).saturating_sub(1)];
    for (i, &x) in a.iter().enumerate() {
        product[i..].iter_mut().zip(b).for_each(|(sum, &y)| *sum += x * y);
    }
    product
}

fn plain_solve<T: Field>(a: &Matrix<T>, b: &[T]) -> Option<Vec<T>> {
    let (n, mut entries) = (b.len(), Vec::<T>::with_capacity(b.len() * (b.len() + 1)));
    (0..n).for_each(|i| entries.extend(a.row(i).iter().chain([&b[i]])));
    eliminate(&mut entries, n + 1);
    let mut x = vec![T::ZERO; n];
    for (i, row) in entries.chunks(n + 1).enumerate().rev() {
        let known: T = (i + 1..n).map(|j| row[j] * x[j]).sum();
        x[i] = (row[n] + known) * row[i].inverse()?;
    }
    Some(x)
}

fn plain_rank<T: Field>(matrix: &Matrix<T>) -> usize {
    eliminate(&mut matrix.as_slice().to_vec(), matrix.columns())
}

/// Returns the rank.
fn eliminate<T: Field>(entries: &mut [T], width: usize) -> usize {
    let mut rank = 0;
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
            row[column] = T::ZERO;
            let pairs = row[column + 1..].iter_mut().zip(&pivot[column + 1..]);
            pairs.for_each(|(x, &p)| *x += p * factor);
        }
        rank += 1;
    }
    rank
}
