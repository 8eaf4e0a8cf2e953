//! Checking outputs against the answers to an input, which are computed as the outputs are read.

use std::io::BufRead;

use anyhow::{Context, Result};

use super::compare::Comparer;
use super::comparison::Comparison;
use super::words::WordRules;
use crate::board::{Board, Pair};
use crate::engine::{Engine, Solved};
use crate::input::{Input, Warnings};
use crate::toolkit::output::Printer;

/// A text to check, and what messages call it.
pub(crate) struct Output {
    pub name: String,
    pub text: Box<dyn BufRead + Send>,
    /// `None` compares it line by line.
    pub word_rules: Option<WordRules>,
}

/// What checking one output found.
pub(crate) struct Checked {
    pub name: String,
    pub comparison: Comparison,
    /// The first wrong pair, on its board.
    pub exhibit: Option<(Board, Pair)>,
}

/// An output that has been compared up to some point.
struct Checking {
    name: String,
    comparer: Comparer<Box<dyn BufRead + Send>>,
    exhibit: Option<(Board, Pair)>,
}

/// Solves `input` once for all of `outputs`. `progress` gets the bytes of input that each step covers.
pub(crate) fn check(
    input: Input,
    outputs: Vec<Output>,
    threads: usize,
    progress: impl Fn(u64) + Sync,
) -> Result<(Vec<Checked>, Warnings)> {
    let start = |Output { name, text, word_rules }| Checking {
        name,
        comparer: Comparer::new(input.conventions.wording, text).with_word_rules(word_rules),
        exhibit: None,
    };
    let mut checks = Vec::from_iter(outputs.into_iter().map(start));
    let engine = Engine::new().with_threads(threads);
    let summary = Printer::default().run(input, &engine, |solved, printed| {
        progress(solved.input_bytes());
        checks.iter_mut().try_for_each(|check| check.advance(solved, printed.answers()))
    })?;
    let mut checked = Vec::new();
    for Checking { name, comparer, exhibit } in checks {
        let comparison = comparer.finish().with_context(|| format!("cannot read {name}"))?;
        checked.push(Checked { name, comparison, exhibit });
    }
    Ok((checked, summary.warnings))
}

impl Checking {
    /// Compares the output with the next `answers`, which are those of `solved`.
    fn advance(&mut self, solved: Solved, answers: &[u8]) -> Result<()> {
        self.comparer.expect(answers).with_context(|| format!("cannot read {}", self.name))?;
        // The board of the first wrong pair is kept now, since the input is not read again.
        if self.exhibit.is_none()
            && let Some(wrong) = &self.comparer.so_far().first_wrong_pair
            && let Some(part) =
                solved.parts().map(|solved| solved.part).find(|part| part.board == wrong.board)
        {
            let pair = part.pairs[(wrong.pair - part.first_pair) as usize];
            self.exhibit = Some((part.grid_for(pair).to_board(), pair));
        }
        Ok(())
    }
}
