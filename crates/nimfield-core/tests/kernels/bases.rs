//! Other bases, against the oracle's polynomials and published values.

use nimfield_core::{Basis, BasisError, Field, Gf64, Gf128, Nim8, Nim16, Nim32, Nim64, Nim128};
use nimfield_oracle::polynomial_mul;

use crate::common::{bits, elements};
use crate::windows::{column, repeated, windows_on_every_backend};

#[test]
fn a_polynomial_basis_carries_products_and_converts_slices_on_every_back_end() {
    fn check<T: Field>(modulus: u128) {
        let basis = Basis::<T>::polynomial(modulus).unwrap();
        for (a, b) in elements::<T>(1).zip(elements::<T>(2)).take(20) {
            let product = basis.from_nimber(basis.to_nimber(a.get()) * basis.to_nimber(b.get()));
            assert_eq!(product.into(), polynomial_mul(T::BITS, modulus, bits(a), bits(b)));
        }
        let root = basis.to_nimber(T::from_low_bits(2).get());
        assert!((0..T::BITS).all(|times| root <= root.frobenius(times)));

        let integers = column::<T>(3);
        let nimbers = repeated(integers.iter().map(|x| basis.to_nimber(x.get())));
        for w in windows_on_every_backend().step_by(5) {
            let (on, from) = (w.backend, bytemuck::cast_slice(w.of(&integers)));
            w.assert_writes(&integers, &nimbers, |out| on.to_nimbers(&basis, out, from));
            w.assert_writes(&nimbers, &integers, |out| {
                on.from_nimbers(&basis, bytemuck::cast_slice_mut(out), w.of(&nimbers))
            });
        }
    }
    check::<Nim8>(0x11d);
    check::<Nim16>(0x2d);
    check::<Nim32>(0x1_0000_008d);
    check::<Nim64>(0x1b);
    check::<Nim128>(0x87);
}

#[test]
fn the_bases_of_gf64_and_gf128_are_those_of_their_moduli() {
    let (narrow, wide) =
        (Basis::<Nim64>::polynomial(0x1b).unwrap(), Basis::<Nim128>::polynomial(0x87).unwrap());
    assert!(elements::<Gf64>(1).take(20).all(|x| narrow.to_nimber(x.get()) == x.into()));
    let polynomials = column::<Gf128>(2);
    let nimbers = repeated(polynomials.iter().map(|x| wide.to_nimber(x.get())));
    assert!(
        polynomials.iter().zip(&nimbers).take(20).all(|(&p, &n)| n == p.into() && p == n.into())
    );
    for w in windows_on_every_backend().step_by(7) {
        w.assert_writes(&column(3), &nimbers, |out| w.backend.to_nim128(out, w.of(&polynomials)));
        w.assert_writes(&column(3), &polynomials, |out| w.backend.to_gf128(out, w.of(&nimbers)));
    }
}

/// There are 30 irreducible polynomials of degree 8 (OEIS A001037).
#[test]
fn a_modulus_that_gives_no_field_is_an_error_that_says_why() {
    let errors = (0x100..0x200).filter_map(|modulus| Basis::<Nim8>::polynomial(modulus).err());
    assert_eq!(Vec::from_iter(errors), [BasisError::Reducible; 256 - 30]);
    // The product of the moduli of AES and of most erasure codes.
    let product = polynomial_mul(32, 0, 0x11b, 0x11d);
    assert_eq!(Basis::<Nim16>::polynomial(product).unwrap_err(), BasisError::Reducible);
    let error = Basis::<Nim8>::polynomial(0x1002d).unwrap_err();
    assert_eq!(error, BasisError::Degree { found: 16, expected: 8 });
}

/// The first entries of the S-box, and its example, from FIPS 197.
#[test]
fn inverses_in_the_basis_of_aes_give_its_s_box() {
    let aes = Basis::<Nim8>::polynomial(0x11b).unwrap();
    let substitute = |byte| {
        let inverse = aes.from_nimber(aes.to_nimber(byte).inverse().unwrap_or_default());
        (0..5).fold(0x63, |sum, places| sum ^ inverse.rotate_left(places))
    };
    assert_eq!(
        [0, 1, 2, 3, 4, 5, 0x53].map(substitute),
        [0x63, 0x7c, 0x77, 0x7b, 0xf2, 0x6b, 0xed]
    );
}

/// Test case 2 of McGrew and Viega's specification of GCM.
#[test]
fn gf128_with_its_bits_reversed_gives_ghash() {
    let [key, ciphertext, lengths, hash] = [
        0x66e9_4bd4_ef8a_2c3b_884c_fa59_ca34_2b2e,
        0x0388_dace_60b6_a392_f328_c2b9_71b2_fe78,
        128,
        0xf38c_bb1a_d692_23dc_c345_7ae5_b6b0_f885,
    ]
    .map(|block: u128| Gf128::new(block.reverse_bits()));
    assert_eq!((ciphertext * key + lengths) * key, hash);
}

/// The default moduli of galois 0.4.13, and a product that it gives in each field.
#[test]
fn products_in_the_fields_of_galois_are_its_own() {
    fn check<T: Field>(modulus: u128, product: u128) {
        let basis = Basis::<T>::polynomial(modulus).unwrap();
        let element = |bits| basis.to_nimber(T::from_low_bits(bits).get());
        let ours = element(0x9e37_79b9_7f4a_7c15) * element(0xbf58_476d_1ce4_e5b9);
        assert_eq!(basis.from_nimber(ours).into(), product);
    }
    check::<Nim16>(0x1_002d, 0xf8bd);
    check::<Nim32>(0x1_0000_8299, 0x8b92_83cc);
    check::<Nim64>(0x1_0000_0002_47f4_3cb7, 0x51e1_c26f_b22d_67c9);
}
