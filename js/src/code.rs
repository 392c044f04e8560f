//! The erasure code, on shards that are `Uint8Array`s.

use js_sys::Uint8Array;
use nimfield::ReedSolomon;
use wasm_bindgen::prelude::*;

use crate::backend_at;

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
    pub fn new(backend: usize, data_shards: usize, parity_shards: usize) -> Result<Self, JsError> {
        Ok(Self(ReedSolomon::with_backend(backend_at(backend), data_shards, parity_shards)?))
    }

    pub fn encode(&self, data: Vec<Uint8Array>) -> Result<Vec<Uint8Array>, JsError> {
        let data = self.copy_in(&data)?;
        let mut parity = vec![vec![0; data.first().map_or(0, Vec::len)]; self.0.parity_shards()];
        self.0.encode(&data, &mut parity)?;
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

    pub fn verify(&self, data: Vec<Uint8Array>, parity: Vec<Uint8Array>) -> Result<bool, JsError> {
        Ok(self.0.verify(&self.copy_in(&data)?, &self.copy_in(&parity)?)?)
    }
}
