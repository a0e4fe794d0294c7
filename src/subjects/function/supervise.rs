//! Runs a search on a thread of its own, while the calling thread watches for a *lost call*: a call
//! of the user's code that hangs, crashes or fills the memory. `drivers/` decides what to do then.
//!
//! Each call is recorded before it is made, so the board is known even if the call never returns. A
//! thread cannot be killed safely, so it is left behind. A search on a new thread can be given the
//! record. There the same call fails at once, so the engine reports it like any other fault.

use std::any::Any;
use std::hint::black_box;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::sync::{Arc, Mutex};
use std::time::Duration;
use std::{mem, panic, thread};

use super::loss::{Limits, Loss};
use super::watch::{STACK_BYTES, TICK, Watch};
use crate::engine::guard::set_watchdog;
use crate::engine::input::Input;
use crate::engine::lock::lock;
use crate::engine::problem::{Board, Problem};
use crate::engine::source::GIVEN;
use crate::engine::subject::{CannotTest, FaultKind, Purpose, Reply, Request, Subject};
use crate::engine::timing::Timer;

/// While a hang is shrunk, a call gets only this fraction of its limits, since each board that
/// still hangs uses up the whole time.
pub(crate) const SHRINKING_SHARE: f64 = 0.1;
/// The size of the block that `is_stuck` frees to test the allocator's lock. Freeing it needs the
/// lock: it is too large for the lock-free caches, and too small for a mapping of its own.
const PROBE_BLOCK_BYTES: usize = 40 << 10;
/// A lock counts as stuck if it cannot be taken within this many ticks.
const STUCK_TICKS: u32 = 200;

/// The settings from which a call's [`Limits`] are worked out, once the board's size is known.
#[derive(Clone, Copy)]
pub(crate) struct Allowance {
    /// A fixed time limit. With `None`, the limit grows with the board.
    pub time: Option<Duration>,
    /// How many times slower the code is than usual, as under a fuzzer. A fixed `time` ignores it.
    pub slowness: u32,
    pub megabytes: u64,
}

impl Allowance {
    /// The default time leaves room for an unoptimised build on a busy machine.
    pub fn for_cells(self, cells: usize) -> Limits {
        let usual = Duration::from_secs(5 + cells as u64 / 1000);
        Limits { time: self.time.unwrap_or(usual * self.slowness), megabytes: self.megabytes }
    }
}

/// Whose code a call runs.
#[derive(Clone, PartialEq)]
pub(crate) enum Callee {
    /// The subject with this index in the task, where 0 is the reference.
    Solver(usize),
    /// All the solvers and the oracle together, which a fuzz target watches as one call.
    Solvers,
    /// A rule, a property or the like, by its name.
    Other(String),
}

#[derive(Clone)]
pub(crate) struct Call<B> {
    pub callee: Callee,
    pub input: Arc<Input<B>>,
    pub limits: Limits,
}

#[derive(Clone)]
pub(crate) struct LostCall<B> {
    pub call: Call<B>,
    pub loss: Loss,
    /// The input before this one, on which the solvers returned.
    pub survived: Option<Arc<Input<B>>>,
    /// Whether the process cannot go on: the stopped thread is inside `exit`, or holds the lock of
    /// the allocator or of `println!`.
    pub is_fatal: bool,
}

impl<B> LostCall<B> {
    pub fn in_words(&self) -> String {
        self.loss.in_words(self.call.limits)
    }
}

type OnInput<B> = Box<dyn Fn(&Input<B>, Purpose) + Send + Sync>;

/// What the searching thread shares with the one that watches it.
pub(crate) struct Supervisor<B> {
    pub watch: Arc<Watch>,
    /// Calls that fail at once, since they were lost on an earlier thread.
    pub lost_calls: Vec<LostCall<B>>,
    /// Is called with each new input before a solver gets it, so that it can be written to a file.
    pub on_input: OnInput<B>,
    problem: Arc<dyn Problem<B>>,
    allowance: Allowance,
    /// The call that is being made, or else the last that was.
    call: Mutex<Option<Call<B>>>,
    /// The last two different inputs that a solver got, the later first.
    inputs: Mutex<[Option<Arc<Input<B>>>; 2]>,
    /// A block that the searching thread allocated, for [`Self::is_stuck`] to free.
    probe_block: Mutex<Vec<u8>>,
    /// Set once the thread is left behind. If its hung call returns after all, its search then
    /// ends.
    is_abandoned: AtomicBool,
}

impl<B: Board> Supervisor<B> {
    pub fn new(problem: Arc<dyn Problem<B>>, allowance: Allowance) -> Self {
        Self {
            watch: Arc::new(Watch::new()),
            lost_calls: Vec::new(),
            on_input: Box::new(|_, _| {}),
            problem,
            allowance,
            call: Mutex::default(),
            inputs: Mutex::default(),
            probe_block: Mutex::default(),
            is_abandoned: false.into(),
        }
    }

    pub fn limits(&self, input: &Input<B>) -> Limits {
        self.allowance.for_cells(input.boards.iter().map(|board| self.problem.cells(board)).sum())
    }

    /// Wraps a subject so that its calls are watched. `index` is its place in the judge.
    pub fn watched<'a, A: 'a>(
        &'a self,
        index: usize,
        subject: Arc<dyn Subject<B, A> + 'a>,
    ) -> Arc<dyn Subject<B, A> + 'a> {
        Arc::new(Watched { index, subject, supervisor: self })
    }

    /// Records the call, and does its work under the watch.
    pub fn during<T>(&self, call: Call<B>, work: impl FnOnce() -> T) -> T {
        let limits = call.limits;
        *lock(&self.call) = Some(call);
        self.watch.during(limits, work)
    }

    /// Watches the rules, properties and the like that this thread calls from now on.
    pub fn watch_other_code(self: &Arc<Self>) {
        let supervisor = self.clone();
        set_watchdog(Box::new(move |name, board: &dyn Any, work| {
            match board.downcast_ref::<B>() {
                Some(board) if !supervisor.watch.is_in_call() => {
                    let input = Arc::new(Input::of_one(board.clone(), GIVEN));
                    let limits = supervisor.limits(&input);
                    supervisor
                        .during(Call { callee: Callee::Other(name.into()), input, limits }, work);
                }
                _ => work(),
            }
        }));
    }

    /// Makes the current thread the searching one: from now on, its crashes are caught and its
    /// calls of rules are watched. `stack_bytes` is the size of its stack.
    pub fn enter(self: &Arc<Self>, stack_bytes: usize) {
        self.watch.guard_this_thread(stack_bytes);
        self.watch_other_code();
        *lock(&self.probe_block) = Vec::with_capacity(PROBE_BLOCK_BYTES);
    }

    /// Runs the job on a thread of its own. `examine` gets each lost call. If it returns `Some`,
    /// the thread is left behind and the value is returned as the error. Otherwise the job goes on.
    pub fn run<T: Send + 'static, E>(
        self,
        stack_bytes: usize,
        job: impl FnOnce(&Self) -> T + Send + 'static,
        mut examine: impl FnMut(LostCall<B>) -> Option<E>,
    ) -> Result<T, E> {
        let supervisor = Arc::new(self);
        // Nothing is sent. The channel closes when the thread ends, even by a panic.
        let (alive, ended) = mpsc::channel();
        let shared = supervisor.clone();
        let work = move || {
            let _alive = alive;
            shared.enter(stack_bytes);
            job(&shared)
        };
        let thread = thread::Builder::new().stack_size(stack_bytes).spawn(work);
        let thread = thread.expect("gridfuzz needs a thread with a large stack");
        while let Some(lost) = supervisor.wait(&ended) {
            let slowed_down = lost.loss.is_running().then(|| supervisor.watch.slow_down());
            if let Some(result) = examine(lost) {
                supervisor.is_abandoned.store(true, Relaxed);
                // A hung thread that is left behind must stay slowed down.
                mem::forget(slowed_down);
                return Err(result);
            }
        }
        Ok(thread.join().unwrap_or_else(|payload| panic::resume_unwind(payload)))
    }

    /// Runs a job that borrows from its caller, so that its thread cannot be left behind. `examine`
    /// gets each lost call, and must end the process unless the call is still running.
    pub fn run_scoped<T: Send>(
        self,
        job: impl FnOnce(&Self) -> T + Send,
        examine: impl Fn(LostCall<B>),
    ) -> T {
        let supervisor = &Arc::new(self);
        let (alive, ended) = mpsc::channel();
        let work = move || {
            let _alive = alive;
            supervisor.enter(STACK_BYTES);
            job(supervisor)
        };
        thread::scope(|scope| {
            let thread = thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, work);
            let thread = thread.expect("gridfuzz needs a thread with a large stack");
            while let Some(lost) = supervisor.wait(&ended) {
                let _slowed_down = lost.loss.is_running().then(|| supervisor.watch.slow_down());
                examine(lost);
            }
            thread.join().unwrap_or_else(|payload| panic::resume_unwind(payload))
        })
    }

    /// Waits until a call is lost, and returns it. Returns `None` once the job has ended.
    fn wait(&self, ended: &Receiver<()>) -> Option<LostCall<B>> {
        while ended.recv_timeout(TICK) == Err(RecvTimeoutError::Timeout) {
            if let Some(loss) = self.watch.tick() {
                let lost = self.lost_call(loss);
                // Once one thread is inside `exit`, no other can end the process in the usual way.
                let is_fatal = loss == Loss::Exit || (!loss.is_running() && self.is_stuck());
                return Some(LostCall { is_fatal, ..lost });
            }
        }
        None
    }

    /// The call that is being made, now that the watch has found it lost.
    pub fn lost_call(&self, loss: Loss) -> LostCall<B> {
        if !loss.is_running() {
            empty_the_allocators_cache();
        }
        let call = lock(&self.call).clone().expect("a call is recorded before it is watched");
        LostCall { call, loss, survived: lock(&self.inputs)[1].clone(), is_fatal: false }
    }

    /// Whether the stopped thread holds a lock that every thread needs. A stack often overflows
    /// inside the allocator or a `println!`, whose lock then stays taken. So a new thread tries to
    /// free memory and to print, and this sees whether it finishes.
    fn is_stuck(&self) -> bool {
        let probe_block = mem::take(&mut *lock(&self.probe_block));
        let probe = thread::Builder::new().spawn(move || {
            drop(probe_block);
            print!("");
            eprint!("");
        });
        // With no memory left for a thread, no test could go on either.
        let Ok(probe) = probe else { return true };
        let has_returned = |_| {
            thread::sleep(TICK);
            probe.is_finished()
        };
        !(0..STUCK_TICKS).any(has_returned)
    }

    /// Gives a copy of the input for the record of a call, and passes a new input to `on_input`.
    /// The solvers get the same input one after another, so their records share one copy.
    fn record_input(&self, input: &Input<B>, purpose: Purpose) -> Arc<Input<B>> {
        let mut inputs = lock(&self.inputs);
        if let Some(latest) = &inputs[0]
            && latest.origins == input.origins
            && latest.boards == input.boards
        {
            return latest.clone();
        }
        (self.on_input)(input, purpose);
        inputs.swap(0, 1);
        inputs[0].insert(Arc::new(input.clone())).clone()
    }
}

/// glibc caches a few freed blocks of each small size for the thread that freed them. Such a block
/// may come from the arena of a stopped thread, and growing it would wait for that arena's lock for
/// ever. So this takes and leaks 16 blocks of each cached size, up to glibc's 1,032 bytes.
fn empty_the_allocators_cache() {
    for bytes in (8..=1032).step_by(16) {
        (0..16).for_each(|_| mem::forget(black_box(Vec::<u8>::with_capacity(bytes))));
    }
}

/// A subject whose calls are recorded and watched. A call that was lost before fails at once.
struct Watched<'a, B, A> {
    index: usize,
    subject: Arc<dyn Subject<B, A> + 'a>,
    supervisor: &'a Supervisor<B>,
}

impl<B: Board, A> Subject<B, A> for Watched<'_, B, A> {
    fn name(&self) -> &str {
        self.subject.name()
    }

    fn run(&self, input: &Input<B>, request: Request) -> Result<Reply<A>, CannotTest> {
        let supervisor = self.supervisor;
        if supervisor.is_abandoned.load(Relaxed) {
            return Err(CannotTest("the search has moved to another thread".into()));
        }
        let callee = Callee::Solver(self.index);
        let mut lost_calls = supervisor.lost_calls.iter().filter(|lost| lost.call.callee == callee);
        let mut limits = supervisor.limits(input);
        if request.purpose == Purpose::Shrink(FaultKind::Timeout) && lost_calls.clone().count() > 0
        {
            limits = limits.scaled_by(SHRINKING_SHARE);
        }
        if let Some(lost) = lost_calls.find(|lost| lost.call.input.boards == input.boards) {
            return Ok(Reply::failed(lost.loss.kind(), lost.in_words()));
        }
        let call = Call { callee, input: supervisor.record_input(input, request.purpose), limits };
        supervisor.during(call, || self.subject.run(input, request))
    }

    fn timer<'b>(&self, boards: &'b [B]) -> Option<Timer<'b>> {
        self.subject.timer(boards)
    }
}
