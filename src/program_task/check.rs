//! Runs the job `check` on programs, for `cli/check/`. Afterwards it makes sure that each finding
//! is not the reference's fault, adds advice, and decides whether a pass rests on enough inputs.

use std::sync::Arc;

use super::confirm::confirm;
use super::cross_check::CrossCheckedReference;
use super::reruns;
use super::task::{LikelyCause, ProgramTask};
use crate::engine::input::Input;
use crate::engine::problem::Board;
use crate::engine::subject::CannotTest;
use crate::jobs::check::{Check, Checked};
use crate::jobs::inputs::Inputs;
use crate::subjects::program::runner::Runner;
use crate::subjects::program::subject::Role;
use crate::task::SharedSubject;

pub(crate) struct CheckedProgram<B> {
    pub runner: Arc<Runner>,
    pub checked: Checked<B>,
    /// Why the program has not passed although nothing was found, such as too few boards.
    pub shortfall: Option<String>,
    pub likely_cause: LikelyCause,
    /// Notes for the user, such as how the source was adapted to run, or what a judge might reject.
    pub notes: Vec<String>,
}

/// Gives one result for each runner, which is a built program. `saved` holds the failing inputs of
/// earlier checks, which run after the task's own stored inputs.
pub(crate) fn run<B: Board, A: 'static>(
    task: &ProgramTask<B, A>,
    runners: &[Arc<Runner>],
    saved: Vec<Input<B>>,
    check: &Check<B>,
) -> Result<Vec<CheckedProgram<B>>, CannotTest> {
    task.give_oracle_examples();
    let programs: Vec<_> = runners.iter().map(|runner| task.program(runner, Role::Plain)).collect();
    let mut subjects = Vec::<SharedSubject<B, A>>::new();
    for program in &programs {
        subjects.push(program.clone());
        if program.runner.has_sanitizers() {
            subjects.push(task.program(&program.runner, Role::Sanitized));
        }
    }
    let mut full_task = task.task.with_subjects(subjects);
    full_task.stored.extend(saved);
    // Let the problem's other right solutions veto an input, unless the inputs are all given.
    if !task.package_rules.other_solutions.is_empty() && !matches!(check.inputs, Inputs::Given(_)) {
        full_task.reference = Arc::new(CrossCheckedReference::of(task));
    }
    let results = check.run(&full_task)?;

    let source = check.inputs.source(&task.task);
    let is_complete = !check.monitor.is_interrupted() && !matches!(check.inputs, Inputs::Given(_));
    let mut advised = Vec::new();
    for (program, mut checked) in programs.iter().zip(results) {
        let runner = &program.runner;
        let likely_cause =
            task.advisor.likely_cause(&checked.findings, &program.transcript, &*source);
        for mut finding in std::mem::take(&mut checked.findings) {
            // If the reference or the checker is unreliable here, drop this finding but keep
            // others.
            if let Err(doubt) = confirm(task, &mut finding, check.monitor) {
                checked.record.error = Some(doubt);
                continue;
            }
            if !check.monitor.is_interrupted()
                && let Ok(Some(remark)) = reruns::remark(task, program, &finding)
            {
                finding.remarks.push(remark.into());
            }
            finding.remarks.extend(task.advisor.remarks(runner, &finding));
            checked.findings.push(finding);
        }
        let mut notes = runner.notes();
        if checked.record.has_dropped_shortcuts {
            let cause = "it gave different results in a reused process and in a new one";
            notes.push(format!("{cause}, so only new processes were used"));
        }
        if let Some(what) = checked.no_time_for {
            notes.push(format!(
                "the program was so slow that no time was left for {what}. Give the check more \
                 time with --time"
            ));
        }
        if checked.has_passed() && is_complete {
            notes.extend(task.advisor.warnings(runner));
        }
        // Only a pass on generated boards can rest on too little. `asked` holds what the user has
        // requested with `--cases` and `--shape`.
        let asked = if checked.has_passed() { check.asked() } else { None };
        let shortfall = asked.and_then(|asked| {
            let is_unrestricted = asked.boards.is_none() && !asked.is_one_shape;
            let shortfall = checked.basis.shortfall(asked, task.sample_size.as_ref());
            shortfall.or_else(|| if is_unrestricted { task.advisor.shortfall() } else { None })
        });
        if shortfall.is_none() {
            notes.extend(asked.and_then(|asked| checked.basis.warning(asked)));
        }
        let runner = runner.clone();
        advised.push(CheckedProgram { runner, checked, shortfall, likely_cause, notes });
    }
    Ok(advised)
}
