//! Printing in Cantor normal form.

use std::fmt::{self, Write};

use num_bigint::BigUint;

use super::OrdinalNimber;
use super::cantor::Cantor;

type Number = fn(&BigUint) -> String;

impl fmt::Display for OrdinalNimber {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.as_finite() {
            Some(finite) => fmt::Display::fmt(finite, formatter),
            None => self.write_bracketed(formatter, BigUint::to_string),
        }
    }
}

/// Inside brackets the coefficients always carry `0x` and the exponents stay decimal, so that
/// the text reads back in.
impl fmt::LowerHex for OrdinalNimber {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.as_finite() {
            Some(finite) => fmt::LowerHex::fmt(finite, formatter),
            None => self.write_bracketed(formatter, |count| format!("{count:#x}")),
        }
    }
}

impl fmt::Debug for OrdinalNimber {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "OrdinalNimber({self})")
    }
}

impl OrdinalNimber {
    fn write_bracketed(&self, formatter: &mut fmt::Formatter<'_>, number: Number) -> fmt::Result {
        let mut text = String::from("[");
        write_sum(&mut text, &Cantor::from_nimber(self), number)?;
        formatter.pad(&(text + "]"))
    }
}

fn write_sum(text: &mut String, ordinal: &Cantor, number: Number) -> fmt::Result {
    for (index, (exponent, count)) in ordinal.0.iter().enumerate() {
        if index > 0 {
            text.push('+');
        }
        if exponent.0.is_empty() {
            return text.write_str(&number(count));
        }
        text.push('w');
        match exponent.as_finite() {
            Some(_) if exponent.is_one() => {}
            Some(finite) => write!(text, "^{finite}")?,
            None if *exponent == Cantor::omega_to(Cantor::finite(1_u8)) => text.push_str("^w"),
            None => {
                text.push_str("^(");
                write_sum(text, exponent, BigUint::to_string)?;
                text.push(')');
            }
        }
        if count.bits() > 1 {
            write!(text, "*{}", number(count))?;
        }
    }
    Ok(())
}
