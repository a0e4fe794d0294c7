//! Tells the titles and code fences in a pasted sample, such as `Sample Input 1`, from its data.

use crate::format::line::Line;

/// A title or a code fence.
pub(super) enum Heading {
    /// The sample's output follows, so its input has ended.
    Output,
    Other,
}

/// For each line, the heading that it is, up to the one that starts the output.
///
/// A row of a word search may spell `sample`. So once the data has begun, a title that looks like the
/// line beside it counts as one only if an earlier title has the same letter case. If there is no
/// earlier title, nothing tells which is meant, and the error is the index of the doubtful line.
pub(super) fn headings(lines: &[&str]) -> Result<Vec<Option<Heading>>, usize> {
    let mut headings: Vec<Option<Heading>> = Vec::new();
    for (index, line) in lines.iter().enumerate() {
        let mut found = heading(line);
        if found.is_some()
            && headings.iter().any(Option::is_none)
            && has_same_case_beside(lines, index)
        {
            let mut titles = (0..index).filter(|&earlier| headings[earlier].is_some()).peekable();
            if titles.peek().is_none() {
                return Err(index);
            } else if !titles.any(|title| case_of(lines[title]) == case_of(line)) {
                found = None;
            }
        }
        let is_last = matches!(found, Some(Heading::Output));
        headings.push(found);
        if is_last {
            break;
        }
    }
    Ok(headings)
}

/// Whether this line and the one above or below it are both words in the same letter case.
fn has_same_case_beside(lines: &[&str], index: usize) -> bool {
    let mut beside = [index - 1, index + 1].into_iter().filter_map(|index| lines.get(index));
    case_of(lines[index]).is_some_and(|case| beside.any(|line| case_of(line) == Some(case)))
}

#[derive(Clone, Copy, PartialEq)]
enum LetterCase {
    Lower,
    Upper,
}

/// The case of a line that has only spaces and English letters of one case.
fn case_of(line: &str) -> Option<LetterCase> {
    let letters = || line.bytes().filter(|byte| !byte.is_ascii_whitespace());
    if letters().all(|letter| letter.is_ascii_lowercase()) {
        Some(LetterCase::Lower)
    } else {
        letters().all(|letter| letter.is_ascii_uppercase()).then_some(LetterCase::Upper)
    }
}

/// What the line would be if it were judged by its words alone.
fn heading(line: &str) -> Option<Heading> {
    let text = line.trim_matches(Line::is_filler).to_lowercase();
    // A comment may have these words too.
    let text = text.split(" //").next().unwrap_or("");
    let mut words = text.split(|letter: char| !letter.is_alphabetic());
    if words.clone().any(|word| word == "output" || word.contains("출력")) {
        return Some(Heading::Output);
    }
    let is_title = words.any(|word| {
        ["input", "sample", "example"].contains(&word)
            || word.contains("입력")
            || word.contains("예제")
    });
    (is_title || text.starts_with("```")).then_some(Heading::Other)
}
