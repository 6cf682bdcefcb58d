//! The native and Emscripten benchmark. docs/benchmarks.md describes its flags and its method.

mod case;
mod inputs;
mod measure;
mod options;
mod papers;
mod protocols;
mod report;
mod table;
mod targets;

use case::Suite;
use options::{Options, Output};
use std::error::Error;
use std::process::ExitCode;

fn run() -> Result<(), Box<dyn Error>> {
    let Some(options) = Options::parse()? else {
        print!("{}", options::usage());
        return Ok(());
    };
    let beside = options.beside.as_deref().map(report::read_json).transpose()?;
    let mut suite = Suite::default();
    protocols::register(&mut suite);
    if cfg!(feature = "papers") {
        papers::register(&mut suite);
    }

    let cases = options.filter.select(suite.into_cases())?;
    if options.list {
        cases.iter().for_each(|case| println!("{}: {}", case.section.name, case.label));
        return Ok(());
    }
    let measured = measure::run(cases, options.rounds)?;
    let json = report::to_json(&options, &measured.timings);
    if let Output::Json = options.output {
        println!("{json}");
        return Ok(());
    }
    report::print_header(&options, &measured);
    report::print_tables(&measured, beside.as_ref());
    targets::print(&measured.timings);
    if let Output::TablesAndFile(path) = &options.output {
        std::fs::write(path, format!("{json}\n"))
            .map_err(|error| format!("{}: {error}", path.display()))?;
    }
    Ok(())
}

fn main() -> ExitCode {
    let Err(error) = run() else { return ExitCode::SUCCESS };
    eprintln!("binary-curves-bench: {error}");
    ExitCode::FAILURE
}
