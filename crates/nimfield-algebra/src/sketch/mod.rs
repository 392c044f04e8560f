//! Sketches of sets (PinSketch: Dodis, Ostrovsky, Reyzin and Smith 2008).
//!
//! A sketch holds the sums of the ids' first, third, fifth, ... powers. An id that is added twice
//! cancels, so the sum of two sketches is the sketch of the sets' difference.

mod checked;
mod decode;
mod error;
mod id;
mod minisketch;
mod power_sums;

pub use checked::Sketch;
pub use error::SketchError;
pub use id::SketchId;
pub use minisketch::Minisketch;
