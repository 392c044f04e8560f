//! Finds how two sets of 64-bit ids differ, from a message whose size depends only on the
//! difference: 8 bytes for each id that may differ, and 16 more.
//!
//! ```text
//! reconcile sketch theirs.txt theirs.sketch --capacity 100    on one machine
//! reconcile compare ours.txt theirs.sketch                    on the other
//! ```

use std::fs::{self, File};
use std::io::{self, BufWriter, Read, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use clap::Parser;
use encoding_rs_io::DecodeReaderBytes;
use nimfield::{Nim64, Sketch};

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
            let mut sketch = Sketch::new(capacity as usize);
            sketch.toggle(&read_ids(&ids).context(name(&ids))?);
            File::create_new(&path)
                .and_then(|mut file| file.write_all(&sketch.to_bytes()))
                .context(name(&path))
        }
        Command::Compare { ids, sketch } => {
            let ours = read_ids(&ids).context(name(&ids))?;
            let mut sketch = read_sketch(&sketch).context(name(&sketch))?;
            sketch.toggle(&ours);
            let Ok(difference) = sketch.decode() else {
                let capacity = sketch.capacity();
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

fn read_sketch(path: &Path) -> Result<Sketch<u64>> {
    if fs::metadata(path)?.len() > 8 * (MAX_CAPACITY as u64 + 2) {
        bail!("this is longer than any sketch");
    }
    Ok(Sketch::from_bytes(&fs::read(path)?)?)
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
        assert_eq!(sketch.decode()?, read_ids(&tests.join("released-sketch/theirs.txt"))?);
    }
    Ok(())
}
