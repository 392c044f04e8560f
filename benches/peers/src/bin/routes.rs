//! Measures the routes of each back end that this CPU runs, and writes them into a folder.
//!
//! Every method is timed at every length, and a route is the cheapest way through those times.

use std::collections::HashMap;
use std::fmt::Write;
use std::hint::black_box;
use std::path::Path;
use std::time::Duration;
use std::{env, fs, io};

use nimfield::bytemuck::cast_slice_mut;
use nimfield::{Backend, Field, Gf64, Gf128, Multiplier, Nim8, Nim16, Nim32, Nim64, Nim128};
use nimfield_benches::{CACHED_LENGTH as LONG, ELEMENTS, Operands};
use nimfield_core::internal::{self, ByteProduct, Method, with_only};
use nimfield_peers::Request;

/// The operations that have routes of their own, in the order of the files of routes.
const ROUTED: [&str; 7] = ["mul", "add_scaled", "multiplier", "dot", "invert", "square", "sqrt"];
/// A method must be this much faster than a simpler one.
const MARGIN: f64 = 1.03;
/// Up to here every length is timed: it is two of the widest blocks.
const DENSE: usize = 128;
const PASSES: usize = 10;

fn main() -> io::Result<()> {
    let (mut operands, arguments) = (Operands::default(), Vec::from_iter(env::args().skip(1)));
    let [folder, cpu, names @ ..] = &arguments[..] else {
        return Err(io::Error::other("usage: routes FOLDER CPU [BACKEND...]"));
    };
    // A shared machine has slow spells, so each figure is the least of passes that are seconds apart.
    let mut least = HashMap::new();
    for pass in 1..=PASSES {
        eprintln!("pass {pass} of {PASSES}");
        let is_wanted =
            |backend: &Backend| names.is_empty() || names.contains(&backend.to_string());
        for backend in Backend::available().filter(is_wanted) {
            let routes =
                Surveyor { backend, operands: &mut operands, least: &mut least }.routes(cpu);
            let [file, of_intel] =
                ["", "-intel"].map(|maker| Path::new(folder).join(format!("{backend}{maker}.txt")));
            let is_apart = cpu.contains("Intel") && of_intel.exists();
            fs::write(if is_apart { of_intel } else { file }, routes)?;
        }
    }
    Ok(())
}

fn time(request: &Request, backend: Backend, operands: &mut Operands<u8>) -> Option<Duration> {
    let time = match request.element {
        "Nim8" => time_on::<Nim8>,
        "Nim16" => time_on::<Nim16>,
        "Nim32" => time_on::<Nim32>,
        "Nim64" => time_on::<Nim64>,
        "Nim128" => time_on::<Nim128>,
        "Gf64" => time_on::<Gf64>,
        "Gf128" => time_on::<Gf128>,
        _ => return None,
    };
    time(request, backend, operands)
}

fn time_on<T: Field>(
    request: &Request,
    on: Backend,
    operands: &mut Operands<u8>,
) -> Option<Duration> {
    let (out, a, b, c) = nimfield_benches::prepare::<T>(request, operands);
    Some(match request.operation {
        "mul" => request.time(|| on.mul(black_box(&mut *out), a, b)),
        "add_scaled" => request.time(|| on.add_scaled(black_box(&mut *out), a, black_box(c))),
        "multiplier" => {
            let multiplier = Multiplier::with_backend(on, c);
            request.time(|| multiplier.add_scaled(black_box(&mut *out), a))
        }
        "dot" => request.time(|| on.dot(black_box(a), b)),
        "invert" => request.time(|| on.invert(black_box(&mut *out))),
        "square" => request.time(|| on.square(black_box(&mut *out))),
        "sqrt" => request.time(|| on.sqrt(black_box(&mut *out))),
        "add" => request.time(|| on.add_assign(black_box(&mut *out), a)),
        "to_gf64" => {
            let xs = nimfield::bytemuck::cast_slice(a);
            request.time(|| on.to_gf64(cast_slice_mut(black_box(&mut *out)), xs))
        }
        _ => return None,
    })
}

/// The picoseconds of one method's calls, for each of `lengths()`.
struct Curve {
    method: Method,
    block: usize,
    times: Vec<f64>,
}

fn lengths() -> Vec<usize> {
    (1..=DENSE).chain([160, 192, 256, 384, 512, 1024, 2048, LONG]).collect()
}

impl Curve {
    fn at(&self, len: usize) -> f64 {
        self.times[lengths().binary_search(&len).expect("a length that was timed")]
    }

    /// As a route's step, with a straight line through two of its lengths.
    fn step(&self, from: usize, [near, far]: [usize; 2]) -> String {
        let each = ((self.at(far) - self.at(near)) / (far - near) as f64).max(1.0);
        let setup = (self.at(self.block) - each * self.block as f64).max(0.0);
        format!("({:?}, {from}, {setup:.0}, {each:.0})", self.method)
    }
}

struct Surveyor<'a> {
    backend: Backend,
    operands: &'a mut Operands<u8>,
    /// The times so far, by back end and work.
    least: &'a mut HashMap<String, Vec<f64>>,
}

impl Surveyor<'_> {
    fn routes(&mut self, cpu: &str) -> String {
        let mut text =
            format!("// Written by `cargo xtask routes` on {cpu}.\nRoutes {{\n    of_types: [\n");
        for element in ELEMENTS {
            writeln!(text, "        [ // {element}").ok();
            for operation in ROUTED {
                writeln!(text, "            {}, // {operation}", self.route(operation, element))
                    .ok();
            }
            text += "        ],\n";
        }
        let (change, sum) = (self.route("to_gf64", "Nim64"), self.route("add", "Nim8"));
        let term = self.byte_product();
        text + &format!(
            "    ],\n    basis_change: {change},\n    sum: {sum},\n    byte_product: {term:.0},\n}}\n"
        )
    }

    /// The least time that each call has taken, since noise only ever adds.
    fn times(&mut self, operation: &str, element: &str, calls: &[(Backend, usize)]) -> Vec<f64> {
        const TURN: f64 = 4e6;
        let key = format!("{} {operation} {element}", self.backend);
        let times = self.least.entry(key).or_insert_with(|| vec![f64::INFINITY; calls.len()]);
        for _ in 0..2 {
            for (least, &(backend, length)) in times.iter_mut().zip(calls) {
                // Intel's CPUs run their widest registers slowly at first.
                if length == 1 {
                    let warm_up =
                        Request { operation, element, mode: "", length: DENSE, repetitions: 2000 };
                    time(&warm_up, backend, self.operands);
                }
                let repetitions = (TURN / *least).max(2.0) as u64;
                let request = Request { operation, element, mode: "", length, repetitions };
                let whole = time(&request, backend, self.operands).expect("a known operation");
                *least = least.min(whole.as_secs_f64() * 1e12 / repetitions as f64);
            }
        }
        times.clone()
    }

    /// Whether there is such a kernel. A route that named a missing one would not compile.
    fn has(&self, method: Method, operation: &str, element: &str) -> bool {
        let is_product =
            matches!(operation, "mul" | "add_scaled" | "multiplier" | "dot" | "invert");
        match method {
            Method::Scalars => true,
            Method::Tables => matches!(operation, "add_scaled" | "multiplier"),
            Method::Planes | Method::NarrowPlanes => internal::planes(self.backend).is_some(),
            _ if !internal::is_carryless(self.backend) => false,
            _ if element.starts_with("Gf") => is_product || operation == "square",
            // Nimbers are multiplied one at a time, but `Nim64` is inverted in registers.
            Method::Carryless => operation == "invert" && element == "Nim64",
            Method::NarrowCarryless => is_product && matches!(element, "Nim64" | "Nim128"),
        }
    }

    fn route(&mut self, operation: &str, element: &str) -> String {
        let (lengths, methods) = (lengths(), Method::ALL.into_iter());
        let methods = methods.filter(|&method| self.has(method, operation, element));
        let methods =
            Vec::from_iter(methods.map(|method| (method, with_only(self.backend, method))));
        let calls =
            methods.iter().flat_map(|&(_, (on, _))| lengths.iter().map(move |&len| (on, len)));
        let times = self.times(operation, element, &Vec::from_iter(calls));
        let mut curves: Vec<Curve> = Vec::new();
        for ((method, (_, block)), times) in methods.into_iter().zip(times.chunks(lengths.len())) {
            // A kernel that gains nowhere is not worth its place in a program.
            let gains = |&i: &usize| curves.iter().all(|other| 1.1 * times[i] < other.times[i]);
            if (0..lengths.len()).filter(gains).count() >= 3 {
                curves.push(Curve { method, block, times: times.into() });
            }
        }
        // Among the CPUs of one back end, a tree of carry-less products varies most. And some of them
        // take no longer over a wide register than over a narrow one.
        let margin = |a: &Curve, b: &Curve| match (a.method, b.method) {
            (Method::Planes, Method::NarrowPlanes) => 1.3,
            (Method::Carryless, _) if (operation, element) == ("invert", "Nim64") => 0.85,
            _ => MARGIN,
        };
        let is_faster = |a: &Curve, b: &Curve| b.at(LONG) * margin(a, b) < a.at(LONG);
        let long =
            curves.iter().reduce(|a, b| if is_faster(a, b) { b } else { a }).expect("a method");

        // Each doubling of the length counts alike, by the logarithm of its times.
        let sums_before = |curve: &Curve| {
            let running = curve.times.iter().zip(&lengths).scan(0.0, |sum, (time, &len)| {
                *sum += time.ln() * if len <= DENSE { 16.0 / len as f64 } else { 4.0 };
                Some(*sum)
            });
            Vec::from_iter([0.0].into_iter().chain(running))
        };
        let (of_long, mut best) = (sums_before(long), (f64::INFINITY, [long; 2], [0; 2]));
        for (short, middle) in curves.iter().flat_map(|a| curves.iter().map(move |b| (a, b))) {
            let (of_short, of_middle) = (sums_before(short), sums_before(middle));
            for (i, j) in (0..lengths.len()).flat_map(|j| (0..=j).map(move |i| (i, j))) {
                let total = of_short[i] + of_middle[j] - of_middle[i] - of_long[j];
                let is_too_narrow = middle.method == Method::NarrowPlanes
                    && long.method == Method::Planes
                    && lengths[j] > DENSE;
                if total + MARGIN.ln() < best.0 && !is_too_narrow {
                    best = (total, [short, middle], [lengths[i], lengths[j]]);
                }
            }
        }
        let (_, [short, middle], [to_middle, to_long]) = best;
        let routed = |len| {
            (if len < to_middle {
                short
            } else if len < to_long {
                middle
            } else {
                long
            })
            .at(len)
        };
        let is_better_apart = |&tail: &usize| {
            tail < to_long && long.at(long.block) + routed(tail) < long.at(long.block + tail)
        };
        let least_tail = 1 + (1..long.block).take_while(is_better_apart).count();
        let [short, middle] =
            [(short, 0), (middle, to_middle)].map(|(curve, from)| curve.step(from, [64, DENSE]));
        format!(
            "route([{short}, {middle}, {}], {least_tail})",
            long.step(to_long, [LONG / 4, LONG])
        )
    }

    fn byte_product(&mut self) -> f64 {
        const SIDE: usize = 256;
        let Some(kernels) = internal::planes(self.backend) else { return 0.0 };
        let (weights, mut out) =
            (Vec::from_iter((0..SIDE * SIDE).map(|i| (i * 37) as u8)), vec![0; SIDE * SIDE]);
        let (rows, mut out) =
            (Vec::from_iter(weights.chunks(SIDE)), Vec::from_iter(out.chunks_mut(SIDE)));
        let request =
            Request { operation: "", element: "", mode: "", length: SIDE, repetitions: 2 };
        let mut multiply = || {
            kernels.byte_product(&mut ByteProduct {
                products: None,
                shear: None,
                out: &mut out,
                weights: &weights,
                stride: SIDE,
                rows: &rows,
                adds: true,
            });
        };
        let time = (0..3).map(|_| request.time(&mut multiply)).min().unwrap_or_default();
        let least = self.least.entry(self.backend.to_string()).or_default();
        least.push(time.as_secs_f64() * 1e12 / (2 * SIDE.pow(3)) as f64);
        least.iter().copied().fold(f64::INFINITY, f64::min)
    }
}
