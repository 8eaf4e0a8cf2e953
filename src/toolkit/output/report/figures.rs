//! Numbers and names as people read them.

pub(crate) fn seconds(seconds: f64) -> String {
    scaled(seconds * 1e9, 1000.0, &[" ns", " µs", " ms", " s"])
}

pub(crate) fn nanoseconds(ns: u64) -> String {
    seconds(ns as f64 / 1e9)
}

pub(crate) fn bytes(bytes: u64) -> String {
    scaled(bytes as f64, 1024.0, &[" B", " KiB", " MiB", " GiB", " TiB"])
}

/// A rate or a large count, as `1.5 M`.
pub(crate) fn amount(amount: f64) -> String {
    scaled(amount, 1000.0, &["", " k", " M", " G"])
}

pub(crate) fn ratio(ratio: f64) -> String {
    format!("{}×", three_digits(ratio))
}

pub(crate) fn percent(share: f64) -> String {
    format!("{:.0}%", share * 100.0)
}

/// An exact count, as `1,500,000`.
pub(crate) fn count(count: u64) -> String {
    indicatif::HumanCount(count).to_string()
}

/// `text` on one line. A character that steers a terminal, or is illegal in XML, is replaced by
/// an escape such as `\n` or `\u{1b}`.
pub(crate) fn printable(text: &str) -> String {
    escape_controls(text, &[])
}

/// [`printable`] for text of several lines, which keeps its line ends and tabs.
pub(crate) fn printable_lines(text: &str) -> String {
    escape_controls(text, &['\n', '\t'])
}

fn escape_controls(text: &str, kept: &[char]) -> String {
    let mut escaped = String::with_capacity(text.len());
    for character in text.chars() {
        if character.is_control() && !kept.contains(&character) {
            escaped.extend(character.escape_default());
        } else {
            escaped.push(character);
        }
    }
    escaped
}

/// `text`, without its middle if it has more than `most` characters.
pub(crate) fn shortened(text: &str, most: usize) -> String {
    let mut characters = Vec::from_iter(printable(text).chars());
    if characters.len() > most {
        characters.splice(most / 2..characters.len() - (most - 1) / 2, ['…']);
    }
    String::from_iter(characters)
}

/// `value` in the first of `units` that keeps it below a thousand. Each is `step` times the last.
fn scaled(value: f64, step: f64, units: &[&str]) -> String {
    match units {
        [_, larger @ ..] if value >= 999.5 && !larger.is_empty() => {
            scaled(value / step, step, larger)
        }
        _ => three_digits(value) + units[0],
    }
}

/// `value` in three digits, such as `12.3` or `0.12`, or in more if it is very large or very small.
fn three_digits(value: f64) -> String {
    let mut decimals = usize::from(value < 99.95) + usize::from(value < 9.995);
    if value > 0.0 && value < 0.1 {
        // Two decimals would round a small value away.
        decimals += (-value.log10()).floor() as usize;
    }
    format!("{value:.decimals$}")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn figures_keep_three_digits() {
        let times = [2e-9, 0.001_234, 0.099_96, 0.999_6, 4321.0].map(seconds);
        assert_eq!(times, ["2.00 ns", "1.23 ms", "100 ms", "1.00 s", "4321 s"]);
        assert_eq!([12.0, 45_600.0, 7e6].map(amount), ["12.0", "45.6 k", "7.00 M"]);
        assert_eq!(bytes(100 << 20), "100 MiB");
    }

    #[test]
    fn long_names_keep_both_ends() {
        assert_eq!(shortened("submission-0042", 9), "subm…0042");
        assert_eq!(shortened("é\u{1b}", 9), r"é\u{1b}");
    }
}
