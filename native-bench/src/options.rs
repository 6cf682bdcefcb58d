//! The command line.

use crate::case::{Case, Label};
use crate::targets;
use binary_curves::Curve;
use lexopt::prelude::*;
use std::path::PathBuf;

const ROUNDS: usize = 50;

pub fn usage() -> String {
    format!(
        "Usage: npm run bench:native -- [options]
       npm run bench:emscripten -- [options]

A LIST has commas between its names. A case runs if it passes every filter.
  --section LIST    compare, backends, threads, field, points, recodings, algorithms,
                    optimisations, reductions, methods, multiply-steps
  --curve LIST      such as sect283k1, K-233, X25519, GLS254, or the field GF(2^233)
  --operation LIST  such as ecdh, keygen, sign, verify, mul
  --library LIST    binary-curves, openssl, crrl, control
  --variant LIST    the variants that contain any of these words
  --threads LIST    1, 2
  --targets         only the cases that the speed targets compare
  --no-papers       build without the papers' tables, which is quicker
  --list            name the cases, and run none
  --rounds N        samples of each case (default {ROUNDS})
  --json            one line of JSON in place of the tables
  --json FILE       the tables, and the JSON in that file
  --beside FILE     add a column with the times in another run's JSON
  --cpu TEXT        the processor, for the header
  --runtime TEXT    the runtime, for the header
"
    )
}

pub enum Output {
    Tables,
    Json,
    TablesAndFile(PathBuf),
}

pub struct Options {
    pub filter: Filter,
    pub list: bool,
    pub rounds: usize,
    pub output: Output,
    pub beside: Option<PathBuf>,
    pub cpu: String,
    pub runtime: String,
}

impl Options {
    /// `None` if help was asked for.
    pub fn parse() -> Result<Option<Self>, lexopt::Error> {
        let mut options = Self {
            filter: Filter::default(),
            list: false,
            rounds: ROUNDS,
            output: Output::Tables,
            beside: None,
            cpu: std::env::consts::ARCH.into(),
            runtime: "native".into(),
        };
        let mut parser = lexopt::Parser::from_env();
        while let Some(argument) = parser.next()? {
            match argument {
                Long("help") | Short('h') => return Ok(None),
                Long("targets") => options.filter.targets_only = true,
                Long("list") => options.list = true,
                Long("rounds") => {
                    options.rounds = parser.value()?.parse::<std::num::NonZero<_>>()?.get()
                }
                Long("json") => {
                    let file = parser.values().ok().and_then(|mut values| values.next());
                    options.output =
                        file.map_or(Output::Json, |file| Output::TablesAndFile(file.into()));
                }
                Long("beside") => options.beside = Some(parser.value()?.into()),
                Long("cpu") => options.cpu = parser.value()?.string()?,
                Long("runtime") => options.runtime = parser.value()?.string()?,
                _ => {
                    let filter = FILTERS.iter().position(|&(flag, _)| argument == Long(flag));
                    let names =
                        &mut options.filter.names[filter.ok_or_else(|| argument.unexpected())?];
                    names.extend(parser.value()?.string()?.split(',').map(String::from));
                }
            }
        }
        Ok(Some(options))
    }
}

type Matcher = fn(&Case, &str) -> bool;

const FILTERS: [(&str, Matcher); 6] = [
    ("section", |case, name| case.section.name.eq_ignore_ascii_case(name)),
    ("curve", |case, name| {
        case.label
            .curve
            .eq_ignore_ascii_case(Curve::by_name(name).map_or(name, |curve| curve.name()))
    }),
    ("operation", |case, name| case.label.operation.eq_ignore_ascii_case(name)),
    ("library", |case, name| case.label.library.eq_ignore_ascii_case(name)),
    ("variant", |case, words| case.label.variant.contains(words)),
    ("threads", |case, count| case.label.threads.to_string() == count),
];

#[derive(Default)]
pub struct Filter {
    /// The names given to each of [`FILTERS`].
    names: [Vec<String>; FILTERS.len()],
    targets_only: bool,
}

impl Filter {
    pub fn select(&self, mut cases: Vec<Case>) -> Result<Vec<Case>, String> {
        let filters = || FILTERS.iter().zip(&self.names).filter(|(_, names)| !names.is_empty());
        for ((flag, matches), names) in filters() {
            if let Some(name) =
                names.iter().find(|name| !cases.iter().any(|case| matches(case, name)))
            {
                return Err(format!("no case has --{flag} {name}: --list names them all"));
            }
        }
        for ((_, matches), names) in filters() {
            cases.retain(|case| names.iter().any(|name| matches(case, name)));
        }
        if self.targets_only {
            let compared: Vec<Label> = targets::labels().collect();
            cases.retain(|case| compared.contains(&case.label));
        }
        if cases.is_empty() { Err("no case passes all these filters".into()) } else { Ok(cases) }
    }
}
