//! `gridfuzz list`: prints the names that flags such as `--solver`, `--shape`, `--with-mistake`,
//! `--judge` and `--format` accept, each with a short description.

use anyhow::Result;
use serde_json::{Value, json};

use super::arguments::List;
use super::console;
use super::status::Status;
use crate::canvas::shapes;
use crate::problems::built_in::{BuiltIn, Domain};
use crate::problems::registry::{self, Registered, each_built_in};
use crate::program_task::grid::known::KNOWN;

/// A heading, and the names and descriptions under it.
type Section = (&'static str, Vec<(&'static str, &'static str)>);

pub(super) fn run(arguments: &List) -> Result<Status> {
    let is_wanted =
        |problem: &Registered| arguments.problem.is_none_or(|only| only.index == problem.index);
    let problems = registry::all().filter(is_wanted);
    if arguments.json {
        let all = problems.map(|problem| each_built_in!(as_json)[problem.index]());
        let names: Value = KNOWN.iter().map(|known| known.name).collect();
        let grid =
            arguments.problem.is_none().then(|| ("grid".into(), json!({ "formats": names })));
        console::print_json(&all.chain(grid).collect())?;
    } else {
        let all = problems.map(|problem| each_built_in!(as_text)[problem.index]());
        let grid = arguments.problem.is_none().then(known_formats);
        console::print(&all.chain(grid).collect::<Vec<_>>().join("\n"))?;
    }
    Ok(Status::NothingFound)
}

/// The listing for the problem `grid`: its shapes, and the formats of well-known problems.
fn known_formats() -> String {
    let shapes = shapes::shapes().into_iter().map(|shape| (shape.name, shape.about)).collect();
    let formats = KNOWN.iter().map(|known| (known.name, known.about())).collect();
    listing("grid (any problem)", [("shapes", shapes), ("formats, for --format", formats)])
}

fn sections<P: BuiltIn>() -> [Section; 4] {
    [
        ("solvers", P::solvers().map(|solver| (solver.name(), solver.about())).collect()),
        (
            "shapes",
            P::new(Domain::ANY).shapes().iter().map(|shape| (shape.name, shape.about)).collect(),
        ),
        ("mistakes", P::mistakes().map(|mistake| (mistake.name, mistake.about)).collect()),
        ("judges", P::online_judges().iter().map(|judge| (judge.name, judge.title)).collect()),
    ]
}

fn as_json<P: BuiltIn>() -> (String, Value) {
    let names = |(heading, entries): Section| {
        (heading, entries.iter().map(|&(name, _)| name).collect::<Value>())
    };
    (P::NAME.into(), sections::<P>().into_iter().map(names).collect())
}

fn as_text<P: BuiltIn>() -> String {
    let mut text =
        listing(&format!("{} ({})", P::NAME, P::online_judges()[0].title), sections::<P>());
    text.extend(P::untested().map(|name| format!("  This CPU cannot run {name}.\n")));
    text
}

fn listing(title: &str, sections: impl IntoIterator<Item = Section>) -> String {
    let mut text = format!("{title}\n");
    for (heading, entries) in sections {
        let width = entries.iter().map(|(name, _)| name.len()).max().unwrap_or(0);
        text += &format!("  {heading}\n");
        text.extend(entries.iter().map(|(name, about)| format!("    {name:width$}  {about}\n")));
    }
    text
}
