//! Tables with labels, slips and spare columns: the right answer, or the line and the way out.

use crate::run::{Outcome, Saved, nimfield};

fn run(call: &str, input: impl AsRef<[u8]>) -> Outcome {
    nimfield(&Vec::from_iter(call.split(' ')), input)
}

#[track_caller]
fn assert_prints(call: &str, input: &str, expected: &str) {
    let outcome = run(call, input);
    assert_eq!(outcome.status, Some(0), "{input:?}: {}", outcome.stderr);
    assert!(outcome.stdout.starts_with(expected), "{input:?}: {}", outcome.stdout);
    assert!(expected.starts_with('{') || outcome.stdout == expected, "{input:?}");
}

#[test]
fn a_line_that_may_be_data_is_never_skipped() {
    for (input, words) in [
        ("id,a,b\nr1,6,13\nr2,4,7\n", ["line 2:", "--columns"]),
        ("id a b\nr1 6 13\n", ["line 2:", "--columns"]),
        ("{\"a\":6,\"b\":13}\n", ["line 1:", "--columns"]),
        ("{\"a\": 6, \"b\": 13}\n4,7\n", ["line 1:", "--skip 1"]),
        ("l6,13\n4,7\n", ["line 1:", "--skip 1"]),
        ("l6 13\n4 7\n", ["line 1:", "--skip 1"]),
        ("ff 13\n4 7\n", ["line 1:", "--skip 1"]),
        ("a,b\nsix,13\n4,7\n", ["line 2:", "--skip 2"]),
        ("a,b\n1,\n4,7\n", ["line 2:", "found 1"]),
        ("abcdefghijklmnop", ["line 1:", "--binary"]),
        ("a,b\n", ["line 1:", "no row"]),
        (include_str!("../../LICENSE-MIT"), ["line ", "--"]),
        (include_str!("../../LICENSE-APACHE"), ["line ", "--"]),
        ("6\t\t13\n", ["line 1:", "--columns"]),
        ("6\t13\t\n\t4\t7\n", ["line 2:", "empty field"]),
        ("2026 results\n6,13\n", ["line 1:", "--skip 1"]),
    ] {
        let outcome = run("dot", input);
        outcome.assert_error(1, &words);
        assert_eq!(outcome.stdout, "");
    }
}

#[test]
fn titles_above_the_rows_are_still_titles() {
    for title in [
        "Table 1",
        "Pairs 2026",
        "Table 1,,",
        "Dec 2026",
        "表 1",
        "Run 3 of 5, the \"good\" one",
        "\"Pairs, 2026\"",
        "# 4 7 was wrong",
        "n = 2",
        "x1,x2",
        "factor 1;factor 2",
        "Exported,2026-12-26\na,b",
        "\"first\nfactor\",second",
    ] {
        assert_prints("mul", &format!("{title}\n6,13\n4,7\n"), "15\n10\n");
    }
    assert_prints("mul", "\t6\t13\n\t4\t7\n", "15\n10\n");
    assert_prints("mul", "2,\n6,\t13\n4 7;\n", "15\n10\n");
}

#[test]
fn every_skipped_line_has_its_note() {
    let outcome = run("mul", "Year,2026\nMonth,12\na,b\n6,13\n");
    outcome.assert_error(0, &["line 1:", "line 2:", "line 3:"]);
}

#[test]
fn a_heading_with_a_stray_quote_does_not_set_the_width() {
    assert_prints("mul --columns 1,2", "a,b,\"c\"d,e\n6,13,x,y\n", "15\n");
}

#[test]
fn a_row_that_spans_16_mib_is_refused_at_its_first_line() {
    let note = format!("{}\n", "x".repeat(1 << 20)).repeat(16);
    let outcome = run("mul --columns a,b", format!("a,b,c\n6,13,x\n4,7,\"{note}\"\n"));
    outcome.assert_error(1, &["line 3:", "16 MiB"]);
}

#[test]
fn a_damaged_row_is_read_or_refused_but_never_skipped() {
    let mut rng = fastrand::Rng::with_seed(11);
    let slips = Vec::from_iter("lOIxeE#-+.,;:='\"?*_/\\( \té\u{a0}".chars());
    for _ in 0..400 {
        let separator = rng.choice([",", ";", "\t", " ", ", "]).unwrap();
        let mut number = || match rng.u64(..) >> rng.u32(0..64) {
            value if value % 4 == 0 => format!("{value:#x}"),
            value => value.to_string(),
        };
        let mut rows = [(); 3].map(|()| format!("{}{separator}{}", number(), number()));
        // The first row is the one that can pass for a heading.
        let damaged = &mut rows[rng.usize(..6).saturating_sub(3)];
        let place = if rng.bool() { 0 } else { rng.usize(..damaged.len()) };
        let slip = rng.choice(&slips).unwrap().to_string();
        damaged.replace_range(place..place + rng.usize(..2), &slip);
        let heading = rng.choice(["", "Table 1\n", "a,b\n"]).unwrap();
        let input = format!("{heading}{}\n", rows.join("\n"));

        let outcome = run("add", &input);
        match outcome.status {
            Some(0) => assert_eq!(outcome.stdout.lines().count(), 3, "{input:?}"),
            _ => outcome.assert_error(1, &["error: line "]),
        }
    }
}

#[test]
fn columns_are_chosen_by_heading_or_position() {
    for input in [
        "id,a,b\nr1,6,13\nr2,4,7\n",
        "Pairs 2026\n\nID;A;B;\nSmith, J.;6;13;\n;;;\n\"x;y\";4;7;\n",
        "id\t\"A\"\tb\tnote\n\t6\t13\t\nr2\t4\t7\tone, two\n",
        "id  a   b\nr1  6  13\nr2  4   7\n",
        "id,a,b,note\r\n1,6,13,\"two\r\n\r\n1,2,3,\"\"lines\"\"\"\r\n2,4,7,5\" disk",
        ",a,b\n0,6,13\n1,4,7\n",
    ] {
        for columns in ["a,b", "B,A", "2,3", "a,3"] {
            assert_prints(&format!("mul --columns {columns}"), input, "15\n10\n");
        }
    }
    assert_prints("dot --columns 2,3", "r1,6,13\nr2,4,7\n", "5\n");
    for input in ["Table 1\nr1,4\n", "Table 1\nid a\nr1 4\n", "Table 1\nr1 4 x\n"] {
        assert_prints("mul --columns 2,2", input, "6\n");
    }
    assert_prints("mul --columns 1,3", "6\t\t13\n", "15\n");
    assert_prints("mul --skip 2", "1 2 3\n\n6,13\n", "15\n");
}

#[test]
fn a_long_table_gives_the_same_columns_on_any_thread_count() {
    let note = |n: u32| if n % 20_000 == 7 { "\"x\n1,1,1\"" } else { "x" };
    let rows: String = (0..90_000).map(|n| format!("{},1,{n}\n", note(n))).collect();
    let products: String = (0..90_000).map(|n| format!("{n}\n")).collect();
    let plain = rows.replace("\"x\n1,1,1\"", "x").repeat(3);
    for (rows, products) in [(rows, products.clone()), (plain, products.repeat(3))] {
        let file = Saved::new("columns", format!("note,a,b\n{rows}"));
        for threads in ["1", "3"] {
            let call = ["mul", "--columns", "a,b", "--threads", threads, "--file", &file.0];
            assert!(nimfield(&call, "").results() == products);
        }
    }
}

#[test]
fn a_chosen_column_is_never_shifted_or_guessed() {
    for (columns, input, words) in [
        ("a,b", "id,a,b\nr1,6,13\nr2,1,4,7\n", ["line 3:", "shifted"]),
        ("a,b", "id,a,b\nSmith, 1,6,13\n", ["line 2:", "shifted"]),
        ("a,b", "id,a,b,c\n6,13,5\n", ["line 2:", "shifted"]),
        ("a,b", "id,a,b\nr1,,13\n", ["line 2:", "column 2"]),
        ("a,c", "id,a,b\nr1,6,13\n", ["line 2:", "id,a,b"]),
        ("a,c", "id,a,b\n", ["line 1:", "no heading"]),
        ("a,b", "a,A,b\n1,6,13\n", ["line 1:", "two columns"]),
        ("a,b", "a,b,c\n6,13,\"open\n4,7,x\n", ["line 2:", "never closed"]),
        ("2,3", "r1,l6,13\nr2,4,7\n", ["line 1:", "l6"]),
        ("2,3", "id,a,b\nr1,x,y\nr2,4,7\n", ["line 2:", "\"x\""]),
        ("a,b", "id,a,b\nr1,6,13\nTotal,6,13\n", ["line 3:", "sum"]),
        ("2,2", "Alice 5\nr2 4\n", ["line 1:", "--skip 1"]),
        ("2,9", "r1,6,13\n", ["line 1:", "column 9"]),
    ] {
        run(&format!("mul --columns {columns}"), input).assert_error(1, &words);
    }
    for call in
        ["mul --columns 1", "dot --columns 0,1", "mul 6 --skip 1", "game cram -f - --columns 1"]
    {
        run(call, "").assert_error(2, &["--"]);
    }
}

#[test]
fn ids_counts_and_gaps_are_never_heaps() {
    let table = "id,heap\n1,5\n2,4\n3,6\n";
    for (input, words) in [
        (table, ["line 2:", "--columns"]),
        ("Name;Size\n17;5\n3;4\n", ["line 2:", "--columns"]),
        ("id heap\n17 5\n", ["line 2:", "--columns"]),
        ("1,5\n2,4\n3,6\n", ["line 1:", "--columns"]),
        ("alice,5\n4,6\n", ["line 1:", "--columns"]),
        ("3\n5 4 6\n", ["line 1:", "--skip 1"]),
        ("heap\nabout 5\n4\n", ["line 2:", "--skip 2"]),
        ("5,,6", ["line 1:", "empty"]),
        ("5\t\t6\n", ["line 1:", "empty"]),
        ("1\u{a0}200\n", ["line 1:", "no-break"]),
    ] {
        run("game nim -f -", input).assert_error(1, &words);
    }
    run("game nim 5,,6", "").assert_error(1, &["empty"]);
    run("game hackenbush -f -", "0,,1\n").assert_error(1, &["line 1:", "empty"]);

    for (options, input) in [
        (" --columns HEAP", table),
        (" --columns 2", table),
        (" --skip 1", "3\n5 4 6\n"),
        ("", "Table 1\n5 4\n6\n"),
        ("", "a,b,c\n5,4,6\n"),
        ("", ",5\n,4\n,6\n"),
        ("", "5\u{a0}4\u{a0}6"),
    ] {
        assert_prints(&format!("game nim --json -f -{options}"), input, r#"{"grundy":7,"#);
    }
    let edges = "id,from,to\n1,0,1\n2,1,2\n";
    assert_prints("game hackenbush --json -f - --columns from,to", edges, r#"{"grundy":2,"#);
}
