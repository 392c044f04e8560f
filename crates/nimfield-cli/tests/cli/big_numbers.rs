//! Numbers past 64 bits.

use crate::run::{Saved, nimfield};

const FERMAT: &str = "18446744073709551616";
const ITS_SQUARE: &str = "27670116110564327424";

#[test]
fn wide_operands_give_the_known_values() {
    assert_eq!(nimfield(&["mul", FERMAT, FERMAT], "").results(), format!("{ITS_SQUARE}\n"));
    assert_eq!(nimfield(&["add", FERMAT, "5", FERMAT], "").results(), "5\n");
    let product = nimfield(&["mul", "--hex", "6", "13", FERMAT], "").results();
    assert_eq!(product, "0xf0000000000000000\n");
}

#[test]
fn wide_and_narrow_rows_keep_their_order_on_any_thread_count() {
    let (mut rows, mut products) = (String::new(), String::new());
    for n in 0..30_000_u128 {
        let (factor, product) = if n % 7 < 2 { (FERMAT, n << 64) } else { ("1", n) };
        rows += &format!("{factor},{n}\n");
        products += &format!("{product}\n");
    }
    let file = Saved::new("mixed", &rows);
    for threads in ["1", "3"] {
        let results = nimfield(&["mul", "--threads", threads, "--file", &file.0], "").results();
        assert!(results == products, "{threads} threads");
    }
}

#[test]
fn dot_sums_wide_and_narrow_rows() {
    let rows = format!("2\n{FERMAT} {FERMAT}\n6 13\n");
    assert_eq!(nimfield(&["dot", "--hex"], rows).results(), "0x1800000000000000f\n");
}

#[test]
fn a_wide_number_alone_is_no_row_count() {
    nimfield(&["mul"], format!("{FERMAT}\n6 13\n")).assert_error(1, &["line 1:", "found 1"]);
}

#[test]
fn a_number_may_have_2_to_the_20_bits_and_no_more() {
    let digits = 1 << 18;
    let widest = format!("0x{}", "f".repeat(digits));
    let product = nimfield(&["mul", "--hex"], format!("{widest} 2\n")).results();
    // Each pair of bits is 3, and 3 times 2 is 1.
    assert!(product == format!("0x{}\n", "5".repeat(digits)));
    for number in [format!("0x1{}", "0".repeat(digits)), "9".repeat(8 << 20)] {
        let outcome = nimfield(&["mul"], format!("6 13\n1 {number}\n"));
        outcome.assert_error(1, &["line 2:", "1048576 bits"]);
        assert_eq!(outcome.stdout, "15\n");
    }
}
