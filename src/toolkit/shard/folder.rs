//! The folder that holds a plan and its finished parts.

use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use super::checksummed::{ChecksumWriter, copy_and_verify_file, ends_in_checksum, open_regular};
use super::plan::{MAX_PARTS, Plan};
use crate::toolkit::system::file::{
    OutputFile, cannot_read, refuse_clashes, refuse_pipe_or_folder,
};
use crate::toolkit::system::result_folder::ResultFolder;

const PLAN_NAME: &str = "plan";
const MAX_PLAN_BYTES: u64 = 512 * MAX_PARTS as u64;

/// What one of a part's files holds.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Content {
    Answers,
    Timings,
    PairTimings,
}

impl Content {
    const ALL: [Self; 3] = [Self::Answers, Self::Timings, Self::PairTimings];
}

/// A folder whose plan has been read.
pub(crate) struct Folder {
    dir: PathBuf,
    pub plan: Plan,
    /// Ties each part's files to this plan.
    plan_checksum: u32,
}

impl Folder {
    /// Stores the plan that `make` gives in `dir`, and finds out first whether it may.
    pub fn store_plan(
        dir: &Path,
        input: &Path,
        parts: u32,
        is_forced: bool,
        make: impl FnOnce() -> Result<Plan>,
    ) -> Result<()> {
        let folder = ResultFolder::open_shared(dir, "shard", is_forced)?;
        refuse_clashes(&[input], &[&folder.path(PLAN_NAME)])?;
        // A plan's own checksum shows that we wrote it, whether or not the folder has a record.
        let earlier = Self::open(dir).ok();
        if earlier.is_some() {
            folder.adopt(PLAN_NAME)?;
        }
        // A run replaces whatever has its part's name, since that is how damage is mended.
        // So the names that the earlier plan did not have are checked here.
        let mut names = vec![PLAN_NAME.to_owned()];
        for index in earlier.map_or(0, |earlier| earlier.plan.parts())..parts {
            let of_part = Content::ALL.map(|content| file_name(index, content));
            names.extend(of_part.into_iter().filter(|name| !ends_in_checksum(&folder.path(name))));
        }
        folder.require_replaceable(names)?;
        folder.write(&[(PLAN_NAME, make()?.to_bytes()?)])
    }

    pub fn open(dir: &Path) -> Result<Self> {
        let path = dir.join(PLAN_NAME);
        let mut bytes = Vec::new();
        let mut read_plan = || {
            open_regular(&path)?.take(MAX_PLAN_BYTES).read_to_end(&mut bytes)?;
            Plan::from_bytes(&bytes)
        };
        let plan =
            read_plan().with_context(|| format!("cannot read the plan {}", path.display()))?;
        Ok(Self { dir: dir.into(), plan, plan_checksum: crc32fast::hash(&bytes) })
    }

    /// What the plan asks each part for.
    pub fn contents(&self) -> impl Iterator<Item = Content> {
        let options = &self.plan.options;
        let timings = options.timings.then_some(Content::Timings);
        let pair_timings = options.pair_timings.then_some(Content::PairTimings);
        [Some(Content::Answers), timings, pair_timings].into_iter().flatten()
    }

    /// The input, the plan and the parts' files, none of which a merge may overwrite.
    pub fn files(&self) -> Vec<PathBuf> {
        let of_part = |index| self.contents().map(move |content| self.path(index, content));
        let parts = (0..self.plan.parts()).flat_map(of_part);
        [self.plan.input.clone(), self.dir.join(PLAN_NAME)].into_iter().chain(parts).collect()
    }

    /// Whether all of a part's files are there and intact.
    pub fn is_finished(&self, index: u32) -> Result<bool> {
        for content in self.contents() {
            let intact = self.copy(index, content, io::sink());
            if !intact.with_context(|| cannot_read(&self.path(index, content)))? {
                return Ok(false);
            }
        }
        Ok(true)
    }

    pub(super) fn create_file(
        &self,
        index: u32,
        content: Content,
    ) -> Result<ChecksumWriter<OutputFile>> {
        let path = self.path(index, content);
        refuse_pipe_or_folder(&path)?;
        refuse_clashes(&[&self.plan.input], &[&path])?;
        Ok(ChecksumWriter::new(OutputFile::create(&path)?, &self.key(index, content)))
    }

    /// Copies what a part's file holds to `out`, and tells whether it was there and intact.
    pub(super) fn copy(&self, index: u32, content: Content, out: impl Write) -> io::Result<bool> {
        copy_and_verify_file(&self.path(index, content), &self.key(index, content), out)
    }

    fn path(&self, index: u32, content: Content) -> PathBuf {
        self.dir.join(file_name(index, content))
    }

    /// What the checksum of a part's file starts from.
    fn key(&self, index: u32, content: Content) -> String {
        format!("{:08x} {}", self.plan_checksum, file_name(index, content))
    }
}

fn file_name(index: u32, content: Content) -> String {
    let extension = match content {
        Content::Answers => "answers",
        Content::Timings => "timings",
        Content::PairTimings => "pair-timings",
    };
    format!("part-{index}.{extension}")
}
