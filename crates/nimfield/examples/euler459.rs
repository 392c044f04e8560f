//! Project Euler 459: on an N by N board of heads, a move turns a rectangle of square width and
//! triangular height. How many first moves win?
//!
//! `cargo run --release --features games --example euler459 -- 1000000`

use std::ops::Range;
use std::thread;

use clap::Parser;
use nimfield::games::{CoinGame, CoinRow, Tartan};

/// Turn a run of one of these lengths, in ascending order.
struct Runs(Vec<usize>);

impl CoinGame for Runs {
    fn moves(&self, coin: usize) -> impl Iterator<Item = impl IntoIterator<Item = Range<usize>>> {
        let fitting = self.0.partition_point(|&length| length <= coin + 1);
        self.0[..fitting].iter().map(move |length| Some(coin + 1 - length..coin))
    }
}

fn winning_moves(size: usize) -> u128 {
    let row = |length: fn(usize) -> usize| {
        CoinRow::new(Runs((1..).map(length).take_while(|&length| length <= size).collect()), size)
    };
    thread::scope(|scope| {
        let widths = scope.spawn(|| row(|k| k * k));
        let heights = row(|k| k * (k + 1) / 2);
        Tartan::new(&widths.join().expect("no run reaches its last coin"), &heights)
            .count_winning_openings()
    })
}

#[derive(Parser)]
struct Arguments {
    /// The side of the board
    #[arg(default_value_t = 1_000_000, value_parser = clap::value_parser!(u32).range(..=10_000_000))]
    size: u32,
}

fn main() {
    println!("{}", winning_moves(Arguments::parse().size as usize));
}

#[test]
fn the_counts_in_the_problem_hold() {
    assert_eq!([1, 2, 5, 100].map(winning_moves), [1, 0, 8, 31395]);
}
