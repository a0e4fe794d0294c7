//! Builds a *tool* (a validator, a generator or a checker) from its source, when it is first needed.
//!
//! A validator may also be a `.ctd` script in checktestdata, a small language for input formats
//! that Kattis packages use.

use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};
use std::time::Duration;

use anyhow::{Result, anyhow, ensure};

use crate::subjects::program::limits::Limits;
use crate::subjects::program::runner::Runner;
use crate::subjects::program::tool::ToolEnding;
use crate::wording::printable_path;

/// The command of the Python package `checktestdata`, which Kattis's problemtools uses too.
const CHECKTESTDATA: &str = "pyctd";
const CONVERSION_TIME: Duration = Duration::from_secs(60);

#[derive(Clone)]
pub(crate) struct ToolSource {
    /// A source file, or a folder of them.
    pub file: PathBuf,
    /// Extra command-line arguments. They follow the standard ones, such as a checker's three files.
    pub arguments: Vec<String>,
    built: Arc<OnceLock<Arc<Runner>>>,
}

impl ToolSource {
    pub fn new(file: PathBuf) -> Self {
        Self { file, arguments: Vec::new(), built: Arc::default() }
    }

    pub(super) fn with_arguments(self, arguments: Vec<String>) -> Self {
        Self { arguments, ..self }
    }

    /// Builds the tool, or reuses an earlier build by any clone. `role` names the tool in an error,
    /// as in `checker`.
    pub(super) fn build(&self, role: &str) -> Result<Arc<Runner>> {
        if let Some(runner) = self.built.get() {
            return Ok(runner.clone());
        }
        let runner = if is_checktestdata(&self.file) {
            build_checktestdata(&self.file)
        } else {
            // A clone of testcase.ac's archive keeps testlib.h in a folder near its root.
            let file = std::path::absolute(&self.file)?;
            let mut libraries =
                file.ancestors().map(|above| above.join("third_party").join("testlib"));
            let library = libraries.find(|library| library.is_dir());
            Runner::build_tool(&self.file, library.as_slice()).map_err(Into::into)
        };
        let runner = runner.map_err(|error| anyhow!("the {role}: {error}"))?;
        Ok(self.built.get_or_init(|| runner.into()).clone())
    }
}

pub(super) fn is_checktestdata(file: &Path) -> bool {
    file.extension().is_some_and(|extension| extension == "ctd")
}

/// Has the script turned into a Python program, so that it is not parsed again for each input.
fn build_checktestdata(script: &Path) -> Result<Runner> {
    let name = printable_path(script);
    ensure!(
        which::which(CHECKTESTDATA).is_ok(),
        "{name} needs `{CHECKTESTDATA}`, which `pip install checktestdata` installs"
    );
    let folder = tempfile::tempdir()?;
    let program = folder.path().join("validator.py");
    let command: Vec<OsString> = vec![
        CHECKTESTDATA.into(),
        "--convert".into(),
        program.clone().into(),
        std::path::absolute(script)?.into(),
    ];
    let run = Runner::of_command(command, Limits::DEFAULT)?.run_tool(&[], "", CONVERSION_TIME)?;
    ensure!(run.ending == ToolEnding::Exited(0), "{name} does not compile: {}", run.message());
    // `os._exit` would kill the Python process, which we want to reuse for the next input.
    fs::write(&program, fs::read_to_string(&program)?.replace("os._exit(", "sys.exit("))?;
    Ok(Runner::build_tool(&program, &[])?)
}
