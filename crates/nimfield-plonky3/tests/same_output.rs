//! Plonky3 is the judge: of the transform, of Wiedemann's tower and of `Gf128`.

use nimfield::{Basis, Field, Gf128, Nim8, Nim64, Nim128};
use nimfield_plonky3::NimfieldNtt;
use p3_binary_dft::{AdditiveNtt, ButterflyField, LchNtt};
use p3_binary_field::{
    BinaryField8, BinaryField32, BinaryField64, BinaryField128, Ghash128, Poly64, TowerLevel,
};
use p3_matrix::dense::RowMajorMatrix;

fn words() -> impl Iterator<Item = u128> {
    std::iter::successors(Some(1_u128), |x| {
        Some(x.wrapping_mul(0xf39c_c060_5ced_c835_9e37_79b9_7f4a_7c15).rotate_left(47) ^ 5)
    })
}

fn element<F: TowerLevel>(bits: u128) -> F {
    F::from_le_byte_iter(bits.to_le_bytes().into_iter())
}

#[test]
fn every_transform_is_that_of_lch_ntt() {
    fn check<F: ButterflyField>()
    where
        NimfieldNtt: AdditiveNtt<F>,
    {
        let theirs = LchNtt::<F>::default();
        for (rows, width) in [(1, 3), (2, 1), (64, 1), (128, 5), (1024, 1), (512, 16)] {
            let matrix =
                RowMajorMatrix::new(words().map(element::<F>).take(rows * width).collect(), width);
            for shift in [0, 3, 0x1234_5677, u128::MAX / 7].map(element) {
                let values = theirs.shifted_ntt_batch(matrix.clone(), shift);
                assert!(
                    NimfieldNtt.shifted_ntt_batch(matrix.clone(), shift) == values,
                    "{rows} by {width}"
                );
                assert!(
                    NimfieldNtt.shifted_intt_batch(values, shift) == matrix,
                    "{rows} by {width}"
                );
            }
            for bits in [0, 2] {
                let expected = theirs.ntt_batch_borrowed(matrix.as_view(), bits);
                assert!(NimfieldNtt.ntt_batch_borrowed(matrix.as_view(), bits) == expected);
                assert!(
                    NimfieldNtt.lde_batch(matrix.clone(), bits)
                        == theirs.lde_batch(matrix.clone(), bits)
                );
            }
        }
    }
    check::<BinaryField32>();
    check::<BinaryField64>();
    check::<BinaryField128>();
    check::<Poly64>();
    check::<Ghash128>();
}

#[test]
fn wiedemanns_basis_carries_their_products_to_ours() {
    fn check<F: TowerLevel<Repr = T::Int>, T: Field>() {
        let basis = Basis::<T>::wiedemann();
        for (a, b) in words().zip(words().skip(500)).take(200) {
            let [a, b] = [a, b].map(element::<F>);
            let product = basis.to_nimber(a.to_repr()) * basis.to_nimber(b.to_repr());
            assert_eq!(basis.from_nimber(product), (a * b).to_repr());
        }
    }
    check::<BinaryField8, Nim8>();
    check::<BinaryField64, Nim64>();
    check::<BinaryField128, Nim128>();
}

#[test]
fn gf128_multiplies_as_ghash128_does() {
    for (a, b) in words().zip(words().skip(500)).take(200) {
        let theirs = Ghash128::from_repr(a) * Ghash128::from_repr(b);
        assert_eq!((Gf128::new(a) * Gf128::new(b)).get(), theirs.to_repr());
    }
}
