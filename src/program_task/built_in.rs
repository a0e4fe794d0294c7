//! Builds the `ProgramTask` for minesweeper or omok, as in `gridfuzz check omok Main.java`.
//!
//! Several online judges set each problem, with their own formats and limits, and `--judge` picks
//! one. The reference is the problem's first solver. This file also gives the advice that depends
//! on the judge, such as that a program seems to be written for another one.

use std::path::Path;
use std::sync::Arc;

use anyhow::{Result, bail, ensure};

use super::causes;
use super::options::{JudgeLimits, SideOptions};
use super::task::{Advisor, LikelyCause, ProgramTask};
use crate::engine::finding::Finding;
use crate::engine::source::{Mix, Source, given};
use crate::engine::subject::{FaultKind, Purpose, Request};
use crate::format::input::Refusal;
use crate::format::output::{OutputFormat, significant_lines};
use crate::jobs::diff::Diff;
use crate::jobs::inputs::{Generated, Inputs};
use crate::problems::answers::{AnyAnswer, Exact, task_of};
use crate::problems::built_in::{BuiltIn, Domain};
use crate::problems::online_judge::OnlineJudge;
use crate::subjects::program::build::Conventions;
use crate::subjects::program::limits::{Limits, megabytes};
use crate::subjects::program::runner::Runner;
use crate::subjects::program::subject::{Parsed, Protocol, Role};
use crate::subjects::program::transcript::Transcript;
use crate::task::Task;

pub(crate) type JudgeOf<P> = OnlineJudge<<P as BuiltIn>::Board, <P as BuiltIn>::Response>;
pub(crate) type TaskOf<P> = ProgramTask<<P as BuiltIn>::Board, AnyAnswer<P>>;

/// `sides` may narrow the judge's board sizes, but not go beyond them.
pub(crate) fn new<P: BuiltIn>(judge: JudgeOf<P>, sides: SideOptions) -> Result<TaskOf<P>> {
    let mut domain = Domain::JUDGE;
    match P::LONGEST_SIDE {
        Some(longest) => {
            ensure!(
                sides.least.max(sides.most) <= Some(longest),
                "--min-side, --max-side: the judge's boards have at most {longest} rows"
            );
            domain.sides = sides.or((1, longest))?;
        }
        None if sides.is_given() => {
            bail!("--min-side, --max-side: an {} board has one size", P::NAME)
        }
        None => {}
    }
    Ok(AtJudge::<P> { judge: Arc::new(judge), domain }.program_task())
}

/// The problem `P` as one online judge sets it. `domain` says which boards are generated.
struct AtJudge<P: BuiltIn> {
    judge: Arc<JudgeOf<P>>,
    domain: Domain,
}

impl<P: BuiltIn> AtJudge<P> {
    fn program_task(&self) -> TaskOf<P> {
        let OnlineJudge { ref input, output, most_cases, rules, .. } = *self.judge;
        let task = Task {
            format: input.clone(),
            most_cases,
            oracle: Arc::new(Exact(output)),
            ..task_of::<P>(self.domain, [AnyAnswer::by_solver(&P::SOLVERS[0])])
        };
        let protocol = Protocol {
            problem: task.problem.clone(),
            format: task.format.clone(),
            parse: Arc::new(move |text, cases| parse::<P>(output, text, cases)),
        };
        // The probe, the small input for trial runs, is the second generated board. The first may
        // be empty, and a program could get that right without reading it.
        let probe = Mix::new(&*task.problem, 0, None).board(1).map(|(_, board)| board);
        ProgramTask {
            probe: probe.into_iter().collect(),
            task,
            protocol: Arc::new(protocol),
            sample_size: None,
            comparison: "as text, apart from white space at the ends of lines".into(),
            conventions: Conventions {
                java_class: rules.java_class,
                macros: rules.macros,
                ..Conventions::default()
            },
            makes_inputs: true,
            is_validated: false,
            limits: JudgeLimits {
                stated: Limits {
                    time: rules.time_limit,
                    memory_bytes: rules.memory_bytes.unwrap_or(Limits::DEFAULT.memory_bytes),
                    ..Limits::DEFAULT
                },
                for_others: |_, _| Limits::DEFAULT,
            },
            package_rules: Default::default(),
            advisor: Box::new(Self { judge: self.judge.clone(), domain: self.domain }),
        }
    }

    /// Whether the program gives the right values in this judge's format, on one small input.
    fn accepts(&self, runner: &Arc<Runner>) -> bool {
        let task = self.program_task();
        let probe = given([task.probe.clone()], "probe").remove(0);
        let alone = task.task_for(runner, Role::Plain);
        let judgement = alone.judge().judge(&probe, Request::to(Purpose::Confirm), |_| true);
        judgement.is_ok_and(|judgement| judgement.faults.is_empty())
    }

    /// Whether the program overflows a stack of this size on a board of the most demanding shape.
    fn overflows(&self, runner: &Arc<Runner>, stack_bytes: u64) -> bool {
        let task = self.program_task().task_for(runner, Role::WithStack(stack_bytes));
        let costly = task.problem.costly_shape();
        let boards =
            Generated { shape: Some(costly.index), ..Generated::count(0, costly.variants) };
        let diffed = Diff::WITHOUT_SHRINKING.run(&task, &Inputs::Generated(boards));
        let finding = diffed.ok().and_then(|diffed| diffed.finding);
        finding.is_some_and(|finding| finding.fault.kind == FaultKind::StackOverflow)
    }
}

impl<P: BuiltIn> Advisor<P::Board> for AtJudge<P> {
    fn refusal(&self, board: &P::Board) -> Option<Refusal> {
        P::new(self.domain).refusal(board)
    }

    /// Where a judge's boards differ in size they are square, so the side is the root of the number
    /// of cells.
    fn is_within_limits(&self, board: &P::Board) -> bool {
        let (least, most) = self.domain.sides;
        let side = P::new(self.domain).cells(board).isqrt();
        P::LONGEST_SIDE.is_none() || (least..=most).contains(&side)
    }

    /// Points out a program that was written for another judge of the same problem.
    fn remarks(&self, runner: &Arc<Runner>, finding: &Finding<P::Board>) -> Vec<String> {
        use FaultKind::{Crash, Format, WrongAnswer};
        if !matches!(finding.fault.kind, Format | WrongAnswer | Crash) || self.accepts(runner) {
            return Vec::new();
        }
        let others = P::online_judges().into_iter().filter(|other| other.name != self.judge.name);
        let mut others = others.map(|other| Self { judge: Arc::new(other), domain: Domain::JUDGE });
        let hint = |Self { judge, .. }| {
            format!("It answers in the format of {}: use `--judge {}`.", judge.title, judge.name)
        };
        others.find(|other| other.accepts(runner)).map(hint).into_iter().collect()
    }

    fn warnings(&self, runner: &Arc<Runner>) -> Vec<String> {
        let Some(language) = runner.language else { return Vec::new() };
        let rules = self.judge.rules;
        let judge = self.judge.name.to_uppercase();
        let is_python = language.fits(Path::new("a.py"));
        let mut warnings = Vec::new();
        if rules.forbids_importing_sys && is_python && runner.source_text().lines().any(imports_sys)
        {
            warnings.push(format!("{judge} rejects `import sys`"));
        }
        if let Some(bytes) = rules.stack_bytes
            && language.is_c_family()
            && runner.limits.stack_bytes.is_none()
            && self.overflows(runner, bytes)
        {
            let size = megabytes(bytes);
            warnings.push(format!(
                "it needs more than the {size} MB of stack that {judge} states; \
                 `--stack-limit {size}` shows where"
            ));
        }
        warnings
    }

    fn likely_cause(
        &self,
        findings: &[Finding<P::Board>],
        transcript: &Transcript,
        source: &dyn Source<P::Board>,
    ) -> LikelyCause {
        causes::likely::<P>(self.judge.output, findings, transcript, source)
    }
}

/// Reads a program's output for an input of `cases` cases. The answers may be readable even if the
/// format is wrong, so that a wrong answer and a wrong format can be told apart.
fn parse<P: BuiltIn>(
    format: &dyn OutputFormat<P::Response>,
    output: &str,
    cases: usize,
) -> Parsed<AnyAnswer<P>> {
    let responses = format.read(output, cases);
    let is_exact =
        |responses| significant_lines(output).eq(significant_lines(&format.write(responses)));
    let format_error = match &responses {
        Some(responses) if is_exact(responses) => None,
        Some(_) => Some(
            "The values can be read, but the judge compares the text. Check the spaces, the line \
             ends and any other characters.",
        ),
        None if output.is_empty() => {
            Some("It printed nothing. Does it always print an answer, and is the output flushed?")
        }
        None => Some("The output cannot be read. The judge expects the answers, and nothing else."),
    };
    let answers =
        responses.map(|responses| responses.into_iter().map(AnyAnswer::Response).collect());
    Parsed { answers, format_error }
}

fn imports_sys(line_of_python: &str) -> bool {
    let code = line_of_python.split('#').next().unwrap_or("");
    let mut words = code.split([' ', '\t', ',', ';']).filter(|word| !word.is_empty());
    match words.next() {
        Some("import") => words.any(|word| word == "sys"),
        Some("from") => words.next() == Some("sys"),
        _ => false,
    }
}
