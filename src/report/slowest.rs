//! The report on the slowest board that `jobs/slowest.rs` found for a subject: its time, its size,
//! and a drawing of its top left corner. `bench --worst` and the library both print it.

use std::fmt::{self, Display, Formatter};

use super::store::fingerprint;
use crate::engine::picture::Picture;
use crate::engine::subject::FaultKind;
use crate::jobs::slowest::SlowestBoard;
use crate::task::Task;
use crate::wording::{printable, three_digits, time_in_words};

/// Only as much of the board is drawn as fits in this many terminal columns.
const COLUMNS: usize = 76;

pub(crate) struct SlowestReport {
    pub name: String,
    pub seconds: f64,
    /// How many times as long this board takes as a typical one.
    pub times_typical: Option<f64>,
    /// How the subject failed on this board, if it did.
    pub failure: Option<FaultKind>,
    pub size: String,
    pub input: String,
    corner: Picture,
}

impl SlowestReport {
    pub fn new<B, A>(task: &Task<B, A>, name: &str, slowest: &SlowestBoard<B>) -> Self {
        let picture = task.problem.draw(&slowest.board, None);
        let mut corner = picture.window(COLUMNS);
        if corner.cells.len() < picture.cells.len() {
            let (rows, columns) = (corner.height(), corner.width);
            corner.caption =
                vec![format!("These are its first {rows} rows and {columns} columns.")];
        }
        Self {
            name: name.into(),
            seconds: slowest.time.as_secs_f64(),
            times_typical: slowest.typical_time.map(|time| slowest.time.div_duration_f64(time)),
            failure: slowest.failure,
            size: task.problem.summary(&slowest.board),
            input: task.format.write(std::slice::from_ref(&slowest.board)),
            corner,
        }
    }

    pub fn file_stem(&self) -> String {
        format!("slowest-{}", fingerprint(&self.input))
    }
}

/// The alternate form, `{:#}`, is in colour.
impl Display for SlowestReport {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        let time = time_in_words(self.seconds);
        let cost = match (self.failure, self.times_typical) {
            (Some(kind), _) => format!("{} after {time}", kind.in_words()),
            (None, Some(times)) => {
                format!("{time}, {} times as long as on a typical board", three_digits(times))
            }
            (None, None) => time,
        };
        let name = printable(&self.name, 1000);
        writeln!(f, "The slowest input found for {name}: {cost} ({}).", self.size)?;
        self.corner.fmt(f)
    }
}
