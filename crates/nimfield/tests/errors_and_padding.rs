//! What every public type owes its callers: an error its kind, and a value its padding.

#![cfg(all(feature = "algebra", feature = "big", feature = "games"))]

use std::fmt::Display;

use nimfield::NimberErrorKind::*;
use nimfield::games::{Budget, Cram, Game, Hackenbush, Nim, Northcott, Playable, TurningCorners};
use nimfield::{
    Backend, BigNimber, Field, Matrix, Nim8, Nim64, OrdinalNimber, Poly, ReedSolomon, Sketch,
    evaluate,
};

#[track_caller]
fn assert_pads(value: impl Display) {
    let text = value.to_string();
    let width = text.chars().count() + 5;
    assert_eq!(format!("{value:>width$}"), format!("{text:>width$}"));
    assert_eq!(format!("{value:·^width$}"), format!("{text:·^width$}"));
    assert_eq!(format!("{value:<1}"), text);
}

fn assert_game_pads<G: Playable>(text: &str) {
    let position: G = text.parse().unwrap();
    assert_pads(position.moves().next().unwrap());
    assert_pads(position);
}

#[test]
fn every_value_pads() {
    assert_pads(Nim64::new(6));
    assert_pads(Nim64::new(6).minimal_polynomial());
    assert_pads(Backend::portable());
    assert_pads(BigNimber::from(6));
    assert_pads(evaluate("w + 1").unwrap());
    assert_game_pads::<Nim>("3 4");
    assert_game_pads::<Cram>("2x3");
    assert_game_pads::<Northcott>("W..B");
    assert_game_pads::<Hackenbush>("0-1");
    assert_game_pads::<TurningCorners>("3,5");
}

#[test]
fn every_error_has_its_kind_and_pads() {
    macro_rules! check {
        ($($result:expr => $kind:ident),+ $(,)?) => {$(
            let error = $result.unwrap_err();
            assert_eq!(error.kind(), $kind, "{error}");
            assert_pads(error);
        )+};
    }
    let zero = Matrix::<Nim8>::zeros(2, 2).unwrap();
    check! {
        "x".parse::<Nim8>() => Syntax,
        "-1".parse::<Nim8>() => OutOfRange,
        Nim8::try_from(Nim64::new(256)) => OutOfRange,
        "abacus".parse::<Backend>() => UnknownName,
        zero.inverse() => Singular,
        Matrix::<Nim8>::new(2, 2, vec![]) => Mismatch,
        Poly::<Nim8>::default().roots() => Undefined,
        Sketch::<u32>::from_bytes(&[0; 16]) => Mismatch,
        ReedSolomon::new(65_536, 1) => TooLarge,
        OrdinalNimber::from(0).inverse() => DivisionByZero,
        "[w+".parse::<OrdinalNimber>() => Syntax,
        evaluate("1 / 0") => DivisionByZero,
        evaluate("(1") => Syntax,
        evaluate("cos(1)") => UnknownName,
        evaluate("2^w") => WrongType,
        evaluate("log(2, 8)") => Undefined,
        evaluate("[w^(w^w)] * 2") => OutOfRange,
        evaluate(&"(".repeat(100)) => TooLarge,
        "3 x".parse::<Nim>() => Syntax,
        Nim::new(vec![1]).parse_move("9 9") => IllegalMove,
        Cram::new(7, 7).analyse(&Budget::default().with_positions(10)) => OverBudget,
    }
}
