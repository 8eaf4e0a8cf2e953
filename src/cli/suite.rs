//! `minlink suite`

use std::io::{Cursor, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Result, ensure};
use indicatif::HumanBytes;
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use super::console::{note, print};
use super::force::Force;
use super::problem::ProblemFlag;
use super::seed::new_seed;
use crate::input::Compression;
use crate::problem::Problem;
use crate::toolkit::judge::test_file::Size;
use crate::toolkit::system::file::{self, OutputFile};
use crate::toolkit::system::result_folder::ResultFolder;
use crate::toolkit::testing::{kattis, suite};

const EXAMPLES: &str = "\
Whatever the seed, the tests catch every flaw of `minlink flaw list`, even if its directions are
turned or mirrored.

Examples:
  minlink suite --dir tests
  minlink suite --dir thegame --format kattis --seed 2718
  minlink suite --problem castle --dir castle --format kattis
  minlink suite --zip tests.zip --answer-suffix .out";

/// Write tests that catch every known mistake, with their answers
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Args {
    #[command(flatten)]
    problem: ProblemFlag,
    /// The folder to write to; an earlier suite there is replaced
    #[arg(long, value_name = "DIR", required_unless_present = "zip")]
    dir: Option<PathBuf>,
    #[command(flatten)]
    force: Force,
    /// Write the files as one archive, as many judges take them
    #[arg(long, value_name = "FILE")]
    zip: Option<PathBuf>,
    /// The ending of the answer files' names
    #[arg(long, value_name = "SUFFIX", default_value = ".ans", value_parser = answer_suffix)]
    answer_suffix: String,
    /// The random seed, on which most of the tests depend [default: a new one, which is printed]
    #[arg(long, value_name = "S")]
    seed: Option<u64>,
    /// The layout of the files
    #[arg(long, default_value = "plain")]
    format: Format,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Format {
    /// 1.in, 1.ans, 2.in and so on
    Plain,
    /// A whole problem package, for Kattis and DOMjudge
    Kattis,
}

/// The dot may be left out.
fn answer_suffix(text: &str) -> Result<String, &'static str> {
    let extension = text.strip_prefix('.').unwrap_or(text);
    let is_plain = |letter: char| letter.is_ascii_alphanumeric() || "._-".contains(letter);
    if !extension.ends_with(char::is_alphanumeric) || !extension.chars().all(is_plain) {
        Err("expected an extension, such as .out")
    } else if extension.rsplit('.').next().is_some_and(|last| last.eq_ignore_ascii_case("in")) {
        Err("that is how the names of the inputs end")
    } else {
        Ok(format!(".{extension}"))
    }
}

pub(super) fn run(args: Args) -> Result<ExitCode> {
    ensure!(
        args.format == Format::Plain || args.answer_suffix == ".ans",
        "the answers of a Kattis package must end in .ans"
    );
    let answer_name = format!("1{}", args.answer_suffix);
    ensure!(
        args.zip.is_none() || Compression::of_name(Path::new(&answer_name)).is_none(),
        "the answers in an archive are plain text, so they cannot end in {}",
        args.answer_suffix
    );
    let seed = args.seed.unwrap_or_else(new_seed);
    let tests = suite::tests(args.problem.get(), seed);
    let contents = match args.format {
        Format::Plain => suite::plain_files(&tests, &args.answer_suffix),
        Format::Kattis => kattis::files(args.problem.get(), &tests),
    };
    let open = |dir| ResultFolder::open(dir, "suite", args.force.is_given);
    let folder = args.dir.as_deref().map(open).transpose()?.map(|folder| folder.with_seed(seed));

    // The archive is written first and put in place last, so that a fault leaves neither output.
    let mut staged_zip = Vec::new();
    if let Some(path) = &args.zip {
        if let Some(folder) = &folder {
            refuse_archive_among(&contents, folder, path)?;
        }
        staged_zip.push(OutputFile::holding(path, &archive(&contents, seed)?)?.close()?);
    }
    if let Some(folder) = &folder {
        // What is left of another suite would pass for a part of this one.
        folder.write_and_remove(&contents, &folder.names())?;
        if args.format == Format::Kattis {
            warn_of_bad_package_name(folder)?;
        }
    }
    file::put_in_place(staged_zip)?;

    let text = table(args.problem.get(), &tests);
    let size = HumanBytes(contents.iter().map(|(_, bytes)| bytes.len() as u64).sum());
    let places = args.dir.iter().chain(&args.zip).map(|path| path.display().to_string());
    print(format_args!(
        "{text}\nWrote {} tests ({size}) with seed {seed} to {}.\n",
        tests.len(),
        Vec::from_iter(places).join(" and ")
    ))?;
    Ok(ExitCode::SUCCESS)
}

fn refuse_archive_among(contents: &[suite::File], folder: &ResultFolder, zip: &Path) -> Result<()> {
    let paths = Vec::from_iter(contents.iter().map(|(name, _)| folder.path(name)));
    // The archive cannot be in a folder that is yet to be made.
    let mut outputs = Vec::from_iter(paths.iter().map(PathBuf::as_path));
    outputs.retain(|path| path.parent().is_some_and(Path::exists));
    outputs.push(zip);
    file::refuse_clashes(&[], &outputs)
}

fn warn_of_bad_package_name(folder: &ResultFolder) -> Result<()> {
    if !kattis::is_short_name(&folder.path(".").canonicalize()?) {
        note(
            "warning: Kattis names a problem after its folder, \
             and allows only lower-case letters and digits",
        );
    }
    Ok(())
}

fn table(problem: &Problem, tests: &[suite::Test]) -> String {
    let heading = if problem.holds_one_case() {
        "     size  answer"
    } else {
        "boards  pairs  longest answer"
    };
    let row = |(suite::Test { name, test_file }, number): (&suite::Test, u32)| {
        let facts = match test_file.size() {
            Size::Counts { boards, pairs } => {
                format!("{boards:6} {pairs:6} {:15}", test_file.most_segments())
            }
            Size::OneBoard { width, height } => {
                let answer = String::from_utf8_lossy(test_file.right.trim_ascii());
                format!("{:>9} {answer:>7}", format!("{width}x{height}"))
            }
        };
        format!("{number:4}  {name:18} {facts}\n")
    };
    format!("test  {:18} {heading}\n{}", "holds", String::from_iter(tests.iter().zip(1..).map(row)))
}

/// Its entries carry a fixed date, so the same suite gives the same bytes.
fn archive(contents: &[suite::File], seed: u64) -> Result<Vec<u8>> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    zip.set_comment(format!("minlink suite, seed {seed}"))?;
    for (name, bytes) in contents {
        zip.start_file_from_path(name, SimpleFileOptions::default())?;
        zip.write_all(bytes)?;
    }
    Ok(zip.finish()?.into_inner())
}
