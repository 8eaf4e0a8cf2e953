//! The parallel stage: parsing a chunk of a scenario's lines, without reading any map.
//!
//! [`line::read`] defines what a line means, and takes a byte at a time. But a line nearly always
//! names its map exactly as an earlier one did, and then only its four coordinates are new. Those
//! lines are read with vector comparisons.

use std::collections::HashMap;
use std::time::Instant;

use memchr::memchr;

use super::line::{self, Line, NamedMap};
use crate::board::Pair;
use crate::input::bytes::Text;
use crate::input::digits::{ONES, as_pair, long_numbers};
use crate::input::error::Diagnosis;
use crate::input::judge::two_vectors;
use crate::simd::{InstructionSet, Simd, vectorized};

/// A line is compared with at most so many earlier ones, besides the one above it.
const MAX_PATTERNS: usize = 16;

/// What a chunk holds above its first fault. Its lines count from 1.
#[derive(Default)]
pub(crate) struct Scan {
    pub(super) text: Text,
    /// The names and sizes of maps that its lines give, each once.
    pub(super) mentions: Vec<Mention>,
    pub(super) sections: Vec<Section>,
    pub(super) pairs: Vec<Pair>,
    pub(super) headings: Option<Headings>,
    /// How many lines were read. If there is a fault, it is on the last.
    pub(super) lines: u64,
    pub(super) fault: Option<Diagnosis>,
    /// How long it took to read each pair, if that is timed.
    pub(super) ns_per_pair: f64,
}

pub(super) struct Mention {
    pub name: Vec<u8>,
    pub size: (u16, u16),
}

/// Consecutive pairs with one mention.
#[derive(Clone, Copy)]
pub(super) struct Section {
    /// An index into [`Scan::mentions`].
    pub mention: u32,
    pub pair_count: u32,
}

/// The titles above a chunk's first pair. They are faults if an earlier chunk had a pair.
pub(super) struct Headings {
    pub count: u64,
    pub first_line: u64,
    /// Why the first of them is no pair.
    pub diagnosis: Diagnosis,
}

impl Scan {
    pub(super) fn new(text: Text, timed: bool) -> Self {
        let start = timed.then(Instant::now);
        let mut scanner = Scanner::default();
        let outcome = vectorized!(InstructionSet::detect(), |simd| scanner.read_lines(simd, &text));
        let scan = scanner.scan;
        let nanoseconds = start.map_or(0, |start| start.elapsed().as_nanos());
        let ns_per_pair = nanoseconds as f64 / scan.pairs.len().max(1) as f64;
        Self { text, fault: outcome.err(), ns_per_pair, ..scan }
    }
}

#[derive(Default)]
struct Scanner<'a> {
    scan: Scan,
    /// The index of each mention.
    indexes: HashMap<NamedMap<'a>, u32>,
    patterns: Vec<Pattern<'a>>,
    last_pattern: Option<Pattern<'a>>,
}

/// How an earlier line named its map.
#[derive(Clone, Copy)]
struct Pattern<'a> {
    /// See [`line::PairLine::lead`].
    lead: &'a [u8],
    size: (u16, u16),
    mention: u32,
}

impl<'a> Scanner<'a> {
    #[inline(always)]
    fn read_lines(&mut self, simd: impl Simd, text: &'a [u8]) -> Result<(), Diagnosis> {
        let mut rest = text;
        while !rest.is_empty() {
            let length = line_length(simd, rest);
            self.scan.lines += 1;
            if self.read_by_pattern(simd, rest, length).is_none() {
                self.read_any_line(&rest[..length])?;
            }
            rest = rest.get(length + 1..).unwrap_or_default();
        }
        Ok(())
    }

    /// Reads the line of `length` bytes at the start of `text`, if it follows a known pattern.
    #[inline(always)]
    fn read_by_pattern(&mut self, simd: impl Simd, text: &[u8], length: usize) -> Option<()> {
        let bucket_length = simd.find_digits(text.first_chunk()?).trailing_ones() as usize;
        let after_bucket = text.get(bucket_length..).filter(|_| bucket_length > 0)?;
        let mut patterns = self.last_pattern.iter().chain(&self.patterns);
        let pattern = *patterns.find(|pattern| after_bucket.starts_with(pattern.lead))?;

        let numbers_start = bucket_length + pattern.lead.len();
        let (numbers, numbers_length) = coordinates(simd, &text[numbers_start..], pattern.lead[0])?;
        let tail_start = numbers_start + numbers_length;
        let tail = text[tail_start..].first_chunk()?;
        // The length and any further columns must be plain numbers, which can hide no other pair.
        let tail_digits = simd.find_digits(tail);
        let plain_length = (tail_digits | simd.find(tail, *b".,; \t")).trailing_ones() as usize;
        let is_plain = matches!(text.get(tail_start + plain_length..length)?, b"" | b"\r");

        let pair = as_pair(numbers + ONES);
        let (width, height) = pattern.size;
        let is_on_map = pair.from.x.max(pair.to.x) <= width && pair.from.y.max(pair.to.y) <= height;
        if !is_plain || tail_digits & 1 == 0 || !is_on_map {
            return None;
        }
        self.last_pattern = Some(pattern);
        self.add(pattern.mention, pair);
        Some(())
    }

    #[inline(never)]
    fn read_any_line(&mut self, line: &'a [u8]) -> Result<(), Diagnosis> {
        match line::read(line) {
            Ok(Line::Skipped) => {}
            Ok(Line::Pair(read)) => {
                let mention = self.index_of(read.map);
                self.add(mention, read.pair);
                self.last_pattern =
                    read.lead.map(|lead| Pattern { lead, size: read.map.size, mention });
                let is_known = self.patterns.iter().any(|known| Some(known.lead) == read.lead);
                if !is_known && self.patterns.len() < MAX_PATTERNS {
                    self.patterns.extend(self.last_pattern);
                }
            }
            Err(diagnosis) if self.scan.pairs.is_empty() && line::is_heading(line) => {
                let first = Headings { count: 0, first_line: self.scan.lines, diagnosis };
                self.scan.headings.get_or_insert(first).count += 1;
            }
            Err(diagnosis) => return Err(diagnosis),
        }
        Ok(())
    }

    fn index_of(&mut self, map: NamedMap<'a>) -> u32 {
        *self.indexes.entry(map).or_insert_with(|| {
            self.scan.mentions.push(Mention { name: map.name.into(), size: map.size });
            self.scan.mentions.len() as u32 - 1
        })
    }

    #[inline(always)]
    fn add(&mut self, mention: u32, pair: Pair) {
        self.scan.pairs.push(pair);
        match self.scan.sections.last_mut() {
            Some(section) if section.mention == mention => section.pair_count += 1,
            _ => self.scan.sections.push(Section { mention, pair_count: 1 }),
        }
    }
}

/// The length of the first line of `text`, without its line feed.
#[inline(always)]
fn line_length(simd: impl Simd, text: &[u8]) -> usize {
    let mut start = 0;
    while let Some((first, second)) = two_vectors(simd, &text[start..]) {
        let feeds = simd.find_in_two(first, second, *b"\n");
        if feeds != 0 {
            return start + feeds.trailing_zeros() as usize;
        }
        start += 64;
    }
    memchr(b'\n', text).unwrap_or(text.len())
}

/// The four numbers that `text` starts with, if exactly one `separator` follows each, and the
/// length of all that.
#[inline(always)]
fn coordinates(simd: impl Simd, text: &[u8], separator: u8) -> Option<(u64, usize)> {
    let bytes = text.first_chunk()?;
    let digits = simd.find_digits(bytes);
    // Each AND clears the lowest bit, which leaves the fourth byte that is no digit as the lowest.
    let mut others = !digits;
    for _ in 0..3 {
        others &= others.wrapping_sub(1);
    }
    let up_to_fourth = others ^ others.wrapping_sub(1);
    let are_separators = up_to_fourth & !(digits | simd.find(bytes, [separator])) == 0;
    let numbers = long_numbers(simd, bytes, (digits & up_to_fourth).into())?;
    are_separators.then_some((numbers, up_to_fourth.count_ones() as usize))
}
