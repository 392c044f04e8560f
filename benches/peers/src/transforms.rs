//! Timing a transform through Plonky3's trait. The operation is `fft` and the number of columns.

use std::time::Duration;

use nimfield_peers::{Request, random_words};
use p3_binary_dft::AdditiveNtt;
use p3_binary_field::TowerLevel;
use p3_matrix::dense::RowMajorMatrix;

/// In place, like ours: the vector moves into the call and back.
pub fn time<F: TowerLevel>(request: &Request, ntt: impl AdditiveNtt<F>) -> Option<Duration> {
    let columns = request.operation.strip_prefix("fft")?.parse().ok()?;
    let mut bytes = random_words(1).flat_map(u64::to_le_bytes);
    let mut xs = Vec::from_iter((0..request.length).map(|_| F::from_le_byte_iter(&mut bytes)));
    Some(request.time(|| {
        xs = ntt.ntt_batch(RowMajorMatrix::new(std::mem::take(&mut xs), columns)).values;
    }))
}

macro_rules! in_any_field {
    ($request:ident, $ntt:expr) => {{
        use p3_binary_field::{BinaryField32, BinaryField64, BinaryField128, Ghash128, Poly64};
        match $request.element {
            "BinaryField32" => transforms::time::<BinaryField32>($request, $ntt),
            "BinaryField64" => transforms::time::<BinaryField64>($request, $ntt),
            "BinaryField128" => transforms::time::<BinaryField128>($request, $ntt),
            "Poly64" => transforms::time::<Poly64>($request, $ntt),
            "Ghash128" => transforms::time::<Ghash128>($request, $ntt),
            _ => None,
        }
    }};
}
pub(crate) use in_any_field;
