//! How far the inputs of a check have gone, beside how far the validator would let them.

use std::ops::RangeInclusive;
use std::sync::{Mutex, PoisonError};

use super::input::GridInput;
use crate::canvas::spelling::Spelling;
use crate::format::description::names::PartPath;
use crate::input::tree::{Node, Tree};
use crate::input::value::{COLUMNS, Value};
use crate::rules::samples::span;

/// A size, a length, a number, the values of a grid, or the number of cases.
struct Measure {
    name: String,
    /// It has none if it is the number of cases.
    path: Option<PartPath>,
    spelling: Spelling,
    allowed: RangeInclusive<i64>,
    /// The greatest that it is in the samples.
    in_samples: i64,
}

pub(super) struct Reach {
    tree: Tree,
    measures: Vec<Measure>,
    /// For each measure, its least and its greatest in the inputs that were answered.
    tried: Mutex<Vec<Option<(i64, i64)>>>,
}

impl Reach {
    /// It follows everything that can vary between two constants.
    pub fn new(tree: &Tree, samples: &[Vec<GridInput>]) -> Self {
        let (fewest, most) = tree.cases.count.clone().into_inner();
        let mut all =
            vec![("cases".to_owned(), None, Spelling::INTEGER, fewest as i64..=most as i64)];
        let is_square = tree.main().is_some_and(|main| main.rules.is_square);
        for (lists, block) in tree.blocks() {
            for (slot, part) in block.parts.iter().enumerate() {
                let (name, spelling, allowed) = match &part.node {
                    Node::Field(field) if field.choices.is_none() => {
                        let is_side = is_square && lists.is_empty() && slot <= COLUMNS;
                        let name = match part.name.strip_prefix('#') {
                            _ if is_side && slot == COLUMNS => continue,
                            _ if is_side => "side".into(),
                            Some("layers") => "layers".into(),
                            Some(list) => format!("length of {list}"),
                            None => part.name.clone(),
                        };
                        let (least, most) = field.constant_limits();
                        (name, &field.spelling, least..=most)
                    }
                    Node::Grid(leaf)
                        if leaf.rules.values.spelling.is_number() && leaf.greatest.is_none() =>
                    {
                        let ranges = leaf.rules.values.ranges().iter();
                        let (least, most) =
                            span(ranges.flat_map(|range| [*range.start(), *range.end()]))
                                .into_inner();
                        let name = if part.is_hidden {
                            "cells".into()
                        } else {
                            format!("cells of {}", part.name)
                        };
                        (name, &leaf.rules.values.spelling, least..=most)
                    }
                    _ => continue,
                };
                all.push((
                    name,
                    Some(PartPath { lists: lists.clone(), slot }),
                    spelling.clone(),
                    allowed,
                ));
            }
        }
        all.retain(|(.., allowed)| allowed.start() < allowed.end() && *allowed.end() < i64::MAX);
        let measure = |(name, path, spelling, allowed)| Measure {
            name,
            path,
            spelling,
            allowed,
            in_samples: i64::MIN,
        };
        let measures: Vec<_> = all.into_iter().map(measure).collect();
        let mut reach =
            Self { tree: tree.clone(), tried: Mutex::new(vec![None; measures.len()]), measures };
        samples.iter().for_each(|sample| reach.add(sample));
        for (measure, tried) in reach
            .measures
            .iter_mut()
            .zip(reach.tried.get_mut().unwrap_or_else(PoisonError::into_inner))
        {
            measure.in_samples = tried.map_or(i64::MAX, |(_, most)| most);
        }
        reach
    }

    pub fn add(&self, boards: &[GridInput]) {
        let cases: Vec<_> = boards.iter().filter_map(GridInput::case).collect();
        let ends = |measure: &Measure| {
            let Some(path) = &measure.path else {
                return Some((cases.len() as i64, cases.len() as i64))
                    .filter(|_| !cases.is_empty());
            };
            let records = cases.iter().flat_map(|case| self.tree.records(case, &path.lists));
            let numbers = records.flat_map(|values| match &values[path.slot] {
                Value::Number(number) => std::slice::from_ref(number),
                value => value.grid().map_or(&[][..], |grid| &grid.cells),
            });
            numbers.map(|&number| (number, number)).reduce(widest)
        };
        let new: Vec<_> = self.measures.iter().map(ends).collect();
        let mut tried = self.tried.lock().unwrap_or_else(PoisonError::into_inner);
        tried
            .iter_mut()
            .zip(new)
            .for_each(|(old, new)| *old = old.iter().copied().chain(new).reduce(widest));
    }

    /// Such as `rows 1 to 30 (of 100)`, for each measure.
    pub fn in_words(&self) -> Vec<String> {
        let tried = self.tried.lock().unwrap_or_else(PoisonError::into_inner);
        let words = |(measure, tried): (&Measure, &Option<(i64, i64)>)| {
            let (least, most) = (*tried)?;
            let [least_text, most_text, limit] =
                [least, most, *measure.allowed.end()].map(|end| measure.spelling.text(end));
            let rest = if most < *measure.allowed.end() {
                format!(" (of {limit})")
            } else {
                String::new()
            };
            Some(format!("{} {least_text} to {most_text}{rest}", measure.name))
        };
        self.measures.iter().zip(&*tried).filter_map(words).collect()
    }

    /// Names a measure that the validator allows beyond the samples, and that no input took there.
    pub fn shortfall(&self) -> Option<String> {
        let tried = self.tried.lock().unwrap_or_else(PoisonError::into_inner);
        let is_short = |(measure, tried): &(&Measure, &Option<(i64, i64)>)| {
            *measure.allowed.end() > measure.in_samples
                && tried.is_some_and(|(_, most)| most <= measure.in_samples)
        };
        let (measure, _) = self.measures.iter().zip(&*tried).find(is_short)?;
        let [allowed, reached] =
            [*measure.allowed.end(), measure.in_samples].map(|end| measure.spelling.text(end));
        Some(format!(
            "the validator allows {} up to {allowed}, and no input went past the sample's {reached}. Give it \
             more time with --time, or a --generator",
            measure.name
        ))
    }
}

fn widest(first: (i64, i64), second: (i64, i64)) -> (i64, i64) {
    (first.0.min(second.0), first.1.max(second.1))
}
