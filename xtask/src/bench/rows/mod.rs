//! The rows of each table. To add a comparison, add a row.

mod bases;
mod codes;
mod drawn;
mod engine;
mod games;
mod peers;
mod python;
mod release;
mod rivals;
mod shapes;
mod sketches;
mod web;
mod work;

use super::comparison::Comparison;
use super::draw::Draw;

/// Some rows that are measured together.
pub struct Part {
    pub name: &'static str,
    pub rows: fn(&mut Draw) -> Vec<Comparison<'static>>,
}

/// Each job against its best peer, at shapes drawn at random.
pub const DRAWN: Part = Part { name: "drawn", rows: drawn::rows };

pub const PARTS: [Part; 14] = [
    DRAWN,
    Part { name: "slices", rows: |_| peers::slices() },
    Part { name: "codes", rows: |_| codes::codes() },
    Part { name: "formats", rows: |_| codes::formats() },
    Part { name: "transforms", rows: |_| codes::transforms() },
    Part { name: "bases", rows: |_| bases::rows() },
    Part { name: "algebra", rows: |_| peers::of_algebra() },
    Part { name: "sketches", rows: sketches::rows },
    Part { name: "games", rows: |_| games::rows() },
    Part { name: "python", rows: |_| python::rows() },
    Part { name: "web", rows: |_| web::rows() },
    Part { name: "shapes", rows: shapes::rows },
    Part { name: "engine", rows: |_| engine::rows() },
    Part { name: "release", rows: |_| release::rows() },
];
