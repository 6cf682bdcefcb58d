//! Each folder of the crate imports only from those below it.

use std::fs;
use std::path::{Path, PathBuf};

const SHARED: [&str; 3] = ["error", "measured", "secret"];
/// From the bottom.
const LAYERS: [&str; 10] =
    ["low", "backend", "field", "params", "scalar", "curve", "multiply", "group", "engine", "api"];

fn sources() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("src")
}

fn entries(folder: &Path) -> Vec<PathBuf> {
    fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()).collect()
}

fn files(path: PathBuf) -> Vec<PathBuf> {
    if path.is_dir() { entries(&path).into_iter().flat_map(files).collect() } else { vec![path] }
}

/// The paths out of `layer` that its code names, but for those that it may. `depth` is how many modules
/// lie between the file and the crate's root, itself included.
fn forbidden_paths(source: &str, layer: &str, depth: usize) -> Vec<String> {
    let below = LAYERS.iter().position(|&it| it == layer).map_or(0, |place| place + 1);
    let to_root = "super::".repeat(depth);
    let code = source.lines().map(|line| line.split("//").next().unwrap());
    code.flat_map(|line| line.split("crate::").skip(1).chain(line.split(&to_root).skip(1)))
        .map(|rest| rest.split(|it: char| !it.is_alphanumeric() && it != '_').next().unwrap())
        .filter(|name| !SHARED.contains(name) && !LAYERS[..below].contains(name))
        .map(String::from)
        .collect()
}

#[test]
fn only_what_all_share_lies_beside_the_layers() {
    let name = |path: &PathBuf| path.file_name().unwrap().to_str().unwrap().to_owned();
    let mut found: Vec<String> = entries(&sources()).iter().map(name).collect();
    let loose = SHARED.iter().chain(&["lib"]).map(|name| format!("{name}.rs"));
    let mut expected: Vec<String> = loose.chain(LAYERS.map(String::from)).collect();
    found.sort();
    expected.sort();
    assert_eq!(found, expected);
}

#[test]
fn imports_go_one_way() {
    for file in files(sources()) {
        let inner = file.strip_prefix(sources()).unwrap().with_extension("");
        let layer = inner.iter().next().unwrap().to_str().unwrap();
        if layer != "lib" && file.extension().is_some_and(|it| it == "rs") {
            let depth = inner.iter().count() - usize::from(inner.ends_with("mod"));
            let paths = forbidden_paths(&fs::read_to_string(&file).unwrap(), layer, depth);
            assert_eq!(paths, [""; 0], "{}", inner.display());
        }
    }
}

#[test]
fn an_import_from_above_is_seen() {
    let source = "use crate::low::Field;\nuse crate::group::Group;\nuse super::super::api::Curve;\nuse crate::{Hash};";
    assert_eq!(forbidden_paths(source, "curve", 2), ["group", "api", ""]);
}
