//! Parsing and formatting.

use nimfield_core::ParseNimberError::{Empty, InvalidDigit, Negative, TooLarge};
use nimfield_core::{Field, Nim8, Nim64};

use crate::common::bits;
use crate::laws::for_all;

test_every_field!(printed_values_parse_back, values_past_the_width_are_refused);

fn printed_values_parse_back<T: Field>() {
    for_all::<T>(|[a, ..]| {
        assert_eq!(a.to_string(), bits(a).to_string());
        for text in [format!("{a}"), format!("{a:#x}"), format!("*{:#b}", bits(a))] {
            assert_eq!(text.parse().ok(), Some(a), "{text}");
        }
    });
}

fn values_past_the_width_are_refused<T: Field>() {
    let max = bits(T::from_low_bits(u128::MAX));
    // The largest value ends in 5 at every width.
    let next = format!("{}6", max / 10);
    let next_in_hex = format!("0x1{}", "0".repeat(T::BITS as usize / 4));
    for text in [next, next_in_hex, format!("{max}0"), "9".repeat(1000)] {
        assert_eq!(text.parse::<T>().ok(), None, "{text}");
    }
    let padded = format!("{}{max}", "0".repeat(1000));
    assert_eq!(padded.parse::<T>().ok().map(bits), Some(max));
}

#[test]
fn every_spelling_gives_the_same_value() {
    let spellings = "171 *171 +171 0171 1_7_1 171_ 0xab 0XAB 0xAb *0xab 0x_ab 0o253 0O253 0b1010_1011 0B10101011";
    for text in spellings.split(' ') {
        assert_eq!(text.parse(), Ok(Nim64::new(171)), "{text}");
    }
}

#[test]
fn a_parse_error_names_its_cause() {
    let cases = [
        ("", Empty),
        ("*", Empty),
        ("0x", Empty),
        ("0x_", Empty),
        ("-6", Negative),
        ("_6", InvalidDigit('_')),
        (" 6", InvalidDigit(' ')),
        ("6 ", InvalidDigit(' ')),
        ("**6", InvalidDigit('*')),
        ("0x+6", InvalidDigit('+')),
        ("1a", InvalidDigit('a')),
        ("0b12", InvalidDigit('2')),
        ("0o8", InvalidDigit('8')),
        ("6٣", InvalidDigit('٣')),
        ("1.84467E+19", InvalidDigit('.')),
        ("18446744073709551616", TooLarge { bits: 64 }),
    ];
    for (text, cause) in cases {
        assert_eq!(text.parse::<Nim64>(), Err(cause), "{text:?}");
    }
    assert_eq!("256".parse::<Nim8>(), Err(TooLarge { bits: 8 }));
    assert!(TooLarge { bits: 8 }.to_string().contains('8'));
    assert!(InvalidDigit('?').to_string().contains('?'));
}

#[test]
fn formatting_honours_the_flags_that_integers_do() {
    let x = Nim8::new(171);
    assert_eq!(format!("{x:5}|{x:<5}|{x:05}"), "  171|171  |00171");
    assert_eq!(format!("{x:x} {x:#06X} {x:#o} {x:b}"), "ab 0x00AB 0o253 10101011");
    assert!(format!("{x:?}").contains("171"));
}
