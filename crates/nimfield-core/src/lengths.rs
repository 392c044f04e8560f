//! The check that comes before every operation on several slices.

/// Compares two lengths.
///
/// # Panics
///
/// If they differ.
#[inline]
#[track_caller]
pub fn assert_same_length<A, B>(a: &[A], b: &[B]) {
    #[cold]
    #[track_caller]
    fn fail(a: usize, b: usize) -> ! {
        panic!("slices differ in length: {a} and {b}")
    }
    if a.len() != b.len() {
        fail(a.len(), b.len());
    }
}

/// Checks the operands of a linear combination.
///
/// # Panics
///
/// Unless each term has a weight and is as long as `acc`.
#[inline]
#[track_caller]
pub fn assert_one_weight_for_each<T>(acc: &[T], terms: &[&[T]], weights: &[T]) {
    assert_same_length(terms, weights);
    for term in terms {
        assert_same_length(acc, term);
    }
}
