//! A context reaches matrices, polynomials, transforms and codes, and can stop them.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use nimfield::bulk::{self, Context};
use nimfield::{Backend, Matrix, Minisketch, Nim8, Nim64, Poly, ReedSolomon, Sketch, fft};

use crate::common::elements;

fn matrix(side: usize) -> Matrix<Nim64> {
    Matrix::new(side, side, Vec::from_iter(elements(1).take(side * side))).unwrap()
}

#[test]
fn every_back_end_and_thread_policy_gives_the_same_results() {
    let (a, p) = (matrix(70), Poly::<Nim64>::from_iter(elements(2).take(3000)));
    let sketch = |capacity| {
        let mut sketch = Sketch::<u32>::new(capacity);
        sketch.toggle(&Vec::from_iter(5..3000));
        sketch
    };
    let results = || (&a * &a, a.determinant(), &p * &p, [40, 1500].map(sketch));
    let expected = results();
    for context in Backend::available().map(Context::new) {
        assert!(context.run(results) == expected, "{context:?}");
        assert!(context.on_one_thread().run(results) == expected, "{context:?}");
        let code = context.run(|| format!("{:?}", ReedSolomon::new(3, 2)));
        assert!(code.contains(&format!("{:?}", context.backend())), "{code}");
    }
}

#[test]
fn the_threads_of_the_pool_take_the_context_over_and_give_it_back() {
    let context = Context::new(Backend::portable());
    context.run(|| {
        nimfield_bulk::threads::for_each(0..64, |_| assert_eq!(Context::current(), context));
    });
    assert!(rayon::broadcast(|_| Context::current()).iter().all(|&it| it == Context::default()));
    assert_eq!(Context::current(), Context::default());
}

#[test]
fn long_work_stops_when_it_is_asked_to() {
    let (a, p) = (matrix(1500), Poly::<Nim64>::from_iter(elements(2).take(30_000)));
    let xs = Vec::<Nim64>::from_iter(elements(3).take(1 << 22));
    let portable = Context::new(Backend::portable());
    let (code, shard) = (portable.run(|| ReedSolomon::new(100, 3).unwrap()), vec![1; 1 << 21]);
    let shards = [&shard; 100];
    let [long, short, tiny] = [1 << 20, 200, 8].map(|n| Poly::from_iter(xs[..n].iter().copied()));
    let ids = Vec::from_iter(xs.iter().map(|x| x.get()));
    let noise = Minisketch::<u64>::from_bytes(bytemuck::cast_slice(&ids[..20_000])).unwrap();
    let jobs: [&(dyn Fn() + Sync); 18] = [
        &|| _ = code.encode(&shards, &mut vec![vec![0; 1 << 21]; 3]),
        &|| _ = code.verify(&shards, &shards[..3]),
        &|| _ = code.recover(&Vec::from_iter((3..).zip(shards)), &mut [(0, vec![0; 1 << 21])]),
        &|| Sketch::new(50).toggle(&ids),
        &|| Sketch::new(50_000).toggle(&ids),
        &|| _ = noise.decode(20_000),
        &|| _ = a.minimal_polynomial(),
        &|| _ = &a * &a,
        &|| _ = a.determinant(),
        &|| _ = p.factor(),
        &|| _ = p.roots(),
        &|| _ = &long % &tiny,
        &|| _ = long.evaluate_many(&xs[..16]),
        &|| _ = &long * &tiny,
        &|| _ = &long * &short,
        &|| _ = tiny.pow_mod_words(&[u64::MAX; 1000], &short),
        &|| bulk::pow(&mut xs.clone(), u64::MAX / 3),
        &|| fft::forward(&mut xs.clone(), Nim64::ZERO),
    ];
    for (i, job) in jobs.into_iter().enumerate() {
        for context in [portable, portable.on_one_thread()] {
            let questions = Arc::new(AtomicUsize::new(0));
            let counter = questions.clone();
            let at_the_second = move || counter.fetch_add(1, Ordering::Relaxed) == 1;
            assert!(context.run_until(at_the_second, job).is_err(), "job {i} in {context:?}");
            assert_eq!(questions.load(Ordering::Relaxed), 2);
        }
    }
    // Work that is short, or is never told to stop, gives its result.
    assert_eq!(portable.run_until(|| true, || Nim8::new(2) * Nim8::new(2)), Ok(Nim8::new(3)));
    assert_eq!(portable.run_until(|| false, || matrix(200).rank()), Ok(matrix(200).rank()));
}

#[test]
fn nested_work_stops_for_the_outer_call_and_for_the_inner_one() {
    let p = Poly::<Nim64>::from_iter(elements(2).take(30_000));
    for context in [Context::default(), Context::default().on_one_thread()] {
        let inner = |stops: bool| context.run_until(move || stops, || p.factor()).is_err();
        assert!(context.run_until(|| true, || inner(false)).is_err());
        assert_eq!(context.run_until(|| false, || inner(true)), Ok(true));
    }
}
