//! `Minisketch` or, in mode `peer`, minisketch. The type is `u32` or `u64`, and the length the capacity.
//!
//! `build/N` adds N ids, `toggle` adds 64 with a call for each, and `decode/N`
//! decodes N ids, or without N a full sketch. `subspace` and `subfield` decode a full one of such ids.

use std::hint::black_box;
use std::io;
use std::time::Duration;

use nimfield::bulk::Context;
use nimfield::{Backend, Gf64, Minisketch, Nim64, SketchId};
use nimfield_peers::{Request, random_words, serve, shape};

/// minisketch's number for carry-less multiplication. Its trinomial variant has neither field.
const CARRYLESS: u32 = 1;

fn main() -> io::Result<()> {
    serve(|request| {
        let ((operation, [count]), bits) = (shape(request), request.element[1..].parse().ok()?);
        let count = if operation == "toggle" { 64 } else { count };
        let mut ids = Vec::from_iter(random_words(1).map(|id| id >> (64 - bits)).take(count));
        match operation {
            // Half of a subspace, since the whole would cancel.
            "subspace" => ids.iter_mut().zip(1..).for_each(|(id, index)| *id = 2 * index + *id % 2),
            "subfield" => ids.iter_mut().zip(1..).for_each(|(id, i)| *id = in_subfield(i)),
            _ => {}
        }
        ids.sort_unstable();
        Context::new(Backend::detect()).on_one_thread().run(|| match (request.mode, bits) {
            ("peer", _) => time_minisketch(request, operation, bits, &ids),
            (_, 32) => time(request, operation, &Vec::from_iter(ids.iter().map(|&id| id as u32))),
            _ => time(request, operation, &ids),
        })
    })
}

/// One of the 65,536 ids that form a subfield.
fn in_subfield(index: u64) -> u64 {
    Gf64::from(Nim64::new(index * 40_503 % 65_536)).get()
}

fn time<I: SketchId>(request: &Request, operation: &str, ids: &[I]) -> Option<Duration> {
    let mut sketch = Minisketch::new(request.length);
    if operation == "build" {
        return Some(request.time(|| sketch.toggle(black_box(ids))));
    } else if operation == "toggle" {
        let mut toggle = |&id| black_box(&mut sketch).toggle(&[id]);
        return Some(request.time(|| ids.iter().try_for_each(&mut toggle)));
    }
    sketch.toggle(ids).ok()?;
    let mut found = None;
    let time = request.time(|| found = black_box(&sketch).decode(request.length).ok());
    (found? == ids).then_some(time)
}

fn time_minisketch(request: &Request, operation: &str, bits: u32, ids: &[u64]) -> Option<Duration> {
    let mut sketch = minisketch_rs::Minisketch::try_new(bits, CARRYLESS, request.length).ok()?;
    if operation != "decode" {
        return Some(request.time(|| ids.iter().for_each(|&id| sketch.add(id))));
    }
    ids.iter().for_each(|&id| sketch.add(id));
    let mut found = vec![0; request.length];
    let time = request.time(|| black_box(&sketch).decode(&mut found).is_ok());
    found[..ids.len()].sort_unstable();
    found.starts_with(ids).then_some(time)
}
