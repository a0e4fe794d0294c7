//! Process control: a child in a group of its own, watched under limits, and always cleaned up.
#![allow(unsafe_code)]

use std::fs::File;
use std::io::{self, Read, Write};
use std::os::fd::OwnedFd;
use std::os::unix::process::CommandExt;
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, LazyLock};
use std::time::{Duration, Instant};

use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::process::{self as sys, Pid, Resource, Rlimit, Signal, WaitId, WaitIdOptions};

use super::{Error, usage};

/// How often the limits are checked while the program is quiet.
const TICK: Duration = Duration::from_millis(5);
/// Of a long error output, this much is kept from each end.
const KEPT_ERROR_BYTES: usize = 16 << 10;
/// A warm host ends each run's output with this and one byte of exit status.
const END_OF_RUN: &[u8] = b"\0gridfuzz-end\0";

static SIGNAL: LazyLock<Arc<AtomicUsize>> = LazyLock::new(Arc::default);

/// Makes Ctrl-C and its kin end every watch with an error, so that unwinding cleans up. They do
/// not reach the children by themselves, which are in other process groups.
pub(crate) fn stop_on_signals() -> io::Result<()> {
    [libc::SIGINT, libc::SIGTERM, libc::SIGHUP, libc::SIGQUIT].into_iter().try_for_each(|signal| {
        signal_hook::flag::register_usize(signal, SIGNAL.clone(), signal as usize).map(drop)
    })
}

/// How long to wait for a run.
#[derive(Clone, Copy)]
pub(super) struct Patience<'a> {
    /// After this it is a timeout.
    pub time: Duration,
    /// Once this holds, no one wants the result.
    pub is_moot: &'a dyn Fn() -> bool,
}

impl Patience<'_> {
    pub const fn of(time: Duration) -> Self {
        Self { time, is_moot: &|| false }
    }
}

#[derive(Clone, Copy)]
pub(super) struct Watch<'a> {
    pub patience: Patience<'a>,
    pub resident_bytes: Option<u64>,
    pub output_bytes: usize,
    /// A file that counts as output too.
    pub output_file: Option<&'a Path>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Ending {
    Exited(i32),
    Signalled(i32),
    /// A warm host has finished one run, with this exit status, and waits for the next.
    Paused(i32),
    OutOfTime(Duration),
    OverMemory,
    OverOutput,
}

#[derive(Clone, Debug)]
pub(super) struct Run {
    pub ending: Ending,
    pub stdout: Vec<u8>,
    pub stderr: Vec<u8>,
}

pub(super) struct Process {
    child: Child,
    /// Standard output and standard error, until they close.
    pipes: [Option<File>; 2],
}

impl Process {
    pub fn spawn(command: &mut Command, stack_bytes: Option<u64>) -> io::Result<Self> {
        let ceiling = sys::getrlimit(Resource::Stack).maximum;
        let stack = stack_bytes.map(|bytes| Rlimit {
            current: Some(bytes.min(ceiling.unwrap_or(u64::MAX))),
            maximum: ceiling,
        });
        let set_limits = move || {
            sys::setrlimit(Resource::Core, Rlimit { current: Some(0), maximum: Some(0) })?;
            Ok(stack.map_or(Ok(()), |stack| sys::setrlimit(Resource::Stack, stack))?)
        };
        // SAFETY: between fork and exec the closure only makes system calls. It neither allocates
        // nor takes a lock.
        unsafe { command.pre_exec(set_limits) };
        let mut child =
            command.process_group(0).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn()?;
        let pipes =
            [child.stdout.take().map(OwnedFd::from), child.stderr.take().map(OwnedFd::from)];
        Ok(Self { child, pipes: pipes.map(|pipe| pipe.map(File::from)) })
    }

    /// Tells a warm host to run once. If it has died, the next watch says so.
    pub fn resume(&mut self) {
        self.child.stdin.iter_mut().for_each(|stdin| drop(stdin.write_all(b"\n")));
    }

    /// Collects output until the process ends, pauses or breaks a limit.
    pub fn watch(&mut self, watch: Watch) -> Result<Run, Error> {
        let mut outputs = [Vec::new(), Vec::new()];
        let (started, mut next_sample, mut nap) = (Instant::now(), TICK, Duration::from_micros(20));
        let mut waited_before = Duration::ZERO;
        let ending = loop {
            if let signal @ 1.. = SIGNAL.load(Relaxed) {
                return Err(Error::Interrupted { signal: signal as i32 });
            }
            if (watch.patience.is_moot)() {
                return Err(Error::Moot);
            }
            if self.pipes.iter().any(Option::is_some) {
                self.collect(&mut outputs, TICK)?;
            } else {
                // Closed pipes almost always mean that the exit is moments away.
                std::thread::sleep(nap);
                nap = TICK.min(2 * nap);
            }
            if let Some(status) =
                self.child.stdin.as_ref().and_then(|_| take_end_of_run(&mut outputs[0]))
            {
                break Ending::Paused(status);
            } else if let Some(ending) = self.ending()? {
                // Children that it left behind may hold the pipes open.
                self.kill_group();
                break ending;
            } else if outputs[0].len() > watch.output_bytes {
                break Ending::OverOutput;
            } else if started.elapsed() > watch.patience.time
                && self.own_time(started, waited_before) > watch.patience.time
            {
                break Ending::OutOfTime(watch.patience.time);
            } else if started.elapsed() > next_sample {
                if next_sample == TICK {
                    waited_before = usage::time_waiting(self.child.id());
                }
                next_sample = started.elapsed() + TICK;
                if watch
                    .resident_bytes
                    .is_some_and(|most| usage::resident_bytes(self.child.id()) > most)
                {
                    break Ending::OverMemory;
                }
                let file = watch.output_file.and_then(|path| path.metadata().ok());
                if file.is_some_and(|file| file.len() > watch.output_bytes as u64) {
                    break Ending::OverOutput;
                }
            }
        };
        // What is still in the pipes fits in a few reads.
        for _ in 0..32 {
            if !self.collect(&mut outputs, Duration::ZERO)? {
                break;
            }
        }
        let [stdout, stderr] = outputs;
        let ending = if stdout.len() > watch.output_bytes { Ending::OverOutput } else { ending };
        Ok(Run { ending, stdout, stderr })
    }

    /// The time since `started`, less its waits for a core on a busy machine. Many threads can wait
    /// at once, so a quarter always counts.
    fn own_time(&self, started: Instant, waited_before: Duration) -> Duration {
        let waited = usage::time_waiting(self.child.id()).saturating_sub(waited_before);
        started.elapsed().saturating_sub(waited).max(started.elapsed() / 4)
    }

    /// Reads once from each pipe that has something within `wait`. Gives whether any had.
    fn collect(&mut self, outputs: &mut [Vec<u8>; 2], wait: Duration) -> io::Result<bool> {
        let mut polled: Vec<_> =
            self.pipes.iter().flatten().map(|pipe| PollFd::new(pipe, PollFlags::IN)).collect();
        match poll(&mut polled, Some(&Timespec { tv_sec: 0, tv_nsec: wait.subsec_nanos().into() }))
        {
            Ok(0) | Err(rustix::io::Errno::INTR) => return Ok(false),
            result => result?,
        };
        let is_ready: Vec<bool> = polled.iter().map(|pipe| !pipe.revents().is_empty()).collect();
        let open = self.pipes.iter_mut().zip(outputs.iter_mut()).filter(|(pipe, _)| pipe.is_some());
        let mut buffer = [0; 1 << 16];
        for ((pipe, output), _) in open.zip(is_ready).filter(|&(_, is_ready)| is_ready) {
            match pipe.as_mut().map_or(Ok(0), |pipe| pipe.read(&mut buffer))? {
                0 => *pipe = None,
                length => output.extend_from_slice(&buffer[..length]),
            }
        }
        let stderr = &mut outputs[1];
        if stderr.len() > 2 * KEPT_ERROR_BYTES {
            stderr.drain(KEPT_ERROR_BYTES..stderr.len() - KEPT_ERROR_BYTES);
        }
        Ok(true)
    }

    /// It leaves the child unreaped, so that its number cannot pass to another process group.
    fn ending(&self) -> io::Result<Option<Ending>> {
        let options = WaitIdOptions::EXITED | WaitIdOptions::NOHANG | WaitIdOptions::NOWAIT;
        let status = sys::waitid(WaitId::Pid(Pid::from_child(&self.child)), options)?;
        Ok(status.map(|status| match status.terminating_signal() {
            Some(signal) => Ending::Signalled(signal),
            None => Ending::Exited(status.exit_status().unwrap_or(1)),
        }))
    }

    fn kill_group(&mut self) {
        // Both fail only if there is nothing left to kill.
        let _ = sys::kill_process_group(Pid::from_child(&self.child), Signal::KILL);
        let _ = sys::kill_process(Pid::from_child(&self.child), Signal::KILL);
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        self.kill_group();
        let _ = self.child.wait();
    }
}

fn take_end_of_run(stdout: &mut Vec<u8>) -> Option<i32> {
    let (&status, before) = stdout.split_last()?;
    stdout.truncate(before.strip_suffix(END_OF_RUN)?.len());
    Some(status.into())
}
