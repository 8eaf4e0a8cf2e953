//! From values to pixels, with ticks at round values.

use maud::{Markup, html};

/// More labels than this would touch.
const MOST_TICKS: usize = 6;

pub(crate) struct Axis {
    /// Rising; the first and last are the axis's ends.
    ticks: Vec<f64>,
    scale: fn(f64) -> f64,
    /// Where the two ends are drawn.
    pixels: (i32, i32),
}

impl Axis {
    /// A logarithmic axis between powers of ten that enclose `values`.
    pub fn log(values: impl IntoIterator<Item = f64>, pixels: (i32, i32)) -> Self {
        let exponents = values.into_iter().filter(|value| value.is_normal()).map(f64::log10);
        let exponents = Vec::from_iter(exponents);
        let low = exponents.iter().map(|exponent| exponent.floor() as i32).min().unwrap_or(0);
        let high = exponents.iter().map(|exponent| exponent.ceil() as i32).max().unwrap_or(1);
        let ticks = (low..=high.max(low + 1)).map(|exponent| 10f64.powi(exponent)).collect();
        Self { ticks, scale: f64::log10, pixels }
    }

    /// A linear axis from zero to at least `most`, ticked at whole numbers.
    pub fn linear(most: f64, pixels: (i32, i32)) -> Self {
        let intervals = |step: f64| (most / step).ceil().max(1.0) as usize;
        let mut steps =
            (0..).flat_map(|exponent| [1.0, 2.0, 5.0].map(|x| x * 10f64.powi(exponent)));
        let step = steps.find(|&step| intervals(step) < MOST_TICKS).expect("steps keep growing");
        let ticks = (0..=intervals(step)).map(|i| i as f64 * step).collect();
        Self { ticks, scale: std::convert::identity, pixels }
    }

    /// The pixel at which `value` is drawn. One beyond the axis is drawn at its end.
    pub fn place(&self, value: f64) -> i32 {
        let [low, high, value] = [self.ticks[0], self.end(), value].map(self.scale);
        let share = ((value - low) / (high - low)).clamp(0.0, 1.0);
        self.pixels.0 + (share * f64::from(self.pixels.1 - self.pixels.0)).round() as i32
    }

    pub fn end(&self) -> f64 {
        self.ticks[self.ticks.len() - 1]
    }

    /// Draws the axis below a plot that spans `top` to `bottom`.
    pub fn horizontal(
        &self,
        top: i32,
        bottom: i32,
        label: &str,
        text: fn(f64) -> String,
    ) -> Markup {
        html! {
            @for (x, text) in self.labels(text) {
                line.grid x1=(x) x2=(x) y1=(top) y2=(bottom + 3) {}
                text.faint.middle x=(x) y=(bottom + 16) { (text) }
            }
            text.faint.middle x=(self.middle()) y=(bottom + 33) { (label) }
        }
    }

    /// Draws the axis to the left of a plot that spans `left` to `right`.
    pub fn vertical(&self, left: i32, right: i32, label: &str, text: fn(f64) -> String) -> Markup {
        html! {
            @for (y, text) in self.labels(text) {
                line.grid x1=(left - 3) x2=(right) y1=(y) y2=(y) {}
                text.faint.end x=(left - 6) y=(y + 4) { (text) }
            }
            text.faint.middle transform={ "translate(11 " (self.middle()) ") rotate(-90)" } { (label) }
        }
    }

    fn middle(&self) -> i32 {
        self.pixels.0.midpoint(self.pixels.1)
    }

    /// Each tick's place and label. Where there are many, some have an empty label.
    fn labels(&self, text: fn(f64) -> String) -> impl Iterator<Item = (i32, String)> {
        let stride = self.ticks.len().div_ceil(MOST_TICKS);
        self.ticks.iter().enumerate().map(move |(index, &tick)| {
            let label =
                if index % stride == 0 { without_spare_zeros(&text(tick)) } else { String::new() };
            (self.place(tick), label)
        })
    }
}

/// Drops the zeros that end the decimals of a figure, so that `1.50 k` becomes `1.5 k`.
fn without_spare_zeros(figure: &str) -> String {
    let Some((whole, rest)) = figure.split_once('.') else { return figure.into() };
    let unit = rest.trim_start_matches(|letter: char| letter.is_ascii_digit());
    let decimals = rest[..rest.len() - unit.len()].trim_end_matches('0');
    let point = if decimals.is_empty() { "" } else { "." };
    format!("{whole}{point}{decimals}{unit}")
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::toolkit::output::report::figures::amount;

    #[test]
    fn a_log_axis_gives_each_decade_equal_room() {
        let axis = Axis::log([250.0, 0.0, 42_000.0], (0, 300));
        let labels = [(0, "100"), (100, "1 k"), (200, "10 k"), (300, "100 k")];
        assert_eq!(Vec::from_iter(axis.labels(amount)), labels.map(|(x, text)| (x, text.into())));
        assert_eq!(axis.place(0.0), 0);
        assert_eq!(Axis::log([10.0], (0, 300)).ticks, [10.0, 100.0]);
    }

    #[test]
    fn a_label_keeps_its_value() {
        let axis = Axis::log([0.001, 10.0], (0, 400));
        let labels = Vec::from_iter(axis.labels(amount).map(|(_, label)| label));
        assert_eq!(labels, ["0.001", "0.01", "0.1", "1", "10"]);
        let figures = ["1.05 s", "1.50 k", "100 ms", "20.0×", "0.00"];
        assert_eq!(figures.map(without_spare_zeros), ["1.05 s", "1.5 k", "100 ms", "20×", "0"]);
    }

    #[test]
    fn a_linear_axis_has_round_ticks_and_may_run_upwards() {
        let axis = Axis::linear(64.0, (200, 0));
        assert_eq!(axis.ticks, [0.0, 20.0, 40.0, 60.0, 80.0]);
        assert_eq!(axis.place(60.0), 50);
    }
}
