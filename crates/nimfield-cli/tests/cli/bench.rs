//! `nimfield bench`. Its times are only checked to be there.

use std::fs;

use nimfield::Backend;
use serde_json::Value;

use crate::run::{Saved, nimfield, words};

#[test]
fn every_operation_and_type_is_raced_on_every_back_end() {
    let operations = "add,mul,mul_add,scale,add_scaled,fold,dot,sum,product,invert,square,sqrt,pow,\
                      powers,evaluate,fft,encode,matrix_mul";
    let csv = |choice: &str| nimfield(&words(&format!("bench --csv {choice}")), "").results();
    let table = csv(&format!("--operation {operations} --type nim8 --length 600"));
    let names = Vec::from_iter(Backend::available().map(Backend::name));
    assert_eq!(table.lines().next(), Some(&*format!("operation,type,size,{}", names.join(","))));
    for (line, operation) in table.lines().skip(1).zip(operations.split(',')) {
        let cells = Vec::from_iter(line.split(','));
        assert_eq!((cells[0], cells.len()), (operation, 3 + names.len()));
        assert!(cells[3..].iter().all(|cell| cell.parse::<f64>().unwrap() > 0.0), "{line}");
    }
    for size in ["fft,Nim8,256x2,", "encode,Nim8,10+4 of 600,", "matrix_mul,Nim8,24x24,"] {
        assert!(table.contains(size), "{table}");
    }
    assert_eq!(csv("--operation fft,encode --length 1 --backend portable").lines().count(), 9);
}

#[test]
fn the_options_choose_the_work_and_the_output() {
    let choice = "bench --operation mul --type Gf128 --length 3,70 --threads 2";
    let json: Value =
        serde_json::from_str(&nimfield(&words(&format!("{choice} --json")), "").results()).unwrap();
    let last = &json["results"][1];
    assert_eq!((&json["threads"], &last["type"]), (&2.into(), &"Gf128".into()));
    assert!(last["size"] == "70" && last["nanoseconds"]["portable"].is_f64());

    let chart = Saved::new("chart.svg", "");
    let table = nimfield(&[&words(choice)[..], &["--chart", &chart.0]].concat(), "").results();
    assert!(table.starts_with(&format!("{}, 2 threads.", json["cpu"].as_str().unwrap())));
    assert!(table.contains("| mul       | Gf128 | 70 "), "{table}");
    assert!(fs::read_to_string(&chart.0).unwrap().contains("mul, Gf128, 70"));
}

#[test]
fn a_chart_of_one_back_end_has_portable_to_compare_it_with() {
    let (chart, name) = (Saved::new("one.svg", ""), Backend::detect().name());
    let choice = words("bench --csv --operation mul --type Nim8 --backend");
    let table = nimfield(&[&choice[..], &[name, "--chart", &chart.0]].concat(), "").results();
    let header = table.lines().next().unwrap();
    assert!(header.starts_with(&format!("operation,type,size,{name}")), "{header}");
    assert!(header.ends_with(",portable") && header.split(',').count() <= 5, "{header}");
}

#[test]
fn a_bad_choice_is_refused_with_the_good_ones() {
    for (choice, word) in [
        ("--operation sort", "matrix_mul"),
        ("--type u8", "Nim128"),
        ("--length 0", "from 1 to 16777216"),
        ("--length 4,096", "write 4096"),
        ("--chart chart.png", ".svg"),
    ] {
        nimfield(&words(&format!("bench {choice}")), "").assert_error(2, &[word]);
    }
}
