//! Checking, writing and removing the files of a result folder.

use std::collections::HashSet;
use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};

use anyhow::{Context, Result, bail};

use super::digest::{Digest, DigestWriter};
use super::lock::FolderLock;
use super::record::{Record, Row, names_in};
use super::unrecorded::LAYOUTS;
use crate::toolkit::system::file::{self, ClosedFile, OutputFile, cannot_read, cannot_write};

/// A refusal names this many files, and counts the rest.
const MOST_FILES_NAMED: usize = 10;

/// One command's access to a result folder. Threads may share it.
///
/// A file's *name* is its path below the folder. Each write is checked as it happens, and holds
/// by itself, so a command may write as often as it likes and be interrupted at any time.
pub(crate) struct ResultFolder {
    dir: PathBuf,
    command: &'static str,
    is_forced: bool,
    is_synced: bool,
    seed: Option<u64>,
    record: Mutex<Record>,
    lock: Option<FolderLock>,
    /// Whether we made the folder. If so, it is removed again if it stays empty.
    is_new: bool,
}

/// A file on its way into a [`ResultFolder`]. If it is dropped, the folder stays as it was.
pub(crate) struct ResultFile {
    name: PathBuf,
    file: OutputFile,
    digest: DigestWriter,
}

/// A whole [`ResultFile`], which is yet to be put in place.
struct StagedFile {
    name: PathBuf,
    file: ClosedFile,
    digest: Digest,
}

/// What stands under a name.
enum Occupant {
    Nothing,
    /// The command's own file, or with `--force` any file.
    Replaceable,
    /// It has no digest if it is a device or a broken link.
    Foreign(Option<Digest>),
}

impl ResultFolder {
    /// Opens `dir` for `command`, making it if need be, and keeps other commands out meanwhile.
    pub fn open(dir: &Path, command: &'static str, is_forced: bool) -> Result<Self> {
        let is_new = !dir.exists();
        let lock = FolderLock::take(dir)?;
        let mut folder = Self::open_shared(dir, command, is_forced)?;
        folder.lock = Some(lock);
        folder.is_new = is_new;
        Ok(folder)
    }

    /// [`Self::open`] for a command whose files each stand alone, so that several may run at once.
    pub fn open_shared(dir: &Path, command: &'static str, is_forced: bool) -> Result<Self> {
        let is_new = !dir.exists();
        file::create_folder(dir)?;
        let folder = Self {
            dir: dir.into(),
            command,
            is_forced,
            is_synced: false,
            seed: None,
            record: Mutex::new(Record::read(dir)?),
            lock: None,
            is_new,
        };
        let layout = LAYOUTS.iter().find(|layout| layout.command == command);
        if let Some(layout) = layout.filter(|_| folder.names().is_empty()) {
            for name in layout.unchanged_names(dir) {
                folder.adopt(name)?;
            }
        }
        Ok(folder)
    }

    /// Has each file reach the disk before it replaces another, so that a power cut loses neither.
    /// This is for results that take long to make again.
    pub fn synced(mut self) -> Self {
        self.is_synced = true;
        self
    }

    /// Notes `seed` in the record, beside each file that is written.
    pub fn with_seed(mut self, seed: u64) -> Self {
        self.seed = Some(seed);
        self
    }

    pub fn path(&self, name: impl AsRef<Path>) -> PathBuf {
        self.dir.join(name)
    }

    /// The names that this command has written here, in any run. The files may have changed since.
    pub fn names(&self) -> Vec<PathBuf> {
        names_in(self.record().rows().filter(|row| row.command == self.command))
    }

    /// Takes the file `name`, as it now is, for this command's own, from the next write on.
    /// The caller must know that the command wrote it.
    pub fn adopt(&self, name: impl AsRef<Path>) -> Result<()> {
        let path = self.path(&name);
        let digest = Digest::of_file(&path).with_context(|| cannot_read(&path))?;
        self.record().add(self.row(name.as_ref(), digest));
        Ok(())
    }

    /// Whether anything has `name`. It is for a check before that name is written, and so takes a
    /// folder that we have just made to be empty.
    pub fn holds(&self, name: impl AsRef<Path>) -> bool {
        !self.is_new && fs::symlink_metadata(self.path(name)).is_ok()
    }

    /// Whether writing to `name` is refused unless the bytes are the same.
    pub fn is_foreign(&self, name: impl AsRef<Path>) -> Result<bool> {
        Ok(matches!(self.occupant(name.as_ref())?, Occupant::Foreign(_)))
    }

    /// Makes sure, before any long work, that `names` may be given any bytes or be removed.
    pub fn require_replaceable(&self, names: impl IntoIterator<Item: AsRef<Path>>) -> Result<()> {
        self.require_harmless(names.into_iter().map(|name| (name, None)))
    }

    /// Makes sure that no foreign file would be lost to `changes`. Each is a name with the digest
    /// of its new bytes, or with `None` for a removal.
    pub fn require_harmless<N: AsRef<Path>>(
        &self,
        changes: impl IntoIterator<Item = (N, Option<Digest>)>,
    ) -> Result<()> {
        self.names_to_leave(changes).map(drop)
    }

    /// Writes all of `files`, each a name and its bytes, or none of them.
    pub fn write(&self, files: &[(impl AsRef<Path>, impl AsRef<[u8]>)]) -> Result<()> {
        self.write_and_remove(files, &[])
    }

    /// [`Self::write`], which also removes those of `outdated` that are not among `files`.
    pub fn write_and_remove(
        &self,
        files: &[(impl AsRef<Path>, impl AsRef<[u8]>)],
        outdated: &[PathBuf],
    ) -> Result<()> {
        let files =
            Vec::from_iter(files.iter().map(|(name, bytes)| (name.as_ref(), bytes.as_ref())));
        let written = HashSet::<&Path>::from_iter(files.iter().map(|file| file.0));
        let mut outdated = Vec::from_iter(outdated.iter().map(PathBuf::as_path));
        outdated.retain(|name| !written.contains(name));

        // A refusal must change nothing, and staging a file may make a folder for it.
        let writes = files.iter().map(|&(name, bytes)| (name, Some(Digest::of(bytes))));
        let left = self.names_to_leave(writes.chain(outdated.iter().map(|&name| (name, None))))?;
        let mut staged = Vec::new();
        for (name, bytes) in files.into_iter().filter(|(name, _)| !left.contains(name)) {
            let mut file =
                ResultFile::new(name, OutputFile::create_with_folders(&self.path(name))?);
            file.write_all(bytes)?;
            staged.push(self.stage(file)?);
        }
        self.put_in_place(staged, &outdated)
    }

    /// Starts a file that is written piece by piece, and then given to [`Self::commit`].
    pub fn create(&self, name: impl AsRef<Path>) -> Result<ResultFile> {
        let path = self.path(&name);
        let file = if self.holds(&name) {
            OutputFile::create_with_folders(&path)?
        } else {
            OutputFile::create_new(&path)?
        };
        Ok(ResultFile::new(name.as_ref(), file))
    }

    /// Puts `file` in place, unless a foreign file has its name.
    pub fn commit(&self, file: ResultFile) -> Result<()> {
        let staged = self.stage(file)?;
        let left = self.names_to_leave([(&staged.name, Some(staged.digest))])?;
        if !left.is_empty() {
            return Ok(());
        }
        self.put_in_place(vec![staged], &[])
    }

    fn stage(&self, ResultFile { name, mut file, digest }: ResultFile) -> Result<StagedFile> {
        if self.is_synced {
            file.sync()?;
        }
        Ok(StagedFile { name, file: file.close()?, digest: digest.digest() })
    }

    fn put_in_place(&self, staged: Vec<StagedFile>, outdated: &[&Path]) -> Result<()> {
        let rows = Vec::from_iter(staged.iter().map(|file| self.row(&file.name, file.digest)));
        self.record().append(&rows, self.is_synced)?;
        file::put_in_place(staged.into_iter().map(|staged| staged.file).collect())?;
        if self.is_synced {
            self.sync_folders_of(&rows);
        }
        for row in rows {
            self.record().settle(row.name.clone(), Some(row));
        }
        for &name in outdated {
            remove_if_present(&self.path(name))?;
            self.record().settle(name.into(), None);
        }
        Ok(())
    }

    /// Has the new names reach the disk. Some file systems cannot, and the files are safe anyway.
    fn sync_folders_of(&self, rows: &[Row]) {
        let mut folders = Vec::from_iter(rows.iter().filter_map(|row| row.name.parent()));
        folders.sort();
        folders.dedup();
        for folder in folders {
            _ = File::open(self.path(folder)).and_then(|folder| folder.sync_all());
        }
    }

    /// The names of the foreign files that already hold their new bytes. They stay the user's.
    /// It is an error if any other foreign file is among `changes`.
    fn names_to_leave<N: AsRef<Path>>(
        &self,
        changes: impl IntoIterator<Item = (N, Option<Digest>)>,
    ) -> Result<Vec<N>> {
        let mut to_leave = Vec::new();
        let mut at_risk = Vec::new();
        for (name, new) in changes {
            match self.occupant(name.as_ref())? {
                Occupant::Nothing | Occupant::Replaceable => {}
                Occupant::Foreign(old) if old.is_some() && old == new => to_leave.push(name),
                Occupant::Foreign(_) => at_risk.push(self.path(name)),
            }
        }
        if !at_risk.is_empty() {
            bail!(self.refusal(&at_risk));
        }
        Ok(to_leave)
    }

    fn occupant(&self, name: &Path) -> Result<Occupant> {
        let path = self.path(name);
        match fs::symlink_metadata(&path) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(Occupant::Nothing),
            found => found.with_context(|| cannot_write(&path))?,
        };
        file::refuse_pipe_or_folder(&path)?;
        if !self.is_forced {
            // A file that we may not read cannot be shown to be ours.
            let digest = path.is_file().then(|| Digest::of_file(&path).ok()).flatten();
            let is_own = |row: &Row| row.command == self.command && Some(row.digest) == digest;
            if !self.record().rows_of(name).iter().any(is_own) {
                return Ok(Occupant::Foreign(digest));
            }
        }
        file::refuse_read_only(&path).with_context(|| cannot_write(&path))?;
        Ok(Occupant::Replaceable)
    }

    fn refusal(&self, paths: &[PathBuf]) -> String {
        let command = self.command;
        let mut text = format!(
            "these files would be lost, and either `minlink {command}` did not write them or they have changed:\n"
        );
        for path in paths.iter().take(MOST_FILES_NAMED) {
            text += &format!("  {}\n", path.display());
        }
        if paths.len() > MOST_FILES_NAMED {
            text += &format!("  and {} more\n", paths.len() - MOST_FILES_NAMED);
        }
        text + "  hint: choose another folder, or add --force to replace them"
    }

    fn row(&self, name: &Path, digest: Digest) -> Row {
        Row { name: name.into(), command: self.command.into(), digest, seed: self.seed }
    }

    fn record(&self) -> MutexGuard<'_, Record> {
        self.record.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Drop for ResultFolder {
    fn drop(&mut self) {
        // The record is right whether or not it is tidy.
        _ = self.record().tidy(self.is_synced);
        self.lock = None;
        if self.is_new {
            _ = fs::remove_dir(&self.dir);
        }
    }
}

impl ResultFile {
    fn new(name: &Path, file: OutputFile) -> Self {
        Self { name: name.into(), file, digest: DigestWriter::default() }
    }
}

impl Write for ResultFile {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let count = self.file.write(bytes)?;
        self.digest.write(&bytes[..count])
    }

    fn flush(&mut self) -> io::Result<()> {
        self.file.flush()
    }
}

/// The names of the files that any command wrote in `dir`. There are none unless it is a result
/// folder. It may hold other files too, such as a user's program beside the results of `--dir .`.
pub(crate) fn files_written_in(dir: &Path) -> Vec<PathBuf> {
    let mut names = Record::read(dir).map_or(Vec::new(), |record| names_in(record.rows()));
    names.extend(LAYOUTS.iter().flat_map(|layout| layout.names(dir)));
    names.sort();
    names.dedup();
    names
}

fn remove_if_present(path: &Path) -> Result<()> {
    match fs::remove_file(path) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(()),
        removed => removed.with_context(|| format!("cannot remove {}", path.display())),
    }
}
