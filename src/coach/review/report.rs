//! A finished review as text for people, and as JSON for programs.

use serde::Serialize;

use super::{Note, Review};
use crate::rules::{Column, Ending, Outcome};

/// The version of the JSON.
const FORMAT: u8 = 1;

/// The JSON's one object.
#[derive(Serialize)]
struct Document {
    format: u8,
    result: &'static str,
    decisive_ply: Option<usize>,
    moves: Vec<Move>,
}

/// One move in the JSON.
#[derive(Serialize)]
struct Move {
    ply: usize,
    player: &'static str,
    column: usize,
    proven: bool,
    score: Option<i32>,
    best_score: Option<i32>,
    best_columns: Vec<usize>,
    verdict: String,
    reason: String,
}

impl From<&Note> for Move {
    fn from(note: &Note) -> Self {
        Self {
            ply: note.ply,
            player: Outcome::Win(note.player()).word(),
            column: note.played.column.number(),
            proven: note.scores.is_some(),
            score: note.scores.map(|(score, _)| score.value()),
            best_score: note.scores.map(|(_, best)| best.value()),
            best_columns: note
                .best_columns
                .iter()
                .copied()
                .map(Column::number)
                .collect(),
            verdict: note.verdict.to_string(),
            reason: note.reason(),
        }
    }
}

/// The review as one line of JSON.
pub fn json(review: &Review) -> serde_json::Result<String> {
    serde_json::to_string(&Document {
        format: FORMAT,
        result: review.game().outcome().map_or("unfinished", Outcome::word),
        decisive_ply: review.decisive_ply(),
        moves: review.notes().map(Move::from).collect(),
    })
}

/// The review as a heading, a line or two for each move, and the turning point.
pub fn text(review: &Review) -> String {
    let mut paragraphs = vec![heading(review)];
    if review.notes().next().is_some() {
        let rows: Vec<String> = review.notes().map(row).collect();
        paragraphs.push(format!(
            "Move  Player  Verdict      Why\n{}",
            rows.join("\n")
        ));
        paragraphs.push(conclusion(review));
    }
    paragraphs.join("\n\n")
}

/// The board, the result, and how much is proven.
fn heading(review: &Review) -> String {
    let (game, moves) = (review.game(), review.game().moves().len());
    let result = match Ending::of(game, review.resigned).map(Ending::outcome) {
        Some(Outcome::Win(disc)) => format!("won by {disc}"),
        Some(Outcome::Tie) => "tied".to_owned(),
        None => "unfinished".to_owned(),
    };
    let proof = match review.notes().filter(|note| note.scores.is_some()).count() {
        _ if moves == 0 => String::new(),
        proven if proven == moves => " Every verdict is proven.".to_owned(),
        proven => format!(" Verdicts proven: {proven}. A ~ marks an estimate."),
    };
    let plural = if moves == 1 { "" } else { "s" };
    format!(
        "Review of {moves} move{plural} on {}, {result}.{proof}",
        game.shape()
    )
}

/// One move, with any better one on a line beneath.
fn row(note: &Note) -> String {
    let start = format!(
        "{:>4}  {:<6}  {:<11}  ",
        note.ply,
        note.player(),
        note.label()
    );
    let indent = " ".repeat(start.len());
    let better = note
        .better
        .iter()
        .map(|better| format!("\n{indent}Better: {better}"));
    format!("{start}{}{}", note.played, better.collect::<String>())
}

/// The turning point, the better move, and the line that punishes it.
fn conclusion(review: &Review) -> String {
    let mut lines = vec![review.summary()];
    if let Some(point) = review.lesson() {
        lines.extend(review.note(point.ply).map(Note::reason));
        lines.push(point.sentence(usize::MAX));
    }
    lines.join("\n")
}
