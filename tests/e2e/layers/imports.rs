//! Reads the crate's source, and resolves each path in it to the file that defines the item.
//!
//! Comments, strings and `#[cfg(test)]` items do not count. Types are not inferred, so a method
//! call is not an import. A glob counts as an import of the module's own file.

use std::collections::{BTreeMap, BTreeSet};

use proc_macro2::{Delimiter, TokenStream, TokenTree};

/// The segments of a path. Those of a module start below `crate`.
type Path = Vec<String>;

/// One file, and the paths in it as they are written.
#[derive(Default)]
struct Module {
    /// Relative to `src/`.
    file: String,
    /// The names in its `mod name;` declarations.
    children: Vec<String>,
    /// The path behind each name that a `use` brings into scope.
    names: BTreeMap<String, Path>,
    /// The paths in its code and its private `use` declarations.
    used: Vec<Path>,
    /// The paths in its `pub use` declarations.
    exported: Vec<Path>,
}

/// What a path leads to.
enum Target<'a> {
    Module(&'a str),
    /// An item that this file defines.
    Item(&'a str),
    /// The full path of an item in another crate, or a local name.
    Other(Path),
}

/// What one file refers to.
#[derive(Default)]
pub struct Imports {
    /// The other files that define the items that it uses.
    pub uses: BTreeSet<String>,
    /// Those files, and the ones that it only re-exports from or names as a module.
    pub mentions: BTreeSet<String>,
    /// Its paths into other crates, such as `std::fs::read`.
    pub external: BTreeSet<String>,
}

/// The imports of each file of a library. `read` gives the text of a file under `src/`.
pub fn scan(read: impl Fn(&str) -> Option<String>) -> BTreeMap<String, Imports> {
    let mut modules = Modules(BTreeMap::new());
    let mut unread = vec![Path::new()];
    while let Some(path) = unread.pop() {
        let module = Module::read(&path, &read);
        let children = module.children.iter().cloned();
        unread.extend(children.map(|child| [path.clone(), vec![child]].concat()));
        modules.0.insert(path, module);
    }
    (modules.0.iter())
        .map(|(path, module)| (module.file.clone(), modules.imports(path)))
        .collect()
}

/// Every module that has a file, by its path.
struct Modules(BTreeMap<Path, Module>);

impl Modules {
    /// What the module at `at` refers to.
    fn imports(&self, at: &[String]) -> Imports {
        let (module, mut imports) = (&self.0[at], Imports::default());
        let used = module.used.iter().map(|path| (path, true));
        for (path, is_used) in used.chain(module.exported.iter().map(|path| (path, false))) {
            match self.resolve(at, path, true) {
                Target::Other(path) => _ = imports.external.insert(path.join("::")),
                Target::Module(file) | Target::Item(file) if file == module.file => {}
                Target::Item(file) if is_used => _ = imports.uses.insert(file.into()),
                Target::Module(file) | Target::Item(file) => {
                    imports.mentions.insert(file.into());
                }
            }
        }
        imports.mentions.extend(imports.uses.clone());
        imports
    }

    /// Follows `path` from the module `at`. Only at its `start` can a path name another crate.
    fn resolve(&self, at: &[String], path: &[String], start: bool) -> Target<'_> {
        let module = &self.0[at];
        let Some((first, rest)) = path.split_first() else {
            return Target::Module(&module.file);
        };
        let is_child = module.children.contains(first);
        // A function may share the name of its module or crate, as in `use anyhow::anyhow`.
        let alias = (module.names.get(first)).filter(|full| rest.is_empty() || full[0] != *first);
        match (first.as_str(), alias) {
            ("crate", _) => self.resolve(&[], rest, false),
            ("self", _) => self.resolve(at, rest, false),
            ("super", _) => self.resolve(&at[..at.len().saturating_sub(1)], rest, false),
            (_, Some(full)) if full != path && (rest.is_empty() || !is_child) => {
                self.resolve(at, &[full, rest].concat(), true)
            }
            _ if is_child => self.resolve(&[at, &path[..1]].concat(), rest, false),
            _ if start => Target::Other(path.to_vec()),
            _ => Target::Item(&module.file),
        }
    }
}

impl Module {
    /// Finds and scans the file of the module at `path`.
    fn read(path: &[String], read: impl Fn(&str) -> Option<String>) -> Self {
        let stem = if path.is_empty() {
            "lib".into()
        } else {
            path.join("/")
        };
        let mut files = [format!("{stem}.rs"), format!("{stem}/mod.rs")].into_iter();
        let found = files.find_map(|file| Some((read(&file)?, file)));
        let (text, file) = found.unwrap_or_else(|| panic!("no file for the module {stem}"));
        let mut module = Self {
            file,
            ..Self::default()
        };
        module.scan(text.parse().unwrap());
        module
    }

    /// Records the declarations and paths in `stream`, and in the groups within it.
    fn scan(&mut self, stream: TokenStream) {
        let tokens = without_test_items(stream);
        let words: Vec<String> = tokens.iter().map(word).collect();
        let words: Vec<&str> = words.iter().map(String::as_str).collect();
        let mut at = 0;
        while at < tokens.len() {
            let mut length = 1;
            match (&tokens[at], &words[..at], &words[at..]) {
                (TokenTree::Group(_), [.., "pub"], _) => {}
                (TokenTree::Group(group), ..) => self.scan(group.stream()),
                (_, _, ["mod", name, ";", ..]) => {
                    self.children.push((*name).into());
                    length = 3;
                }
                (_, before, ["use", next, ..]) if *next != "<" => {
                    length = words[at..].iter().take_while(|&&word| word != ";").count();
                    let public = matches!(before, [.., "pub"] | [.., "pub", "("]);
                    self.add_use(Path::new(), &tokens[at + 1..at + length], public);
                }
                (_, [.., before, "."], _) if *before != "." => {}
                (TokenTree::Ident(_), _, rest) => {
                    let path = leading_path(rest);
                    length = 3 * path.len() - 2;
                    self.used.push(path);
                }
                _ => {}
            }
            at += length;
        }
    }

    /// Records each path of a `use` tree that follows the prefix `path`.
    fn add_use(&mut self, mut path: Path, tree: &[TokenTree], public: bool) {
        let words: Vec<String> = tree.iter().map(word).collect();
        let segments = words
            .iter()
            .take_while(|word| !["as", "{"].contains(&word.as_str()));
        path.extend(segments.filter(|word| *word != ":").cloned());
        if let Some(TokenTree::Group(group)) = tree.last() {
            let tokens: Vec<TokenTree> = group.stream().into_iter().collect();
            let branches = tokens.split(|token| word(token) == ",");
            for branch in branches.filter(|branch| !branch.is_empty()) {
                self.add_use(path.clone(), branch, public);
            }
            return;
        }
        path.pop_if(|last| last == "self");
        let name = match &words[..] {
            [.., keyword, name] if keyword == "as" => name,
            _ => path.last().unwrap(),
        };
        match name.as_str() {
            "*" => return self.used.push(path),
            "_" => {}
            _ => _ = self.names.insert(name.clone(), path.clone()),
        }
        if public {
            &mut self.exported
        } else {
            &mut self.used
        }
        .push(path);
    }
}

/// A token's text, or the opening bracket of a group.
fn word(token: &TokenTree) -> String {
    match token {
        TokenTree::Group(group) if group.delimiter() == Delimiter::Brace => "{".into(),
        TokenTree::Group(_) => "(".into(),
        other => other.to_string(),
    }
}

/// The path such as `a::b::c` with which `words` start.
fn leading_path(words: &[&str]) -> Path {
    let further = words[1..].chunks(3).map_while(|chunk| match chunk {
        [":", ":", name] if name.starts_with(|c: char| c.is_alphabetic()) => Some(*name),
        _ => None,
    });
    words[..1]
        .iter()
        .copied()
        .chain(further)
        .map(String::from)
        .collect()
}

/// The tokens of `stream`, without each item that is compiled only for tests.
fn without_test_items(stream: TokenStream) -> Vec<TokenTree> {
    let (mut tokens, mut kept) = (stream.into_iter(), Vec::new());
    while let Some(token) = tokens.next() {
        let is_attribute = kept.last().is_some_and(|last| word(last) == "#");
        if is_attribute && is_test_only(&token) {
            tokens.find(|token| [";", ",", "{"].contains(&word(token).as_str()));
        } else {
            kept.push(token);
        }
    }
    kept
}

/// Whether `attribute` is `[cfg(test)]` or `[cfg(all(test, ...))]`.
fn is_test_only(attribute: &TokenTree) -> bool {
    let text = attribute.to_string().replace(' ', "");
    text == "[cfg(test)]" || text.starts_with("[cfg(all(test,")
}
