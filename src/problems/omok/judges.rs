//! The online judges that set omok, as `--judge` names them. BOJ and JUNGOL send one board in an
//! input. POJ sends the number of boards, and then up to 11 of them.

use std::sync::Arc;
use std::time::Duration;

use super::answer::Response;
use super::board::Board;
use super::format::JudgeInput;
use super::output::Winners;
use crate::problems::online_judge::{OnlineJudge, SubmissionRules};
use crate::simd::cpu::Cpu;

pub(super) fn all() -> Vec<OnlineJudge<Board, Response>> {
    let judge = |name, title, most_cases: u64, rules| OnlineJudge {
        name,
        title,
        input: Arc::new(JudgeInput { cpu: Cpu::best(), is_counted: most_cases > 1 }),
        output: &Winners,
        most_cases,
        rules,
    };
    let usual = SubmissionRules { java_class: Some("Main"), ..SubmissionRules::default() };
    let poj = SubmissionRules {
        time_limit: Some(Duration::from_secs(1)),
        memory_bytes: Some(30_000 << 10),
        ..usual
    };
    vec![
        judge("boj", "BOJ 2615", 1, SubmissionRules { macros: &["BOJ"], ..usual }),
        judge("poj", "POJ 1970", 11, poj),
        judge("jungol", "JUNGOL 1733", 1, usual),
    ]
}
