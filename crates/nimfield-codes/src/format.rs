//! The stored formats. Each is data for the one codec: a basis, points, weights and a layout.

use alloc::format;
use alloc::string::{String, ToString};
use alloc::vec::Vec;
use core::fmt;

use nimfield_tables::{LinearMap, linear_maps};

use crate::leopard;

/// Whose parity a [`ReedSolomon`](crate::ReedSolomon) reads and writes, byte for byte.
///
/// ```
/// # use nimfield::{Format, ReedSolomon};
/// let mut parity = [[0]];
/// ReedSolomon::with_format(Format::Backblaze, 1, 1)?.encode(&[[7]], &mut parity)?;
/// assert_eq!(parity, [[7]]);
/// # Ok::<(), nimfield::ReedSolomonError>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Format {
    /// Our own.
    #[default]
    Nimfield,
    /// Backblaze's JavaReedSolomon, reed-solomon-erasure, and klauspost/reedsolomon's default up to
    /// 256 shards.
    Backblaze,
    /// ISA-L with `gf_gen_cauchy1_matrix`.
    IsaL,
    /// zfec.
    Zfec,
    /// reed-solomon-simd 3, which always works in GF(2^16). catid/leopard and klauspost's
    /// `WithLeopardGF` use GF(2^8) for small codes, and then give other parity. klauspost's 16-bit code
    /// agrees only when the count of parity shards, rounded up to a power of two, is at most that of
    /// the data shards, rounded likewise.
    Leopard,
    /// The caller's own, from [`with_matrix`](crate::ReedSolomon::with_matrix). It is not among `ALL`.
    Matrix,
}

impl Format {
    /// Every format that needs no matrix, with the default first.
    pub const ALL: &[Self] =
        &[Self::Nimfield, Self::Backblaze, Self::IsaL, Self::Zfec, Self::Leopard];

    /// For the bindings: the format that displays as `name` in any letter case, or else a message.
    #[doc(hidden)]
    pub fn named(name: &str) -> Result<Self, String> {
        let names = Vec::from_iter(Self::ALL.iter().map(Self::to_string));
        let index = names.iter().position(|known| known.eq_ignore_ascii_case(name));
        let unknown = || format!("there is no format {name:?}; there are {}", names.join(", "));
        index.map(|index| Self::ALL[index]).ok_or_else(unknown)
    }

    /// Whether its library takes so many shards of each kind.
    pub(crate) fn takes(self, data: usize, parity: usize) -> bool {
        let total = data.saturating_add(parity);
        data > 0
            && match self {
                Self::Nimfield => total <= 1 << 16,
                Self::Backblaze => parity > 0 && total <= 256,
                Self::IsaL | Self::Zfec | Self::Matrix => total <= 256,
                Self::Leopard => {
                    parity > 0
                        && total <= 1 << 16
                        && leopard::gap(data, parity) + data.max(parity) <= 1 << 16
                }
            }
    }

    pub(crate) fn limits(self) -> &'static str {
        match self {
            Self::Nimfield => "at least one data shard, and at most 65,536 shards in all",
            Self::Backblaze => "at least one shard of each kind, and at most 256 in all",
            Self::IsaL | Self::Zfec => "at least one data shard, and at most 256 shards in all",
            Self::Matrix => "its matrix, at least one data shard, and at most 256 shards in all",
            Self::Leopard => {
                "at least one shard of each kind, and at most 65,536 once the lesser count is rounded up to a power of two"
            }
        }
    }

    /// Whether the two bytes of a symbol lie apart, as [`leopard`] describes.
    #[inline]
    pub(crate) fn is_split(self) -> bool {
        self == Self::Leopard
    }

    /// The linear maps from this format's symbols to nimbers, and back.
    pub(crate) fn bases(self) -> Option<[LinearMap<'static>; 2]> {
        match self {
            Self::Nimfield => None,
            Self::Leopard => Some([linear_maps::FROM_LEOPARD, linear_maps::TO_LEOPARD]),
            _ => Some([linear_maps::FROM_11D, linear_maps::TO_11D]),
        }
    }

    /// The products of its bytes by each `Nim8`, which spare the kernels a change of basis.
    #[inline]
    pub(crate) fn byte_products(self) -> Option<&'static LinearMap<'static>> {
        match self {
            Self::Nimfield => None,
            Self::Leopard => Some(&linear_maps::SCALES_LEOPARD),
            _ => Some(&linear_maps::SCALES_11D),
        }
    }

    /// From a shard's place, by which transforms order the shards, to its point among the nimbers.
    /// zfec's points lie in no useful order, so they are their own places.
    pub(crate) fn points(self) -> Option<LinearMap<'static>> {
        self.bases().filter(|_| self != Self::Zfec).map(|[into, _]| into)
    }

    pub(crate) fn point(self, place: u16) -> u16 {
        self.points().map_or(place, |map| apply(map, place))
    }
}

/// A map of one byte or two, on one symbol.
pub(crate) fn apply(map: LinearMap, symbol: u16) -> u16 {
    let block = |index: usize, byte: u8| {
        let [low, high] = &map.shuffles[index];
        low[usize::from(byte % 16)] ^ high[usize::from(byte / 16)]
    };
    match (map.shuffles.len(), symbol.to_le_bytes()) {
        (1, [byte, _]) => block(0, byte).into(),
        (_, [a, b]) => u16::from_le_bytes([block(0, a) ^ block(2, b), block(1, a) ^ block(3, b)]),
    }
}

/// The name in lower case, such as `isa-l`.
impl fmt::Display for Format {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(match self {
            Self::Nimfield => "nimfield",
            Self::Backblaze => "backblaze",
            Self::IsaL => "isa-l",
            Self::Zfec => "zfec",
            Self::Leopard => "leopard",
            Self::Matrix => "matrix",
        })
    }
}
