//! The next value of a heap game, by the sparse-space method (Gangolli and Plambeck, 1989).
//!
//! Call a value common if an odd number of its bits lie in some mask, and otherwise rare. In many
//! games a mask makes nearly every heap common. A split is common only if just one piece is rare,
//! so the few rare heaps yield every common option, and with them the least common value that is
//! missing. The mex is that, unless a rare value below it is missing too. Those are plentiful among
//! the splits, and the scan for them stops as soon as it has seen them all.
//!
//! Games such as 0.104 are sparse only if the mask also covers the heap's parity. Let every take t
//! that splits have the same parity, and give heap n the extra bit (n + t) mod 2. The bits of two
//! pieces, with a + b = n - t, add up to the bit of n, just as their values add up to the option's.

use super::rules::HeapRules;

/// The splits between two checks for the end of the scan.
const RUN: usize = 64;

/// With no more values missing than this, each is sought on its own.
const FEW: u16 = 4;

#[derive(Clone, Debug)]
pub(super) struct Sparse {
    /// The parity of every take that splits, if they agree.
    take_parity: Option<usize>,
    /// Applies to [keys](key). It is 0 if no mask pays, so that every split is scanned.
    mask: usize,
    /// The heaps of rare value, from 1 and in order, with their values.
    rare: Vec<(usize, u16)>,
    /// How many heaps have each key. Half its length is a power of two that bounds every nim sum.
    counts: Vec<i64>,
    /// Covers every `u16`, so that the loops check no bounds.
    seen: Box<[bool; 1 << 16]>,
}

/// A value, with its heap's extra bit below it.
fn key(take_parity: Option<usize>, heap: usize, value: usize) -> usize {
    2 * value + take_parity.map_or(0, |take| (heap + take) % 2)
}

fn is_common(key: usize, mask: usize) -> bool {
    (key & mask).count_ones() % 2 == 1
}

/// Whether the first of `smaller` and the last of `larger`, or the next two, and so on, add up to
/// `sum`.
fn has_sum(smaller: &[u16], larger: &[u16], sum: u16, work: &mut usize) -> bool {
    // No early exit inside a run, so that the compiler compares whole vectors.
    let is_in = |smaller: &[u16], larger: &[u16]| {
        smaller.iter().zip(larger.iter().rev()).fold(false, |found, (a, b)| found | (a ^ b == sum))
    };
    let ((runs, rest), (other_rest, other_runs)) =
        (smaller.as_chunks::<RUN>(), larger.as_rchunks::<RUN>());
    let found = runs.iter().zip(other_runs.iter().rev()).position(|(a, b)| is_in(a, b));
    *work += found.unwrap_or(runs.len()) * RUN / usize::from(FEW);
    found.is_some() || is_in(rest, other_rest)
}

impl Sparse {
    pub(super) fn new(rules: &HeapRules) -> Self {
        let seen = vec![false; 1 << 16].try_into().expect("the lengths agree");
        Self {
            take_parity: rules.parity_of_splitting_takes(),
            mask: 0,
            rare: Vec::new(),
            counts: vec![0; 2],
            seen,
        }
    }

    pub(super) fn bytes(&self) -> usize {
        2 * size_of_val(&*self.rare)
    }

    /// The value of the heap after `values`, and the number of options looked at.
    pub(super) fn next(&mut self, rules: &HeapRules, values: &[u16]) -> (usize, usize) {
        let (heap, bound, seen) = (values.len(), self.counts.len() / 2, &mut *self.seen);
        let takes = &rules.takes[..rules.takes.partition_point(|take| take.count <= heap as u64)];
        let splits = takes.iter().filter(|take| take.may_leave(2)).map(|&take| {
            (heap - take.count as usize, rules.largest_split(take, heap as u64) as usize)
        });
        let mut work = takes.len();
        seen[..bound].fill(false);
        for (rest, _) in splits.clone() {
            let rare = &self.rare[..self.rare.partition_point(|&(piece, _)| piece < rest)];
            for &(piece, value) in rare {
                seen[usize::from(value ^ values[rest - piece])] = true;
            }
            work += rare.len();
        }
        // Equal pieces, which Grundy's game forbids, give 0. That is rare for an even heap, and so
        // left to the scan.
        seen[0] &= !(rules.needs_unequal_pieces() && heap % 2 == 0);
        for rest in takes.iter().filter_map(|take| take.unsplit(heap as u64)) {
            seen[usize::from(values[rest as usize])] = true;
        }
        let candidate = (0..bound).find(|&value| {
            !seen[value] && is_common(key(self.take_parity, heap, value), self.mask)
        });
        let candidate = candidate.unwrap_or(bound);

        // Marking a split costs several times as much as comparing it with one value in a vector.
        let longest = splits.clone().map(|(_, largest)| largest).max().unwrap_or(0);
        let missing = |seen: &[bool]| seen.iter().map(|&seen| u16::from(!seen)).sum::<u16>();
        let mut first = 1;
        while first <= longest && missing(&seen[..candidate]) > FEW {
            for (rest, largest) in splits.clone().filter(|&(_, largest)| first <= largest) {
                let last = largest.min(first + RUN - 1);
                let larger = values[rest - last..=rest - first].iter().rev();
                for (a, b) in values[first..=last].iter().zip(larger) {
                    seen[usize::from(a ^ b)] = true;
                }
                work += last + 1 - first;
            }
            first += RUN;
        }
        let mut is_a_split = |value: usize| {
            splits.clone().filter(|&(_, largest)| first <= largest).any(|(rest, largest)| {
                let larger = &values[rest - largest..=rest - first];
                has_sum(&values[first..=largest], larger, value as u16, &mut work)
            })
        };
        let least = (0..candidate).find(|&value| !seen[value] && !is_a_split(value));
        (least.unwrap_or(candidate), work)
    }

    /// Takes in the last of `values`.
    pub(super) fn record(&mut self, values: &[u16]) {
        let (heap, value) = (values.len() - 1, values[values.len() - 1]);
        let key = key(self.take_parity, heap, value.into());
        if key >= self.counts.len() {
            self.counts.resize((key + 1).next_power_of_two(), 0);
        }
        self.counts[key] += 1;
        if heap >= RUN && heap.is_power_of_two() {
            self.choose_mask(values);
        } else if self.mask != 0 && !is_common(key, self.mask) {
            self.rare.push((heap, value));
        }
    }

    /// The Walsh-Hadamard transform of the counts is, for each mask, rare heaps less common ones.
    fn choose_mask(&mut self, values: &[u16]) {
        let mut excess = self.counts.clone();
        for half in (0..excess.len().ilog2()).map(|level| 1 << level) {
            for (low, high) in excess.chunks_mut(2 * half).map(|block| block.split_at_mut(half)) {
                low.iter_mut().zip(high).for_each(|(a, b)| (*a, *b) = (*a + *b, *a - *b));
            }
        }
        let best = (0..excess.len()).min_by_key(|&mask| excess[mask]).unwrap_or(0);
        // A plain scan looks at half of the heaps, so fewer than a quarter must be rare.
        let is_sparse = -2 * excess[best] > values.len() as i64;
        self.mask = if is_sparse { best } else { 0 };
        let heaps = values.iter().copied().enumerate().skip(1);
        self.rare = heaps
            .filter(|&(heap, value)| {
                is_sparse && !is_common(key(self.take_parity, heap, value.into()), best)
            })
            .collect();
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_parity_of_the_heap_leaves_few_rare_heaps() {
        for (code, expected) in [("0.104", 20), ("0.106", 15)] {
            let rules = HeapRules::octal(code).unwrap();
            let (mut sparse, mut values) = (Sparse::new(&rules), Vec::new());
            while values.len() < 30_000 {
                values.push(sparse.next(&rules, &values).0 as u16);
                sparse.record(&values);
            }
            assert_eq!((sparse.mask % 2, sparse.rare.len()), (1, expected), "{code}");
        }
    }
}
