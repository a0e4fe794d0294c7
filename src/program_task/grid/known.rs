//! The descriptions of well-known problems, which `--format boj:2178` and the like select. They are
//! the files in `formats/`, compiled into the binary. `boj` is Baekjoon, and `swea` SW Expert Academy.

use std::path::Path;

use anyhow::{Result, anyhow};

use super::options::{DEFAULT_LIMITS, REFERENCE_LIMITS};
use crate::engine::monitor::Monitor;
use crate::files;
use crate::format::decode::decode;
use crate::program_task::options::JudgeLimits;
use crate::subjects::program::limits::Limits;
use crate::wording::printable;

/// A name that is at most so many typing errors away is suggested.
const MOST_TYPOS: usize = 2;

pub(crate) struct Known {
    pub name: &'static str,
    pub text: &'static str,
}

macro_rules! known {
    ($($judge:literal: $($number:literal),*;)*) => {
        &[$($(Known {
            name: concat!($judge, ":", $number),
            text: include_str!(concat!("../../../formats/", $judge, "/", $number, ".format")),
        },)*)*]
    };
}

pub(crate) const KNOWN: &[Known] = known! {
    "boj": 1012, 1018, 1080, 1103, 1261, 1600, 1743, 1926, 1937, 2146, 2178, 2206, 2468, 2573, 2589,
        2636, 2667, 3055, 3190, 4179, 4485, 4963, 5427, 6593, 7562, 7569, 7576, 10026, 11660, 12100,
        13460, 14499, 14500, 14502, 14503, 14890, 15683, 15686, 16236, 17070, 17142, 17143, 17144,
        19238, 21610;
    "swea": 1226, 1249, 1861, 1953, 2001, 2819;
};

impl Known {
    /// What the problem is about, which the comment on its first line says.
    pub fn about(&self) -> &'static str {
        self.text.lines().next().unwrap_or("").trim_start_matches("// ")
    }
}

/// The default limits if `--format` names a Baekjoon problem. That judge lets a program recurse as
/// deeply as its memory allows, so the stack is large.
pub(crate) fn limits(format: &Path) -> Option<JudgeLimits> {
    let is_of_baekjoon = format.to_string_lossy().to_lowercase().starts_with("boj:");
    let limits = Limits { stack_bytes: REFERENCE_LIMITS.stack_bytes, ..DEFAULT_LIMITS };
    is_of_baekjoon.then_some(JudgeLimits::for_all(limits))
}

/// Whether `--format` names a known problem, whose description allows only legal inputs.
pub(super) fn is_known(format: &Path) -> bool {
    !format.exists()
        && KNOWN.iter().any(|known| format.as_os_str().eq_ignore_ascii_case(known.name))
}

/// The text that `--format` names: a file's, or else a known problem's.
pub(crate) fn description_text(path: &Path, monitor: &dyn Monitor) -> Result<String> {
    let name = path.to_string_lossy().to_lowercase();
    let is_name =
        ["boj", "swea"].iter().any(|judge| name.starts_with(judge)) || name.parse::<u32>().is_ok();
    if path.exists() || !is_name || path.extension().is_some() {
        return Ok(decode(&files::small_file(path, monitor)?).0.into_owned());
    }
    if let Some(known) = KNOWN.iter().find(|known| known.name == name) {
        return Ok(known.text.into());
    }
    let typos = |known: &&Known| {
        let number = known.name.trim_start_matches(|letter: char| !letter.is_ascii_digit());
        // The bare number, such as `2178`, is always near enough to be suggested.
        let most = if number == name { MOST_TYPOS } else { MOST_TYPOS + 1 };
        strsim::damerau_levenshtein(known.name, &name).min(most)
    };
    let nearest = KNOWN.iter().min_by_key(typos).filter(|known| typos(known) <= MOST_TYPOS);
    let suggestion =
        nearest.map(|known| format!(" Did you mean {} ({})?", known.name, known.about()));
    Err(anyhow!(
        "--format {}: there is no such file or known problem.{} `gridfuzz list` names them \
         all. For another problem, give its sample with --sample FILE",
        printable(&name, 60),
        suggestion.unwrap_or_default()
    ))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Grids;
    use crate::engine::monitor::Silent;
    use crate::engine::source::Mix;
    use crate::format::input::InputFormat;
    use crate::format::lines::Lines;

    #[test]
    fn every_file_is_listed_and_reads_what_it_generates() {
        let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("formats");
        let files = ["boj", "swea"].map(|judge| folder.join(judge).read_dir().unwrap().count());
        assert_eq!(files[0] + files[1], KNOWN.len());
        for Known { name, text } in KNOWN {
            let grids: Grids = text.parse().unwrap_or_else(|error| panic!("{name}: {error}"));
            let mix = Mix::new(&grids, 1, None);
            let count = *grids.tree.cases.count.start() as usize;
            for cases in (0..8).map(|index| vec![mix.board(index).unwrap().1; count]) {
                let input = grids.write(&cases);
                assert_eq!(grids.read_all(&mut Lines::new(input.as_bytes())), Ok(cases), "{name}");
            }
        }
    }

    #[test]
    fn a_name_may_be_in_capitals_and_a_near_miss_gets_a_suggestion() {
        let text = |name: &str| {
            description_text(Path::new(name), &Silent).map_err(|error| error.to_string())
        };
        assert!(text("BOJ:2178").unwrap().contains("size 2..100"));
        for name in ["boj:2187", "boj2178", "2178"] {
            assert!(text(name).unwrap_err().contains("Did you mean boj:2178"), "{name}");
        }
        assert!(!text("swea:999999").unwrap_err().contains("Did you mean"));
    }
}
