//! Between the bytes of a shard and a row of a transform, whose symbols lie as planes if the back end
//! has those.
//!
//! With planes, another library's bytes keep their basis, and the kernels get its products. Without
//! planes, its symbols become nimbers.

use bytemuck::{cast_slice, cast_slice_mut};
use nimfield_core::internal::{Direction, Row};
use nimfield_core::{Field, Nim8, Nim16};

use crate::format::apply;
use crate::leopard;
use crate::shape::Shape;
use nimfield_algebra::internal::add_scaled_by_limbs;

#[derive(Clone, Copy)]
pub(crate) struct Symbols(pub Shape);

impl Symbols {
    /// Fills `row` with `bytes` times `weight`. Stale padding is harmless, as columns never mix.
    pub fn read<T: Field>(self, row: &mut [T], bytes: &[u8], weight: Nim16) {
        let (format, len) = (self.0.format, bytes.len());
        let (is_whole, mut change) = (len == size_of_val(row), Some(Direction::Forward));
        match (self.0.kernels, format.bases()) {
            (Some(kernels), _) if format.is_split() => {
                leopard::read(kernels, cast_slice_mut(row), &[bytes], &(0..len));
                change = None;
            }
            (Some(_), _) if is_whole => return self.scale(row, Some(bytes), weight, change, false),
            (None, Some([into, _])) => {
                for (index, symbol) in row[..len / size_of::<T>()].iter_mut().enumerate() {
                    let [low, high] = self.0.offsets(index, len).map(|at| bytes[at]);
                    *symbol = T::from_low_bits(apply(into, u16::from_le_bytes([low, high])).into());
                }
            }
            _ => {
                cast_slice_mut(row)[..len].copy_from_slice(bytes);
                swap_if_big_endian(row);
            }
        }
        self.scale(row, None, weight, change, false);
    }

    /// Writes or adds `row` times `weight` to `out`. `row` may be overwritten.
    pub fn write<T: Field>(self, out: &mut [u8], row: &mut [T], weight: Nim16, adds: bool) {
        let (format, len) = (self.0.format, out.len());
        let (is_whole, change) = (len == size_of_val(row), Some(Direction::Inverse));
        match (self.0.kernels, format.bases()) {
            (Some(kernels), _) if format.is_split() => {
                self.scale(row, None, weight, None, false);
                return leopard::write(kernels, &mut [out], &(0..len), cast_slice_mut(row), adds);
            }
            (Some(kernels), _) if is_whole => {
                return kernels.scale_row(&mut self.row::<T>(
                    out,
                    Some(cast_slice(row)),
                    weight,
                    change,
                    adds,
                ));
            }
            (None, Some([_, back])) => {
                self.scale(row, None, weight, None, false);
                for (index, symbol) in row[..len / size_of::<T>()].iter().enumerate() {
                    let bytes = apply(back, symbol.get().into() as u16).to_le_bytes();
                    for (&at, byte) in
                        self.0.offsets(index, len)[..size_of::<T>()].iter().zip(bytes)
                    {
                        out[at] = if adds { out[at] ^ byte } else { byte };
                    }
                }
                return;
            }
            _ => {
                self.scale(row, None, weight, change, false);
                swap_if_big_endian(row);
            }
        }
        let bytes = &cast_slice(row)[..len];
        if adds {
            self.0.backend.add_assign::<Nim8>(cast_slice_mut(out), cast_slice(bytes))
        } else {
            out.copy_from_slice(bytes)
        }
    }

    /// A [`Row`] on any back end. Without planes, `from` holds aligned symbols.
    pub fn scale<T: Field>(
        self,
        out: &mut [T],
        from: Option<&[u8]>,
        factor: Nim16,
        change: Option<Direction>,
        adds: bool,
    ) {
        let (backend, c) = (self.0.backend, T::from_low_bits(factor.get().into()));
        match (self.0.kernels, from) {
            (kernels, None) if c == T::ONE && kernels.and(change).is_none() => {}
            (Some(kernels), _) => kernels.scale_row(&mut self.row::<T>(
                cast_slice_mut(out),
                from,
                factor,
                change,
                adds,
            )),
            (None, Some(from)) => {
                if !adds {
                    out.fill(T::ZERO);
                }
                add_scaled_by_limbs(backend, out, cast_slice(from), c);
            }
            (None, None) => backend.scale(out, c),
        }
    }

    fn row<'a, T>(
        self,
        out: &'a mut [u8],
        from: Option<&'a [u8]>,
        factor: Nim16,
        change: Option<Direction>,
        adds: bool,
    ) -> Row<'a> {
        let (is_wide, products) = (size_of::<T>() == 2, self.0.format.byte_products().copied());
        Row { out, from, factor: factor.get(), is_wide, change, adds, products }
    }
}

fn swap_if_big_endian<T: Field>(symbols: &mut [T]) {
    if cfg!(target_endian = "big") {
        symbols.iter_mut().for_each(|symbol| bytemuck::bytes_of_mut(symbol).reverse());
    }
}
