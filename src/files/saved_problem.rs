//! A problem as the browser extension Competitive Companion or the editor extension cph saves it:
//! one JSON object with a list of `tests`, each with an `input` and an `output`.
//!
//! Such a file is treated as a folder. Its first test is `FILE/1.in`, with the answer `FILE/1.out`.

use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

use anyhow::{Result, bail, ensure};
use serde_json::Value;

use crate::format::decode::decode;
use crate::wording::printable_path;

const MOST_BYTES: u64 = 64 << 20;

/// The paths `FILE/1.in`, `FILE/2.in` and so on, or `None` if the file is not a saved problem.
pub(super) fn inputs(file: &Path) -> Result<Option<Vec<PathBuf>>> {
    let name = printable_path(file);
    let is_named_so = file.extension().is_some_and(|end| end == "prob" || end == "json");
    let problem = match read(file) {
        Some(Ok(problem)) if problem["tests"].is_array() => problem,
        Some(Ok(_)) if is_named_so => {
            bail!("{name}: expected a list of `tests`, as Competitive Companion or cph saves it")
        }
        Some(Err(error)) if is_named_so => bail!("{name}: expected JSON: {error}"),
        _ => return Ok(None),
    };
    ensure!(problem["interactive"] != true, "{name}: interactive problems cannot be checked");
    let count = problem["tests"].as_array().map_or(0, Vec::len);
    let numbers = (1..=count).filter(|&number| text(&problem, number, "input").is_some());
    let inputs: Vec<_> = numbers.map(|number| file.join(format!("{number}.in"))).collect();
    ensure!(!inputs.is_empty(), "{name}: none of its `tests` has an `input`");
    Ok(Some(inputs))
}

/// The text that a path such as `FILE/1.in` or `FILE/1.out` stands for, if `FILE` is a saved
/// problem.
pub(super) fn member(path: &Path) -> Option<String> {
    let key = match path.extension()?.to_str()? {
        "in" => "input",
        "out" => "output",
        _ => return None,
    };
    let number = path.file_stem()?.to_str()?.parse().ok()?;
    text(&read(path.parent()?)?.ok()?, number, key).map(String::from)
}

/// An empty text counts as missing, since cph saves one for a test whose answer is not filled in.
fn text<'a>(problem: &'a Value, number: usize, key: &str) -> Option<&'a str> {
    problem["tests"][number.checked_sub(1)?][key].as_str().filter(|text| !text.trim().is_empty())
}

/// Parses the file, if it is a regular file that starts with `{`. A pipe is left unread, since
/// reading would take its data away from the caller.
fn read(file: &Path) -> Option<serde_json::Result<Value>> {
    if !file.is_file() {
        return None;
    }
    let mut bytes = Vec::new();
    File::open(file).ok()?.take(MOST_BYTES).read_to_end(&mut bytes).ok()?;
    let text = decode(&bytes).0;
    text.trim_start().starts_with('{').then(|| serde_json::from_str(&text))
}
