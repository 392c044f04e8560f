//! A measured number as text.

/// Three significant digits, or all of the whole ones.
pub fn figure(value: f64) -> String {
    format!("{value:.*}", (2.0 - value.log10().floor()).clamp(0.0, 4.0) as usize)
}
