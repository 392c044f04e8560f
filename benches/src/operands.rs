//! Random slices, placed alike for every contender.

const PAGE: usize = 4096;
/// Whole cache lines. Slices that lie a multiple of a page apart would stall each other's loads.
const STAGGER: usize = 21 * 64;

/// The memory of an output and two inputs, which is kept from one request to the next.
#[derive(Debug, Default)]
pub struct Operands<T> {
    pools: [Vec<T>; 3],
}

impl<T> Operands<T> {
    /// An output and two inputs of `length` elements, each starting on a cache line.
    ///
    /// `element` makes one from seeded random bytes. None of them is zero, so no element of any
    /// width is: a product of many stays random, and scalar code has nothing to skip.
    pub fn slices<const BYTES: usize>(
        &mut self,
        length: usize,
        element: impl Fn([u8; BYTES]) -> T,
    ) -> (&mut [T], &[T], &[T]) {
        let mut index = 0;
        let [out, a, b] = self.pools.each_mut().map(|pool| {
            index += 1;
            let mut random = fastrand::Rng::with_seed((3 * pool.len() + index) as u64);
            let needed = length + 2 * PAGE / size_of::<T>();
            pool.resize_with(needed.max(pool.len()), || {
                element([(); BYTES].map(|()| random.u8(1..)))
            });
            let start = pool.as_ptr().align_offset(PAGE) + index * STAGGER / size_of::<T>();
            &mut pool[start..][..length]
        });
        (out, a, b)
    }
}
