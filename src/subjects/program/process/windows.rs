//! The module `system` on Windows, with the same items as `unix.rs`. [`ProcessTree`] starts, reads,
//! measures and kills a child process for `watch.rs`. The child runs in a *job object*, by which
//! Windows limits and ends a group of processes together. A thread reads each of its pipes.
#![allow(unsafe_code)]

use std::any::Any;
use std::ffi::OsStr;
use std::io::{self, PipeWriter, Read, Write};
use std::os::windows::io::{AsHandle, AsRawHandle, FromRawHandle, OwnedHandle, RawHandle};
use std::path::Path;
use std::process::{ChildStdin, Command};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, SyncSender};
use std::sync::{Arc, Once};
use std::time::{Duration, Instant};
use std::{fs, mem, ptr, thread};

use process_wrap::std::{ChildWrapper, CommandWrap, CreationFlags, JobObject, JobObjectChild};
use windows_sys::Win32::Foundation::*;
use windows_sys::Win32::System::Diagnostics::Debug::{
    SEM_FAILCRITICALERRORS, SEM_NOGPFAULTERRORBOX, SetErrorMode,
};
use windows_sys::Win32::System::JobObjects::*;
use windows_sys::Win32::System::ProcessStatus::{K32GetProcessMemoryInfo, PROCESS_MEMORY_COUNTERS};
use windows_sys::Win32::System::Threading::{
    CREATE_NEW_PROCESS_GROUP, GetExitCodeProcess, OpenProcess, PROCESS_QUERY_LIMITED_INFORMATION,
    WaitForSingleObject,
};

use super::ending::{Cause, Ending, Usage};
use crate::engine::subject::Cost;
use crate::wording::printable;

/// The memory of at most this many processes is added up.
const MOST_PROCESSES: usize = 64;
/// How long to wait for an ended job's processes to go. Until then, their files cannot be removed.
const MOST_ENDING_TIME: Duration = Duration::from_secs(2);
/// What we write into a host's error pipe, to learn when all that the host wrote before has arrived.
const END_OF_ERRORS: &[u8] = b"\0gridfuzz-errors\0";

/// A child in a job of its own, which its descendants cannot leave.
pub(super) struct ProcessTree {
    child: Box<dyn ChildWrapper>,
    job: OwnedHandle,
    /// Pieces of output, each with 0 for standard output or 1 for standard error. The channel
    /// disconnects once both pipes have closed.
    pieces: Receiver<(usize, Vec<u8>)>,
    /// For a warm host, our own way into its error pipe. See [`Self::await_errors`].
    error_pipe: Option<Arc<PipeWriter>>,
    has_ended: bool,
}

impl ProcessTree {
    /// `_stack_bytes` is ignored, since only the linker can set it: see [`stack_link_flag`].
    pub fn spawn(
        mut command: Command,
        _stack_bytes: Option<u64>,
        memory_bytes: Option<u64>,
    ) -> io::Result<Self> {
        static QUIET: Once = Once::new();
        QUIET.call_once(|| {
            // SAFETY: it only sets flags, which children inherit, so that a crash opens no dialog.
            unsafe { SetErrorMode(SEM_FAILCRITICALERRORS | SEM_NOGPFAULTERRORBOX) };
        });
        let (errors, error_pipe) = io::pipe()?;
        command.stderr(error_pipe.try_clone()?);
        // The child gets a process group of its own, so that Ctrl-C cannot kill it and be taken for
        // a crash.
        let flags = CreationFlags(CREATE_NEW_PROCESS_GROUP);
        let mut child = CommandWrap::from(command).wrap(flags).wrap(JobObject).spawn()?;
        let in_job = (&*child as &dyn Any)
            .downcast_ref::<JobObjectChild>()
            .ok_or(io::ErrorKind::Unsupported)?;
        let job = in_job.job_handle().as_handle().try_clone_to_owned()?;

        let (sender, pieces) = mpsc::sync_channel(4);
        child.stdout().take().into_iter().for_each(|pipe| forward(pipe, 0, sender.clone()));
        forward(errors, 1, sender);
        let error_pipe = child.stdin().is_some().then(|| Arc::new(error_pipe));
        let mut tree = Self { child, job, pieces, error_pipe, has_ended: false };
        tree.limit(memory_bytes).inspect_err(|_| _ = tree.end())?;
        Ok(tree)
    }

    /// Limits the job's memory, and makes the job end whenever this process does.
    fn limit(&self, memory_bytes: Option<u64>) -> io::Result<()> {
        let mut limits = JOBOBJECT_EXTENDED_LIMIT_INFORMATION::default();
        limits.BasicLimitInformation.LimitFlags = JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE;
        if let Some(bytes) = memory_bytes {
            limits.BasicLimitInformation.LimitFlags |= JOB_OBJECT_LIMIT_JOB_MEMORY;
            limits.JobMemoryLimit = bytes.try_into().unwrap_or(usize::MAX);
        }
        let job = self.job.as_raw_handle();
        let class = JobObjectExtendedLimitInformation;
        // SAFETY: the handle is open, and the struct is the one of that class, with its own size.
        match unsafe {
            SetInformationJobObject(
                job,
                class,
                (&raw const limits).cast(),
                size_of_val(&limits) as u32,
            )
        } {
            0 => Err(io::Error::last_os_error()),
            _ => Ok(()),
        }
    }

    pub fn stdin(&mut self) -> Option<&mut ChildStdin> {
        self.child.stdin().as_mut()
    }

    /// Takes a piece of output that comes within `wait`. Returns whether one came.
    pub fn read(&mut self, outputs: &mut [Vec<u8>; 2], wait: Duration) -> io::Result<bool> {
        // After the job has ended, the reader threads may still hold output, so the wait is longer.
        match self.pieces.recv_timeout(if self.has_ended { MOST_ENDING_TIME } else { wait }) {
            Ok((output, piece)) => {
                outputs[output].extend(piece);
                return Ok(true);
            }
            Err(RecvTimeoutError::Disconnected) => {
                // SAFETY: the handle is open.
                unsafe { WaitForSingleObject(self.process(), wait.as_millis() as u32) };
            }
            Err(RecvTimeoutError::Timeout) => {}
        }
        Ok(false)
    }

    /// Waits for all the error output that a paused host has written. Each pipe has its own thread, so
    /// the end of a run may be seen before that run's errors, which would then go to the next run.
    pub fn await_errors(&mut self, outputs: &mut [Vec<u8>; 2]) -> io::Result<()> {
        let Some(pipe) = self.error_pipe.clone() else { return Ok(()) };
        // Writing blocks while the pipe is full, and only this thread's reading makes room.
        thread::spawn(move || (&*pipe).write_all(END_OF_ERRORS));
        let started = Instant::now();
        while started.elapsed() < MOST_ENDING_TIME && self.read(outputs, MOST_ENDING_TIME)? {
            if let Some(at) = memchr::memmem::rfind(&outputs[1], END_OF_ERRORS) {
                outputs[1].drain(at..at + END_OF_ERRORS.len());
                break;
            }
        }
        Ok(())
    }

    pub fn ending(&mut self) -> io::Result<Option<Ending>> {
        let mut code = 0;
        // SAFETY: the handle is open, and the second call only fills `code`.
        let has_exited = unsafe {
            WaitForSingleObject(self.process(), 0) == WAIT_OBJECT_0
                && GetExitCodeProcess(self.process(), &mut code) != 0
        };
        // An exception shows only as an exit code, which for most fatal ones starts with 0xC0.
        Ok(has_exited.then(|| match (cause_of(code as i32), code as i32) {
            (Cause::Other, status) if code >> 24 != 0xc0 => Ending::Exited(status),
            (cause, code) => Ending::Killed { cause, code },
        }))
    }

    /// Ends the whole job. Returns the child's peak memory.
    pub fn end(&mut self) -> Cost {
        if mem::replace(&mut self.has_ended, true) {
            return Cost::default();
        }
        self.error_pipe = None;
        let peak_bytes = memory_of(self.process()).peak_bytes;
        let started = Instant::now();
        let _ = self.child.start_kill();
        while !self.process_ids().is_empty() && started.elapsed() < MOST_ENDING_TIME {
            thread::sleep(Duration::from_millis(1));
        }
        Cost { time: Duration::ZERO, peak_bytes }
    }

    pub fn usage(&self) -> Usage {
        let open = |id: usize| {
            // SAFETY: a handle that is not null is open, and no one else owns it.
            unsafe {
                let handle = OpenProcess(PROCESS_QUERY_LIMITED_INFORMATION, 0, id as u32);
                (!handle.is_null()).then(|| OwnedHandle::from_raw_handle(handle))
            }
        };
        let usages = self
            .process_ids()
            .into_iter()
            .filter_map(open)
            .map(|process| memory_of(process.as_raw_handle()));
        usages.fold(Usage::default(), |sum, one| Usage {
            resident_bytes: sum.resident_bytes + one.resident_bytes,
            peak_bytes: sum.peak_bytes + one.peak_bytes,
        })
    }

    /// The time spent waiting for a core, which we do not measure on Windows.
    pub fn time_waiting(&self) -> Duration {
        Duration::ZERO
    }

    fn process(&self) -> RawHandle {
        self.child.process_handle().map_or(ptr::null_mut(), |handle| handle.as_raw_handle())
    }

    fn process_ids(&self) -> Vec<usize> {
        /// `JOBOBJECT_BASIC_PROCESS_ID_LIST`, with room for more than one.
        #[repr(C)]
        struct List {
            assigned: u32,
            listed: u32,
            ids: [usize; MOST_PROCESSES],
        }
        let mut list = List { assigned: 0, listed: 0, ids: [0; MOST_PROCESSES] };
        let job = self.job.as_raw_handle();
        let class = JobObjectBasicProcessIdList;
        let size = size_of::<List>() as u32;
        // SAFETY: the handle is open, and the call writes at most the stated size.
        unsafe {
            QueryInformationJobObject(job, class, (&raw mut list).cast(), size, ptr::null_mut())
        };
        list.ids.into_iter().take(list.listed as usize).collect()
    }
}

pub(super) fn cause_of(exception: i32) -> Cause {
    match exception {
        STATUS_STACK_OVERFLOW => Cause::StackOverflow,
        STATUS_ACCESS_VIOLATION => Cause::BadAddress,
        STATUS_STACK_BUFFER_OVERRUN => Cause::Abort,
        STATUS_ILLEGAL_INSTRUCTION | STATUS_BREAKPOINT => Cause::Trap,
        _ => Cause::Other,
    }
}

fn memory_of(process: RawHandle) -> Usage {
    let mut counters = PROCESS_MEMORY_COUNTERS::default();
    // SAFETY: the handle is open, and the call writes at most the stated size.
    unsafe { K32GetProcessMemoryInfo(process, &mut counters, size_of_val(&counters) as u32) };
    Usage {
        resident_bytes: counters.WorkingSetSize as u64,
        peak_bytes: counters.PeakWorkingSetSize as u64,
    }
}

/// Starts a thread that sends what it reads from `pipe`, labelled with the index `output`.
fn forward(
    mut pipe: impl Read + Send + 'static,
    output: usize,
    sender: SyncSender<(usize, Vec<u8>)>,
) {
    thread::spawn(move || {
        let mut buffer = vec![0; 1 << 16];
        while let Ok(length @ 1..) = pipe.read(&mut buffer) {
            if sender.send((output, buffer[..length].to_vec())).is_err() {
                break;
            }
        }
    });
}

pub(super) fn interrupts() -> Vec<i32> {
    vec![signal_hook::consts::SIGINT, signal_hook::consts::SIGBREAK]
}

/// Whether an exit status is a shell's way to report its child's crash. It never is here, because a
/// Windows shell exits with the child's own exception code.
pub(in crate::subjects::program) fn is_shell_segfault_status(_status: i32) -> bool {
    false
}

pub(in crate::subjects::program) fn name_of_killer(code: i32) -> String {
    let name = match code {
        STATUS_ACCESS_VIOLATION => " (access violation)",
        STATUS_INTEGER_DIVIDE_BY_ZERO => " (division by zero)",
        STATUS_STACK_BUFFER_OVERRUN => " (abort)",
        STATUS_DLL_NOT_FOUND => " (a DLL is missing)",
        _ => "",
    };
    format!("exception {code:#010X}{name}")
}

/// Quotes one word for both cmd and PowerShell. For a few characters no quoting suits both, and
/// those are quoted for PowerShell.
pub(crate) fn quoted(word: &OsStr) -> String {
    let word = printable(&word.to_string_lossy(), usize::MAX);
    if !word.is_empty()
        && word.chars().all(|letter| letter.is_alphanumeric() || r"-_./\+:".contains(letter))
    {
        word
    } else if word.contains(['$', '`', '%', '"', '“', '”', '„']) {
        // PowerShell takes curly quotes for quotes too. Doubling one escapes it.
        let doubled = |letter: char| {
            if "'‘’‚‛".contains(letter) {
                format!("{letter}{letter}")
            } else {
                letter.into()
            }
        };
        format!("'{}'", word.chars().map(doubled).collect::<String>())
    } else {
        // A final backslash would escape the closing quote, and `folder\.` is the same path.
        format!("\"{}\"", if word.ends_with('\\') { word + "." } else { word })
    }
}

/// On Windows, a program's stack is fixed when it is linked.
pub(in crate::subjects::program) fn can_set_stack(_bytes: u64) -> bool {
    false
}

/// MinGW's flag that links a stack size into a program.
pub(in crate::subjects::program) fn stack_link_flag(bytes: u64) -> Option<String> {
    Some(format!("-Wl,--stack,{bytes}"))
}

/// A folder in the user's profile inherits rights that keep other users out.
pub(in crate::subjects::program) fn make_private_folder(path: &Path) -> io::Result<()> {
    fs::create_dir_all(path)
}

pub(in crate::subjects::program) fn write_executable(path: &Path, bytes: &[u8]) -> io::Result<()> {
    fs::write(path, bytes)
}
