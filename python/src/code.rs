//! The erasure code, on shards that are arrays of bytes.

use nimfield::{Format, ReedSolomon, ReedSolomonError};
use numpy::PyReadonlyArray1;
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::PyBytes;

use crate::errors::Outcome;
use crate::{backend, memory};

type Shard<'py> = PyReadonlyArray1<'py, u8>;
type NewShards<'py> = Outcome<Vec<Bound<'py, PyBytes>>>;
type Mended<'py, R> = Outcome<(Vec<Bound<'py, PyBytes>>, R)>;

#[pyclass(frozen)]
#[derive(Debug)]
pub struct Code(ReedSolomon);

fn slices<'a>(shards: &'a [Shard]) -> PyResult<Vec<&'a [u8]>> {
    shards.iter().map(|shard| Ok(shard.as_slice()?)).collect()
}

/// Frees each shard as soon as Python has its copy.
fn export(py: Python<'_>, shards: Vec<Vec<u8>>) -> NewShards<'_> {
    let copy = |shard: Vec<u8>| {
        py.check_signals()?;
        PyBytes::new_with(py, shard.len(), |bytes| {
            bytes.copy_from_slice(&shard);
            Ok(())
        })
    };
    Ok(shards.into_iter().map(copy).collect::<PyResult<_>>()?)
}

impl Code {
    /// For `count` new shards as long as the longest of `shards`, and the library's scratch space.
    fn ask_for_memory(&self, count: usize, shards: &[&[u8]]) -> PyResult<()> {
        /// The library works on no longer a piece of each shard, on each thread.
        const PIECE: usize = 4096;
        /// Its buffers and its list of repairs, which do not grow with the shards.
        const BUFFERS: usize = 3 << 20;
        let len = shards.iter().map(|shard| shard.len()).max().unwrap_or(0);
        let total = self.0.data_shards() + self.0.parity_shards();
        let scratch = 4 * total * len.next_multiple_of(128).min(4 * PIECE);
        let buffers = BUFFERS.min(len.saturating_mul(16 * total));
        // A new shard exists twice while it is exported.
        let new = if count == 0 { 0 } else { len.saturating_mul(count + 1) };
        memory::ask::<u8>(1, new.saturating_add(scratch + buffers))
    }

    /// Calls `work` on copies of the shards, and returns them with its result.
    fn mend<'py, R: Send>(
        &self,
        py: Python<'py>,
        shards: &[Shard],
        work: impl FnOnce(&mut [Vec<u8>]) -> Result<R, ReedSolomonError> + Send,
    ) -> Mended<'py, R> {
        let shards = slices(shards)?;
        self.ask_for_memory(shards.len(), &shards)?;
        let copy = |shard: &[u8]| py.check_signals().map(|()| shard.to_vec());
        let mut shards = shards.into_iter().map(copy).collect::<PyResult<Vec<_>>>()?;
        let result = backend::interruptibly(py, || work(&mut shards))??;
        Ok((export(py, shards)?, result))
    }
}

#[pymethods]
impl Code {
    #[new]
    fn new(data_shards: usize, parity_shards: usize, format: &str) -> Outcome<Self> {
        let (backend, format) =
            (backend::chosen(), Format::named(format).map_err(PyValueError::new_err)?);
        Ok(Self(ReedSolomon::with_backend_and_format(backend, format, data_shards, parity_shards)?))
    }

    #[staticmethod]
    fn with_matrix(data_shards: usize, parity_shards: usize, matrix: &[u8]) -> Outcome<Self> {
        let backend = backend::chosen();
        Ok(Self(ReedSolomon::with_backend_and_matrix(backend, data_shards, parity_shards, matrix)?))
    }

    fn encode<'py>(&self, py: Python<'py>, data: Vec<Shard>) -> NewShards<'py> {
        let data = slices(&data)?;
        self.ask_for_memory(self.0.parity_shards(), &data)?;
        let len = data.first().map_or(0, |shard| shard.len());
        let mut parity = Vec::from_iter((0..self.0.parity_shards()).map(|_| vec![0; len]));
        backend::interruptibly(py, || self.0.encode(&data, &mut parity))??;
        export(py, parity)
    }

    fn accumulate<'py>(
        &self,
        py: Python<'py>,
        shard: usize,
        data: Shard,
        parity: Vec<Shard>,
    ) -> NewShards<'py> {
        let data = data.as_slice().map_err(PyErr::from)?;
        Ok(self.mend(py, &parity, |parity| self.0.accumulate(shard, data, parity))?.0)
    }

    fn reconstruct<'py>(
        &self,
        py: Python<'py>,
        shards: Vec<Shard>,
        lost: Vec<usize>,
    ) -> NewShards<'py> {
        Ok(self.mend(py, &shards, |shards| self.0.reconstruct(shards, &lost))?.0)
    }

    fn correct<'py>(
        &self,
        py: Python<'py>,
        shards: Vec<Shard>,
        lost: Vec<usize>,
    ) -> Mended<'py, Vec<usize>> {
        self.mend(py, &shards, |shards| self.0.correct(shards, &lost))
    }

    fn correct_symbols<'py>(
        &self,
        py: Python<'py>,
        shards: Vec<Shard>,
        lost: Vec<usize>,
    ) -> Mended<'py, Vec<usize>> {
        self.mend(py, &shards, |shards| self.0.correct_symbols(shards, &lost))
    }

    fn recover<'py>(
        &self,
        py: Python<'py>,
        numbers: Vec<usize>,
        survivors: Vec<Shard>,
        wanted: Vec<usize>,
    ) -> NewShards<'py> {
        let (survivors, recovery) =
            (slices(&survivors)?, self.0.prepare_recovery(&numbers, &wanted)?);
        self.ask_for_memory(wanted.len(), &survivors)?;
        let len = survivors.first().map_or(0, |shard| shard.len());
        let mut wanted = Vec::from_iter(wanted.iter().map(|_| vec![0; len]));
        backend::interruptibly(py, || recovery.apply(&survivors, &mut wanted))??;
        export(py, wanted)
    }

    fn verify(&self, py: Python, data: Vec<Shard>, parity: Vec<Shard>) -> Outcome<bool> {
        let (data, parity) = (slices(&data)?, slices(&parity)?);
        self.ask_for_memory(0, &data)?;
        Ok(backend::interruptibly(py, || self.0.verify(&data, &parity))??)
    }
}
