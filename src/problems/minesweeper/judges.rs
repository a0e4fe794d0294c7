//! The online judges that set minesweeper, as `--judge` names them. They share an input format, and
//! differ in the labels of the output, the number of cases and the rules for programs.

use std::sync::Arc;

use super::board::Board;
use super::format::JudgeInput;
use super::output::{Labelled, SWEA};
use crate::problems::online_judge::{OnlineJudge, SubmissionRules};
use crate::simd::cpu::Cpu;

pub(super) fn all() -> Vec<OnlineJudge<Board, i64>> {
    let input = Arc::new(JudgeInput(Cpu::best()));
    let swea = OnlineJudge {
        name: "swea",
        title: "SWEA 1868",
        input: input.clone(),
        output: &SWEA,
        most_cases: 20,
        rules: SubmissionRules {
            java_class: Some("Solution"),
            forbids_importing_sys: true,
            stack_bytes: Some(1 << 20),
            ..SubmissionRules::default()
        },
    };
    let kickstart = OnlineJudge {
        name: "kickstart",
        title: "Kick Start 2014, Round C",
        input,
        output: &Labelled("Case #", ": "),
        most_cases: 100,
        rules: SubmissionRules::default(),
    };
    vec![swea, kickstart]
}
