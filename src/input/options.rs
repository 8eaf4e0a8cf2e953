//! The choices that a caller has in how an input is read. `open.rs` acts on them.

use std::path::PathBuf;

use crate::board::Error;
use crate::problem::Problem;

/// How a file or a stream is read, if [`Input::open`](crate::Input::open) does not suit.
///
/// ```
/// use minlink::{InputError, ReadOptions};
///
/// let strict = ReadOptions::new().with_strict(true);
/// assert!(strict.open("data/sample.in")?.read_boards().all(|read| read.is_ok()));
///
/// // The closing `0 0` is missing.
/// let cut_short = strict.read("example", "1 1\nX\n0 0 0 0\n".as_bytes())?;
/// assert!(matches!(cut_short.read_boards().last(), Some(Err(InputError::Refused(_)))));
/// # Ok::<(), InputError>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct ReadOptions {
    /// The problem whose input it is, unless it is a map or a scenario.
    pub(crate) problem: &'static Problem,
    pub(crate) strict: bool,
    /// Keep paths on the board, whatever the format's rules are.
    pub(crate) inside: bool,
    /// A scenario's one map, or the folder of its maps.
    pub(crate) map: Option<PathBuf>,
}

impl ReadOptions {
    /// The options of [`Input::open`](crate::Input::open).
    pub fn new() -> Self {
        Self::default()
    }

    /// The same options, which refuse what would be a [`Warning`](crate::Warning), or do not.
    #[must_use]
    pub fn with_strict(self, strict: bool) -> Self {
        Self { strict, ..self }
    }

    /// The same options, for the files of a problem that `minlink problems` lists. Its rules then
    /// apply, but answers are still segments, whatever that problem would print.
    ///
    /// ```
    /// let castle = minlink::ReadOptions::new().with_problem("castle")?;
    /// let input = castle.read("example", "2\n.X\n..\n0 0 1 1\n".as_bytes())?;
    /// assert_eq!(input.rules(), minlink::Rules::INSIDE);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// If no problem has that name.
    pub fn with_problem(self, name: &str) -> Result<Self, Error> {
        Ok(Self { problem: Problem::named(name)?, ..self })
    }

    /// The same options, with the map to take in place of the one that a scenario names, or with
    /// the folder in which to look for its maps.
    ///
    /// ```
    /// let path = std::env::temp_dir().join("minlink-example.map");
    /// std::fs::write(&path, "type octile\nheight 1\nwidth 3\nmap\n..@\n")?;
    /// let scenario = "version 1\n0 elsewhere.map 3 1 0 0 1 0 1\n".as_bytes();
    /// let input = minlink::ReadOptions::new().with_map(&path).read("example", scenario)?;
    /// let (board, pairs) = input.read_boards().next().unwrap()?;
    /// assert_eq!((board.width(), pairs), (3, vec![minlink::Pair::new((1, 1), (2, 1))]));
    /// # std::fs::remove_file(path)?;
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[must_use]
    pub fn with_map(self, map: impl Into<PathBuf>) -> Self {
        Self { map: Some(map.into()), ..self }
    }
}
