//! `BigInt`s as nimbers of any size, and the calculator.

use js_sys::BigInt;
use nimfield::{BigNimber, BigUint, Nim64};
use wasm_bindgen::prelude::*;

use crate::with_properties;

/// Hexadecimal is the one form that a long `BigInt` enters and leaves in linear time.
fn natural(value: BigInt) -> BigUint {
    let digits = String::from(value.to_string(16).expect("16 is a radix"));
    BigUint::parse_bytes(digits.as_bytes(), 16).expect("the caller refuses a negative value")
}

fn nimber(value: BigInt) -> BigNimber {
    u64::try_from(value).map_or_else(|long| natural(long).into(), BigNimber::from)
}

fn integer(value: BigNimber) -> BigInt {
    match *value.limbs() {
        [short] => short.into(),
        _ => BigInt::new(&format!("{value:#x}").into()).expect("these are digits"),
    }
}

fn inverse_of(value: BigInt) -> Result<BigNimber, JsError> {
    nimber(value).inverse().ok_or_else(|| JsError::new("division by zero"))
}

#[wasm_bindgen]
pub fn add(a: BigInt, b: BigInt) -> BigInt {
    integer(nimber(a) + nimber(b))
}

#[wasm_bindgen]
pub fn mul(a: BigInt, b: BigInt) -> BigInt {
    integer(nimber(a) * nimber(b))
}

/// Words cross the boundary many times faster than `BigInt`s of any size.
#[wasm_bindgen(js_name = mulWords)]
pub fn mul_words(a: u64, b: u64) -> u64 {
    (Nim64::new(a) * Nim64::new(b)).get()
}

#[wasm_bindgen]
pub fn div(a: BigInt, b: BigInt) -> Result<BigInt, JsError> {
    Ok(integer(nimber(a) * inverse_of(b)?))
}

#[wasm_bindgen]
pub fn inverse(a: BigInt) -> Result<BigInt, JsError> {
    inverse_of(a).map(integer)
}

#[wasm_bindgen]
pub fn square(a: BigInt) -> BigInt {
    integer(nimber(a).square())
}

#[wasm_bindgen]
pub fn sqrt(a: BigInt) -> BigInt {
    integer(nimber(a).sqrt())
}

#[wasm_bindgen]
pub fn pow(a: BigInt, exponent: BigInt) -> BigInt {
    integer(nimber(a).pow_big(&natural(exponent)))
}

#[wasm_bindgen]
#[derive(Debug, Default)]
pub struct Calculator(nimfield::Calculator);

#[wasm_bindgen]
impl Calculator {
    #[wasm_bindgen(constructor)]
    pub fn new() -> Self {
        Self::default()
    }

    #[wasm_bindgen(unchecked_return_type = "bigint | string")]
    pub fn evaluate(&mut self, text: &str) -> Result<JsValue, JsValue> {
        match self.0.evaluate(text) {
            Ok(value) => Ok(match value.to_finite() {
                Some(finite) => integer(finite).into(),
                None => value.to_string().into(),
            }),
            Err(error) => {
                let position = text[..error.position()].encode_utf16().count();
                Err(with_properties(JsError::from(error), [("position", position.into())]))
            }
        }
    }

    /// Whether the last result is an ordinary integer, which is no nim operand.
    #[wasm_bindgen(js_name = holdsInteger)]
    pub fn holds_integer(&mut self) -> bool {
        // This fails either way, at the operand or at the sign, and so changes nothing.
        self.0.evaluate("ans/0").is_err_and(|error| error.position() == 0)
    }
}

#[wasm_bindgen(unchecked_return_type = "bigint | string")]
pub fn evaluate(text: &str) -> Result<JsValue, JsValue> {
    Calculator::new().evaluate(text)
}
