//! Speed-ups as an SVG picture: a line for each piece of work, with a dot for each contender.

use anyhow::Result;
use plotters::prelude::*;
use plotters::style::text_anchor::{HPos, Pos, VPos};

use super::figure::figure;

const WIDTH: i32 = 900;
/// The labels lie to the left of this.
const LEFT: i32 = 450;
const LINE: i32 = 22;
const KEYS_IN_A_LINE: usize = 6;
const FAINT: RGBColor = RGBColor(0x66, 0x66, 0x66);
const GRID: RGBColor = RGBColor(0xdd, 0xdd, 0xdd);

/// Each row has a label, and a speed-up for each of `contenders`. The first one's is written out.
pub fn draw(
    [title, subtitle]: [&str; 2],
    contenders: &[&str],
    rows: &[(String, Vec<f64>)],
) -> Result<String> {
    let ratios = || rows.iter().flat_map(|(_, ratios)| ratios.iter().copied());
    let (least, most) = (ratios().fold(1.0, f64::min) / 1.2, ratios().fold(2.0, f64::max));
    let scale = f64::from(WIDTH - LEFT - 70) / (most / least).ln();
    let x = |ratio: f64| LEFT + ((ratio / least).ln() * scale) as i32;
    let keys = if contenders.len() > 1 { contenders } else { &[] };
    let top = 70 + LINE * keys.len().div_ceil(KEYS_IN_A_LINE) as i32;
    let bottom = top + LINE * rows.len() as i32;

    let mut svg = String::new();
    let size = (WIDTH as u32, (bottom + 2 * LINE) as u32);
    let canvas = SVGBackend::with_string(&mut svg, size).into_drawing_area();
    let write = |text: &str, at: (i32, i32), size: i32, colour: RGBColor, side: HPos| {
        let font = ("sans-serif", size).into_font().color(&colour);
        canvas.draw_text(text, &font.pos(Pos::new(side, VPos::Center)), at)
    };
    let dot = |at, contender: usize| {
        canvas.draw(&Circle::new(at, 5, Palette99::pick(contender + 3).filled()))
    };
    canvas.fill(&WHITE)?;
    write(title, (20, 24), 24, BLACK, HPos::Left)?;
    write(subtitle, (20, 48), 15, FAINT, HPos::Left)?;
    for (index, name) in keys.iter().enumerate() {
        let (line, place) = ((index / KEYS_IN_A_LINE) as i32, (index % KEYS_IN_A_LINE) as i32);
        let (left, y) = (25 + 145 * place, 74 + LINE * line);
        dot((left, y), index)?;
        write(name, (left + 10, y), 15, BLACK, HPos::Left)?;
    }
    let marks = [0.1, 0.3, 1.0, 3.0, 10.0, 30.0, 100.0, 300.0, 1000.0];
    for mark in marks.into_iter().filter(|mark| (least..=most).contains(mark)) {
        let colour = if mark == 1.0 { BLACK } else { GRID };
        canvas.draw(&PathElement::new([(x(mark), top), (x(mark), bottom)], colour))?;
        write(&format!("{mark}x"), (x(mark), bottom + LINE / 2), 14, FAINT, HPos::Center)?;
    }
    for ((label, ratios), y) in rows.iter().zip((top + LINE / 2..).step_by(LINE as usize)) {
        write(label, (LEFT - 8, y), 15, BLACK, HPos::Right)?;
        canvas.draw(&PathElement::new([(x(1.0), y), (x(ratios[0]), y)], FAINT))?;
        for (index, &ratio) in ratios.iter().enumerate().rev() {
            dot((x(ratio), y), index)?;
        }
        let right = x(ratios.iter().copied().fold(1.0, f64::max)) + 10;
        write(&format!("{}x", figure(ratios[0])), (right, y), 15, BLACK, HPos::Left)?;
    }
    canvas.present()?;
    drop(canvas);
    Ok(svg)
}
