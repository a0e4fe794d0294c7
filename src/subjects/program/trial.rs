//! Trial runs of a newly built program, which show what its source cannot: whether it really uses
//! the files that it names, and whether its sanitized build runs on this system.

use std::time::Duration;

use super::error::Error;
use super::launch::Mode;
use super::process::ending::{Ending, Run};
use super::recipe::Words;
use super::run_folder::OUTPUT_FILE;
use super::runner::Runner;
use super::runtime_report::RuntimeReport;
use super::verdict::found_undefined_behaviour;
use crate::format::decode::decode;

const TRIAL_TIME: Duration = Duration::from_secs(2);

struct Trial {
    run: Run,
    report: RuntimeReport,
    output_file: Vec<u8>,
}

impl Runner {
    /// Makes the trial runs on `input`, and sets up later runs by what they show. Call it once,
    /// after building. `is_right` says whether an output is the right answer to `input`, which must
    /// differ from what a program would print if it read nothing.
    pub fn run_trials(
        &mut self,
        input: &str,
        is_right: impl Fn(&str) -> bool,
    ) -> Result<(), Error> {
        if self.recipe.may_open_files {
            self.try_files(input, is_right)?;
        }
        if self.has_sanitizers() {
            self.try_sanitizers(input)?;
        }
        Ok(())
    }

    /// Finds out whether the program reads its input from a file, and writes its answer to one.
    ///
    /// The first run offers only standard input, as a judge does. A program that opens `input.txt`
    /// only if it exists is right anyway, and so never gets the file.
    fn try_files(&mut self, input: &str, is_right: impl Fn(&str) -> bool) -> Result<(), Error> {
        let mut trial = self.trial(input, Mode::Fresh)?;
        let input_notes = [&self.recipe.input_notes[..], &trial.report.input_notes].concat();
        if !input_notes.is_empty() {
            let stdout = &trial.run.stdout;
            let output = if stdout.is_empty() { &trial.output_file } else { stdout };
            if trial.run.ended_well() && is_right(&decode(output).0) {
                let note = "its code names a file but works without it, so it gets only standard \
                            input, as it would at the judge";
                self.note(note.into());
            } else {
                for note in input_notes {
                    self.note(note);
                }
                self.reads_input_file = true;
                trial = self.trial(input, Mode::Fresh)?;
            }
        }
        self.answers_in_file = trial.run.stdout.is_empty() && !trial.output_file.is_empty();
        Ok(())
    }

    /// Drops the build with sanitizers if it cannot run on this system: that is, if it fails without
    /// reporting undefined behaviour or timing out, on an input that the plain build passes.
    fn try_sanitizers(&mut self, input: &str) -> Result<(), Error> {
        let run = self.trial(input, Mode::Sanitized { with_line_numbers: false })?.run;
        let works = run.ended_well()
            || found_undefined_behaviour(&run)
            || matches!(run.ending, Ending::OutOfTime(_));
        if !works && self.trial(input, Mode::Fresh)?.run.ended_well() {
            self.recipe.sanitized = None;
            let note = "it does not run with sanitizers on this system, so undefined behaviour, \
                        such as an index out of bounds, may be missed";
            self.note(note.into());
        }
        Ok(())
    }

    fn trial(&self, input: &str, mode: Mode) -> Result<Trial, Error> {
        let folder = self.new_folder()?;
        self.write_input(&folder, input)?;
        let launcher = self.launcher();
        let output_file = folder.join(OUTPUT_FILE);
        let mut limits = launcher.watch_limits(mode, TRIAL_TIME, &|| false);
        limits.output_file = Some(&output_file);
        let run = launcher.run(&folder, mode, &Words::new(), limits)?;
        Ok(Trial {
            run: run.ok_or(Error::Interrupted)?,
            report: self.take_report(&folder)?,
            output_file: folder.take(OUTPUT_FILE, self.limits.output_bytes)?,
        })
    }
}
