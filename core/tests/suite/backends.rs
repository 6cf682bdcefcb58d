//! Says which back ends this run covers: the other tests can only use those that the processor has.

use binary_curves::internals::backend::Backend;
use std::io::{Write, stderr};

const NATIVE: [&str; 5] = ["portable", "pclmul", "vpclmul", "vpclmul512", "pmull"];

#[test]
fn the_run_names_the_tested_and_the_untested() {
    let available = Vec::from_iter(Backend::available().map(Backend::name));
    let (tested, untested): (Vec<_>, Vec<_>) =
        NATIVE.into_iter().partition(|name| available.contains(name));
    assert_eq!(tested, available, "a back end is missing from the list");
    let (tested, untested) = (tested.join(", "), untested.join(", "));
    // The test harness would hide `eprintln!`.
    let report = format!(
        "\nBack ends tested: {tested}. NOT tested, as this processor lacks them: {untested}.\n"
    );
    stderr().write_all(report.as_bytes()).unwrap();
}
