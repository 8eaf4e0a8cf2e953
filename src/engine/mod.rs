//! Answering the boards of any source in parallel, and handing the answers to any sink in order.
//!
//! ```text
//! source ─► batches ─► jobs ─► solve ─► format ─► sink
//!                     ordered  parallel parallel ordered
//! ```
//!
//! The engine knows no format. An [`Input`] gives it boards, and two closures take the
//! answers: one that runs on the workers, and one that runs in input order.
//!
//! After this file read `run.rs`, which joins the stages. `jobs.rs` cuts batches into jobs, and
//! `worker.rs` solves one.

mod jobs;
mod on_maps;
pub(crate) mod pipeline;
mod prepared_maps;
mod run;
mod solved;
mod spares;
mod summary;
#[cfg(test)]
mod tests;
mod worker;

use crate::board::Error;
use crate::engine::pipeline::all_cores;
use crate::input::{AnySource, Input, InputError};
use crate::solve::{Detail, Kernel};
use run::run;
#[cfg(feature = "cli")]
pub(crate) use solved::Group;
pub use solved::{Solved, SolvedPart};
pub use summary::Summary;

/// Answers a whole [`Input`] in parallel, in order and in bounded memory.
///
/// The answers and paths are the same for any number of threads. Threads last for one call.
///
/// ```
/// use minlink::{Engine, Input, InputError};
///
/// let mut lines = Vec::new();
/// let summary = Engine::new().solve(Input::open("data/sample.in")?, |part| {
///     for (number, answer) in (part.first_pair_number()..).zip(part.answers()) {
///         lines.push(format!("board {}, pair {number}: {answer}", part.board_number()));
///     }
///     Ok::<(), InputError>(())
/// })?;
/// assert_eq!(lines[4], "board 2, pair 3: impossible.");
/// assert_eq!((summary.boards, summary.pairs), (2, 5));
/// # Ok::<(), InputError>(())
/// ```
#[derive(Clone)]
pub struct Engine {
    pub(crate) threads: usize,
    pub(crate) kernel: Kernel,
    pub(crate) paths: bool,
    pub(crate) shortest: bool,
    /// How finely the work is timed.
    pub(crate) detail: Detail,
}

impl Engine {
    /// An engine that uses all cores and the `auto` solver, and finds no paths.
    pub fn new() -> Self {
        Self {
            threads: all_cores(),
            kernel: Kernel::Auto,
            paths: false,
            shortest: false,
            detail: Detail::None,
        }
    }

    /// The same engine, with at most this many threads. Zero counts as one.
    ///
    /// ```
    /// let engine = minlink::Engine::new().with_threads(1);
    /// ```
    #[must_use]
    pub fn with_threads(self, threads: usize) -> Self {
        // No system has more, and the engine's sums must not overflow.
        Self { threads: threads.clamp(1, u16::MAX.into()), ..self }
    }

    /// The same engine, with a solver that [`Solver::named`](crate::Solver::named) knows.
    ///
    /// ```
    /// let engine = minlink::Engine::new().with_solver("reference")?;
    /// assert!(engine.with_solver("guess").is_err());
    /// # Ok::<(), minlink::Error>(())
    /// ```
    ///
    /// # Errors
    /// If no solver has that name.
    pub fn with_solver(self, name: &str) -> Result<Self, Error> {
        Ok(Self { kernel: Kernel::named(name)?, ..self })
    }

    /// The same engine, which also finds an optimal path for each pair, or does not.
    ///
    /// ```
    /// use minlink::{Board, Engine, Input, InputError, Pair, Point};
    ///
    /// let board = Board::from_rows(&["X X"])?;
    /// let input = Input::from_boards([(board, [Pair::new((1, 1), (3, 1))])]);
    /// let mut paths = Vec::new();
    /// Engine::new().with_paths(true).solve(input, |part| {
    ///     paths.extend(part.paths().map(<[Point]>::to_vec));
    ///     Ok::<(), InputError>(())
    /// })?;
    /// assert_eq!(paths, [[Point::new(1, 1), Point::new(3, 1)]]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[must_use]
    pub fn with_paths(self, paths: bool) -> Self {
        Self { paths, ..self }
    }

    /// The same engine, which finds the shortest of each pair's optimal paths, or does not.
    /// That needs no [`Self::with_paths`].
    ///
    /// ```
    /// use minlink::{Board, Engine, Input, InputError, Pair, Point};
    ///
    /// let board = Board::from_rows(&[".X.", ".X.", "XXX", "..."])?;
    /// let input = Input::from_boards([(board, [Pair::new((1, 3), (3, 3))])]);
    /// let mut corners = Vec::new();
    /// Engine::new().with_shortest(true).solve(input, |part| {
    ///     corners.extend(part.paths().map(|points| points[1]));
    ///     Ok::<(), InputError>(())
    /// })?;
    /// assert_eq!(corners, [Point::new(1, 4)]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[must_use]
    pub fn with_shortest(self, shortest: bool) -> Self {
        Self { shortest, ..self }
    }

    fn finds_paths(&self) -> bool {
        self.paths || self.shortest
    }

    /// Answers `input` by its [rules](Input::rules), and hands each part of it to `sink`, in order.
    /// [`Engine`] has an example.
    ///
    /// `sink` runs on one thread at a time, but on any of the engine's. A slow one holds back
    /// the reading of the input, so answers do not pile up.
    ///
    /// # Errors
    /// The first error from `sink`, which stops the work, or else the first fault of the input.
    /// `sink` has then had the answers above that fault, and no others.
    pub fn solve<E: From<InputError> + Send>(
        &self,
        input: Input<'_>,
        mut sink: impl FnMut(SolvedPart<'_>) -> Result<(), E> + Send,
    ) -> Result<Summary, E> {
        self.solve_with(input, |_, ()| {}, |solved, ()| solved.parts().try_for_each(&mut sink))
    }

    /// [`Self::solve`] for answers that take work to use, such as being written as text.
    ///
    /// `format` runs in parallel, and turns some consecutive answers into a `T`. In order,
    /// `sink` then gets both. Each `T` is used again, so it may hold what an earlier call left.
    ///
    /// ```
    /// use std::error::Error;
    /// use std::fmt::Write as _;
    /// use std::io::Write as _;
    ///
    /// use minlink::{Engine, Input};
    ///
    /// let mut file = Vec::new();
    /// Engine::new().solve_with(
    ///     Input::open("data/sample.in")?,
    ///     |solved, text: &mut String| {
    ///         text.clear();
    ///         for answer in solved.answers() {
    ///             _ = write!(text, "{} ", answer.segments().map_or(-1, i64::from));
    ///         }
    ///     },
    ///     |_, text| -> Result<(), Box<dyn Error + Send + Sync>> {
    ///         Ok(file.write_all(text.as_bytes())?)
    ///     },
    /// )?;
    /// assert_eq!(file, b"3 1 3 5 -1 ");
    /// # Ok::<(), Box<dyn Error + Send + Sync>>(())
    /// ```
    ///
    /// # Errors
    /// As for [`Self::solve`].
    pub fn solve_with<T: Default + Send, E: From<InputError> + Send>(
        &self,
        input: Input<'_>,
        format: impl Fn(Solved<'_>, &mut T) + Sync,
        mut sink: impl FnMut(Solved<'_>, &mut T) -> Result<(), E> + Send,
    ) -> Result<Summary, E> {
        let rules = input.rules();
        match input.boards {
            AnySource::Judge(source) => run(self, source, rules, &format, &mut sink),
            AnySource::Scenario(source) => run(self, source, rules, &format, &mut sink),
            AnySource::InOrder(source) => run(self, source, rules, &format, &mut sink),
        }
    }
}

impl Default for Engine {
    fn default() -> Self {
        Self::new()
    }
}

impl std::fmt::Debug for Engine {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Engine")
            .field("threads", &self.threads)
            .field("solver", &self.kernel.name())
            .field("paths", &self.paths)
            .field("shortest", &self.shortest)
            .finish()
    }
}
