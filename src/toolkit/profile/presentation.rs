//! The findings in words and tables, the same on the terminal and in the report.

use std::fmt;

use super::curve::{Curve, Dimension};
use super::findings::{Cost, Failure, Findings, Run, Stage, Worst, name};
use super::growth::{Growth, Trend};
use super::scope::{Size, cells};
use super::start_up::StartUp;
use crate::toolkit::judge::verdict::Verdict;
use crate::toolkit::output::report::figures::{self, printable, seconds, shortened};
use crate::toolkit::output::report::table::Column::{Number, Text};
use crate::toolkit::output::report::table::Table;
use crate::toolkit::output::wording::counted;

/// A limit is placed no further out than this many times the cells that were measured.
const FURTHEST_EXTRAPOLATION: f64 = 100.0;
const LONGEST_CAUSE: usize = 300;

/// What a run uses.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Resource {
    Time,
    Memory,
}

impl Resource {
    pub fn trend(self, curve: &Curve, start_up: &StartUp) -> Trend {
        match self {
            Self::Time => curve.time(start_up),
            Self::Memory => curve.memory(start_up),
        }
    }

    pub fn figure(self, amount: f64) -> String {
        match self {
            Self::Time => seconds(amount),
            Self::Memory => figures::bytes(amount as u64),
        }
    }

    fn name(self) -> &'static str {
        match self {
            Self::Time => "time",
            Self::Memory => "memory",
        }
    }
}

impl Dimension {
    pub(super) fn description(self) -> &'static str {
        match self {
            Self::Size => "board size",
            Self::Pairs => "pairs per board",
            Self::Boards => "boards per file",
        }
    }
}

impl fmt::Display for Findings<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "{}", printable(&self.verdict()))?;
        let Some(start_up) = self.start_up.as_ref().filter(|_| !self.has_failed()) else {
            return Ok(());
        };
        writeln!(f)?;
        self.conclusions(start_up).iter().try_for_each(|sentence| writeln!(f, "{sentence}"))?;
        write!(f, "\n{}", self.table(Dimension::Size, start_up))?;
        self.worst.iter().try_for_each(|worst| writeln!(f, "\n{}", worst.description()))
    }
}

impl Findings<'_> {
    pub(super) fn verdict(&self) -> String {
        let (runs, seed) = (counted(self.runs.len() as u64, "run"), self.plan.seed);
        match &self.failure {
            Some(failure) => {
                format!("{}, with seed {seed}: {}", failure.headline(), failure.cause())
            }
            None if self.start_up.is_none() => "No run reached its end.".into(),
            None => format!("No wrong answer in {runs}, with seed {seed}."),
        }
    }

    pub fn warnings(&self) -> Vec<String> {
        let unfinished = "the profile did not finish; this is what it had measured".to_owned();
        let overload = self.overload.as_ref().map(|failure| {
            let (headline, cause) = (failure.headline(), failure.cause());
            format!("not counted, since the judge sends no such file: {headline}: {cause}")
        });
        (!self.is_finished).then_some(unfinished).into_iter().chain(overload).collect()
    }

    /// Start-up, growth and limits, a sentence for each.
    pub(super) fn conclusions(&self, start_up: &StartUp) -> Vec<String> {
        let mut sentences = vec![format!(
            "Start-up takes {} ± {} of CPU time and {}. Growth is measured beyond that.",
            seconds(start_up.cpu_s.median),
            seconds(start_up.cpu_s.mad),
            figures::bytes(start_up.rss_bytes.median as u64),
        )];
        for dimension in Dimension::ALL {
            sentences.extend(self.growth(Resource::Time, dimension, start_up).map(|it| it.1));
        }
        let memory = Dimension::ALL.map(|it| self.growth(Resource::Memory, it, start_up));
        let mut memory = Vec::from_iter(memory.into_iter().flatten());
        // That memory does not grow is worth saying only once.
        memory.retain(|(growth, _)| !matches!(growth, Growth::Flat | Growth::Unmeasured));
        if memory.is_empty() {
            memory.extend(self.growth(Resource::Memory, Dimension::Size, start_up));
        }
        sentences.extend(memory.into_iter().map(|(_, sentence)| sentence));
        sentences.extend([Resource::Time, Resource::Memory].map(|it| self.limit(it, start_up)));
        sentences
    }

    /// The growth on the family that has most to tell, which among equals is the slowest.
    fn growth(
        &self,
        resource: Resource,
        dimension: Dimension,
        start_up: &StartUp,
    ) -> Option<(Growth, String)> {
        let trends = self.curves_in_order(dimension).map(|it| (it, resource.trend(it, start_up)));
        let (curve, trend) = trends.min_by_key(|(_, trend)| match trend.growth {
            Growth::Exponential => 0,
            // Among many boards or pairs, a leap is more likely one hard case than a trend.
            Growth::Abrupt if dimension == Dimension::Size => 1,
            Growth::Power => 2,
            Growth::Noisy => 3,
            Growth::Abrupt => 4,
            Growth::Flat => 5,
            // For time, the slowest family decides between the two.
            Growth::Unmeasured => 5 + u8::from(resource == Resource::Memory),
        })?;
        let (what, unit, family) = (resource.name(), dimension.unit(), name(curve.family));
        let exponent = exponent(&trend)
            .map(|(it, margin)| format!("{unit}^{it} (± {margin})"))
            .unwrap_or_default();
        let words = match trend.growth {
            Growth::Power => {
                format!("{what} grows as {exponent} on {family} boards, which is {}", words(&trend))
            }
            Growth::Exponential => {
                let [start, end] = trend.steep_rise().expect("that is what shows it");
                let (from, to) = (resource.figure(start.y), resource.figure(end.y));
                let over = if end.is_lower_bound { "over " } else { "" };
                format!(
                    "{what} grows exponentially on {family} boards: from {from} at {} {unit} to {over}{to} at {}",
                    start.x, end.x
                )
            }
            Growth::Abrupt => {
                let last = trend.samples[trend.samples.len() - 1];
                let (amount, x) = (resource.figure(last.y), last.x);
                format!(
                    "{what} leaps to over {amount} at {x} {unit} on {family} boards, too abruptly to fit"
                )
            }
            Growth::Noisy => {
                format!(
                    "{what} is too noisy to tell: {exponent} on {family} boards; try a longer --for"
                )
            }
            Growth::Flat => format!(
                "{what} hardly rises above start-up and fixed costs: it is too flat to tell how it grows"
            ),
            Growth::Unmeasured => format!("{what} has too few runs to tell; try a longer --for"),
        };
        Some((trend.growth, format!("With {}, {words}.", dimension.description())))
    }

    /// Where the first family passes the judge's limit on `resource`.
    fn limit(&self, resource: Resource, start_up: &StartUp) -> String {
        let (scope, what) = (&self.plan.scope, resource.name());
        let limit = format!("The {what} limit of {}", resource.figure(self.allowance(resource)));
        let sizes = self.curves_of(Dimension::Size);
        let sizes = sizes.filter_map(|it| Some((self.size_at_limit(it, resource, start_up)?, it)));
        let file = match resource {
            Resource::Time => {
                let (boards, pairs) = (scope.boards as u64, scope.pairs as u64);
                format!("a file of {} and {}", counted(boards, "board"), counted(pairs, "pair"))
            }
            Resource::Memory => "one board".into(),
        };
        let is_whole = |curve: &Curve| {
            let last = resource.trend(curve, start_up).samples.pop();
            last.is_some_and(|last| last.x == cells(scope.max_size) as f64 && !last.is_lower_bound)
        };
        let first = sizes.min_by_key(|&(size, _)| cells(size));
        let place = |(at, curve): (Size, &Curve)| {
            format!("about {} on {} boards", size(at), name(curve.family))
        };
        if let Some(first) = first.filter(|&(at, _)| cells(at) <= cells(scope.max_size)) {
            return format!("{limit} is exceeded by {file} from {}.", place(first));
        }
        // The curves are of one board, and miss what builds up over a file.
        let verdict =
            if resource == Resource::Time { Verdict::TimeLimit } else { Verdict::MemoryLimit };
        let mut finals = self.runs.iter().filter(|run| run.stage == Stage::Finals);
        if let Some(family) =
            finals.find_map(|run| run.family.filter(|_| run.verdict == Some(verdict)))
        {
            let (largest, family) = (size(scope.max_size), name(family));
            return format!("{limit} is exceeded by a whole file of {family} boards of {largest}.");
        }
        let holds = match self.curves_of(Dimension::Size).all(is_whole) {
            true => format!("{limit} holds up to {} on every family", size(scope.max_size)),
            false => format!("{limit} holds on every family as far as it was measured"),
        };
        match first {
            Some(first) => {
                format!("{holds}; by extrapolation, {file} exceeds it from {}.", place(first))
            }
            None => holds + ".",
        }
    }

    /// The judge's limit, in seconds or bytes.
    fn allowance(&self, resource: Resource) -> f64 {
        let limits = &self.plan.submission.limits;
        let limit = match resource {
            Resource::Time => limits.cpu.map(|time| time.as_secs_f64()),
            Resource::Memory => limits.memory.map(|bytes| bytes as f64),
        };
        limit.unwrap_or(f64::INFINITY)
    }

    /// What a point of a curve over sizes may use beyond start-up, for the judge's file to stay within the limit.
    pub(super) fn allowance_per_board(&self, resource: Resource, start_up: &StartUp) -> f64 {
        let limit = self.allowance(resource);
        match resource {
            Resource::Time => (limit - start_up.cpu_s.median) / self.plan.scope.boards as f64,
            Resource::Memory => limit - start_up.rss_bytes.median,
        }
    }

    fn size_at_limit(&self, curve: &Curve, resource: Resource, start_up: &StartUp) -> Option<Size> {
        let trend = resource.trend(curve, start_up);
        let cells = trend.reaches(self.allowance_per_board(resource, start_up))?;
        let is_near = cells <= FURTHEST_EXTRAPOLATION * trend.samples.last()?.x;
        is_near.then(|| self.plan.scope.size_of(cells))
    }

    /// The curves over `dimension`, from the slowest family to the quickest.
    fn curves_in_order(&self, dimension: Dimension) -> impl Iterator<Item = &Curve> {
        self.slowest_first().into_iter().filter_map(move |by_size| {
            self.curves_of(dimension).find(|curve| curve.family == by_size.family)
        })
    }

    /// A row for each family.
    pub(super) fn table(&self, dimension: Dimension, start_up: &StartUp) -> Table {
        let columns = [
            Text("family"),
            Text("time"),
            Number("exponent"),
            Number("up to"),
            Number("on"),
            Number("takes"),
            Number("time limit at"),
            Text("memory"),
            Number("memory limit at"),
        ];
        let line = |curve: &Curve| {
            let (time, memory) = (curve.time(start_up), curve.memory(start_up));
            let last = time.samples.last()?;
            let shape = curve.points.iter().find(|it| dimension.of(it.shape) == last.x)?.shape;
            let limits = [Resource::Time, Resource::Memory].map(|resource| {
                self.size_at_limit(curve, resource, start_up)
                    .filter(|_| dimension == Dimension::Size)
            });
            let largest = cells(self.plan.scope.max_size);
            let is_over = limits.iter().flatten().any(|&size| cells(size) <= largest);
            let [time_limit, memory_limit] = limits.map(|at| at.map(size).unwrap_or_default());
            let cells = [
                name(curve.family),
                words(&time).into(),
                exponent(&time).map(|(it, margin)| format!("{it} ± {margin}")).unwrap_or_default(),
                match dimension {
                    Dimension::Size => size(shape.size),
                    _ => last.x.to_string(),
                },
                if dimension == Dimension::Size { String::new() } else { size(shape.size) },
                match (last.is_lower_bound, last.is_clear) {
                    (true, _) => format!("over {}", seconds(last.y)),
                    (_, true) => seconds(last.y),
                    (_, false) => "unclear".into(),
                },
                time_limit,
                words(&memory).into(),
                memory_limit,
            ];
            Some((cells, is_over))
        };
        Table::new(columns, self.curves_in_order(dimension).filter_map(line))
    }
}

fn size((width, height): Size) -> String {
    format!("{width}×{height}")
}

/// The exponent and its margin. That is rounded up, so that it never reads as zero.
fn exponent(trend: &Trend) -> Option<(String, String)> {
    let line = trend.line.filter(|_| matches!(trend.growth, Growth::Power | Growth::Noisy))?;
    let margin = (line.margin * 10.0).ceil().max(1.0) / 10.0;
    Some((format!("{:.1}", line.slope), format!("{margin:.1}")))
}

/// Lesser terms pull an exponent down, so each power's range reaches further below it than above.
fn words(trend: &Trend) -> &'static str {
    match (trend.growth, trend.line.map_or(0.0, |line| line.slope)) {
        (Growth::Unmeasured, _) => "too few runs",
        (Growth::Flat, _) => "flat",
        (Growth::Noisy, _) => "too noisy",
        (Growth::Abrupt, _) => "abrupt",
        (Growth::Exponential, _) => "exponential",
        (Growth::Power, ..0.7) => "less than linear",
        (Growth::Power, ..1.25) => "linear",
        (Growth::Power, ..1.65) => "more than linear",
        (Growth::Power, ..2.25) => "quadratic",
        (Growth::Power, ..2.6) => "more than quadratic",
        (Growth::Power, ..3.25) => "cubic",
        (Growth::Power, _) => "more than cubic",
    }
}

impl Failure {
    fn headline(&self) -> String {
        let Run { verdict, family, boards, pairs, .. } = self.run;
        let verdict = verdict.expect("a failure has a verdict");
        let board = family.map_or("board".into(), |family| format!("{} board", name(family)));
        let (boards, pairs) = (counted(boards as u64, &board), counted(pairs as u64, "pair"));
        format!(
            "{verdict} ({}) on {boards} of {} with {pairs}",
            verdict.meaning(),
            size(self.run.size)
        )
    }

    fn cause(&self) -> String {
        let hint = match (self.hint, self.run.verdict) {
            (Some(hint), _) => format!(" (hint: {hint})"),
            (_, Some(Verdict::PresentationError)) => " (--lenient accepts that)".into(),
            _ => String::new(),
        };
        shortened(&self.judgement.cause(), LONGEST_CAUSE) + &hint
    }
}

impl Worst {
    pub(super) fn description(&self) -> String {
        let size = self.file.size();
        let file = format!(
            "The worst input {} {size}",
            if self.file.problem.holds_one_case() { "is" } else { "has" }
        );
        let estimate = seconds(self.estimate_s);
        let Some(cost) = self.cost else {
            return format!("{file}. It was not run whole; its first pair suggests {estimate}.");
        };
        let mut text = format!("{file}, and takes {}.", cost.description());
        if cost.run.is_cut_short && self.estimate_s > cost.cpu_s.median {
            text += &format!(" Its first pair suggests at least {estimate} for the whole.");
        }
        if let Some((family, other)) = self.slowest_family {
            let (family, times) =
                (name(family), figures::ratio(cost.cpu_s.median / other.cpu_s.median));
            text += &format!(
                " The slowest family's file, of {family} boards, takes {}",
                other.description()
            );
            text += &match (cost.run.is_cut_short, other.run.is_cut_short) {
                (_, true) => ".".into(),
                (true, false) => format!(", so the worst costs over {times} as much."),
                (false, false) => format!(", so the worst costs {times} as much."),
            };
        }
        text
    }
}

impl Cost {
    fn description(&self) -> String {
        let over = if self.run.is_cut_short { "over " } else { "" };
        let verdict = self.run.verdict.map_or("stopped", Verdict::code);
        let memory = figures::bytes(self.run.usage.peak_rss_bytes);
        format!("{over}{} and {memory} ({verdict})", seconds(self.cpu_s.median))
    }
}
