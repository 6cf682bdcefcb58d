mod compare;
mod library;
mod stretch;
mod tracee;

use compare::Comparer;
use library::{Call, Library};
use serde_json::Value;

pub fn answer_lines(library: &str) {
    let mut library = Library::open(library);
    let mut comparer = Comparer::default();
    for line in std::io::stdin().lines() {
        let request: Value = serde_json::from_str(&line.unwrap()).unwrap();
        if let Some(runs) = request["runs"].as_array() {
            let runs: Vec<_> = runs.iter().map(Call::list).collect();
            drop(request);
            println!("{}", comparer.compare(&library, &runs));
        } else {
            Call::list(&request["calls"]).iter().for_each(|call| library.call(call));
        }
    }
}
