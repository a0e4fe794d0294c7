//! Writes inputs and answers to files, without ever replacing what is there.

use std::fs::{self, File};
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
    fs::create_dir_all(folder)?;
    let mut stem = name.to_owned();
    for copy in 2.. {
        let files = [("in", Some(input)), ("out", output)]
            .map(|(extension, text)| (folder.join(format!("{stem}.{extension}")), text));
        if files.iter().all(|(path, text)| is_free_for(path, *text)) {
            for (path, text) in files {
                text.map_or(Ok(()), |text| write_new(&path, text))?;
            }
            break;
        }
        stem = format!("{name}-{copy}");
    }
    Ok(folder.join(format!("{stem}.in")))
}

/// Creates a file, unless it is there already with this content. Other content is an error.
pub(crate) fn write_new(path: &Path, text: &str) -> io::Result<()> {
    match File::create_new(path) {
        // Half an input would pass for a damaged one later.
        Ok(mut file) => {
            file.write_all(text.as_bytes()).inspect_err(|_| drop(fs::remove_file(path)))
        }
        Err(error) if error.kind() != ErrorKind::AlreadyExists => Err(error),
        Err(_) if holds(path, text) => Ok(()),
        Err(error) => Err(io::Error::new(error.kind(), "it exists, with other content")),
    }
}

fn is_free_for(path: &Path, text: Option<&str>) -> bool {
    path.symlink_metadata().is_err() || text.is_some_and(|text| holds(path, text))
}

fn holds(path: &Path, text: &str) -> bool {
    let is_as_long =
        path.metadata().is_ok_and(|file| file.is_file() && file.len() == text.len() as u64);
    is_as_long && fs::read(path).is_ok_and(|content| content == text.as_bytes())
}

/// A short name for a text. It is FNV-1a, so that it stays the same in every release.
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
    fn the_fingerprint_is_fnv_1a() {
        assert_eq!(fingerprint("foobar"), "bf9cf968");
    }
}
