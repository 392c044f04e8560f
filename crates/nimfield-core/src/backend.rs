//! The choice of kernels.

use core::{error::Error, fmt, hash, str::FromStr};

use crate::arch::select::Engine;
use crate::error_kind::NimberErrorKind;
use crate::padding::padded;

/// One set of kernels. Holding a `Backend` proves that this CPU runs it.
///
/// All back ends give the same results. The functions of [`slice`](crate::slice) use
/// [`detect`](Self::detect); name one yourself to compare CPU features. The shortest slices take the
/// operators of single elements on every back end.
///
/// ```
/// # use nimfield::{Backend, Nim64};
/// let (a, b) = ([Nim64::new(6); 100], [Nim64::new(13); 100]);
/// for backend in Backend::available() {
///     let mut out = [Nim64::ZERO; 100];
///     backend.mul(&mut out, &a, &b);
///     assert_eq!(out, [Nim64::new(15); 100], "{}", backend.name());
/// }
/// assert_eq!("portable".parse(), Ok(Backend::portable()));
/// ```
#[derive(Clone, Copy)]
pub struct Backend(pub(crate) Engine);

impl Backend {
    /// The best back end that this CPU runs. The answer is cached.
    #[inline]
    pub fn detect() -> Self {
        Self(Engine::BEST)
    }

    /// Tables alone: the back end that every CPU runs.
    pub fn portable() -> Self {
        Self(Engine::PORTABLE)
    }

    /// Every back end that this CPU runs, best first.
    pub fn available() -> impl Iterator<Item = Self> + Clone {
        Engine::all().filter_map(|(_, engine)| engine.map(Self))
    }

    /// The names of the back ends in this build that this CPU cannot run.
    ///
    /// ```
    /// # use nimfield::{Backend, ParseBackendError};
    /// for name in Backend::unavailable() {
    ///     assert_eq!(name.parse::<Backend>(), Err(ParseBackendError::Unavailable(name)));
    /// }
    /// ```
    pub fn unavailable() -> impl Iterator<Item = &'static str> + Clone {
        Engine::all().filter_map(|(name, engine)| engine.is_none().then_some(name))
    }

    /// The name that [`FromStr`] takes, such as `avx2-pclmul`.
    pub fn name(self) -> &'static str {
        self.0.name()
    }
}

impl Default for Backend {
    #[inline]
    fn default() -> Self {
        Self::detect()
    }
}

impl PartialEq for Backend {
    fn eq(&self, other: &Self) -> bool {
        self.name() == other.name()
    }
}

impl Eq for Backend {}

impl hash::Hash for Backend {
    fn hash<H: hash::Hasher>(&self, state: &mut H) {
        self.name().hash(state);
    }
}

impl fmt::Debug for Backend {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_tuple("Backend").field(&self.name()).finish()
    }
}

impl fmt::Display for Backend {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(self.name())
    }
}

impl FromStr for Backend {
    type Err = ParseBackendError;

    /// Finds an available back end by its name, in either letter case.
    fn from_str(name: &str) -> Result<Self, ParseBackendError> {
        let matches = |known: &str| known.eq_ignore_ascii_case(name);
        Self::available().find(|backend| matches(backend.name())).ok_or_else(|| {
            let lacking = Self::unavailable().find(|known| matches(known));
            lacking.map_or(ParseBackendError::Unknown, ParseBackendError::Unavailable)
        })
    }
}

/// Why a name gives no [`Backend`]. The message lists the ones that this CPU runs.
///
/// ```
/// # use nimfield::Backend;
/// let error = "abacus".parse::<Backend>().unwrap_err();
/// assert!(error.to_string().ends_with("portable"));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ParseBackendError {
    /// This build has no back end of that name.
    Unknown,
    /// This CPU lacks instructions that the named back end needs.
    Unavailable(&'static str),
}

impl ParseBackendError {
    /// The cause, for a caller to match on.
    pub fn kind(&self) -> NimberErrorKind {
        match self {
            Self::Unknown => NimberErrorKind::UnknownName,
            Self::Unavailable(_) => NimberErrorKind::Unavailable,
        }
    }
}

impl fmt::Display for ParseBackendError {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        padded(formatter, |formatter| {
            match self {
                Self::Unknown => {
                    formatter.write_str("this build has no such back end; this CPU runs")
                }
                Self::Unavailable(name) => write!(formatter, "this CPU cannot run {name}; it runs"),
            }?;
            Backend::available().enumerate().try_for_each(|(i, backend)| {
                write!(formatter, "{} {backend}", if i == 0 { "" } else { "," })
            })
        })
    }
}

impl Error for ParseBackendError {}
