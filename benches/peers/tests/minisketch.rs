//! minisketch judges its format: the same ids give the same bytes, and each side decodes the other's.

use nimfield::{Minisketch, SketchId};
use nimfield_peers::random_words;

fn check<I: SketchId>(narrow: fn(u64) -> I) {
    for (capacity, count) in [(1, 1), (3, 2), (8, 8), (40, 33), (300, 300), (2000, 1500)] {
        let mut ids = Vec::from_iter(random_words(1).map(narrow).take(count));
        ids.sort_unstable();
        // At 64 bits, its carry-less implementation writes past the size that it reports.
        let new =
            || minisketch_rs::Minisketch::try_new(8 * size_of::<I>() as u32, 0, capacity).unwrap();
        let (mut ours, mut theirs) = (Minisketch::new(capacity), new());
        ours.toggle(&ids).unwrap();
        ids.iter().for_each(|&id| theirs.add(id.into()));
        let mut bytes = vec![0; theirs.serialized_size()];
        theirs.serialize(&mut bytes).unwrap();
        assert!(ours.to_bytes() == bytes, "capacity {capacity}");
        assert!(Minisketch::<I>::from_bytes(&bytes).unwrap().decode(count).as_ref() == Ok(&ids));

        let (mut theirs, mut found) = (new(), vec![0; count]);
        theirs.deserialize(&ours.to_bytes());
        assert_eq!(theirs.decode(&mut found).unwrap(), count);
        found.sort_unstable();
        assert!(found.into_iter().eq(ids.into_iter().map(Into::into)));
    }
}

#[test]
fn minisketch_has_our_bytes_at_both_widths() {
    check(|word| word as u32);
    check(|word| word);
}
