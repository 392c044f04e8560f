//! An architecture with no instruction set of its own.

backends! {
    planes: [];
    carryless: [];
}
