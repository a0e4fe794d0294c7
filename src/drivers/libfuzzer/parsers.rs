//! The bodies of gridfuzz's own fuzz targets for its parsers, in `fuzz/fuzz_targets/`. They are
//! here because the fuzz crate cannot reach those private parsers. A parser may refuse any input,
//! but must not panic, and what it accepts must pass the assertions below.

use crate::format::input::InputFormat;
use crate::format::lines::Lines;
use crate::grid::model::Grids;
#[cfg(feature = "infer")]
use crate::{
    engine::{problem::Problem, source::Mix},
    format::decode::decode,
    infer::{guess::guess, sample::Sample},
};

/// Larger grids would only slow the fuzzer.
#[cfg(feature = "infer")]
const MOST_GENERATED_CELLS: usize = 400;

/// Reads the bytes as a grid of letters and as a grid of numbers. Asserts that a grid which is
/// accepted reads back the same once written.
pub fn grid_text(bytes: &[u8]) {
    for grids in [Grids::of(". ,#"), Grids::numbers(-9..=999)] {
        assert_round_trip(&grids, bytes);
    }
}

/// Reads the bytes as the description of a format, then a line `---`, then an input in that format.
/// Asserts that the input reads back the same once written, and that generated inputs are legal.
#[cfg(feature = "infer")]
pub fn description_text(bytes: &[u8]) {
    let text = decode(bytes).0;
    let (description, input) = text.split_once("\n---\n").unwrap_or((&text, ""));
    if let Ok(description) = description.parse::<Grids>() {
        assert_round_trip(&description, input.as_bytes());
        assert_generates_valid_cases(description);
    }
}

/// Guesses a format with the bytes as its sample. Asserts that the best guess is a valid
/// description that generates legal inputs, both with and without the further rules that the sample
/// suggests.
#[cfg(feature = "infer")]
pub fn sample_text(bytes: &[u8]) {
    let is_known_legal = false;
    let Ok(guesses) = Sample::pasted("", bytes).and_then(|sample| guess(&[sample], is_known_legal))
    else {
        return;
    };
    let best = &guesses.ranked[0];
    let strict = best.draft.checked_with(best.regularities().iter().map(|proposal| &proposal.line));
    for draft in strict.iter().chain([&best.draft]) {
        assert_generates_valid_cases(
            draft.description.to_string().parse().expect("a guess is a description"),
        );
    }
}

fn assert_round_trip<B: PartialEq + std::fmt::Debug>(format: &dyn InputFormat<B>, bytes: &[u8]) {
    // Only ASCII is checked. Other text, once written again, may start with a byte-order mark or
    // look like another encoding.
    if bytes.is_ascii()
        && let Ok(boards) = format.read_all(&mut Lines::new(bytes))
    {
        assert_eq!(format.read_all(&mut Lines::new(format.write(&boards).as_bytes())), Ok(boards));
    }
}

#[cfg(feature = "infer")]
fn assert_generates_valid_cases(description: Grids) {
    if description.tree.most_cells() > MOST_GENERATED_CELLS {
        return;
    }
    let mix = Mix::new(&description, 1, None);
    for (_, case) in (0..12).map_while(|index| mix.board(index).ok()) {
        assert_eq!(description.broken_rule(&case), None);
        let text = description.write(std::slice::from_ref(&case));
        let read = description.read_all(&mut Lines::new(text.as_bytes()));
        assert_eq!(read.as_ref().map(|cases| &cases[0]), Ok(&case), "{text}");
    }
}
