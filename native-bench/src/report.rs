//! The tables and the JSON.

use crate::case::Label;
use crate::measure::{Measured, Timing};
use crate::options::Options;
use crate::table::{count, duration, print_table};
use binary_curves::internals::backend::Backend;
use serde_json::{Value, json};
use std::fs;
use std::path::Path;

const JSON_VERSION: u32 = 1;

pub fn print_header(options: &Options, measured: &Measured) {
    println!("CPU:      {}, measured at {:.2} GHz", options.cpu, measured.cycles_per_nanosecond);
    println!("Runtime:  {}", options.runtime);
    println!("Back end: {}", Backend::fastest().name());
    #[cfg(not(target_family = "wasm"))]
    println!("OpenSSL:  {}", openssl::version::version());
    println!(
        "Times are for one operation, and are minima of {} interleaved rounds.",
        options.rounds
    );
}

pub fn print_tables(measured: &Measured, beside: Option<&Value>) {
    let mut sections = Vec::new();
    for Timing { section, .. } in &measured.timings {
        if !sections.contains(section) {
            sections.push(*section);
        }
    }
    for section in sections {
        println!("\n{}", section.title);
        section.source.inspect(|source| println!("Published cycles: {source}"));
        let head = ["library", "curve", "operation", "variant", "threads", "time", "per second"];
        let head = head.into_iter().chain(["cycles", "published", "beside", "speed-up"]);
        let timings = measured.timings.iter().filter(|timing| timing.section == section);
        let rows = timings.map(|timing| row(timing, measured.cycles_per_nanosecond, beside));
        print_table(head.map(String::from).collect(), rows.collect(), 4);
    }
}

fn row(timing: &Timing, cycles_per_nanosecond: f64, beside: Option<&Value>) -> Vec<String> {
    let Timing { label, published_cycles, nanoseconds, .. } = timing;
    let Label { library, curve, operation, variant, threads } = label.clone();
    let other = beside.and_then(|run| time_in(run, label));
    vec![
        library,
        curve,
        operation,
        variant,
        threads.to_string(),
        duration(*nanoseconds),
        count(1e9 / nanoseconds),
        count(nanoseconds * cycles_per_nanosecond),
        published_cycles.map(f64::from).map(count).unwrap_or_default(),
        other.map(duration).unwrap_or_default(),
        other.map(|other| format!("{:.2}", other / nanoseconds)).unwrap_or_default(),
    ]
}

fn entry(label: &Label) -> Value {
    let Label { library, curve, operation, variant, threads } = label;
    json!({ "library": library, "curve": curve, "operation": operation, "variant": variant, "threads": threads })
}

pub fn to_json(options: &Options, timings: &[Timing]) -> Value {
    let results = timings.iter().map(|timing| {
        let mut result = entry(&timing.label);
        result["nanoseconds"] = json!((timing.nanoseconds * 100.0).round() / 100.0);
        result
    });
    json!({
        "version": JSON_VERSION,
        "environment": { "cpu": options.cpu, "runtime": options.runtime, "backend": Backend::fastest().name() },
        "results": results.collect::<Value>(),
    })
}

pub fn read_json(path: &Path) -> Result<Value, String> {
    let text = fs::read(path).map_err(|error| format!("{}: {error}", path.display()))?;
    let run = serde_json::from_slice(&text).ok();
    run.filter(|run: &Value| run["version"] == JSON_VERSION && run["results"].is_array())
        .ok_or_else(|| {
            format!("{} is not a benchmark's JSON, version {JSON_VERSION}", path.display())
        })
}

fn time_in(run: &Value, label: &Label) -> Option<f64> {
    let wanted = entry(label);
    let wanted = wanted.as_object()?;
    let is_same = |result: &&Value| wanted.iter().all(|(key, value)| result[key] == *value);
    run["results"].as_array()?.iter().find(is_same)?["nanoseconds"].as_f64()
}
