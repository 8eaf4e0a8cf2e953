//! `minlink suite`

use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::Result;
use indicatif::HumanBytes;

use super::console::{note, print};
use crate::output::file::{self, FolderLock, OutputFile};
use crate::stress::{kattis, suite};

const EXAMPLES: &str = "\
The tests catch every flaw of `minlink flaw list`, in all eight orientations, whatever the seed.

Examples:
  minlink suite --dir tests
  minlink suite --dir thegame --format kattis --seed 2718";

/// Write a judge-ready test set, with answers
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Args {
    /// The folder to write to; files of the same names are replaced
    #[arg(long, value_name = "DIR")]
    dir: PathBuf,
    /// Decides the boards of most files; choose your own to keep them secret
    #[arg(long, value_name = "S", default_value_t = 1)]
    seed: u64,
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

pub(super) fn run(args: Args) -> Result<ExitCode> {
    let tests = suite::tests(args.seed);
    let contents = match args.format {
        Format::Plain => suite::plain_files(&tests),
        Format::Kattis => kattis::files(&tests),
    };
    // Two suites at once could leave one's inputs with the other's answers.
    let _lock = FolderLock::take(&args.dir)?;
    let mut files = Vec::new();
    for (name, bytes) in &contents {
        let path = args.dir.join(name);
        file::prepare_derived_path(&path)?;
        files.push(OutputFile::holding(&path, bytes)?);
    }
    file::commit(files)?;

    if args.format == Format::Kattis && !kattis::is_short_name(&args.dir.canonicalize()?) {
        note(
            "warning: Kattis names a problem after its folder, and allows only lower-case letters and digits",
        );
    }
    let mut text = format!("test  {:18} boards  pairs  longest answer\n", "holds");
    for (suite::Test { name, test_file }, number) in tests.iter().zip(1..) {
        let (boards, pairs, longest) =
            (test_file.cases.len(), test_file.pairs(), test_file.most_segments);
        text += &format!("{number:4}  {name:18} {boards:6} {pairs:6} {longest:15}\n");
    }
    let size = HumanBytes(contents.iter().map(|(_, bytes)| bytes.len() as u64).sum());
    print(format_args!(
        "{text}\nWrote {} tests ({size}) with seed {} to {}.\n",
        tests.len(),
        args.seed,
        args.dir.display()
    ))?;
    Ok(ExitCode::SUCCESS)
}
