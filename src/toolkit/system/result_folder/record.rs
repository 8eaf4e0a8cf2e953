//! The record: a CSV file in a result folder, which lists what minlink wrote there.
//!
//! A row is appended *before* its file is put in place. So however a command ends, the record
//! knows both the old bytes and the new, and the next run needs no `--force`. A command that ends
//! in good order tidies the record, by sorting it and dropping the rows that it has outdated.
//!
//! Several commands may append at once, each with a shared lock on the record. Tidying takes the
//! exclusive lock, and is skipped if it cannot have it. A lost or damaged row only makes a file
//! foreign, which loses nothing.

use std::collections::{BTreeSet, HashMap, HashSet};
use std::ffi::OsStr;
use std::fs::{self, File, TryLockError};
use std::io::{self, Write};
use std::os::unix::ffi::OsStrExt;
use std::path::{Component, Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};

use super::digest::Digest;
use crate::toolkit::system::file::{FileId, OutputFile, cannot_read, cannot_write};

const HIDDEN_NAME: &str = ".minlink-files.csv";
/// The name within a Kattis problem package, whose checker refuses hidden files.
const VISIBLE_NAME: &str = "minlink-files.csv";

/// The first line is this and the format's number.
const TITLE: &str = "# The files that minlink wrote here. Format ";
const FORMAT: u32 = 1;
const COLUMNS: &str = "file,command,bytes,crc32,seed";

/// Says that `command` wrote bytes with this `digest` to the file `name`.
#[derive(Clone, PartialEq)]
pub(super) struct Row {
    /// The path below the folder.
    pub name: PathBuf,
    pub command: String,
    pub digest: Digest,
    /// The seed that the file was drawn from. It is kept for the user, who may want it again.
    pub seed: Option<u64>,
}

pub(super) struct Record {
    dir: PathBuf,
    path: PathBuf,
    /// The rows for each name. There are several if a command was interrupted.
    rows: HashMap<PathBuf, Vec<Row>>,
    /// The rows that go to the disk with the next [`Self::append`].
    unsaved: Vec<Row>,
    /// The names whose earlier rows this process has outdated.
    settled: HashSet<PathBuf>,
    /// Opened for the first row, so that a command that writes nothing leaves no record.
    appender: Option<File>,
}

impl Record {
    /// The record of the folder `dir`, which is empty if there is none.
    pub fn read(dir: &Path) -> Result<Self> {
        let paths = [VISIBLE_NAME, HIDDEN_NAME].map(|name| dir.join(name));
        let path = paths.into_iter().find(|path| path.exists()).unwrap_or_else(|| usual_path(dir));
        let mut rows: HashMap<_, Vec<_>> = HashMap::new();
        for row in read_rows(&path).with_context(|| cannot_read(&path))? {
            rows.entry(row.name.clone()).or_default().push(row);
        }
        Ok(Self {
            dir: dir.into(),
            path,
            rows,
            unsaved: Vec::new(),
            settled: HashSet::new(),
            appender: None,
        })
    }

    pub fn rows(&self) -> impl Iterator<Item = &Row> {
        self.rows.values().flatten()
    }

    pub fn rows_of(&self, name: &Path) -> &[Row] {
        self.rows.get(name).map_or(&[], Vec::as_slice)
    }

    /// Adds a row beside any others for its name.
    pub fn add(&mut self, row: Row) {
        self.rows.entry(row.name.clone()).or_default().push(row.clone());
        self.unsaved.push(row);
    }

    /// Adds `rows`, and appends them to the file with any that were added before, in one write.
    pub fn append(&mut self, rows: &[Row], is_synced: bool) -> Result<()> {
        for row in rows {
            self.add(row.clone());
        }
        let text = csv_text(&self.unsaved)?;
        self.append_text(&text, is_synced).with_context(|| cannot_write(&self.path))?;
        self.unsaved.clear();
        Ok(())
    }

    /// Notes that the file `name` is now as `row` says, or else is gone.
    pub fn settle(&mut self, name: PathBuf, row: Option<Row>) {
        self.rows.insert(name.clone(), Vec::from_iter(row));
        self.settled.insert(name);
    }

    /// Rewrites the record in order, and without outdated rows, unless another command is using it.
    pub fn tidy(&mut self, is_synced: bool) -> Result<()> {
        let Some(appender) = self.appender.take() else { return Ok(()) };
        _ = appender.unlock();
        let is_in_use = matches!(appender.try_lock(), Err(TryLockError::WouldBlock));
        if is_in_use || FileId::of_file(&appender) != FileId::of_path(&self.path) {
            return Ok(());
        }
        // It is read again, since others may have appended to it.
        let mut rows = read_rows(&self.path)?;
        rows.retain(|row| !self.settled.contains(&row.name));
        rows.extend(self.settled.iter().flat_map(|name| self.rows_of(name)).cloned());
        rows.sort_by(|one, other| one.name.as_os_str().cmp(other.name.as_os_str()));
        rows.dedup();

        let mut file = OutputFile::holding(&self.path, heading().as_bytes())?;
        file.write_all(&csv_text(&rows)?)?;
        if is_synced {
            file.sync()?;
        }
        file.commit()?;
        // The command may have made the folder a package.
        let usual_path = usual_path(&self.dir);
        if usual_path != self.path {
            fs::rename(&self.path, usual_path)?;
        }
        Ok(())
    }

    fn append_text(&mut self, text: &[u8], is_synced: bool) -> io::Result<()> {
        let appender = match &mut self.appender {
            Some(appender) => appender,
            None => self.appender.insert(open_for_appending(&self.path)?),
        };
        appender.write_all(text)?;
        if is_synced {
            appender.sync_all()?;
        }
        Ok(())
    }
}

/// The names in `rows`, each once and in order.
pub(super) fn names_in<'a>(rows: impl Iterator<Item = &'a Row>) -> Vec<PathBuf> {
    Vec::from_iter(BTreeSet::from_iter(rows.map(|row| row.name.clone())))
}

/// Whether `name` stays below the folder. A list that came from elsewhere must not lead us out.
pub(super) fn is_below_folder(name: &Path) -> bool {
    name.components().all(|part| matches!(part, Component::Normal(_)))
}

fn usual_path(dir: &Path) -> PathBuf {
    let real_dir = dir.canonicalize().unwrap_or_default();
    let is_in_package = real_dir.ancestors().any(|folder| folder.join("problem.yaml").is_file());
    dir.join(if is_in_package { VISIBLE_NAME } else { HIDDEN_NAME })
}

fn heading() -> String {
    format!("{TITLE}{FORMAT}\n{COLUMNS}\n")
}

fn open_for_appending(path: &Path) -> io::Result<File> {
    loop {
        let mut file = File::options().read(true).append(true).create(true).open(path)?;
        // An error means a file system without locks, where we go on unguarded.
        _ = file.lock_shared();
        // While we waited for the lock, its holder may have put a tidy record in this one's place.
        if FileId::of_file(&file) != FileId::of_path(path) {
            continue;
        }
        let is_new = file.metadata()?.len() == 0;
        // A full disk may have left the last row without its end, and an empty line does no harm.
        let start = if is_new { heading() } else { "\n".into() };
        file.write_all(start.as_bytes())?;
        return Ok(file);
    }
}

fn read_rows(path: &Path) -> Result<Vec<Row>> {
    let Ok(metadata) = fs::symlink_metadata(path) else { return Ok(Vec::new()) };
    ensure!(metadata.is_file(), "it is not a regular file");
    let bytes = fs::read(path)?;
    let first_line = bytes.split(|&byte| byte == b'\n').next().unwrap_or_default();
    match first_line.trim_ascii().strip_prefix(TITLE.as_bytes()).and_then(number::<u32>) {
        Some(format) => ensure!(format <= FORMAT, "it has format {format}, of a newer minlink"),
        None if bytes.trim_ascii().is_empty() => {}
        None => bail!("it is not minlink's list of the files that it wrote; move it away"),
    }
    let reader = csv::ReaderBuilder::new().flexible(true).from_reader(&bytes[..]);
    Ok(reader.into_byte_records().flatten().filter_map(|fields| parse_row(&fields)).collect())
}

/// Gives `None` for the heading, and for a damaged row.
fn parse_row(fields: &csv::ByteRecord) -> Option<Row> {
    let name = PathBuf::from(OsStr::from_bytes(fields.get(0)?));
    let command = str::from_utf8(fields.get(1)?).ok()?.to_owned();
    let digest = Digest { length: number(fields.get(2)?)?, crc32: number(fields.get(3)?)? };
    let seed = number(fields.get(4)?);
    let name = name.strip_prefix(".").ok().filter(|name| is_below_folder(name))?.into();
    Some(Row { name, command, digest, seed })
}

fn number<T: std::str::FromStr>(field: &[u8]) -> Option<T> {
    str::from_utf8(field).ok()?.parse().ok()
}

fn csv_text(rows: &[Row]) -> Result<Vec<u8>> {
    let mut writer = csv::WriterBuilder::new().buffer_capacity(256).from_writer(Vec::new());
    for Row { name, command, digest, seed } in rows {
        // A name that starts with `./` cannot be taken for a formula by a spreadsheet.
        writer.write_field(Path::new(".").join(name).as_os_str().as_bytes())?;
        writer.write_field(command)?;
        writer.write_field(digest.length.to_string())?;
        writer.write_field(digest.crc32.to_string())?;
        writer.write_record([seed.map(|seed| seed.to_string()).unwrap_or_default()])?;
    }
    Ok(writer.into_inner()?)
}
