//! Tables that read well both in a terminal and as Markdown.

/// The lines of a table, with its columns aligned.
pub fn table(header: &[&str], rows: impl Iterator<Item = Vec<String>>) -> String {
    let header = header.iter().copied().map(String::from).collect();
    let mut rows: Vec<Vec<String>> = [header].into_iter().chain(rows).collect();
    let width = |column: usize| rows.iter().map(|row| row[column].len()).fold(3, usize::max);
    let widths = Vec::from_iter((0..rows[0].len()).map(width));
    rows.insert(1, widths.iter().map(|&width| "-".repeat(width)).collect());
    String::from_iter(rows.iter().map(|row| {
        let cells = row.iter().zip(&widths).map(|(cell, &width)| format!("{cell:width$}"));
        format!("| {} |\n", Vec::from_iter(cells).join(" | "))
    }))
}
