//! Saving a failure as three files.

use std::io;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use crate::toolkit::system::file::{self, OutputFile};
use crate::toolkit::system::process::Content;
use crate::toolkit::testing::shrink::Smallest;

/// Writes the input, the right output and the program's, and returns their paths.
/// `given` is the user's own input, which is never replaced.
pub(super) fn save(failure: &Smallest, dir: &Path, given: Option<&Path>) -> Result<[PathBuf; 3]> {
    let paths = ["failure.in", "failure.ans", "failure.out"].map(|name| dir.join(name));
    for path in &paths {
        file::prepare_derived_path(path)?;
    }
    let test = failure.test();
    let contents = [test.input.reader()?, test.answers.reader()?, failure.output()?];
    let mut outputs = Vec::from_iter(paths.iter().map(PathBuf::as_path).zip(contents));
    // An input that is there already is left alone, so that a saved failure can be tried again in place.
    if given.is_some() && paths[0].is_file() && is_same(Content::File(&paths[0]), test.input)? {
        outputs.remove(0);
    }
    let output_paths = Vec::from_iter(outputs.iter().map(|&(path, _)| path));
    file::refuse_clashes(given.as_slice(), &output_paths)
        .context("cannot save the failure; choose another --dir")?;
    let mut files = Vec::new();
    for (path, mut content) in outputs {
        let mut file = OutputFile::create(path)?;
        io::copy(&mut content, &mut file)?;
        files.push(file);
    }
    file::commit(files)?;
    Ok(paths)
}

fn is_same(a: Content, b: Content) -> Result<bool> {
    let [a, b] = [a.reader()?, b.reader()?].map(|reader| io::Read::bytes(reader).map(Result::ok));
    Ok(a.eq(b))
}
