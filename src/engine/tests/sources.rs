//! Which boards come, and in what order.

use std::time::Duration;

use super::{STOP, Scripted, TOY, Toy, search};
use crate::engine::climb::Climb;
use crate::engine::entropy::Seeded;
use crate::engine::enumeration::{BoardSet, Enumeration};
use crate::engine::input::Input;
use crate::engine::source::{Mix, Source, any_board, given};
use crate::engine::subject::Cost;

fn inputs(source: &dyn Source<usize>, most: u64) -> Vec<Input<usize>> {
    (0..most).map_while(|number| source.input(number).unwrap()).collect()
}

fn boards(source: &dyn Source<usize>, most: u64) -> Vec<usize> {
    inputs(source, most).into_iter().flat_map(|input| input.boards).collect()
}

fn case_numbers(inputs: &[Input<usize>]) -> Vec<u64> {
    inputs.iter().flat_map(|input| &input.origins).map(|origin| origin.case).collect()
}

/// The toy's boards of one shape are its variants, in turn.
fn assert_in_turn(boards: impl Iterator<Item = usize>) {
    let boards = boards.collect::<Vec<_>>();
    assert!(
        boards.len() > 3 && boards.windows(2).all(|pair| (pair[0] + 1) % 100 == pair[1] % 100),
        "{boards:?}"
    );
}

#[test]
fn shapes_come_in_rounds_by_weight_and_their_variants_in_turn() {
    let mix = boards(&Mix::new(&TOY, 1, None), 24);
    assert_eq!(
        mix.iter().map(|board| board / 100).collect::<Vec<_>>(),
        [0, 1, 2, 0, 2, 0].repeat(4)
    );
    (0..3)
        .for_each(|shape| assert_in_turn(mix.iter().copied().filter(|board| board / 100 == shape)));
    assert_ne!(boards(&Mix::new(&TOY, 2, None), 24), mix);
    assert!(boards(&Mix::new(&TOY, 1, Some(1)), 9).iter().all(|board| board / 100 == 1));
}

#[test]
fn inputs_take_the_boards_in_order_and_one_is_the_heaviest() {
    let mut mix = Mix::new(&TOY, 1, None);
    (mix.cases_per_input, mix.boards) = (15, 30);
    let sizes = inputs(&mix, 99).iter().map(|input| input.boards.len()).collect::<Vec<_>>();
    assert_eq!(sizes, [1, 2, 3, 5, 8, 11]);

    (mix.cases_per_input, mix.boards, mix.heaviest) = (20, 999, Some(1));
    let inputs = inputs(&mix, 999);
    assert_eq!(case_numbers(&inputs), (1..=999).collect::<Vec<_>>());
    let is_heavy = |input: &&Input<usize>| {
        input.boards.len() > 1 && input.origins.iter().all(|origin| origin.shape == "middling")
    };
    let heavy = inputs.iter().filter(is_heavy).map(|input| (input.number, input.boards.len()));
    assert_eq!(heavy.collect::<Vec<_>>(), [(21, 20)]);
}

#[test]
fn another_shape_stands_in_for_one_that_keeps_breaking_a_rule() {
    let mix = Mix::new(&Toy { hopeless: &[1] }, 1, None);
    let stand_ins = (0..200).map(|cycle| mix.board(6 * cycle + 1).unwrap().0).collect::<Vec<_>>();
    assert!((130..190).contains(&stand_ins.iter().filter(|&&shape| shape == "small").count()));
    let error = Mix::new(&Toy { hopeless: &[0, 1, 2] }, 1, None).board(0).unwrap_err().0;
    assert!(error.ends_with("of 1,000 in a row broke the rule against small"), "{error}");
}

#[test]
fn any_board_follows_the_weights() {
    let mut rng = Seeded::new(1);
    let mut counts = [0usize; 3];
    (0..6000).for_each(|_| counts[any_board(&TOY, &mut rng).unwrap() / 100] += 1);
    assert_eq!(counts.map(|count| (count + 500) / 1000), [3, 1, 2]);
}

#[test]
fn given_and_enumerated_boards_are_numbered_through() {
    let given = given([vec![7, 8], vec![9]], "given");
    assert_eq!(case_numbers(&given), [1, 2, 3]);
    let joined = [given.clone(), given].concat();
    assert_eq!(
        inputs(&joined, 9).iter().map(|input| input.number).collect::<Vec<_>>(),
        [0, 1, 2, 3]
    );

    let family = |count, first| BoardSet { count, board: Box::new(move |at| first + at as usize) };
    let all = Enumeration::new(vec![family(2, 10), family(3, 20), family(1, 30)]);
    assert_eq!(boards(&all, 9), [10, 11, 20, 21, 22, 30]);
    assert_eq!(case_numbers(&inputs(&all, 9)), [1, 2, 3, 4, 5, 6]);
}

fn learn(climb: &Climb<usize>, board: usize, microseconds: u64) {
    let cost = Cost { time: Duration::from_micros(microseconds), peak_bytes: 0 };
    climb.learn_cost(&Input::of_one(board, ""), cost);
}

#[test]
fn the_leaders_are_the_six_slowest_by_their_least_time() {
    let climb = Climb::new(&TOY, 1);
    (1..=8).for_each(|board| learn(&climb, board, 10 * board as u64));
    learn(&climb, 8, 45);
    learn(&climb, 3, 99);
    assert_eq!(
        climb.slowest().into_iter().map(|(_, board)| board).collect::<Vec<_>>(),
        [7, 6, 5, 8, 4, 3]
    );
}

#[test]
fn a_climb_joins_every_costly_variant_to_a_leader_both_ways() {
    let climb = Climb::new(&TOY, 1);
    assert!(boards(&climb, 60).iter().all(|&board| board < 300));
    learn(&climb, 5000, 1);
    let boards = boards(&climb, 130);
    let costly = Mix::new(&TOY, 1, Some(1));
    for variant in (0..11).map(|index| costly.board(index).unwrap().1) {
        // The toy joins two boards by adding twice the second to the first.
        for wanted in [variant, 5000 + 2 * variant, variant + 2 * 5000] {
            assert!(boards.contains(&wanted), "{wanted}");
        }
    }
    assert!(boards.contains(&6000) && !boards.contains(&5000));
}

#[test]
fn a_search_feeds_the_climb() {
    struct Few<'a>(Climb<'a, usize>);
    impl Source<usize> for Few<'_> {
        fn input(
            &self,
            number: u64,
        ) -> Result<Option<Input<usize>>, crate::engine::subject::CannotTest> {
            Ok(self.0.input(number)?.filter(|_| number < 200))
        }
        fn learn_cost(&self, input: &Input<usize>, cost: Cost) {
            self.0.learn_cost(input, cost);
        }
    }
    let few = Few(Climb::new(&TOY, 1));
    search(&[Scripted::right("reference"), Scripted::right("a")], &few, STOP);
    assert!(few.0.slowest()[0].1 > 10_000);
}

#[test]
fn an_input_of_very_many_cases_has_only_tiny_ones() {
    let mut mix = Mix::new(&TOY, 1, None);
    (mix.cases_per_input, mix.tiniest) = (500, Some(2));
    for input in inputs(&mix, 12).iter().filter(|input| input.boards.len() > 3) {
        let are_tiny = input.boards.iter().all(|board| board / 100 == 2);
        assert_eq!(are_tiny, input.boards.len() == 500, "input {}", input.number);
    }
}

#[test]
fn one_input_has_as_many_cases_as_the_format_allows() {
    let mut mix = Mix::new(&TOY, 1, None);
    (mix.cases_per_input, mix.tiniest) = (3000, Some(2));
    let inputs = inputs(&mix, 36);
    let sizes = inputs.iter().map(|input| input.boards.len()).filter(|&cases| cases > 20);
    assert_eq!(sizes.collect::<Vec<_>>(), [1000, 3000, 1000]);
    let numbers = case_numbers(&inputs);
    assert!(numbers.iter().copied().eq(1..=numbers.len() as u64));
}
