//! `minlink flaw`: lists the known flaws, runs one, or audits a set of tests against them all.

use std::io::{BufWriter, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Context, Result, bail};

use super::console::{is_closed_pipe, note, print};
use super::inputs;
use super::problem::ProblemFlag;
use super::progress::spinner;
use super::threads::Threads;
use crate::input::{Input, Source};
use crate::problem::{PROBLEMS, Problem, Reply};
use crate::toolkit::output::judge_text::JudgeText;
use crate::toolkit::output::wording::counted;
use crate::toolkit::testing::audit::{Audit, Counterexample, FlawResult};
use crate::toolkit::testing::flaw::{Flaw, searches_that_fit};

const EXAMPLES: &str = "\
Examples:
  minlink flaw list
  minlink flaw list --problem castle
  minlink flaw run memo-dfs < 1.in
  minlink flaw audit --all-orientations tests/";

/// List known mistakes (flaws), run one, or see which of them your tests catch
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Args {
    #[command(subcommand)]
    action: Action,
    #[command(flatten)]
    problem: ProblemFlag,
}

#[derive(clap::Subcommand)]
enum Action {
    /// Print each flaw's name and what it does wrong
    List,
    /// Answer an input wrongly, as a submission with this flaw would
    Run {
        /// One of the names that `flaw list` prints
        #[arg(value_name = "NAME")]
        flaw: String,
        /// The file to answer; - is standard input
        #[arg(default_value = "-")]
        input: PathBuf,
    },
    /// Say which flaws a test set catches; exit 1 if it misses any
    Audit {
        /// Files, or folders of *.in files; - is standard input
        #[arg(value_name = "INPUT", default_value = "-")]
        inputs: Vec<PathBuf>,
        /// Count a flaw as caught only if it is caught in all eight orientations, turned and mirrored
        #[arg(long)]
        all_orientations: bool,
        #[command(flatten)]
        threads: Threads,
    },
}

pub(super) fn run(args: Args) -> Result<ExitCode> {
    let problem = args.problem.get();
    match args.action {
        Action::List => {
            let lines = Flaw::all_of(problem).map(|flaw| line(flaw, flaw.summary));
            print(String::from_iter(lines))?;
        }
        Action::Run { flaw, input } => {
            let flaw = flaw_named(problem, &flaw)?;
            if let Err(error) = answer_wrongly(problem, flaw, &input)
                && !is_closed_pipe(&error)
            {
                return Err(error);
            }
        }
        Action::Audit { inputs, all_orientations, threads } => {
            let files = inputs::expand(&inputs)?;
            return audit(&files, Audit::new(problem, all_orientations), threads.count());
        }
    }
    Ok(ExitCode::SUCCESS)
}

fn flaw_named(problem: &Problem, name: &str) -> Result<&'static Flaw> {
    let find = |problem| Flaw::all_of(problem).find(|flaw| flaw.name == name);
    if let Some(flaw) = find(problem) {
        return Ok(flaw);
    }
    match PROBLEMS.iter().find(|other| find(other).is_some()) {
        Some(other) => bail!(
            "{name} is a flaw of {other}, and cannot occur in {problem}; \
             `minlink flaw list --problem {problem}` prints those that can"
        ),
        None => bail!("no flaw is named {name:?}; `minlink flaw list` prints them"),
    }
}

/// Prints what a program with `flaw` would print for `input`.
fn answer_wrongly(problem: &Problem, flaw: &Flaw, input: &Path) -> Result<()> {
    const CANNOT_WRITE: &str = "cannot write standard output";
    let mut stdout = BufWriter::new(std::io::stdout().lock());
    let mut reader = Input::of_problem(problem, Source::open(input)?, false)?.read_boards();
    let mut solver = flaw.start(problem);
    let mut text = JudgeText::default();
    while let Some(part) = reader.next_part()? {
        searches_that_fit(part.grid, 1)
            .with_context(|| format!("cannot answer board {}", part.board))?;
        let answers = Vec::from_iter(solver.answers(part.grid, part.first_pair, part.pairs, None));
        if problem.holds_one_case() {
            writeln!(stdout, "{}", problem.conventions.wording.reply(answers[0]))
                .context(CANNOT_WRITE)?;
            continue;
        }
        text.clear();
        if part.opens {
            text.open_board(part.board);
        }
        text.add_answers(part.first_pair, &answers);
        if part.closes {
            text.close_board();
        }
        stdout.write_all(text.bytes()).context(CANNOT_WRITE)?;
    }
    reader.warnings().iter().for_each(note);
    stdout.flush().context(CANNOT_WRITE)
}

fn audit(files: &[PathBuf], mut audit: Audit, threads: usize) -> Result<ExitCode> {
    let spinner = spinner("Auditing");
    let mut names = Vec::new();
    for (file, number) in files.iter().zip(1..) {
        let source = Source::open(file)?;
        let name = source.name().clone();
        let warnings = audit.examine(source, threads, |pairs| {
            let pairs = counted(pairs, "pair");
            spinner.set_message(format!("{name}, file {number} of {}: {pairs} tried", files.len()));
        })?;
        spinner.suspend(|| warnings.iter().for_each(note));
        names.push(name.to_string());
    }
    drop(spinner);
    let lines = audit.results.iter().map(|result| line(result.flaw, &fate(result, &names)));
    let lines = String::from_iter(lines);
    let caught = audit.results.iter().filter(|result| result.survivals() == 0).count();
    print(format_args!("{lines}\nCaught {caught} of {} flaws.\n", audit.results.len()))?;
    Ok(if caught == audit.results.len() { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}

/// Where a flaw was caught, or that it was not. `names` are those of the files.
fn fate(result: &FlawResult, names: &[String]) -> String {
    let orientations = result.counterexamples.len();
    match result.survivals() {
        0 => {}
        survivals if survivals == orientations => return "SURVIVES".into(),
        survivals => return format!("SURVIVES  in {survivals} of {orientations} orientations"),
    }
    let Counterexample { file, board, pair, right, given } =
        result.counterexamples[0].expect("it was caught in every orientation");
    let name = &names[file];
    if !matches!(right, Reply::Sentence(_)) {
        return format!("caught    {name}: {given} for {right}");
    }
    let short = |reply: Reply| reply.count().map_or("impossible".into(), |count| count.to_string());
    format!("caught    {name}, board {board}, pair {pair}: {} for {}", short(given), short(right))
}

/// The flaw's name, and `text` in a column that is the same for every problem.
fn line(flaw: &Flaw, text: &str) -> String {
    let all_flaws = PROBLEMS.iter().flat_map(|problem| Flaw::all_of(problem));
    let width = all_flaws.map(|flaw| flaw.name.len()).max().unwrap_or(0);
    format!("{:width$}  {text}\n", flaw.name)
}
