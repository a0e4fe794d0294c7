//! The languages that `check` builds by itself.

use std::path::Path;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Language {
    Java,
    C,
    Cpp,
    Python,
    Rust,
}

impl Language {
    pub fn of(source: &Path) -> Option<Self> {
        Some(match &*source.extension()?.to_str()?.to_ascii_lowercase() {
            "java" => Self::Java,
            "c" => Self::C,
            "cpp" | "cc" | "cxx" | "c++" => Self::Cpp,
            "py" => Self::Python,
            "rs" => Self::Rust,
            _ => return None,
        })
    }

    pub fn extension(self) -> &'static str {
        match self {
            Self::Java => "java",
            Self::C => "c",
            Self::Cpp => "cpp",
            Self::Python => "py",
            Self::Rust => "rs",
        }
    }

    /// What to install if its compiler is missing.
    pub fn package(self) -> &'static str {
        match self {
            Self::Java => "a JDK, such as Debian's default-jdk or Homebrew's openjdk",
            Self::C => "a C compiler, such as gcc or clang",
            Self::Cpp => "a C++ compiler, such as g++ or clang",
            Self::Python => "Python 3",
            Self::Rust => "Rust, with rustup",
        }
    }
}
