//! nimfield as a contender: built with default flags, with or without its default features.

use std::hint::black_box;
use std::io;
use std::time::Duration;

use nimfield::{Backend, Field, Gf64, Nim8, Nim16, Nim32, Nim64, Nim128, slice};
use nimfield_peers::{Request, pool_length, random_words, serve, three_slices};

fn main() -> io::Result<()> {
    let mut pool = Vec::new();
    serve(|request| match request.element {
        "Nim8" => time::<Nim8>(request, &mut pool),
        "Nim16" => time::<Nim16>(request, &mut pool),
        "Nim32" => time::<Nim32>(request, &mut pool),
        "Nim64" => time::<Nim64>(request, &mut pool),
        "Nim128" => time::<Nim128>(request, &mut pool),
        "Gf64" => time::<Gf64>(request, &mut pool),
        _ => None,
    })
}

/// Times one of the seven operations, called as `$($prefix)* name(...)`.
macro_rules! time_operation {
    ($request:ident, $out:ident, $a:ident, $b:ident, $c:ident, $($prefix:tt)*) => {{
        let (out, a, b, c) = (&mut *$out, &*$a, &*$b, $c);
        Some(match $request.operation {
            "add" => $request.time(|| $($prefix)* add(black_box(&mut *out), a, b)),
            "mul" => $request.time(|| $($prefix)* mul(black_box(&mut *out), a, b)),
            "mul_assign" => $request.time(|| $($prefix)* mul_assign(black_box(&mut *out), b)),
            "scale" => $request.time(|| $($prefix)* scale(black_box(&mut *out), black_box(c))),
            "add_scaled" => $request.time(|| $($prefix)* add_scaled(black_box(&mut *out), a, black_box(c))),
            "dot" => $request.time(|| $($prefix)* dot(black_box(a), b)),
            "invert" => $request.time(|| $($prefix)* invert(black_box(&mut *out))),
            _ => return None,
        })
    }};
}

fn time<T: Field>(request: &Request, pool: &mut Vec<u128>) -> Option<Duration> {
    let missing =
        (pool_length::<T>(request.length) * size_of::<T>()).div_ceil(16).saturating_sub(pool.len());
    let mut words = random_words(pool.len() as u64).map(u128::from);
    pool.extend((0..missing).map_while(|_| Some(words.next()? << 64 | words.next()?)));
    let [a, b, out] = three_slices::<T>(bytemuck::cast_slice_mut(pool), request.length);
    // Earlier requests may have left zeros behind, which some scalar code would skip.
    if request.repetitions > 1 {
        out.copy_from_slice(a);
    }
    let c = T::from_low_bits(0x9e37_79b9_7f4a_7c15_f39c_c060_5ced_c835);

    match request.mode {
        "slice" => time_operation!(request, out, a, b, c, slice::),
        "loop" => time_operation!(request, out, a, b, c, plain::),
        "chain" => Some(request.time(|| black_box(&*a).iter().fold(c, |product, &x| product * x))),
        #[cfg(feature = "accelerated")]
        mode @ ("bulk" | "bulk2") => {
            let mut time = || time_operation!(request, out, a, b, c, nimfield::bulk::);
            // Virtual cores differ in pace, so a short call stays on the thread that times `slice`.
            if mode == "bulk" { time() } else { two_threads()?.install(time) }
        }
        name => {
            let backend: Backend = name.parse().ok()?;
            time_operation!(request, out, a, b, c, backend.)
        }
    }
}

/// The pool is kept, as a user's would be: new threads may share a core for their first milliseconds.
#[cfg(feature = "accelerated")]
fn two_threads() -> Option<&'static rayon::ThreadPool> {
    static POOL: std::sync::OnceLock<Option<rayon::ThreadPool>> = std::sync::OnceLock::new();
    POOL.get_or_init(|| rayon::ThreadPoolBuilder::new().num_threads(2).build().ok()).as_ref()
}

/// The loops that a user would write with the scalar operators.
mod plain {
    use nimfield::Field;

    #[inline(always)]
    pub fn add<T: Field>(out: &mut [T], a: &[T], b: &[T]) {
        out.iter_mut().zip(a).zip(b).for_each(|((out, &a), &b)| *out = a + b);
    }

    #[inline(always)]
    pub fn mul<T: Field>(out: &mut [T], a: &[T], b: &[T]) {
        out.iter_mut().zip(a).zip(b).for_each(|((out, &a), &b)| *out = a * b);
    }

    #[inline(always)]
    pub fn mul_assign<T: Field>(xs: &mut [T], b: &[T]) {
        xs.iter_mut().zip(b).for_each(|(x, &b)| *x *= b);
    }

    #[inline(always)]
    pub fn scale<T: Field>(xs: &mut [T], c: T) {
        xs.iter_mut().for_each(|x| *x *= c);
    }

    #[inline(always)]
    pub fn add_scaled<T: Field>(acc: &mut [T], xs: &[T], c: T) {
        acc.iter_mut().zip(xs).for_each(|(sum, &x)| *sum += x * c);
    }

    #[inline(always)]
    pub fn dot<T: Field>(a: &[T], b: &[T]) -> T {
        a.iter().zip(b).map(|(&a, &b)| a * b).sum()
    }

    #[inline(always)]
    pub fn invert<T: Field>(xs: &mut [T]) {
        xs.iter_mut().for_each(|x| *x = x.inverse().unwrap_or(T::ZERO));
    }
}
