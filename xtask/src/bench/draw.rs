//! Sizes at random, so that no threshold can be tuned to the benchmark.

use std::ops::RangeInclusive;

pub struct Draw(fastrand::Rng);

impl Draw {
    pub fn new(seed: u64) -> Self {
        Self(fastrand::Rng::with_seed(seed))
    }

    /// Evenly in its logarithm.
    pub fn size(&mut self, range: RangeInclusive<usize>) -> usize {
        let (least, beyond) = (*range.start() as f64, (range.end() + 1) as f64);
        (least * (beyond / least).powf(self.0.f64())) as usize
    }

    /// Sizes whose product is at most `most`.
    pub fn sizes<const N: usize>(
        &mut self,
        range: RangeInclusive<usize>,
        most: usize,
    ) -> [usize; N] {
        loop {
            let sizes = [(); N].map(|()| self.size(range.clone()));
            if sizes.iter().product::<usize>() <= most {
                return sizes;
            }
        }
    }

    /// Two sizes above this one: the next power of two, and any up to twice as great.
    pub fn above(&mut self, size: usize) -> [usize; 2] {
        [(size + 1).next_power_of_two(), self.size(size + 1..=2 * size)]
    }

    pub fn one_of<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.0.usize(..choices.len())]
    }
}

#[test]
fn each_doubling_is_drawn_about_as_often() {
    let (mut draw, mut counts) = (Draw::new(1), [0; 10]);
    (0..10_000).for_each(|_| counts[draw.size(1..=1023).ilog2() as usize] += 1);
    assert!(counts.iter().all(|count| (900..1100).contains(count)), "{counts:?}");
}
