//! Finds the tests of a Kattis package, and their settings, for `kattis.rs`.
//!
//! Each folder in `data/` is a *group* of tests, and may have a YAML file of settings. The test
//! `data/secret/big/1.in` looks a setting up in `1.yaml`, then in `big/`, `secret/` and `data/`.

use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use yaml_rust2::Yaml;

use super::settings::{Settings, words};
use crate::engine::monitor::Monitor;
use crate::files::files_in;
use crate::wording::printable_path;

/// A group's settings, in the newer version of the format and in the older.
const GROUP_FILES: [&str; 2] = ["test_group.yaml", "testdata.yaml"];

pub(super) struct Test {
    pub input: PathBuf,
    /// Its own settings come first, and those of `data/` last.
    settings: Vec<Settings>,
}

impl Test {
    /// The tests in and below one of the folders of `data/`.
    pub fn all_in(folder: &Path, monitor: &dyn Monitor) -> Result<Vec<Self>> {
        let is_input = |file: &Path| file.extension().is_some_and(|extension| extension == "in");
        // A package may leave a folder without tests, which is no error here.
        if super::entries(folder)?.iter().all(|path| !path.is_dir() && !is_input(path)) {
            return Ok(Vec::new());
        }
        let read = |input: PathBuf| {
            let depth = input.components().count() - folder.components().count();
            // The groups are the folders from the test's own up to `data/`.
            let groups = input.ancestors().skip(1).take(depth + 1);
            let files = groups.flat_map(|group| GROUP_FILES.map(|name| group.join(name)));
            let files = [input.with_extension("yaml")].into_iter().chain(files);
            let settings =
                files.map(|file| Settings::read(&file, monitor)).collect::<Result<_>>()?;
            let test = Self { input, settings };
            ensure!(
                words(test.get(&["args"])).is_empty()
                    && !test.input.with_extension("files").is_dir(),
                "{}: tests that give a program arguments or files cannot be checked",
                printable_path(&test.input)
            );
            Ok(test)
        };
        files_in(folder, ".in file", &is_input)?.into_iter().map(read).collect()
    }

    /// The value of any of these keys, from the settings nearest to the test. Callers give two keys
    /// where the versions of the format name a setting differently.
    fn get(&self, keys: &[&str]) -> &Yaml {
        let mut values =
            self.settings.iter().flat_map(|group| keys.iter().map(|key| group.get(&[key])));
        values.find(|value| !value.is_badvalue()).unwrap_or(&Yaml::BadValue)
    }

    /// The arguments for the input validator of this name. The setting is a string or list for all
    /// validators, a map `{name: NAME, flags: ARGUMENTS}`, or a map `{NAME: ARGUMENTS}`.
    pub fn input_arguments(&self, validator: &str) -> Vec<String> {
        let value = self.get(&["input_validator_args", "input_validator_flags"]);
        match value["name"].as_str() {
            Some(name) if name == validator => words(&value["flags"]),
            _ if value.is_hash() => words(&value[validator]),
            _ => words(value),
        }
    }

    pub fn output_arguments(&self) -> Vec<String> {
        let value = self.get(&["output_validator_args", "output_validator_flags"]);
        words(if value.is_hash() { &value["flags"] } else { value })
    }

    /// Whether a group of this test has its own *grader*, a program that combines the tests' results.
    pub fn has_custom_grader(&self) -> bool {
        self.settings.iter().any(|group| group.get(&["grading"]).as_str() == Some("custom"))
    }
}
