//! Prints a benchmark as one table for each workload (a kind of board). A row has a subject's time,
//! its ratio to the time of a baseline subject, and a bar on a logarithmic scale.

use std::fmt::{self, Display, Formatter};

use unicode_width::UnicodeWidthStr;

use crate::engine::timing::{Estimate, LEAST_ROUNDS};
use crate::jobs::stopwatch::{Timed, WorkloadTimes};
use crate::wording::{padded, printable, three_digits, time_in_words};

/// A bar grows by this many characters for each doubling of the time.
const BAR_PER_DOUBLING: f64 = 3.0;
const LONGEST_BAR: usize = 36;

/// What [`Suite::timings`](crate::Suite) measured. It prints as a table with bars.
#[derive(Debug, Default)]
pub struct Timings {
    pub(crate) workloads: Vec<WorkloadTimes>,
}

/// The median ratio with its 95% confidence interval. It is a tie if that interval includes 1.
fn ratio_in_words(timed: &Timed) -> String {
    let Estimate { median, low, high, rounds } = timed.ratio;
    let [median, low, high] = [median, low, high].map(three_digits);
    if timed.is_baseline {
        "1".into()
    } else if rounds < LEAST_ROUNDS {
        format!("{median} (only {rounds} {})", if rounds == 1 { "run" } else { "runs" })
    } else if timed.ratio.is_tie() {
        format!("tie ({low} to {high})")
    } else {
        format!("{median} ({low} to {high})")
    }
}

impl Display for Timings {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        let name = |timed: &Timed| printable(&timed.name, 60);
        let results = self.workloads.iter().flat_map(|workload| &workload.results);
        let width = results.map(|timed| name(timed).width()).fold(18, usize::max);
        for workload in self.workloads.iter().filter(|workload| !workload.results.is_empty()) {
            writeln!(f, "\n{}  {:>8}  ratio (95%)", padded(&workload.name, width + 2), "time")?;
            let least =
                workload.results.iter().map(|timed| timed.ratio.median).fold(f64::MAX, f64::min);
            for timed in &workload.results {
                let length =
                    1 + ((timed.ratio.median / least).log2() * BAR_PER_DOUBLING).round() as usize;
                let time = time_in_words(timed.seconds);
                let bar = "#".repeat(length.min(LONGEST_BAR));
                writeln!(
                    f,
                    "  {}  {time:>8}  {:20}  {bar}",
                    padded(&name(timed), width),
                    ratio_in_words(timed)
                )?;
            }
        }
        Ok(())
    }
}
