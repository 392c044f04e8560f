//! What a request can name. xtask includes this file too, to spare itself a build of nimfield.

/// Long enough to hide a call's overhead, and short enough to stay in the second-level cache.
pub const CACHED_LENGTH: usize = 4096;

/// The element types.
pub const ELEMENTS: [&str; 7] = ["Nim8", "Nim16", "Nim32", "Nim64", "Nim128", "Gf64", "Gf128"];

/// The slice operations on a type. The subfield is `Nim8`, which has none of its own.
pub fn operations(element: &str) -> impl Iterator<Item = &'static str> {
    let common = [
        "add",
        "mul",
        "mul_assign",
        "scale",
        "add_scaled",
        "dot",
        "invert",
        "add_assign",
        "mul_add",
        "combine",
        "fold",
        "sum",
        "product",
        "square",
        "sqrt",
        "pow",
        "powers",
        "evaluate",
        "evaluate_bytes",
    ];
    let with_subfield = (element != "Nim8").then_some(["dot_subfield", "add_scaled_subfield"]);
    common.into_iter().chain(with_subfield.into_iter().flatten())
}
