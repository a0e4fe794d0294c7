//! [`Texts`]: a problem whose inputs come from generators, from a description, and from changes to
//! inputs that are known to be legal.

use std::cell::LazyCell;
use std::sync::Arc;

use super::description::{Description, guess_from};
use super::input::Text;
use super::mutate::mutant;
use super::seed::{Growth, Seed};
use super::shrink;
use crate::engine::entropy::Entropy;
use crate::engine::picture::{MOST_DRAWN_CELLS, Picture, Point};
use crate::engine::problem::{
    CostlyShape, Irregularity, MutationGoal, Problem, Shape, Stage, Workload,
};
use crate::engine::shrink::{Candidates, Rank, Shrink};
use crate::grid::cells::Grid;
use crate::program_task::grid::generator::Generator;
use crate::program_task::grid::validator::Validator;
use crate::wording::pluralized;

/// A larger input is not mutated as text, since a few changes are lost in it.
pub(crate) const MOST_MUTATED_CELLS: usize = 20_000;
/// A mutant is up to this many changes away from its seed, and each change gets a few tries.
const MOST_CHANGES: usize = 4;
const TRIES_PER_CHANGE: usize = 3;
/// Each board of a workload must be validated, so a workload repeats the legal ones among so many.
const WORKLOAD_TRIES: u64 = 6;
/// An input with more cells costs as much as many small ones, which would find more mistakes.
const COSTLY_CELLS: usize = 10_000;
/// The cells of a `large` grid that is not of the largest size.
const MODERATE_CELLS: usize = 2500;
/// The largest size is made so seldom that it adds about this many cells to each `large` grid.
const SPARED_CELLS: usize = 30_000;

#[derive(Clone, Default)]
pub(crate) struct Texts {
    pub description: Option<Description>,
    /// Whether inputs are made from the description too. If not, it only reads and shrinks them.
    pub uses_shapes: bool,
    /// Whether a mutant must obey the description, because the user wrote that.
    pub is_description_binding: bool,
    pub(in crate::program_task::grid) validator: Option<Arc<Validator>>,
    /// Whether the validator has let through an input that no statement would allow.
    pub is_validator_lax: bool,
    pub(in crate::program_task::grid) generators: Arc<Vec<Generator>>,
    pub seeds: Arc<Vec<Seed>>,
    /// The cells of the largest sample.
    pub sample_cells: usize,
    pub most_side: Option<usize>,
    /// Whether costly inputs come late and seldom. That suits a check, whose time is short, and which
    /// goes on to search among the largest inputs.
    pub is_thrifty: bool,
    /// As in [`Problem::at_size`].
    pub divisor: Option<usize>,
}

/// Where the inputs of one shape come from.
#[derive(Clone, Copy, PartialEq)]
enum Maker {
    Generator,
    Mutant,
    Resized,
    /// One of the description's shapes.
    Described(usize),
    /// The description's shape for the largest size, but mostly at a size that costs less.
    Large(usize),
    /// The seeds as they are, where nothing else can be had.
    Known,
}

impl Texts {
    pub fn makes_inputs(&self) -> bool {
        self.makers()[0].0 != Maker::Known
    }

    fn makers(&self) -> Vec<(Maker, Shape)> {
        let mut makers = Vec::new();
        let mut add =
            |maker, name, weight, about| makers.push((maker, Shape { name, about, weight }));
        if !self.generators.is_empty() {
            add(Maker::Generator, "generator", 16, "what a generator prints");
        }
        if self.validator.is_some() && !self.seeds.is_empty() {
            add(Maker::Mutant, "mutant", 8, "a known input with a few changes");
            let may_resize = !(self.is_validator_lax && self.description.is_some());
            if may_resize && self.seeds.iter().any(|seed| !seed.axes.is_empty()) {
                add(
                    Maker::Resized,
                    "resized",
                    8,
                    "a known input with more or fewer rows or records",
                );
            }
        }
        let shapes = self.shape_maker().into_iter().flat_map(|own| own.problem.shapes());
        makers.extend(shapes.enumerate().map(|(at, shape)| (Maker::Described(at), shape)));
        if self.is_thrifty
            && self.shape_maker().is_some_and(|own| own.most_cells > COSTLY_CELLS)
            && let Some((Maker::Described(at), largest)) =
                makers.iter_mut().find(|(_, shape)| shape.name == "largest")
        {
            let about = "each of the others at a large size, and later some at the largest";
            let weight = std::mem::take(&mut largest.weight);
            let maker = Maker::Large(*at);
            makers.push((maker, Shape { name: "large", about, weight }));
        }
        if makers.is_empty() {
            makers.push((Maker::Known, Shape { name: "known", about: "a known input", weight: 1 }));
        }
        makers
    }

    fn shape_maker(&self) -> Option<&Description> {
        self.description.as_ref().filter(|_| self.uses_shapes)
    }

    fn is_legal(&self, text: &Text) -> bool {
        self.validator.as_ref().is_none_or(|validator| validator.accepts(text))
    }

    fn is_legal_change(&self, text: &Text) -> bool {
        let binding = self.description.as_ref().filter(|_| self.is_description_binding);
        binding.is_none_or(|own| own.read_valid(text).is_some()) && self.is_legal(text)
    }

    fn input(
        &self,
        shape: usize,
        stage: Option<Stage>,
        entropy: &mut dyn Entropy,
    ) -> Result<Text, String> {
        let is_early = self.is_thrifty && matches!(stage, Some(Stage::Careful));
        let text = match (self.makers()[shape].0, self.shape_maker()) {
            (Maker::Generator, _) => Some(self.generated(entropy)?),
            (Maker::Known, _) => Some(self.any_seed(entropy).text.clone()),
            (Maker::Resized, _) => self.resized(is_early, entropy),
            (Maker::Described(shape), Some(description)) => {
                let cases = if self.divisor.is_some() { 1 } else { entropy.pick(&[1, 1, 2, 3, 5]) };
                Some(description.generate(shape, cases, stage, entropy)?)
            }
            (Maker::Large(shape), Some(description)) => {
                let cells = description.most_cells;
                let is_largest = !is_early && entropy.one_in(1 + cells / SPARED_CELLS);
                let divisor = if is_largest { 1 } else { (cells / MODERATE_CELLS).isqrt() };
                Some(description.at_size(divisor).generate(shape, 1, stage, entropy)?)
            }
            _ => {
                let is_fresh = !self.generators.is_empty() && entropy.one_in(2);
                let fresh = is_fresh.then(|| self.generated(entropy)).transpose()?;
                let seed = fresh.filter(|text| self.is_legal(text));
                let seed = seed.unwrap_or_else(|| self.any_seed(entropy).text.clone());
                let mutant = self.changed(seed.clone(), entropy.between(1, MOST_CHANGES), entropy);
                // An unchanged seed tests nothing new. Now and then it has to do, since there may be
                // no change that the validator accepts.
                Some(mutant).filter(|mutant| *mutant != seed || entropy.one_in(4))
            }
        };
        text.filter(|text| self.is_legal(text)).ok_or_else(|| "the validator's rules".into())
    }

    fn generated(&self, entropy: &mut dyn Entropy) -> Result<Text, String> {
        let generator = &self.generators[entropy.variant(self.generators.len())];
        generator
            .input(entropy.between(1, 999_999_999) as u32)
            .map(|text| Text::new(&text))
            .map_err(|error| error.0)
    }

    fn any_seed(&self, entropy: &mut dyn Entropy) -> &Seed {
        &self.seeds[entropy.below(self.seeds.len())]
    }

    /// A legal input a few changes away from this legal one. It is the same if none was accepted.
    fn changed(&self, mut text: Text, changes: usize, entropy: &mut dyn Entropy) -> Text {
        for _ in 0..if text.cells() > MOST_MUTATED_CELLS { changes.min(1) } else { changes } {
            let mut mutants = (0..TRIES_PER_CHANGE).filter_map(|_| {
                mutant(&text, &self.any_seed(entropy).text, self.is_validator_lax, entropy)
            });
            text = mutants.find(|mutant| self.is_legal_change(mutant)).unwrap_or(text);
        }
        text
    }

    fn resized(&self, is_early: bool, entropy: &mut dyn Entropy) -> Option<Text> {
        let growth = match self.divisor {
            _ if self.is_validator_lax => Growth::Slight,
            Some(1) => Growth::Large,
            _ => Growth::Any,
        };
        let seeds = Vec::from_iter(self.seeds.iter().filter(|seed| !seed.axes.is_empty()));
        let text =
            entropy.pick(&seeds).resized(growth, self.most_side.unwrap_or(usize::MAX), entropy)?;
        let text = Some(text).filter(|text| !is_early || text.cells() <= COSTLY_CELLS)?;
        self.is_legal_change(&text).then(|| self.changed(text, entropy.between(1, 2), entropy))
    }

    /// With a validator, an input is legal however unlike the samples it is, so this gives nothing.
    fn unvalidated_cases(&self, text: &Text) -> Option<(&Description, Vec<Grid>)> {
        let description = self.description.as_ref().filter(|_| self.validator.is_none())?;
        Some((description, description.read_valid(text)?))
    }

    /// The only case of an input that obeys the description.
    fn only_case(&self, text: &Text) -> Option<(&Description, Grid)> {
        let description = self.description.as_ref()?;
        let [case] = description.read_valid(text)?.try_into().ok()?;
        Some((description, case))
    }

    /// A description that the input obeys, and its cases. Without a validator nothing else can shrink
    /// an input, so one with new sizes or values gets a guess of its own.
    fn described(&self, text: &Text) -> Option<(Description, Vec<Grid>)> {
        let fitting = |own: Description| own.read_valid(text).map(|cases| (own, cases));
        fitting(self.description.clone()?).or_else(|| {
            let may_guess = self.validator.is_none() && !self.is_description_binding;
            let inputs = self.seeds.iter().map(|seed| &seed.text).chain([text]);
            fitting(Description::of_guess(&may_guess.then(|| guess_from(inputs))??)?)
        })
    }
}

impl Problem<Text> for Texts {
    fn shapes(&self) -> Vec<Shape> {
        self.makers().into_iter().map(|(_, shape)| shape).collect()
    }

    fn costly_shape(&self) -> CostlyShape {
        let place = |wanted| self.makers().iter().position(|(maker, _)| *maker == wanted);
        let costly = self.shape_maker().map(|own| own.problem.costly_shape());
        let index = costly.and_then(|costly| place(Maker::Described(costly.index)));
        CostlyShape {
            index: index.or_else(|| place(Maker::Resized)).unwrap_or(0),
            variants: costly.map_or(1, |costly| costly.variants),
        }
    }

    fn generate(&self, shape: usize, entropy: &mut dyn Entropy) -> Result<Text, String> {
        self.input(shape, None, entropy)
    }

    fn generate_at(
        &self,
        stage: Stage,
        shape: usize,
        entropy: &mut dyn Entropy,
    ) -> Result<Text, String> {
        self.input(shape, Some(stage), entropy)
    }

    fn irregularities(&self, text: &Text) -> Vec<Irregularity> {
        let Some((own, cases)) = self.unvalidated_cases(text) else { return Vec::new() };
        cases.iter().flat_map(|case| own.problem.irregularities(case)).collect()
    }

    fn mutate(
        &self,
        text: &Text,
        other: &Text,
        aim: MutationGoal,
        entropy: &mut dyn Entropy,
    ) -> Option<Text> {
        if let Some((description, case)) = self.only_case(text) {
            let other = self.only_case(other).map_or_else(|| case.clone(), |(_, other)| other);
            let mutant = description.problem.mutate(&case, &other, aim, entropy)?;
            return Some(description.write(&[mutant])).filter(|mutant| self.is_legal(mutant));
        }
        self.validator.as_ref()?;
        mutant(text, other, self.is_validator_lax, entropy).filter(|own| self.is_legal_change(own))
    }

    fn broken_rule(&self, text: &Text) -> Option<String> {
        self.validator.as_ref()?.objection(text).ok()?
    }

    fn classes(&self) -> Vec<&'static str> {
        let of_grids = self.description.iter().flat_map(|own| own.problem.classes());
        std::iter::once("larger than the samples").chain(of_grids).collect()
    }

    fn classify(&self, text: &Text) -> u64 {
        let of_grid = self.only_case(text).map_or(0, |(own, case)| own.problem.classify(&case));
        of_grid << 1 | u64::from(text.cells() > self.sample_cells)
    }

    fn summary(&self, text: &Text) -> String {
        let cases = self.description.as_ref().and_then(|own| Some((own, own.read(text)?)));
        match cases {
            Some((own, cases)) => crate::report::finding::summary(&*own.problem, &cases),
            None => pluralized(text.lines().len(), "line"),
        }
    }

    /// The picture is empty if the input is not one grid.
    fn draw(&self, text: &Text, claim: Option<Point>) -> Picture {
        match self.only_case(text).filter(|_| text.cells() <= MOST_DRAWN_CELLS) {
            Some((own, case)) => own.problem.draw(&case, claim),
            None => Picture {
                width: 1,
                cells: Vec::new(),
                caption: Vec::new(),
                below: Vec::new(),
                legend: String::new(),
            },
        }
    }

    fn at_size(&self, divisor: usize) -> Box<dyn Problem<Text>> {
        let description = self.description.as_ref().map(|own| own.at_size(divisor));
        Box::new(Self { description, divisor: Some(divisor), is_thrifty: false, ..self.clone() })
    }

    fn workloads(&self) -> Vec<Workload<'_, Text>> {
        let Some(description) = self.shape_maker() else {
            let texts = self.seeds.iter().map(|seed| &seed.text);
            let (name, text) = match self.divisor {
                Some(2..) => ("the smallest known input", texts.min_by_key(|text| text.cells())),
                _ => ("the largest known input", texts.max_by_key(|text| text.cells())),
            };
            return vec![Workload { name: name.into(), board: Box::new(move |_| text.cloned()) }];
        };
        let mut workloads = Vec::new();
        for Workload { name, board } in description.problem.workloads() {
            let legal = LazyCell::new(move || {
                let texts =
                    (0..WORKLOAD_TRIES).filter_map(board).map(|case| description.write(&[case]));
                Vec::from_iter(texts.filter(|text| self.is_legal(text)))
            });
            let board =
                move |seed: u64| legal.get((seed as usize).checked_rem(legal.len())?).cloned();
            workloads.push(Workload { name, board: Box::new(board) });
        }
        workloads
    }
}

impl Shrink<Text> for Texts {
    /// The description's passes come first. The gate turns down the candidates that are illegal.
    fn simpler<'a>(&'a self, text: &Text, pass: usize) -> Option<Candidates<'a, Text>> {
        let described_passes = match self.described(text) {
            None => 0,
            Some((description, cases)) => match description.simpler(cases, pass) {
                Ok(candidates) => return Some(candidates),
                Err(_) if self.is_validator_lax || self.is_description_binding => return None,
                Err(passes) => passes,
            },
        };
        self.validator.as_ref()?;
        shrink::simpler(text.clone(), pass.checked_sub(described_passes)?, self.is_validator_lax)
    }

    fn rank(&self, text: &Text) -> Rank {
        let irregularities = self.unvalidated_cases(text).map_or(0, |(own, cases)| {
            cases.iter().map(|case| own.problem.rank(case).irregularities).sum()
        });
        Rank { irregularities, ..shrink::rank(text) }
    }

    fn cells(&self, text: &Text) -> usize {
        text.cells()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::source::Mix;

    #[test]
    fn a_check_leaves_the_largest_grids_for_later_and_makes_few() {
        let grids = "input rows columns / grid\ncells packed . #\nsize 1..200".parse().unwrap();
        let description = Some(Description::new(grids));
        let largest_among = |is_thrifty, count| {
            let description = description.clone();
            let texts = Texts { description, uses_shapes: true, is_thrifty, ..Texts::default() };
            let mix = Mix::new(&texts, 1, None);
            (0..count).filter(|&at| mix.board(at).unwrap().1.cells() > 40_000).count()
        };
        assert_eq!(largest_among(false, 33), 3);
        assert_eq!(largest_among(true, 100), 0);
        assert!((1..18).contains(&largest_among(true, 300)));
    }
}
