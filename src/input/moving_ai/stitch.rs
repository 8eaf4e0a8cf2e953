//! The ordered stage: it reads each map when a scenario first names it, and numbers the boards and lines.

use std::collections::HashMap;
use std::ffi::OsStr;
use std::os::unix::ffi::OsStrExt;
use std::path::{Component, Path, PathBuf};
use std::sync::Arc;
use std::time::Instant;

use super::batch::{Origin, ScenarioBatch};
use super::finder::{MapFinder, printable};
use super::kind::{FileKind, recognize};
use super::map_file::read_map;
use super::scan::{Headings, Mention, Scan};
use crate::input::bytes::{Integrity, Source};
use crate::input::error::{Diagnosis, InputError};
use crate::input::map::Map;
use crate::input::packer::{MapIndex, Packer};
use crate::input::stitch::Stitch;
use crate::input::warning::{WarningKind, Warnings};

/// Maps are kept, for a scenario that comes back to them, until they take this much memory. That
/// is some hundreds of the largest published maps.
pub(super) const KEPT_MAP_BYTES: usize = 64 << 20;

pub(crate) struct Stitcher {
    file: Arc<str>,
    integrity: Integrity,
    strict: bool,
    finder: MapFinder,
    /// The maps that have been read, by their [portable names](portable_name), each with its file.
    kept: HashMap<PathBuf, (Arc<Map>, Arc<str>)>,
    kept_bytes: usize,
    pub(super) most_kept_bytes: usize,
    packer: Packer,
    pending: Option<Pending>,
    /// The lines of the scans that are done.
    lines: u64,
    has_had_pair: bool,
    is_done: bool,
}

enum Pending {
    Scan(Box<Scan>, Progress),
    Failure(InputError),
    End,
}

/// How much of a scan earlier batches have taken. A scan makes several if its maps do not all fit.
#[derive(Default)]
struct Progress {
    sections: usize,
    pairs: usize,
}

impl Stitch for Stitcher {
    type Scan = Result<Scan, InputError>;
    type Job = ScenarioBatch;

    fn push(&mut self, scan: Option<Self::Scan>) {
        self.pending = match scan {
            _ if self.is_done => None,
            Some(Ok(scan)) => Some(Pending::Scan(scan.into(), Progress::default())),
            Some(Err(error)) => Some(Pending::Failure(error)),
            None => Some(Pending::End),
        };
    }

    fn pop(&mut self) -> Option<(ScenarioBatch, usize)> {
        let pending = self.pending.take()?;
        if self.kept_bytes > self.most_kept_bytes {
            self.forget_maps();
        }
        let kept_before = self.kept_bytes;
        let mut batch = ScenarioBatch {
            file: self.file.clone(),
            strict: self.strict,
            boards: Default::default(),
            origin: Origin::default(),
            input_bytes: 0,
            warnings: Warnings::default(),
            failure: None,
        };
        let filled = self.integrity.require_unchanged().and_then(|()| match pending {
            Pending::Scan(scan, progress) => self.fill(&mut batch, scan, progress),
            Pending::Failure(error) => Err(error),
            Pending::End => {
                self.packer.close();
                self.is_done = true;
                Ok(())
            }
        });
        self.is_done |= filled.is_err();
        batch.failure = filled.err();
        batch.boards = self.packer.take();
        let weight = batch.input_bytes + batch.boards.bytes() + (self.kept_bytes - kept_before);
        Some((batch, weight))
    }

    fn is_done(&self) -> bool {
        self.is_done
    }
}

impl Stitcher {
    /// With `strict`, what would be a warning is refused.
    pub(super) fn new(source: &Source, finder: MapFinder, strict: bool) -> Self {
        Self {
            file: source.name().clone(),
            integrity: source.integrity().clone(),
            strict,
            finder,
            kept: HashMap::new(),
            kept_bytes: 0,
            most_kept_bytes: KEPT_MAP_BYTES,
            packer: Packer::default(),
            pending: None,
            lines: 0,
            has_had_pair: false,
            is_done: false,
        }
    }

    /// Forgets all maps but that of the open board, which may go on.
    fn forget_maps(&mut self) {
        let open = self.packer.open_map();
        self.kept.retain(|_, (map, _)| open.is_some_and(|open| Arc::ptr_eq(open, map)));
        self.kept_bytes = 0;
    }

    /// Packs the rest of `scan`, or leaves some of it pending if the kept maps pass their bound.
    fn fill(
        &mut self,
        batch: &mut ScenarioBatch,
        mut scan: Box<Scan>,
        mut done: Progress,
    ) -> Result<(), InputError> {
        if let Some(headings) = scan.headings.take() {
            self.skip_headings(headings, &mut batch.warnings)?;
        }
        let text = scan.text.clone();
        batch.origin = Origin { text, lines_before: self.lines, pairs_before: done.pairs };
        let mut indexes: Vec<Option<MapIndex>> = vec![None; scan.mentions.len()];
        while let Some(&section) = scan.sections.get(done.sections) {
            let pairs = &scan.pairs[done.pairs..][..section.pair_count as usize];
            let mut parse_ns = (scan.ns_per_pair * pairs.len() as f64).ceil() as u64;
            let mention = section.mention as usize;
            let index = match indexes[mention] {
                Some(index) => index,
                None if self.kept_bytes > self.most_kept_bytes => {
                    self.pending = Some(Pending::Scan(scan, done));
                    return Ok(());
                }
                None => {
                    let start = Instant::now();
                    let line = || batch.origin.line_of_pair(done.pairs - batch.origin.pairs_before);
                    let map = self.map_for(&scan.mentions[mention], line)?;
                    parse_ns += start.elapsed().as_nanos() as u64;
                    *indexes[mention].insert(self.packer.add_map(map))
                }
            };
            self.packer.move_to_map(index);
            self.packer.push(pairs);
            self.packer.add_parse_time(parse_ns);
            self.has_had_pair = true;
            done.sections += 1;
            done.pairs += pairs.len();
        }
        batch.input_bytes = scan.text.len();
        self.lines += scan.lines;
        match scan.fault {
            Some(diagnosis) => Err(diagnosis.at(&self.file, self.lines).into()),
            None => Ok(()),
        }
    }

    fn skip_headings(&self, headings: Headings, warnings: &mut Warnings) -> Result<(), InputError> {
        let line = self.lines + headings.first_line;
        if self.has_had_pair {
            return Err(headings.diagnosis.at(&self.file, line).into());
        }
        if self.strict {
            return Err(WarningKind::Title.refuse(None).at(&self.file, line).into());
        }
        warnings.add(&self.file, WarningKind::Title, headings.count, || line);
        Ok(())
    }

    /// The map that `mention` names, which must have the size that it gives. `line` says where
    /// the mention is.
    fn map_for(
        &mut self,
        mention: &Mention,
        line: impl Fn() -> u64,
    ) -> Result<Arc<Map>, InputError> {
        let name = portable_name(&mention.name);
        if !self.kept.contains_key(&name) {
            let (map, file) = self.read(&name, mention, &line)?;
            self.kept_bytes += map.bytes();
            self.kept.insert(name.clone(), (Arc::new(map), file));
        }
        let (map, file) = &self.kept[&name];
        let width = map.land.width() as u16;
        let height = map.land.height() as u16;
        if mention.size == (width, height) {
            return Ok(map.clone());
        }
        let (given_width, given_height) = mention.size;
        let message = format!(
            "this line is for a {given_width}x{given_height} map, but {file} is {width}x{height}"
        );
        let cause = match mention.size == (height, width) {
            true => "the width comes before the height",
            false => "the scenario may be for another map, or for another scale of it",
        };
        let diagnosis = Diagnosis::new(printable(&message), None).because(Some(cause));
        Err(diagnosis.at(&self.file, line()).into())
    }

    /// Reads a map, and gives the name of its file too. A fault in that file is reported with the
    /// map's own line, and any other failure with the scenario's `line`.
    fn read(
        &mut self,
        name: &Path,
        mention: &Mention,
        line: impl Fn() -> u64,
    ) -> Result<(Map, Arc<str>), InputError> {
        let mut source = self.finder.open(name).map_err(|why| why.at(&self.file, line()))?;
        let file = source.name().clone();
        let read = recognize(&mut source).and_then(|kind| match kind {
            Some(FileKind::Map) => read_map(source, String::from_utf8_lossy(&mention.name).into()),
            _ => {
                let message =
                    "expected a Moving AI map, which starts with its type, height and width";
                Err(source.integrity().explain(Diagnosis::new(message, None).at(&file, 1).into()))
            }
        });
        match read {
            Ok(map) => Ok((map, file)),
            Err(error @ InputError::Refused(_)) => Err(error),
            Err(error) => Err(self.finder.refuse_unreadable(&error).at(&self.file, line()).into()),
        }
    }
}

/// A map's name as a path, with `/` for Windows's `\`, and without any `./`.
fn portable_name(name: &[u8]) -> PathBuf {
    let name = Vec::from_iter(name.iter().map(|&byte| if byte == b'\\' { b'/' } else { byte }));
    let parts = Path::new(OsStr::from_bytes(&name)).components();
    parts.filter(|&part| part != Component::CurDir).collect()
}
