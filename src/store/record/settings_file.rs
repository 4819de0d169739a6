//! The text of the settings file, which a person edits too.
//!
//! Each line is read as TOML by itself, so that one slip costs one setting, and a change
//! replaces just the characters of one value.

use std::collections::BTreeMap;
use std::ops::Range;

use toml::{Spanned, Value};

use super::format::FORMAT;
use super::settings::number;
use super::{Setting, Settings, Unreadable};
use crate::util::text::excerpt;

/// The top of a new file.
const HEADING: &str = "# Settings for connect_four. Flags win over them, and comments are kept.";

/// The file's lines, and what they come to.
#[derive(Clone, Debug)]
pub struct SettingsFile {
    /// Each with its own line end.
    lines: Vec<String>,
    /// Where each key has its value: the line's index and the bytes within it. `None` for a bad one.
    places: BTreeMap<String, Option<(usize, Range<usize>)>>,
    pub settings: Settings,
    /// What is wrong with each line that was passed over, such as `line 3, level: ...`.
    pub faults: Vec<String>,
}

/// One `key = value` line.
struct Assignment {
    key: String,
    /// The value, without its quotes.
    word: String,
    place: Range<usize>,
}

impl SettingsFile {
    /// The text of a file that holds every default.
    pub fn template() -> String {
        let settings = Settings::default().list();
        let lines = settings.map(|(key, value)| format!("{key} = {value}\n"));
        format!("{HEADING}\nformat = {FORMAT}\n\n{}", lines.concat())
    }

    /// Takes every good line of `text`, and notes the others.
    pub fn read(text: &str) -> Result<Self, Unreadable> {
        if text.contains('\0') {
            return Err(Unreadable::damaged("it is not text"));
        }
        let end = if text.contains('\n') { '\n' } else { '\r' };
        let mut file = Self {
            lines: text.split_inclusive(end).map(str::to_owned).collect(),
            places: BTreeMap::new(),
            settings: Settings::default(),
            faults: Vec::new(),
        };
        for (index, line) in text.split_inclusive(end).enumerate() {
            match assignment(line) {
                Some(found) if is_newer(&found) => return Err(Unreadable::Newer),
                Some(found) => file.take(index, found),
                None if crate::notation::content(line).is_none() => {}
                None => file.faults.push(format!(
                    "line {}: \"{}\" is not of the form key = value",
                    index + 1,
                    excerpt(line.trim())
                )),
            }
        }
        Ok(file)
    }

    /// The text with these values in it, one to a key. A line with a fault stays as it was written.
    pub fn with(mut self, changes: &[Setting]) -> String {
        let crlf = self.lines.iter().any(|line| line.ends_with("\r\n"));
        let end = if crlf { "\r\n" } else { "\n" };
        for (key, value) in changes {
            match self.places.remove(*key) {
                Some(Some((index, place))) => self.lines[index].replace_range(place, value),
                Some(None) => {}
                None => self.lines.push(format!("{key} = {value}{end}")),
            }
        }
        let ended = |line: &String| format!("{}{end}", line.trim_end_matches(['\r', '\n']));
        self.lines.iter().map(ended).collect()
    }

    /// Applies the line at `index`, or notes why not.
    fn take(&mut self, index: usize, found: Assignment) {
        let Assignment { key, word, place } = found;
        let taken = match key.as_str() {
            _ if self.places.contains_key(&key) => Err(anyhow::anyhow!("it is set twice")),
            "format" => number(&word).map(drop),
            key => self.settings.set(key, &word),
        };
        if let Err(cause) = &taken {
            let fault = format!("line {}, {}: {cause}", index + 1, excerpt(&key));
            self.faults.push(fault);
        }
        let place = taken.ok().map(|()| (index, place));
        self.places.entry(key).or_insert(place);
    }
}

/// Whether this line names a later format.
fn is_newer(line: &Assignment) -> bool {
    line.key == "format" && number(&line.word).is_ok_and(|format| format as u64 > FORMAT)
}

/// The key and value on `line`, with the key in lower case.
fn assignment(line: &str) -> Option<Assignment> {
    let content = crate::notation::content(line)?;
    let mut found = as_toml(content).or_else(|| as_typed(content))?;
    let indent = line.find(content)?;
    found.place = found.place.start + indent..found.place.end + indent;
    found.key = found.key.trim().to_lowercase();
    Some(found)
}

/// Reads a line that is sound TOML.
fn as_toml(line: &str) -> Option<Assignment> {
    let mut table: BTreeMap<String, Spanned<Value>> = toml::from_str(line).ok()?;
    let (key, value) = table.pop_first()?;
    let place = value.span();
    let word = match value.get_ref() {
        Value::String(word) => word.clone(),
        Value::Table(_) => return None,
        _ => line.get(place.clone())?.to_owned(),
    };
    Some(Assignment { key, word, place })
}

/// Reads a line that TOML refuses, such as `mouse = FALSE` or `level = hard`.
fn as_typed(line: &str) -> Option<Assignment> {
    let (key, rest) = line.split_once('=')?;
    let value = rest.split('#').next()?.trim();
    let start = key.len() + 1 + rest.find(value)?;
    Some(Assignment {
        key: key.to_owned(),
        word: value.trim_matches(['“', '”', '‘', '’']).to_owned(),
        place: start..start + value.len(),
    })
}
