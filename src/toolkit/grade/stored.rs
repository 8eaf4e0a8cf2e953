//! The formats of `grade.json`.
//!
//! Format 2 is the whole [`Gradebook`]. Format 1 held only the names of files, and left the
//! grades to `grades.csv`.

use std::fs;

use anyhow::{Context, Result, ensure};
use serde::{Deserialize, Serialize};

use super::file_names::{GRADEBOOK, GRADES};
use super::gradebook::{Gradebook, Row};
use crate::toolkit::output::report::spreadsheet;
use crate::toolkit::system::file::cannot_read;
use crate::toolkit::system::result_folder::ResultFolder;

const FORMAT: u32 = 2;

/// What every format starts with.
#[derive(Serialize, Deserialize)]
struct Header {
    format: u32,
    /// The pages and inputs in the folder. They tell what is ours in a copy of the folder that
    /// was made without its hidden files.
    files: Vec<String>,
}

/// `other_files` are those in the folder that belong to no row.
pub(super) fn to_json(gradebook: &Gradebook, other_files: &[String]) -> Result<Vec<u8>> {
    #[derive(Serialize)]
    struct Stored<'a> {
        #[serde(flatten)]
        header: Header,
        #[serde(flatten)]
        gradebook: &'a Gradebook,
    }
    let mut files = Vec::from_iter(gradebook.rows.iter().flat_map(Row::files).map(String::from));
    files.extend_from_slice(other_files);
    files.sort();
    files.dedup();
    Ok(serde_json::to_vec(&Stored { header: Header { format: FORMAT, files }, gradebook })?)
}

/// The gradebook in `folder`, which is empty if there is none.
pub(super) fn load(folder: &ResultFolder) -> Result<Gradebook> {
    let path = folder.path(GRADEBOOK);
    if !path.is_file() {
        return Ok(Gradebook::default());
    }
    let json = fs::read(&path).with_context(|| cannot_read(&path))?;
    let unreadable =
        || format!("{} is no gradebook: move it away, or choose another --dir", path.display());
    let header: Header = serde_json::from_slice(&json).with_context(unreadable)?;
    ensure!(
        header.format <= FORMAT,
        "a newer minlink wrote {}: choose another --dir",
        path.display()
    );
    match header.format {
        FORMAT => serde_json::from_slice(&json).with_context(unreadable),
        _ => load_format_1(folder),
    }
}

fn load_format_1(folder: &ResultFolder) -> Result<Gradebook> {
    #[derive(Deserialize)]
    struct Line {
        #[serde(with = "spreadsheet")]
        submission: String,
    }
    let path = folder.path(GRADES);
    if !path.is_file() {
        return Ok(Gradebook::default());
    }
    let read_names = || -> csv::Result<Vec<String>> {
        let lines = csv::Reader::from_path(&path)?.into_deserialize::<Line>();
        lines.map(|line| Ok(line?.submission)).collect()
    };
    Ok(Gradebook::of_unknown_setup(&read_names().with_context(|| cannot_read(&path))?))
}
