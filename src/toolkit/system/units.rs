//! Quantities as users write them: `10G`, `30s`, `75x75`, `30%` and `2..12`.
//!
//! Decimals are read as integers, so that no value depends on rounding.

use std::ops::RangeInclusive;
use std::time::Duration;

use crate::board::checked_size;

/// A value, or what was expected in its place.
type Parsed<T> = Result<T, String>;

/// A count of bytes, such as `4096`, `256M` or `1.5GiB`. Every unit is a power of 1024.
pub(crate) fn bytes(text: &str) -> Parsed<u64> {
    let (number, unit) = split_unit(text);
    let unit = unit.to_ascii_uppercase();
    let is_unit = |prefix: &str| {
        unit.strip_prefix(prefix).is_some_and(|rest| ["", "B", "IB"].contains(&rest))
    };
    let power = ["", "K", "M", "G", "T"].into_iter().position(is_unit);
    let bytes = power.and_then(|power| scaled(number, 1 << (10 * power)));
    bytes
        .filter(|&bytes| bytes > 0)
        .ok_or_else(|| "expected a size above zero, such as 4096, 256M or 10G".into())
}

/// [`bytes`] that a program could run in. Judges state theirs in megabytes, so `256` is a slip.
pub(crate) fn memory_limit(text: &str) -> Parsed<u64> {
    let limit = bytes(text)?;
    if limit < 1 << 20 {
        return Err(
            "expected at least 1M; a bare number is bytes, so add a unit, as in 256M".into()
        );
    }
    Ok(limit)
}

/// A time, such as `500ms`, `2.5s`, `10m` or `1h`. A bare number is seconds.
///
/// `humantime` knows the units. The number is read here, since `humantime` refuses
/// `.5s`, and any fraction of an hour that is not whole seconds.
pub(crate) fn duration(text: &str) -> Parsed<Duration> {
    const DAY: Duration = Duration::from_hours(24);
    let (number, unit) = split_unit(text);
    let one = humantime::parse_duration(&format!("1{}", if unit.is_empty() { "s" } else { unit }));
    // `256M` is a size given to the wrong flag, not months.
    let one = one.ok().filter(|&one| one <= DAY && unit.chars().all(char::is_alphabetic));
    let microseconds = one.and_then(|one| scaled(number, one.as_micros() as u64));
    let time = microseconds.filter(|&time| time > 0).map(Duration::from_micros);
    time.ok_or_else(|| "expected a time above zero, such as 500ms, 30s, 10m or 1h".into())
}

/// A percentage, as `5%` or `5`, as a share.
pub(crate) fn percentage(text: &str) -> Parsed<f64> {
    let percent = text.trim_end_matches('%').parse().ok();
    let percent = percent.filter(|percent| (0.0..f64::INFINITY).contains(percent));
    percent.map(|percent| percent / 100.0).ok_or_else(|| "expected a percentage, such as 5%".into())
}

/// A board's width and height, as `75x75`, or `75` for both.
pub(crate) fn size(text: &str) -> Parsed<(u16, u16)> {
    let (width, height) = split_sides(text);
    checked_size(count(width)?, count(height)?).map_err(|error| error.to_string())
}

/// A [`size`] in which each side may be a range, as in `2..12x2..12`: the widths and the heights.
pub(crate) fn size_ranges(text: &str) -> Parsed<(RangeInclusive<u16>, RangeInclusive<u16>)> {
    let (widths, heights) = split_sides(text);
    let widths = counts(widths)?;
    let heights = counts(heights)?;
    let check = |width, height| checked_size(width, height).map_err(|error| error.to_string());
    let (least_width, least_height) = check(*widths.start(), *heights.start())?;
    let (most_width, most_height) = check(*widths.end(), *heights.end())?;
    Ok((least_width..=most_width, least_height..=most_height))
}

/// A whole number, or a range of them with both ends included.
pub(crate) fn counts(text: &str) -> Parsed<RangeInclusive<u64>> {
    range(text, count)
}

/// A share, as `0.3` or `30%`, or a range of them. It is counted in thousandths, up to 1000.
pub(crate) fn thousandths(text: &str) -> Parsed<RangeInclusive<u64>> {
    range(text, |end| {
        let thousandths = match end.strip_suffix('%') {
            Some(percent) => scaled(percent, 10),
            // In `10..50%` the sign serves both ends.
            None if text.ends_with('%') && !end.contains('.') => scaled(end, 10),
            None => scaled(end, 1000),
        };
        let share = thousandths.filter(|&thousandths| thousandths <= 1000);
        share.ok_or_else(|| "expected a share from 0 to 1, such as 0.3 or 30%".into())
    })
}

/// Reads `LOW..HIGH`, or one value that is both ends.
fn range<T: PartialOrd>(
    text: &str,
    parse: impl Fn(&str) -> Parsed<T>,
) -> Parsed<RangeInclusive<T>> {
    let (low, high) = text.split_once("..").unwrap_or((text, text));
    let range = parse(low)?..=parse(high.strip_prefix('=').unwrap_or(high))?;
    if range.is_empty() { Err(format!("the range {text} runs backwards")) } else { Ok(range) }
}

fn count(text: &str) -> Parsed<u64> {
    text.parse().map_err(|_| format!("expected a whole number, found {text:?}"))
}

fn split_sides(text: &str) -> (&str, &str) {
    text.split_once(['x', 'X', '×']).unwrap_or((text, text))
}

fn split_unit(text: &str) -> (&str, &str) {
    let (number, unit) = text.split_at(text.find(char::is_alphabetic).unwrap_or(text.len()));
    (number.trim_end(), unit)
}

/// A decimal times `scale`, rounded down.
fn scaled(decimal: &str, scale: u64) -> Option<u64> {
    let (whole, fraction) = decimal.split_once('.').unwrap_or((decimal, ""));
    let digits: u128 = format!("{whole}{fraction}").parse().ok()?;
    let divisor = 10u128.checked_pow(fraction.len().try_into().ok()?)?;
    (digits.checked_mul(scale.into())? / divisor).try_into().ok()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn units_scale_exactly() {
        assert_eq!(
            ["7", "2k", "256MB", "1.5GiB"].map(bytes),
            [7, 2048, 256 << 20, 3 << 29].map(Ok)
        );
        let times = [500, 2_500, 3_000, 600_000].map(|time| Ok(Duration::from_millis(time)));
        assert_eq!(["500ms", "2.5s", "3", "10m"].map(duration), times);
        let times = [500, 3_600, 90_000, 2_000].map(|time| Ok(Duration::from_millis(time)));
        assert_eq!([".5s", "0.001h", "1.5min", "2 s"].map(duration), times);
        assert!(duration("256M").is_err() && duration("2h30m").is_err());
        for bad in ["", "0", "-1", "G", "1Q", "1.2.3", "99999999999999999999999T"] {
            assert!(bytes(bad).is_err() && duration(bad).is_err(), "{bad}");
        }
    }

    #[test]
    fn sizes_and_ranges_are_checked() {
        assert_eq!(["3x4", "75"].map(size), [Ok((3, 4)), Ok((75, 75))]);
        assert_eq!(size_ranges("2..12x7"), Ok((2..=12, 7..=7)));
        for bad in ["0x3", "3x", "5..2x3", "1..65536x1", "9000x9000", "2x2x2"] {
            assert!(size_ranges(bad).is_err(), "{bad}");
        }
    }

    #[test]
    fn a_share_is_a_fraction_or_a_percentage() {
        for text in ["0.1..0.5", "10%..50%", "10..50%", "0.1..50%", ".1...5"] {
            assert_eq!(thousandths(text), Ok(100..=500), "{text}");
        }
        assert_eq!(thousandths("0..50%"), Ok(0..=500));
        assert!(thousandths("30").is_err() && thousandths("101%").is_err());
    }
}
