//! Files as people save them, good and bad.

use crate::run::nimfield;

#[test]
fn every_layout_gives_the_clean_result() {
    for rows in [
        "6 13\n4 4\n",
        "6\t13\r\n4\t4\r\n",
        "6,13\r4,4\r",
        "6;13;;\n;;\n4;4;\n",
        "  6 ,  13 \n\n \n4\t 4\t\n",
        "\"6\",\" 13 \",\"\"\n'4' '4'\n",
        "*6 0XD\n+0b1_00 0o4\n",
        "000000000000000000000000000006 013\n4 4\n",
    ] {
        // Enough copies for both the fast parser and the general one to meet each row.
        let text = rows.repeat(20);
        assert_eq!(nimfield(&["mul"], text.trim_end()).results(), "15\n6\n".repeat(20), "{rows:?}");
    }
}

#[test]
fn byte_order_marks_choose_the_encoding() {
    let text = "\u{feff}6,13\r\n4,4\r\n";
    let utf16 = |order: fn(u16) -> [u8; 2]| text.encode_utf16().flat_map(order).collect::<Vec<_>>();
    for bytes in [text.into(), utf16(u16::to_le_bytes), utf16(u16::to_be_bytes)] {
        assert_eq!(nimfield(&["mul"], bytes).results(), "15\n6\n");
    }
}

#[test]
fn headings_are_skipped_with_a_note() {
    let outcome = nimfield(&["mul"], b"Donn\xe9es 2\n\n1\n\"a\",\"b\"\n6,13\n");
    assert_eq!((outcome.status, outcome.stdout.as_str()), (Some(0), "15\n"));
    let notes: Vec<_> = outcome.stderr.lines().collect();
    assert!(matches!(notes[..], [a, b] if a.contains("line 1") && b.contains("line 4")));
}

#[test]
fn many_headings_are_counted() {
    let outcome = nimfield(&["mul"], "title\n".repeat(100) + "6 13\n");
    assert_eq!(outcome.stderr.lines().count(), 6);
    assert!(outcome.stderr.contains("100 heading lines"));
}

#[test]
fn a_bad_row_is_an_error_first_or_later() {
    let good = "6 13\n".repeat(20);
    for (row, cause) in [
        ("-5 3", "negative"),
        ("\u{2212}5 3", "5"),
        ("1.5 2", "1.5"),
        (".5 2", ".5"),
        ("12x 2", "12x"),
        ("NaN,2", "NaN"),
        ("-inf 2", "inf"),
        ("#DIV/0!;2", "#DIV/0!"),
        ("1 2 18446744073709551616", "found 3"),
        ("1.84467E+19,2", "scientific"),
        ("1,84467E+19;2", "scientific"),
        ("1 2 3", "found 3"),
        ("1,234 5", "234 5"),
        ("\"1,234\",5", "1,234"),
        ("1\u{a0}234", "234"),
        ("1,5;", "one number"),
        ("1,,2", "empty field"),
        (",5 2", "empty field"),
        ("\"1 2", "quote"),
        ("\"1\"2", "quote"),
    ] {
        for (before, line, results) in [("", "line 1:", ""), ("4 4\n\n", "line 3:", "6\n")] {
            let outcome = nimfield(&["mul"], format!("{before}{row}\n{good}"));
            outcome.assert_error(1, &[line, cause]);
            assert_eq!(outcome.stdout, results, "{row:?}");
        }
    }
}

#[test]
fn counts_and_headings_come_only_before_the_rows() {
    nimfield(&["mul"], "6 13\n7\n").assert_error(1, &["line 2:", "found 1"]);
    nimfield(&["mul"], "6\n13\n").assert_error(1, &["line 2:", "found 1"]);
    nimfield(&["mul"], "6 13\na b\n").assert_error(1, &["line 2:"]);
}

#[test]
fn a_wrong_row_count_is_an_error() {
    for count in ["1", "3"] {
        let outcome = nimfield(&["mul"], format!("{count}\n6 13\n4 4\n"));
        outcome.assert_error(1, &["line 1:", &format!("row count is {count}")]);
        assert_eq!(outcome.stdout, "15\n6\n");
    }
}

#[test]
fn dot_prints_no_partial_sum() {
    let outcome = nimfield(&["dot"], "6 13\n4\n");
    assert_eq!((outcome.status, outcome.stdout.as_str()), (Some(1), ""));
}

#[test]
fn messages_escape_control_characters() {
    let outcome = nimfield(&["mul"], "\x1b[mtitle\n1 2\x1b[m\n");
    outcome.assert_error(1, &["line 2:"]);
    assert!(!outcome.stderr.contains('\x1b'));
}

#[test]
fn numbers_of_every_length_are_read_and_printed_exactly() {
    let near_powers = (0..20).map(|n| 10_u64.pow(n)).flat_map(|power| [power - 1, power]);
    let scattered = (0..50_000_u64).map(|n| n.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> (n % 64));
    let values: Vec<_> = near_powers.chain([u64::MAX]).chain(scattered).collect();
    let rows: String = values.iter().map(|value| format!("{value} 0\n0 {value}\n")).collect();
    let sums: String = values.iter().map(|value| format!("{value}\n{value}\n")).collect();
    assert!(nimfield(&["add"], rows).results() == sums);
}

#[test]
fn a_binary_file_is_an_error_and_not_a_heading() {
    nimfield(&["dot"], [0; 1000]).assert_error(1, &["line 1"]);
}
