//! `nimfield bench`. Its times are only checked to be there.

use std::fs;

use nimfield::Backend;
use serde_json::{Value, json};

use crate::run::{Saved, nimfield, words};

/// On a busy machine, a note says that some figures are unsure.
fn csv(choice: &str) -> String {
    let outcome = nimfield(&[&["bench", "--csv"], &words(choice)[..]].concat(), "");
    assert_eq!(outcome.status, Some(0), "{}", outcome.stderr);
    outcome.stdout
}

#[test]
fn every_operation_and_type_is_raced_on_every_back_end() {
    let operations = "add,mul,mul_add,scale,add_scaled,fold,dot,sum,product,invert,square,sqrt,pow,\
                      powers,evaluate,fft,encode,rebuild,matrix_mul,poly_mul,sketch,decode";
    let table = csv(&format!("--operation {operations} --type nim8 --length 600"));
    let names = Vec::from_iter(Backend::available().map(Backend::name));
    assert_eq!(table.lines().next(), Some(&*format!("operation,type,size,{}", names.join(","))));
    for (line, operation) in table.lines().skip(1).zip(operations.split(',')) {
        let cells = Vec::from_iter(line.split(','));
        assert_eq!((cells[0], cells.len()), (operation, 3 + names.len()));
        assert!(cells[3..].iter().all(|cell| cell.parse::<f64>().unwrap() > 0.0), "{line}");
    }
    for size in [
        "fft,Nim8,256x2,",
        "encode,Nim8,10+4 of 600,",
        "matrix_mul,Nim8,24x24,",
        "sketch,Gf64,24 of 600,",
        "decode,Gf64,24,",
    ] {
        assert!(table.contains(size), "{table}");
    }
    assert_eq!(csv("--operation fft,encode --length 1 --backend portable").lines().count(), 9);
}

#[test]
fn repeated_options_repeat_no_row_or_column() {
    let table = csv(
        "--operation rebuild,mul,rebuild --type nim8,Nim8 --length 6,6 --shards 1+1,300+2,1+1 \
         --backend portable,portable",
    );
    let labels = Vec::from_iter(table.lines().map(|line| line.rsplit_once(',').unwrap().0));
    let rows = ["rebuild,Nim8,1+1 of 6", "rebuild,Nim8,300+2 of 6", "mul,Nim8,6"];
    assert_eq!((labels[0], &labels[1..]), ("operation,type,size", &rows[..]));
}

#[test]
fn the_options_choose_the_work_and_the_output() {
    let choice = "bench --operation mul --type Gf128 --length 3,70 --threads 2";
    let json: Value =
        serde_json::from_str(&nimfield(&words(&format!("{choice} --json")), "").results()).unwrap();
    let last = &json["results"][1];
    assert_eq!((&json["threads"], &last["type"]), (&2.into(), &"Gf128".into()));
    assert!(last["size"] == "70" && last["nanoseconds"]["portable"].is_f64());
    assert!(last["spread"]["portable"].is_f64() && json["version"] == env!("CARGO_PKG_VERSION"));
    assert_eq!(json["family"].is_u64() && json["model"].is_u64(), cfg!(target_arch = "x86_64"));

    let chart = Saved::new("chart.svg", "");
    let table = nimfield(&[&words(choice)[..], &["--chart", &chart.0]].concat(), "").results();
    assert!(table.starts_with(json["cpu"].as_str().unwrap()) && table.contains(", 2 threads."));
    assert!(table.contains("\nmul       Gf128 70 "), "{table}");
    for feature in json["features"].as_array().unwrap() {
        assert!(table.contains(&format!(" +{} ", feature.as_str().unwrap())), "{table}");
    }
    assert!(fs::read_to_string(&chart.0).unwrap().contains("mul, Gf128, 70"));
}

#[test]
fn the_table_fits_100_columns() {
    let choice = "bench --operation add_scaled,encode --type Nim128 --length 2048";
    let table = nimfield(&words(choice), "").results();
    assert!(table.lines().skip(1).all(|line| line.len() <= 100), "{table}");
}

#[test]
fn a_chart_of_one_back_end_has_portable_to_compare_it_with() {
    let (chart, name) = (Saved::new("one.svg", ""), Backend::detect().name());
    let choice = words("bench --csv --operation mul --type Nim8 --backend");
    let table = nimfield(&[&choice[..], &[name, "--chart", &chart.0]].concat(), "").stdout;
    let header = table.lines().next().unwrap();
    assert!(header.starts_with(&format!("operation,type,size,{name}")), "{header}");
    assert!(header.ends_with(",portable") && header.split(',').count() <= 5, "{header}");
}

/// As version 0.2.0 wrote it.
fn saved_run(cpu: &str, fast: (&str, f64), sizes: &[&str]) -> Value {
    let times = json!({fast.0: fast.1, "portable": 10.0});
    let row =
        |size| json!({"operation": "mul", "type": "Nim8", "size": size, "nanoseconds": times});
    json!({"cpu": cpu, "threads": 1, "results": Vec::from_iter(sizes.iter().map(row))})
}

fn last_cells(table: &str, start: &str) -> Vec<String> {
    let line = table.lines().find(|line| line.starts_with(start)).unwrap();
    line.split_whitespace().skip(3).map(String::from).collect()
}

#[test]
fn two_runs_are_compared_on_their_fastest_back_ends_or_on_those_named() {
    let mut second = saved_run("<New>", ("neon", 0.5), &["64"]);
    second["results"][0]["spread"] = json!({"neon": 0.5});
    // PowerShell saves UTF-16.
    let second = format!("\u{feff}{second:#}");
    let second =
        Saved::new("b.json", Vec::from_iter(second.encode_utf16().flat_map(u16::to_le_bytes)));
    let first = Saved::new("a.json", saved_run("Old", ("avx2", 2.0), &["8", "64"]).to_string());
    let (chart, both) = (Saved::new("both.svg", ""), ["bench", "--compare", &first.0, &second.0]);

    let table = nimfield(&[&both[..], &["--chart", &chart.0]].concat(), "").results();
    assert!(table.starts_with("A: Old, 1 thread\nB: <New>, 1 thread\n"), "{table}");
    assert_eq!(last_cells(&table, "Operation")[..4], ["A", "avx2", "B", "neon"]);
    assert_eq!(last_cells(&table, "mul"), ["2.00", "0.500?", "4.0x?"]);
    assert!(table.contains("unsure") && table.contains("left out: 1."), "{table}");
    let svg = fs::read_to_string(&chart.0).unwrap();
    assert!(svg.contains("4.00x") && svg.contains("&lt;New&gt;"), "{svg}");

    let table = nimfield(&[&both[..], &["--backend", "portable"]].concat(), "").results();
    assert_eq!(last_cells(&table, "mul"), ["10.0", "10.0", "1.0x"]);
}

#[test]
fn one_run_is_compared_with_the_same_work_on_this_machine() {
    let choice =
        "bench --json --operation fft,rebuild,sketch --type Nim8 --length 600 --shards 3+2";
    let saved = nimfield(&words(&format!("{choice} --backend portable")), "").results();
    let saved = Saved::new("here.json", saved);
    let table = nimfield(&["bench", "--compare", &saved.0], "").results();
    for text in ["A portable", "B portable", "256x2", "3+2 of 600", "24 of"] {
        assert!(table.contains(text) && !table.contains("left out"), "{table}");
    }

    let other = Saved::new("other.json", saved_run("Old", ("other", 2.0), &["64"]).to_string());
    let table = nimfield(&["bench", "--compare", &other.0], "").results();
    assert_eq!(last_cells(&table, "Operation")[..4], ["A", "other", "B", Backend::detect().name()]);
}

#[test]
fn a_chart_never_replaces_a_compared_run() {
    let text = saved_run("Old", ("avx2", 2.0), &["64"]).to_string();
    let run = Saved::new("run", &text);
    nimfield(&["bench", "--compare", &run.0, "--chart", &run.0], "").assert_error(2, &["replace"]);
    assert_eq!(fs::read_to_string(&run.0).unwrap(), text);
}

#[test]
fn a_file_that_is_no_run_is_refused_with_the_cause() {
    let run = |cpu, time, sizes| saved_run(cpu, ("avx2", time), sizes).to_string();
    for (text, cause) in [
        (String::new(), "EOF"),
        ("operation,type,size,portable\n".into(), "line 1"),
        (r#"{"cpu": "A"}"#.into(), "missing field `threads`"),
        (run("A", 1.0, &[]), "no results"),
        (run("A", 0.0, &["8"]), "result 1 has a bad time"),
        (run("\u{1b}[2J", 1.0, &["8"]), "no plain name"),
    ] {
        let file = Saved::new("bad.json", text);
        nimfield(&["bench", "--compare", &file.0], "")
            .assert_error(1, &["bad.json", "no run", cause]);
    }
    let file = Saved::new("huge.json", run("A", 1.0, &["99999999999"]));
    nimfield(&["bench", "--compare", &file.0], "").assert_error(1, &["no work in common"]);
}

#[test]
fn a_chart_that_cannot_be_written_is_refused_before_any_timing() {
    for path in ["no/such/folder/chart.svg", "src"] {
        let outcome = nimfield(&["bench", "--chart", path], "");
        outcome.assert_error(1, &["cannot write", path]);
        assert_eq!(outcome.stdout, "");
    }
}

#[test]
fn a_bad_choice_is_refused_with_the_good_ones() {
    for (choice, word) in [
        ("--operation sort", "matrix_mul"),
        ("--type u8", "Nim128"),
        ("--length 0", "from 1 to 16777216"),
        ("--length 4,096", "write 4096"),
        ("--chart chart.png", ".svg"),
        ("--shards 10,4", "10+4"),
        ("--shards 4+0", "without parity"),
        ("--shards 300+2 --length 5", "even length"),
        ("--shards 1000+200 --length 16777216", "1 GiB"),
        ("--compare a.json --csv", "cannot be used with"),
    ] {
        nimfield(&words(&format!("bench {choice}")), "").assert_error(2, &[word]);
    }
    nimfield(&words("mul 2 3 --backend portable,portable"), "").assert_error(2, &["bench"]);
}
