//! Saves findings, generated tests and other files, without ever replacing what is there.

use std::fs;
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};

/// Writes `NAME.in`, and `NAME.out` if there is an output. If either exists with other content,
/// both get a number after the name. Gives the input's path.
pub(crate) fn save(
    folder: &Path,
    name: &str,
    input: &str,
    output: Option<&str>,
) -> io::Result<PathBuf> {
    make_folder(folder)?;
    let mut stem = name.to_owned();
    for copy in 2.. {
        let [input_file, answer_file] =
            ["in", "out"].map(|end| folder.join(format!("{stem}.{end}")));
        if is_free_for(&input_file, Some(input)) && is_free_for(&answer_file, output) {
            match write_pair((&input_file, input), (&answer_file, output), write_new) {
                Ok(()) => break,
                // Another run has taken the name in the meantime.
                Err(error) if error.kind() == ErrorKind::AlreadyExists => {}
                Err(error) => return Err(error),
            }
        }
        stem = format!("{name}-{copy}");
    }
    Ok(folder.join(format!("{stem}.in")))
}

/// Writes both files or neither. The input comes last, so that even a run that is killed leaves no
/// input without its answer.
fn write_pair(
    (input_file, input): (&Path, &str),
    (answer_file, answer): (&Path, Option<&str>),
    write: impl Fn(&Path, &str) -> io::Result<()>,
) -> io::Result<()> {
    let had_answer = answer_file.exists();
    answer.map_or(Ok(()), |answer| write(answer_file, answer))?;
    write(input_file, input).inspect_err(|_| {
        // If another run has saved an input under this name meanwhile, the answer is that one's too.
        if !had_answer && !input_file.exists() {
            // Ignore an error here, since the failure to write is the one to report.
            let _ = fs::remove_file(answer_file);
        }
    })
}

pub(crate) fn make_folder(folder: &Path) -> io::Result<()> {
    fs::create_dir_all(folder).map_err(|error| match error.kind() {
        ErrorKind::AlreadyExists => io::Error::other("it is a file, and not a folder"),
        _ => error,
    })
}

/// Creates a file, unless it is there already with this content. Other content is an error.
///
/// The file appears whole or not at all, also to another run that writes it at the same time.
pub(crate) fn write_new(path: &Path, text: &str) -> io::Result<()> {
    // Write a temporary file in the same folder, and then give it its name in one step.
    let create = |draft: &Path| fs::File::create_new(draft);
    let mut draft = tempfile::Builder::new().make_in(path.with_file_name("."), create)?;
    draft.write_all(text.as_bytes())?;
    match draft.persist_noclobber(path).map_err(|refusal| refusal.error) {
        Err(error) if error.kind() != ErrorKind::AlreadyExists => Err(error),
        Err(error) if !holds(path, text) => {
            Err(io::Error::new(error.kind(), "it exists, with other content"))
        }
        _ => Ok(()),
    }
}

/// Whether nothing is at `path`, or a file with just this text. With no text, nothing may be there.
fn is_free_for(path: &Path, text: Option<&str>) -> bool {
    path.symlink_metadata().is_err() || text.is_some_and(|text| holds(path, text))
}

fn holds(path: &Path, text: &str) -> bool {
    let is_as_long =
        path.metadata().is_ok_and(|file| file.is_file() && file.len() == text.len() as u64);
    is_as_long && fs::read(path).is_ok_and(|content| content == text.as_bytes())
}

/// A short hash of a text, for file names. It is FNV-1a, so that it is the same in every release.
pub(crate) fn fingerprint(text: &str) -> String {
    let mix = |hash: u32, byte| (hash ^ u32::from(byte)).wrapping_mul(0x0100_0193);
    format!("{:08x}", text.bytes().fold(0x811c_9dc5, mix))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn other_content_is_never_replaced() {
        let folder = tempfile::tempdir().unwrap();
        let saved = |input, output| save(folder.path(), "a", input, output).unwrap();
        assert!(saved("1", Some("x")).ends_with("a.in"));
        assert!(saved("1", Some("x")).ends_with("a.in"));
        assert!(saved("1", Some("y")).ends_with("a-2.in"));
        assert!(saved("2", Some("x")).ends_with("a-3.in"));
        assert!(saved("1", None).ends_with("a-4.in"));
        assert!(write_new(&folder.path().join("a.out"), "z").is_err());
        assert_eq!(fs::read_to_string(folder.path().join("a.out")).unwrap(), "x");
    }

    #[test]
    fn a_failed_write_leaves_no_answer_without_its_input() {
        let folder = tempfile::tempdir().unwrap();
        let write = |file: &Path, text: &str| match text {
            "input" => Err(io::Error::other("the disk is full")),
            _ => write_new(file, text),
        };
        let [input, answer] = ["a.in", "a.out"].map(|name| folder.path().join(name));
        write_pair((&input, "input"), (&answer, Some("answer")), write).unwrap_err();
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 0);
    }

    #[test]
    fn the_fingerprint_is_fnv_1a() {
        assert_eq!(fingerprint("foobar"), "bf9cf968");
    }

    #[test]
    fn a_run_that_loses_a_name_leaves_the_winners_answer() {
        let folder = tempfile::tempdir().unwrap();
        let [input, answer] = ["a.in", "a.out"].map(|name| folder.path().join(name));
        let overtaken = |path: &Path, text: &str| {
            write_new(&answer, "1")?;
            write_new(&input, "theirs")?;
            write_new(path, text)
        };
        write_pair((&input, "ours"), (&answer, Some("1")), overtaken).unwrap_err();
        assert!(holds(&input, "theirs") && holds(&answer, "1"));
    }
}
