//! The protocol between us and a *host*: a process that stays alive and runs one program on many
//! inputs. The hosts are in `support/`; `runner.rs` writes to them, and `watch.rs` reads from them.
//!
//! We start a run by writing an *order* to the host's standard input: the run's arguments, each
//! followed by a zero byte, and then a line feed. The run reads its input from a file in the
//! working folder. The host prints a *mark*, one of the two byte strings below, whenever it is
//! ready for an order: once when it has started, and then after the output of each run.

use std::ffi::OsString;
use std::time::Duration;

use super::ending::Ending;
use super::system::cause_of;
use crate::engine::subject::Cost;

/// The mark of a host that ran the program within itself. One byte of exit status follows.
const END_OF_RUN: &[u8] = b"\0gridfuzz-end\0";
/// The mark of a host that forked. Four 32-bit numbers follow: the exit status, the signal that
/// killed the child or 0, its peak memory in kilobytes, and its time in microseconds or 0.
const END_OF_CHILD: &[u8] = b"\0gridfuzz-child\0";

/// What a host says about a run.
pub(super) struct EndOfRun {
    pub ending: Ending,
    /// A figure that the host does not know is 0.
    pub cost: Cost,
}

/// The order for a run with these arguments, unless one of them cannot be sent.
pub(in crate::subjects::program) fn order(arguments: &[OsString]) -> Option<String> {
    let mut order = String::new();
    for argument in arguments {
        order += argument.to_str().filter(|text| !text.contains(['\0', '\n']))?;
        order.push('\0');
    }
    Some(order + "\n")
}

/// Takes the host's mark off the end of the output, if it is there.
pub(super) fn take_end_of_run(stdout: &mut Vec<u8>) -> Option<EndOfRun> {
    if let Some([status]) = take_marked(stdout, END_OF_RUN) {
        return Some(EndOfRun { ending: Ending::Exited(status.into()), cost: Cost::default() });
    }
    let bytes: [u8; 16] = take_marked(stdout, END_OF_CHILD)?;
    let [status, signal, kilobytes, microseconds] =
        std::array::from_fn(|index| u32::from_ne_bytes(bytes.as_chunks().0[index]));
    let ending = match signal as i32 {
        0 => Ending::Exited(status as i32),
        code => Ending::Killed { cause: cause_of(code), code },
    };
    let time = Duration::from_micros(microseconds.into());
    Some(EndOfRun { ending, cost: Cost { time, peak_bytes: u64::from(kilobytes) << 10 } })
}

/// If `stdout` ends with `mark` and then `N` bytes, removes both and returns those bytes.
fn take_marked<const N: usize>(stdout: &mut Vec<u8>, mark: &[u8]) -> Option<[u8; N]> {
    let (before, &bytes) = stdout.split_last_chunk()?;
    stdout.truncate(before.strip_suffix(mark)?.len());
    Some(bytes)
}
