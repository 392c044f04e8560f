//! Any bytes decode to an error or to ids that have those bytes, and any few ids decode to themselves.

#![no_main]

use std::collections::BTreeSet;

use nimfield::{Minisketch, Sketch, SketchId};

fn check<I: SketchId + bytemuck::Pod>(bytes: &[u8]) {
    if let Ok(sketch) = Sketch::<I>::from_bytes(bytes) {
        assert_eq!(sketch.to_bytes(), bytes);
        if let Ok(ids) = sketch.decode() {
            let mut again = Sketch::new(sketch.capacity());
            again.toggle(&ids);
            assert_eq!(again, sketch);
        }
    }
    let Ok(sketch) = Minisketch::<I>::from_bytes(bytes) else { return };
    if let Ok(ids) = sketch.decode(usize::MAX) {
        let mut again = Minisketch::new(sketch.capacity());
        again.toggle(&ids).unwrap();
        assert_eq!(again.to_bytes(), bytes);
    }
    let ids: Vec<I> = bytemuck::pod_collect_to_vec(bytes);
    let (mut sketch, mut set) = (Sketch::new(ids.len()), BTreeSet::new());
    sketch.toggle(&ids);
    for id in ids {
        _ = set.remove(&id) || set.insert(id);
    }
    assert_eq!(sketch.decode(), Ok(Vec::from_iter(set)));
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    check::<u32>(bytes);
    check::<u64>(bytes);
});
