//! nimfield as a contender: built with default flags, with or without its default features.

use std::{env, io};

use nimfield::Backend;
use nimfield_benches::{Operands, time};
use nimfield_peers::serve;

fn main() -> io::Result<()> {
    if env::args().nth(1).is_some_and(|argument| argument == "describe") {
        println!("{}", Backend::detect());
        return Ok(());
    }
    let mut operands = Operands::default();
    serve(|request| time(request, &mut operands))
}
