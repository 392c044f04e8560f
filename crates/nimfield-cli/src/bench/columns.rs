//! A table whose widths are known beforehand, so that a row can be printed alone.

const LABELS: [&str; 3] = ["Operation", "Type", "Size"];

pub struct Columns {
    /// Those of the labels, and then of the figures.
    widths: Vec<usize>,
    pub heading: String,
}

impl Columns {
    /// `figures` has the heading and the least width of each column after the labels.
    pub fn new<S: AsRef<str>>(
        labels: impl Iterator<Item = [S; 3]>,
        figures: &[(String, usize)],
    ) -> Self {
        let mut widths = Vec::from(LABELS.map(str::len));
        for label in labels {
            widths.iter_mut().zip(label).for_each(|(it, cell)| *it = cell.as_ref().len().max(*it));
        }
        // A figure ends with the place for its mark.
        let headings = Vec::from_iter(figures.iter().map(|(heading, _)| format!("{heading} ")));
        widths.extend(headings.iter().zip(figures).map(|(heading, it)| heading.len().max(it.1)));
        let columns = Self { widths, heading: String::new() };
        Self { heading: columns.line(LABELS, headings), ..columns }
    }

    pub fn line(&self, label: [&str; 3], figures: impl IntoIterator<Item = String>) -> String {
        let (left, right) = self.widths.split_at(3);
        let left = label.iter().zip(left).map(|(cell, &width)| format!("{cell:width$}"));
        let right = figures.into_iter().zip(right).map(|(cell, &width)| format!("{cell:>width$}"));
        Vec::from_iter(left.chain(right)).join(" ").trim_end().to_owned() + "\n"
    }
}
