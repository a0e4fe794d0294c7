//! The engine on a toy problem, with subjects that do as a test says. No test here needs a board or a
//! process, so they are quick enough to run on every mutant.

mod budget;
mod inputs;
mod judging;
mod reducing;
mod searching;
mod sources;

use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::Duration;

use super::campaign::{AfterFinding, Campaign, Plan};
use super::entropy::Entropy;
use super::finding::ShownAnswer;
use super::input::Input;
use super::judge::Judge;
use super::monitor::Monitor;
use super::oracle::{Oracle, WrongCase};
use super::outcome::Outcome;
use super::picture::{Picture, Point};
use super::problem::{CostlyShape, MutationGoal, Problem, Shape, Workload, class_bits};
use super::reduce::Shrinking;
use super::shrink::{Candidates, Rank, Shrink, halvings};
use super::source::{Source, given};
use super::subject::{CannotTest, Cost, FaultKind, Purpose, Reply, Request, Subject};

/// A board is its number of cells, and the right answer is that number.
pub(crate) struct Toy {
    /// The shapes that never keep the rules.
    hopeless: &'static [usize],
}

pub(crate) const TOY: Toy = Toy { hopeless: &[] };
const SHAPES: [(&str, usize); 3] = [("small", 3), ("middling", 1), ("large", 2)];

impl Shrink<usize> for Toy {
    fn simpler(&self, &cells: &usize, pass: usize) -> Option<Candidates<'_, usize>> {
        let steps = halvings(cells / 2).collect();
        (pass == 0).then(|| Candidates::from_steps(steps, move |fewer| Some(cells - fewer)))
    }

    fn rank(&self, &cells: &usize) -> Rank {
        Rank { illegal: cells == 13_013, irregularities: 0, size: cells, clutter: 2, distance: 3 }
    }

    fn cells(&self, &cells: &usize) -> usize {
        cells
    }
}

impl Problem<usize> for Toy {
    fn shapes(&self) -> Vec<Shape> {
        SHAPES.map(|(name, weight)| Shape { name, about: "", weight }).into()
    }

    fn costly_shape(&self) -> CostlyShape {
        CostlyShape { index: 1, variants: 11 }
    }

    /// The hundreds are the shape, and the rest is its variant.
    fn generate(&self, shape: usize, entropy: &mut dyn Entropy) -> Result<usize, String> {
        match self.hopeless.contains(&shape) {
            true => Err(format!("the rule against {}", SHAPES[shape].0)),
            false => Ok(100 * shape + entropy.variant(100)),
        }
    }

    fn mutate(
        &self,
        board: &usize,
        other: &usize,
        aim: MutationGoal,
        entropy: &mut dyn Entropy,
    ) -> Option<usize> {
        Some(
            board
                + if aim == MutationGoal::BothCosts { 2 * other } else { 1000 * entropy.below(2) },
        )
    }

    fn broken_rule(&self, _: &usize) -> Option<String> {
        None
    }

    fn classes(&self) -> Vec<&'static str> {
        vec!["odd", "over two"]
    }

    fn classify(&self, &board: &usize) -> u64 {
        class_bits([board % 2 == 1, board > 2].into_iter())
    }

    fn summary(&self, board: &usize) -> String {
        board.to_string()
    }

    fn draw(&self, _: &usize, _: Option<Point>) -> Picture {
        unreachable!("the engine reports nothing")
    }

    fn at_size(&self, _: usize) -> Box<dyn Problem<usize>> {
        unreachable!("the engine is handed the size")
    }

    fn workloads(&self) -> Vec<Workload<'_, usize>> {
        Vec::new()
    }
}

impl Oracle<usize, usize> for Toy {
    fn first_wrong(
        &self,
        _: &[usize],
        right: &[usize],
        given: &[usize],
    ) -> Result<Option<WrongCase>, CannotTest> {
        match given.contains(&UNCHECKABLE) {
            true => Err(CannotTest("the checker broke".into())),
            false => Ok((0..right.len())
                .find(|&case| given.get(case) != Some(&right[case]))
                .map(WrongCase::at)),
        }
    }

    fn show(&self, answers: &[usize], focus: usize) -> ShownAnswer {
        ShownAnswer { in_words: answers[focus].to_string(), ..ShownAnswer::default() }
    }
}

const UNCHECKABLE: usize = usize::MAX;

type Replied = Result<Reply<usize>, CannotTest>;
type Script<'a> = Box<dyn Fn(&[usize], Request) -> Replied + Send + Sync + 'a>;

struct Scripted<'a> {
    name: &'static str,
    script: Script<'a>,
    has_shortcuts: bool,
    is_second_build: bool,
    /// Whether it has dropped them, and so does everything as it would to confirm.
    is_exact: AtomicBool,
    /// The boards and the purpose of each run.
    runs: Mutex<Vec<(Vec<usize>, Purpose)>>,
}

impl<'a> Scripted<'a> {
    fn new(
        name: &'static str,
        script: impl Fn(&[usize], Purpose) -> Replied + Send + Sync + 'a,
    ) -> Self {
        Self::with_request(name, move |boards, request| script(boards, request.purpose))
    }

    fn with_request(
        name: &'static str,
        script: impl Fn(&[usize], Request) -> Replied + Send + Sync + 'a,
    ) -> Self {
        Self {
            name,
            script: Box::new(script),
            has_shortcuts: false,
            is_second_build: false,
            is_exact: false.into(),
            runs: Mutex::default(),
        }
    }

    fn right(name: &'static str) -> Self {
        Self::new(name, |boards, _| right(boards))
    }

    /// It has this fault on each board from `least` up.
    fn failing(name: &'static str, kind: FaultKind, least: usize) -> Self {
        Self::new(name, move |boards, _| failing(boards, kind, |board| board >= least))
    }

    fn with_shortcuts(self) -> Self {
        Self { has_shortcuts: true, ..self }
    }

    fn second_build(self) -> Self {
        Self { is_second_build: true, ..self }
    }

    /// The first board of each run for this purpose.
    fn runs_to(&self, wanted: Purpose) -> Vec<usize> {
        let runs = self.runs.lock().unwrap();
        runs.iter().filter(|(_, purpose)| *purpose == wanted).map(|(boards, _)| boards[0]).collect()
    }
}

impl Subject<usize, usize> for Scripted<'_> {
    fn name(&self) -> &str {
        self.name
    }

    fn run(&self, input: &Input<usize>, request: Request) -> Replied {
        self.runs.lock().unwrap().push((input.boards.clone(), request.purpose));
        let purpose = if self.is_exact.load(Relaxed) { Purpose::Confirm } else { request.purpose };
        (self.script)(&input.boards, Request { purpose, ..request })
    }

    fn takes_shortcuts(&self) -> bool {
        self.has_shortcuts && !self.is_exact.load(Relaxed)
    }

    fn is_second_build(&self) -> bool {
        self.is_second_build
    }

    fn drop_shortcuts(&self) {
        self.is_exact.store(true, Relaxed);
    }
}

/// A monitor that interrupts once the flag is set.
impl Monitor for AtomicBool {
    fn is_interrupted(&self) -> bool {
        self.load(Relaxed)
    }
}

/// It costs a microsecond and a byte for each cell.
fn right(boards: &[usize]) -> Replied {
    let cells = boards.iter().sum::<usize>() as u64;
    let cost = Cost { time: Duration::from_micros(cells), peak_bytes: cells };
    Ok(Reply { answers: Some(boards.into()), cost, ..Reply::declined(None) })
}

fn failing(boards: &[usize], kind: FaultKind, fails: impl Fn(usize) -> bool) -> Replied {
    let answers = boards.iter().map(|&board| board + usize::from(fails(board))).collect();
    match kind {
        FaultKind::WrongAnswer => Ok(Reply { answers: Some(answers), ..right(boards)? }),
        _ if boards.iter().any(|&board| fails(board)) => Ok(Reply::failed(kind, kind.in_words())),
        _ => right(boards),
    }
}

fn singly(boards: impl IntoIterator<Item = usize>) -> Vec<Input<usize>> {
    given(boards.into_iter().map(|board| vec![board]), "given")
}

const STOP: Plan = Plan::simple(Some(Shrinking::THOROUGH));
const GO_ON: Plan = Plan { after_finding: AfterFinding::GoOn, ..STOP };

/// The first subject is the reference.
fn try_search(
    subjects: &[Scripted],
    source: &dyn Source<usize>,
    plan: Plan,
) -> Result<Outcome<usize>, CannotTest> {
    let judge =
        &Judge { subjects: subjects.iter().map(|subject| subject as _).collect(), oracle: &TOY };
    Campaign { problem: &TOY, judge, source, plan }.run()
}

fn search(subjects: &[Scripted], source: &dyn Source<usize>, plan: Plan) -> Outcome<usize> {
    try_search(subjects, source, plan).unwrap()
}

/// Each finding's subject, kind and boards.
fn found(outcome: &Outcome<usize>) -> Vec<(usize, FaultKind, &[usize])> {
    let findings = outcome.findings.iter();
    findings
        .map(|finding| (finding.fault.subject, finding.fault.kind, &finding.boards[..]))
        .collect()
}
