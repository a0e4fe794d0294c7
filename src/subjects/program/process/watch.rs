//! Starts a [`Process`], and collects its output until it ends or breaks a limit. `launch.rs` and
//! `runner.rs` use this for programs, and `build.rs` for compilers.
//!
//! A process may be a [host](super::host), which runs many inputs. After each run a host does not
//! end but is *paused*: it waits to be told to start the next.

use std::io::{self, Write};
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use super::ending::{Ending, Run};
use super::host::take_end_of_run;
use super::interrupt;
use super::system::ProcessTree;
use crate::engine::subject::Cost;

/// How often the limits are checked while the program is quiet.
const TICK: Duration = Duration::from_millis(5);
/// Of a long error output, this much is kept from each end.
const KEPT_ERROR_BYTES: usize = 16 << 10;

#[derive(Clone, Copy)]
pub(in crate::subjects::program) struct WatchLimits<'a> {
    /// A run that takes longer is stopped as a timeout.
    pub time: Duration,
    /// Once this returns true, the result is no longer wanted and the run is stopped.
    pub is_cancelled: &'a dyn Fn() -> bool,
    /// The limit on the physical memory of the process and its descendants, if there is one.
    pub resident_bytes: Option<u64>,
    pub output_bytes: usize,
    /// The file that the program's writes are redirected to. `output_bytes` limits it too.
    pub output_file: Option<&'a Path>,
}

pub(in crate::subjects::program) struct Process {
    tree: ProcessTree,
    /// When the current run began.
    started: Instant,
    is_host: bool,
    is_paused: bool,
}

impl Process {
    /// The memory limit is checked by sampling. `hard_memory_bytes` is a second limit, which the
    /// system enforces if it can.
    pub fn spawn(
        mut command: Command,
        stack_bytes: Option<u64>,
        hard_memory_bytes: Option<u64>,
    ) -> io::Result<Self> {
        command.stdout(Stdio::piped()).stderr(Stdio::piped());
        let mut tree = ProcessTree::spawn(command, stack_bytes, hard_memory_bytes)?;
        // Only a host has a pipe as its standard input. Other processes read a file, or nothing.
        let is_host = tree.stdin().is_some();
        Ok(Self { tree, started: Instant::now(), is_host, is_paused: false })
    }

    /// Whether it is a warm host that has finished a run, and waits for the next.
    pub fn is_paused(&self) -> bool {
        self.is_paused
    }

    /// Gives a warm host an [order](super::host). If it has died, the next watch says so.
    pub fn resume(&mut self, order: &str) {
        self.started = Instant::now();
        self.is_paused = false;
        if let Some(stdin) = self.tree.stdin() {
            let _ = stdin.write_all(order.as_bytes());
        }
    }

    /// Waits for the current run to end. Returns `None` if it was cancelled or interrupted.
    pub fn watch(&mut self, limits: WatchLimits) -> io::Result<Option<Run>> {
        // Standard output and standard error.
        let mut outputs = [Vec::new(), Vec::new()];
        let mut next_sample = TICK;
        let mut peak_bytes = 0;
        // Time spent waiting for a core does not count. A new process starts with none. A host has
        // some from earlier runs, but asking how much costs more than a short run does, so that is
        // put off until the first sample of its memory.
        let mut waits = (!self.is_host).then(Waits::default);
        let mut host_cost = Cost::default();
        let ending = loop {
            if interrupt::is_requested() || (limits.is_cancelled)() {
                return Ok(None);
            }
            let has_read = self.collect(&mut outputs, TICK)?;
            let elapsed = self.started.elapsed();
            if let Some(end) = self.is_host.then(|| take_end_of_run(&mut outputs[0])).flatten() {
                (self.is_paused, host_cost) = (true, end.cost);
                break end.ending;
            } else if has_read && elapsed < next_sample && elapsed < limits.time {
                // Skip the system calls below, which would be a large part of a short run's time.
                continue;
            } else if let Some(ending) = self.tree.ending()? {
                break ending;
            } else if outputs[0].len() > limits.output_bytes {
                break Ending::OverOutput;
            } else if elapsed > limits.time && self.running_time(&mut waits) > limits.time {
                break Ending::OutOfTime(limits.time);
            } else if elapsed >= next_sample {
                if self.is_host {
                    let waited = self.tree.time_waiting();
                    waits
                        .get_or_insert(Waits { before: waited, ..Waits::default() })
                        .update(waited);
                }
                let usage = self.tree.usage();
                next_sample = elapsed + TICK;
                peak_bytes = peak_bytes.max(usage.peak_bytes);
                let file = limits.output_file.and_then(|path| path.metadata().ok());
                if limits.resident_bytes.is_some_and(|most| usage.resident_bytes > most) {
                    break Ending::OverMemory;
                } else if file.is_some_and(|file| file.len() > limits.output_bytes as u64) {
                    break Ending::OverOutput;
                }
            }
        };
        let mut cost = host_cost;
        if cost.time.is_zero() {
            cost.time = self.running_time(&mut waits);
        }
        if !self.is_paused {
            // The whole tree is ended now, because children that the program left behind may hold
            // the pipes open.
            let elapsed = self.started.elapsed();
            let used = self.tree.end();
            // A run took at least its processor time. A host's total includes earlier runs.
            let processor_time = if self.is_host { Duration::ZERO } else { used.time.min(elapsed) };
            cost = Cost {
                time: cost.time.max(processor_time),
                peak_bytes: peak_bytes.max(used.peak_bytes),
            };
        }
        #[cfg(windows)]
        self.tree.await_errors(&mut outputs)?;
        // What is still in the pipes fits in a few reads.
        for _ in 0..32 {
            if !self.collect(&mut outputs, Duration::ZERO)? {
                break;
            }
        }
        let [stdout, stderr] = outputs;
        let ending = if stdout.len() > limits.output_bytes {
            Ending::OverOutput
        } else if limits.resident_bytes.is_some_and(|most| cost.peak_bytes > most) {
            Ending::OverMemory
        } else {
            ending
        };
        // Set only after the check above, since a host's sampled peak may be from an earlier run.
        if cost.peak_bytes == 0 {
            cost.peak_bytes = peak_bytes;
        }
        Ok(Some(Run { ending, stdout, stderr, cost }))
    }

    /// The time of this run, less the time that it waited for a core. The waits of many threads can
    /// add up to more than the whole run, so at least a quarter of the elapsed time always counts.
    fn running_time(&self, waits: &mut Option<Waits>) -> Duration {
        let elapsed = self.started.elapsed();
        let waited = waits.as_mut().map(|waits| waits.update(self.tree.time_waiting()));
        elapsed.saturating_sub(waited.unwrap_or_default()).max(elapsed / 4)
    }

    fn collect(&mut self, outputs: &mut [Vec<u8>; 2], wait: Duration) -> io::Result<bool> {
        let has_read = self.tree.read(outputs, wait)?;
        drop_the_middle(&mut outputs[1]);
        Ok(has_read)
    }
}

/// Shortens a long error output to its start and its end. It cuts at line breaks where it can,
/// since the halves of two lines would read as one line that was never printed.
fn drop_the_middle(errors: &mut Vec<u8>) {
    if errors.len() > 2 * KEPT_ERROR_BYTES {
        let tail = errors.len() - KEPT_ERROR_BYTES;
        let from = memchr::memrchr(b'\n', &errors[..KEPT_ERROR_BYTES]).unwrap_or(KEPT_ERROR_BYTES);
        let to = tail + memchr::memchr(b'\n', &errors[tail..errors.len() - 1]).unwrap_or(0);
        errors.drain(from..to);
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        self.tree.end();
    }
}

/// The time that a process has spent waiting for a core.
#[derive(Default)]
struct Waits {
    /// The part that belongs to a host's earlier runs.
    before: Duration,
    /// The part that belongs to the current run.
    during: Duration,
}

impl Waits {
    /// Takes the system's total, and returns this run's part. The highest figure so far is kept,
    /// because the total falls when a child process ends.
    fn update(&mut self, total: Duration) -> Duration {
        self.during = self.during.max(total.saturating_sub(self.before));
        self.during
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_long_error_output_keeps_whole_lines_from_both_ends() {
        let lines: Vec<_> = (0..9000).map(|number| format!("at frame {number}.")).collect();
        let mut errors = lines.join("\n").into_bytes();
        drop_the_middle(&mut errors);
        assert!(errors.len() <= 2 * KEPT_ERROR_BYTES);
        let kept: Vec<_> = str::from_utf8(&errors).unwrap().lines().map(String::from).collect();
        assert_eq!((kept.first(), kept.last()), (lines.first(), lines.last()));
        assert!(kept.iter().all(|line| lines.contains(line)));
    }
}
