//! Applies `--min-side`, `--max-side` and `--rule` to a description, whether it was given or guessed.
//!
//! A rule replaces the line about the same thing, or else is added: `--rule "number K 1..100"`
//! replaces `number K 1..5`. A rule such as `drop border` removes lines.
//!
//! Calls such as `replaces(rule, "cases one")` only ask what a rule is about, here the `cases`
//! line. The values in the second line are placeholders.

use anyhow::{Result, anyhow, bail};

use super::input::GridFormat;
use super::options::GridOptions;
use super::stored::Stored;
use crate::format::description::Description;
use crate::format::description::statement::Statement;
use crate::format::description::words::{is, is_name};
use crate::infer::draft::Draft;
use crate::infer::guess::replaces;
use crate::wording::printable;

/// Applies `--min-side` and `--max-side`. With `only_narrows`, they cannot widen the limits.
pub(super) fn with_sides(draft: Draft, options: &GridOptions, only_narrows: bool) -> Result<Draft> {
    if !options.sides.is_given() {
        return Ok(draft);
    }
    let mut ranges = Vec::new();
    for path in draft.sides() {
        let (least, most) = draft.tree.block(&path.lists).field(path.slot).constant_limits();
        let [least, most] = [least, most].map(|end| end.max(0) as usize);
        let (mut low, mut high) = options.sides.or((least, most))?;
        if only_narrows {
            (low, high) = (low.clamp(least, most), high.clamp(least, most));
        }
        ranges.push((path, low as i64, i64::try_from(high).unwrap_or(i64::MAX)));
    }
    let flags = |cause: &dyn std::fmt::Display| anyhow!("with these limits on the sides, {cause}");
    let mut draft = draft.with_ranges(&ranges).map_err(|error| flags(&error.cause()))?;
    // Apply a `total cells` rule early, or the check below may find grids with these sides too large.
    for rule in options.rules.iter().filter(|rule| replaces(rule, "total cells 1")) {
        draft = draft.checked_with([rule]).unwrap_or(draft);
    }
    draft.tree.check().map_err(|cause| flags(&cause))?;
    Ok(draft)
}

/// Applies each `--rule`. A rule may be incomplete without a later one, so all are checked
/// together. `settled` holds guessed lines that [`is_settled`] has already removed, which a `drop`
/// may still name.
pub(super) fn with_rules(draft: Draft, settled: &[String], options: &GridOptions) -> Result<Draft> {
    let with = |rules: &[String]| {
        let rules = rules.iter().map(|rule| completed(rule, &draft.description));
        let rules = &rules.collect::<Result<Vec<_>, _>>()?;
        let mut description = without_outdated(&draft.description, rules);
        for start in rules.iter().filter_map(|rule| dropped_by(rule)) {
            let lines = draft.description.statements().iter().map(Statement::text);
            if !lines.chain(settled.iter().cloned()).any(|line| starts_with_words(&line, &start)) {
                return Err("no line of the description starts like that".into());
            }
            description = description.without(&start);
        }
        let draft = description
            .with_all(rules.iter().filter(|rule| dropped_by(rule).is_none()))
            .and_then(Draft::new)
            .map_err(|error| error.cause().to_owned())?;
        draft.tree.check().map(|()| draft)
    };
    with(&options.rules).map_err(|cause| {
        // To name the faulty rule, find the shortest prefix of the rules that gives the same error.
        let is_at_fault =
            |&count: &usize| with(&options.rules[..count]).is_err_and(|other| other == cause);
        let count = (1..options.rules.len()).find(is_at_fault).unwrap_or(options.rules.len());
        let rule = options.rules.get(count.wrapping_sub(1)).map_or("", |rule| rule);
        let lines = indented_lines(&draft.description);
        anyhow!(
            "--rule `{}`: {cause}\nA --rule adds a line to the description, or replaces the line \
             about the same thing. If another line is wrong too, give one more --rule for it. \
             Without your rules, the description is:{lines}",
            printable(rule, 100)
        )
    })
}

/// Refuses rules that lay an input out unlike the samples. A reference may misread such inputs without
/// failing, and a right program would be blamed.
pub(super) fn check_rules_read_samples(
    draft: &Draft,
    samples: &[Stored],
    options: &GridOptions,
) -> Result<()> {
    let is_layout = |rule: &String| replaces(rule, "input grid") || replaces(rule, "cases one");
    if !options.rules.iter().any(is_layout) {
        return Ok(());
    }
    let stated = GridFormat { tree: Some(draft.tree.clone()), takes_any_text: false };
    // A statement's sample may have fewer cases than the judge sends.
    let mut with_any_cases = stated.clone();
    with_any_cases.tree.iter_mut().for_each(|tree| tree.cases.count = 1..=u64::MAX);
    for Stored { name, text, .. } in samples {
        if let Err(error) = with_any_cases.parse(text).or_else(|_| stated.parse(text)) {
            bail!(
                "with these rules, {name} cannot be read: {error}\nThe `cases` and `input` lines must \
                 describe the sample. `cases one` says that no count of cases comes first:{}",
                indented_lines(&draft.description)
            );
        }
    }
    Ok(())
}

/// The description for an error message. The user has not yet seen a guess when rules are applied.
fn indented_lines(description: &Description) -> String {
    let lines = description.statements().iter();
    lines.map(|line| format!("\n    {}", printable(&line.text(), 200))).collect()
}

/// Completes a rule that gives only a list's length from the line that it replaces: with
/// `records queries 1..5 r c`, the rule `records queries 1..100` becomes `records queries 1..100 r c`.
fn completed(rule: &str, description: &Description) -> Result<String, String> {
    let [keyword, name, length] = rule.split_whitespace().collect::<Vec<_>>()[..] else {
        return Ok(rule.into());
    };
    // A list of single values is declared by `word`, but the user may write either keyword here.
    let is_list = |keyword| is(keyword, "word") || is(keyword, "records");
    // A guess calls the length of `queries` `#queries`, so `number #queries 1..100` means the same.
    let name = match name.strip_prefix('#') {
        Some(list) if is(keyword, "number") => list,
        _ if is_list(keyword) => name,
        _ => return Ok(rule.into()),
    };
    let lists = || description.statements().iter().filter(|old| is_list(old.keyword));
    match lists().find(|old| old.words[0] == name) {
        Some(old) => Ok(format!("{} {name} {length} {}", old.keyword, old.words[2..].join(" "))),
        // A `number` line is whole as it stands, and may be about a list that another rule adds.
        None if !is_list(keyword) => Ok(rule.into()),
        None => {
            let names: Vec<_> = lists().map(|old| format!("`{}`", old.words[0])).collect();
            let others = match &names[..] {
                [] => "nor any other".into(),
                _ => format!("only {}", names.join(" and ")),
            };
            Err(format!(
                "the description has no list `{}`, {others}. A line that adds a list also says \
                 what it holds, as in `records queries 1..9 r c`",
                printable(name, 40)
            ))
        }
    }
}

fn starts_with_words(line: &str, start: &str) -> bool {
    format!("{line} ").starts_with(&format!("{start} "))
}

/// For a rule such as `drop count S`, gives `count S`: the start of the lines that it removes.
fn dropped_by(rule: &str) -> Option<String> {
    let words: Vec<_> = rule.split_whitespace().collect();
    match words.split_first()? {
        (first, start @ [_, ..]) if is(first, "drop") => Some(start.join(" ")),
        _ => None,
    }
}

/// Removes the lines that these rules make obsolete without directly replacing them:
///
/// - lines about a name that a new `input`, `arguments` or `records` line no longer has;
/// - `number R ...` and `number C ...`, once a rule says `point R C`;
/// - `size`, once the rules state both `rows` and `columns`.
fn without_outdated(description: &Description, rules: &[String]) -> Description {
    let rules: Vec<_> =
        rules.iter().flat_map(|rule| Statement::parse(rule, None)).flatten().collect();
    let mut removed_names = Vec::new();
    let mut kept = description.clone();
    // One pass is enough, since the line that introduces a name comes before the lines about it.
    for old in description.statements() {
        let text = old.text();
        // Only these lines are searched for names. In a line such as `count S 1`, `S` is a cell's
        // value, even if a field has the same name.
        let names_fields =
            ["point", "require", "different", "unique", "rising"].contains(&old.keyword);
        let is_outdated = match old.words.first() {
            _ if names_fields => {
                names_in(&text).any(|name| removed_names.iter().any(|one| one == name))
            }
            Some(name) => {
                (old.is_declaration() || old.is_about_field()) && removed_names.contains(name)
            }
            None => false,
        };
        let is_new_point = |rule: &Statement| {
            rule.keyword == "point"
                && old.keyword == "number"
                && rule.words.iter().take(2).any(|name| *name == old.words[0])
                && !description.statements().iter().any(|point| rule.replaces(point))
        };
        let has_rule = |keyword| rules.iter().any(|rule| rule.keyword == keyword);
        let is_old_size = old.keyword == "size" && has_rule("rows") && has_rule("columns");
        let replacement = rules.iter().rfind(|rule| rule.replaces(old));
        if is_outdated || is_old_size || rules.iter().any(is_new_point) {
            kept = kept.without(&text);
        }
        if is_outdated || replacement.is_some() {
            let new = replacement.map(laid_out_by).unwrap_or_default();
            removed_names.extend(laid_out_by(old).into_iter().filter(|name| !new.contains(name)));
        }
    }
    kept
}

/// The names that a line places in the input, such as `r` and `c` in `records queries 1..20 r c`.
fn laid_out_by(statement: &Statement) -> Vec<String> {
    let words = match statement.keyword {
        "input" | "arguments" => &statement.words[..],
        "records" => statement.words.get(2..).unwrap_or_default(),
        _ => &[],
    };
    words.iter().flat_map(|word| names_in(word)).map(String::from).collect()
}

fn names_in(line: &str) -> impl Iterator<Item = &str> {
    line.split(|letter: char| !letter.is_alphanumeric() && letter != '_')
        .filter(|word| is_name(word))
}

/// Whether a flag already decides what this guessed line is about, so that the line must be left
/// out. `sides` names the numbers that `--min-side` and `--max-side` limit.
pub(super) fn is_settled(line: &str, sides: &[&str], options: &GridOptions) -> bool {
    let is_replaced = |line: &str| options.rules.iter().any(|rule| replaces(rule, line));
    let mut dropped = options.rules.iter().filter_map(|rule| dropped_by(rule));
    match line.split(' ').collect::<Vec<_>>()[..] {
        _ if dropped.any(|start| starts_with_words(line, &start)) => true,
        // A limit seen in the samples, such as `require K >= 40`, gives way to a stated range.
        ["require", name, sign, limit] if limit.parse::<f64>().is_ok() => {
            let flag = if sign == ">=" { options.sides.least } else { options.sides.most };
            let declaration = match name.strip_prefix('#') {
                Some(list) => format!("word {list}"),
                None if ["rows", "columns", "layers"].contains(&name) => name.into(),
                None => format!("number {name}"),
            };
            is_replaced(&declaration)
                || is_replaced(&format!("number {name}"))
                || (flag.is_some() && sides.contains(&name))
        }
        // `permutation` would keep the cells from taking most of the values that a `cells` rule
        // allows.
        ["permutation"] => is_replaced("cells") || is_replaced(line),
        _ => is_replaced(line),
    }
}
