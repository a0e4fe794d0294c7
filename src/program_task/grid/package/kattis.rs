//! Reads a `--problem` folder in Kattis's problem package format, version `legacy` or `2025-09`.
//! Where the specification is not definite, this does what Kattis's own problemtools does.
//!
//! A package has its settings in `problem.yaml`, its tests in `data/sample` and `data/secret`, and
//! right solutions in `submissions/accepted`. What Kattis calls an output validator is our checker.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};

use super::kattis_groups::Test;
use super::settings::{Settings, words};
use super::{MOST_STACK_BYTES, entries, in_bytes, name_of};
use crate::engine::monitor::Monitor;
use crate::files::files_in;
use crate::program_task::grid::checker_style::CheckerStyle;
use crate::program_task::grid::comparison::Comparison;
use crate::program_task::grid::options::{DEFAULT_LIMITS, GridOptions, TestInput, TestSource};
use crate::program_task::grid::tool_source::{ToolSource, is_checktestdata};
use crate::program_task::options::JudgeLimits;
use crate::subjects::program::derived_limit::{DerivedLimit, TimeRule};
use crate::subjects::program::languages::{LANGUAGES, Language};
use crate::subjects::program::limits::Limits;
use crate::wording::printable_path;

/// The memory limit if the package states none. The specification calls it the typical default.
const MEMORY_MEGABYTES: f64 = 2048.0;
/// The extensions of languages that Kattis has and gridfuzz cannot build. Such a file counts as a
/// program, so that a message can name it. A file of any other unknown type is ignored.
const OTHER_LANGUAGES: [&str; 12] =
    ["cs", "fs", "hs", "lisp", "ml", "pas", "php", "pl", "rb", "scala", "ts", "viva"];

struct Package<'a> {
    folder: &'a Path,
    problem: Settings,
    samples: Vec<Test>,
    secret: Vec<Test>,
}

pub(super) fn read(folder: &Path, monitor: &dyn Monitor) -> Result<GridOptions> {
    let package = Package {
        folder,
        problem: Settings::read(&folder.join("problem.yaml"), monitor)?,
        samples: Test::all_in(&folder.join("data").join("sample"), monitor)?,
        secret: Test::all_in(&folder.join("data").join("secret"), monitor)?,
    };
    package.refuse_other_kinds()?;

    let mut options = GridOptions { validators_need_42: true, ..GridOptions::default() };
    options.samples = package.samples.iter().map(|test| test.input.clone()).collect();
    for Test { input, .. } in &package.secret {
        let answer = Some(input.with_extension("ans")).filter(|answer| answer.is_file());
        options.tests.push(TestSource { input: TestInput::File(input.clone()), answer });
    }
    let mut solutions = programs_in(&folder.join("submissions").join("accepted"))?;
    solutions.retain(|solution| package.obstacle(solution).is_none());
    options.unprepared.solutions = solutions;
    package.add_validators(&mut options)?;
    package.add_output_rules(&mut options)?;
    package.add_limits(&mut options)?;
    Ok(options)
}

impl Package<'_> {
    fn tests(&self) -> impl Iterator<Item = &Test> {
        self.samples.iter().chain(&self.secret)
    }

    /// Whether `problem.yaml` has this word, such as `interactive`, under `type` or `validation`.
    fn is_of_kind(&self, kind: &str) -> bool {
        ["type", "validation"]
            .iter()
            .flat_map(|key| words(self.problem.get(&[key])))
            .any(|word| word == kind)
    }

    fn is_legacy(&self) -> bool {
        self.problem
            .get(&["problem_format_version"])
            .as_str()
            .is_none_or(|version| version.starts_with("legacy"))
    }

    fn refuse_other_kinds(&self) -> Result<()> {
        let name = printable_path(self.folder);
        for kind in ["interactive", "multi-pass", "submit-answer"] {
            ensure!(!self.is_of_kind(kind), "{name}: {kind} problems cannot be checked");
        }
        ensure!(
            entries(&self.folder.join("include"))?.is_empty(),
            "{name}: problems that add their own code to each submission (include/) cannot be checked"
        );
        ensure!(
            !(self.is_of_kind("score") && self.tests().any(Test::has_custom_grader)),
            "{name}: problems whose scores only their own grader can weigh (graders/) cannot be checked"
        );
        Ok(())
    }

    /// Why one of the package's programs cannot be run as its judge would, if it cannot.
    fn obstacle(&self, program: &Path) -> Option<String> {
        let name = printable_path(program);
        if has_scripts(program) {
            return Some(format!("{name} has its own `build` or `run` script, which is not run"));
        } else if Language::of(program).is_err() && !is_checktestdata(program) {
            return Some(format!("{name} is in a language that cannot be built"));
        }
        // Kattis replaces `{{name}}` and `{{name.variant}}` in sources with a constant from
        // `problem.yaml`, and we do not.
        let constants = self.problem.get(&["constants"]).as_hash()?;
        let sources = files_in(program, "file", &|_| true).ok()?;
        let text: String = sources.iter().flat_map(fs::read_to_string).collect();
        let mut names = constants.keys().filter_map(|key| key.as_str());
        let is_used = |constant: &&str| {
            // The name must end there, since `{{n, m}}` is ordinary C++.
            ["}}", "."].iter().any(|end| text.contains(&["{{", constant, end].concat()))
        };
        let used = names.find(is_used)?;
        Some(format!("{name} uses the constant `{}`, which is not filled in", used.escape_debug()))
    }

    fn add_validators(&self, options: &mut GridOptions) -> Result<()> {
        let folders = ["input_validators", "input_format_validators"];
        let programs = folders.map(|name| programs_in(&self.folder.join(name)));
        let mut programs = programs.into_iter().collect::<Result<Vec<_>>>()?.concat();
        options.why_only_stored = programs.iter().find_map(|program| self.obstacle(program));
        programs.retain(|program| self.obstacle(program).is_none());

        // Collect each distinct set of validator arguments, ordered by its last use, since the last
        // tests usually have the whole problem's limits. Samples count only if there is no secret
        // test, since their arguments may allow more than any real test has.
        for test in if self.secret.is_empty() { &self.samples } else { &self.secret } {
            let arguments = |program: &PathBuf| match is_checktestdata(program) {
                true => Vec::new(),
                false => {
                    test.input_arguments(&program.file_stem().unwrap_or_default().to_string_lossy())
                }
            };
            let group = programs.iter().map(arguments).collect();
            options.unprepared.groups.retain(|earlier| *earlier != group);
            options.unprepared.groups.push(group);
        }
        options.validators = programs.into_iter().map(ToolSource::new).collect();
        Ok(())
    }

    /// Sets the checker, or else the flags for comparing outputs. The last test's arguments are the
    /// usual ones, which new inputs get too. A test with other arguments keeps its own.
    fn add_output_rules(&self, options: &mut GridOptions) -> Result<()> {
        let common = words(self.problem.get(&["validator_flags"]));
        let arguments = |test: &Test| [common.clone(), test.output_arguments()].concat();
        let usual = self.tests().last().map_or(common.clone(), arguments);
        let unusual = |test| Some(arguments(test)).filter(|arguments| *arguments != usual);
        options.unprepared.tests =
            self.tests().map(|test| (test.input.clone(), unusual(test))).collect();

        let Some(program) = self.checker()? else {
            let name = || printable_path(self.folder);
            for test in self.tests() {
                Comparison::of_kattis(&arguments(test)).with_context(name)?;
            }
            options.comparison = Comparison::of_kattis(&usual).with_context(name)?;
            return Ok(());
        };
        if let Some(obstacle) = self.obstacle(&program) {
            bail!("the checker {obstacle}");
        }
        options.checker = Some(ToolSource::new(program).with_arguments(usual));
        options.checker_style = Some(CheckerStyle::Kattis);
        let is_minimised = |key| self.problem.get(&[key, "objective"]).as_str() == Some("min");
        options.prefers_lower_scores = is_minimised("scoring") || is_minimised("grading");
        Ok(())
    }

    /// The package's checker, if it has one. The `legacy` version keeps it in `output_validators/`,
    /// and uses it only if `validation` is `custom`.
    fn checker(&self) -> Result<Option<PathBuf>> {
        let single = self.folder.join("output_validator");
        if is_program(&single) && single.is_dir() {
            return Ok(Some(single));
        } else if self.is_legacy() && !self.is_of_kind("custom") {
            return Ok(None);
        }
        let first = programs_in(&self.folder.join("output_validators"))?.into_iter().next();
        let name = &self.problem.name;
        ensure!(
            first.is_some() || !self.is_legacy(),
            "{name}: validation is custom, but output_validators/ has no program"
        );
        Ok(first)
    }

    fn add_limits(&self, options: &mut GridOptions) -> Result<()> {
        let limit = |path: &[&str]| self.problem.limit(&[&["limits"], path].concat());
        let memory_bytes = in_bytes(limit(&["memory"])?.unwrap_or(MEMORY_MEGABYTES));
        let output_bytes = limit(&["output"])?.map(|megabytes| in_bytes(megabytes) as usize);
        let stated = limit(&["time_limit"])?
            .map_or_else(|| self.time_limit_file(), |time| Ok(Some(time)))?;
        let limits = Limits {
            time: stated.map(Duration::from_secs_f64),
            memory_bytes,
            stack_bytes: Some(memory_bytes.min(MOST_STACK_BYTES)),
            output_bytes: output_bytes.unwrap_or(DEFAULT_LIMITS.output_bytes),
        };

        // Kattis runs Python under PyPy. If an accepted solution has to run under the slower
        // CPython here, the stated time holds only for C and C++. Other languages then get the
        // derived limit below.
        let has_pypy = which::which("pypy3").is_ok();
        let pypy = LANGUAGES.iter().find(|language| has_pypy && language.name == "pypy");
        let with_language = |solution: &PathBuf| {
            let language =
                pypy.filter(|pypy| pypy.fits(solution)).or(Language::of(solution).ok())?;
            Some((solution.clone(), language))
        };
        let solutions: Vec<_> =
            options.unprepared.solutions.iter().filter_map(with_language).collect();
        let needs_cpython = solutions.iter().any(|(_, language)| language.name == "python");
        options.limits = Some(if needs_cpython {
            JudgeLimits { stated: limits, for_others: |stated, _| Limits { time: None, ..stated } }
        } else {
            JudgeLimits::for_all(limits)
        });
        options.package_rules.language = pypy;

        // A time limit can also be derived from the accepted solutions: their time on the tests,
        // times a multiplier, rounded up to a step.
        let multiplier =
            limit(&["time_multipliers", "ac_to_time_limit"])?.or(limit(&["time_multiplier"])?);
        let step = Duration::from_secs_f64(limit(&["time_resolution"])?.unwrap_or(1.0).max(0.001));
        let rule = TimeRule {
            multiplier: multiplier.unwrap_or(if self.is_legacy() { 5.0 } else { 2.0 }).min(1000.0),
            step,
            least: limits.time.unwrap_or(step),
        };
        if !solutions.is_empty() {
            let tests = self.tests().map(|test| test.input.clone()).collect();
            options.package_rules.time_limit =
                Some(Arc::new(DerivedLimit::new(rule, limits, solutions, tests)));
        }
        Ok(())
    }

    /// The `legacy` version has no key for the time limit, so by custom it is in the file
    /// `.timelimit`.
    fn time_limit_file(&self) -> Result<Option<f64>> {
        let file = self.folder.join(".timelimit");
        let Ok(text) = fs::read_to_string(&file) else { return Ok(None) };
        match text.trim().parse() {
            Ok(seconds) if seconds > 0.0 && seconds <= 1e9 => Ok(Some(seconds)),
            _ => bail!("{}: expected a positive number of seconds", printable_path(&file)),
        }
    }
}

/// A program is a file or a folder. Notes, headers and backups may lie beside it.
fn programs_in(folder: &Path) -> Result<Vec<PathBuf>> {
    Ok(entries(folder)?.into_iter().filter(|path| is_program(path)).collect())
}

fn is_program(path: &Path) -> bool {
    let is_source = |file: &Path| {
        let is_foreign = |extension| OTHER_LANGUAGES.iter().any(|other| extension == *other);
        Language::of(file).is_ok()
            || is_checktestdata(file)
            || file.extension().is_some_and(is_foreign)
    };
    has_scripts(path)
        || files_in(path, "source", &is_source).is_ok_and(|files| is_source(&files[0]))
}

/// Whether a program's folder has its own `build` or `run` script, as the format allows.
fn has_scripts(program: &Path) -> bool {
    let is_script = |file: &PathBuf| file.is_file() && matches!(&*name_of(file), "build" | "run");
    entries(program).is_ok_and(|files| files.iter().any(is_script))
}
