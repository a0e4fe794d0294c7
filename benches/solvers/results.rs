//! Reads back the medians that criterion has just written.

use std::collections::HashMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use serde_json::Value;

/// Nanoseconds, by workload and solver.
pub struct Results(HashMap<(String, String), f64>);

impl Results {
    /// Older results are left out: a ratio means something only within one run.
    pub fn since(started: SystemTime, folder: &Path) -> Self {
        let read = |benchmark: PathBuf| {
            let json = |name| {
                let path = benchmark.join("new").join(name);
                (path.metadata().ok()?.modified().ok()? >= started).then_some(())?;
                serde_json::from_slice::<Value>(&fs::read(path).ok()?).ok()
            };
            let (names, estimates) = (json("benchmark.json")?, json("estimates.json")?);
            let name = |key: &str| names[key].as_str().map(String::from);
            Some((
                (name("group_id")?, name("function_id")?),
                estimates["median"]["point_estimate"].as_f64()?,
            ))
        };
        Self(entries(folder).flat_map(|group| entries(&group)).filter_map(read).collect())
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn time(&self, workload: &str, solver: &str) -> Option<f64> {
        self.0.get(&(workload.into(), solver.into())).copied()
    }

    /// How many times longer `slower` takes.
    pub fn ratio(&self, workload: &str, slower: &str, faster: &str) -> Option<f64> {
        Some(self.time(workload, slower)? / self.time(workload, faster)?)
    }
}

fn entries(folder: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path())
}
