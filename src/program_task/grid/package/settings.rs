//! Reads the YAML files of a `--problem` folder, such as `problem.yaml`, and looks up values in them.

use std::path::Path;

use anyhow::{Result, bail, ensure};
use yaml_rust2::{Yaml, YamlLoader};

use crate::engine::monitor::Monitor;
use crate::files::small_file;
use crate::format::decode::decode;
use crate::wording::{printable, printable_path};

/// A YAML file. One that is missing or empty has no keys.
pub(super) struct Settings {
    pub name: String,
    keys: Yaml,
}

impl Settings {
    pub fn read(file: &Path, monitor: &dyn Monitor) -> Result<Self> {
        let name = printable_path(file);
        if !file.is_file() {
            return Ok(Self { name, keys: Yaml::Null });
        }
        let documents = YamlLoader::load_from_str(&decode(&small_file(file, monitor)?).0)
            .map_err(|error| anyhow::anyhow!("{name}: {}", printable(&error.to_string(), 200)))?;
        let keys = documents.into_iter().next().unwrap_or(Yaml::Null);
        let is_map = keys.is_hash() || keys.is_null() || keys.is_badvalue();
        ensure!(is_map, "{name}: expected lines such as `key: value`");
        Ok(Self { name, keys })
    }

    /// The value under nested keys, such as `["limits", "memory"]`. A missing one is `Yaml::BadValue`.
    pub fn get(&self, path: &[&str]) -> &Yaml {
        path.iter().fold(&self.keys, |value, &key| &value[key])
    }

    /// The positive number under these keys, or `None` if there is no value. Anything else is an
    /// error.
    pub fn limit(&self, path: &[&str]) -> Result<Option<f64>> {
        let value = self.get(path);
        if value.is_badvalue() || value.is_null() {
            return Ok(None);
        }
        match words(value).concat().parse() {
            Ok(number) if number > 0.0 && number <= 1e9 => Ok(Some(number)),
            _ => bail!("{}: expected a positive number for {}", self.name, path.join(".")),
        }
    }
}

/// The words of a string, or the items of a list.
pub(super) fn words(value: &Yaml) -> Vec<String> {
    let item = |item: &Yaml| item.as_str().map_or_else(|| words(item).concat(), String::from);
    match value {
        Yaml::String(text) | Yaml::Real(text) => text.split_whitespace().map(Into::into).collect(),
        Yaml::Integer(number) => vec![number.to_string()],
        Yaml::Array(items) => items.iter().map(item).collect(),
        _ => Vec::new(),
    }
}
