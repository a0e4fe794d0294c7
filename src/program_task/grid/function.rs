//! Decides whether the solutions are functions, as at LeetCode, or programs that read standard input.
//!
//! For functions, it also converts the samples for `given.rs`. A pasted example such as
//! `Input: grid = [[1,2]], k = 3` becomes the lines `[[1,2]]` and `3`, and the value after
//! `Output:` becomes its answer.

use anyhow::{Result, anyhow, bail, ensure};
use serde_json::Value as Json;

use super::options::GridOptions;
use super::stored::{Answer, Stored};
use crate::engine::monitor::Monitor;
use crate::format::arguments::examples::{Example, examples, lone_answer};
use crate::format::error::ReadError;
use crate::input::tree::Tree;
use crate::subjects::program::harness::signature;
use crate::wording::pluralized;

pub(super) struct Function {
    /// The names of the parameters, from a sample or else from the reference. It is empty if unknown.
    pub parameters: Vec<String>,
}

impl Function {
    /// Gives nothing if programs read standard input. `tree` is that of `--format`, and `sample` the
    /// text of the first sample or test.
    pub fn of(
        options: &GridOptions,
        tree: Option<&Tree>,
        sample: Option<&str>,
    ) -> Result<Option<Self>> {
        let name = options.function.as_deref();
        let signature = match &options.reference {
            Some(reference) => signature(reference, name)?,
            None => None,
        };
        let example = sample.and_then(|text| examples(text).ok()?.into_iter().next());
        let arguments = || example.iter().flat_map(|example| &example.arguments);
        let has_names = arguments().any(|argument| argument.name.is_some());
        let has_list = arguments().any(|argument| argument.value.get(0).is_some());
        let has_answer = example.as_ref().is_some_and(|example| example.answer.is_some());
        // `--function` was given, or the reference defines a function and reads no input.
        let is_demanded =
            name.is_some() || signature.as_ref().is_some_and(|found| !found.reads_input);
        // Standard input may have a list in brackets too, so a list alone does not decide.
        let may_be_called = signature.is_some() || options.reference.is_none();
        let is_function = match tree {
            Some(tree) => tree.has_arguments(),
            None if is_demanded => true,
            None if has_list => has_names || may_be_called,
            None => has_names && has_answer && may_be_called,
        };
        ensure!(
            is_function || !is_demanded,
            "--format describes standard input, and a function takes arguments. Give its sample with \
             --sample, or a description with an `arguments` line"
        );
        let names_in_sample: Option<Vec<_>> =
            arguments().map(|argument| argument.name.clone()).collect();
        let parameters = match names_in_sample {
            Some(names) if has_names => Some(names),
            _ => signature.map(|found| found.parameters),
        };
        Ok(is_function.then(|| Self { parameters: parameters.unwrap_or_default() }))
    }

    /// Splits these files into their examples. Each gets one argument on each line, and its answer.
    pub fn examples_in(&self, files: Vec<Stored>, monitor: &dyn Monitor) -> Result<Vec<Stored>> {
        let mut all = Vec::new();
        for file in files {
            all.extend(self.examples_in_file(file, monitor)?);
        }
        Ok(all)
    }

    fn examples_in_file(&self, file: Stored, monitor: &dyn Monitor) -> Result<Vec<Stored>> {
        let Stored { name, origin, text, answer } = file;
        let mut all = read(&name, &text)?;
        if let [only] = &mut all[..] {
            if let Some(answer) = &answer {
                only.answer = Some(
                    lone_answer(&answer.text)
                        .map_err(|error| error_in_file(&answer.name, &error))?,
                );
            } else if self.ends_with_answer(only) {
                let last = only.arguments.remove(self.parameters.len());
                monitor.note(&format!(
                    "{name}:{}: this value is read as the answer, since the function has no \
                     parameter left for it",
                    last.line
                ));
                only.answer = Some(last.value);
            }
        }
        let count = all.len();
        let stored = |(number, example): (usize, Example)| {
            let name = if count > 1 { format!("{name} (example {number})") } else { name.clone() };
            let (wanted, found) = (self.parameters.len(), example.arguments.len());
            if wanted > 0 && found != wanted {
                bail!(
                    "{name}: the function takes {}, but this example has {}. Put `Input:` before \
                     each example, and `Output:` before its answer",
                    pluralized(wanted, "argument"),
                    pluralized(found, "value")
                );
            }
            let file = answer.as_ref().map_or(&name, |answer| &answer.name).clone();
            let answer = example
                .answer
                .as_ref()
                .map(|json| Answer { name: file, text: format!("{json}\n") });
            Ok(Stored { name, origin, text: example.text(), answer })
        };
        (1..).zip(all).map(stored).collect()
    }

    /// Whether the example has one value more than the function takes, so that the last is its answer.
    /// With a single parameter, a second value that is nested as deeply may be another example.
    fn ends_with_answer(&self, example: &Example) -> bool {
        let depth = |value: &Json| std::iter::successors(Some(value), |value| value.get(0)).count();
        let (count, arguments) = (self.parameters.len(), &example.arguments);
        count > 0
            && example.answer.is_none()
            && arguments.len() == count + 1
            && (count > 1 || depth(&arguments[0].value) != depth(&arguments[1].value))
    }
}

/// The examples in the file called `name`. It is an error if there are none.
fn read(name: &str, text: &str) -> Result<Vec<Example>> {
    let all = examples(text).map_err(|error| error_in_file(name, &error))?;
    ensure!(
        !all.is_empty(),
        "{name}: expected a function's arguments, such as `grid = [[1,2]], k = 3`"
    );
    Ok(all)
}

fn error_in_file(name: &str, error: &ReadError) -> anyhow::Error {
    anyhow!("{name}:{}: {}", error.line(), error.cause())
}
