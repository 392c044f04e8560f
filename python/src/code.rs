//! The erasure code, on shards that are arrays of bytes.

use nimfield::{Format, ReedSolomon};
use numpy::PyReadonlyArray1;
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::PyBytes;

use crate::errors::Outcome;
use crate::{backend, memory};

type Shard<'py> = PyReadonlyArray1<'py, u8>;
type NewShards<'py> = Outcome<Vec<Bound<'py, PyBytes>>>;

#[pyclass(frozen)]
#[derive(Debug)]
pub struct Code(ReedSolomon);

fn slices<'a>(shards: &'a [Shard]) -> PyResult<Vec<&'a [u8]>> {
    shards.iter().map(|shard| Ok(shard.as_slice()?)).collect()
}

/// Frees each shard as soon as Python has its copy.
fn export(py: Python<'_>, shards: Vec<Vec<u8>>) -> NewShards<'_> {
    let copy = |shard: Vec<u8>| {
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
        let len = shards.iter().map(|shard| shard.len()).max().unwrap_or(0);
        let rows = 4 * (self.0.data_shards() + self.0.parity_shards());
        let scratch = rows * len.next_multiple_of(128).min(4 * PIECE);
        memory::ask::<u8>(1, count.saturating_mul(len).saturating_add(scratch))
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

    fn encode<'py>(&self, py: Python<'py>, data: Vec<Shard>) -> NewShards<'py> {
        let data = slices(&data)?;
        self.ask_for_memory(self.0.parity_shards(), &data)?;
        let len = data.first().map_or(0, |shard| shard.len());
        let mut parity = Vec::from_iter((0..self.0.parity_shards()).map(|_| vec![0; len]));
        py.detach(|| self.0.encode(&data, &mut parity))?;
        export(py, parity)
    }

    /// Returns all the shards. With `corrects` it also mends wrong ones, and gives their numbers.
    fn mend<'py>(
        &self,
        py: Python<'py>,
        shards: Vec<Shard>,
        lost: Vec<usize>,
        corrects: bool,
    ) -> Outcome<(Vec<Bound<'py, PyBytes>>, Vec<usize>)> {
        let shards = slices(&shards)?;
        self.ask_for_memory(shards.len(), &shards)?;
        let mut shards = Vec::from_iter(shards.into_iter().map(<[u8]>::to_vec));
        let wrong = backend::interruptibly(py, || match corrects {
            true => self.0.correct(&mut shards, &lost),
            false => self.0.reconstruct(&mut shards, &lost).map(|()| Vec::new()),
        })??;
        Ok((export(py, shards)?, wrong))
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
        py.detach(|| recovery.apply(&survivors, &mut wanted))?;
        export(py, wanted)
    }

    fn verify(&self, py: Python, data: Vec<Shard>, parity: Vec<Shard>) -> Outcome<bool> {
        let (data, parity) = (slices(&data)?, slices(&parity)?);
        self.ask_for_memory(0, &data)?;
        Ok(py.detach(|| self.0.verify(&data, &parity))?)
    }
}
