//! Runs a failing program a few more times, to see two things that one run cannot show: that its
//! output varies from run to run, or that it never reads its input. `check.rs` adds the resulting
//! remark to the finding.

use std::sync::Arc;
use std::time::{Duration, Instant};

use super::task::ProgramTask;
use crate::engine::finding::Finding;
use crate::engine::problem::Board;
use crate::engine::reduce::NOT_REPEATED;
use crate::engine::source::given;
use crate::engine::subject::{CannotTest, FaultKind, Purpose, Request, Subject};
use crate::subjects::program::subject::{Program, Role};

/// The program first gets up to this many runs within `QUICK_TIME`, in a reused process if it can.
const QUICK_RUNS: usize = 30;
const QUICK_TIME: Duration = Duration::from_millis(250);
/// Then it gets this many in new processes, since hash seeds and addresses change only there.
const NEW_PROCESS_RUNS: usize = 4;

/// Returns a remark if the program has either flaw. `tested` is the program as the check ran it,
/// whose transcript holds the outputs that it printed then.
pub(super) fn remark<B: Board, A: 'static>(
    task: &ProgramTask<B, A>,
    tested: &Arc<Program<B, A>>,
    finding: &Finding<B>,
) -> Result<Option<&'static str>, CannotTest> {
    use FaultKind::{Crash, Format, WrongAnswer};
    let Some(printed) = &finding.failing_reply().printed else { return Ok(None) };
    if !matches!(finding.fault.kind, WrongAnswer | Format | Crash)
        || finding.remarks.iter().any(|remark| remark == NOT_REPEATED)
    {
        return Ok(None);
    }
    let program = task.program(&tested.runner, Role::Plain);
    let has_crashed = finding.fault.kind == Crash;
    let does_the_same = |boards: &[B], purpose| {
        let reply = program.run(&given([boards.to_vec()], "again")[0], Request::to(purpose))?;
        // A run that hit a limit proves nothing, since a busy machine can cause a timeout.
        let is_unknown = reply.has_declined() || reply.fault.is_some_and(FaultKind::is_costly);
        let is_same = (reply.fault == Some(Crash)) == has_crashed
            && (has_crashed || reply.printed.is_some_and(|again| again.output == printed.output));
        Ok::<_, CannotTest>(is_same || is_unknown)
    };

    let started = Instant::now();
    let quick =
        (0..QUICK_RUNS).map_while(|_| (started.elapsed() < QUICK_TIME).then_some(Purpose::Search));
    for purpose in quick.chain([Purpose::Confirm; NEW_PROCESS_RUNS]) {
        if !does_the_same(&finding.boards, purpose)? {
            return Ok(Some(
                "On this same input it varies from run to run, so a replay may pass. Look for \
                 random numbers, the order of a hash set, or a variable that is never set.",
            ));
        }
    }

    let time = program.time_limit(0).unwrap_or_default();
    // It must print the same on all recorded inputs, on the task's small probe, and on no input.
    let ignores_input = !has_crashed
        && !printed.output.trim().is_empty()
        && tested.transcript.is_always(&printed.output)
        && does_the_same(&task.probe, Purpose::Search)?
        && program.runner.output_on("", false, time)?.as_ref() == Some(&printed.output);
    Ok(ignores_input.then_some(
        "It prints the same for every input, even an empty one, so it seems that it never reads \
         its input. Is a test input still written into the source?",
    ))
}
