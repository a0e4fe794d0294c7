//! The library, used through its public items alone. One binary holds all such tests, because each
//! binary compiles the library's generic code anew.

mod answers;
mod built;
mod corpus;
mod crashes;
mod held_out;
mod one_solver;
mod own_problems;
mod own_rules;
mod own_types;
mod passes;
mod released;
mod released_files;
mod released_inputs;
mod reports;
mod slowest;
mod suites;
mod support;
