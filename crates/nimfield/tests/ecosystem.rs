//! The traits of other crates, used as those crates' users would.

use ndarray::array;
use nimfield::{Gf64, Nim8, Nim16, Nim64, Nim128};
use num_traits::{Inv, One, Pow, Zero};
use proptest::prelude::{Strategy, any};
use proptest::{strategy::ValueTree, test_runner::TestRunner};
use rand::{RngExt, SeedableRng, rngs::StdRng};
use serde::{Deserialize, Serialize};

#[test]
fn ndarray_multiplies_matrices_of_nimbers() {
    let a = array![[6, 4], [2, 1]].mapv(Nim64::new);
    let b = array![[13, 0], [4, 7]].mapv(Nim64::new);
    // 6*13 + 4*4 = 15 + 6, 4*7 = 10, and 2*13 + 4 = 6 + 4.
    assert_eq!(a.dot(&b), array![[9, 10], [2, 7]].mapv(Nim64::new));
}

#[test]
fn num_traits_agree_with_the_operators() {
    assert!(Nim8::zero().is_zero() && Nim8::one().is_one() && !Nim8::one().is_zero());
    assert_eq!(Nim16::new(2).inv(), Nim16::new(3));
    assert_eq!(Pow::pow(Nim64::new(4), 2_u32), Nim64::new(6));
}

#[test]
fn serde_uses_the_plain_integer_and_refuses_a_wider_one() {
    let xs = [Gf64::new(6), Gf64::new(u64::MAX)];
    let json = serde_json::to_string(&xs).unwrap();
    assert_eq!(json, "[6,18446744073709551615]");
    assert_eq!(serde_json::from_str::<[Gf64; 2]>(&json).unwrap(), xs);
    assert!(serde_json::from_str::<Nim8>("256").is_err());
}

#[test]
fn rand_samples_as_it_does_the_integer() {
    let rng = || StdRng::seed_from_u64(1);
    assert_eq!(rng().random::<Nim64>().get(), rng().random::<u64>());
}

#[test]
fn proptest_reaches_the_edges_and_the_middle() {
    let mut runner = TestRunner::deterministic();
    let sample = |_| any::<Nim64>().new_tree(&mut runner).unwrap().current().get();
    let samples: Vec<u64> = (0..500).map(sample).collect();
    assert!([0, 1, u64::MAX].iter().all(|edge| samples.contains(edge)));
    assert!(samples.iter().any(|x| (256..65536).contains(x) && !x.is_power_of_two()));
    assert!(samples.iter().filter(|x| (20..44).contains(&x.count_ones())).count() > 200);
}

#[test]
fn the_string_adapter_carries_128_bits_through_buffered_formats() {
    #[derive(Debug, PartialEq, Serialize, Deserialize)]
    struct Inner {
        #[serde(with = "nimfield_core::serde_string")]
        x: Nim128,
    }
    #[derive(Debug, PartialEq, Serialize, Deserialize)]
    #[serde(untagged)]
    enum Untagged {
        Flattened {
            #[serde(flatten)]
            inner: Inner,
        },
    }
    let wrap = |bits| Untagged::Flattened { inner: Inner { x: Nim128::new(bits) } };
    for bits in [5, 1 << 100] {
        let value = serde_json::to_value(wrap(bits)).unwrap();
        assert_eq!(value.to_string(), format!(r#"{{"x":"{bits}"}}"#));
        assert_eq!(serde_json::from_str::<Untagged>(&value.to_string()).unwrap(), wrap(bits));
        assert_eq!(serde_json::from_value::<Untagged>(value).unwrap(), wrap(bits));
    }
    assert_eq!(serde_json::from_str::<Untagged>(r#"{"x":5}"#).unwrap(), wrap(5));
    for inexact in ["-5", "5.0", "1267650600228229401496703205376"] {
        assert!(serde_json::from_str::<Inner>(&format!(r#"{{"x":{inexact}}}"#)).is_err());
    }
}

#[test]
fn a_plain_nim128_is_still_a_plain_integer() {
    let json = "1267650600228229401496703205376";
    assert_eq!(serde_json::to_string(&Nim128::new(1 << 100)).unwrap(), json);
    assert_eq!(serde_json::from_str::<Nim128>(json).unwrap(), Nim128::new(1 << 100));
}
