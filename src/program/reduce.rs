//! Shrinks a program's failure by the quickest means, and confirms it as the judge would see it.

use std::ops::ControlFlow;
use std::time::{Duration, Instant};

use super::inputs::Input;
use super::judge::Trial;
use super::process::{Ending, Patience};
use super::runner::Mode;
use super::{Error, Runner, evidence};
use crate::harness::finding::{Finding, Kind, MOST_DRAWN_CELLS, summary};
use crate::problem::Problem;
use crate::shrink::{Effort, Shrink, Shrunk, shrink_until};

/// While shrinking a timeout, a run counts as one after an eighth of the limit, but not before this.
const LEAST_PATIENCE: Duration = Duration::from_millis(250);
/// An input that is too large to draw is not worth polishing once it stops getting smaller. It gets
/// one part in this many of the time for that.
const STALL_SHARE: u32 = 20;

/// Gives nothing for a timeout that does not come again, since a busy machine can cause one.
pub(super) fn reduce<P: Problem>(
    runner: &Runner,
    input: &Input<P>,
    first: &Trial<P>,
    kind: Kind,
    time: Option<Duration>,
) -> Result<Option<Finding<P>>, Error> {
    let reducer = Reducer {
        runner,
        kind,
        longest_stall: time.unwrap_or_default() / STALL_SHARE,
        deadline: time.map(|time| Instant::now() + time),
    };
    let mut shrunk = reducer.shrink(input.clone(), false)?;
    let mut confirmed = reducer.confirm_smallest(&shrunk)?;
    // The quick means went too far, so go on from the confirmed input with exact ones. They are
    // slow, and not worth it for a little off an input that is too large to draw.
    if let Some((larger, _)) =
        confirmed.as_ref().filter(|(input, _)| input.boards != shrunk.smallest.boards)
    {
        if larger.cells() > MOST_DRAWN_CELLS && larger.cells() < 2 * shrunk.smallest.cells() {
            shrunk.cut_short = true;
        } else {
            shrunk = reducer.shrink(larger.clone(), true)?;
            if !shrunk.trail.is_empty() {
                confirmed = reducer.confirm_smallest(&shrunk)?.or(confirmed);
            }
        }
    }
    let was_warm = matches!(first.run.ending, Ending::Paused(_));
    let mut finding = match &confirmed {
        Some((smallest, trial)) => evidence::finding(runner, smallest, trial, kind),
        None if was_warm || runner.is_warm() => return Err(Error::WarmRunsDiffer),
        None if kind == Kind::Timeout => return Ok(None),
        None => {
            let mut finding = evidence::finding(runner, input, first, kind);
            finding.evidence +=
                "It did not happen again: the program acts differently from run to run.\n";
            finding
        }
    };
    (finding.original, finding.cut_short) =
        (time.map(|_| summary::<P>(&input.boards)), shrunk.cut_short);
    Ok(Some(finding))
}

/// An input, and its failing run in a new process.
type Confirmed<P> = (Input<P>, Trial<P>);

struct Reducer<'a> {
    runner: &'a Runner<'a>,
    kind: Kind,
    /// Without one, the input is left as it is.
    deadline: Option<Instant>,
    longest_stall: Duration,
}

impl Reducer<'_> {
    fn shrink<P: Problem>(
        &self,
        input: Input<P>,
        is_exact: bool,
    ) -> Result<Shrunk<Input<P>>, Error> {
        if self.deadline.is_none() {
            return Ok(Shrunk { smallest: input, trail: Vec::new(), cut_short: false });
        }
        let mode = match self.kind {
            Kind::UndefinedBehaviour => Mode::Sanitized { names_lines: false },
            _ if is_exact => Mode::Fresh,
            _ => Mode::Quick,
        };
        let mut error = None;
        let (mut cells, mut misses, mut last_gain) = (input.cells(), 0, Instant::now());
        let shrunk =
            shrink_until(input, Effort { cells: usize::MAX, deadline: self.deadline }, |input| {
                let has_stalled = cells > MOST_DRAWN_CELLS
                    && misses >= self.stall()
                    && last_gain.elapsed() > self.longest_stall;
                if has_stalled || error.is_some() {
                    return ControlFlow::Break(());
                }
                let mut time = self.runner.limits.time_for(input.cells());
                if self.kind == Kind::Timeout && !is_exact {
                    time = (time / 8).max(LEAST_PATIENCE).min(time);
                }
                let trial = Trial::hold(self.runner, mode, input, Patience::of(time));
                let fails = trial
                    .map_err(|stop| error = Some(stop))
                    .is_ok_and(|trial| trial.kinds.contains(&self.kind));
                misses += 1;
                if fails && input.cells() < cells {
                    (cells, misses, last_gain) = (input.cells(), 0, Instant::now());
                }
                ControlFlow::Continue(fails)
            });
        error.map_or(Ok(shrunk), Err)
    }

    /// How many candidates in a row must fail to make a large input smaller. A limit is reached by
    /// size alone, but a wrong answer may hide in a small part of the board.
    fn stall(&self) -> usize {
        if self.kind == Kind::StackOverflow || self.kind.is_costly() { 20 } else { 300 }
    }

    /// The latest input on the shrinker's trail that fails in a new process too. It looks back in
    /// growing strides, since each look may cost a whole time limit.
    fn confirm_smallest<P: Problem>(
        &self,
        shrunk: &Shrunk<Input<P>>,
    ) -> Result<Option<Confirmed<P>>, Error> {
        let mut back = 0;
        loop {
            let input = shrunk.trail.get(shrunk.trail.len() - back).unwrap_or(&shrunk.smallest);
            if let Some(trial) = self.confirm(input)? {
                return Ok(Some((input.clone(), trial)));
            }
            if back == shrunk.trail.len() {
                return Ok(None);
            }
            back = (2 * back + 1).min(shrunk.trail.len());
        }
    }

    fn confirm<P: Problem>(&self, input: &Input<P>) -> Result<Option<Trial<P>>, Error> {
        let (mode, times) = match self.kind {
            Kind::UndefinedBehaviour => (Mode::Sanitized { names_lines: true }, 1),
            // At the very edge of the stack, one run overflows and the next does not.
            Kind::StackOverflow => (Mode::Fresh, 3),
            _ => (Mode::Fresh, 1),
        };
        let mut last = None;
        for _ in 0..times {
            let trial = Trial::hold(
                self.runner,
                mode,
                input,
                Patience::of(self.runner.limits.time_for(input.cells())),
            )?;
            if !trial.kinds.contains(&self.kind) {
                return Ok(None);
            }
            last = Some(trial);
        }
        Ok(last)
    }
}
