//! A product by a matrix of bytes.

use alloc::vec;
use alloc::vec::Vec;
use core::ops::Range;

use arrayvec::ArrayVec;
use nimfield_algebra::internal::{ON_STACK, with_list};
use nimfield_core::Nim8;
use nimfield_core::internal::{self, ByteProduct, Convolution, PlaneKernels};
use nimfield_tables::{LinearMap, linear_maps::SCALES_11D};

use crate::columns::SHORT_COST;
use crate::leopard;
use crate::room::{BLOCK_BYTES, columns_at_once, with_room};
use crate::shape::Shape;
use crate::slab::Node;

/// The widest tile of the byte kernel.
const TILE: usize = 256;
/// A term on a back end without planes, in picoseconds.
const TERM_BY_TABLES: u64 = 700;
/// Shards that pass through a buffer stay in the first-level cache if it is this small.
const BUFFER_BYTES: usize = 24 << 10;

#[derive(Clone)]
pub(crate) struct ByMatrix {
    shape: Shape,
    products: Option<&'static LinearMap<'static>>,
    /// Shards of up to so many bytes go straight to the kernel.
    short: usize,
    /// A row of nimbers for each target.
    weights: Vec<u8>,
    sources: usize,
    blocks: Option<Blocks>,
}

/// Some columns of a matrix, whose rows start the given distance apart.
type Weights<'a> = (&'a [u8], usize);

/// The matrix as a [`Convolution`].
#[derive(Clone)]
struct Blocks {
    /// The sources' indices, block by block.
    order: Vec<usize>,
    counts: [usize; 2],
    weights: Vec<[u8; 4]>,
}

impl ByMatrix {
    #[inline]
    pub fn new(shape: Shape, weights: Vec<u8>, sources: usize) -> Self {
        let products = shape.format.byte_products();
        let matrix = Self { shape, products, short: 0, weights, sources, blocks: None };
        let short = SHORT_COST.checked_div(matrix.cost()).filter(|_| !shape.is_wide());
        Self { short: short.unwrap_or(0) as usize, ..matrix }
    }

    /// The picoseconds for each byte of the shards' length.
    #[inline]
    pub fn cost(&self) -> u64 {
        let term = internal::byte_product_cost(self.shape.backend).unwrap_or(TERM_BY_TABLES);
        self.weights.len() as u64 * term
    }

    #[inline]
    pub fn cauchy(shape: Shape, sources: &[Node], targets: &[Node]) -> Self {
        let [sources, targets] = [sources, targets]
            .map(|nodes| Vec::from_iter(nodes.iter().map(|node| point_and_weight(shape, node))));
        let mut weights = Vec::with_capacity(sources.len() * targets.len());
        for &target in &targets {
            weights.extend(sources.iter().map(|&source| entry(target, source).get()));
        }
        let matrix = Self::new(shape, weights, sources.len());
        let convolves = shape.kernels.is_some_and(|kernels| kernels.convolves());
        Self { blocks: convolves.then(|| Blocks::find(&sources, &targets)).flatten(), ..matrix }
    }

    /// Writes the product, or adds the shares of source number `index`, if all the shards are few,
    /// short and of one length. Otherwise it does nothing and returns false.
    #[inline(always)]
    pub fn apply_to_short<'a>(
        &self,
        index: Option<usize>,
        mut sources: impl Iterator<Item = &'a [u8]>,
        mut targets: impl Iterator<Item = &'a mut [u8]>,
    ) -> bool {
        let (Some(kernels), Some(first)) = (self.shape.kernels, sources.next()) else {
            return false;
        };
        let (len, mut rows, mut out) =
            (first.len(), ArrayVec::<_, ON_STACK>::new(), ArrayVec::<_, ON_STACK>::new());
        rows.push(first);
        let fits = (1..=self.short).contains(&len)
            && sources.all(|shard| shard.len() == len && rows.try_push(shard).is_ok())
            && targets.all(|shard| shard.len() == len && out.try_push(shard).is_ok());
        match index {
            _ if !fits => {}
            None => self.multiply(kernels, (&self.weights, self.sources), &rows, &mut out, false),
            Some(index) => {
                kernels.add_shares(&mut self.product(self.column(index), &rows, &mut out, true))
            }
        }
        fits
    }

    #[inline]
    pub fn apply(&self, sources: &[&[u8]], targets: &mut [&mut [u8]], adds: bool) {
        self.apply_with((&self.weights, self.sources), sources, targets, adds);
    }

    /// Adds `column` times each of one or two `versions` of a source to the targets.
    #[inline]
    pub fn add_shares(&self, column: Weights, versions: &[&[u8]], targets: &mut [&mut [u8]]) {
        if let Some(kernels) = self.shape.kernels.filter(|_| !self.shape.format.is_split()) {
            return kernels.add_shares(&mut self.product(column, versions, targets, true));
        }
        let pairs = (0..targets.len()).map(|row| [column.0[row * column.1]; 2]);
        with_list(targets.len(), pairs, |pairs| {
            self.apply_with((pairs.as_flattened(), 2), versions, targets, true);
        });
    }

    /// The same for a column of a Cauchy matrix that is not kept.
    #[inline]
    pub fn add_cauchy_shares(
        shape: Shape,
        (source, nodes): (&Node, &[Node]),
        versions: &[&[u8]],
        targets: &mut [&mut [u8]],
    ) {
        let source = point_and_weight(shape, source);
        let column = nodes.iter().map(|node| entry(point_and_weight(shape, node), source).get());
        with_list(nodes.len(), column, |column| {
            Self::new(shape, Vec::new(), 1).add_shares((column, 1), versions, targets);
        });
    }

    #[inline(always)]
    pub fn column(&self, index: usize) -> Weights<'_> {
        (&self.weights[index..], self.sources)
    }

    #[inline]
    fn apply_with(
        &self,
        weights: Weights,
        sources: &[&[u8]],
        targets: &mut [&mut [u8]],
        adds: bool,
    ) {
        match self.shape.kernels {
            Some(kernels) if !self.shape.format.is_split() => {
                self.multiply(kernels, weights, sources, targets, adds)
            }
            Some(kernels) => self.of_split_symbols(kernels, weights, sources, targets, adds),
            None => self.by_tables(weights, sources, targets, adds),
        }
    }

    #[inline(always)]
    fn product<'a, 'b>(
        &self,
        (weights, stride): Weights<'a>,
        rows: &'a [&'a [u8]],
        out: &'a mut [&'b mut [u8]],
        adds: bool,
    ) -> ByteProduct<'a, 'b> {
        ByteProduct { out, weights, stride, rows, adds, products: self.products, shear: None }
    }

    /// Only the whole matrix is ever written and not added.
    #[inline(always)]
    fn multiply(
        &self,
        kernels: &dyn PlaneKernels,
        weights: Weights,
        rows: &[&[u8]],
        out: &mut [&mut [u8]],
        adds: bool,
    ) {
        match &self.blocks {
            Some(blocks) if !adds && out[0].len() >= TILE => {
                self.convolve(kernels, blocks, rows, out)
            }
            _ => kernels.byte_product(&mut self.product(weights, rows, out, adds)),
        }
    }

    fn convolve(
        &self,
        kernels: &dyn PlaneKernels,
        blocks: &Blocks,
        rows: &[&[u8]],
        out: &mut [&mut [u8]],
    ) {
        let (len, products) = (out[0].len(), self.products.copied());
        // The tail overlaps what came before it, as the targets are only written.
        let tail = if len.is_multiple_of(TILE / 2) { len } else { len - TILE / 2 };
        for columns in
            [0..len - len % (TILE / 2), tail..len].into_iter().filter(|it| !it.is_empty())
        {
            let ordered = blocks.order.iter().map(|&index| &rows[index][columns.clone()]);
            with_list(rows.len(), ordered, |rows| {
                let parts = out.iter_mut().map(|row| &mut row[columns.clone()]);
                with_list(parts.len(), parts, |out| {
                    let (weights, blocks) = (&blocks.weights, blocks.counts);
                    kernels.convolve(Convolution { out, weights, blocks, products, rows });
                });
            });
        }
    }

    /// Where products are cheap, the kernel converts whole tiles in its registers. The rest passes
    /// through a buffer.
    fn of_split_symbols(
        &self,
        kernels: &dyn PlaneKernels,
        weights: Weights,
        sources: &[&[u8]],
        targets: &mut [&mut [u8]],
        adds: bool,
    ) {
        let len = sources[0].len();
        let direct = if kernels.convolves() { 0 } else { len - len % (TILE / 2) };
        if direct > 0 {
            let starts = targets.iter_mut().map(|target| &mut target[..direct]);
            with_list(starts.len(), starts, |out| {
                let product = self.product(weights, sources, out, adds);
                kernels.byte_product(&mut ByteProduct { shear: Some(&leopard::SHEAR), ..product });
            });
        }
        if direct < len {
            self.through_buffer(kernels, weights, (sources, targets), direct..len, adds);
        }
    }

    fn through_buffer(
        &self,
        kernels: &dyn PlaneKernels,
        weights: Weights,
        (sources, targets): (&[&[u8]], &mut [&mut [u8]]),
        columns: Range<usize>,
        adds: bool,
    ) {
        let count = sources.len() + targets.len();
        let best = (BUFFER_BYTES / count).next_multiple_of(TILE);
        let most = columns_at_once(self.shape, count, columns.len(), best);
        with_room(count * most, |room| {
            for start in columns.clone().step_by(most) {
                let part = start..columns.end.min(start + most);
                let width = part.len().next_multiple_of(BLOCK_BYTES);
                let (rows, sums) = room[..count * width].split_at_mut(sources.len() * width);
                leopard::read(kernels, rows, sources, &part);
                with_list(sources.len(), rows.chunks(width), |rows| {
                    with_list(targets.len(), sums.chunks_mut(width), |out| match adds {
                        true => kernels.byte_product(&mut self.product(weights, rows, out, false)),
                        false => self.multiply(kernels, weights, rows, out, false),
                    });
                });
                leopard::write(kernels, targets, &part, sums, adds);
            }
        });
    }

    /// For the caller's own matrix, on a back end without planes.
    fn by_tables(
        &self,
        (weights, stride): Weights,
        sources: &[&[u8]],
        targets: &mut [&mut [u8]],
        adds: bool,
    ) {
        for (index, target) in targets.iter_mut().enumerate() {
            if !adds {
                target.fill(0);
            }
            for (source, &weight) in sources.iter().zip(&weights[index * stride..]) {
                let [low, high] = &SCALES_11D.shuffles[usize::from(weight)];
                let product = |x: u8| low[usize::from(x % 16)] ^ high[usize::from(x / 16)];
                target.iter_mut().zip(*source).for_each(|(sum, &x)| *sum ^= product(x));
            }
        }
    }
}

fn point_and_weight(shape: Shape, node: &Node) -> [Nim8; 2] {
    [shape.format.point(node.place), (node.weight * node.of_coset).get()]
        .map(|x| Nim8::new(x as u8))
}

/// The matrix entry for a target and a source, each given as its point and weight. The points
/// coincide only for the dummy fourth target that `Blocks::find` adds.
fn entry([t, of_t]: [Nim8; 2], [s, of_s]: [Nim8; 2]) -> Nim8 {
    of_t * of_s * (t + s).inverse().unwrap_or(Nim8::ZERO)
}

impl Blocks {
    /// If the four targets' points sum to zero, two sources that differ as two targets do have the
    /// same denominators in another order. Where their weights agree too, they share a block.
    ///
    /// `None` unless that saves a fifth of the products.
    fn find(sources: &[[Nim8; 2]], targets: &[[Nim8; 2]]) -> Option<Self> {
        let plane = match *targets {
            [a, b, c] => [a, b, c, [a[0] + b[0] + c[0], c[1]]],
            [a, b, c, d] if a[0] + b[0] == c[0] + d[0] => [a, b, c, d],
            _ => return None,
        };
        let columns = Vec::from_iter(sources.iter().map(|&s| plane.map(|t| entry(t, s))));
        let mut unused = vec![None; 256];
        for (index, [point, _]) in sources.iter().enumerate() {
            unused[usize::from(point.get())] = Some(index);
        }
        let (mut order, mut weights, mut counts) = (Vec::new(), Vec::new(), [0; 3]);
        for (size, count) in [4, 2, 1].into_iter().zip(&mut counts) {
            for (&[point, _], &column) in sources.iter().zip(&columns) {
                let slot = |j: usize| usize::from((point + plane[0][0] + plane[j][0]).get());
                let fits = |j: usize| {
                    unused[slot(j)].is_some_and(|other: usize| {
                        columns[other] == [0, 1, 2, 3].map(|i| column[i ^ j])
                    })
                };
                if (0..size).all(fits) {
                    let [a, b, c, d] = column;
                    order.extend((0..size).filter_map(|j| unused[slot(j)].take()));
                    weights.push([a + b + c + d, b + d, c + d, d].map(Nim8::get));
                    *count += 1;
                }
            }
        }
        let [fours, twos, ones] = counts;
        let pays = 5 * (9 * fours + 6 * twos + 4 * ones) <= 4 * sources.len() * targets.len();
        pays.then_some(Self { order, counts: [fours, twos], weights })
    }
}
