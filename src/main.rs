//! The `connect_four` program. All of its work is done in the library.

use std::process::ExitCode;

/// Hands the process to the command line.
fn main() -> ExitCode {
    connect_four::run()
}
