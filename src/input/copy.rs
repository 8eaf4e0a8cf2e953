//! Keeping an input's own text, for a program that must read it too.

use std::fs::File;
use std::io::{self, Read, Write};
use std::path::Path;
use std::sync::{Arc, Mutex};

use super::bytes::{Archive, Decompressed, Source};
use super::error::InputError;
use super::open::Input;
use crate::problem::Problem;

/// Copies a file, or standard input for `-`, decompressed, and returns its name and the `copy`.
///
/// It is parsed on the way, so that a huge or endless input is refused at its first fault.
pub(crate) fn checked_copy<W: Write + Send + 'static>(
    problem: &Problem,
    path: &Path,
    copy: W,
) -> Result<(String, W), InputError> {
    let name = if path == "-" { "<stdin>".into() } else { path.display().to_string() };
    let unreadable = |error| InputError::unreadable(&name, error);
    let input: Box<dyn Read + Send> = match path == "-" {
        true => Box::new(io::stdin()),
        false => Box::new(File::open(path).map_err(unreadable)?),
    };
    let (archive, text) = Archive::open(&name, input);
    let mut tee = Tee(Arc::new(Mutex::new(Some((text, copy)))));
    let source = Source::from_plain_reader(&name, Tee(tee.0.clone()));
    let explain = |error| archive.explain(error);
    let mut reader = Input::of_problem(problem, source, false).map_err(explain)?.read_boards();
    while reader.next_part().map_err(explain)?.is_some() {}
    drop(reader);
    // The parser stops at any text after `0 0`, but the copy must have that too.
    io::copy(&mut tee, &mut io::sink()).map_err(unreadable)?;
    let (_, copy) = tee.0.lock().expect("never held in a panic").take().expect("taken only here");
    Ok((name, copy))
}

/// An input and its copy, until the copy is taken out.
type Ends<W> = Option<(Decompressed, W)>;

/// Writes what it reads. Shared, since a [`Source`] does not give its reader back.
struct Tee<W>(Arc<Mutex<Ends<W>>>);

impl<W: Write> Read for Tee<W> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let Some((input, copy)) = &mut *self.0.lock().expect("never held in a panic") else {
            return Ok(0);
        };
        let count = input.read(buffer)?;
        let copied = copy.write_all(&buffer[..count]);
        copied.map_err(|error| io::Error::other(format!("cannot keep a copy: {error}")))?;
        Ok(count)
    }
}
