//! The erasure code, on shards that are `Uint8Array`s.

use js_sys::{Array, Object, Uint8Array};
use nimfield::{Format, ReedSolomon};
use wasm_bindgen::prelude::*;

use crate::{backend_at, with_properties};

/// All shards are copied in, and the module has 4 GiB.
const MAX_GIB: u64 = 1;

#[wasm_bindgen]
#[derive(Debug)]
pub struct Code(ReedSolomon);

fn arrays<'a>(shards: impl Iterator<Item = &'a Vec<u8>>) -> Vec<Uint8Array> {
    shards.map(|shard| shard[..].into()).collect()
}

impl Code {
    fn copy_in(&self, shards: &[Uint8Array]) -> Result<Vec<Vec<u8>>, JsError> {
        let longest = shards.iter().map(Uint8Array::length).max().unwrap_or(0);
        let count = shards.len().max(self.0.data_shards() + self.0.parity_shards());
        if u64::from(longest) * count as u64 > MAX_GIB << 30 {
            let limit = format!("the shards of one call hold at most {MAX_GIB} GiB in all");
            return Err(JsError::new(&limit));
        }
        Ok(shards.iter().map(Uint8Array::to_vec).collect())
    }
}

#[wasm_bindgen]
impl Code {
    #[wasm_bindgen(constructor)]
    pub fn new(backend: usize, format: &str, data: usize, parity: usize) -> Result<Self, JsError> {
        let format = Format::named(format).map_err(|message| JsError::new(&message))?;
        Ok(Self(ReedSolomon::with_backend_and_format(backend_at(backend), format, data, parity)?))
    }

    #[wasm_bindgen(js_name = withMatrix)]
    pub fn with_matrix(
        backend: usize,
        data: usize,
        parity: usize,
        matrix: &[u8],
    ) -> Result<Self, JsError> {
        Ok(Self(ReedSolomon::with_backend_and_matrix(backend_at(backend), data, parity, matrix)?))
    }

    pub fn encode(&self, data: Vec<Uint8Array>) -> Result<Vec<Uint8Array>, JsError> {
        let data = self.copy_in(&data)?;
        let mut parity = vec![vec![0; data.first().map_or(0, Vec::len)]; self.0.parity_shards()];
        self.0.encode(&data, &mut parity)?;
        Ok(arrays(parity.iter()))
    }

    /// Returns the new parity.
    pub fn accumulate(
        &self,
        shard: usize,
        data: Uint8Array,
        parity: Vec<Uint8Array>,
    ) -> Result<Vec<Uint8Array>, JsError> {
        let (data, mut parity) = (self.copy_in(&[data])?, self.copy_in(&parity)?);
        self.0.accumulate(shard, &data[0], &mut parity)?;
        Ok(arrays(parity.iter()))
    }

    /// Returns the lost shards, in the order of `lost`.
    pub fn rebuild(
        &self,
        shards: Vec<Uint8Array>,
        lost: &[usize],
    ) -> Result<Vec<Uint8Array>, JsError> {
        let mut shards = self.copy_in(&shards)?;
        self.0.reconstruct(&mut shards, lost)?;
        Ok(arrays(lost.iter().map(|&index| &shards[index])))
    }

    /// Returns the wanted shards. `numbers` are those of the survivors.
    pub fn recover(
        &self,
        survivors: Vec<Uint8Array>,
        numbers: &[usize],
        wanted: &[usize],
    ) -> Result<Vec<Uint8Array>, JsError> {
        let recovery = self.0.prepare_recovery(numbers, wanted)?;
        let survivors = self.copy_in(&survivors)?;
        let mut shards = vec![vec![0; survivors.first().map_or(0, Vec::len)]; wanted.len()];
        recovery.apply(&survivors, &mut shards)?;
        Ok(arrays(shards.iter()))
    }

    /// `mended` has the lost shards, and then the wrong ones.
    #[wasm_bindgen(unchecked_return_type = "{ wrong: number[], mended: Uint8Array[] }")]
    pub fn correct(
        &self,
        shards: Vec<Uint8Array>,
        lost: &[usize],
        by_symbols: bool,
    ) -> Result<JsValue, JsError> {
        let mut shards = self.copy_in(&shards)?;
        let correct = if by_symbols { ReedSolomon::correct_symbols } else { ReedSolomon::correct };
        let wrong = correct(&self.0, &mut shards, lost)?;
        let mended = arrays(lost.iter().chain(&wrong).map(|&index| &shards[index]));
        let wrong = Array::from_iter(wrong.into_iter().map(JsValue::from));
        let properties = [("wrong", wrong.into()), ("mended", Array::from_iter(mended).into())];
        Ok(with_properties(Object::new(), properties))
    }

    pub fn verify(&self, data: Vec<Uint8Array>, parity: Vec<Uint8Array>) -> Result<bool, JsError> {
        Ok(self.0.verify(&self.copy_in(&data)?, &self.copy_in(&parity)?)?)
    }
}
