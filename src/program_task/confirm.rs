//! Checks a wrong answer again before it is reported. The reference and the checker are programs
//! too, and either may be flaky. So both are rerun on the failing input, and if one contradicts
//! itself, the user gets an error about that tool in place of a finding against their program.

use std::time::{Duration, Instant};

use super::task::ProgramTask;
use crate::engine::finding::{Excuse, Finding};
use crate::engine::input::Input;
use crate::engine::monitor::Monitor;
use crate::engine::problem::Board;
use crate::engine::source::given;
use crate::engine::subject::{CannotTest, FaultKind, Purpose, Request};
use crate::report::finding::MOST_QUOTED_BYTES;
use crate::task::Task;
use crate::wording::printable;

/// The reference and the checker are rerun at least `LEAST_ROUNDS` times, and then until `TIME` is
/// up or `MOST_ROUNDS` is reached. A reference that is wrong one time in ten repeats its mistake
/// five times with a chance of one in 100,000.
const LEAST_ROUNDS: u32 = 5;
const MOST_ROUNDS: u32 = 20;
const TIME: Duration = Duration::from_millis(500);

/// Fails if the reference or the checker proves unreliable on the finding's input.
pub(super) fn confirm<B: Board, A>(
    task: &ProgramTask<B, A>,
    finding: &mut Finding<B>,
    monitor: &dyn Monitor,
) -> Result<(), CannotTest> {
    let Some(claim) = Claim::of(finding, task) else { return Ok(()) };
    monitor.begin("checking that the reference repeats its answer");
    let doubt = claim.first_doubt(&task.task, monitor);
    if monitor.is_interrupted() {
        finding.remarks.push("The check ended before the reference was asked again.".into());
        return Ok(());
    }
    let Some(doubt) = doubt? else { return Ok(()) };
    Err(no_verdict(&doubt, &task.task.format.write(&finding.boards)))
}

/// The error for an input on which no program can be judged. `doubt` is the reason.
pub(super) fn no_verdict(doubt: &str, input: &str) -> CannotTest {
    let lines = input[..input.floor_char_boundary(MOST_QUOTED_BYTES)].lines();
    let lines: Vec<_> = lines.map(|line| printable(line, usize::MAX)).collect();
    let rest = if input.len() > MOST_QUOTED_BYTES { "…" } else { "" };
    CannotTest(format!("{doubt}, so no program is blamed. The input:\n{}{rest}", lines.join("\n")))
}

/// What a finding says: that for this input one output is right, and another is wrong.
struct Claim<B, A> {
    input: Input<B>,
    right: Output<A>,
    wrong: Output<A>,
}

struct Output<A> {
    text: String,
    answers: Vec<A>,
}

impl<B: Board, A> Claim<B, A> {
    /// Gives nothing for a fault that shows without the reference's answer, such as a crash.
    fn of(finding: &Finding<B>, task: &ProgramTask<B, A>) -> Option<Self> {
        if finding.fault.kind != FaultKind::WrongAnswer && finding.fault.excuse.is_none() {
            return None;
        }
        let read = |text: &str| {
            let answers = (task.protocol.parse)(text, finding.boards.len()).answers?;
            Some(Output { text: text.into(), answers })
        };
        Some(Self {
            input: given([finding.boards.clone()], finding.origin.shape).remove(0),
            right: read(finding.replies[0].answer.as_ref()?.output.as_ref()?)?,
            wrong: read(&finding.failing_reply().printed.as_ref()?.output)?,
        })
    }

    /// Gives the first reason not to trust the claim, or `None` if it holds up.
    fn first_doubt(
        &self,
        task: &Task<B, A>,
        monitor: &dyn Monitor,
    ) -> Result<Option<String>, CannotTest> {
        let started = Instant::now();
        for round in 0..MOST_ROUNDS {
            if monitor.is_interrupted() || (round >= LEAST_ROUNDS && started.elapsed() >= TIME) {
                break;
            }
            if let Some(change) = self.contradiction(task)? {
                return Ok(Some(format!("{change}, on the same input. It varies from run to run")));
            }
        }
        task.oracle.doubt(&self.input.boards, &self.right.answers)
    }

    /// Runs the reference and the checker once more, and says how either contradicts the claim.
    fn contradiction(&self, task: &Task<B, A>) -> Result<Option<String>, CannotTest> {
        let Self { input, right, wrong } = self;
        let reply = task.reference.run(input, Request::to(Purpose::Confirm))?;
        let at_first =
            format!("the reference {} answered {}", task.reference.name(), quoted(&right.text));
        let Some(again) = reply.answers else {
            let failure = reply.explanation.unwrap_or_default();
            return Ok(Some(format!("{at_first}, and then failed ({failure})")));
        };
        let accepts = |answers| {
            task.oracle.first_wrong(&input.boards, &again, answers).map(|case| case.is_none())
        };
        let output = task.oracle.show(&again, 0).output.unwrap_or_default();
        // Equal text is not put to the checker, which may not accept a package's stored answer.
        Ok(if output != right.text && !accepts(&right.answers)? {
            let hint = match task.oracle.excuse(&again, &right.answers) {
                Some(Excuse::OtherAnswer) => " (if both are right, give --any-order or --checker)",
                _ => "",
            };
            Some(format!("{at_first}, and then {}{hint}", quoted(&output)))
        } else if accepts(&wrong.answers)? {
            Some(format!("the checker rejected {}, and then accepted it", quoted(&wrong.text)))
        } else {
            None
        })
    }
}

pub(super) fn quoted(output: &str) -> String {
    format!("`{}`", printable(output.trim(), 60))
}

#[cfg(test)]
mod tests {
    use std::sync::Arc;
    use std::sync::atomic::{AtomicBool, AtomicU32, Ordering::Relaxed};

    use super::super::options::JudgeLimits;
    use super::super::task::Advisor;
    use super::*;
    use crate::engine::finding::{Fault, ShownAnswer, ShownReply};
    use crate::engine::input::Origin;
    use crate::engine::monitor::Silent;
    use crate::engine::oracle::{Oracle, WrongCase};
    use crate::engine::subject::{Printed, Reply, Subject};
    use crate::format::input::InputFormat;
    use crate::format::lines::Lines;
    use crate::subjects::program::limits::Limits;
    use crate::subjects::program::runner::Runner;
    use crate::subjects::program::subject::{Parsed, Protocol};
    use crate::{Grid, Grids};

    /// A reference and a checker in one. In the finding, it answered `right` and rejected `wrong`.
    struct Tools {
        /// It gets the number of the run, from 1.
        answer: fn(u32) -> Option<&'static str>,
        accepts_wrong: bool,
        rejects_right: bool,
        runs: AtomicU32,
    }

    fn answering(answer: fn(u32) -> Option<&'static str>) -> Tools {
        Tools { answer, accepts_wrong: false, rejects_right: false, runs: 0.into() }
    }

    impl Subject<Grid, String> for Tools {
        fn name(&self) -> &str {
            "theirs"
        }

        fn run(&self, _: &Input<Grid>, _: Request) -> Result<Reply<String>, CannotTest> {
            Ok(match (self.answer)(self.runs.fetch_add(1, Relaxed) + 1) {
                Some(answer) => Reply::answered(vec![answer.into()]),
                None => Reply::declined(Some("a crash".into())),
            })
        }
    }

    impl Oracle<Grid, String> for Tools {
        fn first_wrong(
            &self,
            _: &[Grid],
            right: &[String],
            given: &[String],
        ) -> Result<Option<WrongCase>, CannotTest> {
            Ok((right != given && !self.accepts_wrong).then(|| WrongCase::at(0)))
        }

        fn doubt(&self, _: &[Grid], _: &[String]) -> Result<Option<String>, CannotTest> {
            Ok(self.rejects_right.then(|| "odd".into()))
        }

        fn show(&self, answers: &[String], _: usize) -> ShownAnswer {
            ShownAnswer { output: Some(answers.concat()), ..ShownAnswer::default() }
        }
    }

    impl Advisor<Grid> for Silent {
        fn remarks(&self, _: &Arc<Runner>, _: &Finding<Grid>) -> Vec<String> {
            Vec::new()
        }
    }

    /// The finding's remarks if it stands, and otherwise why no one is blamed.
    fn confirmed(
        tools: &Arc<Tools>,
        kind: FaultKind,
        monitor: &dyn Monitor,
    ) -> Result<Vec<String>, String> {
        let grids = Arc::new("input grid\ncells packed . #\nsize 1".parse::<Grids>().unwrap());
        let boards = grids.read_all(&mut Lines::new(&b"#\n"[..])).unwrap();
        let parse =
            |output: &str, _| Parsed { answers: Some(vec![output.into()]), format_error: None };
        let task = ProgramTask {
            task: Task {
                name: String::new(),
                problem: grids.clone(),
                format: grids.clone(),
                most_cases: 1,
                oracle: tools.clone(),
                reference: tools.clone(),
                subjects: Vec::new(),
                stored: Vec::new(),
            },
            protocol: Arc::new(Protocol {
                problem: grids.clone(),
                format: grids,
                parse: Arc::new(parse),
            }),
            probe: Vec::new(),
            sample_size: None,
            comparison: String::new(),
            conventions: Default::default(),
            limits: JudgeLimits::for_all(Limits::DEFAULT),
            package_rules: Default::default(),
            advisor: Box::new(Silent),
            makes_inputs: true,
            is_validated: false,
        };
        let reply = |subject, output: &str| ShownReply {
            subject,
            name: String::new(),
            is_wrong: subject > 0,
            answer: Some(tools.show(&[output.into()], 0)),
            reason: None,
            explanation: None,
            printed: Some(Printed { output: output.into(), errors: String::new() }),
        };
        let mut finding = Finding {
            fault: Fault { subject: 1, kind, site: None, excuse: None },
            origin: Origin { case: 1, shape: "given" },
            original: None,
            boards,
            focus: 0,
            replies: vec![reply(0, "right"), reply(1, "wrong")],
            cut_short: false,
            remarks: Vec::new(),
        };
        confirm(&task, &mut finding, monitor).map(|()| finding.remarks).map_err(|error| error.0)
    }

    #[test]
    fn a_wrong_answer_stands_only_if_the_reference_and_the_checker_are_steady() {
        let steady = || answering(|_| Some("right"));
        assert_eq!(confirmed(&Arc::new(steady()), FaultKind::WrongAnswer, &Silent), Ok(vec![]));
        for (tools, cause) in [
            (answering(|run| Some(if run == 5 { "other" } else { "right" })), "and then `other`"),
            (answering(|run| (run != 2).then_some("right")), "and then failed (a crash)"),
            (Tools { accepts_wrong: true, ..steady() }, "rejected `wrong`, and then accepted it"),
            (Tools { rejects_right: true, ..steady() }, "odd, so no program is blamed"),
        ] {
            let doubt = confirmed(&Arc::new(tools), FaultKind::WrongAnswer, &Silent).unwrap_err();
            assert!(doubt.contains(cause) && doubt.ends_with("The input:\n#"), "{doubt}");
        }
    }

    #[test]
    fn a_slow_reference_is_asked_five_times_and_a_quick_one_until_the_time_is_up() {
        let runs = |answer| {
            let (tools, started) = (Arc::new(answering(answer)), Instant::now());
            confirmed(&tools, FaultKind::WrongAnswer, &Silent).unwrap();
            (tools.runs.load(Relaxed), started.elapsed())
        };
        let (quick, time) = runs(|_| Some("right"));
        assert!(quick == 20 || time >= TIME, "{quick} runs in {time:?}");
        let (slow, _) = runs(|run| {
            std::thread::sleep(if run == 1 { TIME } else { Duration::ZERO });
            Some("right")
        });
        assert_eq!(slow, 5);
    }

    #[test]
    fn a_crash_stands_whatever_the_reference_says() {
        let tools = Arc::new(answering(|_| None));
        assert_eq!(confirmed(&tools, FaultKind::Crash, &Silent), Ok(vec![]));
    }

    #[test]
    fn an_interrupted_check_says_that_it_did_not_ask_again() {
        let tools = Arc::new(answering(|_| None));
        let remarks = confirmed(&tools, FaultKind::WrongAnswer, &AtomicBool::new(true)).unwrap();
        assert_eq!(remarks, ["The check ended before the reference was asked again."]);
        assert_eq!(tools.runs.load(Relaxed), 0);
    }
}
