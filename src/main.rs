//! The `gridfuzz` command.

fn main() -> std::process::ExitCode {
    gridfuzz::run_command_line()
}
