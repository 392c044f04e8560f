//! The limits of a search.

use std::fmt;
use std::sync::Arc;

use crate::GameError;

/// How far a search may go, and whom it tells how far it is.
///
/// The default is 900 MiB and a billion positions.
///
/// ```
/// # use nimfield::games::Budget;
/// let budget = Budget::default()
///     .with_memory(64 << 20)
///     .with_positions(1_000_000)
///     .with_progress(|positions| eprintln!("{positions} positions"));
/// assert_eq!((budget.memory(), budget.positions()), (64 << 20, 1_000_000));
/// ```
#[derive(Clone)]
pub struct Budget {
    memory: usize,
    positions: u64,
    progress: Option<Arc<dyn Fn(u64) + Send + Sync>>,
}

impl Default for Budget {
    fn default() -> Self {
        Self { memory: 900 << 20, positions: 1_000_000_000, progress: None }
    }
}

impl Budget {
    const POSITIONS_PER_REPORT: u64 = 1 << 16;

    /// Allows the search's tables this many bytes.
    #[must_use]
    pub fn with_memory(self, bytes: usize) -> Self {
        Self { memory: bytes, ..self }
    }

    /// Allows the search to look at this many positions.
    #[must_use]
    pub fn with_positions(self, positions: u64) -> Self {
        Self { positions, ..self }
    }

    /// Calls `report` now and then with the number of positions looked at so far.
    #[must_use]
    pub fn with_progress(self, report: impl Fn(u64) + Send + Sync + 'static) -> Self {
        Self { progress: Some(Arc::new(report)), ..self }
    }

    /// The bytes allowed.
    pub fn memory(&self) -> usize {
        self.memory
    }

    /// The positions allowed.
    pub fn positions(&self) -> u64 {
        self.positions
    }

    /// Counts one more position.
    #[inline]
    pub(crate) fn visit(&self, visited: &mut u64) -> Result<(), GameError> {
        *visited += 1;
        if visited.is_multiple_of(Self::POSITIONS_PER_REPORT)
            && let Some(report) = &self.progress
        {
            report(*visited);
        }
        if *visited > self.positions {
            Err(GameError::OutOfPositions(self.positions))
        } else {
            Ok(())
        }
    }

    pub(crate) fn afford(&self, bytes: usize) -> Result<(), GameError> {
        if bytes > self.memory { Err(GameError::OutOfMemory(self.memory)) } else { Ok(()) }
    }
}

impl fmt::Debug for Budget {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut fields = formatter.debug_struct("Budget");
        fields.field("memory", &self.memory).field("positions", &self.positions);
        fields.finish_non_exhaustive()
    }
}
