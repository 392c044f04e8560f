//! How a call ends.

use std::collections::TryReserveError;
use std::ffi::{CStr, c_char};
use std::panic::{AssertUnwindSafe, catch_unwind};

use nimfield::fft::FftError;
use nimfield::{BasisError, MatrixError, ParseBackendError, ReedSolomonError, SketchError};

/// How a call ended. Later versions may add failures.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(i32)]
pub enum Status {
    /// Success.
    Ok = 0,
    /// A pointer is null, and the length is not 0.
    NullPointer = 1,
    /// A pointer is not aligned for its element type.
    Misaligned = 2,
    /// An array would have more than `PTRDIFF_MAX` bytes.
    TooLong = 3,
    /// An output overlaps another array in a way that the function does not allow.
    Overlap = 4,
    /// A divisor is zero.
    DivisionByZero = 5,
    /// The library has a bug. The output may be partly written.
    Internal = 6,
    /// The matrix has no inverse.
    Singular = 7,
    /// There is no room for the working memory.
    OutOfMemory = 8,
    /// A transform's length is not a power of two, up to 2^32 and the size of the field.
    TransformLength = 9,
    /// A transform's offset is not a multiple of its length.
    TransformOffset = 10,
    /// A code has no data shard, or its format takes no such counts of shards.
    ShardCount = 11,
    /// The shards' length is odd, and the code has more than 256 shards or Leopard's format.
    OddLength = 12,
    /// A shard's number is out of range.
    NoSuchShard = 13,
    /// A shard is listed twice.
    RepeatedShard = 14,
    /// More shards are lost than there are parity shards.
    TooManyLost = 15,
    /// The parity is not that of the data.
    WrongParity = 16,
    /// This build has no back end of that name.
    UnknownBackend = 17,
    /// This CPU cannot run the back end.
    UnavailableBackend = 18,
    /// The number is not a `nimfield_format`.
    UnknownFormat = 19,
    /// The code's format takes no shards of length 0.
    EmptyShards = 20,
    /// More shards are wrong than the code can correct.
    TooManyWrong = 21,
    /// The modulus has factors, so it gives no field.
    ReducibleModulus = 22,
    /// The degree of the modulus is above the width of the field.
    ModulusDegree = 23,
    /// In a code made from a matrix, the survivors do not determine a lost or wanted shard.
    Undetermined = 24,
    /// A code made from a matrix corrects nothing, and the stripe is not whole and consistent.
    NotCorrectable = 25,
    /// The sketch holds more ids than can be decoded, or was damaged.
    TooManyIds = 26,
    /// A minisketch cannot hold the id 0.
    ZeroId = 27,
    /// The bytes have not the length, or not the start, of such a sketch.
    NotASketch = 28,
    /// Every element is a root of the zero polynomial.
    ZeroPolynomial = 29,
}

const MESSAGES: [(Status, &CStr); 30] = [
    (Status::Ok, c"success"),
    (Status::NullPointer, c"a pointer is null"),
    (Status::Misaligned, c"a pointer is not aligned for its element type"),
    (Status::TooLong, c"the length exceeds PTRDIFF_MAX bytes"),
    (Status::Overlap, c"an output overlaps another array"),
    (Status::DivisionByZero, c"division by zero"),
    (Status::Internal, c"nimfield has a bug"),
    (Status::Singular, c"the matrix is singular"),
    (Status::OutOfMemory, c"out of memory"),
    (
        Status::TransformLength,
        c"the length is not a power of two, up to 2^32 and the size of the field",
    ),
    (Status::TransformOffset, c"the offset is not a multiple of the length"),
    (Status::ShardCount, c"there is no data shard, or the format takes no such counts of shards"),
    (Status::OddLength, c"past 256 shards, and in Leopard's format, the length must be even"),
    (Status::NoSuchShard, c"there is no such shard"),
    (Status::RepeatedShard, c"a shard is listed twice"),
    (Status::TooManyLost, c"more shards are lost than there are parity shards"),
    (Status::WrongParity, c"the parity is not that of the data"),
    (Status::UnknownBackend, c"this build has no such back end"),
    (Status::UnavailableBackend, c"this CPU cannot run the back end"),
    (Status::UnknownFormat, c"there is no such format"),
    (Status::EmptyShards, c"the format takes no empty shards"),
    (Status::TooManyWrong, c"more shards are wrong than the code can correct; correct counts them in the whole stripe, and correct_symbols at each position"),
    (Status::ReducibleModulus, c"the modulus is reducible, so it gives no field; for n bits, x^n is added to a lower modulus"),
    (Status::ModulusDegree, c"the degree of the modulus is above the width of the field"),
    (Status::Undetermined, c"the survivors do not determine a lost or wanted shard"),
    (Status::NotCorrectable, c"a code made from a matrix cannot correct shards"),
    (Status::TooManyIds, c"the sketch holds more ids than can be decoded, or is damaged"),
    (Status::ZeroId, c"a minisketch cannot hold the id 0"),
    (Status::NotASketch, c"the length or the start of the bytes is not that of such a sketch"),
    (Status::ZeroPolynomial, c"every element is a root of the zero polynomial"),
];

/// What a call gives, before `guard` makes a `Status` of it.
pub type Outcome<T = ()> = Result<T, Status>;

impl From<TryReserveError> for Status {
    fn from(_: TryReserveError) -> Self {
        Self::OutOfMemory
    }
}

impl From<MatrixError> for Status {
    fn from(error: MatrixError) -> Self {
        match error {
            MatrixError::Singular => Self::Singular,
            MatrixError::TooLarge { .. } => Self::OutOfMemory,
            // The signatures leave no way to give shapes that disagree.
            _ => Self::Internal,
        }
    }
}

impl From<FftError> for Status {
    fn from(error: FftError) -> Self {
        match error {
            FftError::Offset { .. } => Self::TransformOffset,
            _ => Self::TransformLength,
        }
    }
}

impl From<ReedSolomonError> for Status {
    fn from(error: ReedSolomonError) -> Self {
        match error {
            ReedSolomonError::NoDataShards
            | ReedSolomonError::TooManyShards
            | ReedSolomonError::UnsupportedShape { .. } => Self::ShardCount,
            ReedSolomonError::UnsupportedLength { length: 0, .. } => Self::EmptyShards,
            ReedSolomonError::OddLength(_) | ReedSolomonError::UnsupportedLength { .. } => {
                Self::OddLength
            }
            ReedSolomonError::OutOfRange { .. } => Self::NoSuchShard,
            ReedSolomonError::Repeated(_) => Self::RepeatedShard,
            ReedSolomonError::TooManyLost { .. } => Self::TooManyLost,
            ReedSolomonError::TooManyWrong { .. } => Self::TooManyWrong,
            ReedSolomonError::Undetermined(_) => Self::Undetermined,
            ReedSolomonError::NotCorrectable => Self::NotCorrectable,
            // The signatures leave no way to give counts or lengths that disagree.
            _ => Self::Internal,
        }
    }
}

impl From<SketchError> for Status {
    fn from(error: SketchError) -> Self {
        match error {
            SketchError::TooManyIds { .. } => Self::TooManyIds,
            SketchError::ZeroId { .. } => Self::ZeroId,
            _ => Self::NotASketch,
        }
    }
}

impl From<BasisError> for Status {
    fn from(error: BasisError) -> Self {
        match error {
            BasisError::Degree { .. } => Self::ModulusDegree,
            _ => Self::ReducibleModulus,
        }
    }
}

impl From<ParseBackendError> for Status {
    fn from(error: ParseBackendError) -> Self {
        match error {
            ParseBackendError::Unavailable(_) => Self::UnavailableBackend,
            _ => Self::UnknownBackend,
        }
    }
}

/// Describes a `nimfield_status` in English. The string is static, and never null.
#[unsafe(no_mangle)]
pub extern "C" fn nimfield_status_message(status: i32) -> *const c_char {
    let known = MESSAGES.iter().find(|&&(known, _)| known as i32 == status);
    known.map_or(c"unknown status", |&(_, message)| message).as_ptr()
}

/// Runs a call, and turns a panic into a status before it reaches C.
#[inline(always)]
pub fn guard(call: impl FnOnce() -> Outcome) -> Status {
    match catch_unwind(AssertUnwindSafe(call)) {
        Ok(Ok(())) => Status::Ok,
        Ok(Err(refusal)) => refusal,
        Err(_) => Status::Internal,
    }
}

#[cfg(test)]
mod tests {
    use super::{Status, guard};

    #[test]
    fn a_panic_becomes_a_status() {
        assert_eq!(guard(|| panic!("a bug")), Status::Internal);
    }
}
