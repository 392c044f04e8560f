//! The choice, by their costs, of the kernels for one kind of work on one type.

use crate::kernel::costs::{CALL, Cost};
use crate::kernel::driver::Job;

/// The lengths at which kernels are compared for short slices, and for long ones.
const SHORT: usize = 2;
const LONG: usize = 4096;

/// No longer slice is done inline.
pub(crate) const MAX_INLINE: usize = 64;

pub(crate) struct Method<K: ?Sized + 'static> {
    pub(crate) kernel: &'static K,
    pub(crate) cost: Cost,
}

impl<K: ?Sized> Clone for Method<K> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<K: ?Sized> Copy for Method<K> {}

pub(crate) struct Route<K: ?Sized + 'static> {
    pub(crate) long: Method<K>,
    /// The same in narrower registers, for what fits in one of their blocks.
    narrow: Method<K>,
    /// For the shortest slices and tails.
    short: Method<K>,
    cut: Cut,
    /// The least and the most elements for `narrow`.
    narrow_lens: [usize; 2],
    /// Below this, `short` is no more than the scalar operators, which need no call.
    pub(crate) inline_len: usize,
    has_faster_scalars: bool,
}

impl<K: ?Sized> Route<K> {
    /// Starts from the scalar operators.
    pub(crate) const fn new(kernel: &'static K, cost: Cost) -> Self {
        let method = Method { kernel, cost };
        Self {
            long: method,
            narrow: method,
            short: method,
            cut: Cut::new(cost, cost),
            narrow_lens: [1, 0],
            inline_len: MAX_INLINE,
            has_faster_scalars: false,
        }
    }

    /// Takes the kernel wherever it is the cheapest so far.
    pub(crate) const fn offer(&mut self, kernel: &'static K, cost: Cost) {
        if cost.of(LONG) < self.long.cost.of(LONG) {
            (self.narrow, self.long) = (self.long, Method { kernel, cost });
        }
        if cost.of(SHORT) < self.short.cost.of(SHORT) {
            (self.short, self.has_faster_scalars) = (Method { kernel, cost }, true);
        }
        let (long, narrow, short) = (self.long.cost, self.narrow.cost, self.short.cost);
        (self.cut, self.narrow_lens) = (Cut::new(long, short), [1, 0]);
        let mut first_vectors = long;
        let least = Cut::new(narrow, short).min_len;
        if least <= narrow.block && narrow.block < long.block && narrow.of(1) < long.of(1) {
            (self.narrow_lens, first_vectors) = ([least, narrow.block], narrow);
            self.cut.min_len = max(self.cut.min_len, narrow.block + 1);
            if CALL + narrow.of(1) < long.padded_block() {
                self.cut.min_tail = max(self.cut.min_tail, narrow.block + 1);
            }
        }
        let called = Cost { setup: first_vectors.setup + CALL, ..first_vectors };
        self.inline_len = if self.has_faster_scalars { 0 } else { Cut::new(called, short).min_len };
    }

    #[inline(always)]
    fn for_rest(&self, len: usize) -> &Method<K> {
        let [least, most] = self.narrow_lens;
        if least <= len && len <= most { &self.narrow } else { &self.short }
    }

    /// The picoseconds for `len` elements.
    #[inline]
    pub(crate) fn cost(&self, len: usize) -> u64 {
        let head = self.cut.head(len);
        let part =
            |cost: Cost, len: usize| if len == 0 { 0 } else { CALL.saturating_add(cost.of(len)) };
        part(self.long.cost, head).saturating_add(part(self.for_rest(len - head).cost, len - head))
    }

    /// Calls `work` on the head of a job of `len` elements, and on the rest.
    #[inline(always)]
    pub(crate) fn run<T: bytemuck::Pod, P: Copy, const N: usize>(
        &self,
        len: usize,
        mut job: Job<T, P, N>,
        mut work: impl FnMut(&K, &mut Job<T, P, N>),
    ) {
        match self.cut.head(len) {
            head if head == len => work(self.long.kernel, &mut job),
            0 => work(self.for_rest(len).kernel, &mut job),
            head => self.run_both(head, len, &mut job, work),
        }
    }

    #[inline(never)]
    fn run_both<T: bytemuck::Pod, P: Copy, const N: usize>(
        &self,
        head: usize,
        len: usize,
        &mut Job { ref mut out, inputs, parameter }: &mut Job<T, P, N>,
        mut work: impl FnMut(&K, &mut Job<T, P, N>),
    ) {
        let (out, rest) = (out.split_off(head.min(out.len())), out.split_off(out.len()));
        let halves = inputs.map(|input| input.split_at(head.min(input.len())));
        work(self.long.kernel, &mut Job { out, inputs: halves.map(|half| half.0), parameter });
        work(
            self.for_rest(len - head).kernel,
            &mut Job { out: rest, inputs: halves.map(|half| half.1), parameter },
        );
    }
}

/// Where a slice passes from one kernel to the other.
#[derive(Clone, Copy)]
pub(crate) struct Cut {
    /// The shortest slice that repays the long kernel's set-up.
    min_len: usize,
    /// The shortest tail that is worth a padded block.
    min_tail: usize,
    block_mask: usize,
}

impl Cut {
    /// Leaves nothing to the long kernel.
    pub(crate) const NONE: Self = Self { min_len: usize::MAX, min_tail: 0, block_mask: 0 };

    pub(crate) const fn new(long: Cost, short: Cost) -> Self {
        let block_mask = long.block - 1;
        if long.each >= short.each {
            // Either they are one kernel, or the short one is never beaten.
            let is_same = long.each == short.each && long.setup == short.setup;
            return if is_same { Self { min_len: 0, ..Self::NONE } } else { Self::NONE };
        }
        let block = long.padded_block();
        let within_a_block = short.least_len_costing(long.setup + block);
        let min_len = if within_a_block <= long.block as u64 {
            within_a_block
        } else {
            max(
                long.setup.saturating_sub(short.setup).div_ceil(short.each - long.each) as usize,
                long.block,
            ) as u64
        };
        let min_tail = short.least_len_costing(block.saturating_sub(CALL));
        Self { min_len: min_len as usize, min_tail: min_tail as usize, block_mask }
    }

    #[inline(always)]
    pub(crate) fn head(self, len: usize) -> usize {
        let tail = len & self.block_mask;
        match (len < self.min_len, tail < self.min_tail) {
            (true, _) => 0,
            (false, true) => len - tail,
            (false, false) => len,
        }
    }
}

const fn max(a: usize, b: usize) -> usize {
    if a < b { b } else { a }
}
