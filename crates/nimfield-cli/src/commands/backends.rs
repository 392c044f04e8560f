//! `nimfield backends`: what this CPU runs, and which is chosen.

use anyhow::Result;
use nimfield::Backend;

use crate::options::Options;
use crate::output;

pub fn run(options: &Options) -> Result<()> {
    for backend in Backend::available() {
        let mark = if backend == options.backend() { " (chosen)" } else { "" };
        output::print(format!("{backend}{mark}\n").as_bytes())?;
    }
    let lacking: Vec<_> = Backend::unavailable().collect();
    if !lacking.is_empty() {
        output::tell(format_args!("note: this CPU cannot run {}", lacking.join(", ")));
    }
    Ok(())
}
