//! The section of a feedback page that says what is wrong with a program's answers.

use maud::{Markup, html};

use crate::problem::Wording;
use crate::toolkit::grade::diagnosis::{Diagnosis, Likeness};
use crate::toolkit::grade::outcome::TestedProgram;
use crate::toolkit::output::report::figures;
use crate::toolkit::output::wording::counted;

/// `None` unless the program printed wrong answers that could be read.
pub(super) fn section(program: &TestedProgram, wording: Wording) -> Option<Markup> {
    if program.has_only_wrong_words() {
        return Some(html! { p.warning {
            b { "Wording." } " Every number that your program printed is right, but the words around "
            "them are not. Compare your output with the right one below, letter by letter."
        } });
    }
    let diagnosis = &program.diagnosis;
    (diagnosis.wrong_answers() > 0).then(|| {
        html! {
            (known_flaws(diagnosis))
            (kinds_of_wrong_answers(diagnosis, wording))
        }
    })
}

fn known_flaws(diagnosis: &Diagnosis) -> Markup {
    let pairs = counted(diagnosis.pairs, "pair");
    match (&diagnosis.flaws[..], diagnosis.likeness) {
        ([], None) => html! {
            p { "Your answers match no known mistake closely enough to name it. The input below is the place to start." }
        },
        ([], Some(Likeness { flaw, explained, wrong, .. })) => html! {
            p {
                "Your answers match no known mistake exactly, but there is a likeness. On a sample of the tests your program gives "
                (counted(wrong, "wrong answer")) ", and one with this mistake gives " (figures::count(explained))
                " of them too. Yours may have a form of it, or another mistake as well."
            }
            p.warning { b { "Like " (flaw.name) } ". " (flaw.advice) }
        },
        (flaws, _) => html! {
            p {
                "On all " (pairs) " compared, your program answers exactly as one with "
                @if flaws.len() == 1 { "this mistake does." } @else { "any of these mistakes does, so look for each." }
            }
            @for flaw in flaws { p.warning { b { (flaw.name) } ". " (flaw.advice) } }
        },
    }
}

fn kinds_of_wrong_answers(diagnosis: &Diagnosis, wording: Wording) -> Markup {
    let unit = wording.unit();
    let missed = match wording {
        Wording::Sentences => "of “impossible” where there is a path",
        Wording::Segments | Wording::Turns => "of “-1” where there is a path",
        Wording::WithinTurns(_) => "of “NO” where so few turns are enough",
    };
    let invented = match wording {
        Wording::Sentences => "with a number where there is no path",
        Wording::Segments | Wording::Turns => "other than “-1” where there is no path",
        Wording::WithinTurns(_) => "of “YES” where they are not enough",
    };
    let kinds = [
        (diagnosis.too_many, format!("with too many {unit}s, so a better path was missed")),
        (
            diagnosis.too_few,
            format!("with too few {unit}s, so a path crossed a piece or was miscounted"),
        ),
        (diagnosis.missed_paths, missed.into()),
        (diagnosis.false_paths, invented.into()),
    ];
    html! {
        p { "In all, of " (counted(diagnosis.pairs, "pair")) ", it got " (figures::count(diagnosis.wrong_answers())) " wrong:" }
        ul { @for (count, kind) in kinds { @if count > 0 { li { (counted(count, "answer")) " " (kind) } } } }
    }
}
