//! The minimum excluded value.

/// The least number that is not among `values`.
///
/// ```
/// # use nimfield::games::mex;
/// assert_eq!(mex([0, 1, 3, u64::MAX]), 2);
/// assert_eq!(mex([]), 0);
/// ```
pub fn mex(values: impl IntoIterator<Item = u64>) -> u64 {
    let values = Vec::from_iter(values);
    // Of n values, none can push the answer past n.
    let mut seen = vec![false; values.len()];
    for value in values {
        if let Some(slot) = usize::try_from(value).ok().and_then(|index| seen.get_mut(index)) {
            *slot = true;
        }
    }
    seen.iter().take_while(|&&present| present).count() as u64
}
