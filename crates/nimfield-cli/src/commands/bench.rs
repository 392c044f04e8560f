//! `nimfield bench`: how fast each back end is on this CPU.

use std::io::{self, IsTerminal};
use std::ops::Range;
use std::path::PathBuf;

use anyhow::{Context as _, Result, ensure};
use clap::ValueEnum;
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use nimfield::Backend;
use nimfield::bulk::Context;
use serde_json::{Map, json};
use sysinfo::{CpuRefreshKind, RefreshKind, System};

use crate::bench::job::{self, Operation, Type};
use crate::bench::markdown::{self, figure};
use crate::bench::{chart, race};
use crate::file::write_whole;
use crate::options::{Options, refuse_call};
use crate::output;

/// Four slices of the widest type then take 1 GiB.
const MAX_LENGTH: usize = 1 << 24;
/// So many back ends make a table about 100 characters wide.
const BACKENDS_IN_TERMINAL_TABLE: usize = 4;

#[derive(clap::Args)]
#[command(
    after_help = "It races every back end on one thread, unless --backend or --threads says otherwise."
)]
pub struct Request {
    /// The operations, between commas
    #[arg(
        long,
        value_name = "NAMES",
        value_delimiter = ',',
        ignore_case = true,
        default_value = "add,mul,add_scaled,dot,invert,square,fft,encode,matrix_mul"
    )]
    operation: Vec<Operation>,

    /// The element types, between commas [default: every type]
    #[arg(long = "type", value_name = "NAMES", value_delimiter = ',', ignore_case = true)]
    types: Vec<Type>,

    /// The elements in each operand, or the bytes in each shard, between commas; at most 16777216
    #[arg(
        long,
        value_name = "N",
        value_delimiter = ',',
        default_value = "4096",
        value_parser = parse_length
    )]
    length: Vec<usize>,

    /// Print JSON in place of the table
    #[arg(long)]
    json: bool,

    /// Print CSV in place of the table
    #[arg(long, conflicts_with = "json")]
    csv: bool,

    /// Also draw each back end's speed-up over portable, as SVG in this file
    #[arg(long, value_name = "FILE")]
    chart: Option<PathBuf>,
}

fn parse_length(text: &str) -> Result<usize> {
    let length = text.parse()?;
    ensure!(
        length == 0 || !text.starts_with('0'),
        "commas separate lengths; write 4096, not 4,096"
    );
    ensure!((1..=MAX_LENGTH).contains(&length), "a length is from 1 to {MAX_LENGTH}");
    Ok(length)
}

struct Row {
    /// The operation, the type and the size.
    work: [String; 3],
    /// For each back end.
    nanoseconds: Vec<f64>,
}

impl Row {
    fn cells(&self, backends: Range<usize>) -> Vec<String> {
        let times = self.nanoseconds[backends].iter().copied().map(figure);
        self.work.iter().cloned().chain(times).collect()
    }
}

pub fn run(request: &Request, options: &Options) -> Result<()> {
    let extension = request.chart.as_ref().and_then(|path| path.extension());
    if extension.is_some_and(|extension| !extension.eq_ignore_ascii_case("svg")) {
        refuse_call("the chart is an SVG picture, so its file must end in .svg");
    }
    let is_raced = |&backend: &Backend| {
        let is_baseline = request.chart.is_some() && backend == Backend::portable();
        is_baseline || options.backend.is_none_or(|chosen| chosen == backend)
    };
    let backends = Vec::from_iter(Backend::available().filter(is_raced));
    let threads = options.threads.unwrap_or(1);
    let context = |&backend| match threads {
        1 => Context::new(backend).on_one_thread(),
        _ => Context::new(backend),
    };
    let rows = measure(request, &Vec::from_iter(backends.iter().map(context)))?;

    let (cpu, names) = (cpu_name(), Vec::from_iter(backends.into_iter().map(Backend::name)));
    let machine = format!("{cpu}, {threads} thread{}", if threads == 1 { "" } else { "s" });
    let text = if request.json {
        let results = Vec::from_iter(rows.iter().map(|Row { work, nanoseconds }| {
            let times =
                names.iter().zip(nanoseconds).map(|(&name, &time)| (name.into(), time.into()));
            let times = Map::from_iter(times);
            json!({"operation": work[0], "type": work[1], "size": work[2], "nanoseconds": times})
        }));
        format!("{:#}\n", json!({"cpu": cpu, "threads": threads, "results": results}))
    } else if request.csv {
        // Only our own names and numbers are written, so no cell needs quotes.
        let lines = rows.iter().map(|row| row.cells(0..names.len()).join(",") + "\n");
        format!("operation,type,size,{}\n{}", names.join(","), String::from_iter(lines))
    } else {
        let width =
            if io::stdout().is_terminal() { BACKENDS_IN_TERMINAL_TABLE } else { names.len() };
        let tables = names.chunks(width).zip((0..).step_by(width)).map(|(names, first)| {
            let header = [&["Operation", "Type", "Size"], names].concat();
            markdown::table(&header, rows.iter().map(|row| row.cells(first..first + names.len())))
        });
        format!(
            "{machine}. Every result agrees with that of portable.\n\
             Nanoseconds for each element, each data byte of encode, or each term of matrix_mul:\n\n{}",
            Vec::from_iter(tables).join("\n")
        )
    };
    let printed = output::print(text.as_bytes());
    if let Some(path) = &request.chart {
        let speedups = rows.iter().map(|Row { work, nanoseconds }| {
            let portable = nanoseconds[nanoseconds.len() - 1];
            (work.join(", "), nanoseconds.iter().map(|time| portable / time).collect())
        });
        let svg = chart::draw(
            ["Times as fast as portable", &machine],
            &names,
            &Vec::from_iter(speedups),
        )?;
        write_whole(path, |file| file.write_all(svg.as_bytes()))
            .with_context(|| format!("cannot write {path:?}"))?;
    }
    printed
}

fn measure(request: &Request, contexts: &[Context]) -> Result<Vec<Row>> {
    let types = if request.types.is_empty() { Type::value_variants() } else { &request.types };
    let mut works = Vec::new();
    for &operation in &request.operation {
        // A code's shards are bytes, whatever types are asked for.
        for &element in if operation == Operation::Encode { &[Type::Nim8] } else { types } {
            works.extend(request.length.iter().map(|&length| (operation, element, length)));
        }
    }
    let style = ProgressStyle::with_template("{wide_bar} {pos}/{len}, {eta} left")?;
    let bar = ProgressBar::new(works.len() as u64).with_style(style);
    let rows = bar.with_finish(ProgressFinish::AndClear).wrap_iter(works.into_iter());
    rows.map(|(operation, element, length)| {
        let mut job = job::new(operation, element, length)?;
        let work = [name_of(operation), name_of(element), job.size().0];
        let nanoseconds = race::run(&mut *job, contexts).with_context(|| work.join(", "))?;
        Ok(Row { work, nanoseconds })
    })
    .collect()
}

fn name_of(value: impl ValueEnum) -> String {
    value.to_possible_value().expect("no value is hidden").get_name().into()
}

fn cpu_name() -> String {
    let system =
        System::new_with_specifics(RefreshKind::nothing().with_cpu(CpuRefreshKind::nothing()));
    let brand = system.cpus().first().map(|cpu| cpu.brand().trim()).filter(|it| !it.is_empty());
    brand.unwrap_or(std::env::consts::ARCH).into()
}
