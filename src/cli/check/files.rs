//! The files that `check` is given, whose order depends on the protocol, and how they are opened.

use std::ffi::OsString;
use std::io::{self, BufReader, Cursor, Read};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use encoding_rs_io::DecodeReaderBytesBuilder;

use crate::cli::inputs;
use crate::cli::protocol::{Protocol, kattis};
use crate::input::Archive;
use crate::toolkit::judge::check::Output;
use crate::toolkit::judge::words::WordRules;
use crate::toolkit::output::wording::counted;
use crate::toolkit::system::file::refuse_clashes;

const BUFFER_BYTES: usize = 128 << 10;

type Bytes = Box<dyn Read + Send>;

pub(super) struct Files<'a> {
    pub input: &'a Path,
    pub output: &'a Path,
    answer: Option<&'a Path>,
    /// Where a judging system wants the message, if not on standard error.
    pub message: Option<PathBuf>,
    /// Whether a judging system is calling.
    has_protocol: bool,
}

/// The texts to check.
pub(super) struct Texts {
    /// The program's output, and then the answer file if there is one.
    pub outputs: Vec<Output>,
    /// Their decompressors. Ask each at the end whether its file was whole.
    pub archives: Vec<Archive>,
}

impl<'a> Files<'a> {
    /// `map` is one more file that will be read, and so must not be written.
    pub fn new(
        given: &'a [OsString],
        protocol: Option<Protocol>,
        map: Option<&Path>,
    ) -> Result<Self> {
        let given = Vec::from_iter(given.iter().map(Path::new));
        let (input, output, answer, message) = match (protocol, &given[..]) {
            (Some(Protocol::Kattis), &[input, answer, folder, ..]) => {
                (input, Path::new("-"), Some(answer), Some(folder.join(kattis::MESSAGE_FILE)))
            }
            (Some(Protocol::Kattis), _) => {
                bail!("expected INPUT ANSWER FEEDBACK_DIR, and the output on standard input")
            }
            (_, &[input, output]) => (input, output, None, None),
            (_, &[input, output, answer]) => (input, output, Some(answer), None),
            (Some(Protocol::Testlib), &[input, output, answer, report]) => {
                (input, output, Some(answer), Some(report.into()))
            }
            _ => bail!(
                "expected INPUT OUTPUT [ANSWER], found {}",
                counted(given.len() as u64, "file")
            ),
        };
        let answer = answer.filter(|&answer| answer != "");

        let mut read = vec![input, output];
        read.extend(answer);
        let from_stdin = read.iter().filter(|&&path| path == "-").count();
        ensure!(from_stdin <= 1, "only one file can be standard input");
        read.extend(map);
        refuse_clashes(&read, message.as_deref().as_slice())?;
        Ok(Self { input, output, answer, message, has_protocol: protocol.is_some() })
    }

    /// With `word_rules`, the output is compared word by word under those rules, and the answer
    /// file under the default ones.
    pub fn open_texts(&self, word_rules: Option<WordRules>) -> Result<Texts> {
        let mut texts = Texts { outputs: Vec::new(), archives: Vec::new() };

        let (name, mut bytes) = inputs::open(self.output)?;
        // A judging system hands over the program's own bytes, which are judged as they are.
        if !self.has_protocol {
            bytes = texts.decode(&name, bytes, false);
        }
        texts.add(name, bytes, word_rules);

        let Some(path) = self.answer else { return Ok(texts) };
        let (name, bytes) = inputs::open(path)?;
        let mut bytes = texts.decode(&name, bytes, self.has_protocol);
        // A package must have an answer file for each test, even if its checker needs none.
        if self.has_protocol {
            match unless_blank(bytes).with_context(|| format!("cannot read {name}"))? {
                Some(not_blank) => bytes = not_blank,
                None => return Ok(texts),
            }
        }
        texts.add(name, bytes, word_rules.map(|_| WordRules::default()));
        Ok(texts)
    }
}

impl Texts {
    /// The text of a file that a person saved. It may be compressed, or UTF-16 as from PowerShell's `>`.
    fn decode(&mut self, name: &str, bytes: Bytes, strips_byte_order_mark: bool) -> Bytes {
        let (archive, plain) = Archive::open(name, bytes);
        self.archives.push(archive);
        let mut decoder = DecodeReaderBytesBuilder::new();
        Box::new(decoder.utf8_passthru(true).strip_bom(strips_byte_order_mark).build(plain))
    }

    fn add(&mut self, name: String, bytes: Bytes, word_rules: Option<WordRules>) {
        let text = Box::new(BufReader::with_capacity(BUFFER_BYTES, bytes));
        self.outputs.push(Output { name, text, word_rules });
    }
}

/// The same `bytes`, unless they are nothing or a little white space.
fn unless_blank(mut bytes: Bytes) -> io::Result<Option<Bytes>> {
    let mut start = Vec::new();
    bytes.by_ref().take(BUFFER_BYTES as u64).read_to_end(&mut start)?;
    let is_all = start.len() < BUFFER_BYTES;
    if is_all && start.trim_ascii().is_empty() {
        return Ok(None);
    }
    Ok(Some(Box::new(Cursor::new(start).chain(bytes))))
}
