//! A position in a file is read whole, or refused with its line and the cause.

use crate::run::{Outcome, nimfield, words};

fn value(game: &str, text: impl AsRef<[u8]>) -> Outcome {
    nimfield(&words(&format!("game {game} --value --file -")), text)
}

#[test]
fn a_line_past_16_mib_is_part_of_the_position() {
    let heaps = "3 ".repeat((8 << 20) + 1);
    assert_eq!(value("nim", format!("{heaps}\n1 2\n")).results(), "0\n");
    let gap = " ".repeat(16 << 20);
    assert_eq!(value("hackenbush", format!("0-1{gap}1-2\n0-3\n")).results(), "3\n");
    assert_eq!(value("nim --columns 2", format!("r1,{gap}5\nr2,4\n")).results(), "1\n");
}

#[test]
fn a_long_line_does_not_hide_a_count() {
    let gap = " ".repeat(16 << 20);
    value("nim", format!("3\n5 4{gap}6\n")).assert_error(1, &["line 1:", "count"]);
}

#[test]
fn a_position_may_have_32_mib_and_no_more() {
    let gap = " ".repeat((32 << 20) - 4);
    assert_eq!(value("nim", format!("1\n2{gap}4")).results(), "7\n");
    value("nim", format!("1\n2{gap} 4")).assert_error(1, &["line 2:", "32 MiB"]);
}

#[test]
fn a_bad_quote_or_byte_is_named() {
    for text in ["1,5\n\"2\"4\n", "\"12\"\n\"3"] {
        value("nim", text).assert_error(1, &["line 2:", "quote"]);
    }
    value("cram", b"..\n.\xe9\n").assert_error(1, &["line 2:", "UTF-8"]);
}

#[test]
fn a_first_row_with_a_slip_is_no_title() {
    for (game, text) in [
        ("nim", "l6\n4\n"),
        ("nim", "?\n4\n"),
        ("northcott", "W o B\nW . . B\n"),
        ("northcott", "W.ab.B\nW..B\n"),
        ("cram", "xo\n..\n"),
        ("cram", "o,o,o\n.,.,.\n"),
        ("turtles", "TXXXH\nTH\n"),
        ("hackenbush", "edges: 0-1\n0-2\n"),
    ] {
        value(game, text).assert_error(1, &["line 1:"]);
    }
}

#[test]
fn every_game_skips_the_same_titles() {
    for (game, rows, worth) in [
        ("nim", "5\n4\n", "1\n"),
        ("cram", "xx\n..\n", "1\n"),
        ("northcott", "W..B\nW.B.\n", "3\n"),
        ("hackenbush", "0-1\n1-2\n", "2\n"),
        ("corners", "3,5\n", "15\n"),
        ("turtles", "THT\nTH\n", "7\n"),
    ] {
        for title in ["Table 1", "Dec 2026,,", "game.csv", "# Mine", "Saved 2026-12-26 10:30"] {
            assert_eq!(value(game, format!("{title}\n{rows}")).stdout, worth, "{game}: {title}");
        }
    }
}

#[test]
fn a_sum_is_read_as_typed_or_from_a_spreadsheet() {
    let typed = ["game", "sum", "nim 3 4", "subtract 1,3,4 11", "wythoff 3,4"];
    let expected = nimfield(&typed, "").results();
    for (options, text) in [
        ("", "nim 3 4\r\n\r\nsubtract 1,3,4 11\r\nwythoff 3,4"),
        ("", "nim 3 4 + subtract {1, 3, 4} 11 + wythoff 3,4\n"),
        ("", "Table 1\npart\nNim 3 4,,\n\"subtract 1,3,4 11\",,\n\"wythoff 3,4\",,\n,,\n"),
        ("", "nim , 3 , 4\nsubtract,\"1,3,4\",11\nwythoff,3,4\n"),
        (" --columns game,at", "at;game\n3 4;nim\n1,3,4 11;subtract\n3,4;wythoff\n"),
        ("", "nim;3;4\nsubtract;1,3,4;11\nwythoff;3,4\n"),
        ("", "nim\t3 4\nsubtract\t1,3,4 11\nwythoff\t3,4\n"),
        (" --columns part", "id;part\n1;nim 3 4\n2;subtract 1,3,4 11\n3;wythoff 3,4\n"),
        (" --columns 2", "a;nim 3 4\nb;subtract 1,3,4 11\nc;wythoff 3,4\n"),
    ] {
        let outcome = nimfield(&words(&format!("game sum --file -{options}")), text);
        assert_eq!(outcome.stdout, expected, "{text}: {}", outcome.stderr);
    }
}

#[test]
fn a_bad_part_is_named_by_its_line() {
    value("sum", "Table 1\nnim 3\n\noctal 0.78 5\n").assert_error(1, &["line 4:", "octal digit"]);
    for slip in ["nmi 3", "Grundi 20", "nim3", "kayles 5"] {
        value("sum", format!("{slip}\nnim 1\n")).assert_error(1, &["line 1:", "no such game"]);
    }
    value("sum", "nim 1\nnim,3,,4\n").assert_error(1, &["line 2:", "empty"]);
    value("sum", "nim 1\n\"nim 3\n").assert_error(1, &["line 2:", "quote"]);
    value("sum", "part,score\nnim 3 4,7\n").assert_error(1, &["line 1:", "--columns"]);
    value("sum", "\n").assert_error(1, &["no parts"]);
}
