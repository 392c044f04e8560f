//! Writing, checking and adding to the parity of shards of any length. The counts have been checked.

use alloc::vec::Vec;
use core::sync::atomic::{AtomicBool, Ordering};

use nimfield_algebra::internal::with_list;

use crate::columns::in_columns;
use crate::error::ReedSolomonError;
use crate::product::Product;
use crate::room::with_room;
use crate::shape::Shape;

/// The most bytes that `verify` holds on one thread, unless there are many shards.
const BUFFER_BYTES: usize = 128 << 10;

/// The picoseconds to load, add to and store a byte of parity.
const COST_OF_ADDED_BYTE: u64 = 20;

/// The product from these data shards to the parity.
#[inline]
pub(crate) fn encoder(shape: Shape, data: &[usize]) -> Product {
    Product::cauchy(shape, data, &Vec::from_iter(shape.data..shape.total()), shape.scales(&[], &[]))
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
    let step = (BUFFER_BYTES / count.max(1)).next_multiple_of(256).min(len).max(1);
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
    of_all: &Product,
    shard: usize,
    versions: &[&[u8]],
    parity: &mut [impl AsMut<[u8]>],
) -> Result<(), ReedSolomonError> {
    with_list(parity.len(), parity.iter_mut().map(AsMut::as_mut), |parity| {
        let lengths = (shape.data..).zip(parity.iter().map(|shard| shard.len()));
        shape
            .check_lengths(versions.iter().map(|version| (shard, version.len())).chain(lengths))?;
        match of_all.matrix() {
            _ if parity.is_empty() => {}
            Some(matrix) => {
                let cost = parity.len() as u64 * COST_OF_ADDED_BYTE;
                in_columns(cost, versions, parity, |versions, parity| {
                    matrix.add_shares(shard, versions, parity);
                });
            }
            None => add_product_of_sum(&encoder(shape, &[shard]), versions, parity),
        }
        Ok(())
    })
}

#[inline]
fn add_product_of_sum(product: &Product, versions: &[&[u8]], parity: &mut [&mut [u8]]) {
    const STEP: usize = 8 << 10;
    in_columns(product.cost(), versions, parity, |versions, parity| {
        let len = versions[0].len();
        for columns in (0..len).step_by(STEP).map(|start| start..len.min(start + STEP)) {
            with_room(columns.len(), |sum| {
                for version in versions.iter().map(|version| &version[columns.clone()]) {
                    sum.iter_mut().zip(version).for_each(|(sum, byte)| *sum ^= byte);
                }
                let parts = parity.iter_mut().map(|shard| &mut shard[columns.clone()]);
                with_list(parts.len(), parts, |parts| product.apply(&[sum], parts, true));
            });
        }
    });
}
