//! `nimfield completions`: a script that teaches a shell the commands and options.

use anyhow::Result;
use clap::CommandFactory;
use clap_complete::Shell;

use crate::{Cli, output};

pub fn run(shell: Shell) -> Result<()> {
    // The generator panics on a failed write, so it writes to memory.
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Cli::command(), "nimfield", &mut script);
    output::print(&script)
}
