//! Writing, checking and adding to the parity of shards of any length. The counts have been checked.

use alloc::vec::Vec;
use core::sync::atomic::{AtomicBool, Ordering};

use nimfield_algebra::internal::with_list;

use crate::columns::in_columns;
use crate::error::ReedSolomonError;
use crate::product::Product;
use crate::room::{columns_at_once, with_room};
use crate::shape::Shape;

/// The most bytes that `verify` holds on one thread, unless there are many shards.
const BUFFER_BYTES: usize = 128 << 10;

/// The picoseconds to load, add to and store a byte of parity.
const COST_OF_ADDED_BYTE: u64 = 20;

/// The product from the data shards to the parity.
#[inline]
pub(crate) fn encoder(shape: Shape) -> Product {
    let shards = Vec::from_iter(0..shape.total());
    let (data, parity) = shards.split_at(shape.data);
    Product::cauchy(shape, data, parity, shape.scales(&[], &[]))
}

#[inline(never)]
pub(crate) fn write(
    shape: Shape,
    encoder: &Product,
    data: &[impl AsRef<[u8]>],
    parity: &mut [impl AsMut<[u8]>],
) -> Result<(), ReedSolomonError> {
    with_list(data.len(), data.iter().map(AsRef::as_ref), |data| {
        with_list(parity.len(), parity.iter_mut().map(AsMut::as_mut), |parity| {
            let lengths = data.iter().map(|shard| shard.len());
            shape
                .check_lengths(lengths.chain(parity.iter().map(|shard| shard.len())).enumerate())?;
            encoder.write(data, parity);
            Ok(())
        })
    })
}

#[inline]
pub(crate) fn verify(
    shape: Shape,
    encoder: &Product,
    shards: &[&[u8]],
) -> Result<bool, ReedSolomonError> {
    shape.check_lengths(shards.iter().map(|shard| shard.len()).enumerate())?;
    let is_right = AtomicBool::new(true);
    in_columns(encoder.cost(), shards, &mut [], |shards, _| {
        is_right.fetch_and(matches(shape, encoder, shards), Ordering::Relaxed);
    });
    Ok(is_right.into_inner())
}

#[inline]
fn matches(shape: Shape, encoder: &Product, shards: &[&[u8]]) -> bool {
    let (count, len) = (shape.parity, shards[0].len());
    let best = (BUFFER_BYTES / count.max(1)).next_multiple_of(256);
    let step = columns_at_once(shape, count, len, best);
    with_room(count * step, |room| {
        (0..len).step_by(step).all(|start| {
            let size = step.min(len - start);
            with_list(shards.len(), shards.iter().map(|shard| &shard[start..][..size]), |parts| {
                let (data, parity) = parts.split_at(shape.data);
                with_list(count, room.chunks_mut(size).take(count), |expected| {
                    encoder.apply(data, expected, false);
                    expected == parity
                })
            })
        })
    })
}

/// Adds the share of each of the `versions` of data shard number `shard`.
#[inline(never)]
pub(crate) fn add_shares(
    shape: Shape,
    encoder: &Product,
    shard: usize,
    versions: &[&[u8]],
    parity: &mut [impl AsMut<[u8]>],
) -> Result<(), ReedSolomonError> {
    with_list(parity.len(), parity.iter_mut().map(AsMut::as_mut), |parity| {
        let lengths = (shape.data..).zip(parity.iter().map(|shard| shard.len()));
        shape
            .check_lengths(versions.iter().map(|version| (shard, version.len())).chain(lengths))?;
        let cost =
            parity.len() as u64 * COST_OF_ADDED_BYTE * if shape.is_bytewise() { 1 } else { 4 };
        in_columns(cost, versions, parity, |versions, parity| {
            encoder.add_shares(shard, versions, parity);
        });
        Ok(())
    })
}
