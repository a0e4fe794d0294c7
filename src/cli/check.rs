//! `gridfuzz check`

use std::ffi::OsString;
use std::path::Path;
use std::time::{Duration, Instant};

use anyhow::Result;

use super::arguments::Check;
use super::console::{self, shown};
use super::report::Report;
use super::{Status, lookup, reading};
use crate::harness::campaign::Budget;
use crate::problem::Problem;
use crate::program::check::{Activity, Outcome, Plan, check, settle_input_file};
use crate::program::inputs::Inputs;
use crate::program::{self, Limits, Program, Runner};
use crate::text::{counted, grouped};

/// With a compiler's second, the whole run takes about ten.
const DEFAULT_TIME: Duration = Duration::from_secs(9);

pub(super) fn run<P: Problem>(arguments: &Check) -> Result<Status> {
    let (run, started) = (&arguments.run, Instant::now());
    let (inputs, budget) = match &arguments.input {
        Some(file) => (Inputs::Given(read_legal::<P>(file)?), Budget::default()),
        None => {
            let shape = lookup::shape::<P>(run.boards.shape.as_deref())?;
            (Inputs::<P>::generated(run.boards.seed, shape), run.budget(Some(DEFAULT_TIME)))
        }
    };
    let limits = Limits {
        time: arguments.time_limit,
        memory_bytes: arguments.memory_limit.unwrap_or(512 << 20),
        stack_bytes: arguments.stack_limit,
        output_bytes: arguments.output_limit.unwrap_or(1 << 20) as usize,
    };

    program::stop_on_signals()?;
    let progress = console::progress(P::NAME, budget.cases).with_message("building");
    let program = match &arguments.source {
        Some(source) => Program::build(source, P::JAVA_CLASS, &limits)?,
        None => Program::from_command(arguments.command.clone())?,
    };
    let name = arguments.source.as_deref().map_or("the command".into(), shown);
    let tell = |notes: &[String]| {
        notes.iter().for_each(|note| console::note(format_args!("{name}: {note}")))
    };

    let is_replay = arguments.input.is_some();
    let mut runner = Runner::new(&program, limits, !arguments.cold && !is_replay);
    let notes = [program.notes.clone(), settle_input_file::<P>(&mut runner)?].concat();
    progress.suspend(|| tell(&notes));
    let is_hasty = !run.has_budget() && !is_replay;
    let plan = Plan { budget, is_hasty, jobs: run.jobs(), shrinking: arguments.shrink_time };
    let outcome = check(&runner, &inputs, plan, &|activity| match activity {
        Activity::Testing { boards } => {
            progress.set_position(boards);
            progress.set_message("");
        }
        Activity::Shrinking(kind) => {
            progress.set_message(format!("shrinking a finding: {}", kind.name()))
        }
    })?;
    drop(progress);
    tell(&outcome.notes);

    let mut report = Report::new(run, &outcome.coverage, &outcome.findings, |saved| {
        replay::<P>(arguments, saved)
    });
    let details = format!("({:.1} s, seed {})", started.elapsed().as_secs_f64(), run.boards.seed);
    conclude(&mut report, &outcome, &name, &details, runner.is_warm());
    report.json["notes"] = notes.iter().chain(&outcome.notes).map(String::as_str).collect();
    if run.json { console::print_json(&report.json) } else { console::print(&report.text) }?;
    Ok(report.status)
}

fn read_legal<P: Problem>(file: &Path) -> Result<Vec<P::Board>> {
    let mut boards = Vec::new();
    reading::read_boards::<P>(file, &mut |board| {
        if !P::is_legal(&board) {
            let answer = P::solve(&board);
            let found =
                if P::verdict(&answer).is_some() { P::summary(&board) } else { answer.to_string() };
            return Err(format!("expected {}, as the judge sends, found {}", P::LEGAL, found));
        }
        boards.push(board);
        Ok(())
    })?;
    Ok(boards)
}

fn conclude<P: Problem>(
    report: &mut Report,
    outcome: &Outcome<P>,
    name: &str,
    details: &str,
    is_warm: bool,
) {
    let boards = counted(outcome.coverage.boards as usize, "board");
    report.json["likely_causes"] =
        outcome.likely_causes.iter().map(|mistake| mistake.name).collect();
    report.json["warm"] = is_warm.into();
    if !outcome.findings.is_empty() {
        if !outcome.likely_causes.is_empty() {
            report.text +=
                &format!("Likely cause: on all {boards}, it answers as this known mistake does.\n");
            report.text.extend(
                outcome
                    .likely_causes
                    .iter()
                    .map(|mistake| format!("  {}: {}\n", mistake.name, mistake.about)),
            );
            report.text.push('\n');
        }
        let kinds: Vec<_> =
            outcome.findings.iter().map(|finding| finding.kind.name().replace('-', " ")).collect();
        return report.conclude::<P>(
            &format!("{name} failed: {}", kinds.join(", ")),
            &format!("in {boards} {details}"),
        );
    }
    report.conclude::<P>(&format!("{name} passed {boards}"), details);
    let how = if is_warm { "in a warm process with fresh state" } else { "each in a new process" };
    report.text += &format!("  inputs   {}, {how}", grouped(outcome.inputs));
    if outcome.sanitized > 0 {
        report.text += &format!("; {} also under sanitizers", grouped(outcome.sanitized));
    }
    report.text += &format!("\n{}", outcome.coverage);
}

fn replay<P: Problem>(arguments: &Check, saved: &Path) -> Vec<OsString> {
    let mut words: Vec<OsString> = vec!["check".into(), P::NAME.into()];
    words.extend(arguments.source.iter().map(OsString::from));
    words.extend(["--input".into(), saved.into()]);
    let megabytes = |bytes: u64| bytes as f64 / f64::from(1 << 20);
    for (flag, value) in [
        ("--time-limit", arguments.time_limit.map(|time| time.as_secs_f64())),
        ("--memory-limit", arguments.memory_limit.map(megabytes)),
        ("--stack-limit", arguments.stack_limit.map(megabytes)),
        ("--output-limit", arguments.output_limit.map(megabytes)),
    ] {
        words.extend(value.into_iter().flat_map(|value| [flag.into(), value.to_string().into()]));
    }
    if !arguments.command.is_empty() {
        words.push("--".into());
        words.extend_from_slice(&arguments.command);
    }
    words
}
