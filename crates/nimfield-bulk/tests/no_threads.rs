//! Work finishes where threads cannot help. Each case needs a process, and so a pool, of its own.

#![cfg(unix)]

use std::env;
use std::process::Command;

use nimfield::{BigNimber, Matrix, Nim64, Poly, bulk};

/// Runs the named test again in a new process, unless this is that process.
fn is_alone(test: &str, variables: &[(&str, &str)]) -> bool {
    if env::var_os("NIMFIELD_ALONE").is_some() {
        return true;
    }
    let mut again = Command::new(env::current_exe().unwrap());
    again.args(["--exact", test, "--test-threads=1"]).env("NIMFIELD_ALONE", "1");
    let output =
        again.env("RAYON_NUM_THREADS", "2").envs(variables.iter().copied()).output().unwrap();
    assert!(
        output.status.success() && String::from_utf8_lossy(&output.stdout).contains("1 passed"),
        "{output:?}"
    );
    false
}

/// Each of these is long enough to be shared.
fn long_work_is_right() -> bool {
    let mut xs = vec![Nim64::new(6); 1 << 20];
    bulk::scale(&mut xs, Nim64::new(13));
    let ones = Matrix::from_fn(201, 201, |_, _| Nim64::ONE).unwrap();
    let poly = Poly::new(vec![Nim64::ONE; 1 << 15]);
    let big = BigNimber::from_limbs(vec![u64::MAX; 4096]);
    xs.iter().all(|x| x.get() == 15)
        && ones.try_mul(&ones).as_ref() == Ok(&ones)
        && (&poly * &poly).coefficients().iter().step_by(2).all(|&c| c == Nim64::ONE)
        && &big * &big == big.square()
}

#[allow(unsafe_code, reason = "the standard library has no fork")]
fn is_right_in_a_forked_child() -> bool {
    let mut status = 1;
    // SAFETY: the child only computes, under an alarm that turns a hang into a failure, and leaves
    // without running the parent's destructors. `status` outlives the wait.
    unsafe {
        let child = libc::fork();
        if child == 0 {
            libc::alarm(120);
            libc::_exit((!std::panic::catch_unwind(long_work_is_right).unwrap_or(false)).into());
        }
        child > 0 && libc::waitpid(child, &mut status, 0) == child && status == 0
    }
}

#[test]
fn work_finishes_where_no_thread_can_start() {
    if is_alone("work_finishes_where_no_thread_can_start", &[("RUST_MIN_STACK", "200000000000000")])
    {
        assert!(std::thread::Builder::new().spawn(|| ()).is_err());
        assert!(long_work_is_right());
    }
}

#[test]
fn work_finishes_in_a_child_forked_after_the_same_work() {
    if is_alone("work_finishes_in_a_child_forked_after_the_same_work", &[]) {
        assert!(long_work_is_right());
        assert_eq!(bulk::threads::count(u64::MAX), 2);
        assert!(is_right_in_a_forked_child());
    }
}

#[test]
fn work_finishes_in_a_child_forked_after_somebody_else_used_the_pool() {
    if is_alone("work_finishes_in_a_child_forked_after_somebody_else_used_the_pool", &[]) {
        rayon::broadcast(|_| ());
        assert!(is_right_in_a_forked_child());
        let has_threads = || {
            std::thread::sleep(std::time::Duration::from_millis(10));
            bulk::threads::count(u64::MAX) == 2
        };
        assert!((0..6000).any(|_| has_threads()), "the parent's pool is never used");
    }
}
