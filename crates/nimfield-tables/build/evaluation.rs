//! Products of wide nimbers as products of bytes at 2n - 1 points.
//!
//! The field of n bytes is GF(256)[t] for t = 2^(4n), which lies in no subfield. An element is a
//! polynomial in t of degree below n, and a product is fixed by its values at 0, 1, ..., 2n - 2.

use crate::arithmetic::{mul, wide_mul};

fn inverse(byte: u64) -> u64 {
    (1..256).find(|&other| mul(byte, other) == 1).expect("only zero has no inverse")
}

fn bytes(x: u128, count: usize) -> Vec<u64> {
    x.to_le_bytes()[..count].iter().map(|&byte| byte.into()).collect()
}

/// Row p holds what each byte of an element adds to its value at the point p.
pub fn to_values(count: usize) -> Vec<u64> {
    let (t, points) = (1 << (4 * count), 2 * count - 1);
    // Each row is a power's bytes and then its values. Elimination makes the bytes those of 1, 256, ...
    let (mut power, mut values, mut rows) = (1, vec![1; points], Vec::new());
    for _ in 0..count {
        rows.push([bytes(power, count), values.clone()].concat());
        power = wide_mul(power, t);
        values.iter_mut().zip(0..).for_each(|(value, point)| *value = mul(*value, point));
    }
    for column in 0..count {
        let found =
            (column..count).find(|&row| rows[row][column] != 0).expect("t generates the field");
        rows.swap(column, found);
        let scale = inverse(rows[column][column]);
        let pivot = Vec::from_iter(rows[column].iter().map(|&entry| mul(entry, scale)));
        for row in &mut rows {
            let factor = row[column];
            row.iter_mut().zip(&pivot).for_each(|(entry, &term)| *entry ^= mul(factor, term));
        }
        rows[column] = pivot;
    }
    (0..points).flat_map(|point| rows.iter().map(move |row| row[count + point])).collect()
}

/// Row b holds what the value at each point adds to byte b: that byte of Lagrange's polynomial at t.
pub fn from_values(count: usize) -> Vec<u64> {
    let (t, points) = (1_u128 << (4 * count), 0..2 * count as u64 - 1);
    let lagrange = |point: u64| {
        let others = points.clone().filter(|&other| other != point);
        let scale = inverse(others.clone().fold(1, |product, other| mul(product, point ^ other)));
        bytes(
            others.fold(scale.into(), |product, other| wide_mul(product, t ^ u128::from(other))),
            count,
        )
    };
    let columns = Vec::from_iter(points.clone().map(lagrange));
    (0..count).flat_map(|byte| columns.iter().map(move |column| column[byte])).collect()
}
