//! A [`Runner`] builds a program, and then runs it on one input after another, from several threads
//! at once. It deals only in text: `subject.rs` and `tool/` interpret the results.
//!
//! A *warm* run is made by a host process that stays alive between inputs. That saves starting the
//! JVM or Python, or loading a compiled program. A *cold* run starts a new process.

use std::collections::BTreeSet;
use std::ffi::OsString;
use std::path::Path;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use super::build::{Build, Conventions};
use super::error::Error;
use super::languages::Language;
use super::launch::Launcher;
pub(super) use super::launch::Mode;
use super::limits::Limits;
use super::process::ending::{Ending, Run};
use super::process::host;
use super::process::system::can_set_stack;
use super::process::watch::{Process, WatchLimits};
use super::recipe::{Recipe, Words};
use super::run_folder::{INPUT_FILE, OUTPUT_FILE, RunFolder, STDIN_FILE};
use super::runtime_report::RuntimeReport;
use crate::engine::subject::FaultKind;
use crate::format::decode::decode;

/// How long a host may take to become ready. This does not count towards a run's time limit.
const HOST_START_TIME: Duration = Duration::from_secs(20);

static ARE_ALL_COLD: AtomicBool = AtomicBool::new(false);

/// Makes every program and tool that is built from now on run in new processes, for `--cold`.
pub(crate) fn forbid_warm_runs() {
    ARE_ALL_COLD.store(true, Relaxed);
}

pub(super) struct RunResult {
    pub run: Run,
    /// The fault that killed one of the program's threads, if its runtime reported one.
    pub death: Option<FaultKind>,
}

pub(crate) struct Runner {
    /// The workers that no thread is using. This field comes first so that it is dropped first: no
    /// host may still be running in the build's scratch folder when that is removed.
    idle_workers: Mutex<Vec<Worker>>,
    pub(super) build: Build,
    pub(super) recipe: Recipe,
    /// `None` for a command that the user gave after `--`.
    pub language: Option<&'static Language>,
    pub limits: Limits,
    /// Whether the input is put in a file as well as on standard input.
    pub(super) reads_input_file: bool,
    /// Whether the program writes its answer to a file, and not to standard output.
    pub(super) answers_in_file: bool,
    /// Counts the calls of `run_tool_confirmed`, which uses the count to pick runs to repeat cold.
    pub(super) confirmable_runs: AtomicU64,
    is_warm: AtomicBool,
    notes: Mutex<BTreeSet<String>>,
}

/// A working folder and the hosts that run in it, which start when first needed. A thread borrows
/// a worker for one run.
struct Worker {
    host: Option<Process>,
    sanitized_host: Option<Process>,
    folder: RunFolder,
}

impl Runner {
    pub fn build(
        source: &Path,
        language: &'static Language,
        conventions: Conventions,
        limits: Limits,
    ) -> Result<Self, Error> {
        Self::build_with_flags(source, language, conventions, limits, "")
    }

    pub fn build_with_flags(
        source: &Path,
        language: &'static Language,
        conventions: Conventions,
        limits: Limits,
        compiler_flags: &str,
    ) -> Result<Self, Error> {
        let mut build = language.open(source, limits)?;
        build.set_compiler_flags(compiler_flags)?;
        build.conventions = conventions;
        Self::compile(build, language)
    }

    pub(super) fn compile(mut build: Build, language: &'static Language) -> Result<Self, Error> {
        let recipe = language.compile(&mut build)?;
        Ok(Self::new(build, recipe, Some(language)))
    }

    /// A runner for a command that the user gave after `--`. Nothing is compiled.
    pub fn of_command(command: Vec<OsString>, limits: Limits) -> Result<Self, Error> {
        let recipe = Recipe { command, is_users_command: true, ..Recipe::default() };
        Ok(Self::new(Build::empty("the command".into(), limits)?, recipe, None))
    }

    fn new(build: Build, recipe: Recipe, language: Option<&'static Language>) -> Self {
        let mut notes: BTreeSet<_> = recipe.notes.iter().chain(&build.notes).cloned().collect();
        if let Some(bytes) = build.limits.stack_bytes
            && !recipe.sets_own_stack
            && !can_set_stack(bytes)
        {
            let note = "this system may not give it the stack that --stack-limit asks for";
            notes.insert(note.into());
        }
        let has_host = recipe.warm_host.is_some() || recipe.forks;
        Self {
            idle_workers: Mutex::default(),
            limits: build.limits,
            build,
            language,
            reads_input_file: false,
            answers_in_file: false,
            confirmable_runs: AtomicU64::new(0),
            is_warm: AtomicBool::new(has_host && !ARE_ALL_COLD.load(Relaxed)),
            notes: Mutex::new(notes),
            recipe,
        }
    }

    #[cfg(all(test, unix))]
    pub(super) fn with_warm_host(self, host: Words) -> Self {
        Self::new(self.build, Recipe { warm_host: Some(host), ..self.recipe }, None)
    }

    pub fn name(&self) -> &str {
        &self.build.name
    }

    pub fn source_text(&self) -> &str {
        &self.build.text
    }

    pub fn is_warm(&self) -> bool {
        self.is_warm.load(Relaxed)
    }

    /// Makes every later run start a new process.
    pub fn go_cold(&self) {
        self.is_warm.store(false, Relaxed);
    }

    pub fn has_sanitizers(&self) -> bool {
        self.recipe.sanitized.is_some()
    }

    /// Remarks for the user: what we adapted to make the program run, and what a judge would reject.
    pub fn notes(&self) -> Vec<String> {
        lock(&self.notes).iter().cloned().collect()
    }

    pub fn note(&self, note: String) {
        lock(&self.notes).insert(note);
    }

    /// The program's output, or `None` if it fails. With `is_strict`, the build with sanitizers
    /// runs, if there is one, so that undefined behaviour counts as failing too.
    pub fn output_on(
        &self,
        input: &str,
        is_strict: bool,
        time: Duration,
    ) -> Result<Option<String>, Error> {
        let mode =
            if is_strict { Mode::Sanitized { with_line_numbers: false } } else { Mode::Quick };
        let RunResult { run, death } =
            self.run(mode, input, time, &|| false)?.ok_or(Error::Interrupted)?;
        Ok((run.ended_well() && death.is_none()).then(|| decode(&run.stdout).0.into_owned()))
    }

    /// Runs the program on one input. Returns `None` if the run was cancelled or interrupted.
    pub(super) fn run(
        &self,
        mode: Mode,
        input: &str,
        time: Duration,
        is_cancelled: &dyn Fn() -> bool,
    ) -> Result<Option<RunResult>, Error> {
        let result = self.run_with(mode, &|_| Ok(Words::new()), input, time, is_cancelled)?;
        Ok(result.map(|(run, report)| RunResult { run, death: report.death }))
    }

    /// Like [`Self::run`], but with command-line arguments, as a validator or checker needs.
    /// `prepare` may write files in the run's working folder, and returns the arguments.
    pub(super) fn run_with(
        &self,
        mode: Mode,
        prepare: &dyn Fn(&RunFolder) -> Result<Words, Error>,
        input: &str,
        time: Duration,
        is_cancelled: &dyn Fn() -> bool,
    ) -> Result<Option<(Run, RuntimeReport)>, Error> {
        let idle = lock(&self.idle_workers).pop();
        let mut worker = match idle {
            Some(worker) => worker,
            None => Worker { host: None, sanitized_host: None, folder: self.new_folder()? },
        };
        self.write_input(&worker.folder, input)?;
        let arguments = prepare(&worker.folder)?;
        let output_file = worker.folder.join(OUTPUT_FILE);
        let mut limits = self.launcher().watch_limits(mode, time, is_cancelled);
        limits.output_file = Some(&output_file);

        let mut run = self.run_warm(&mut worker, mode, &arguments, limits)?;
        if run.is_none() && !is_cancelled() {
            run = self.launcher().run(&worker.folder, mode, &arguments, limits)?;
        }
        let Some(mut run) = run else { return Ok(None) };

        let report = self.take_report(&worker.folder)?;
        let written = worker.folder.take(OUTPUT_FILE, self.limits.output_bytes)?;
        if self.answers_in_file && run.stdout.is_empty() {
            run.stdout = written;
        }
        lock(&self.idle_workers).push(worker);
        Ok(Some((run, report)))
    }

    /// Runs the program in the worker's host. Returns `None` if the run cannot be warm, or was
    /// cancelled. If the host fails to start, or dies during the run, all later runs are cold too.
    fn run_warm(
        &self,
        worker: &mut Worker,
        mode: Mode,
        arguments: &Words,
        limits: WatchLimits,
    ) -> Result<Option<Run>, Error> {
        let host_slot = match mode {
            _ if !self.is_warm() => return Ok(None),
            Mode::Quick => &mut worker.host,
            Mode::Sanitized { with_line_numbers: false } => &mut worker.sanitized_host,
            _ => return Ok(None),
        };
        let Some(order) = host::order(arguments) else { return Ok(None) };
        let mut host = match host_slot.take() {
            Some(host) => host,
            None => self.launcher().start_host(&worker.folder, mode, arguments, limits)?,
        };
        // A host is *paused* when it waits for the next order. A new one must first get that far.
        let starting = WatchLimits { time: HOST_START_TIME, ..limits };
        if !host.is_paused() && host.watch(starting)?.is_none() {
            return Ok(None);
        }
        if host.is_paused() {
            host.resume(&order);
            let Some(run) = host.watch(limits)? else { return Ok(None) };
            if host.is_paused() {
                *host_slot = Some(host);
                return Ok(Some(run));
            }
            // We ended the host ourselves, at a limit. The next run starts another.
            if !matches!(run.ending, Ending::Exited(_) | Ending::Killed { .. }) {
                return Ok(Some(run));
            }
        }
        self.go_cold();
        // The cold run that follows must not inherit the host's report.
        RuntimeReport::take_from(worker.folder.path());
        Ok(None)
    }

    /// Rewrites a message from the program, so that it names the user's file and not our copy.
    pub fn in_users_terms(&self, message: &[u8]) -> String {
        if self.recipe.is_users_command {
            decode(message).0.into_owned()
        } else {
            self.build.in_users_terms(message)
        }
    }

    pub(super) fn ample_stack_bytes(&self) -> u64 {
        self.launcher().ample_stack_bytes()
    }

    pub(super) fn launcher(&self) -> Launcher<'_> {
        Launcher { recipe: &self.recipe, limits: &self.limits }
    }

    pub(super) fn new_folder(&self) -> Result<RunFolder, Error> {
        Ok(RunFolder::new(self.build.scratch.path())?)
    }

    /// Puts the input in `folder`. For a function, it must have the right number of arguments.
    pub(super) fn write_input(&self, folder: &RunFolder, input: &str) -> Result<(), Error> {
        if let Some(entry) = &self.build.entry {
            entry.check_arity(input).map_err(|cause| self.build.refusal(cause))?;
        }
        folder.write(STDIN_FILE, input)?;
        if self.reads_input_file {
            folder.write(INPUT_FILE, input)?;
        }
        Ok(())
    }

    /// Takes the runtime report on the run that has just ended, and keeps its notes. An uncallable
    /// function or a missing module is an error, since the program then cannot be tested at all.
    pub(super) fn take_report(&self, folder: &RunFolder) -> Result<RuntimeReport, Error> {
        let report = RuntimeReport::take_from(folder.path());
        lock(&self.notes).extend(report.notes.iter().cloned());
        if let Some((entry, cause)) = self.build.entry.as_ref().zip(report.uncallable.as_ref()) {
            return Err(self.build.refusal(entry.cannot_call(cause)));
        }
        let Some(module) = &report.missing_module else { return Ok(report) };
        let mut cause = format!("it imports `{module}`, which is not installed");
        if !self.build.is_tool {
            cause += ". Your other files cannot be imported, because a judge takes only one file";
        }
        Err(self.build.refusal(cause))
    }
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
