//! A finished review as text for people, and as JSON for programs.

use serde::Serialize;

use super::{Note, Oversight, Review};
use crate::coach::explanation::CauseKind;
use crate::coach::lesson::Lesson;
use crate::coach::{Explanation, Motif};
use crate::notation::Numbering;
use crate::rules::{Cell, Column, Disc, Ending, Outcome};
use crate::util::text;

/// The version of the JSON.
const FORMAT: u8 = 1;

/// The width to which the text is wrapped.
const WIDTH: usize = 76;

/// The JSON's one object.
#[derive(Serialize)]
struct Document {
    format: u8,
    result: &'static str,
    decisive_ply: Option<usize>,
    moves: Vec<Move>,
    accuracy: Accuracy,
    key_moments: Vec<usize>,
}

/// Each side's accuracy in the JSON.
#[derive(Serialize)]
struct Accuracy {
    red: Option<f64>,
    yellow: Option<f64>,
}

/// An explanation in the JSON.
#[derive(Serialize)]
struct Explained {
    motif: Motif,
    side: &'static str,
    line: Vec<usize>,
    shown_at: usize,
    cells: Vec<[usize; 2]>,
    text: String,
    cause: Option<CauseKind>,
    plan: Option<Planned>,
}

/// A plan in the JSON.
#[derive(Serialize)]
struct Planned {
    starts_at: usize,
    rule: String,
    cells: Vec<[usize; 2]>,
}

impl Explained {
    /// The JSON for `explanation`.
    fn new(explanation: &Explanation, numbering: Numbering) -> Self {
        let pairs = |cells: &[Cell]| {
            cells
                .iter()
                .map(|cell| [numbering.number(cell.column), cell.row + 1])
                .collect()
        };
        let pattern = &explanation.pattern;
        Self {
            motif: pattern.motif,
            side: Outcome::Win(pattern.side).word(),
            line: explanation
                .line
                .iter()
                .map(|&column| numbering.number(column))
                .collect(),
            shown_at: pattern.shown_at,
            cells: pairs(&pattern.cells),
            text: explanation.text(),
            cause: explanation.cause.map(|cause| cause.kind),
            plan: explanation.plan.as_ref().map(|plan| Planned {
                starts_at: plan.start().moves().len() - explanation.start.moves().len(),
                rule: plan.rule(),
                cells: pairs(plan.cells()),
            }),
        }
    }
}

/// One move in the JSON.
#[derive(Serialize)]
struct Move {
    ply: usize,
    player: &'static str,
    column: Option<usize>,
    proven: bool,
    score: Option<i32>,
    best_score: Option<i32>,
    best_columns: Vec<usize>,
    verdict: String,
    reason: String,
    oversight: Option<Oversight>,
    explanation: Option<Explained>,
}

impl Move {
    /// The JSON for `note`.
    fn new(note: &Note, numbering: Numbering) -> Self {
        Self {
            ply: note.ply,
            player: Outcome::Win(note.player()).word(),
            column: note.played.subject.column().map(|it| numbering.number(it)),
            proven: note.scores.is_some(),
            score: note.scores.map(|(score, _)| score.value()),
            best_score: note.scores.map(|(_, best)| best.value()),
            best_columns: note
                .best_moves
                .iter()
                .filter_map(|it| Some(numbering.number(it.column()?)))
                .collect(),
            verdict: note.verdict.to_string(),
            reason: note.reason(),
            oversight: note.oversight,
            explanation: note
                .explanation
                .as_ref()
                .map(|it| Explained::new(it, numbering)),
        }
    }
}

/// The review as one line of JSON. Its sentences count columns from 1 in any `numbering`.
pub fn json(review: &Review, numbering: Numbering) -> serde_json::Result<String> {
    serde_json::to_string(&Document {
        format: FORMAT,
        result: review.game().outcome().map_or("unfinished", Outcome::word),
        decisive_ply: review.decisive_ply(),
        moves: review
            .notes()
            .map(|note| Move::new(note, numbering))
            .collect(),
        accuracy: Accuracy {
            red: review.accuracy(Disc::Red),
            yellow: review.accuracy(Disc::Yellow),
        },
        key_moments: review
            .key_moments(None)
            .iter()
            .map(|note| note.ply)
            .collect(),
    })
}

/// The board, the result, and how much is proven.
fn heading(review: &Review) -> String {
    let (game, moves) = (review.game(), review.game().ply());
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

/// The review as a summary, the key moments in full, and then the other errors.
pub fn text(review: &Review) -> String {
    if review.notes().next().is_none() {
        return heading(review);
    }
    let key = review.key_moments(None);
    let others = review
        .notes()
        .filter(|note| note.is_error() && !key.contains(note));
    let mut paragraphs = vec![
        [
            heading(review),
            review.accuracy_sentence(),
            review.summary(),
        ]
        .join("\n"),
    ];
    paragraphs.extend(section(
        "Key moments, the most fixable first:",
        key.iter().map(|note| key_moment(note)),
    ));
    paragraphs.extend(section(
        "Other errors:",
        others.map(|note| entry(note, &[])),
    ));
    paragraphs.join("\n\n")
}

/// The `entries` under their `title`, if there are any.
fn section(title: &str, entries: impl Iterator<Item = String>) -> Vec<String> {
    let mut paragraphs: Vec<String> = entries.collect();
    paragraphs.splice(..0, (!paragraphs.is_empty()).then(|| title.to_owned()));
    paragraphs
}

/// One error, with best play up to where its pattern stands, and any plan.
fn key_moment(note: &Note) -> String {
    let Some(explanation) = note.explanation.as_ref().filter(|it| it.line.len() > 2) else {
        return entry(note, &[]);
    };
    let planned = explanation
        .plan
        .as_ref()
        .map(|plan| (plan.start().moves().len() + 1 - note.ply, plan));
    let shown = explanation
        .pattern
        .shown_at
        .max(planned.map_or(1, |(moves, _)| moves));
    let columns: Vec<String> = explanation.line[..shown]
        .iter()
        .map(Column::to_string)
        .collect();
    let mut more = vec![format!("The line starts: {}.", columns.join(" "))];
    more.extend(planned.map(|(moves, plan)| {
        format!(
            "After disc {moves} of it, a simple rule also wins, whatever {} does. {}",
            plan.side().other(),
            plan.rule()
        )
    }));
    entry(note, &more)
}

/// A move and its verdict, above its reason and any `more` sentences.
fn entry(note: &Note, more: &[String]) -> String {
    let reason = note.reason();
    let lesson = Lesson::for_error(note)
        .map(|it| format!("Lesson: {} (connect_four learn {}).", it.title, it.id));
    let lines = std::iter::once(&reason)
        .chain(more)
        .chain(&lesson)
        .flat_map(|words| text::wrap(words, WIDTH));
    let body: String = lines.map(|line| format!("\n  {line}")).collect();
    format!(
        "Move {}, {}: {}{body}",
        note.ply,
        note.player(),
        note.label()
    )
}
