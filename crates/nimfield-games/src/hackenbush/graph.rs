//! The value of a graph, by one depth-first walk from the ground.
//!
//! By the fusion principle a cycle's vertices merge, and each of its edges becomes a loop, worth 1.
//! What remains is a tree of bridges. By the colon principle a bridge under a value n is worth n + 1.

use std::collections::HashMap;

/// Vertices renumbered from 0, the ground, with each one's edges side by side.
pub(super) struct Graph {
    /// Where each vertex's entries begin in `incident`, and then where the last one's end.
    starts: Vec<usize>,
    /// An edge, and the vertex at its other end.
    incident: Vec<(usize, usize)>,
}

/// How the walk met an edge.
#[derive(Clone, Copy)]
pub(super) struct Step {
    pub(super) edge: usize,
    /// The number of edges between the ground and this one, along the walk.
    pub(super) depth: usize,
    /// Whether the edge leads back to a vertex already seen.
    pub(super) closes_cycle: bool,
}

/// A vertex on the path from the ground.
struct Visit {
    vertex: usize,
    next_entry: usize,
    /// The lowest depth that anything above this vertex is joined to.
    lowest: usize,
    value: u64,
}

impl Graph {
    pub(super) fn new(edges: &[[u64; 2]]) -> Self {
        let mut numbers = HashMap::from([(0, 0)]);
        let mut number = |label: u64| {
            let next = numbers.len();
            *numbers.entry(label).or_insert(next)
        };
        let edges = Vec::from_iter(edges.iter().map(|edge| edge.map(&mut number)));
        let mut starts = vec![0; numbers.len() + 1];
        edges.iter().flatten().for_each(|&vertex| starts[vertex] += 1);
        for vertex in 1..starts.len() {
            starts[vertex] += starts[vertex - 1];
        }
        let mut incident = vec![(0, 0); 2 * edges.len()];
        for (edge, &[a, b]) in edges.iter().enumerate().rev() {
            for (from, to) in [(a, b), (b, a)] {
                starts[from] -= 1;
                incident[starts[from]] = (edge, to);
            }
        }
        Self { starts, incident }
    }

    /// The value without the edge `cut`. Each edge that still reaches the ground goes to `meet`.
    pub(super) fn walk(&self, cut: Option<usize>, mut meet: impl FnMut(Step)) -> u64 {
        let mut depths = vec![None; self.starts.len()];
        let mut used = vec![false; self.incident.len() / 2];
        let visit = |vertex: usize, depth: usize| Visit {
            vertex,
            next_entry: self.starts[vertex],
            lowest: depth,
            value: 0,
        };
        let (mut top, mut below) = (visit(0, 0), Vec::<Visit>::new());
        depths[0] = Some(0);
        loop {
            if top.next_entry < self.starts[top.vertex + 1] {
                let ((edge, to), depth) = (self.incident[top.next_entry], below.len());
                top.next_entry += 1;
                if Some(edge) == cut || std::mem::replace(&mut used[edge], true) {
                    continue;
                }
                meet(Step { edge, depth, closes_cycle: depths[to].is_some() });
                if let Some(reached) = depths[to] {
                    (top.lowest, top.value) = (top.lowest.min(reached), top.value ^ 1);
                } else {
                    depths[to] = Some(depth + 1);
                    below.push(std::mem::replace(&mut top, visit(to, depth + 1)));
                }
            } else if let Some(mut parent) = below.pop() {
                let is_bridge = top.lowest > below.len();
                parent.value ^= if is_bridge { top.value + 1 } else { top.value ^ 1 };
                parent.lowest = parent.lowest.min(top.lowest);
                top = parent;
            } else {
                return top.value;
            }
        }
    }
}
