//! What `bench` prints, as text or JSON, and the files that it saves: the slowest inputs of
//! `--worst`, and the chart of `--svg`. The table of times itself comes from `report/speed.rs`.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use serde_json::{Value, json};

use crate::cli::arguments::Bench;
use crate::cli::console;
use crate::cli::status::Status;
use crate::engine::problem::Board;
use crate::jobs::bench::{Benchmark, Profile};
use crate::jobs::stopwatch::{Timed, WorkloadTimes};
use crate::program_task::bench::Precheck;
use crate::report::slowest::SlowestReport;
use crate::report::speed::Timings;
use crate::report::store;
use crate::simd::cpu::Cpu;
use crate::subjects::program::limits::megabytes;
use crate::task::Task;
use crate::wording::{printable_path, time_in_words};

/// A time that grows as cells to a power below this is called linear, because cache effects alone
/// can raise the power this far.
const MOST_LINEAR_GROWTH: f64 = 1.3;
const LEGEND: &str = "Solving is the time on the first kind of board, minus the start-up. Growth \
     is how the time\nrises with the grid: at cells^2.0, twice the cells take four times as \
     long.\n";
const NOT_MEASURED: &str = "A `-` means that the runs were too short or too few to tell. Try larger inputs, or more --time.\n";

/// One source file, and what was measured of it.
struct ProgramLine<'a> {
    source: &'a Path,
    precheck: &'a Precheck,
    profile: Profile,
}

/// `prechecks` has each source file with the result of the brief check that came before timing. It
/// is empty when the built-in solvers were timed.
pub(super) fn print<B: Board, A>(
    arguments: &Bench,
    task: &Task<B, A>,
    benchmark: Benchmark<B>,
    prechecks: Vec<(PathBuf, Precheck)>,
) -> Result<Status> {
    benchmark.notes.iter().for_each(console::note);
    let mut status = Status::NothingFound;
    let mut programs = Vec::new();
    for (source, precheck) in &prechecks {
        let mut profile = Profile::default();
        match precheck {
            Precheck::Timed(subject) => profile = benchmark.profiles[*subject],
            Precheck::Wrong(_) => status = Status::Found,
            Precheck::CannotRun(error) => {
                console::error(error);
                status = status.max(Status::Incomplete);
            }
        }
        programs.push(ProgramLine { source, precheck, profile });
    }
    let mut slowest = Vec::new();
    for (name, found) in &benchmark.slowest {
        let report = SlowestReport::new(task, name, found);
        let stem = format!("{}-{}", task.name, report.file_stem());
        let saved = store::save(&arguments.out, &stem, &report.input, found.output.as_deref());
        let cannot = || format!("cannot write to {}", printable_path(&arguments.out));
        status = status.max(Status::of_findings(report.failure.iter().count()));
        slowest.push((report, saved.with_context(cannot)?));
    }

    let timings = Timings { workloads: benchmark.workloads };
    if arguments.json {
        let mut json = json!({
            "problem": task.name,
            "seed": arguments.seed,
            "workloads": timings.workloads.iter().map(workload_as_json).collect::<Value>(),
            "notes": benchmark.notes,
        });
        if !programs.is_empty() {
            json["programs"] = programs.iter().map(ProgramLine::to_json).collect();
        }
        if arguments.worst {
            json["worst"] = slowest.iter().map(slowest_as_json).collect();
        }
        console::print_json(&json)?;
    } else {
        let what = if programs.is_empty() {
            format!("the time for one board, with {}", Cpu::best().name())
        } else {
            "the time of a whole process on one board, start-up included".into()
        };
        let mut text = format!("{}: {what} (seed {})\n{timings}", task.name, arguments.seed);
        if !programs.is_empty() {
            let heading = ["program", "start-up", "solving", "peak memory", "growth"];
            let rows: Vec<_> = programs.iter().map(ProgramLine::row).collect();
            let has_gap = rows.iter().flatten().any(|cell| cell == "-");
            text += &format!("\n{}", console::table(heading, rows.into_iter()));
            text.extend((!timings.workloads.is_empty()).then_some(LEGEND));
            text.extend(has_gap.then_some(NOT_MEASURED));
        }
        for (report, saved) in &slowest {
            text += &format!("\n{report:#}Saved:  {}\n", printable_path(saved));
        }
        console::print(&text)?;
    }
    if let Some(path) = &arguments.svg {
        let cannot = || format!("cannot write {}", printable_path(path));
        store::write_new(path, &timings.to_svg()).with_context(cannot)?;
    }
    Ok(status)
}

impl ProgramLine<'_> {
    fn row(&self) -> [String; 5] {
        let Profile { start_up_seconds, solving_seconds, peak_bytes, growth } = self.profile;
        let remark = match (self.precheck, growth) {
            (Precheck::Wrong(kind), _) => {
                format!("not timed: {}. Run `gridfuzz check`", kind.in_words())
            }
            (Precheck::CannotRun(_), _) => "could not be run".into(),
            (_, Some(power @ ..MOST_LINEAR_GROWTH)) => format!("linear (cells^{power:.1})"),
            (_, Some(power)) => format!("worse than linear (cells^{power:.1})"),
            (_, None) => "-".into(),
        };
        let time = |seconds: Option<f64>| match (seconds, self.precheck) {
            (Some(seconds), _) => time_in_words(seconds),
            (None, Precheck::Timed(_)) => "-".into(),
            (None, _) => String::new(),
        };
        [
            printable_path(self.source),
            time(start_up_seconds),
            time(solving_seconds),
            peak_bytes.map(|bytes| format!("{:.1} MB", megabytes(bytes))).unwrap_or_default(),
            remark,
        ]
    }

    fn to_json(&self) -> Value {
        let (wrong, error) = match self.precheck {
            Precheck::Timed(_) => (None, None),
            Precheck::Wrong(kind) => (Some(kind.name()), None),
            Precheck::CannotRun(error) => (None, Some(format!("{error:#}"))),
        };
        json!({
            "name": self.source.to_string_lossy(),
            "wrong": wrong,
            "error": error,
            "start_up_seconds": self.profile.start_up_seconds,
            "solving_seconds": self.profile.solving_seconds,
            "peak_megabytes": self.profile.peak_bytes.map(megabytes),
            "growth": self.profile.growth,
        })
    }
}

fn workload_as_json(workload: &WorkloadTimes) -> Value {
    let result = |Timed { name, seconds, ratio, .. }: &Timed| {
        json!({
            "name": name,
            "seconds": seconds,
            "ratio": ratio.median,
            "low": ratio.low,
            "high": ratio.high,
            "rounds": ratio.rounds,
        })
    };
    json!({ "name": workload.name, "results": workload.results.iter().map(result).collect::<Value>() })
}

fn slowest_as_json((report, saved): &(SlowestReport, PathBuf)) -> Value {
    json!({
        "name": report.name,
        "seconds": report.seconds,
        "saved": saved.to_string_lossy(),
        "times_typical": report.times_typical,
        "failure": report.failure.map(|kind| kind.name()),
        "size": report.size,
    })
}
