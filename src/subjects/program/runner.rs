//! A built program, which can be run on one input after another, from several threads at once.
//!
//! A *warm* run reuses a host process that stays alive between inputs, which saves the start-up of
//! the JVM or of Python. A *cold* run starts a new process.

use std::collections::BTreeSet;
use std::ffi::OsString;
use std::path::Path;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use super::build::{Build, Conventions};
use super::error::Error;
use super::languages::Language;
use super::launch::Launcher;
pub(super) use super::launch::Mode;
use super::limits::Limits;
use super::process::ending::{Ending, Run};
use super::process::system::can_set_stack;
use super::process::watch::{Process, WatchLimits};
use super::recipe::{Recipe, Words};
use super::run_folder::{INPUT_FILE, OUTPUT_FILE, RunFolder, STDIN_FILE};
use super::runtime_report::RuntimeReport;
use crate::engine::subject::FaultKind;
use crate::format::decode::decode;

const HOST_START_TIME: Duration = Duration::from_secs(20);

pub(super) struct RunResult {
    pub run: Run,
    /// The fault that killed one of the program's threads, if its runtime reported one.
    pub death: Option<FaultKind>,
}

pub(crate) struct Runner {
    /// This field comes first so that it is dropped first: no process may be left in the scratch
    /// folder when that is removed.
    idle_workers: Mutex<Vec<Worker>>,
    pub(super) build: Build,
    pub(super) recipe: Recipe,
    /// It is `None` for a command that the user gave.
    pub language: Option<&'static Language>,
    pub limits: Limits,
    /// Whether the input is put in a file as well as on standard input.
    pub(super) reads_input_file: bool,
    /// Whether the program writes its answer to a file, and not to standard output.
    pub(super) answers_in_file: bool,
    is_warm: AtomicBool,
    notes: Mutex<BTreeSet<String>>,
}

/// What one thread needs for its runs.
struct Worker {
    host: Option<Process>,
    folder: RunFolder,
}

impl Runner {
    pub fn build(
        source: &Path,
        language: &'static Language,
        conventions: Conventions,
        limits: Limits,
    ) -> Result<Self, Error> {
        let mut build = language.open(source, limits)?;
        build.conventions = conventions;
        Self::compile(build, language)
    }

    pub(super) fn compile(mut build: Build, language: &'static Language) -> Result<Self, Error> {
        let recipe = language.compile(&mut build)?;
        Ok(Self::new(build, recipe, Some(language)))
    }

    pub fn of_command(command: Vec<OsString>, limits: Limits) -> Result<Self, Error> {
        let recipe = Recipe { command, is_users_command: true, ..Recipe::default() };
        Ok(Self::new(Build::empty("the command".into(), limits)?, recipe, None))
    }

    fn new(build: Build, recipe: Recipe, language: Option<&'static Language>) -> Self {
        let mut notes = BTreeSet::from_iter(recipe.notes.iter().chain(&build.notes).cloned());
        if let Some(bytes) = build.limits.stack_bytes
            && !recipe.sets_own_stack
            && !can_set_stack(bytes)
        {
            notes
                .insert("this system may not give it the stack that --stack-limit asks for".into());
        }
        Self {
            idle_workers: Mutex::default(),
            limits: build.limits,
            build,
            language,
            reads_input_file: false,
            answers_in_file: false,
            is_warm: AtomicBool::new(recipe.warm_host.is_some()),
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

    /// What was adapted to make the program run, and what a judge would reject.
    pub fn notes(&self) -> Vec<String> {
        lock(&self.notes).iter().cloned().collect()
    }

    pub fn note(&self, note: String) {
        lock(&self.notes).insert(note);
    }

    /// The program's output, or `None` if it fails. With `is_strict`, the sanitized build runs, if
    /// there is one.
    pub fn output_on(
        &self,
        input: &str,
        is_strict: bool,
        time: Duration,
    ) -> Result<Option<String>, Error> {
        let mode = if is_strict { Mode::Sanitized { names_lines: false } } else { Mode::Quick };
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
        let idle = lock(&self.idle_workers).pop();
        let mut worker = match idle {
            Some(worker) => worker,
            None => Worker { host: None, folder: self.new_folder()? },
        };
        self.write_input(&worker.folder, input)?;
        let output_file = worker.folder.join(OUTPUT_FILE);
        let mut limits = self.launcher().watch_limits(mode, time, is_cancelled);
        limits.output_file = Some(&output_file);

        let mut run = None;
        if mode == Mode::Quick && self.is_warm() {
            run = self.run_warm(&mut worker, limits)?;
        }
        if run.is_none() && !is_cancelled() {
            run = self.launcher().run(&worker.folder, mode, &Words::new(), limits)?;
        }
        let Some(mut run) = run else { return Ok(None) };

        let death = self.take_report(&worker.folder)?.death;
        let written = worker.folder.take(OUTPUT_FILE, self.limits.output_bytes)?;
        if self.answers_in_file && run.stdout.is_empty() {
            run.stdout = written;
        }
        lock(&self.idle_workers).push(worker);
        Ok(Some(RunResult { run, death }))
    }

    /// Returns `None` if the run was cancelled, or if the host refuses the program or dies of it.
    /// In those last two cases, all later runs are cold.
    fn run_warm(&self, worker: &mut Worker, limits: WatchLimits) -> Result<Option<Run>, Error> {
        let mut host = worker.host.take();
        if let (None, Some(command)) = (&host, &self.recipe.warm_host) {
            let mut started = self.launcher().start_host(command, &worker.folder, limits)?;
            let Some(start) = started.watch(WatchLimits { time: HOST_START_TIME, ..limits })?
            else {
                return Ok(None);
            };
            host = (start.ending == Ending::Paused(0)).then_some(started);
        }
        if let Some(mut host) = host {
            host.resume();
            let Some(run) = host.watch(limits)? else { return Ok(None) };
            if !matches!(run.ending, Ending::Exited(_) | Ending::Killed { .. }) {
                worker.host = matches!(run.ending, Ending::Paused(_)).then_some(host);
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

    pub(super) fn write_input(&self, folder: &RunFolder, input: &str) -> Result<(), Error> {
        folder.write(STDIN_FILE, input)?;
        if self.reads_input_file {
            folder.write(INPUT_FILE, input)?;
        }
        Ok(())
    }

    /// Takes the runtime's report on the run that has just ended, and keeps its notes.
    pub(super) fn take_report(&self, folder: &RunFolder) -> Result<RuntimeReport, Error> {
        let report = RuntimeReport::take_from(folder.path());
        lock(&self.notes).extend(report.notes.iter().cloned());
        let Some(module) = &report.missing_module else { return Ok(report) };
        let mut cause = format!("it imports `{module}`, which is not installed");
        if !self.build.is_tool {
            cause += "; as at a judge, files beside it are not found";
        }
        Err(self.build.refusal(cause))
    }
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
