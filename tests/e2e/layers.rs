//! Keeps imports pointing down the layers, by a scan of the `crate::` paths in `src/`.

use std::fs;
use std::path::{Path, PathBuf};

/// The top-level modules, lowest layer first.
const LAYERS: &[&[&str]] = &[
    &["rules", "util"],
    &["engine", "notation"],
    &["session", "coach"],
    &["net", "store"],
    &["app"],
    &["view", "runtime"],
    &["tui", "plain", "generate"],
    &["cli", "main", "lib"],
];

/// The only imports within a layer, each from the first module to the second.
const SIDEWAYS: &[(&str, &str)] = &[
    ("store", "net"),
    ("session", "net"),
    ("session", "store"),
    ("lib", "cli"),
];

fn layer(module: &str) -> usize {
    let layer = LAYERS.iter().position(|layer| layer.contains(&module));
    layer.unwrap_or_else(|| panic!("give the module `{module}` a place in LAYERS"))
}

/// The Rust files under `path`, but for those that hold only test code.
fn sources(path: &Path) -> Vec<PathBuf> {
    let stem = path.file_stem().unwrap().to_str().unwrap();
    if stem.ends_with("tests") || stem == "testing" {
        return Vec::new();
    }
    let Ok(entries) = path.read_dir() else {
        let rust = path.extension().is_some_and(|extension| extension == "rs");
        return rust.then(|| path.to_owned()).into_iter().collect();
    };
    entries
        .flat_map(|entry| sources(&entry.unwrap().path()))
        .collect()
}

/// The top-level modules that a file names, outside its comments and its tests.
fn imports(source: &str) -> Vec<String> {
    let lines = source.lines().take_while(|line| *line != "mod tests {");
    let code: String = lines
        .filter(|line| !line.trim().starts_with("//"))
        .collect();
    code.split("crate::").skip(1).flat_map(heads).collect()
}

/// The first name of a path, or of each path in a `{...}` group.
fn heads(path: &str) -> Vec<String> {
    let name = |path: &str| {
        let letters = path.trim_start().chars();
        letters
            .take_while(|&c| c.is_alphanumeric() || c == '_')
            .collect::<String>()
    };
    let mut starts = Vec::new();
    let mut depth = 0;
    for (at, c) in path.char_indices() {
        depth += i32::from(c == '{') - i32::from(c == '}');
        match (depth, c) {
            (0, _) => break,
            (1, '{' | ',') => starts.push(at + 1),
            _ => {}
        }
    }
    let names = [0].into_iter().chain(starts).map(|at| name(&path[at..]));
    names.filter(|name| !name.is_empty()).collect()
}

#[test]
fn imports_point_down() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    let files = sources(&root);
    assert!(files.contains(&root.join("rules").join("game.rs")));
    for file in files {
        let top = file.strip_prefix(&root).unwrap().iter().next().unwrap();
        let own = top.to_str().unwrap().trim_end_matches(".rs");
        for import in imports(&fs::read_to_string(&file).unwrap()) {
            let allowed =
                import == own || layer(&import) < layer(own) || SIDEWAYS.contains(&(own, &import));
            assert!(allowed, "{} imports {import}", file.display());
        }
    }
}

#[test]
fn the_scan_sees_plain_grouped_and_inline_paths() {
    let source = "use crate::a::{X, Y};\nuse crate::{\n b::{c, d},\n e,\n};\n// crate::no\n\
                  fn f() { crate::g::h() }\nmod tests {\n use crate::no;\n}";
    assert_eq!(imports(source), ["a", "b", "e", "g"]);
}
