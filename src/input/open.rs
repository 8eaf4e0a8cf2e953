//! Opening an input of any format.

use std::borrow::Borrow;
use std::io::Read;
use std::path::Path;
use std::sync::Arc;

use super::any_source::AnySource;
use super::board_source::BoardSource;
use super::bytes::Source;
use super::error::{Diagnosis, InputError};
use super::in_order::InOrder;
use super::judge_input::JudgeInput;
use super::moving_ai::{self, FileKind, Scenario};
use super::options::ReadOptions;
use super::read_boards::ReadBoards;
use super::warning::Warnings;
use super::{memory, one_case};
use crate::board::{Board, Pair, Rules};
use crate::problem::{Conventions, Problem};

/// Boards and their pairs, from a file, a reader or an iterator, and the rules that they go by.
///
/// They are taken only as they are needed, by an [`Engine`](crate::Engine) or by
/// [`Self::read_boards`], so most faults are reported there. Positions count from 1 in any format.
pub struct Input<'a> {
    pub(crate) name: Arc<str>,
    /// The bytes in all, if that is known.
    pub(crate) size: Option<u64>,
    pub(crate) conventions: Conventions,
    pub(crate) boards: AnySource<'a>,
    /// What it is, if it is a scenario or a map.
    kind: Option<FileKind>,
}

impl<'a> Input<'a> {
    /// Opens judge text, or a Moving AI scenario or map, which may be compressed by gzip or zstd.
    /// The path `-` is standard input.
    ///
    /// A large regular file is memory-mapped. If it is cut short or changed while it is being read,
    /// the reading fails with [`InputError::Unreadable`]. To survive the cut, the first mapping sets
    /// a handler for `SIGBUS`, which passes any other fault on to the handler before it.
    ///
    /// ```
    /// use minlink::{Input, InputError};
    ///
    /// assert_eq!(Input::open("data/sample.in")?.read_boards().count(), 2);
    /// assert!(matches!(Input::open("missing.in"), Err(InputError::Unreadable { .. })));
    /// # Ok::<(), InputError>(())
    /// ```
    ///
    /// # Errors
    /// If the file cannot be read, or is a map with a fault.
    pub fn open(path: impl AsRef<Path>) -> Result<Self, InputError> {
        ReadOptions::new().open(path)
    }

    /// [`Self::open`] for any stream, which gets a thread of its own. Messages call it `name`,
    /// and a scenario's maps are looked for as if it were a file of that name.
    ///
    /// ```
    /// let text = "2 1\nXX\n1 1 2 1\n0 0 0 0\n0 0\n";
    /// let input = minlink::Input::from_reader("example", text.as_bytes())?;
    /// assert_eq!(input.read_boards().count(), 1);
    /// # Ok::<(), minlink::InputError>(())
    /// ```
    ///
    /// # Errors
    /// If the stream cannot be read, or is a map with a fault.
    pub fn from_reader(name: &str, reader: impl Read + Send + 'static) -> Result<Self, InputError> {
        ReadOptions::new().read(name, reader)
    }

    /// Each of `boards` with its pairs, by the judge's rules. Either iterator may be endless.
    ///
    /// ```
    /// use minlink::{Board, Engine, Input, InputError, Pair};
    ///
    /// let board = Board::from_rows(&["X  X", "  X ", "X  X"])?;
    /// let pairs = (1..=4).map(|x| Pair::new((1, 1), (x, 3)));
    /// let mut segments = Vec::new();
    /// Engine::new().solve(Input::from_boards([(&board, pairs)]), |part| {
    ///     segments.extend(part.answers().iter().map(|answer| answer.segments()));
    ///     Ok::<(), InputError>(())
    /// })?;
    /// assert_eq!(segments, [1, 2, 3, 3].map(Some));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn from_boards<B, P>(boards: impl IntoIterator<Item = (B, P), IntoIter: Send + 'a>) -> Self
    where
        B: Borrow<Board> + Send + 'a,
        P: IntoIterator<Item = Pair, IntoIter: Send + 'a>,
    {
        Self::of("<memory>".into(), AnySource::InOrder(memory::source(boards.into_iter())))
    }

    /// `source` as an input of `problem`, and of no other format. With `strict`, a warning is a refusal.
    pub(crate) fn of_problem(
        problem: &Problem,
        source: Source,
        strict: bool,
    ) -> Result<Self, InputError> {
        let name = source.name().clone();
        let boards = if problem.holds_one_case() {
            AnySource::InOrder(one_case::source(problem, source, strict)?)
        } else {
            AnySource::Judge(JudgeInput::new(source).strict(strict))
        };
        Ok(Self { conventions: problem.conventions, ..Self::of(name, boards) })
    }

    fn of(name: Arc<str>, boards: AnySource<'a>) -> Self {
        Self { name, size: None, conventions: Conventions::JUDGE, boards, kind: None }
    }

    /// Where its paths may go. Unless [changed](Self::with_rules), that is as its format has it:
    /// [`Rules::INSIDE`] on a map, and [`Rules::JUDGE`] in judge text.
    pub fn rules(&self) -> Rules {
        self.conventions.rules
    }

    /// The same input, to be answered by `rules`.
    ///
    /// ```
    /// use minlink::{Input, Rules};
    ///
    /// let input = Input::open("data/sample.in")?;
    /// assert_eq!(input.rules(), Rules::JUDGE);
    /// assert_eq!(input.with_rules(Rules::INSIDE).rules(), Rules::INSIDE);
    /// # Ok::<(), minlink::InputError>(())
    /// ```
    #[must_use]
    pub fn with_rules(mut self, rules: Rules) -> Self {
        self.conventions.rules = rules;
        self
    }

    /// Each board with its pairs, unanswered. Only one board's pairs are held at a time.
    ///
    /// ```
    /// let mut boards = minlink::Input::open("data/sample.in")?.read_boards();
    /// for read in &mut boards {
    ///     let (board, pairs) = read?;
    ///     assert!(pairs.iter().all(|pair| board.is_piece(pair.from)));
    /// }
    /// assert!(boards.warnings().is_empty());
    /// # Ok::<(), minlink::InputError>(())
    /// ```
    pub fn read_boards(self) -> ReadBoards<'a> {
        ReadBoards::new(self.boards)
    }

    /// A reader that stops early asks this whether the archive was damaged or the file has changed.
    #[cfg(feature = "cli")]
    pub(crate) fn archive(&self) -> super::bytes::Integrity {
        match &self.boards {
            AnySource::Judge(source) => source.archive(),
            AnySource::Scenario(source) => source.archive(),
            AnySource::InOrder(source) => source.archive(),
        }
    }

    /// Whether its boards are on maps, which it reads from other files.
    pub(crate) fn is_scenario(&self) -> bool {
        self.kind == Some(FileKind::Scenario)
    }

    /// [`ReadOptions::open`], which refuses a map, since that holds no pairs to answer.
    #[cfg(feature = "cli")]
    pub(crate) fn open_pairs(path: &Path, options: &ReadOptions) -> Result<Self, InputError> {
        let input = options.open(path)?;
        let Some(map @ FileKind::Map) = input.kind else { return Ok(input) };
        let message = format!("this is {}, which has no pairs to answer", map.name());
        Err(Diagnosis::new(message, None).because(Some(map.usage())).at(&input.name, 1).into())
    }
}

impl From<Scenario> for Input<'_> {
    fn from(scenario: Scenario) -> Self {
        let input =
            Self::of(scenario.name().expect("text has a name"), AnySource::Scenario(scenario));
        Self { conventions: moving_ai::CONVENTIONS, kind: Some(FileKind::Scenario), ..input }
    }
}

impl From<JudgeInput> for Input<'_> {
    fn from(text: JudgeInput) -> Self {
        Self::of(text.name().expect("text has a name"), AnySource::Judge(text))
    }
}

impl std::fmt::Debug for Input<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Input").field("name", &self.name).field("rules", &self.rules()).finish()
    }
}

impl ReadOptions {
    /// [`Input::open`], with these options.
    ///
    /// # Errors
    /// As for that, or if a map is given and the file is no scenario.
    pub fn open<'a>(&self, path: impl AsRef<Path>) -> Result<Input<'a>, InputError> {
        self.open_source(Source::open(path.as_ref())?, path.as_ref())
    }

    /// [`Input::from_reader`], with these options.
    ///
    /// # Errors
    /// As for that, or if a map is given and the stream is no scenario.
    pub fn read<'a>(
        &self,
        name: &str,
        reader: impl Read + Send + 'static,
    ) -> Result<Input<'a>, InputError> {
        self.open_source(Source::from_reader(name, reader), Path::new(name))
    }

    fn open_source<'a>(&self, mut source: Source, path: &Path) -> Result<Input<'a>, InputError> {
        let name = source.name().clone();
        let size = source.size();
        let kind = match self.problem.holds_one_case() {
            true => None,
            false => moving_ai::recognize(&mut source)?,
        };
        let mut input = match kind {
            None => Input::of_problem(self.problem, source, self.strict)?,
            Some(FileKind::Scenario) => Scenario::new(source, path, self).into(),
            Some(FileKind::Map) => {
                let map = moving_ai::read_map(source, name.to_string())?;
                let board =
                    InOrder::of_one_board(&name, 0, map.land.grid(), &[], Warnings::default());
                let input = Input::of(name, AnySource::InOrder(board));
                Input { conventions: moving_ai::CONVENTIONS, kind, ..input }
            }
        };
        if self.map.is_some() && !input.is_scenario() {
            let diagnosis = Diagnosis::new("this is not a scenario, so it takes no --map", None)
                .because(Some("a scenario's first line is `version 1`"));
            return Err(diagnosis.at(&input.name, 1).into());
        }
        input.size = size;
        input.conventions.rules.inside |= self.inside;
        Ok(input)
    }
}
