//! A graph as an outline: each edge stands under the one that leads to it from the ground.

use std::fmt;

use super::graph::Graph;
use super::{Hackenbush, HackenbushMove};
use nimfield_core::support::padded;

const MAX_EDGES_SHOWN: usize = 60;

impl fmt::Display for Hackenbush {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        padded(formatter, |formatter| {
            let count = self.edges.len();
            write!(
                formatter,
                "Green Hackenbush, {count} edge{}",
                if count == 1 { "" } else { "s" }
            )?;
            if count > MAX_EDGES_SHOWN {
                return write!(formatter, " (too large to draw)");
            }
            write!(formatter, "\n  ground")?;
            let mut steps = Vec::new();
            Graph::new(&self.edges).walk(None, |step| steps.push(step));
            for (index, step) in steps.iter().enumerate() {
                let continues = |depth: usize| {
                    let mut later =
                        steps[index + 1..].iter().take_while(|later| later.depth >= depth);
                    later.any(|later| later.depth == depth)
                };
                let stems = String::from_iter(
                    (0..step.depth).map(|depth| if continues(depth) { "│  " } else { "   " }),
                );
                let branch = if continues(step.depth) { "├─" } else { "└─" };
                let note = if step.closes_cycle { " (closes a cycle)" } else { "" };
                write!(
                    formatter,
                    "\n  {stems}{branch} {}{note}",
                    HackenbushMove { ends: self.edges[step.edge] }
                )?;
            }
            Ok(())
        })
    }
}
