//! Plonky3's additive NTT on [nimfield](https://docs.rs/nimfield)'s kernels, with the output of its
//! own `LchNtt`. It needs no build for the CPU.
//!
//! ```
//! use nimfield_plonky3::NimfieldNtt;
//! use p3_binary_dft::{AdditiveNtt, LchNtt};
//! use p3_binary_field::{BinaryField64, TowerLevel};
//! use p3_matrix::dense::RowMajorMatrix;
//!
//! let matrix = RowMajorMatrix::new((1..=64).map(BinaryField64::from_repr).collect(), 4);
//! assert_eq!(NimfieldNtt.ntt_batch(matrix.clone()), LchNtt::default().ntt_batch(matrix));
//! ```

use std::sync::LazyLock;

use nimfield::bulk::Context;
use nimfield::bytemuck::{cast_slice, cast_slice_mut};
use nimfield::fft::Plan;
use nimfield::{Basis, Field, Gf64, Gf128, Nim32, Nim64, Nim128};
use p3_binary_dft::AdditiveNtt;
use p3_binary_field::{BinaryField32, BinaryField64, BinaryField128, Ghash128, Poly64, TowerLevel};
use p3_matrix::Matrix;
use p3_matrix::dense::RowMajorMatrix;
use rayon::prelude::*;

/// The transform for `BinaryField32`, `BinaryField64`, `BinaryField128`, `Poly64` and `Ghash128`.
///
/// Large matrices are shared among the threads of the caller's rayon pool. Like `LchNtt`, it panics
/// unless the height is a power of two.
#[derive(Clone, Copy, Debug, Default)]
pub struct NimfieldNtt;

static TOWER32: LazyLock<Basis<Nim32>> = LazyLock::new(Basis::wiedemann);
static TOWER64: LazyLock<Basis<Nim64>> = LazyLock::new(Basis::wiedemann);
static TOWER128: LazyLock<Basis<Nim128>> = LazyLock::new(Basis::wiedemann);

#[derive(Clone, Copy)]
enum Step {
    Forward,
    Inverse,
    /// Forward, where only the first `rows >> n` rows are nonzero, for the given n.
    Padded(usize),
}

/// A transform, in the bits of Plonky3's field.
struct Job {
    step: Step,
    rows: usize,
    shift: u128,
    /// Plonky3's Cantor basis.
    point: fn(usize) -> u128,
}

impl Job {
    /// `basis` converts Plonky3's bits to `T`. It is `None` if both use the same representation.
    fn run<T: Field>(&self, xs: &mut [T], basis: Option<&Basis<T>>) {
        assert!(self.rows.is_power_of_two(), "the height {} is not a power of two", self.rows);
        let element = |bits| {
            let x = T::from_low_bits(bits);
            basis.map_or(x, |basis| basis.to_nimber(x.get()))
        };
        let points = Vec::from_iter((0..self.rows.ilog2() as usize).map(self.point).map(element));
        let halvings = if let Step::Padded(halvings) = self.step { halvings } else { 0 };
        assert!(halvings <= points.len(), "the padding is higher than the matrix");
        let given = xs.len() >> halvings;
        convert(&mut xs[..given], basis, true);
        let plan = Plan::new(self.rows >> halvings).and_then(|plan| plan.with_points(&points));
        let outcome = plan.and_then(|plan| match self.step {
            Step::Forward | Step::Padded(0) => plan.forward(xs, element(self.shift)),
            Step::Inverse => plan.inverse(xs, element(self.shift)),
            Step::Padded(_) => plan.extend(xs, &Vec::from(&xs[..given])),
        });
        outcome.expect("a matrix of at most 2^32 rows");
        convert(xs, basis, false);
    }

    /// A tower element is a vector of 32-bit *limbs*. If the twiddles lie in the 32-bit subfield,
    /// each limb is transformed alone, and needs only that subfield's far cheaper change of basis.
    fn run_in_tower<T: Field>(&self, xs: &mut [T], basis: &LazyLock<Basis<T>>) {
        match u32::try_from(self.shift) {
            Ok(_) => self.run(cast_slice_mut(xs), Some(&*TOWER32)),
            Err(_) => self.run(xs, Some(basis)),
        }
    }
}

fn convert<T: Field>(xs: &mut [T], basis: Option<&Basis<T>>, into_nimbers: bool) {
    // On a Zen 3, glibc's copy of a longer chunk is many times slower between some addresses.
    const CHUNK_BYTES: usize = 2 << 10;
    let (Some(basis), backend) = (basis, Context::current().backend()) else { return };
    let chunks = xs.par_chunks_mut(CHUNK_BYTES / size_of::<T>()).with_min_len(256);
    chunks.for_each_init(Vec::new, |copy: &mut Vec<T>, chunk| {
        chunk.clone_into(copy);
        if into_nimbers {
            backend.to_nimbers(basis, chunk, cast_slice(copy));
        } else {
            backend.from_nimbers(basis, cast_slice_mut(chunk), copy);
        }
    });
}

macro_rules! additive_ntt {
    ($($F:ident as $T:ident: |$job:ident, $xs:ident| $run:expr;)+) => {$(
        const _: () = {
            fn transform(matrix: RowMajorMatrix<$F>, shift: $F, step: Step) -> RowMajorMatrix<$F> {
                let point = |i| $F::cantor_basis(i).to_repr().into();
                let $job = Job { step, rows: matrix.height(), shift: shift.to_repr().into(), point };
                // Both conversions of the vector keep its buffer, and compile to nothing.
                let mut values = Vec::from_iter(matrix.values.into_iter().map(|x| $T::new(x.to_repr())));
                let $xs = &mut values[..];
                $run;
                RowMajorMatrix::new(values.into_iter().map(|x| $F::from_repr(x.get())).collect(), matrix.width)
            }

            impl AdditiveNtt<$F> for NimfieldNtt {
                fn shifted_ntt_batch(&self, matrix: RowMajorMatrix<$F>, shift: $F) -> RowMajorMatrix<$F> {
                    transform(matrix, shift, Step::Forward)
                }

                fn shifted_intt_batch(&self, matrix: RowMajorMatrix<$F>, shift: $F) -> RowMajorMatrix<$F> {
                    transform(matrix, shift, Step::Inverse)
                }

                fn ntt_batch_padded(&self, matrix: RowMajorMatrix<$F>, log_inv_rate: usize) -> RowMajorMatrix<$F> {
                    transform(matrix, $F::from_repr(0), Step::Padded(log_inv_rate))
                }
            }
        };
    )+};
}

additive_ntt! {
    BinaryField32 as Nim32: |job, xs| job.run(xs, Some(&*TOWER32));
    BinaryField64 as Nim64: |job, xs| job.run_in_tower(xs, &TOWER64);
    BinaryField128 as Nim128: |job, xs| job.run_in_tower(xs, &TOWER128);
    Poly64 as Gf64: |job, xs| job.run(xs, None);
    Ghash128 as Gf128: |job, xs| job.run(xs, None);
}
