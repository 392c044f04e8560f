//! Green Hackenbush: cut an edge, and whatever no longer reaches the ground falls.

mod graph;
mod outline;

use std::fmt;
use std::str::FromStr;

use crate::summand::{Moves, Summand};
use crate::words::{list, move_numbers, pairs};
use crate::{Analysis, Budget, Game, GameError, Playable, memory};
use graph::Graph;
use nimfield_core::support::padded;

/// Winning moves are listed for up to this many edges, as each takes a walk of the graph.
const MAX_EDGES_LISTED: usize = 5000;

/// A graph that stands on vertex 0, the ground. Loops and parallel edges are allowed.
///
/// It parses from edges such as `0-1 1-2`, or from two numbers a line. The value takes linear time,
/// and winning moves are listed for up to 5,000 edges.
///
/// ```
/// # use nimfield::games::{Budget, Game, Hackenbush};
/// let triangle = Hackenbush::new(vec![[0, 1], [1, 2], [2, 0]])?;
/// let analysis = triangle.analyse(&Budget::default())?;
/// assert_eq!((analysis.grundy, analysis.winning_moves[0].ends), (Some(1), [1, 2]));
/// assert_eq!(triangle.play(&analysis.winning_moves[0]).edges(), [[0, 1], [2, 0]]);
/// # Ok::<(), nimfield::games::GameError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Hackenbush {
    edges: Vec<[u64; 2]>,
}

/// An edge to cut. It displays as `1-2`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct HackenbushMove {
    /// The vertices that it joins.
    pub ends: [u64; 2],
}

impl Hackenbush {
    /// The graph with these edges.
    ///
    /// # Errors
    ///
    /// If an edge does not reach the ground.
    pub fn new(edges: Vec<[u64; 2]>) -> Result<Self, GameError> {
        match grounded(&edges, None).iter().position(|&stands| !stands) {
            Some(index) => Err(GameError::BadPosition(format!(
                "edge {} ({}) does not reach the ground, vertex 0",
                index + 1,
                HackenbushMove { ends: edges[index] }
            ))),
            None => Ok(Self { edges }),
        }
    }

    /// The edges that still stand.
    pub fn edges(&self) -> &[[u64; 2]] {
        &self.edges
    }

    pub(crate) fn text(&self) -> String {
        format!("hackenbush {}", list(self.moves()))
    }

    fn find(&self, [a, b]: [u64; 2]) -> Option<usize> {
        let position = |ends: [u64; 2]| self.edges.iter().position(|&edge| edge == ends);
        position([a, b]).or_else(|| position([b, a]))
    }

    fn moves_to<'a>(
        &'a self,
        graph: &'a Graph,
        value: u64,
    ) -> impl Iterator<Item = HackenbushMove> {
        let moves = self.moves().enumerate();
        moves
            .filter(move |&(edge, _)| graph.walk(Some(edge), drop) == value)
            .map(|(_, chosen)| chosen)
    }
}

/// For each edge, whether it reaches the ground once `cut` is gone.
fn grounded(edges: &[[u64; 2]], cut: Option<usize>) -> Vec<bool> {
    let mut stands = vec![false; edges.len()];
    Graph::new(edges).walk(cut, |step| stands[step.edge] = true);
    stands
}

impl Game for Hackenbush {
    type Move = HackenbushMove;

    fn moves(&self) -> impl Iterator<Item = HackenbushMove> {
        self.edges.iter().map(|&ends| HackenbushMove { ends })
    }

    fn play(&self, chosen: &HackenbushMove) -> Self {
        let cut = self.find(chosen.ends).expect("the edge exists");
        let edges = self.edges.iter().zip(grounded(&self.edges, Some(cut)));
        Self { edges: edges.filter_map(|(&edge, stands)| stands.then_some(edge)).collect() }
    }

    /// The pieces that meet only in the ground. A walk finishes each before it starts the next.
    fn parts(&self) -> Option<Vec<Self>> {
        let (mut part_of, mut sizes) = (vec![0; self.edges.len()], Vec::new());
        Graph::new(&self.edges).walk(None, |step| {
            sizes.extend((step.depth == 0).then_some(0));
            part_of[step.edge] = sizes.len() - 1;
            sizes[part_of[step.edge]] += 1;
        });
        // A search stores many parts, and growing each would leave holes in the heap between them.
        let empty = |size| Self { edges: Vec::with_capacity(size) };
        let mut parts = Vec::from_iter(sizes.into_iter().map(empty));
        self.edges.iter().zip(part_of).for_each(|(&edge, part)| parts[part].edges.push(edge));
        Some(parts)
    }

    fn known_grundy(&self) -> Option<u64> {
        Some(Graph::new(&self.edges).walk(None, drop))
    }

    fn heap_size(&self) -> usize {
        memory::of_vec(&self.edges)
    }

    fn analyse(&self, budget: &Budget) -> Result<Analysis<HackenbushMove>, GameError> {
        self.analysis(budget)
    }
}

impl Summand for Hackenbush {
    fn value(&self, _: &Budget) -> Result<u64, GameError> {
        Ok(Graph::new(&self.edges).walk(None, drop))
    }

    fn moves_changing(&self, change: u64, _: &Budget) -> Result<Moves<HackenbushMove>, GameError> {
        if self.edges.len() > MAX_EDGES_LISTED {
            return Ok(Moves::some([]));
        }
        let graph = Graph::new(&self.edges);
        Ok(Moves::all(self.moves_to(&graph, graph.walk(None, drop) ^ change)))
    }
}

impl Playable for Hackenbush {
    const MOVE_HELP: &'static str = "type the edge to cut, such as `0-1`";

    fn how_to_play(&self) -> Option<String> {
        Some("Cut one edge. Whatever then no longer reaches the ground, vertex 0, falls.".into())
    }

    fn parse_move(&self, text: &str) -> Result<HackenbushMove, GameError> {
        let ends = move_numbers(&text.replacen('-', " ", 1), Self::MOVE_HELP)?;
        let missing =
            || GameError::IllegalMove(format!("there is no edge {}", HackenbushMove { ends }));
        self.find(ends).map(|edge| HackenbushMove { ends: self.edges[edge] }).ok_or_else(missing)
    }

    fn describe(&self, chosen: &HackenbushMove) -> String {
        format!("cut the edge {chosen}")
    }

    fn draw_move(&self, chosen: &HackenbushMove) -> String {
        let next = self.play(chosen);
        match self.edges.len() - next.edges.len() - 1 {
            0 => format!("{next}\n  ({chosen} was cut)"),
            fallen => format!("{next}\n  ({chosen} was cut, and {fallen} more fell)"),
        }
    }

    fn best_move(&self, _: &Budget) -> Result<Option<HackenbushMove>, GameError> {
        let graph = Graph::new(&self.edges);
        if graph.walk(None, drop) == 0 {
            Ok(self.moves().next())
        } else if self.edges.len() <= MAX_EDGES_LISTED {
            Ok(self.moves_to(&graph, 0).next())
        } else {
            Err(GameError::TooLarge(format!(
                "winning moves are found for at most {MAX_EDGES_LISTED} edges"
            )))
        }
    }
}

impl FromStr for Hackenbush {
    type Err = GameError;

    fn from_str(text: &str) -> Result<Self, GameError> {
        Self::new(pairs(text, '-', "edges")?.into_iter().map(|(_, ends)| ends).collect())
    }
}

impl fmt::Display for HackenbushMove {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        padded(formatter, |formatter| write!(formatter, "{}-{}", self.ends[0], self.ends[1]))
    }
}
