//! The fields that have a dtype, and the step from a dtype to its Rust type.

use std::ffi::CStr;

use nimfield::{Field, Gf64, Gf128, Nim8, Nim16, Nim32, Nim64, Nim128};

pub trait Listed: Field {
    const ID: FieldId;
    /// The name of the scalar type. Pickles of the dtype hold it, so it must never change.
    const PATH: &CStr;
    /// The dtype's `char` and `kind`, which none of NumPy's own types has. Files hold it too.
    const LETTER: u8;
}

macro_rules! fields {
    ($($name:ident: $path:literal, $letter:literal;)+) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum FieldId {
            $($name),+
        }

        impl FieldId {
            pub const ALL: &[Self] = &[$(Self::$name),+];
        }

        $(impl Listed for $name {
            const ID: FieldId = FieldId::$name;
            const PATH: &CStr = $path;
            const LETTER: u8 = $letter;
        })+
    };
}

fields! {
    Nim8: c"nimfield._native.Nim8", b'j';
    Nim16: c"nimfield._native.Nim16", b'k';
    Nim32: c"nimfield._native.Nim32", b'o';
    Nim64: c"nimfield._native.Nim64", b'w';
    Nim128: c"nimfield._native.Nim128", b'x';
    Gf64: c"nimfield._native.Gf64", b'y';
    Gf128: c"nimfield._native.Gf128", b'z';
}

impl FieldId {
    pub fn is_nimber(self) -> bool {
        !matches!(self, Self::Gf64 | Self::Gf128)
    }

    /// Whether an integer means the same element in both fields.
    pub fn shares_basis_with(self, other: Self) -> bool {
        self == other || self.is_nimber() && other.is_nimber()
    }
}

/// Evaluates `$body` with `$T` as the field that `$id` names.
macro_rules! in_field {
    ($id:expr, $T:ident => $body:expr) => {
        $crate::fields::in_field!($id, $T => $body; Nim8, Nim16, Nim32, Nim64, Nim128, Gf64, Gf128)
    };
    ($id:expr, $T:ident => $body:expr; $($field:ident),+) => {
        match $id {
            $($crate::fields::FieldId::$field => {
                type $T = nimfield::$field;
                $body
            })+
        }
    };
}
pub(crate) use in_field;
