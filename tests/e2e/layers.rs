//! Checks the imports in `src/`: they point down the layers, form no cycle, and keep pure code pure.

mod imports;

use std::collections::{BTreeMap, BTreeSet, VecDeque};
use std::fs;
use std::path::Path;
use std::sync::LazyLock;

use imports::Imports;

/// The top-level modules, lowest layer first.
const LAYERS: &[&[&str]] = &[
    &["rules", "util"],
    &["engine", "notation"],
    &["session", "coach", "learn"],
    &["net", "store", "referee"],
    &["ui"],
    &["runtime"],
    &["tui", "plain", "generate"],
    &["cli", "main", "lib"],
];

/// The only imports within a layer, each from the first module to the second.
const SIDEWAYS: &[(&str, &str)] = &[("learn", "coach"), ("store", "net"), ("lib", "cli")];

/// The modules that may touch files, sockets or the terminal. All others are pure.
const IMPURE: &[&str] = &[
    "util/signals",
    "net/socket",
    "store/disk",
    "referee/run",
    "runtime",
    "tui",
    "plain",
    "generate",
    "cli",
    "lib",
];

/// The paths that open files or sockets. Addresses such as `std::net::IpAddr` are plain data.
const FILES_AND_SOCKETS: &[&str] = &[
    "std::fs",
    "std::net::Tcp",
    "std::net::Udp",
    "std::net::ToSocketAddrs",
    "std::net::*",
    "std::os",
    "std::process::Command",
    "rustix",
    "if_addrs",
    "mdns_sd",
];

/// The imports of each file, by its path under `src/`.
type Files = BTreeMap<String, Imports>;

static FILES: LazyLock<Files> = LazyLock::new(|| {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    let files = imports::scan(|file| fs::read_to_string(root.join(file)).ok());
    assert!(files["notation/moves.rs"].uses.contains("rules/game.rs"));
    files
});

fn layer(module: &str) -> usize {
    let layer = LAYERS.iter().position(|layer| layer.contains(&module));
    layer.unwrap_or_else(|| panic!("give the module `{module}` a place in LAYERS"))
}

/// The top-level module that holds `file`.
fn top_module(file: &str) -> &str {
    file.split(['/', '.']).next().unwrap()
}

/// Whether `file` belongs to one of `modules`.
fn is_in(modules: &[&str], file: &str) -> bool {
    let mut rests = modules
        .iter()
        .filter_map(|module| file.strip_prefix(module));
    rests.any(|rest| rest.starts_with(['/', '.']))
}

/// A shortest chain of imports that leads from `start` back to it.
fn cycle_through<'a>(files: &'a Files, start: &'a str) -> Option<Vec<&'a str>> {
    let (mut chains, mut seen) = (VecDeque::from([vec![start]]), BTreeSet::new());
    while let Some(chain) = chains.pop_front() {
        for next in &files[*chain.last()?].uses {
            if next == start {
                return Some(chain);
            }
            if seen.insert(next) {
                chains.push_back([&chain[..], &[next.as_str()]].concat());
            }
        }
    }
    None
}

/// A shortest cycle through each file that is in one, as in `a.rs -> b.rs -> a.rs`.
fn cycles(files: &Files) -> Vec<String> {
    let mut cycles = BTreeSet::new();
    for mut cycle in files.keys().filter_map(|file| cycle_through(files, file)) {
        let first = (0..cycle.len()).min_by_key(|&at| cycle[at]).unwrap();
        cycle.rotate_left(first);
        cycles.insert(format!("{} -> {}", cycle.join(" -> "), cycle[0]));
    }
    cycles.into_iter().collect()
}

/// Each use of an impure module, a file or a socket by pure code.
fn impurities(files: &Files) -> Vec<String> {
    let is_io = |path: &&String| FILES_AND_SOCKETS.iter().any(|io| path.starts_with(io));
    let pure = files.iter().filter(|(file, _)| !is_in(IMPURE, file));
    pure.flat_map(|(file, imports)| {
        let inner = imports.uses.iter().filter(|other| is_in(IMPURE, other));
        let outer = imports.external.iter().filter(is_io);
        inner
            .chain(outer)
            .map(move |it| format!("{file} uses {it}"))
    })
    .collect()
}

/// Scans a library that is given as file names and their text.
fn sample(sources: &[(&str, &str)]) -> Files {
    let sources = BTreeMap::from_iter(sources.iter().copied());
    imports::scan(|file| sources.get(file).map(|&text| text.to_owned()))
}

#[test]
fn imports_point_down() {
    for (file, imports) in FILES.iter() {
        let own = top_module(file);
        for other in &imports.mentions {
            let import = top_module(other);
            let allowed =
                import == own || layer(import) < layer(own) || SIDEWAYS.contains(&(own, import));
            assert!(allowed, "{file} imports {other}");
        }
    }
}

#[test]
fn no_files_import_each_other() {
    let cycles = cycles(&FILES);
    assert!(cycles.is_empty(), "import cycles:\n{}", cycles.join("\n"));
}

#[test]
fn pure_code_uses_no_files_or_sockets() {
    let found = impurities(&FILES);
    assert!(found.is_empty(), "in pure code:\n{}", found.join("\n"));
}

#[test]
fn a_cycle_is_found_however_its_paths_are_written() {
    for import in [
        "use super::A;",
        "use crate::{m::{self, a::A as B}};",
        "use super::a; fn f() { a::g() }",
        "use crate::m as n; fn f() { vec![n::A] }",
        "fn f() { for _ in 0..super::A {} }",
        "use super::a::*;",
    ] {
        let files = sample(&[
            ("lib.rs", "mod m;"),
            ("m/mod.rs", "mod a; mod b; mod c; pub use a::A;"),
            ("m/a.rs", "use super::b::B; pub struct A;"),
            ("m/b.rs", "fn f() { crate::m::c::g() }"),
            ("m/c.rs", import),
        ]);
        let expected = ["m/a.rs -> m/b.rs -> m/c.rs -> m/a.rs"];
        assert_eq!(cycles(&files), expected, "{import}");
    }
}

#[test]
fn a_re_export_counts_only_where_it_is_used() {
    let with = |parent| cycles(&sample(&[("lib.rs", parent), ("a.rs", "use super::P;")]));
    assert_eq!(with("mod a; pub(crate) use a::A; struct P;"), [""; 0]);
    let expected = ["a.rs -> lib.rs -> a.rs"];
    assert_eq!(with("mod a; pub(crate) use a::A; struct P(A);"), expected);
}

#[test]
fn comments_strings_and_tests_import_nothing() {
    let text = "/// [`crate::b::B`]\nconst S: &str = \"crate::b::B\"; // crate::b::B\n\
                #[cfg(test)] mod tests { use crate::b::B; }\n#[cfg(all(test, unix))] mod more_tests;";
    let files = sample(&[("lib.rs", "mod a; mod b;"), ("a.rs", text), ("b.rs", "")]);
    assert!(files["a.rs"].mentions.is_empty());
}

#[test]
fn files_sockets_and_impure_modules_are_found_in_pure_code() {
    let app = "use std::{fs, net::{self, IpAddr}}; use crate::store::Home;\n\
               fn f() { net::TcpStream::connect() }";
    let files = sample(&[
        ("lib.rs", "mod app; mod store;"),
        ("app.rs", app),
        ("store/mod.rs", "mod disk; pub use disk::Home;"),
        ("store/disk.rs", "use std::fs;"),
    ]);
    let used = ["store/disk.rs", "std::fs", "std::net::TcpStream::connect"];
    assert_eq!(
        impurities(&files),
        used.map(|it| format!("app.rs uses {it}"))
    );
}
