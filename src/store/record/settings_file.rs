//! The text of the settings file, which a person edits too.
//!
//! A file that is valid TOML is read as TOML. Any other is read statement by statement, so that one
//! mistake costs one setting. A change replaces just the characters of one value.

use std::collections::BTreeMap;
use std::ops::Range;

use anyhow::anyhow;
use toml_edit::{Document, Value};

use super::format::Unreadable;
use super::settings::{Setting, Settings, number};
use crate::util::text::excerpt;

/// The newest format of the settings file that this release reads.
const NEWEST_FORMAT: usize = 1;
/// The top of a new file.
const HEADING: &str =
    "# Settings for connect_four. Flags win over them, and comments are kept.\nformat = 1\n";
/// How many bytes may be parsed in all to find the ends of multi-line values in invalid TOML.
const SEARCH_BYTES: usize = 4 << 20;

/// The file's text, and the settings in it.
#[derive(Clone, Debug)]
pub struct SettingsFile {
    /// With `\n` at the end of every line.
    text: String,
    line_end: &'static str,
    /// Where each key has its value; `None` for a bad one.
    places: BTreeMap<String, Option<Range<usize>>>,
    /// Where a new key goes, which is never under a table's header.
    insert_at: usize,
    pub settings: Settings,
    /// What is wrong with each line that was passed over, such as `line 3, level: ...`.
    pub faults: Vec<String>,
}

/// One item at the top level of the file.
struct Entry {
    key: String,
    /// The bytes of its value, or of its name if it is a table.
    place: Range<usize>,
    content: Content,
}

/// What an entry holds.
enum Content {
    /// A value, without its quotes.
    Word(String),
    Table,
    /// A line that is not of the form `key = value`.
    Malformed,
}

impl SettingsFile {
    /// The text of a file that holds every default.
    pub fn template() -> String {
        let settings = Settings::default().list();
        let lines = settings.map(|(key, value)| format!("{key} = {value}\n"));
        format!("{HEADING}\n{}", lines.concat())
    }

    /// Takes every good setting of `text`, and notes the others.
    pub fn read(text: &str) -> Result<Self, Unreadable> {
        if text.contains('\0') {
            return Err(Unreadable::damaged("it is not text"));
        }
        let line_end = if text.contains("\r\n") { "\r\n" } else { "\n" };
        let lines = text.split_terminator(if text.contains('\n') { '\n' } else { '\r' });
        let text = String::from_iter(lines.flat_map(|line| [line.trim_end_matches('\r'), "\n"]));
        let start = text.len() - text.trim_start_matches('\u{feff}').len();
        let entries = as_toml(&text, start..text.len()).unwrap_or_else(|| by_statement(&text));
        if entries.iter().any(Entry::is_newer_format) {
            return Err(Unreadable::Newer);
        }
        let ends: Vec<usize> = text.match_indices('\n').map(|(at, _)| at).collect();
        let mut file = Self {
            insert_at: insertion_point(&text, &entries).max(start),
            text,
            line_end,
            places: BTreeMap::new(),
            settings: Settings::default(),
            faults: Vec::new(),
        };
        for entry in entries {
            let line = 1 + ends.partition_point(|&end| end < entry.place.start);
            file.apply(line, entry);
        }
        Ok(file)
    }

    /// The text with these values in it, one to a key. A line with a fault stays as it was written.
    pub fn with(mut self, changes: &[Setting]) -> String {
        let (mut edits, mut added) = (Vec::new(), String::new());
        for (key, value) in changes {
            match self.places.remove(*key) {
                Some(place) => edits.extend(place.map(|place| (place, value))),
                None => added += &format!("{key} = {value}\n"),
            }
        }
        edits.push((self.insert_at..self.insert_at, &added));
        edits.sort_by_key(|(place, _)| place.start);
        for (place, new) in edits.into_iter().rev() {
            self.text.replace_range(place, new);
        }
        self.text.replace('\n', self.line_end)
    }

    /// Applies the entry on `line`, or notes why not.
    fn apply(&mut self, line: usize, entry: Entry) {
        let (key, shown) = (entry.key, excerpt(&self.text[entry.place.clone()]));
        let applied = match entry.content {
            Content::Malformed => {
                let fault = format!("line {line}: \"{shown}\" is not of the form key = value");
                return self.faults.push(fault);
            }
            Content::Table => Err(anyhow!("the keys of a table are not settings")),
            _ if self.places.contains_key(&key) => Err(anyhow!("it is set twice")),
            Content::Word(word) if key == "format" => number(&word).map(drop),
            Content::Word(word) => self.settings.set(&key, &word),
        };
        if let Err(cause) = &applied {
            let fault = format!("line {line}, {}: {cause}", excerpt(&key));
            self.faults.push(fault);
        }
        let place = applied.is_ok().then_some(entry.place);
        self.places.entry(key).or_insert(place);
    }
}

impl Entry {
    /// Keys are compared in lower case.
    fn new(key: &str, place: Range<usize>, content: Content) -> Self {
        Self {
            key: key.trim().to_lowercase(),
            place,
            content,
        }
    }

    /// Whether this entry names a later format.
    fn is_newer_format(&self) -> bool {
        let newer = |word| number(word).is_ok_and(|format| format > NEWEST_FORMAT);
        self.key == "format" && matches!(&self.content, Content::Word(word) if newer(word))
    }
}

/// The end of the text if it has no table; else the line after the last value, or the first table's.
fn insertion_point(text: &str, entries: &[Entry]) -> usize {
    let is_table = |it: &&Entry| matches!(it.content, Content::Table);
    let is_value = |it: &&Entry| matches!(it.content, Content::Word(_));
    let after = |line_end: Option<usize>| line_end.map_or(0, |at| at + 1);
    let mut all = entries.iter();
    match (all.clone().find(is_table), all.rfind(is_value)) {
        (None, _) => text.len(),
        (_, Some(Entry { place, .. })) => place.end + after(text[place.end..].find('\n')),
        (Some(table), None) => after(text[..table.place.start].rfind('\n')),
    }
}

/// The entries in `part` of the text, in order, if that part is valid TOML.
fn as_toml(text: &str, part: Range<usize>) -> Option<Vec<Entry>> {
    let document = Document::parse(&text[part.clone()]).ok()?;
    let entries = document.iter().map(|(key, item)| {
        let value = item.as_value();
        let span = value.map_or(document.key(key)?.span(), Value::span)?;
        let place = part.start + span.start..part.start + span.end;
        let content = match value {
            Some(Value::String(word)) => Content::Word(word.value().clone()),
            Some(Value::Integer(number)) => Content::Word(number.value().to_string()),
            Some(_) => Content::Word(text[place.clone()].to_owned()),
            None => Content::Table,
        };
        Some(Entry::new(key, place, content))
    });
    let mut entries: Vec<Entry> = entries.collect::<Option<_>>()?;
    entries.sort_by_key(|entry| entry.place.start);
    Some(entries)
}

/// The entries of a text that is not valid TOML as a whole, up to its first table header.
fn by_statement(text: &str) -> Vec<Entry> {
    let (mut entries, mut next, mut budget) = (Vec::new(), 0, SEARCH_BYTES);
    while let Some(line) = text[next..].split_inclusive('\n').next() {
        let content = line.trim_start_matches('\u{feff}').trim();
        let start = next + line.find(content).unwrap_or(0);
        let place = start..start + content.len();
        next += line.len();
        if content.is_empty() || content.starts_with('#') {
            continue;
        }
        if let Some(found) = as_toml(text, place.clone()) {
            entries.extend(found);
            if content.starts_with('[') {
                break;
            }
        } else if let Some((found, end)) = multi_line(text, place.clone(), &mut budget) {
            entries.extend(found);
            next = end;
        } else {
            let malformed = || Entry::new("", place, Content::Malformed);
            entries.push(as_typed(content, start).unwrap_or_else(malformed));
        }
    }
    entries
}

/// The entry of a TOML statement that starts with `line` and ends on a later one, and where it ends.
fn multi_line(text: &str, line: Range<usize>, budget: &mut usize) -> Option<(Vec<Entry>, usize)> {
    let opens = |opening: &&str| text[line.clone()].contains(opening);
    ["\"\"\"", "'''", "[", "{"].into_iter().find(opens)?;
    for (at, _) in text[line.end..].match_indices('\n') {
        let part = line.start..line.end + at + 1;
        *budget = budget.checked_sub(part.len())?;
        if let Some(found) = as_toml(text, part.clone()) {
            return Some((found, part.end));
        }
    }
    None
}

/// Reads a line at `offset` that TOML refuses, such as `mouse = FALSE` or `level = hard`.
fn as_typed(line: &str, offset: usize) -> Option<Entry> {
    let (key, rest) = line.split_once('=')?;
    let value = rest.split('#').next()?.trim();
    let start = offset + key.len() + 1 + rest.find(value)?;
    let word = value.trim_matches(['“', '”', '‘', '’']).to_owned();
    let place = start..start + value.len();
    Some(Entry::new(key, place, Content::Word(word)))
}
