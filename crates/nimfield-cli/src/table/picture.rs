//! A table as a PNG with a palette.

use std::io::{self, Write};
use std::iter;

use super::{Kind, Table};

/// Cells are enlarged by a whole factor until the picture is about this wide.
const TARGET_PIXELS: usize = 768;

/// Palette entries up to this one run along the colour map.
const BRIGHTEST: u8 = u8::MAX;
const CLEAR_BIT: u8 = 0;
const GUTTER: u8 = 80;
const SET_BIT: u8 = 235;

/// Draws each entry in the colour of its value.
pub fn values(table: &Table, out: impl Write) -> io::Result<()> {
    // Products of powers of two span up to 128 octaves, so a linear scale would be nearly all dark.
    let level = |value: u128| match table.kind {
        Kind::Powers => (value as f64).log2(),
        Kind::Add | Kind::Mul => value as f64,
    };
    let step = level(table.bound()).max(1.0) / f64::from(BRIGHTEST);
    let colour = |value| (level(value) / step).round() as u8;
    let lines = (0..table.size).map(|index| table.row(index).into_iter().map(colour).collect());
    encode(table.size, table.size, lines, out)
}

/// Draws one panel for each bit, in reading order from the lowest, with gutters between them.
pub fn bit_planes(table: &Table, out: impl Write) -> io::Result<()> {
    let planes = table.bits() as usize;
    let across = 1 << planes.next_power_of_two().ilog2().div_ceil(2);
    let down = planes.div_ceil(across);
    let gutter = table.size.div_ceil(32);
    let pitch = table.size + gutter;
    let (width, height) = (across * pitch + gutter, down * pitch + gutter);

    let lines = (0..height).map(|y| {
        let mut line = vec![GUTTER; width];
        if let Some(index) = (y % pitch).checked_sub(gutter) {
            let row = table.row(index);
            for (panel, bit) in line[gutter..].chunks_mut(pitch).zip(y / pitch * across..planes) {
                for (cell, value) in panel.iter_mut().zip(&row) {
                    *cell = if value >> bit & 1 == 1 { SET_BIT } else { CLEAR_BIT };
                }
            }
        }
        line
    });
    encode(width, height, lines, out)
}

/// Writes `height` lines of `width` palette entries.
fn encode(
    width: usize,
    height: usize,
    lines: impl Iterator<Item = Vec<u8>>,
    mut out: impl Write,
) -> io::Result<()> {
    let zoom = (TARGET_PIXELS / width).max(1);
    let colours = usize::from(BRIGHTEST) + 1;
    let palette = (0..colours).flat_map(|i| colorous::MAGMA.eval_rational(i, colours).into_array());

    // The encoder hides the kind of a write error, and so a closed pipe. Its output is small.
    let mut file = Vec::new();
    let mut encoder = png::Encoder::new(&mut file, (width * zoom) as u32, (height * zoom) as u32);
    encoder.set_color(png::ColorType::Indexed);
    encoder.set_palette(palette.collect::<Vec<u8>>());
    let mut writer = encoder.write_header()?;
    let mut stream = writer.stream_writer()?;
    for line in lines {
        let pixels: Vec<u8> = line.iter().flat_map(|&cell| iter::repeat_n(cell, zoom)).collect();
        (0..zoom).try_for_each(|_| stream.write_all(&pixels))?;
    }
    stream.finish()?;
    writer.finish()?;
    out.write_all(&file)
}
