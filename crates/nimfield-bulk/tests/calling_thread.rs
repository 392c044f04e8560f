//! A process of its own, since the global pool can be started only once.

use nimfield_bulk as bulk;
use nimfield_core::Nim64;

#[test]
fn short_slices_do_not_start_the_global_pool() {
    let a = [Nim64::new(6); 4096];
    let mut out = a;
    bulk::add(&mut out, &a, &a);
    bulk::mul(&mut out, &a, &a);
    bulk::mul_assign(&mut out, &a);
    bulk::scale(&mut out, a[0]);
    bulk::add_scaled(&mut out, &a, a[0]);
    bulk::invert(&mut out);
    assert_eq!(bulk::dot(&a, &a), Nim64::ZERO);
    let first_start = rayon::ThreadPoolBuilder::new().build_global();
    assert!(first_start.is_ok(), "the pool was already running");
}
