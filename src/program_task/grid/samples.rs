//! The inputs that a statement gives, and their answers if the user has saved those too.

use std::path::{Path, PathBuf};

use anyhow::Result;

use crate::engine::input::Input;
use crate::engine::monitor::Monitor;
use crate::engine::oracle::Oracle;
use crate::engine::source::given;
use crate::files;
use crate::format::decode::decode;
use crate::wording::{printable, printable_path};

pub(super) struct Sample<B> {
    pub name: String,
    pub input: Input<B>,
    answer: Option<Answer>,
}

struct Answer {
    file: PathBuf,
    text: String,
}

impl<B> Sample<B> {
    /// `cases` were read from `file`.
    pub fn new(file: &Path, cases: Vec<B>, monitor: &dyn Monitor) -> Result<Self> {
        let read = |file: PathBuf| -> Result<Answer> {
            Ok(Answer { text: decode(&files::small_file(&file, monitor)?).0.into_owned(), file })
        };
        let answer = files::answer_file(file).map(read).transpose()?;
        Ok(Self { name: printable_path(file), input: given([cases], "sample").remove(0), answer })
    }

    pub fn answer(&self) -> Option<&str> {
        self.answer.as_ref().map(|answer| &*answer.text)
    }

    pub fn has_empty_answer(&self) -> bool {
        self.answer.as_ref().is_some_and(|answer| answer.text.trim().is_empty())
    }

    /// Says so if the reference's output is not the sample's answer. Programs are compared with the
    /// reference, so this holds them to that answer too.
    pub fn mismatch(
        &self,
        reference: &str,
        output: &str,
        oracle: &dyn Oracle<B, String>,
    ) -> Result<Option<String>> {
        let Some(Answer { file, text }) = &self.answer else { return Ok(None) };
        let wrong =
            oracle.first_wrong(&self.input.boards, std::slice::from_ref(text), &[output.into()])?;
        Ok(wrong.map(|wrong| {
            let advice =
                wrong.reason.unwrap_or_else(|| "If both are right, give a --checker".into());
            format!(
                "the reference {reference} is wrong on the sample {}: it prints `{}`, and {} has \
                 `{}`. {advice}",
                self.name,
                printable(output.trim(), 60),
                printable_path(file),
                printable(text.trim(), 60),
            )
        }))
    }
}
