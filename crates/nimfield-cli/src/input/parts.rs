//! The parts of a sum, one to a line: typed as on the command line, or in a spreadsheet's cells.

use nimfield::games::GAMES;

use super::cells::{Cells, without_padding};
use super::fault::{Fault, utf8};

const CELL_MARKS: [char; 4] = [',', ';', '\t', '"'];

/// Whether a line must not pass for a title: it is typed like `kayles 5`, or some cell starts with a
/// game's name or a slip of one.
pub fn may_be_part(line: &str) -> bool {
    let numeric = |text: &str| text.starts_with(|c: char| c.is_ascii_digit());
    if line.starts_with(char::is_lowercase) && line.split_whitespace().nth(1).is_some_and(numeric) {
        return true;
    }
    let strays = |a: &str, b: &str| a.chars().filter(|&c| !b.contains(c)).count();
    let line = line.to_lowercase();
    let mut words = line.split(CELL_MARKS).filter_map(|cell| cell.split_whitespace().next());
    words.any(|word| {
        let mut names = GAMES.iter().flat_map(|game| game.names);
        names.any(|name| strays(word, name) <= 1 && strays(name, word) <= 1)
    })
}

/// Appends the part on this line. In `subtract 1,3 5` the comma is the game's own, so a line has
/// cells only if a delimiter or a quote stands next to the name.
pub fn copy(line: &[u8], text: &mut String) -> Result<(), Fault> {
    let line = without_padding(line).trim_ascii();
    let typed = utf8(line)?;
    let after_name = typed.trim_start_matches(|c: char| c.is_alphabetic() || c == '-');
    if !after_name.trim_start_matches(' ').starts_with(CELL_MARKS) {
        text.push_str(typed);
        return Ok(());
    }
    let mut cells = Cells::default();
    cells.split_alone(line)?;
    if cells.is_open() {
        return Err(Fault::OpenQuote);
    }
    for cell in cells.iter().take(cells.filled_len()).skip_while(|cell| cell.is_empty()) {
        if cell.is_empty() {
            return Err(Fault::EmptyField(line.into()));
        }
        text.extend([utf8(cell)?, " "]);
    }
    Ok(())
}
