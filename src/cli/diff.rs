//! `gridfuzz diff`: compares a built-in problem's solvers with one another, on generated boards, on
//! every small board, or on the boards of files. `--with-mistake` adds a solver with a known bug.

use std::ffi::OsString;
use std::path::Path;
use std::time::{Duration, Instant};

use anyhow::{Result, bail};
use serde_json::Value;

use super::arguments;
use super::console::{self, Console};
use super::findings::{SavedFinding, run_as_json};
use super::lookup;
use super::status::Status;
use crate::engine::monitor::Monitor;
use crate::files;
use crate::jobs::diff::{Diff, Diffed};
use crate::jobs::inputs::Inputs;
use crate::problems::answers::{AnyAnswer, task_of};
use crate::problems::built_in::{BuiltIn, Domain};
use crate::problems::registry::{self, Registered, each_built_in};
use crate::problems::solver::Pace;
use crate::report::finding::Report;
use crate::subjects::program::languages::Language;
use crate::subjects::program::process::interrupt;
use crate::task::Task;
use crate::wording::{pluralized, printable_path, with_commas, wrapped_list};

/// The time for all problems together.
const DEFAULT_TIME: Duration = Duration::from_secs(5);
/// Above this many cells, only the bitwise solvers run. The others need several bytes for each
/// cell.
const MOST_CELLS_FOR_ALL: usize = 4096 * 4096;
/// A file's boards are compared in batches of about this many cells, which bounds the memory.
const BATCH_CELLS: usize = 1 << 16;

/// What `diff` has to say about one problem.
struct ProblemReport {
    has_finding: bool,
    text: String,
    json: Value,
}

pub(super) fn run(arguments: &arguments::Diff) -> Result<Status> {
    let problems = match arguments.problem {
        Some(problem) => vec![problem],
        None => problems_with_the_named_shape_and_mistake(arguments)?,
    };
    // Ctrl-C is caught only when no file is read. A file may be a terminal, and a read that waits
    // for it would never notice the interrupt.
    if arguments.files.is_empty() {
        interrupt::listen()?;
    }
    let default_time = (!arguments.exhaustive).then_some(DEFAULT_TIME);
    let has_budget = arguments.run.cases.is_some() || arguments.run.time.is_some();
    let time = if has_budget { arguments.run.time } else { default_time };
    let time_each = time.map(|time| time / problems.len() as u32);

    let mut reports = Vec::new();
    for problem in &problems {
        if interrupt::is_requested() {
            break;
        }
        // The macro makes an array with one function for each problem.
        let report = each_built_in!(compare)[problem.index](arguments, time_each)?;
        if !arguments.run.json {
            let gap = if reports.is_empty() { "" } else { "\n" };
            console::print(&format!("{gap}{}", report.text))?;
        }
        reports.push(report);
    }
    let status = Status::of_findings(reports.iter().filter(|report| report.has_finding).count());
    if arguments.run.json {
        let all: Value = reports.into_iter().map(|report| report.json).collect();
        console::print_json(match all.get(0) {
            Some(only) if arguments.problem.is_some() => only,
            _ => &all,
        })?;
    }
    Ok(status)
}

/// With no problem named, `--shape` and `--with-mistake` choose the problems that have such a name.
fn problems_with_the_named_shape_and_mistake(
    arguments: &arguments::Diff,
) -> Result<Vec<Registered>> {
    fn knows<P: BuiltIn>(arguments: &arguments::Diff) -> Result<()> {
        lookup::shape(P::NAME, &P::new(Domain::ANY), arguments.run.boards.shape.as_deref())?;
        lookup::mistake::<P>(arguments.with_mistake.as_deref()).map(drop)
    }
    let mut problems = Vec::new();
    let mut errors = Vec::new();
    for problem in registry::all() {
        match each_built_in!(knows)[problem.index](arguments) {
            Ok(()) => problems.push(problem),
            Err(error) => errors.push(error.to_string()),
        }
    }
    if problems.is_empty() {
        bail!("{}", errors.join("\n"));
    }
    Ok(problems)
}

/// Compares the solvers of one problem for at most `time`, and saves any finding.
fn compare<P: BuiltIn>(
    arguments: &arguments::Diff,
    time: Option<Duration>,
) -> Result<ProblemReport> {
    let started = Instant::now();
    let run = &arguments.run;
    let mistake = lookup::mistake::<P>(arguments.with_mistake.as_deref())?;
    let solvers = P::solvers().map(AnyAnswer::by_solver).chain(mistake.map(AnyAnswer::by_mistake));
    let task = task_of::<P>(Domain::for_mistake(mistake.is_some()), solvers);

    // With `--exhaustive`, this is the number of boards that there are to try.
    let mut exhaustive_count = None;
    let mut inputs = Inputs::Generated(lookup::generated(&task, &run.boards, run.cases)?);
    if arguments.exhaustive {
        let sets = P::enumeration();
        exhaustive_count = Some(sets.iter().map(|set| set.count).sum());
        inputs = Inputs::enumerated(sets, run.cases);
    }
    let mut diffed = Diffed::nothing_yet(&task);
    if arguments.files.is_empty() {
        let monitor = &Console::new(P::NAME, run.cases.or(exhaustive_count), None);
        diffed =
            Diff { time, threads: run.jobs(), monitor, ..Diff::SHRINKING }.run(&task, &inputs)?;
    }
    let mut has_huge_board = false;
    for file in &arguments.files {
        has_huge_board |= compare_file::<P>(&task, file, &mut diffed)?;
    }
    if has_huge_board && mistake.is_some() && diffed.finding.is_none() {
        let most = with_commas(MOST_CELLS_FOR_ALL as u64);
        bail!("--with-mistake takes boards of at most {most} cells. Give a smaller one");
    }

    let replay = |saved| {
        let mut words: Vec<OsString> = vec!["diff".into(), P::NAME.into(), saved];
        words.extend(
            mistake.iter().flat_map(|mistake| ["--with-mistake", mistake.name].map(Into::into)),
        );
        words
    };
    let save = |finding| SavedFinding::new(P::NAME, Report::new(&task, finding), &run.out, replay);
    let failures: Vec<_> = diffed.finding.iter().map(save).collect();
    let mut text: String = failures.iter().map(SavedFinding::to_string).collect();
    if let Some(mistake) = mistake {
        let witness = task.problem.summary(&(mistake.witness)());
        text += &format!("{}: {}\n", mistake.name, mistake.about);
        text += &format!("The smallest board known to show this mistake: {witness}.\n\n");
    }
    // The verdict names only the solvers that saw every board.
    let names: Vec<_> = P::solvers()
        .filter(|solver| !has_huge_board || solver.pace() == Pace::Bitwise)
        .map(|solver| solver.name())
        .chain(mistake.map(|mistake| mistake.name))
        .collect();
    let boards = pluralized(diffed.coverage.boards as usize, "board");
    let details = format!("({:.1} s, seed {})", started.elapsed().as_secs_f64(), run.boards.seed);
    if failures.is_empty() {
        let which = match exhaustive_count {
            Some(all) if all == diffed.coverage.boards => "all ",
            Some(_) => "the first ",
            None => "",
        };
        let variants = P::solvers().filter(|solver| solver.is_variant()).count();
        let solvers = pluralized(names.len() - variants, "solver");
        let who = format!("{solvers} and {}", pluralized(variants, "variant"));
        let verdict = format!("{who} agree on {which}{boards}");
        text += &console::conclusion(P::NAME, true, &verdict, &details);
        text += &wrapped_list("solvers", names.iter());
        if run.verbose {
            text += &diffed.coverage.to_string();
        }
    } else {
        let verdict = format!("a disagreement after {boards}");
        text += &console::conclusion(P::NAME, false, &verdict, &details);
    }
    for name in P::untested() {
        console::note(format_args!("this CPU cannot run {name}, so it is untested"));
    }
    let mut json = run_as_json(P::NAME, run.boards.seed, &diffed.coverage, &failures);
    json["solvers"] = names.into();
    json["untested"] = P::untested().collect();
    Ok(ProblemReport { has_finding: !failures.is_empty(), text, json })
}

/// Compares the solvers on a file's boards, batch by batch, and adds the result to `diffed`. Returns
/// whether some board was so large that only the bitwise solvers ran on it.
fn compare_file<P: BuiltIn>(
    task: &Task<P::Board, AnyAnswer<P>>,
    file: &Path,
    diffed: &mut Diffed<P::Board>,
) -> Result<bool> {
    if Language::of(file).is_ok() {
        let (problem, file) = (P::NAME, printable_path(file));
        bail!(
            "{file} is a program, not an input. To test it, run `gridfuzz check {problem} {file}`"
        );
    }
    let monitor = &Console::without_progress();
    let mut has_huge_board = false;
    let mut compare_batch = |boards: Vec<P::Board>| {
        if boards.iter().all(|board| task.problem.cells(board) <= MOST_CELLS_FOR_ALL) {
            return diffed.add_boards(&Diff::SHRINKING, task, boards);
        }
        has_huge_board = true;
        let most = with_commas(MOST_CELLS_FOR_ALL as u64);
        monitor.note(&format!("above {most} cells, only the variants of bitboard are compared"));
        let fast =
            P::solvers().filter(|solver| solver.pace() == Pace::Bitwise).map(AnyAnswer::by_solver);
        diffed.add_boards(&Diff::WITHOUT_SHRINKING, &task_of::<P>(Domain::ANY, fast), boards)
    };
    let mut batch = Vec::new();
    let mut cells = 0;
    let mut solved_answers = Vec::new();
    let pasted_answers = files::read_boards(file, &*task.format, monitor, &mut |board| {
        solved_answers.extend(P::response(&P::solve(&board)));
        cells += task.problem.cells(&board);
        batch.push(board);
        if cells >= BATCH_CELLS {
            cells = 0;
            compare_batch(std::mem::take(&mut batch)).map_err(|error| error.to_string())?;
        }
        Ok(())
    })?;
    // A sample that was copied from a statement may have its output below it. Check that too.
    if !pasted_answers.is_empty()
        && let Some(answers) = P::OUTPUT.read(&pasted_answers, solved_answers.len())
        && answers != solved_answers
    {
        let file = printable_path(file);
        monitor.note(&format!(
            "{file}: the pasted answer differs from the solvers' answer, which `gridfuzz solve` \
             prints"
        ));
    }
    compare_batch(batch)?;
    Ok(has_huge_board)
}
