//! Tests of the reader, through its entry points.

mod boards;
mod forms;
mod pop_out;
mod random;
mod shapes;

use super::file::{self, FileError, Games};
use super::{Entry, Options, entries, read};
use crate::notation::{Numbering, format};
use crate::rules::{Cell, Disc, Game, Shape};
use crate::util::input::text_lines;

fn on(shape: Shape) -> Options {
    Options {
        size: Some((shape.columns(), shape.rows())),
        connect: Some(shape.connect()),
        ..Options::default()
    }
}

fn zero_based() -> Options {
    Options {
        numbering: Numbering::FromZero,
        ..Options::default()
    }
}

fn labelled() -> Options {
    Options {
        labelled: true,
        ..Options::default()
    }
}

/// The move string that is read, or the message.
fn outcome(text: &str, options: &Options) -> Result<String, String> {
    read(text, options)
        .map(|position| format(&position.game))
        .map_err(|cause| cause.to_string())
}

#[track_caller]
fn assert_refused(text: &str, options: &Options, part: &str) {
    let outcome = outcome(text, options);
    assert!(
        outcome
            .as_ref()
            .is_err_and(|message| message.contains(part)),
        "{text:?}: {outcome:?}"
    );
}

/// What `solve` would be given from this stdin.
fn streamed(bytes: &[u8], options: &Options) -> Vec<Entry> {
    entries(text_lines(bytes), *options)
        .map(Result::unwrap)
        .collect()
}

/// The one game in a file; `None` if it has many.
fn one_game(bytes: impl AsRef<[u8]>, options: &Options) -> Result<Option<Game>, FileError> {
    Ok(match file::games(bytes.as_ref(), options, false)? {
        Games::One(position) => Some(position.game),
        Games::Many(_) => None,
    })
}

/// Each entry's line, and its moves or the start of its message.
fn summary(entries: impl IntoIterator<Item = Entry>) -> String {
    let words = |entry: Entry| match entry.position {
        Ok(position) => format!("{}: {}", entry.line, format(&position.game)),
        Err(cause) => format!("{}: {:.18}", entry.line, cause.to_string()),
    };
    Vec::from_iter(entries.into_iter().map(words)).join(" | ")
}

/// Each row from the top, with `marks` for an empty cell, Red and Yellow.
fn rows(game: &Game, marks: [&'static str; 3]) -> Vec<Vec<&'static str>> {
    let row = |row| {
        game.shape()
            .each_column()
            .map(|column| mark(game, Cell { column, row }, marks))
            .collect()
    };
    (0..game.shape().rows()).rev().map(row).collect()
}

fn mark(game: &Game, cell: Cell, marks: [&'static str; 3]) -> &'static str {
    match game.grid().get(cell) {
        None => marks[0],
        Some(Disc::Red) => marks[1],
        Some(Disc::Yellow) => marks[2],
    }
}

fn drawn(game: &Game, marks: [&'static str; 3], gap: &str) -> String {
    Vec::from_iter(rows(game, marks).iter().map(|row| row.join(gap))).join("\n")
}

fn kaggle(game: &Game) -> String {
    format!("[{}]", rows(game, ["0", "1", "2"]).concat().join(", "))
}

fn uci(game: &Game) -> String {
    Vec::from_iter(
        game.shape()
            .each_cell()
            .map(|cell| mark(game, cell, ["b", "x", "o"])),
    )
    .join(",")
}
