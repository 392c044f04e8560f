//! Moving between integers, widths and bases.

use std::iter;

use nimfield_core::{Field, Gf64, Nim8, Nim16, Nim32, Nim64};

use crate::common::bits;
use crate::laws::for_all;

fn assert_subfield<Narrow, Wide>()
where
    Narrow: Field + TryFrom<Wide>,
    Wide: Field + From<Narrow>,
{
    for_all::<Narrow>(|[a, b, _]| {
        assert_eq!(bits(Wide::from(a)), bits(a));
        assert_eq!(Wide::from(a) * Wide::from(b), Wide::from(a * b));
        assert_eq!(Narrow::try_from(Wide::from(a)).ok(), Some(a));
    });
    for too_large in [1 << Narrow::BITS, 1 << (Wide::BITS - 1), u128::MAX] {
        assert_eq!(Narrow::try_from(Wide::from_low_bits(too_large)).ok(), None);
    }
}

#[test]
fn widening_keeps_products_and_narrowing_refuses_what_does_not_fit() {
    assert_subfield::<Nim8, Nim16>();
    assert_subfield::<Nim8, Nim32>();
    assert_subfield::<Nim8, Nim64>();
    assert_subfield::<Nim16, Nim32>();
    assert_subfield::<Nim16, Nim64>();
    assert_subfield::<Nim32, Nim64>();
    assert_subfield::<Nim64, nimfield_core::Nim128>();
    assert!(Nim16::try_from(Nim32::new(1 << 16)).unwrap_err().to_string().contains("16 bits"));
}

#[test]
fn integers_convert_and_cast_unchanged() {
    assert_eq!(Nim8::from(200u8).get(), 200);
    assert_eq!(u64::from(Nim64::new(u64::MAX)), u64::MAX);
    assert_eq!(Gf64::from(6u64).get(), 6);
    let nimbers: &[Nim32] = bytemuck::cast_slice(&[6u32, 256]);
    assert_eq!(nimbers, [6, 256].map(Nim32::new));
}

#[test]
fn gf64_and_nim64_are_isomorphic() {
    for_all::<Nim64>(|[a, b, _]| {
        let (p, q) = (Gf64::from(a), Gf64::from(b));
        assert_eq!([p, p + q, p * q].map(Nim64::from), [a, a + b, a * b]);
    });
}

#[test]
fn x_maps_to_the_least_root_of_the_modulus() {
    let root = Nim64::from(Gf64::new(2));
    assert_eq!(root.get(), 0x4028_84ca_01f7_c6b2);
    // The other roots are its repeated squares.
    let roots = iter::successors(Some(root), |x| Some(x.square()));
    assert_eq!(roots.take(64).min(), Some(root));
}
