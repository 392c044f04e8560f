//! The back end and the threads of all the work inside a closure, and a way to stop that work.
//!
//! The context lives in a thread-local, so that operators such as `&a * &b` obey it too. Whoever
//! hands work to the pool hands the context on with it.

use std::cell::{Cell, RefCell};
use std::panic::{self, AssertUnwindSafe};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;
use std::{error, fmt, thread};

use nimfield_core::Backend;

/// The picoseconds of work between two calls of `should_stop`.
const COST_BETWEEN_QUESTIONS: u64 = 1_000_000_000;

/// How work is done: on which back end, and whether on the pool.
///
/// Inside [`run`](Self::run) it holds for the functions of this module, and for matrices,
/// polynomials, transforms, new codes and big nimbers. The module `slice`, single elements and
/// work of a few hundred products at most always take the best back end.
///
/// ```
/// # use nimfield::{Backend, Matrix, Nim8, bulk::Context};
/// let a = Matrix::new(2, 2, [1, 1, 0, 2].map(Nim8::new))?;
/// let context = Context::new(Backend::portable()).on_one_thread();
/// assert_eq!(context.run(|| &a * &a), &a * &a);
/// assert_eq!(context.run(Context::current), context);
/// # Ok::<(), nimfield::MatrixError>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Context {
    backend: Backend,
    pub(crate) is_serial: bool,
}

/// Why [`Context::run_until`] gave no result.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Stopped;

impl fmt::Display for Stopped {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad("the work was stopped")
    }
}

impl error::Error for Stopped {}

impl Context {
    /// Work on `backend`, which uses the caller's pool where that pays.
    #[must_use]
    pub const fn new(backend: Backend) -> Self {
        Self { backend, is_serial: false }
    }

    /// The same, with all work on the calling thread.
    #[must_use]
    pub const fn on_one_thread(self) -> Self {
        Self { is_serial: true, ..self }
    }

    /// The context of the closure that this thread is in, or else the default.
    #[inline]
    #[must_use]
    pub fn current() -> Self {
        CONTEXT.get().unwrap_or_default()
    }

    /// The back end.
    #[must_use]
    pub const fn backend(self) -> Backend {
        self.backend
    }

    /// Does `work` in this context. It does not reach threads or rayon tasks that `work` starts
    /// itself, so call `ThreadPool::install` around it and not inside.
    pub fn run<R>(self, work: impl FnOnce() -> R) -> R {
        Scope { context: Some(self), ..Scope::current() }.enter(work)
    }

    /// The same, but every few milliseconds it asks `should_stop`, on the calling thread.
    ///
    /// Calls may be nested. A stop of the outer one ends the inner one too, which then does not return.
    ///
    /// ```
    /// # use nimfield::{Nim64, Poly, bulk::Context};
    /// let p = Poly::from_iter((1..=20_000).map(Nim64::new));
    /// let start = std::time::Instant::now();
    /// let is_late = move || start.elapsed().as_millis() > 10;
    /// assert!(Context::current().run_until(is_late, || p.factor()).is_err());
    /// ```
    ///
    /// # Errors
    ///
    /// Once `should_stop` has returned true. No thread is then still at work, and whatever `work`
    /// was writing to holds unspecified elements. Stopping unwinds the stack as a panic does, so in
    /// a build that aborts on panic the work runs to its end.
    pub fn run_until<R>(
        self,
        should_stop: impl FnMut() -> bool + 'static,
        work: impl FnOnce() -> R,
    ) -> Result<R, Stopped> {
        let flag = Arc::new(Flag { is_set: AtomicBool::new(false), outer: Scope::current().flag });
        let watcher = Watcher { flag: flag.clone(), should_stop: Box::new(should_stop), cost: 0 };
        WATCHERS.with_borrow_mut(|watchers| watchers.push(watcher));
        let _done = Finally(|| drop(WATCHERS.with_borrow_mut(Vec::pop)));
        let scope = Scope { context: None, flag: cfg!(panic = "unwind").then_some(flag) };
        panic::catch_unwind(AssertUnwindSafe(|| scope.enter(|| self.run(work)))).map_err(|cause| {
            let stopped = cause.downcast().unwrap_or_else(|other| panic::resume_unwind(other));
            unwind_if_stopped();
            *stopped
        })
    }
}

thread_local! {
    static CONTEXT: Cell<Option<Context>> = const { Cell::new(None) };
    static FLAG: RefCell<Option<Arc<Flag>>> = const { RefCell::new(None) };
    /// One for each call of `run_until` that this thread is in.
    static WATCHERS: RefCell<Vec<Watcher>> = const { RefCell::new(Vec::new()) };
}

/// Whether the work of one call of [`Context::run_until`] should stop.
struct Flag {
    is_set: AtomicBool,
    /// That of the call around it.
    outer: Option<Arc<Self>>,
}

impl Flag {
    fn says_stop(&self) -> bool {
        self.is_set.load(Ordering::Relaxed) || self.outer.as_deref().is_some_and(Self::says_stop)
    }
}

/// The caller's side of [`Context::run_until`].
struct Watcher {
    flag: Arc<Flag>,
    should_stop: Box<dyn FnMut() -> bool>,
    /// The cost of the work since `should_stop` was last called.
    cost: u64,
}

/// Counts `cost`, and calls each `should_stop` that is due. Returns whether this thread has any.
fn watch(cost: u64) -> bool {
    // The watchers are taken out of their cell, since `should_stop` may call the library.
    let watchers = RefCell::new(WATCHERS.take());
    let _done = Finally(|| WATCHERS.set(watchers.take()));
    for Watcher { flag, should_stop, cost: sum } in &mut *watchers.borrow_mut() {
        *sum = sum.saturating_add(cost);
        if *sum >= COST_BETWEEN_QUESTIONS && !flag.says_stop() {
            *sum = 0;
            flag.is_set.store(Scope::default().enter(should_stop), Ordering::Relaxed);
        }
    }
    !watchers.borrow().is_empty()
}

fn unwind_if_stopped() {
    if FLAG.with_borrow(|flag| flag.as_deref().is_some_and(Flag::says_stop)) {
        // Unlike a panic, this prints nothing.
        panic::resume_unwind(Box::new(Stopped));
    }
}

pub(crate) fn may_stop() -> bool {
    FLAG.with_borrow(Option::is_some)
}

/// Unwinds if the caller has asked to stop. `cost` is that of the work since the last call.
#[inline]
pub fn checkpoint(cost: u64) {
    if CONTEXT.get().is_some() {
        watch(cost);
        unwind_if_stopped();
    }
}

/// What a thread of the pool takes over from the thread that gave it work.
#[derive(Clone, Default)]
pub(crate) struct Scope {
    context: Option<Context>,
    flag: Option<Arc<Flag>>,
}

impl Scope {
    pub(crate) fn current() -> Self {
        Self { context: CONTEXT.get(), flag: FLAG.with_borrow(Clone::clone) }
    }

    pub(crate) fn enter<R>(&self, work: impl FnOnce() -> R) -> R {
        let (context, mut flag) = (CONTEXT.replace(self.context), FLAG.replace(self.flag.clone()));
        let _done = Finally(|| {
            CONTEXT.set(context);
            FLAG.set(flag.take());
        });
        work()
    }

    /// Runs `work`, which waits for the pool. A waiting thread may steal unrelated tasks, which
    /// must not see its context. A watching thread outside the pool only polls `should_stop`
    /// meanwhile.
    pub(crate) fn wait_for(work: &mut (dyn FnMut() + Send)) {
        if rayon::current_thread_index().is_some() || !watch(0) {
            return Self::default().enter(work);
        }
        let (caller, is_done) = (thread::current(), AtomicBool::new(false));
        rayon::in_place_scope(|scope| {
            scope.spawn(|_| {
                let _done = Finally(|| {
                    is_done.store(true, Ordering::Release);
                    caller.unpark();
                });
                work();
            });
            while !is_done.load(Ordering::Acquire) {
                thread::park_timeout(Duration::from_millis(5));
                watch(COST_BETWEEN_QUESTIONS);
            }
        });
    }
}

/// Calls a closure when it is dropped, which a panic does too.
struct Finally<F: FnMut()>(F);

impl<F: FnMut()> Drop for Finally<F> {
    fn drop(&mut self) {
        self.0();
    }
}
