//! Opens the files, the folders and the standard input that commands read. It also finds the inputs
//! in a folder of tests, and the answer file of each. Writing is in `report/store.rs`.

mod names;
mod saved_problem;

use std::collections::{HashSet, VecDeque};
use std::fs::{self, File};
use std::io::{self, BufReader, IsTerminal, Read};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, ensure};

use crate::engine::monitor::{Monitor, Silent};
use crate::engine::problem::Problem;
use crate::engine::source::MOST_INPUT_CELLS;
use crate::format::decode::decode_data;
use crate::format::input::{InputFormat, Receiver, Refusal};
use crate::format::lines::Lines;
use crate::wording::{printable_path, with_commas};

/// Large enough to make system calls rare, and small enough to stay in the CPU's cache.
const BUFFER_BYTES: usize = 128 << 10;
/// The limit for a file that is read whole, such as a sample or a description.
const MOST_SMALL_BYTES: u64 = 4 << 20;
/// The limit for the input or the answer of a stored test.
const MOST_TEST_BYTES: u64 = 64 << 20;

/// Calls `each` with every board as it is read. The path `-` is standard input. Returns any answers
/// that stand below the boards, as when a sample was pasted together with its output.
pub(crate) fn read_boards<B>(
    path: &Path,
    format: &dyn InputFormat<B>,
    monitor: &dyn Monitor,
    each: Receiver<B>,
) -> Result<String> {
    let (name, source) = open(path, monitor)?;
    let mut lines = Lines::new(BufReader::with_capacity(BUFFER_BYTES, source));
    let result = format.read(&mut lines, each);
    // The reader leaves notes, such as that it skipped a title line. Drop those from an error's
    // line onwards, since a line that was taken for a title may turn out to be the one at fault.
    let end = result.as_ref().map_or_else(|error| error.line(), |()| usize::MAX);
    for (line, note) in lines.notes().iter().filter(|(line, _)| *line < end) {
        monitor.note(&format!("{name}:{line}: {note}"));
    }
    result.map_err(|error| {
        anyhow!("{name}:{}:{}: {}", error.line(), error.column(), error.cause())
    })?;
    Ok(lines.pasted_answers)
}

/// Reads all the cases of one input into memory. If `refusal` objects to a board, that is an error.
pub(crate) fn all_boards<B>(
    path: &Path,
    problem: &dyn Problem<B>,
    format: &dyn InputFormat<B>,
    monitor: &dyn Monitor,
    refusal: impl Fn(&B) -> Option<Refusal>,
) -> Result<Vec<B>> {
    let mut boards = Vec::new();
    let mut cells = 0;
    read_boards(path, format, monitor, &mut |board| {
        refusal(&board).map_or(Ok(()), Err)?;
        // A single board is limited only by its format. This limit is for several together.
        cells += problem.cells(&board);
        if cells > MOST_INPUT_CELLS && !boards.is_empty() {
            let limit = with_commas(MOST_INPUT_CELLS as u64);
            return Err(format!("expected at most {limit} cells in one input, found more").into());
        }
        boards.push(board);
        Ok(())
    })?;
    Ok(boards)
}

pub(crate) fn small_file(path: &Path, monitor: &dyn Monitor) -> Result<Vec<u8>> {
    whole_file(path, MOST_SMALL_BYTES, monitor)
}

/// The text of a stored test's input or answer.
pub(crate) fn test_file(path: &Path) -> Result<String> {
    text_of(path, &whole_file(path, MOST_TEST_BYTES, &Silent)?)
}

/// Decodes the bytes of an input or an answer. `path` is only for the error message.
pub(crate) fn text_of(path: &Path, bytes: &[u8]) -> Result<String> {
    let text = decode_data(bytes).map_err(|cause| anyhow!("{}: {cause}", printable_path(path)))?;
    Ok(text.into_owned())
}

fn whole_file(path: &Path, most_bytes: u64, monitor: &dyn Monitor) -> Result<Vec<u8>> {
    let (name, source) = open(path, monitor)?;
    let mut bytes = Vec::new();
    source
        .take(most_bytes + 1)
        .read_to_end(&mut bytes)
        .with_context(|| format!("{name}: cannot read"))?;
    let most = most_bytes >> 20;
    ensure!(bytes.len() as u64 <= most_bytes, "{name}: expected a file of at most {most} MiB");
    Ok(bytes)
}

/// With LF at the end of every line, however the text was saved.
pub(crate) fn with_plain_line_ends(text: &str) -> String {
    let mut text = text.replace("\r\n", "\n").replace('\r', "\n");
    if !text.ends_with('\n') {
        text.push('\n');
    }
    text
}

/// The input files that a path stands for: those in and below a folder, the tests in the JSON of a
/// [saved problem](saved_problem), or else the file itself.
pub(crate) fn inputs_in(path: &Path) -> Result<Vec<PathBuf>> {
    if let Some(inputs) = saved_problem::inputs(path)? {
        return Ok(inputs);
    }
    let is_input = |file: &Path| names::is_input(file, answer_file(file).is_some());
    files_in(path, "input file, such as 1.in or input.txt", &is_input)
}

/// The file with the answer to an input, if there is one.
pub(crate) fn answer_file(input: &Path) -> Option<PathBuf> {
    // `a.out` may also be what a C compiler has made.
    let is_answer = |file: &PathBuf| {
        file != input
            && (saved_problem::member(file).is_some()
                || (file.is_file() && !is_executable_format(file)))
    };
    names::of_answers(input).into_iter().find(is_answer)
}

/// Returns the name to use in messages, and a reader.
fn open(path: &Path, monitor: &dyn Monitor) -> Result<(String, Box<dyn Read>)> {
    if let Some(text) = saved_problem::member(path) {
        return Ok((printable_path(path), Box::new(io::Cursor::new(text))));
    }
    if path != "-" {
        let file =
            File::open(path).with_context(|| format!("{}: cannot open", printable_path(path)))?;
        return Ok((printable_path(path), Box::new(file)));
    }
    if io::stdin().is_terminal() {
        let keys = if cfg!(windows) { "Ctrl-Z and Enter" } else { "Ctrl-D" };
        monitor.note(&format!("reading standard input: paste the board, then press {keys}"));
    }
    Ok(("<stdin>".into(), Box::new(io::stdin().lock())))
}

/// Whether the file starts as a compiled program does, on Linux, macOS or Windows.
pub(crate) fn is_executable_format(path: &Path) -> bool {
    let mut start = [0; 4];
    File::open(path).and_then(|mut file| file.read_exact(&mut start)).is_ok()
        && matches!(&start, b"\x7fELF" | b"\xcf\xfa\xed\xfe" | b"MZ\x90\0")
}

/// The path itself, or for a folder the wanted files in and below it, sorted. A file that several
/// links lead to is given once. `what` names the kind of file, for the error if there is none.
pub(crate) fn files_in(
    path: &Path,
    what: &str,
    is_wanted: &dyn Fn(&Path) -> bool,
) -> Result<Vec<PathBuf>> {
    if !path.is_dir() {
        return Ok(vec![path.into()]);
    }
    let mut files = files_below(path, is_wanted)?;
    files.sort();
    ensure!(!files.is_empty(), "{}: the folder has no {what}", printable_path(path));
    Ok(files)
}

fn files_below(root: &Path, is_wanted: &dyn Fn(&Path) -> bool) -> Result<Vec<PathBuf>> {
    let real = |path: &Path| path.canonicalize().unwrap_or_else(|_| path.into());
    // Count the folders above the root as seen, so that a link to one of them is not followed.
    let mut seen: HashSet<PathBuf> = real(root).ancestors().skip(1).map(PathBuf::from).collect();
    let mut files = Vec::new();
    let mut waiting = VecDeque::from([root.to_owned()]);
    while let Some(path) = waiting.pop_front() {
        let is_folder = path.is_dir();
        if !(is_folder || is_wanted(&path)) || !seen.insert(real(&path)) {
            continue;
        }
        if !is_folder {
            files.push(path);
            continue;
        }
        let entries = entries_of(&path);
        for entry in entries.with_context(|| format!("{}: cannot read", printable_path(&path)))? {
            // Visit links last, so that a file is listed under its own path and not a link's.
            if entry.is_symlink() { waiting.push_back(entry) } else { waiting.push_front(entry) }
        }
    }
    Ok(files)
}

/// A folder's entries in order, without the hidden ones and those that build tools make.
fn entries_of(folder: &Path) -> io::Result<Vec<PathBuf>> {
    let mut paths = Vec::new();
    for entry in fs::read_dir(folder)? {
        let entry = entry?;
        let name = entry.file_name();
        if !name.as_encoded_bytes().starts_with(b".") && name != "node_modules" && name != "target"
        {
            paths.push(entry.path());
        }
    }
    paths.sort();
    Ok(paths)
}
