//! nimfield as a contender: built with default flags, with or without its default features.

use std::{env, io};

use nimfield::Backend;
use nimfield_benches::{Operands, time};
use nimfield_peers::serve;

fn main() -> io::Result<()> {
    if env::args().nth(1).is_some_and(|argument| argument == "describe") {
        println!("{}", Vec::from_iter(Backend::available().map(Backend::name)).join(" "));
        return Ok(());
    }
    let mut operands = Operands::default();
    serve(|request| match request.mode {
        #[cfg(feature = "accelerated")]
        "bulk2" => {
            let request = nimfield_peers::Request { mode: "bulk", ..*request };
            two_threads()?.install(|| time(&request, &mut operands))
        }
        _ => time(request, &mut operands),
    })
}

/// The pool is kept, as a user's would be: new threads may share a core for their first milliseconds.
#[cfg(feature = "accelerated")]
fn two_threads() -> Option<&'static rayon::ThreadPool> {
    static POOL: std::sync::OnceLock<Option<rayon::ThreadPool>> = std::sync::OnceLock::new();
    POOL.get_or_init(|| rayon::ThreadPoolBuilder::new().num_threads(2).build().ok()).as_ref()
}
