//! The README's picture: how many times as fast as each peer.

use std::path::Path;

use anyhow::{Result, ensure};
use plotters::prelude::*;
use plotters::style::text_anchor::{HPos, Pos, VPos};

use super::comparison::Row;
use super::tables::figure;

const WIDTH: i32 = 860;
const ROW_HEIGHT: i32 = 34;
const HEADER: i32 = 70;
const LABELS: i32 = 340;
const BAR: RGBColor = RGBColor(0x1f, 0x6f, 0xb2);
const LOSING_BAR: RGBColor = RGBColor(0xc8, 0x6b, 0x1f);
const FAINT: RGBColor = RGBColor(0x66, 0x66, 0x66);

/// The kinds of work that are drawn, where the rival is another library.
const DRAWN: [&str; 7] = [
    "Encode",
    "Rebuild",
    "FFT",
    "Matrix product",
    "Matrix rank",
    "slice::mul",
    "slice::add_scaled",
];
const PEERS: [&str; 5] = ["ISA-L", "reed-solomon", "Plonky3", "M4RIE", "gf-complete"];

pub fn draw(path: &Path, cpu: &str, rows: &[Row]) -> Result<()> {
    let starts_with =
        |text: &str, starts: &[&str]| starts.iter().any(|start| text.starts_with(start));
    let bars = rows
        .iter()
        .filter(|row| starts_with(&row.work, &DRAWN) && starts_with(&row.against, &PEERS));
    let bars = Vec::from_iter(bars.filter_map(|row| Some((row, 1.0 / row.times?.ratio()))));
    ensure!(!bars.is_empty(), "the chart needs the peers' rows, and none was measured");
    let longest = bars.iter().map(|&(_, ratio)| ratio).fold(1.0, f64::max);
    let x = |ratio: f64| LABELS + (ratio / longest * f64::from(WIDTH - LABELS - 70)) as i32;
    let bottom = HEADER + ROW_HEIGHT * bars.len() as i32;

    let canvas = SVGBackend::new(path, (WIDTH as u32, bottom as u32 + 34)).into_drawing_area();
    let write = |text: &str, at: (i32, i32), size: i32, colour: &RGBColor, side: HPos| {
        let font = ("sans-serif", size).into_font().color(colour);
        canvas.draw_text(text, &font.pos(Pos::new(side, VPos::Center)), at)
    };
    canvas.fill(&WHITE)?;
    write("Times as fast as the peer", (20, 24), 24, &BLACK, HPos::Left)?;
    write(&format!("One thread on {cpu}"), (20, 48), 15, &FAINT, HPos::Left)?;
    for (&(row, ratio), top) in bars.iter().zip((HEADER..).step_by(ROW_HEIGHT as usize)) {
        write(&row.work, (LABELS - 12, top + 9), 16, &BLACK, HPos::Right)?;
        write(&row.against, (LABELS - 12, top + 24), 13, &FAINT, HPos::Right)?;
        let colour = if ratio < 1.0 { LOSING_BAR } else { BAR };
        canvas.draw(&Rectangle::new([(LABELS, top + 5), (x(ratio), top + 27)], colour.filled()))?;
        write(
            &format!("{}x", figure(ratio)),
            (x(ratio.max(1.0)) + 8, top + 16),
            16,
            &BLACK,
            HPos::Left,
        )?;
    }
    canvas.draw(&PathElement::new([(x(1.0), HEADER), (x(1.0), bottom + 6)], BLACK))?;
    write("the peer", (x(1.0), bottom + 18), 14, &FAINT, HPos::Center)?;
    Ok(canvas.present()?)
}
