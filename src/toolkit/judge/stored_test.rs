//! A test of any size, which stays on disk.

use std::fs::{self, File};
use std::io::{BufWriter, Write};
use std::ops::Range;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use super::test_file::{Size, TestFile};

use super::answer_key;
use super::comparison::WrongPair;
use super::submission::Test;
use crate::input::{Part, Reader, Source, Warnings};
use crate::problem::Problem;
use crate::toolkit::output::judge_input;
use crate::toolkit::system::file::cannot_write;
use crate::toolkit::system::process::{Content, Scratch};

/// To be cut, judge text is taken as a row of *items*: each pair is one, and so is a board without pairs.
pub(crate) struct StoredTest {
    pub problem: &'static Problem,
    input: PathBuf,
    answers: PathBuf,
    /// Whether `input` is ours to remove, as `answers` always is.
    is_temporary: bool,
    boards: u64,
    pairs: u64,
}

impl StoredTest {
    /// The user's file, or a copy if it can be read only once, with the name for it in messages.
    pub fn open(
        problem: &'static Problem,
        path: &Path,
        scratch: &Scratch,
        threads: usize,
    ) -> Result<(Self, String, Warnings)> {
        let (input, source) = answer_key::rereadable(problem, path, scratch)?;
        let name = source.name().to_string();
        let is_temporary = input != path;
        let (test, warnings) = Self::solve(problem, input, is_temporary, source, scratch, threads)?;
        Ok((test, name, warnings))
    }

    fn solve(
        problem: &'static Problem,
        input: PathBuf,
        is_temporary: bool,
        source: Source,
        scratch: &Scratch,
        threads: usize,
    ) -> Result<(Self, Warnings)> {
        let (answers, summary) = answer_key::write(problem, source, scratch, threads)?;
        let (boards, pairs) = (summary.boards, summary.pairs);
        Ok((Self { problem, input, answers, is_temporary, boards, pairs }, summary.warnings))
    }

    pub fn test(&self) -> Test<'_> {
        Test {
            input: Content::File(&self.input),
            answers: Content::File(&self.answers),
            problem: self.problem,
        }
    }

    pub fn size(&self) -> Size {
        Size::Counts { boards: self.boards, pairs: self.pairs }
    }

    /// The test in memory, with the file's own bytes.
    pub fn load(&self) -> Result<TestFile> {
        let name = self.input.display().to_string();
        let input = fs::read(&self.input).with_context(|| format!("cannot read {name}"))?;
        Ok(TestFile::parse(self.problem, &name, input)?)
    }

    /// The count of items, and which of them `wrong` is.
    pub(crate) fn count_items(&self, wrong: Option<&WrongPair>) -> Result<(u64, Option<u64>)> {
        let mut place = None;
        let count = for_each_part(Source::open(&self.input)?, |part, items| {
            let on_this_board = wrong.filter(|wrong| wrong.board == part.board);
            let offset = on_this_board.and_then(|wrong| wrong.pair.checked_sub(part.first_pair));
            place = offset.map(|offset| items.start + offset).or(place);
            Ok(())
        })?;
        Ok((count, place))
    }

    /// A test in the exact format, of the items in `kept`, whose ranges must be in order.
    pub(crate) fn select(
        &self,
        kept: &[Range<u64>],
        scratch: &Scratch,
        threads: usize,
    ) -> Result<Self> {
        let input = scratch.file();
        let mut file = BufWriter::new(File::create(&input).with_context(|| cannot_write(&input))?);
        let (mut text, mut is_open) = (Vec::new(), false);
        for_each_part(Source::open(&self.input)?, |part, items| {
            text.clear();
            for item in items.clone().filter(|item| kept.iter().any(|range| range.contains(item))) {
                if !std::mem::replace(&mut is_open, true) {
                    judge_input::push_grid(&mut text, part.grid);
                }
                if let Some(&pair) = part.pairs.get((item - items.start) as usize) {
                    judge_input::push_pair(&mut text, pair);
                }
            }
            if part.closes && std::mem::take(&mut is_open) {
                text.extend(judge_input::END_OF_PAIRS);
            }
            file.write_all(&text).with_context(|| cannot_write(&input))
        })?;
        let written = file.write_all(judge_input::END_OF_INPUT).and_then(|()| file.flush());
        written.with_context(|| cannot_write(&input))?;
        let source = Source::open(&input)?;
        Ok(Self::solve(self.problem, input, true, source, scratch, threads)?.0)
    }
}

/// Hands each part to `take` with the numbers of its items, and returns their count.
fn for_each_part(
    source: Source,
    mut take: impl FnMut(&Part, Range<u64>) -> Result<()>,
) -> Result<u64> {
    let (mut reader, mut count) = (Reader::new(source, false), 0);
    while let Some(part) = reader.next_part()? {
        let has_no_pairs = part.closes && part.first_pair == 1 && part.pairs.is_empty();
        let items = count..count + part.pairs.len() as u64 + u64::from(has_no_pairs);
        count = items.end;
        take(&part, items)?;
    }
    Ok(count)
}

impl Drop for StoredTest {
    fn drop(&mut self) {
        _ = fs::remove_file(&self.answers);
        if self.is_temporary {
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
        let (first, bare, last) =
            ("2 1\nXX\n", "1 1\nX\n0 0 0 0\n", "1 2\nX\nX\n1 1 1 2\n0 0 0 0\n");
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
}
