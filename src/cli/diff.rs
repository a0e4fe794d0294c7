//! `gridfuzz diff`

use std::ffi::OsString;
use std::path::Path;
use std::time::{Duration, Instant};

use anyhow::{Result, bail};
use clap::ValueEnum;
use serde_json::Value;

use super::arguments::Diff;
use super::report::Report;
use super::{ProblemName, Status, console, for_problem, lookup, reading};
use crate::harness::campaign::Campaign;
use crate::harness::mix::{Enumeration, Mix};
use crate::harness::panel::{Member, Panel};
use crate::problem::{Problem, Scope};
use crate::shrink::Effort;
use crate::text::{counted, wrapped_list};

/// For all problems together.
const DEFAULT_TIME: Duration = Duration::from_secs(5);

pub(super) fn run(arguments: &Diff) -> Result<Status> {
    let problems = match arguments.problem {
        Some(problem) => vec![problem],
        None => problems_that_know_the_names(arguments)?,
    };
    let (mut status, mut values) = (Status::NothingFound, Vec::new());
    for &problem in &problems {
        let report = for_problem!(problem, compare(arguments, problems.len() as u32))?;
        if report.status == Status::Found {
            status = Status::Found;
        }
        if !arguments.run.json {
            console::print(&format!(
                "{}{}",
                if values.is_empty() { "" } else { "\n" },
                report.text
            ))?;
        }
        values.push(report.json);
    }
    if arguments.run.json {
        console::print_json(&if arguments.problem.is_some() {
            values.remove(0)
        } else {
            Value::Array(values)
        })?;
    }
    Ok(status)
}

fn problems_that_know_the_names(arguments: &Diff) -> Result<Vec<ProblemName>> {
    fn knows<P: Problem>(arguments: &Diff) -> Result<()> {
        lookup::shape::<P>(arguments.run.boards.shape.as_deref())?;
        lookup::mistake::<P>(arguments.with_mistake.as_deref()).map(drop)
    }
    let (mut problems, mut complaints) = (Vec::new(), Vec::new());
    for &problem in ProblemName::value_variants() {
        match for_problem!(problem, knows(arguments)) {
            Ok(()) => problems.push(problem),
            Err(complaint) => complaints.push(complaint.to_string()),
        }
    }
    if problems.is_empty() {
        bail!("{}", complaints.join("\n"));
    }
    Ok(problems)
}

/// The time is shared equally between this many problems.
fn compare<P: Problem>(arguments: &Diff, problems: u32) -> Result<Report> {
    let (run, started) = (&arguments.run, Instant::now());
    let shape = lookup::shape::<P>(run.boards.shape.as_deref())?;
    let mistake = lookup::mistake::<P>(arguments.with_mistake.as_deref())?;
    let panel = Panel::of_all(mistake.map(Member::mistake));
    let mut budget = run.budget((!arguments.exhaustive).then_some(DEFAULT_TIME));
    budget.time = budget.time.map(|time| time / problems);

    let enumeration = arguments.exhaustive.then(Enumeration::<P>::new);
    let progress =
        console::progress(P::NAME, budget.cases.or(enumeration.as_ref().map(|all| all.count)));
    let tell = |boards| progress.set_position(boards);
    let mut campaign = Campaign::new();
    if let Some(enumeration) = &enumeration {
        campaign = Campaign::run(&panel, enumeration, budget, run.jobs(), tell);
    } else if arguments.files.is_empty() {
        // A mistake is only asked what the judge could ask.
        let mix = Mix::new(
            run.boards.seed,
            if mistake.is_some() { Scope::Judge } else { Scope::Any },
            shape,
        );
        campaign = Campaign::run(&panel, &mix, budget, run.jobs(), tell);
    }
    for file in &arguments.files {
        let mut add = |board| {
            campaign.add(&panel, "given", board);
            Ok(())
        };
        progress.suspend(|| reading::read_boards::<P>(file, &mut add))?;
        tell(campaign.coverage.boards);
    }
    progress.set_message("shrinking");
    let finding = campaign.finding(&panel, Effort::default());
    drop(progress);

    let replay = |saved: &Path| {
        let mut words: Vec<OsString> = vec!["diff".into(), P::NAME.into(), saved.into()];
        words.extend(
            mistake.iter().flat_map(|mistake| ["--with-mistake".into(), mistake.name.into()]),
        );
        words
    };
    let mut report = Report::new(run, &campaign.coverage, finding.as_slice(), replay);
    if let Some(mistake) = mistake {
        let witness = P::summary(&(mistake.witness)());
        report.text += &format!(
            "{}: {}\nIts smallest known witness: {witness}.\n\n",
            mistake.name, mistake.about
        );
    }
    let boards = counted(campaign.coverage.boards as usize, "board");
    let details = format!("({:.1} s, seed {})", started.elapsed().as_secs_f64(), run.boards.seed);
    if finding.is_some() {
        report.conclude::<P>(&format!("a disagreement after {boards}"), &details);
    } else {
        let share = match enumeration {
            Some(all) if all.count == campaign.coverage.boards => "all ",
            Some(_) => "the first ",
            None => "",
        };
        report.conclude::<P>(
            &format!("{} solvers agree on {share}{boards}", panel.names().count()),
            &details,
        );
        report.text += &format!("{}{}", wrapped_list("solvers", panel.names()), campaign.coverage);
    }
    P::untested().for_each(|name| {
        console::note(format_args!("this CPU cannot run {name}, so it is untested"))
    });
    report.json["solvers"] = panel.names().collect();
    report.json["untested"] = P::untested().collect();
    Ok(report)
}
