//! A test of any size, which stays on disk.
//!
//! To be cut down, judge text is taken as a row of *items*: each pair is one, and so is a board
//! without pairs.

use std::fs::{self, File};
use std::io::{BufWriter, Write};
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, Result};

use super::answer_key;
use super::comparison::WrongPair;
use super::submission::Test;
use super::test_file::{Size, TestFile};
use crate::input::{Input, Part, Source, Warnings};
use crate::problem::Problem;
use crate::toolkit::output::judge_input;
use crate::toolkit::system::file::cannot_write;
use crate::toolkit::system::process::{Content, Scratch};

/// The most text of a test that counts as small. In memory it takes many times as much.
const MOST_SMALL_BYTES: u64 = 1 << 20;

/// An input and its right answers, as files. Clones share those files.
#[derive(Clone)]
pub(crate) struct StoredTest {
    pub problem: &'static Problem,
    files: Arc<Files>,
    boards: u64,
    pairs: u64,
}

/// The files of a test. Those that we wrote are removed when this is dropped.
struct Files {
    input: PathBuf,
    answers: PathBuf,
    is_input_ours: bool,
}

impl StoredTest {
    /// The user's file, or a copy if it can be read only once. Also returns what messages call
    /// the file, and the warnings from reading it.
    pub fn open(
        problem: &'static Problem,
        path: &Path,
        scratch: &Scratch,
        threads: usize,
    ) -> Result<(Self, String, Warnings)> {
        let (input, source) = answer_key::rereadable(problem, path, scratch)?;
        let name = source.name().to_string();
        let (answers, summary) = answer_key::write(problem, source, scratch, threads)?;
        let files = Arc::new(Files { is_input_ours: input != path, input, answers });
        let test = Self { problem, files, boards: summary.boards, pairs: summary.pairs };
        Ok((test, name, summary.warnings))
    }

    pub fn test(&self) -> Test<'_> {
        Test {
            input: Content::File(&self.files.input),
            answers: Content::File(&self.files.answers),
            problem: self.problem,
        }
    }

    pub fn size(&self) -> Size {
        Size::Counts { boards: self.boards, pairs: self.pairs }
    }

    /// About how long the test's text is, as it is or in the exact format, whichever is longer.
    /// A file may leave out the spaces that end its rows, and so be far shorter than its boards.
    pub fn text_bytes(&self) -> Result<u64> {
        let mut cells = 0;
        self.for_each_part(|part, _| {
            if part.opens {
                cells += part.grid.cells() as u64;
            }
            Ok(())
        })?;
        Ok(self.test().input.size()?.max(cells))
    }

    /// Whether the test can be held in memory at little cost.
    pub fn is_small(&self) -> Result<bool> {
        // The file's size settles it for most large tests, without reading them.
        Ok(self.test().input.size()? <= MOST_SMALL_BYTES && self.text_bytes()? <= MOST_SMALL_BYTES)
    }

    /// [`Self::load`], unless the test is large.
    pub fn load_if_small(&self) -> Result<Option<TestFile>> {
        if self.is_small()? { self.load().map(Some) } else { Ok(None) }
    }

    /// The test in memory, with the file's own bytes.
    pub fn load(&self) -> Result<TestFile> {
        let name = self.files.input.display().to_string();
        let input = fs::read(&self.files.input).with_context(|| format!("cannot read {name}"))?;
        Ok(TestFile::parse(self.problem, &name, input)?)
    }

    /// Returns the number of items, and which of them is the pair `wrong`.
    pub fn count_items(&self, wrong: Option<&WrongPair>) -> Result<(u64, Option<u64>)> {
        let mut count = 0;
        let mut wrong_item = None;
        self.for_each_part(|part, items| {
            count = items.end;
            if let Some(wrong) = wrong
                && wrong.board == part.board
                && wrong.pair >= part.first_pair
            {
                wrong_item = Some(items.start + (wrong.pair - part.first_pair));
            }
            Ok(())
        })?;
        Ok((count, wrong_item))
    }

    /// A new test in the exact format, which has only the items in `kept`.
    pub fn select(&self, kept: &[Range<u64>], scratch: &Scratch, threads: usize) -> Result<Self> {
        let input = scratch.file();
        self.write_items(kept, &input).with_context(|| cannot_write(&input))?;
        let source = Source::open(&input)?;
        let (answers, summary) = answer_key::write(self.problem, source, scratch, threads)?;
        let files = Arc::new(Files { input, answers, is_input_ours: true });
        Ok(Self { problem: self.problem, files, boards: summary.boards, pairs: summary.pairs })
    }

    fn write_items(&self, kept: &[Range<u64>], path: &Path) -> Result<()> {
        let mut file = BufWriter::new(File::create(path)?);
        let mut text = Vec::new();
        // A board is written with its first item that is kept, and not at all if it has none.
        let mut is_board_written = false;
        self.for_each_part(|part, items| {
            text.clear();
            for (index, item) in items.enumerate() {
                if !kept.iter().any(|range| range.contains(&item)) {
                    continue;
                }
                if !is_board_written {
                    judge_input::push_grid(&mut text, part.grid);
                    is_board_written = true;
                }
                if let Some(&pair) = part.pairs.get(index) {
                    judge_input::push_pair(&mut text, pair);
                }
            }
            if part.closes && is_board_written {
                text.extend(judge_input::END_OF_PAIRS);
                is_board_written = false;
            }
            Ok(file.write_all(&text)?)
        })?;
        file.write_all(judge_input::END_OF_INPUT)?;
        Ok(file.flush()?)
    }

    /// Reads the input, and hands each part to `take` with the numbers of its items.
    fn for_each_part(&self, mut take: impl FnMut(&Part, Range<u64>) -> Result<()>) -> Result<()> {
        let source = Source::open(&self.files.input)?;
        let mut reader = Input::of_problem(self.problem, source, false)?.read_boards();
        let mut first_item = 0;
        while let Some(part) = reader.next_part()? {
            let has_no_pairs = part.closes && part.first_pair == 1 && part.pairs.is_empty();
            let count = if has_no_pairs { 1 } else { part.pairs.len() as u64 };
            take(&part, first_item..first_item + count)?;
            first_item += count;
        }
        Ok(())
    }
}

impl Drop for Files {
    fn drop(&mut self) {
        _ = fs::remove_file(&self.answers);
        if self.is_input_ours {
            _ = fs::remove_file(&self.input);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::Answer;
    use crate::problem::{GAME, Reply};

    #[test]
    fn items_are_pairs_and_boards_without_pairs() {
        let first = "2 1\nXX\n";
        let bare = "1 1\nX\n0 0 0 0\n";
        let last = "1 2\nX\nX\n1 1 1 2\n0 0 0 0\n";
        let scratch = Scratch::new("test").unwrap();
        let path = scratch.file();
        fs::write(&path, format!("{first}1 1 2 1\n2 1 1 1\n0 0 0 0\n{bare}{last}0 0\n")).unwrap();
        let (test, ..) = StoredTest::open(&GAME, &path, &scratch, 1).unwrap();
        let wrong = WrongPair {
            board: 3,
            pair: 1,
            right: Reply::Sentence(Answer::Segments(1)),
            given: None,
        };
        assert_eq!(test.count_items(Some(&wrong)).unwrap(), (4, Some(3)));
        let selected = |kept: &[_]| test.select(kept, &scratch, 1).unwrap().load().unwrap().input;
        assert_eq!(
            selected(&[1..2, 3..9]),
            format!("{first}2 1 1 1\n0 0 0 0\n{last}0 0\n").as_bytes()
        );
        assert_eq!(selected(&[0..0, 2..3]), format!("{bare}0 0\n").as_bytes());
        drop(test);
        assert!(path.exists(), "the user's file stays");
    }

    #[test]
    fn a_short_file_of_large_boards_is_not_small() {
        let scratch = Scratch::new("test").unwrap();
        for (side, is_small) in [(1000, true), (2000, false)] {
            let path = scratch.file();
            fs::write(&path, format!("{side} {side}\n{}0 0 0 0\n0 0\n", "X\n".repeat(side)))
                .unwrap();
            let (test, ..) = StoredTest::open(&GAME, &path, &scratch, 1).unwrap();
            assert_eq!(test.load_if_small().unwrap().is_some(), is_small);
        }
    }
}
