//! `--binary`: raw pairs in, raw results out.

use std::io::Write;
use std::thread;

use nimfield::{Field, Gf64, Nim8, Nim16, Nim32, Nim64, Nim128};

use crate::run::{nimfield, start};

fn bytes<T: Field>(elements: impl IntoIterator<Item = T>) -> Vec<u8> {
    let each = |x: T| x.get().into().to_le_bytes().into_iter().take(size_of::<T>());
    elements.into_iter().flat_map(each).collect()
}

/// Writes in pieces that end inside elements.
fn raw(args: &[&str], input: &[u8]) -> Vec<u8> {
    let mut child = start(args);
    let mut stdin = child.stdin.take().unwrap();
    let output = thread::scope(|scope| {
        scope.spawn(move || input.chunks(9_973).for_each(|piece| stdin.write_all(piece).unwrap()));
        child.wait_with_output().unwrap()
    });
    assert!(output.status.success() && output.stderr.is_empty());
    output.stdout
}

fn check<T: Field>(name: &str) {
    let mut rng = fastrand::Rng::with_seed(3);
    let pairs =
        Vec::from_iter((0..20_011).map(|_| [(); 2].map(|()| T::from_low_bits(rng.u128(..)))));
    let input = bytes(pairs.concat());
    let products = || pairs.iter().map(|&[a, b]| a * b);
    assert!(raw(&["mul", "--binary", name], &input) == bytes(products()));
    assert!(raw(&["add", "--binary", name], &input) == bytes(pairs.iter().map(|&[a, b]| a + b)));
    assert_eq!(raw(&["dot", "--binary", name], &input), bytes([products().sum::<T>()]));
}

#[test]
fn every_type_streams_its_scalar_results() {
    assert_eq!(raw(&["mul", "--binary", "nim16"], &[0, 1, 0, 1]), 384_u16.to_le_bytes());
    check::<Nim8>("nim8");
    check::<Nim16>("Nim16");
    check::<Nim32>("nim32");
    check::<Nim64>("NIM64");
    check::<Nim128>("nim128");
    check::<Gf64>("gf64");
}

#[test]
fn a_partial_pair_is_an_error_after_the_whole_ones() {
    let outcome = nimfield(&["mul", "--binary", "nim8"], [6, 13, 4]);
    outcome.assert_error(1, &["byte 2:", "1 of its 2 bytes"]);
    assert_eq!(outcome.stdout, "\x0f");
    assert_eq!(nimfield(&["dot", "--binary", "nim8"], [6, 13, 4]).stdout, "");
    nimfield(&["mul", "--binary", "nim8", "--hex"], "").assert_error(2, &["--hex"]);
}
