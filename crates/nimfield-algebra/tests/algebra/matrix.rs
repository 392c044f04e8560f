//! `Matrix` against schoolbook algorithms on the oracle's products.

use std::cmp::Ordering;

use nimfield_algebra::{Matrix, MatrixError, Poly};
use nimfield_core::{Field, Gf64, Nim8, Nim64};

use crate::common::{elements, oracle_mul};

fn random<T: Field>(rows: usize, columns: usize, seed: u64) -> Matrix<T> {
    let entries = elements(seed).take(rows * columns);
    Matrix::new(rows, columns, Vec::from_iter(entries)).unwrap()
}

/// Repeats and zeros among the columns, and zeros that force rows to be exchanged.
fn awkward<T: Field>(rows: usize, columns: usize) -> Matrix<T> {
    let source = random::<T>(rows, columns, 3);
    let entry = |i: usize, j: usize| match j % 7 {
        _ if i + j < rows / 2 => T::ZERO,
        2 => T::ZERO,
        5 => source[(i, j - 1)],
        _ => source[(i, j)],
    };
    Matrix::from_fn(rows, columns, entry).unwrap()
}

fn naive_product<T: Field>(a: &Matrix<T>, b: &Matrix<T>) -> Matrix<T> {
    let entry = |i, j| (0..a.columns()).map(|k| oracle_mul(a[(i, k)], b[(k, j)])).sum();
    Matrix::from_fn(a.rows(), b.columns(), entry).unwrap()
}

/// The rank, and the product of the pivots.
fn naive_elimination<T: Field>(a: &Matrix<T>) -> (usize, T) {
    let mut rows = Vec::from_iter((0..a.rows()).map(|i| a.row(i).to_vec()));
    let mut product = T::ONE;
    for j in 0..a.columns() {
        let Some(i) = rows.iter().position(|row| row[j] != T::ZERO) else { continue };
        let pivot = rows.remove(i);
        let inverse = pivot[j].inverse().unwrap();
        assert_eq!(oracle_mul(inverse, pivot[j]), T::ONE);
        product = oracle_mul(product, pivot[j]);
        for row in &mut rows {
            let factor = oracle_mul(row[j], inverse);
            row.iter_mut().zip(&pivot).skip(j).for_each(|(x, &p)| *x += oracle_mul(factor, p));
        }
    }
    (a.rows() - rows.len(), product)
}

#[test]
fn products_and_transposes_match_their_definitions() {
    fn check<T: Field>() {
        let empty = [(0, 0, 0), (0, 3, 2), (3, 0, 2), (3, 2, 0)];
        let full = [(1, 1, 1), (5, 4, 6), (13, 17, 33), (3, 70, 1), (4, 300, 9), (2, 2, 2100)];
        for (rows, depth, width) in empty.into_iter().chain(full) {
            let (a, b) = (random::<T>(rows, depth, 1), random::<T>(depth, width, 2));
            assert_eq!(a.try_mul(&b), Ok(naive_product(&a, &b)), "{rows} {depth} {width}");
            assert_eq!(Ok(a.transpose()), Matrix::from_fn(depth, rows, |i, j| a[(j, i)]));
            let x = random::<T>(depth, 1, 4);
            assert_eq!(a.mul_vector(x.as_slice()), Ok(naive_product(&a, &x).into_vec()));
        }
    }
    in_every_field!(check);
}

/// The method changes with the shape, and so does the way that a small product is done.
#[test]
fn products_of_drawn_shapes_match_the_definition() {
    fn check<T: Field>() {
        let mut sides = elements::<Nim8>(11).map(|x| 1.0163_f64.powi(x.get().into()) as usize);
        let drawn = std::iter::repeat_with(|| [(); 3].map(|()| sides.next().unwrap()));
        for [rows, depth, width] in drawn.filter(|[m, k, n]| m * k * n < 1000).take(40) {
            let (a, b) = (random::<T>(rows, depth, 1), random::<T>(depth, width, 2));
            assert_eq!(a.try_mul(&b), Ok(naive_product(&a, &b)), "{rows} {depth} {width}");
        }
    }
    in_every_field!(check);
}

#[test]
fn the_rank_is_that_of_plain_elimination_and_the_null_space_fills_the_rest() {
    fn check<T: Field>() {
        for (rows, columns) in [
            (0, 0),
            (0, 3),
            (3, 0),
            (1, 1),
            (1, 5),
            (5, 1),
            (3, 40),
            (40, 6),
            (18, 18),
            (20, 35),
            (35, 20),
        ] {
            let thin =
                random::<T>(rows, rows / 2, 5).try_mul(&random(rows / 2, columns, 6)).unwrap();
            for a in [random(rows, columns, 7), awkward(rows, columns), thin] {
                let (rank, basis) = (naive_elimination(&a).0, a.null_space().unwrap());
                assert_eq!(a.rank(), rank, "{rows} by {columns}");
                assert_eq!((basis.rows(), basis.rank()), (columns - rank, columns - rank));
                assert_eq!(a.try_mul(&basis.transpose()), Matrix::zeros(rows, columns - rank));
            }
        }
    }
    in_every_field!(check);
}

#[test]
fn a_square_matrix_is_inverted_and_solved_exactly_when_its_determinant_is_not_zero() {
    fn check<T: Field>() {
        for size in [0, 1, 2, 3, 4, 12, 17, 34] {
            let dense = random::<T>(size, size, 8);
            let hollow = |i, j| if i + j < size / 2 { T::ZERO } else { dense[(i, j)] };
            for a in [Matrix::from_fn(size, size, hollow).unwrap(), awkward(size, size), dense] {
                let (rank, pivots) = naive_elimination(&a);
                let x = random::<T>(size, 1, 9);
                let solution = a.solve(naive_product(&a, &x).as_slice());
                if rank == size {
                    assert_eq!(a.determinant(), Ok(pivots));
                    assert_eq!(a.try_mul(&a.inverse().unwrap()), Matrix::identity(size));
                    assert_eq!(solution, Ok(x.into_vec()));
                } else {
                    assert_eq!(a.determinant(), Ok(T::ZERO));
                    assert_eq!(a.inverse(), Err(MatrixError::Singular));
                    assert_eq!(solution, Err(MatrixError::Singular));
                }
            }
        }
    }
    in_every_field!(check);
}

#[test]
fn there_are_181_440_invertible_3_by_3_matrices_over_the_four_smallest_nimbers() {
    let matrix =
        |bits: u32| Matrix::from_fn(3, 3, |i, j| Nim8::new((bits >> (6 * i + 2 * j)) as u8 & 3));
    let invertible = (0..1 << 18).filter(|&bits| matrix(bits).unwrap().rank() == 3);
    assert_eq!(invertible.count(), (64 - 1) * (64 - 4) * (64 - 16));
}

#[test]
fn work_large_enough_for_tiles_and_threads_is_right() {
    let (a, b) = (random::<Nim8>(7, 20, 1), random(20, 17_000, 2));
    assert_eq!(a.try_mul(&b).unwrap().transpose(), b.transpose().try_mul(&a.transpose()).unwrap());

    let (a, b, x) = (random::<Nim64>(71, 90, 1), random(90, 67, 2), random(67, 1, 3));
    assert_eq!(
        naive_product(&a.try_mul(&b).unwrap(), &x),
        naive_product(&a, &naive_product(&b, &x))
    );

    for (rank, columns) in [(9, 40_000), (20, 20_000)] {
        let wide = random::<Gf64>(rank + 3, rank, 4).try_mul(&random(rank, columns, 5)).unwrap();
        assert_eq!((wide.rank(), wide.transpose().rank()), (rank, rank));
    }
}

#[test]
fn wrong_shapes_are_errors_that_name_them() {
    let a = random::<Nim64>(2, 3, 1);
    let mismatch = a.try_mul(&a).unwrap_err();
    assert_eq!(mismatch.to_string(), "a 2 by 3 matrix does not fit a 2 by 3 operand");
    let short = |left| Err(MatrixError::ShapeMismatch { left, right: (1, 1) });
    assert_eq!(a.mul_vector(&[Nim64::ONE]), short((2, 3)));
    assert_eq!(random(2, 2, 1).solve(&[Nim64::ONE]), short((2, 2)));
    let errors = [a.determinant().err(), a.inverse().err(), a.solve(&[Nim64::ONE; 2]).err()];
    assert_eq!(errors, [Some(MatrixError::NotSquare { shape: (2, 3) }); 3]);
    let count = MatrixError::EntryCount { shape: (2, 2), entries: 3 };
    assert_eq!(Matrix::new(2, 2, [Nim8::ONE; 3]), Err(count));
}

#[test]
fn huge_dimensions_cost_nothing_when_empty_and_are_refused_otherwise() {
    const HUGE: usize = usize::MAX / 2 + 1;
    let too_large = |shape| Some(MatrixError::TooLarge { shape });
    assert!(Matrix::<Nim8>::new(HUGE, 2, []).is_err());
    assert_eq!(Matrix::<Nim64>::zeros(HUGE, 1).err(), too_large((HUGE, 1)));
    let tall = Matrix::from_fn(HUGE, 0, |_, _| Nim64::ONE).unwrap();
    let wide = tall.transpose();
    assert_eq!((tall.rank(), wide.rank(), &wide.transpose()), (0, 0, &tall));
    assert_eq!(
        [wide.try_mul(&tall), tall.null_space()],
        [Matrix::zeros(0, 0), Matrix::zeros(0, 0)]
    );
    assert_eq!([tall.try_mul(&wide).err(), wide.null_space().err()], [too_large((HUGE, HUGE)); 2]);
    assert_eq!(tall.mul_vector(&[]).err(), too_large((HUGE, 1)));
}

#[test]
#[should_panic(expected = "no entry (0, 2) in 2 by 2")]
fn an_index_past_the_row_does_not_reach_the_next_one() {
    let _ = random::<Nim8>(2, 2, 1)[(0, 2)];
}

/// Odd sides past every threshold, with ranks short of full and pivots out of their order.
#[test]
fn a_large_product_has_the_rank_and_the_null_space_of_its_factors() {
    fn check<T: Field>(rows: usize, rank: usize, columns: usize) {
        let mut entries = crate::common::elements::<T>(9);
        let mut random = || entries.next().unwrap();
        // The factors hold identities, so their product has exactly this rank.
        let pivot = |l: usize| l * columns / rank;
        let left = Matrix::from_fn(rows, rank, |i, l| match (rows - 1 - i).checked_sub(rank) {
            None => T::from_low_bits((rows - 1 - i == l).into()),
            Some(_) => random(),
        });
        let right = Matrix::from_fn(rank, columns, |l, j| match j.cmp(&pivot(l)) {
            Ordering::Less => T::ZERO,
            Ordering::Equal => T::ONE,
            Ordering::Greater => random(),
        });
        let (left, right) = (left.unwrap(), right.unwrap());
        let product = left.try_mul(&right).unwrap();
        for (i, j) in
            (0..rows).map(|i| (i, i * 7 % columns)).chain((0..columns).map(|j| (j % rows, j)))
        {
            assert_eq!(product[(i, j)], (0..rank).map(|l| left[(i, l)] * right[(l, j)]).sum());
        }
        assert_eq!((product.rank(), product.transpose().rank()), (rank, rank));

        let basis = product.null_space().unwrap();
        let free = (0..columns).filter(|&j| (0..rank).all(|l| pivot(l) != j));
        assert!(
            free.enumerate().all(|(k, j)| basis[(k, j)] == T::ONE
                && basis.row(k)[j + 1..].iter().all(|&x| x == T::ZERO))
        );
        assert_eq!(right.try_mul(&basis.transpose()), Matrix::zeros(rank, columns - rank));
    }
    check::<nimfield_core::Nim8>(1035, 771, 1101);
    check::<nimfield_core::Nim16>(515, 399, 600);
    check::<nimfield_core::Nim64>(301, 263, 290);
    check::<nimfield_core::Nim128>(90, 70, 1100);
    check::<nimfield_core::Gf64>(270, 257, 270);
}

#[test]
fn the_operators_follow_their_definitions() {
    fn check<T: Field>() {
        let ([a, b], right) = ([1, 2].map(|seed| random::<T>(5, 7, seed)), random::<T>(7, 3, 3));
        let c = T::from_low_bits(0x53);
        let entries =
            |entry: &dyn Fn((usize, usize)) -> T| Matrix::from_fn(5, 7, |i, j| entry((i, j)));
        assert_eq!(Ok(&a + &b), entries(&|place| a[place] + b[place]));
        assert_eq!(Ok(&a * c), entries(&|place| oracle_mul(a[place], c)));
        assert_eq!(&a * &right, naive_product(&a, &right));
        let mut x = -(a.clone() * c) / c - &b;
        x += b;
        x *= &right;
        assert_eq!(x, a * right);
    }
    in_every_field!(check);
}

#[test]
#[should_panic = "a 2 by 3 matrix does not fit a 3 by 2 operand"]
fn a_sum_of_unlike_shapes_panics_with_both() {
    let _ = random::<Nim8>(2, 3, 1) + random(3, 2, 1);
}

#[test]
fn a_power_is_a_repeated_product() {
    let a = random::<Nim64>(6, 6, 1);
    let mut power = Matrix::identity(6).unwrap();
    for exponent in 0..20 {
        assert_eq!(a.pow(exponent).as_ref(), Ok(&power));
        power = naive_product(&power, &a);
    }
    assert_eq!(random::<Nim8>(2, 3, 1).pow(1), Err(MatrixError::NotSquare { shape: (2, 3) }));
}

#[test]
fn the_echelon_form_is_reduced_and_has_the_same_rows_in_its_span() {
    fn check<T: Field>() {
        for (rows, columns) in [(0, 3), (3, 0), (1, 1), (9, 20), (20, 9), (40, 40)] {
            let a = awkward::<T>(rows, columns);
            let (form, rank) = (a.echelon_form(), naive_elimination(&a).0);
            let lead = |i| form.row(i).iter().position(|&x| x != T::ZERO);
            let pivots = Vec::from_iter((0..rank).map(|i| lead(i).unwrap()));
            assert!(pivots.is_sorted() && (rank..rows).all(|i| lead(i).is_none()));
            let at_pivots =
                |m: &Matrix<T>, rows| Matrix::from_fn(rows, rank, |i, k| m[(i, pivots[k])]);
            assert_eq!(at_pivots(&form, rank), Matrix::identity(rank));
            let basis = Matrix::from_fn(rank, columns, |i, j| form[(i, j)]).unwrap();
            assert_eq!(naive_product(&at_pivots(&a, rows).unwrap(), &basis), a);
        }
    }
    in_every_field!(check);
}

#[test]
fn a_system_of_any_shape_is_solved_exactly_when_its_right_side_adds_no_rank() {
    fn check<T: Field>() {
        let mut unsolvable = 0;
        for (rows, columns) in [(0, 3), (3, 0), (1, 1), (9, 20), (20, 9), (40, 40)] {
            let a = awkward::<T>(rows, columns);
            for b in [naive_product(&a, &random(columns, 1, 1)), random(rows, 1, 2)] {
                let entry = |i, j| if j < columns { a[(i, j)] } else { b[(i, 0)] };
                let both = Matrix::from_fn(rows, columns + 1, entry).unwrap();
                match a.solve_any(b.as_slice()).unwrap() {
                    Some(x) => {
                        assert_eq!(naive_product(&a, &Matrix::new(columns, 1, x).unwrap()), b)
                    }
                    None => {
                        assert!(naive_elimination(&both).0 > naive_elimination(&a).0);
                        unsolvable += 1;
                    }
                }
            }
        }
        assert!(unsolvable >= 2);
    }
    in_every_field!(check);
    let error = MatrixError::ShapeMismatch { left: (2, 3), right: (3, 1) };
    assert_eq!(random::<Nim8>(2, 3, 1).solve_any(&[Nim8::ONE; 3]), Err(error));
}

#[test]
fn a_short_row_is_an_error_that_names_it() {
    let error = Matrix::from_rows([2, 2, 1].map(|len| vec![Nim8::ONE; len])).unwrap_err();
    assert_eq!(error.to_string(), "row 2 has length 1, but row 0 has length 2");
}

#[test]
fn a_width_pads_each_line_of_the_text() {
    assert_eq!(format!("{:>6}", Matrix::<Nim8>::identity(2).unwrap()), " [1 0]\n [0 1]");
    assert_eq!(format!("{:3}", Matrix::<Nim8>::zeros(usize::MAX, 0).unwrap()), "[] ");
}

#[test]
fn the_characteristic_polynomial_has_the_values_of_the_determinant() {
    fn check<T: Field>() {
        let blocks = |i: usize, j: usize| T::from_low_bits((i / 3 == j / 3 && i <= j).into());
        for size in [0, 1, 2, 9, 40] {
            let repeated = Matrix::from_fn(size, size, blocks).unwrap();
            for a in [random::<T>(size, size, 1), awkward(size, size), repeated] {
                let polynomial = a.characteristic_polynomial().unwrap();
                assert_eq!(polynomial.degree(), Some(size));
                for x in (0..=size as u128).map(T::from_low_bits) {
                    let shifted = &a + Matrix::identity(size).unwrap() * x;
                    assert_eq!(Ok(polynomial.evaluate(x)), shifted.determinant());
                }
            }
        }
        let error = random::<T>(2, 3, 1).characteristic_polynomial();
        assert_eq!(error, Err(MatrixError::NotSquare { shape: (2, 3) }));
    }
    in_every_field!(check);
}

#[test]
fn the_minimal_polynomial_has_a_factor_for_each_row_of_the_largest_jordan_blocks() {
    // Blocks of 1, 3 and 2 rows for the value 5, and two of one row for 9.
    let jordan = |i: usize, j: usize| match (i, j) {
        _ if i == j => Nim8::new(if i < 6 { 5 } else { 9 }),
        (1, 2) | (2, 3) | (4, 5) => Nim8::ONE,
        _ => Nim8::ZERO,
    };
    let (a, change) =
        (Matrix::from_fn(8, 8, jordan).unwrap(), awkward(8, 8) + random(8, 8, 4).transpose());
    let expected = Poly::from_roots(&[5, 5, 5, 9].map(Nim8::new));
    assert_eq!(a.minimal_polynomial().unwrap(), expected);
    assert_eq!((&change * a * change.inverse().unwrap()).minimal_polynomial().unwrap(), expected);
}

/// Few values and many zeros give repeated factors, and links between many blocks.
#[test]
fn the_minimal_polynomial_is_the_first_dependence_among_the_powers() {
    for seed in 0..400 {
        let n = 1 + seed as usize % 12;
        let (dense, mask) = (random::<Nim8>(n, n, seed), random::<Nim8>(n, n, seed + 1000));
        let is_kept = |i, j| mask[(i, j)].get() % 7 <= seed as u8 % 3 && (i <= j || seed % 5 == 0);
        let entry = |i, j| Nim8::new(if is_kept(i, j) { dense[(i, j)].get() % 3 } else { 0 });
        let a = Matrix::from_fn(n, n, entry).unwrap();
        let powers = Vec::from_iter((0..=n as u64).map(|power| a.pow(power).unwrap()));
        let table =
            Matrix::from_fn(n * n, n + 1, |at, power| powers[power][(at / n, at % n)]).unwrap();
        for a in [a.transpose(), a] {
            let minimal = a.minimal_polynomial().unwrap();
            assert_eq!(minimal.degree(), Some(table.rank()), "seed {seed}");
            let padded =
                Vec::from_iter(minimal.coefficients().iter().copied().chain([Nim8::ZERO; 12]));
            assert_eq!(table.mul_vector(&padded[..=n]).unwrap(), vec![Nim8::ZERO; n * n]);
        }
    }
}

#[test]
fn a_diagonal_matrix_has_its_distinct_entries_as_the_roots_of_its_minimal_polynomial() {
    let entry = |i: usize| Nim64::new(i as u64 % 250 * 0x1234_5678_9abc);
    let a = Matrix::from_fn(300, 300, |i, j| if i == j { entry(i) } else { Nim64::ZERO }).unwrap();
    assert_eq!(a.minimal_polynomial(), Ok(Poly::from_roots(&Vec::from_iter((0..250).map(entry)))));
}

/// Each shape takes another path: small, narrow on either side, a ragged last tile, or several bands.
#[test]
fn narrow_and_ragged_products_match_the_scalar_operators_on_every_back_end() {
    fn check<T: Field>() {
        let shapes = [
            [3, 2, 9],
            [47, 1, 4],
            [700, 5, 5],
            [4500, 3, 1],
            [300, 1, 7],
            [2, 900, 6],
            [13, 11, 200],
            [10, 12, 321],
        ];
        for [m, k, n] in shapes {
            let (a, b) = (random::<T>(m, k, 5), random::<T>(k, n, 6));
            let expected =
                Matrix::from_fn(m, n, |i, j| (0..k).map(|l| a[(i, l)] * b[(l, j)]).sum()).unwrap();
            for backend in nimfield::Backend::available() {
                let product = nimfield::bulk::Context::new(backend).run(|| &a * &b);
                assert!(product == expected, "{m} x {k} x {n}, {} bits, on {backend}", T::BITS);
            }
        }
    }
    in_every_field!(check);
}

#[test]
fn a_small_system_is_solved_just_if_its_determinant_is_not_zero() {
    fn check<T: Field>() {
        for (size, seed) in (1..=25).flat_map(|size| (0..3).map(move |seed| (size, seed))) {
            // Zeros force exchanges of rows, and make some of these singular.
            let (mut a, x) = (random::<T>(size, size, seed), random::<T>(size, 1, 9));
            a.as_mut_slice()
                .iter_mut()
                .step_by(seed as usize + 2)
                .for_each(|entry| *entry = T::ZERO);
            let expected = (a.determinant() != Ok(T::ZERO)).then(|| x.as_slice().to_vec());
            assert_eq!(a.solve((&a * &x).as_slice()).ok(), expected, "{size}, seed {seed}");
        }
    }
    in_every_field!(check);
}
