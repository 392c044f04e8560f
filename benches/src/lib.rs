//! The work that the benchmarks time, defined once for Criterion and `cargo xtask bench`.

mod names;
mod operands;
mod plain;
mod request;
mod work;

pub use names::{CACHED_LENGTH, ELEMENTS, ROUTED, operations};
pub use operands::Operands;
pub use request::Request;
pub use work::{prepare, time, time_on};
