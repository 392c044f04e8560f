//! Finds how two sets of 64-bit ids differ, from a message whose size depends only on the
//! difference: 8 bytes for each id that may differ, and 16 more.
//!
//! ```text
//! reconcile sketch theirs.txt theirs.sketch --capacity 100    on one machine
//! reconcile compare ours.txt theirs.sketch                    on the other
//! ```
//!
//! A sketch file is `nimsket1`, the check word, and the power sums, as little-endian words.

mod sketch;

use std::fs::{self, File};
use std::io::{self, BufWriter, Read, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use clap::Parser;
use encoding_rs_io::DecodeReaderBytes;
use nimfield::{Gf64, Nim64};
use sketch::Sketch;

const MAGIC: &[u8; 8] = b"nimsket1";
const MAX_CAPACITY: i64 = 1 << 20;

/// Reconciles two sets of 64-bit ids. A file of ids has one on each line, in decimal or after 0x.
#[derive(Parser)]
enum Command {
    /// Write a new file with the sketch of a set
    Sketch {
        ids: PathBuf,
        sketch: PathBuf,
        /// The most ids that may be in just one of the two sets
        #[arg(long, default_value_t = 100, value_parser = clap::value_parser!(u32).range(..=MAX_CAPACITY))]
        capacity: u32,
    },
    /// Print "+ ID" for each id that only the sketched set has, and "- ID" for each that it lacks
    Compare { ids: PathBuf, sketch: PathBuf },
}

fn main() -> Result<()> {
    run(Command::parse(), BufWriter::new(io::stdout().lock()))
}

fn run(command: Command, mut out: impl Write) -> Result<()> {
    let name = |path: &Path| path.display().to_string();
    match command {
        Command::Sketch { ids, sketch: path, capacity } => {
            let mut sketch = Sketch::empty(capacity as usize);
            sketch.toggle(&read_ids(&ids).context(name(&ids))?);
            write_sketch(&path, &sketch).context(name(&path))
        }
        Command::Compare { ids, sketch } => {
            let ours = read_ids(&ids).context(name(&ids))?;
            let mut sketch = read_sketch(&sketch).context(name(&sketch))?;
            sketch.toggle(&ours);
            let Some(difference) = sketch.decode() else {
                let capacity = sketch.odd_power_sums.len();
                bail!("the sets differ in more than {capacity} ids: ask for a greater --capacity");
            };
            for id in difference {
                writeln!(out, "{} {id}", if ours.binary_search(&id).is_ok() { '-' } else { '+' })?;
            }
            Ok(out.flush()?)
        }
    }
}

/// In ascending order, and each once.
fn read_ids(path: &Path) -> Result<Vec<u64>> {
    let mut text = String::new();
    DecodeReaderBytes::new(File::open(path)?).read_to_string(&mut text)?;
    let mut ids = Vec::new();
    for (line, number) in text.lines().zip(1_u64..) {
        for word in line.split_whitespace() {
            let id: Nim64 = word.parse().with_context(|| format!("line {number} is not an id"))?;
            ids.push(id.get());
        }
    }
    ids.sort_unstable();
    ids.dedup();
    Ok(ids)
}

fn write_sketch(path: &Path, sketch: &Sketch) -> Result<()> {
    let mut bytes = [*MAGIC, sketch.check.to_le_bytes()].concat();
    bytes.extend(sketch.odd_power_sums.iter().flat_map(|sum| sum.get().to_le_bytes()));
    Ok(File::create_new(path)?.write_all(&bytes)?)
}

fn read_sketch(path: &Path) -> Result<Sketch> {
    if fs::metadata(path)?.len() > 8 * (MAX_CAPACITY as u64 + 2) {
        bail!("this is longer than any sketch");
    }
    let bytes = fs::read(path)?;
    let Some(([check, sums @ ..], [])) = bytes.strip_prefix(MAGIC).map(<[u8]>::as_chunks) else {
        bail!("this is not a whole sketch");
    };
    let odd_power_sums = sums.iter().map(|&sum| Gf64::new(u64::from_le_bytes(sum))).collect();
    Ok(Sketch { check: u64::from_le_bytes(*check), odd_power_sums })
}

#[test]
fn a_difference_is_recovered_up_to_the_capacity_and_reported_past_it() {
    let scattered = |i: u64| i.wrapping_mul(0x9e37_79b9_7f4a_7c15);
    for capacity in [0, 1, 2, 3, 20, 300] {
        for count in [0, 1, capacity, capacity + 1, capacity + 2, 255, 256, 1024] {
            for mut ids in [Vec::from_iter(0..count), (1..=count).map(scattered).collect()] {
                let mut sketch = Sketch::empty(capacity as usize);
                sketch.toggle(&ids);
                ids.sort_unstable();
                assert_eq!(sketch.decode(), (count <= capacity).then_some(ids));
            }
        }
    }
}

#[test]
fn two_files_of_ids_are_reconciled_through_a_sketch() -> Result<()> {
    let folder = tempfile::tempdir()?;
    let [ours, theirs, sketch] = ["ours", "theirs", "sketch"].map(|name| folder.path().join(name));
    fs::write(&ours, "\u{feff}1\r\n2\r\n\r\n3\r\n3\r\n")?;
    fs::write(&theirs, "0x10\n2\n1\n")?;
    let write = || {
        run(
            Command::Sketch { ids: theirs.clone(), sketch: sketch.clone(), capacity: 2 },
            io::sink(),
        )
    };
    write()?;
    assert!(write().is_err(), "no file is overwritten");
    assert_eq!(fs::metadata(&sketch)?.len(), 32);
    let mut out = Vec::new();
    run(Command::Compare { ids: ours, sketch }, &mut out)?;
    assert_eq!(out, b"- 3\n+ 16\n");
    Ok(())
}

/// Commit c52275d made the sketch from `theirs.txt` beside it.
#[test]
fn a_sketch_that_the_release_wrote_gives_back_its_ids() -> Result<()> {
    let tests = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests");
    // The published package has this example, but not that folder.
    if tests.exists() {
        let sketch = read_sketch(&tests.join("released-sketch/theirs.sketch"))?;
        assert_eq!(sketch.decode(), Some(read_ids(&tests.join("released-sketch/theirs.txt"))?));
    }
    Ok(())
}
