//! Padding for text that is written in pieces, without an allocator.

use core::fmt::{self, Alignment, Display, Formatter, Write};

/// Writes what `text` writes, with the formatter's width, fill and alignment.
///
/// # Errors
///
/// If `text` or the formatter fails.
pub fn padded(
    formatter: &mut Formatter<'_>,
    text: impl Fn(&mut Formatter<'_>) -> fmt::Result,
) -> fmt::Result {
    let text = fmt::from_fn(text);
    let spare = formatter
        .width()
        .map_or(Ok(0), |width| length(&text).map(|length| width.saturating_sub(length)))?;
    let before = match formatter.align() {
        Some(Alignment::Right) => spare,
        Some(Alignment::Center) => spare / 2,
        Some(Alignment::Left) | None => 0,
    };
    let fill = formatter.fill();
    (0..before).try_for_each(|_| formatter.write_char(fill))?;
    write!(formatter, "{text}")?;
    (before..spare).try_for_each(|_| formatter.write_char(fill))
}

fn length(text: impl Display) -> Result<usize, fmt::Error> {
    struct Counter(usize);

    impl Write for Counter {
        fn write_str(&mut self, text: &str) -> fmt::Result {
            self.0 += text.chars().count();
            Ok(())
        }
    }
    let mut counter = Counter(0);
    write!(counter, "{text}").map(|()| counter.0)
}
