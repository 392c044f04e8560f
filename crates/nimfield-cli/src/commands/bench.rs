//! `nimfield bench`: how fast each back end is on this CPU.

use std::collections::HashMap;
use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use clap::ValueEnum;
use nimfield::Backend;
use nimfield::bulk::threads;

use crate::bench::comparison::Comparison;
use crate::bench::gains::{self, Gains};
use crate::bench::printer::Printer;
use crate::bench::run::{Row, Run, UNSURE};
use crate::bench::work::{MAX_LENGTH, Operation, Shards, Type, Work};
use crate::bench::{machine, race};
use crate::file::{check_writable, write_whole};
use crate::options::{Options, refuse_call};
use crate::output;

#[derive(clap::Args)]
#[command(
    after_help = "It works on one thread, unless --threads says otherwise. --backend takes several names, between commas."
)]
pub struct Request {
    /// The operations, between commas
    #[arg(
        long,
        value_name = "NAMES",
        value_delimiter = ',',
        ignore_case = true,
        default_value = "add,mul,add_scaled,dot,invert,square,fft,encode,rebuild,matrix_mul,poly_mul,sketch,decode"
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

    /// The counts of data and parity shards for encode and rebuild, between commas
    #[arg(long, value_name = "K+M", value_delimiter = ',', default_value = "10+4")]
    shards: Vec<Shards>,

    /// Set two runs that --json saved side by side, or one beside this machine
    #[arg(
        long,
        value_name = "FILE",
        num_args = 1..=2,
        action = clap::ArgAction::Set,
        conflicts_with_all = ["operation", "types", "length", "shards", "json", "csv"]
    )]
    compare: Vec<PathBuf>,

    /// Print JSON in place of the table
    #[arg(long)]
    json: bool,

    /// Print CSV in place of the table
    #[arg(long, conflicts_with = "json")]
    csv: bool,

    /// Also draw the speed-ups, as SVG in this file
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

pub fn run(request: &Request, options: &Options) -> Result<()> {
    if let Some(path) = &request.chart {
        if path.extension().is_some_and(|extension| !extension.eq_ignore_ascii_case("svg")) {
            refuse_call("the chart is an SVG picture, so its file must end in .svg");
        }
        let place = |path: &PathBuf| path.canonicalize().ok();
        if request.compare.iter().filter_map(place).any(|run| Some(run) == place(path)) {
            refuse_call("the chart would replace a run that is compared");
        }
        check_writable(path).with_context(|| format!("cannot write {path:?}"))?;
    }
    let (printer, chart) = match request.compare[..] {
        [] => race_backends(request, options)?,
        _ => compare(request, options)?,
    };
    if let Some((path, svg)) = request.chart.as_ref().zip(chart) {
        write_whole(path, |file| file.write_all(svg.as_bytes()))
            .with_context(|| format!("cannot write {path:?}"))?;
    }
    printer.finish()
}

/// Each once, in the order of the options.
fn works(request: &Request) -> Vec<Work> {
    let types = if request.types.is_empty() { Type::value_variants() } else { &request.types };
    let mut works = Vec::new();
    for &operation in &request.operation {
        for (&element, &shards) in
            types.iter().flat_map(|it| request.shards.iter().map(move |s| (it, s)))
        {
            for &length in &request.length {
                let work = Work::new(operation, element, length, shards);
                let work = work.unwrap_or_else(|error| refuse_call(&error.to_string()));
                works.extend((!works.contains(&work)).then_some(work));
            }
        }
    }
    works
}

/// The back ends to race, slowest first, each with its heading in the table.
fn steps(request: &Request, options: &Options) -> Vec<(String, Backend)> {
    let named = |backend: Backend| (backend.to_string(), backend);
    if options.backends.is_empty() && !request.json && !request.csv {
        let features = machine::features().map(|(name, backend)| (format!("+{name}"), backend));
        return [named(Backend::portable())].into_iter().chain(features).collect();
    }
    let is_raced = |backend: &Backend| {
        let is_baseline = request.chart.is_some() && *backend == Backend::portable();
        is_baseline || options.backends.is_empty() || options.backends.contains(backend)
    };
    Vec::from_iter(Backend::available().filter(is_raced)).into_iter().rev().map(named).collect()
}

fn race_backends(request: &Request, options: &Options) -> Result<(Printer, Option<String>)> {
    let (works, steps) = (works(request), steps(request, options));
    let backends = Vec::from_iter(steps.iter().rev().map(|step| step.1));
    let mut run = machine::empty_run(options.threads.unwrap_or(1));
    let table = Gains::new(&steps, &works);
    let mut printer = Printer::new(works.len(), request.chart.is_some());
    if request.csv {
        let names = Vec::from_iter(backends.iter().map(|backend| backend.name()));
        printer.print(&format!("operation,type,size,{}\n", names.join(",")))?;
    } else if !request.json {
        printer.print(&table.heading(&run))?;
    }
    for work in works {
        let row = race::run(work, &backends, run.threads)?;
        printer.print_row(&match request {
            Request { json: true, .. } => String::new(),
            Request { csv: true, .. } => gains::csv_line(&row, &backends),
            _ => table.line(&row),
        })?;
        run.results.push(row);
    }
    let timings = run.results.iter().flat_map(|row| gains::timings(row, &backends));
    match timings.filter(|timing| timing.is_unsure()).count() {
        _ if request.json => printer.print(&(serde_json::to_string_pretty(&run)? + "\n"))?,
        0 => {}
        count if request.csv => {
            output::tell(format_args!(
                "note: {count} of the figures are unsure; --json says which"
            ));
        }
        _ => printer.print(&format!("\n{UNSURE}"))?,
    }
    Ok((printer, request.chart.as_ref().map(|_| gains::chart(&run, &backends)).transpose()?))
}

fn compare(request: &Request, options: &Options) -> Result<(Printer, Option<String>)> {
    let paths = &request.compare;
    let (first, saved) = (Run::read(&paths[0])?, paths.get(1).map(|it| Run::read(it)).transpose()?);
    let chosen = Vec::from_iter(Backend::available().filter(|it| options.backends.contains(it)));
    for (path, run) in paths.iter().zip([&first].into_iter().chain(&saved)) {
        for backend in &chosen {
            let has_it = run.results.iter().any(|row| row.on(backend.name()).is_some());
            ensure!(has_it, "{path:?} has no figures for {backend}");
        }
    }
    let here = machine::empty_run(options.threads.unwrap_or(first.threads));
    let second = saved.as_ref().unwrap_or(&here);
    if saved.is_none() && options.threads.is_none() {
        threads::start(here.threads.into());
    }
    // A run from a CPU like this one may have left its best back end out.
    let alike = Backend::available()
        .find(|it| first.features == here.features && it.name() == first.fastest_backend());
    let best_here = alike.unwrap_or_else(Backend::detect);
    let mut pairs = Vec::from_iter(chosen.iter().map(|backend| [backend.name(); 2]));
    if pairs.is_empty() {
        let fastest = saved.as_ref().map_or(best_here.name(), Run::fastest_backend);
        pairs.push([first.fastest_backend(), fastest]);
    }
    let raced = if chosen.is_empty() { vec![best_here] } else { chosen };
    let by_label = HashMap::<_, _>::from_iter(second.results.iter().map(|row| (row.label(), row)));
    let has_twin = |row: &&Row| match saved {
        Some(_) => by_label.contains_key(&row.label()),
        None => Work::labelled(row.label()).is_some(),
    };
    let rows = Vec::from_iter(first.results.iter().filter(has_twin));
    ensure!(!rows.is_empty(), "the two runs have no work in common");

    let (table, titles) =
        (Comparison::new(pairs, &first.results), [&first, second].map(Run::machine));
    let (mut printer, mut lines) = (Printer::new(rows.len(), request.chart.is_some()), Vec::new());
    printer.print(&table.heading(&titles))?;
    for row in rows {
        let line = match (by_label.get(&row.label()), Work::labelled(row.label())) {
            (Some(twin), _) => table.line_of(row, twin),
            (_, Some(work)) => table.line_of(row, &race::run(work, &raced, here.threads)?),
            _ => None,
        };
        printer.print_row(&line.as_ref().map_or_else(String::new, |line| table.text(line)))?;
        lines.extend(line);
    }
    ensure!(!lines.is_empty(), "no row has figures for those back ends in both runs");
    if lines.iter().flat_map(|line| line.timings.as_flattened()).any(|it| it.is_unsure()) {
        printer.print(&format!("\n{UNSURE}"))?;
    }
    let alone =
        first.results.len() + second.results.len().saturating_sub(lines.len()) - lines.len();
    if alone > 0 {
        printer.print(&format!("\nRows that only one run has are left out: {alone}.\n"))?;
    }
    Ok((printer, request.chart.as_ref().map(|_| table.chart(&titles, &lines)).transpose()?))
}
