//! The output of `puzzle --list`, as a table or as JSON.

use serde::Serialize;

use crate::learn::puzzle::{Kind, Puzzle};
use crate::notation;
use crate::rules::Column;

/// One built-in puzzle, in the published form.
#[derive(Serialize)]
struct Row {
    id: String,
    moves: String,
    #[serde(flatten)]
    answer: Answer,
    rating: Option<u16>,
    theme: String,
}

/// The line of a win, or the right first moves of any other puzzle.
#[derive(Serialize)]
#[serde(rename_all = "snake_case")]
enum Answer {
    Solution(Vec<usize>),
    Accepted(Vec<usize>),
}

/// One of the player's mistakes, in the published form.
#[derive(Serialize)]
pub struct MistakeRow {
    id: String,
    moves: String,
    accepted: Vec<usize>,
    played: usize,
    columns: usize,
    rows: usize,
    connect: usize,
    due_in_days: u64,
}

impl MistakeRow {
    /// The row of a puzzle that is due in so many days; `None` unless it is a mistake.
    pub fn new(puzzle: &Puzzle, due_in_days: u64) -> Option<Self> {
        let Kind::Mistake { played } = puzzle.kind() else {
            return None;
        };
        let shape = puzzle.start().shape();
        Some(Self {
            id: puzzle.id().to_string(),
            moves: notation::format(puzzle.start()),
            accepted: numbers(puzzle.accepted()),
            played: played.number(),
            columns: shape.columns(),
            rows: shape.rows(),
            connect: shape.connect(),
            due_in_days,
        })
    }

    /// A heading and a line for each of `rows`, which gives no answer away.
    pub fn table(rows: &[Self]) -> String {
        let lines = rows.iter().map(|row| {
            let due = match row.due_in_days {
                0 => "today".to_owned(),
                1 => "tomorrow".to_owned(),
                days => format!("in {days} days"),
            };
            let board = format!("{}x{} connect {}", row.columns, row.rows, row.connect);
            let Self {
                id, played, moves, ..
            } = row;
            format!("\n{id}  {due:<11}  {board:<15}  {played:<6}  {moves}")
        });
        let heading = "id        due          board            played  moves";
        heading.to_owned() + &lines.collect::<String>()
    }
}

/// A JSON array of built-in `puzzles`, solutions included.
pub fn json(puzzles: &[&Puzzle]) -> serde_json::Result<String> {
    let row = |puzzle: &&Puzzle| Row {
        id: puzzle.id().to_string(),
        moves: notation::format(puzzle.start()),
        answer: match puzzle.length() {
            Some(_) => Answer::Solution(numbers(puzzle.solution())),
            None => Answer::Accepted(numbers(puzzle.accepted())),
        },
        rating: puzzle.rating().map(|it| it.0),
        theme: theme(puzzle),
    };
    serde_json::to_string(&puzzles.iter().map(row).collect::<Vec<_>>())
}

/// A heading and a line for each of the built-in `puzzles`, which gives no solution away.
pub fn table(puzzles: &[&Puzzle]) -> String {
    let lines = puzzles.iter().map(|puzzle| {
        let (id, theme, moves) = (puzzle.id(), theme(puzzle), notation::format(puzzle.start()));
        let task = puzzle
            .length()
            .map_or("defend".to_owned(), |it| format!("win in {it}"));
        let rating = puzzle.rating().map(|it| it.to_string()).unwrap_or_default();
        format!("\n{id}  {task:<8}  {rating:<10}  {theme:<15}  {moves}")
    });
    let heading = "id        task      rating      theme            moves";
    heading.to_owned() + &lines.collect::<String>()
}

/// The main motif, which the lists call the theme.
fn theme(puzzle: &Puzzle) -> String {
    puzzle
        .motifs()
        .first()
        .map(ToString::to_string)
        .unwrap_or_default()
}

/// The numbers of `columns`.
fn numbers(columns: &[Column]) -> Vec<usize> {
    columns.iter().map(|it| it.number()).collect()
}
