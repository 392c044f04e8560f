//! The work that the benchmarks time, as `cargo xtask bench` names it.

mod names;
mod operands;
mod plain;
mod request;
mod work;

pub use names::{CACHED_LENGTH, ELEMENTS, operations};
pub use operands::Operands;
pub use request::Request;
pub use work::{prepare, time, time_on};
