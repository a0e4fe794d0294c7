//! Draws a benchmark as an SVG chart, for `bench --svg` and the library. Each workload (a kind of
//! board) is a row, and each subject is a dot in that row, on a logarithmic scale of time.

use std::fmt::{self, Formatter};

use super::speed::Timings;
use crate::wording::{in_xml, time_in_words};

/// Sizes in pixels: the widths of the row labels, the plot and the legend, and a row's height.
const LEFT: f64 = 150.0;
const PLOT: f64 = 600.0;
const LEGEND: f64 = 220.0;
const ROW: usize = 24;
/// Colour-blind readers can tell these colours apart. Further entries reuse them with hollow dots.
const COLOURS: [&str; 7] =
    ["#555", "#e69f00", "#56b4e9", "#cc79a7", "#0052a2", "#009e73", "#d55e00"];

impl Timings {
    /// The times as a chart.
    pub fn to_svg(&self) -> String {
        fmt::from_fn(|f| self.write_svg(f)).to_string()
    }

    fn write_svg(&self, f: &mut Formatter) -> fmt::Result {
        let results = || self.workloads.iter().flat_map(|workload| &workload.results);
        let mut names = Vec::new();
        for timed in results() {
            if !names.contains(&&timed.name) {
                names.push(&timed.name);
            }
        }
        // The axis runs from `10^least` to `10^most` seconds, with a line at each power of ten.
        let powers = || results().map(|timed| timed.seconds.log10());
        let least = powers().reduce(f64::min).unwrap_or(0.0).floor();
        let most = powers().fold(least + 1.0, f64::max).ceil();
        let x = |power: f64| LEFT + PLOT * (power - least) / (most - least);
        let dot = |f: &mut Formatter, name, x: f64, y: usize| {
            let entry = names.iter().position(|&known| known == name).unwrap_or(0);
            let colour = COLOURS[entry % COLOURS.len()];
            let fill = if entry < COLOURS.len() { colour } else { "none" };
            writeln!(
                f,
                r#"<circle cx="{x:.1}" cy="{y}" r="4" fill="{fill}" stroke="{colour}" stroke-width="2"/>"#
            )
        };

        let bottom = ROW * (self.workloads.len() + 1);
        let (width, height) = (LEFT + PLOT + LEGEND, bottom.max(ROW * names.len()) + 2 * ROW);
        write!(f, r#"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" "#)?;
        writeln!(f, r#"viewBox="0 0 {width} {height}" font-family="sans-serif" font-size="13">"#)?;
        writeln!(f, r##"<rect width="100%" height="100%" fill="#fff"/>"##)?;
        for power in least as i32..=most as i32 {
            let x = x(power.into());
            // The small excess keeps a rounding error from labelling 1 ms as 1000 µs.
            let time = time_in_words(10f64.powi(power) * 1.0001);
            writeln!(f, r##"<path d="M{x:.1} 8V{bottom}" stroke="#ccc"/>"##)?;
            writeln!(
                f,
                r#"<text x="{x:.1}" y="{}" text-anchor="middle">{time}</text>"#,
                bottom + 16
            )?;
        }
        for (y, workload) in (ROW..).step_by(ROW).zip(&self.workloads) {
            writeln!(f, r#"<text x="8" y="{}">{}</text>"#, y + 4, in_xml(&workload.name))?;
            writeln!(f, r##"<path d="M{LEFT} {y}h{PLOT}" stroke="#eee"/>"##)?;
            workload
                .results
                .iter()
                .try_for_each(|timed| dot(f, &timed.name, x(timed.seconds.log10()), y))?;
        }
        for (y, &name) in (ROW..).step_by(ROW).zip(&names) {
            dot(f, name, LEFT + PLOT + 36.0, y)?;
            writeln!(
                f,
                r#"<text x="{}" y="{}">{}</text>"#,
                LEFT + PLOT + 48.0,
                y + 4,
                in_xml(name)
            )?;
        }
        writeln!(f, "</svg>")
    }
}
