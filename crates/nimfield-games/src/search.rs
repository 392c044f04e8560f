//! The search of Lemoine and Viennot ("Nimbers are inevitable", 2012).
//!
//! It asks whether a position plus a heap of n is lost, that is, whether the position is worth n.
//! One move to a position worth n says no, so most moves are never followed. If there is none, the
//! position is worth n or less, and the same question about 0, 1, ... says which. Of several parts,
//! all but the hardest are solved outright, and their nim sum changes the question put to that one.
//!
//! The stack is on the heap, so depth costs only memory.

use crate::{Budget, GameError, memory, mex};

/// Values from this on are only ever found outright.
const TRACKED: u64 = u8::BITS as u64;

/// A larger value is seldom among the options, so ruling out 0, 1, ... in turn is quicker.
const SOUGHT_FIRST: u64 = 3;

/// What is known of a part's value.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Known {
    Value(u64),
    /// Bit n is set if the value is not n.
    Not(u8),
}

impl Known {
    pub(crate) const NOTHING: Self = Self::Not(0);

    /// A question is one value, or `None` for the value itself.
    fn answers(self, question: Option<u64>) -> bool {
        match self {
            Self::Value(_) => true,
            Self::Not(excluded) => question.is_some_and(|n| n < TRACKED && excluded >> n & 1 == 1),
        }
    }
}

/// The positions of one game, and a table of what is known of them.
pub(crate) trait Space {
    type Part: Clone;
    /// How far the listing of a part's options has come.
    type Cursor: Default;

    /// A part with so many values ruled out is solved outright, since each question costs a
    /// listing of its options.
    const PATIENCE: u32;

    /// Lists some more options of `part`, in a batch whose look-ups can overlap.
    fn list(
        &self,
        part: &Self::Part,
        cursor: &mut Self::Cursor,
        options: &mut Options<Self::Part>,
    ) -> Result<Listed, GameError>;

    /// Options are tried in increasing order of this, for their last part, plus their bias.
    fn difficulty(&self, part: &Self::Part) -> i32;

    fn heap_size(&self, _: &Self::Part) -> usize {
        0
    }

    fn recall(&self, part: &Self::Part) -> Result<Known, GameError>;

    /// Work on `part` starts, with so many bytes on the stack. A call of `leave` follows.
    fn enter(&mut self, part: &Self::Part, stack: usize) -> Result<(), GameError>;

    fn leave(&mut self, part: &Self::Part, known: Known);
}

#[derive(PartialEq)]
pub(crate) enum Listed {
    Some,
    All,
    /// The one entry is no option but the part itself, as a sum.
    Sum,
}

/// The options of every part on the stack.
pub(crate) struct Options<P> {
    parts: Vec<P>,
    sums: Vec<Sum>,
    /// The bytes that `parts` holds on the heap.
    heap_size: usize,
    frames_size: usize,
}

/// A position as parts that are not yet solved, and the nim sum of the rest.
#[derive(Clone, Copy)]
struct Sum {
    start: usize,
    end: usize,
    solved: u64,
    order: i32,
    /// Of the last part, when it was last looked up.
    known: Known,
}

impl<P> Options<P> {
    /// Adds a part to the next option. The hardest comes last.
    #[inline]
    pub(crate) fn push_part(&mut self, part: P, heap_size: usize) {
        self.parts.push(part);
        self.heap_size += heap_size;
    }

    /// Ends an option of the last `count` parts and a heap of `solved`.
    #[inline]
    pub(crate) fn push_option(&mut self, count: usize, solved: u64, bias: i32) {
        let end = self.parts.len();
        self.sums.push(Sum { start: end - count, end, solved, order: bias, known: Known::NOTHING });
    }

    /// Fails if the system has no room for an option of `count` parts.
    pub(crate) fn ask_to_grow(&self, count: usize) -> Result<(), GameError> {
        memory::ask_to_grow(&self.parts, count)?;
        memory::ask_to_grow(&self.sums, 1)
    }

    /// The memory of the whole stack.
    pub(crate) fn bytes(&self) -> usize {
        reserved(&self.parts) + reserved(&self.sums) + self.heap_size + self.frames_size
    }
}

/// The bytes of a vector that may double at any moment, and never shrinks.
fn reserved<T>(items: &Vec<T>) -> usize {
    items.capacity().max(2 * items.len()) * size_of::<T>()
}

/// A part that waits for answers about its options.
struct Frame {
    /// Its index in [`Options`].
    part: usize,
    question: Option<u64>,
    is_sum: bool,
    excluded: u8,
    /// The value that is sought among the options, or `None` if all are solved outright.
    sought: Option<u64>,
    /// A value that no option has.
    ceiling: Option<u64>,
    next: usize,
    /// The sizes of [`Options`] without this part's.
    first_sum: usize,
    first_part: usize,
    heap_size: usize,
}

impl Frame {
    #[inline]
    fn exclude(&mut self, value: u64) {
        if value < TRACKED && !self.is_sum {
            self.excluded |= 1 << value;
        }
    }

    fn least(&self) -> Option<u64> {
        Some(self.excluded.trailing_ones().into()).filter(|&n| n < TRACKED && !self.is_sum)
    }
}

pub(crate) struct Search<'a, S: Space> {
    space: &'a mut S,
    budget: &'a Budget,
    visited: u64,
    frames: Vec<Frame>,
    options: Options<S::Part>,
}

impl<'a, S: Space> Search<'a, S> {
    pub(crate) fn new(space: &'a mut S, budget: &'a Budget) -> Self {
        let options = Options { parts: Vec::new(), sums: Vec::new(), heap_size: 0, frames_size: 0 };
        Self { space, budget, visited: 0, frames: Vec::new(), options }
    }

    /// The value of a heap of `solved` and some parts.
    pub(crate) fn value(&mut self, solved: u64, parts: Vec<S::Part>) -> Result<u64, GameError> {
        self.budget.visit(&mut self.visited, 1)?;
        parts.into_iter().try_fold(solved, |sum, part| match self.ask(part, None)? {
            Known::Value(value) => Ok(sum ^ value),
            Known::Not(_) => unreachable!("only a value answers this question"),
        })
    }

    /// Whether a heap of `solved` and some parts, the hardest last, are worth 0.
    pub(crate) fn is_lost(
        &mut self,
        solved: u64,
        mut parts: Vec<S::Part>,
    ) -> Result<bool, GameError> {
        let hardest = parts.pop();
        let heap = self.value(solved, parts)?;
        let known = hardest.map_or(Ok(Known::Value(0)), |part| self.ask(part, Some(heap)))?;
        Ok(known == Known::Value(heap))
    }

    fn ask(&mut self, part: S::Part, question: Option<u64>) -> Result<Known, GameError> {
        let known = self.space.recall(&part)?;
        if known.answers(question) {
            return Ok(known);
        }
        let heap_size = self.space.heap_size(&part);
        self.options.push_part(part, heap_size);
        let result = self.run(question, known);
        // After a failure, the unfinished parts would look like cycles to the next question.
        while !self.frames.is_empty() {
            self.pop(None);
        }
        self.options.parts.clear();
        self.options.heap_size = 0;
        result
    }

    fn run(&mut self, question: Option<u64>, known: Known) -> Result<Known, GameError> {
        let mut answer = self.push(0, question, known)?;
        while let Some(frame) = self.frames.last_mut() {
            let Some(sum) = self.options.sums.get_mut(frame.next) else {
                answer = self.conclude();
                continue;
            };
            let is_last = sum.start + 1 == sum.end;
            let question = frame.sought.filter(|_| is_last).map(|value| value ^ sum.solved);
            if sum.start == sum.end || is_last && sum.known.answers(question) {
                frame.next += 1;
                continue;
            }
            let part = &self.options.parts[sum.start];
            match answer.take().map_or_else(|| self.space.recall(part), Ok)? {
                Known::Value(value) => {
                    (sum.start, sum.solved) = (sum.start + 1, sum.solved ^ value);
                    if is_last {
                        frame.exclude(sum.solved);
                        if Known::Not(frame.excluded).answers(frame.question) {
                            answer = Some(self.pop(None));
                        } else if frame.sought == Some(sum.solved) {
                            answer = self.seek_least();
                        }
                    }
                }
                known if known.answers(question) => sum.known = known,
                known => {
                    let index = sum.start;
                    answer = self.push(index, question, known)?;
                }
            }
        }
        Ok(answer.expect("the first frame ends with an answer"))
    }

    /// Starts on a part. The options that the table knows may answer the question at once.
    fn push(
        &mut self,
        index: usize,
        question: Option<u64>,
        known: Known,
    ) -> Result<Option<Known>, GameError> {
        let excluded = if let Known::Not(excluded) = known { excluded } else { 0 };
        let question = question.filter(|&n| n < TRACKED && excluded.count_ones() < S::PATIENCE);
        let Options { parts, sums, heap_size, .. } = &self.options;
        let (first_sum, first_part, heap_size) = (sums.len(), parts.len(), *heap_size);
        let part = parts[index].clone();
        memory::ask_to_grow(&self.frames, 1)?;
        self.options.frames_size = reserved(&self.frames);
        self.space.enter(&part, self.options.bytes())?;
        self.frames.push(Frame {
            part: index,
            question,
            is_sum: false,
            excluded,
            sought: question,
            ceiling: None,
            next: first_sum,
            first_sum,
            first_part,
            heap_size,
        });
        let frame = self.frames.last_mut().expect("it was just pushed");

        let (mut cursor, mut listed) = (S::Cursor::default(), Listed::Some);
        while listed == Listed::Some {
            let first = self.options.sums.len();
            listed = self.space.list(&part, &mut cursor, &mut self.options)?;
            frame.is_sum = listed == Listed::Sum;
            let (parts, batch) = (&mut self.options.parts, &mut self.options.sums[first..]);
            self.budget.visit(&mut self.visited, batch.len() as u64)?;
            for sum in batch.iter_mut().filter(|sum| sum.start < sum.end) {
                sum.known = self.space.recall(&parts[sum.end - 1])?;
            }
            for sum in batch {
                for index in sum.start..sum.end {
                    let is_last = index + 1 == sum.end;
                    let known =
                        if is_last { sum.known } else { self.space.recall(&parts[index])? };
                    if let Known::Value(value) = known {
                        parts.swap(sum.start, index);
                        (sum.start, sum.solved) = (sum.start + 1, sum.solved ^ value);
                        sum.known = if is_last { Known::NOTHING } else { sum.known };
                    }
                }
                if sum.start == sum.end {
                    frame.exclude(sum.solved);
                }
            }
            if Known::Not(frame.excluded).answers(question) {
                let is_solved = |sum: &Sum| sum.start == sum.end;
                let all =
                    listed == Listed::All && self.options.sums[first_sum..].iter().all(is_solved);
                return Ok(Some(self.pop(all.then(|| self.mex()))));
            }
        }

        frame.sought = question.filter(|&n| !frame.is_sum && n <= SOUGHT_FIRST).or(frame.least());
        let sums = &mut self.options.sums[first_sum..];
        for (sum, count) in sums.iter_mut().filter(|sum| sum.start < sum.end).zip(1_u64..) {
            let difficulty = self.space.difficulty(&self.options.parts[sum.end - 1]);
            sum.order = sum.order.saturating_add(difficulty);
            if count % 64 == 0 {
                self.budget.check_time()?;
            }
        }
        sums.sort_unstable_by_key(|sum| sum.order);
        Ok(None)
    }

    /// No option has the value that was sought.
    fn conclude(&mut self) -> Option<Known> {
        let frame = self.frames.last_mut()?;
        if frame.sought.is_none() {
            let value =
                if frame.is_sum { self.options.sums[frame.first_sum].solved } else { self.mex() };
            return Some(self.pop(Some(value)));
        }
        (frame.ceiling, frame.question) = (frame.sought, None);
        self.seek_least()
    }

    fn seek_least(&mut self) -> Option<Known> {
        let frame = self.frames.last_mut()?;
        (frame.sought, frame.next) = (frame.least(), frame.first_sum);
        let value = frame.ceiling.filter(|&ceiling| frame.sought == Some(ceiling))?;
        Some(self.pop(Some(value)))
    }

    /// Of the top frame's options, all of which are solved.
    fn mex(&self) -> u64 {
        let first = self.frames.last().map_or(0, |frame| frame.first_sum);
        mex(self.options.sums[first..].iter().map(|sum| sum.solved))
    }

    fn pop(&mut self, value: Option<u64>) -> Known {
        let frame = self.frames.pop().expect("a frame is open");
        self.options.sums.truncate(frame.first_sum);
        self.options.parts.truncate(frame.first_part);
        self.options.heap_size = frame.heap_size;
        let known = value.map_or(Known::Not(frame.excluded), Known::Value);
        self.space.leave(&self.options.parts[frame.part], known);
        known
    }
}
