//! Linux and macOS, imported as `system`. [`ProcessTree`] starts, reads, measures and kills a
//! child process for `watch.rs`. The functions after it cover other differences between systems:
//! signals, shell quoting, stack sizes and file permissions. `windows.rs` has the same items.
#![allow(unsafe_code)]

use std::ffi::OsStr;
use std::fs::{DirBuilder, File};
use std::io::{self, Write};
use std::mem::MaybeUninit;
use std::os::fd::OwnedFd;
use std::os::unix::fs::{DirBuilderExt, MetadataExt, OpenOptionsExt};
use std::os::unix::process::CommandExt;
use std::path::Path;
use std::process::{Child, ChildStdin, Command};
use std::time::Duration;
use std::{mem, ptr};

use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::process::{self as sys, Pid, Resource, Rlimit, Signal, WaitId, WaitIdOptions};

use super::ending::{Cause, Ending, Usage};
use crate::engine::subject::Cost;

/// The bytes in one unit of `ru_maxrss`, the peak memory that `wait4` reports.
const PEAK_UNIT: u64 = if cfg!(target_os = "macos") { 1 } else { 1024 };

/// A child in a process group of its own, so that its descendants can be killed with it.
pub(super) struct ProcessTree {
    child: Child,
    /// Standard output and standard error, until they close.
    pipes: [Option<File>; 2],
    /// How long to sleep before checking again on a child that has closed both pipes. It doubles.
    backoff: Duration,
    /// Once the child is reaped, its process id may be reused, so it must not be signalled again.
    is_reaped: bool,
}

impl ProcessTree {
    /// `_memory_bytes` is ignored, and `watch.rs` samples the memory instead. A limit on address
    /// space would also refuse memory that a runtime reserves but never uses.
    pub fn spawn(
        mut command: Command,
        stack_bytes: Option<u64>,
        _memory_bytes: Option<u64>,
    ) -> io::Result<Self> {
        // Children inherit this, so none of their crashes leaves a core dump.
        sys::setrlimit(Resource::Core, Rlimit { current: Some(0), maximum: Some(0) })?;
        let inherited = sys::getrlimit(Resource::Stack);
        let wanted = stack_bytes.map(|bytes| bytes.min(inherited.maximum.unwrap_or(u64::MAX)));
        // Avoid `pre_exec` if possible: it makes `Command` fork this process, which is slower.
        if wanted.is_some() && wanted != inherited.current {
            let stack = Rlimit { current: wanted, ..inherited };
            let set_stack = move || match sys::setrlimit(Resource::Stack, stack) {
                // macOS may refuse it in a child of any thread but the first. The stack then stays 8 MB.
                Err(error) if !cfg!(target_os = "macos") => Err(error.into()),
                _ => Ok(()),
            };
            // SAFETY: between fork and exec the closure only makes a system call. It neither
            // allocates nor takes a lock.
            unsafe { command.pre_exec(set_stack) };
        }
        let mut child = spawn_when_free(command.process_group(0))?;
        let pipes =
            [child.stdout.take().map(OwnedFd::from), child.stderr.take().map(OwnedFd::from)];
        let pipes = pipes.map(|pipe| pipe.map(File::from));
        let backoff = Duration::from_micros(10);
        Ok(Self { child, pipes, backoff, is_reaped: false })
    }

    pub fn stdin(&mut self) -> Option<&mut ChildStdin> {
        self.child.stdin.as_mut()
    }

    /// Waits up to `wait`, which must be under a second, and appends what has come to `outputs`
    /// (standard output, standard error). Returns whether a pipe had data or has just closed.
    pub fn read(&mut self, outputs: &mut [Vec<u8>; 2], wait: Duration) -> io::Result<bool> {
        let mut polled: Vec<_> =
            self.pipes.iter().flatten().map(|pipe| PollFd::new(pipe, PollFlags::IN)).collect();
        if polled.is_empty() {
            // Closed pipes almost always mean that the exit is moments away.
            std::thread::sleep(self.backoff.min(wait));
            self.backoff = (2 * self.backoff).min(Duration::from_secs(1));
            return Ok(false);
        }
        match poll(&mut polled, Some(&Timespec { tv_sec: 0, tv_nsec: wait.subsec_nanos().into() }))
        {
            Ok(0) | Err(rustix::io::Errno::INTR) => return Ok(false),
            result => result?,
        };
        let is_ready: Vec<_> = polled.iter().map(|pipe| !pipe.revents().is_empty()).collect();
        let open = self.pipes.iter_mut().zip(outputs).filter(|(pipe, _)| pipe.is_some());
        for ((pipe, output), _) in open.zip(is_ready).filter(|&(_, is_ready)| is_ready) {
            if pipe.as_ref().map_or(Ok(0), |pipe| read_once(pipe, output))? == 0 {
                *pipe = None;
            }
        }
        Ok(true)
    }

    /// How the child ended, if it has. It stays unreaped, so that its process id is not reused yet.
    pub fn ending(&mut self) -> io::Result<Option<Ending>> {
        let options = WaitIdOptions::EXITED | WaitIdOptions::NOHANG | WaitIdOptions::NOWAIT;
        let status = sys::waitid(WaitId::Pid(Pid::from_child(&self.child)), options)?;
        Ok(status.map(|status| match status.terminating_signal() {
            Some(code) => Ending::Killed { cause: cause_of(code), code },
            None => Ending::Exited(status.exit_status().unwrap_or(1)),
        }))
    }

    /// Ends the whole group. Returns the child's processor time, and its peak memory if that is known.
    pub fn end(&mut self) -> Cost {
        if mem::replace(&mut self.is_reaped, true) {
            return Cost::default();
        }
        // Both fail only if there is nothing left to kill.
        let _ = sys::kill_process_group(Pid::from_child(&self.child), Signal::KILL);
        let _ = sys::kill_process(Pid::from_child(&self.child), Signal::KILL);
        // SAFETY: all zeros is a valid `rusage`, and each call only fills the one that it is given.
        let [child_usage, own] = unsafe {
            let mut usages: [libc::rusage; 2] = mem::zeroed();
            while libc::wait4(self.child.id() as i32, ptr::null_mut(), 0, &mut usages[0]) < 0
                && io::Error::last_os_error().kind() == io::ErrorKind::Interrupted
            {}
            libc::getrusage(libc::RUSAGE_SELF, &mut usages[1]);
            usages
        };
        let time =
            |time: libc::timeval| Duration::new(time.tv_sec as u64, time.tv_usec as u32 * 1000);
        // A forked child inherits our peak memory, so only a higher figure can be the child's own.
        let peak =
            if child_usage.ru_maxrss > own.ru_maxrss { child_usage.ru_maxrss as u64 } else { 0 };
        Cost {
            time: time(child_usage.ru_utime) + time(child_usage.ru_stime),
            peak_bytes: peak * PEAK_UNIT,
        }
    }

    pub fn usage(&self) -> Usage {
        probe::usage(self.child.id())
    }

    /// How long its threads have been ready to run, but had no core.
    pub fn time_waiting(&self) -> Duration {
        probe::time_waiting(self.child.id())
    }
}

/// Appends one read to `output`. The buffer is not zeroed, which would cost more than most reads.
fn read_once(pipe: &File, output: &mut Vec<u8>) -> io::Result<usize> {
    let mut buffer = [MaybeUninit::uninit(); 1 << 16];
    let (bytes, _) = rustix::io::read(pipe, &mut buffer)?;
    output.extend_from_slice(bytes);
    Ok(bytes.len())
}

/// Retries while the executable is busy (`ETXTBSY`). If another thread forked while we were writing
/// that file, its child holds the file open for writing until it calls `exec`.
fn spawn_when_free(command: &mut Command) -> io::Result<Child> {
    for _ in 0..100 {
        match command.spawn() {
            Err(error) if error.kind() == io::ErrorKind::ExecutableFileBusy => {
                std::thread::sleep(Duration::from_millis(10));
            }
            result => return result,
        }
    }
    command.spawn()
}

pub(super) fn cause_of(signal: i32) -> Cause {
    match signal {
        libc::SIGSEGV | libc::SIGBUS => Cause::BadAddress,
        libc::SIGABRT => Cause::Abort,
        libc::SIGILL | libc::SIGTRAP => Cause::Trap,
        _ => Cause::Other,
    }
}

/// Measures a running process through Linux's `/proc`.
#[cfg(not(target_os = "macos"))]
mod probe {
    use std::fs;
    use std::path::PathBuf;
    use std::time::Duration;

    use super::Usage;

    pub fn usage(pid: u32) -> Usage {
        let status = |process: PathBuf| fs::read_to_string(process.join("status"));
        let statuses: Vec<_> = process_folders(pid).into_iter().flat_map(status).collect();
        let bytes = |field: &str| {
            let kilobytes = |status: &String| {
                status.split_once(field)?.1.split_whitespace().next()?.parse::<u64>().ok()
            };
            statuses.iter().filter_map(kilobytes).sum::<u64>() << 10
        };
        Usage { resident_bytes: bytes("VmRSS:"), peak_bytes: bytes("VmHWM:") }
    }

    pub fn time_waiting(pid: u32) -> Duration {
        // The second number in a thread's `schedstat` is how long it has waited for a core.
        let nanoseconds = |thread: fs::DirEntry| {
            fs::read_to_string(thread.path().join("schedstat"))
                .ok()?
                .split(' ')
                .nth(1)?
                .parse::<u64>()
                .ok()
        };
        let threads =
            process_folders(pid).into_iter().flat_map(|process| fs::read_dir(process.join("task")));
        Duration::from_nanos(threads.flatten().flatten().filter_map(nanoseconds).sum())
    }

    /// The folders in `/proc` of a process and its descendants.
    fn process_folders(pid: u32) -> Vec<PathBuf> {
        // Each thread lists only the children that it has started itself.
        let threads = fs::read_dir(format!("/proc/{pid}/task")).into_iter().flatten().flatten();
        let children: String =
            threads.flat_map(|thread| fs::read_to_string(thread.path().join("children"))).collect();
        let descendants =
            children.split_whitespace().flat_map(str::parse).flat_map(process_folders);
        descendants.chain([format!("/proc/{pid}").into()]).collect()
    }
}

/// Measures a running process group through macOS's `libproc`, which gives us no waiting times.
#[cfg(target_os = "macos")]
mod probe {
    use std::time::Duration;

    use super::Usage;

    pub fn usage(group: u32) -> Usage {
        let mut pids = [0; 256];
        // SAFETY: the call writes at most the stated number of bytes.
        unsafe {
            libc::proc_listpgrppids(
                group as i32,
                pids.as_mut_ptr().cast(),
                size_of_val(&pids) as i32,
            )
        };
        let resident = |&pid: &i32| {
            // SAFETY: all zeros is a valid `proc_taskinfo`, and the call writes at most its size.
            unsafe {
                let mut task: libc::proc_taskinfo = std::mem::zeroed();
                libc::proc_pidinfo(
                    pid,
                    libc::PROC_PIDTASKINFO,
                    0,
                    (&raw mut task).cast(),
                    size_of_val(&task) as i32,
                );
                task.pti_resident_size
            }
        };
        let bytes = pids.iter().filter(|&&pid| pid > 0).map(resident).sum();
        Usage { resident_bytes: bytes, peak_bytes: bytes }
    }

    pub fn time_waiting(_: u32) -> Duration {
        Duration::ZERO
    }
}

/// The signals that ask us to stop.
pub(super) fn interrupts() -> Vec<i32> {
    // SAFETY: all zeros is a valid `sigaction`, and with no new action the call only fills it.
    let hang_up = unsafe {
        let mut action: libc::sigaction = mem::zeroed();
        libc::sigaction(libc::SIGHUP, ptr::null(), &mut action);
        action
    };
    // Under `nohup`, SIGHUP is ignored, and a handler of ours would undo that.
    let hang_up = (hang_up.sa_sigaction != libc::SIG_IGN).then_some(libc::SIGHUP);
    [libc::SIGINT, libc::SIGTERM, libc::SIGQUIT].into_iter().chain(hang_up).collect()
}

/// Whether an exit status is a shell's way to say that its child died of a segmentation fault.
pub(in crate::subjects::program) fn is_shell_segfault_status(status: i32) -> bool {
    status == 128 + libc::SIGSEGV
}

pub(in crate::subjects::program) fn name_of_killer(signal: i32) -> String {
    format!(
        "signal {signal} ({})",
        signal_hook::low_level::signal_name(signal).unwrap_or("unknown")
    )
}

/// Quotes one word for a shell's command line. Bytes that a terminal must not be sent are written
/// as escapes for `printf`.
pub(crate) fn quoted(word: &OsStr) -> String {
    let is_plain = |letter: char| letter.is_alphanumeric() || "-_./=+:@".contains(letter);
    let is_safe = |text: &&str| {
        text.split('\n').all(|line| crate::wording::printable(line, usize::MAX) == line)
    };
    match word.to_str().filter(is_safe) {
        Some(text) if !text.is_empty() && text.chars().all(is_plain) => text.into(),
        Some(text) => shlex::try_quote(text).unwrap_or_default().into_owned(),
        None => {
            let escaped = |&byte: &u8| match byte {
                b'/' | b'.' | b'0'..=b'9' | b'a'..=b'z' | b'A'..=b'Z' => {
                    char::from(byte).to_string()
                }
                _ => format!("\\{byte:03o}"),
            };
            format!(
                "\"$(printf '{}')\"",
                word.as_encoded_bytes().iter().map(escaped).collect::<String>()
            )
        }
    }
}

/// Whether [`ProcessTree::spawn`] is sure to give a child a stack of this size. macOS caps the
/// stack at about 64 MB, and may refuse to change it at all.
pub(in crate::subjects::program) fn can_set_stack(bytes: u64) -> bool {
    let hard_limit = sys::getrlimit(Resource::Stack).maximum.unwrap_or(u64::MAX);
    !cfg!(target_os = "macos") && bytes <= hard_limit
}

/// The C compiler's flag that links a stack size into a program. Only macOS needs one.
pub(in crate::subjects::program) fn stack_link_flag(bytes: u64) -> Option<String> {
    let flag = format!("-Wl,-stack_size,{:#x}", bytes.next_multiple_of(16 << 10));
    cfg!(target_os = "macos").then_some(flag)
}

/// Makes the cache's folder. Fails if another user could write to it, as we run programs from it.
pub(in crate::subjects::program) fn make_private_folder(path: &Path) -> io::Result<()> {
    DirBuilder::new().recursive(true).mode(0o700).create(path)?;
    let metadata = path.metadata()?;
    let is_private = metadata.uid() == sys::geteuid().as_raw() && metadata.mode() & 0o022 == 0;
    if is_private { Ok(()) } else { Err(io::ErrorKind::PermissionDenied.into()) }
}

pub(in crate::subjects::program) fn write_executable(path: &Path, bytes: &[u8]) -> io::Result<()> {
    File::options().write(true).create(true).truncate(true).mode(0o700).open(path)?.write_all(bytes)
}
