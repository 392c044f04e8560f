//! Slices that meet another field: subfield constants, and the change of basis.

use std::iter::successors;

use nimfield_core::{Field, Gf64, Nim8, Nim16, Nim32, Nim64, Subfield, slice};

use crate::common::{bits, oracle_mul};
use crate::windows::{column, repeated, windows_on_every_backend};

#[test]
fn the_change_of_basis_evaluates_at_the_least_root() {
    let root = Nim64::new(0x4028_84ca_01f7_c6b2);
    let powers: Vec<_> =
        successors(Some(Nim64::ONE), |&x| Some(oracle_mul(x, root))).take(64).collect();
    let evaluate = |p: &Gf64| (0..64).filter(|i| p.get() >> i & 1 == 1).map(|i| powers[i]).sum();
    let polynomials = column::<Gf64>(1);
    let nimbers: Vec<Nim64> = repeated(polynomials.iter().map(evaluate));
    let (old_polynomials, old_nimbers) = (column(2), column(3));
    for w in windows_on_every_backend() {
        w.assert_writes(&old_nimbers, &nimbers, |out| w.backend.to_nim64(out, w.of(&polynomials)));
        w.assert_writes(&old_polynomials, &polynomials, |out| {
            w.backend.to_gf64(out, w.of(&nimbers))
        });
    }
    let (mut to_polynomials, mut to_nimbers) = (old_polynomials, old_nimbers);
    slice::to_gf64(&mut to_polynomials, &nimbers);
    slice::to_nim64(&mut to_nimbers, &polynomials);
    assert!(to_polynomials == polynomials && to_nimbers == nimbers);
}

#[test]
fn a_subfield_constant_acts_as_its_embedding() {
    fn check<S: Subfield<T>, T: Field>(embed: impl Fn(u128) -> T) {
        let c = S::from_low_bits(0x1234_5678_9abc_def7);
        let xs = &column::<T>(4)[..131];
        let expected: Vec<_> = xs.iter().map(|&x| oracle_mul(x, embed(bits(c)))).collect();
        let mut scaled = xs.to_vec();
        slice::scale_subfield(&mut scaled, c);
        assert_eq!(scaled, expected);
        assert!(xs.iter().map(|x| x.mul_subfield(c)).eq(expected));
    }
    check::<Nim8, _>(Nim16::from_low_bits);
    check::<Nim16, _>(Nim32::from_low_bits);
    check::<Nim8, _>(Nim64::from_low_bits);
    check::<Nim32, _>(Nim64::from_low_bits);
    check::<Nim64, _>(nimfield_core::Nim128::new);
    check::<Nim16, _>(|c| Gf64::from(Nim64::from_low_bits(c)));
}
