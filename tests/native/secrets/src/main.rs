//! Checks of the release build on x86-64, which tests/native/secrets.test.js runs and judges.
//!
//! Each prints a line for what it has checked, and one that starts with `FOUND` for each fault. With
//! `control`, it checks a variable-time algorithm of the lab instead, which it must find fault with.

mod containers;
mod inputs;
mod operations;
mod processor;
mod residue;
mod undefined;

use std::process::ExitCode;

fn main() -> ExitCode {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let (check, operations, case_limit) = match arguments.as_slice() {
        [check] => (check.as_str(), operations::CONSTANT_TIME, usize::MAX),
        [check, word] if word == "control" => (check.as_str(), operations::CONTROL, 1),
        _ => ("", &[][..], 0),
    };
    let only_wiped = if arguments.len() == 1 { operations::ONLY_WIPED } else { &[] };
    match check {
        "undefined" => undefined::check(operations, case_limit),
        "residue" => {
            residue::check(&operations.iter().chain(only_wiped).collect::<Vec<_>>(), case_limit)
        }
        _ => {
            eprintln!("usage: secret-checks undefined|residue [control]");
            return ExitCode::FAILURE;
        }
    }
    ExitCode::SUCCESS
}
