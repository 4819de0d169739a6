//! A finished review as text for people, and a review or a hint as JSON for programs.

use serde::Serialize;
use serde_json::{Value, json};

use crate::coach::{ErrorKind, Hint, Motif, Note, Question, Review};
use crate::engine::Score;
use crate::learn::Lesson;
use crate::notation::{self, Numbering};
use crate::rules::{Cell, Disc, Game, Move, Outcome};
use crate::util::text;

/// The version of the JSON.
const FORMAT: u8 = 1;

/// The width to which the text is wrapped.
const WIDTH: usize = 76;

/// The JSON's one object.
#[derive(Serialize)]
struct Document {
    format: u8,
    /// Left out under the standard rules.
    #[serde(skip_serializing_if = "Option::is_none")]
    rules: Option<&'static str>,
    result: &'static str,
    decisive_ply: Option<usize>,
    /// How many of the first moves were a starting position, and are not among `moves`.
    given: usize,
    moves: Vec<Judged>,
    accuracy: Value,
    key_moments: Vec<usize>,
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
    marks: Vec<[usize; 2]>,
    cause: Option<&'static str>,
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
    /// The JSON for the reason and the line of `note`, if it has a line.
    fn new(note: &Note, numbering: Numbering) -> Option<Self> {
        let (line, (text, marks)) = (note.line.as_ref()?, note.remark().with_letters());
        Some(Self {
            motif: line.motif?,
            side: Outcome::Win(line.side).word(),
            line: numbers(&line.moves, numbering),
            shown_at: line.shown_at,
            cells: pairs(&line.remark.cells, numbering),
            text,
            marks: pairs(&marks, numbering),
            cause: note.cause().map(Question::cause),
            plan: note.plan().map(|plan| Planned {
                starts_at: plan.start.ply() - line.start.ply(),
                rule: plan.rule(),
                cells: pairs(&plan.cells, numbering),
            }),
        })
    }
}

/// The columns of `moves`.
fn numbers(moves: &[Move], numbering: Numbering) -> Vec<usize> {
    let columns = moves.iter().filter_map(|it| it.column());
    columns.map(|it| numbering.number(it)).collect()
}

/// Each of `cells` as its column and its row.
fn pairs(cells: &[Cell], numbering: Numbering) -> Vec<[usize; 2]> {
    let pair = |cell: &Cell| [numbering.number(cell.column), cell.row + 1];
    cells.iter().map(pair).collect()
}

/// The first `hint` in `game` as one line of JSON. A game that is over has none.
pub fn hint_json(game: &Game, hint: Option<&Hint>, numbering: Numbering) -> String {
    let body = hint.map(|hint| {
        let (text, marks) = hint.remark.with_letters();
        let mut drops = hint.moves.clone();
        drops.retain(|it| matches!(it, Move::Drop(_)));
        let mut columns = numbers(&drops, numbering);
        columns.sort_unstable();
        let mut body = json!({
            "idea": hint.basis.idea(),
            "columns": columns,
            "marks": pairs(&marks, numbering),
            "text": text,
            "proven": hint.is_proven,
        });
        if game.shape().has_pops() {
            body["moves"] = hint.moves.iter().map(|&it| numbering.write(it)).collect();
        }
        body
    });
    json!({"format": FORMAT, "moves": notation::format_with(game, numbering), "hint": body})
        .to_string()
}

/// One move in the JSON.
#[derive(Serialize)]
#[serde(untagged)]
enum Judged {
    Standard {
        ply: usize,
        player: &'static str,
        column: Option<usize>,
        proven: bool,
        score: Option<i32>,
        best_score: Option<i32>,
        best_columns: Vec<usize>,
        verdict: String,
        reason: String,
        oversight: Option<ErrorKind>,
        explanation: Option<Explained>,
    },
    PopOut {
        ply: usize,
        player: &'static str,
        r#move: String,
        proven: bool,
        value: Option<String>,
        best_value: Option<String>,
        best_moves: Vec<String>,
        verdict: String,
        reason: String,
        oversight: Option<ErrorKind>,
    },
}

impl Judged {
    /// The JSON for a `note` under the standard rules.
    fn standard(note: &Note, numbering: Numbering) -> Self {
        Self::Standard {
            ply: note.ply,
            player: Outcome::Win(note.player()).word(),
            column: note.played.subject.column().map(|it| numbering.number(it)),
            proven: note.scores.is_some(),
            score: note.scores.map(|(score, _)| score.value()),
            best_score: note.scores.map(|(_, best)| best.value()),
            best_columns: numbers(&note.best_moves, numbering),
            verdict: note.verdict.to_string(),
            reason: note.account().text,
            oversight: note.oversight(),
            explanation: Explained::new(note, numbering),
        }
    }

    /// The JSON for a `note` in Pop Out, with each value that is proven.
    fn pop_out(note: &Note, before: &Game, numbering: Numbering) -> Self {
        let value = |score: Score| score.forecast(before).to_string();
        Self::PopOut {
            ply: note.ply,
            player: Outcome::Win(note.player()).word(),
            r#move: numbering.write(note.played.subject),
            proven: note.scores.is_some(),
            value: note.played.assessment.score().map(value),
            best_value: note.best_score.map(value),
            best_moves: Vec::from_iter(note.best_moves.iter().map(|&it| numbering.write(it))),
            verdict: note.verdict.to_string(),
            reason: note.account().text,
            oversight: note.oversight(),
        }
    }
}

/// The review as one line of JSON. Its sentences count columns from 1 in any `numbering`.
pub fn json(review: &Review, numbering: Numbering) -> serde_json::Result<String> {
    let (game, moments) = (&review.game, review.key_moments(None));
    let judged = |note: &Note| match game.shape().has_pops() {
        true => Judged::pop_out(note, &game.opening(note.ply - 1), numbering),
        false => Judged::standard(note, numbering),
    };
    let [red, yellow] = [Disc::Red, Disc::Yellow].map(|side| review.accuracy(side));
    serde_json::to_string(&Document {
        format: FORMAT,
        rules: game.shape().rules().unusual_word(),
        result: game.outcome().map_or("unfinished", Outcome::word),
        decisive_ply: review.decisive_ply(),
        given: review.given,
        moves: review.notes().map(judged).collect(),
        accuracy: json!({"red": red, "yellow": yellow}),
        key_moments: moments.iter().map(|note| note.ply).collect(),
    })
}

/// The board, the result, and how much is proven.
fn heading(review: &Review) -> String {
    let (game, moves) = (&review.game, review.game.ply() - review.given);
    let result = match review.outcome() {
        Some(Outcome::Win(disc)) => format!("won by {disc}"),
        Some(Outcome::Tie) if game.is_repetition() => "tied by repetition".to_owned(),
        Some(Outcome::Tie) => "tied".to_owned(),
        None => "unfinished".to_owned(),
    };
    let proof = match review.notes().filter(|note| note.scores.is_some()).count() {
        _ if moves == 0 => String::new(),
        proven if proven == moves => " Every verdict is proven.".to_owned(),
        proven => format!(" Verdicts proven: {proven}. A ~ marks an estimate."),
    };
    let given = match review.given {
        0 => String::new(),
        given => format!(" after {given} given"),
    };
    let (moves, shape) = (text::counted(moves, "move"), game.shape());
    format!("Review of {moves}{given} on {shape}, {result}.{proof}")
}

/// The review as a summary, the key moments in full, and then the other errors.
///
/// Its first sentence calls Red and Yellow by any `names` that they have.
pub fn text(review: &Review, names: [Option<&str>; 2]) -> String {
    if review.notes().next().is_none() {
        return heading(review);
    }
    let key = review.key_moments(None);
    let is_other = |note: &&Note| note.is_error() && !key.contains(note);
    let opening = review.headline(None, |side| {
        names[side as usize].unwrap_or(["Red", "Yellow"][side as usize])
    });
    let accuracy = review.accuracy_sentence();
    let mut top = vec![heading(review), accuracy, opening, review.summary()];
    top.dedup();
    let departure = review.departure_sentence();
    top.extend(departure.map(|it| format!("{it} Run: connect_four repertoire")));
    let moments = key.iter().map(|note| key_moment(note));
    let others = review.notes().filter(is_other).map(|note| entry(note, &[]));
    let moments = section("Key moments, the most fixable first:", moments);
    top.join("\n") + &moments + &section("Other errors:", others)
}

/// The `entries` under their `title`, each after a blank line, if there are any.
fn section(title: &str, entries: impl Iterator<Item = String>) -> String {
    let entries = String::from_iter(entries.map(|entry| format!("\n\n{entry}")));
    match entries.is_empty() {
        true => entries,
        false => format!("\n\n{title}{entries}"),
    }
}

/// One error, with the question to ask next time, best play up to where its threats stand, and any plan.
fn key_moment(note: &Note) -> String {
    let question = note.cause().map(Question::words);
    let mut more = Vec::from_iter(question.map(|it| format!("Next time ask: {it}")));
    let Some(line) = note.line.as_ref().filter(|it| it.moves.len() > 2) else {
        return entry(note, &more);
    };
    let planned = note.plan().map(|it| (it.start.ply() + 1 - note.ply, it));
    let shown = line.shown_at.max(planned.map_or(1, |(moves, _)| moves));
    more.push(match line.motif {
        Some(_) => format!("The line starts: {}.", spaced(&line.moves[..shown])),
        None => format!("The line: {}.", spaced(&line.moves)),
    });
    more.extend(planned.map(|(moves, plan)| {
        let (other, rule) = (plan.side.other(), plan.rule());
        format!("After disc {moves} of it, a simple rule also wins, whatever {other} does. {rule}")
    }));
    entry(note, &more)
}

/// The `moves` with a space between each two.
fn spaced(moves: &[impl ToString]) -> String {
    Vec::from_iter(moves.iter().map(ToString::to_string)).join(" ")
}

/// A move and its verdict, above its reason and any `more` sentences.
fn entry(note: &Note, more: &[String]) -> String {
    let reason = note.account().text;
    let lesson = Lesson::for_error(note)
        .map(|it| format!("Lesson: {} (connect_four learn {}).", it.title, it.id));
    let paragraphs = std::iter::once(&reason).chain(more).chain(&lesson);
    let lines = paragraphs.flat_map(|words| text::wrap(words, WIDTH));
    let body: String = lines.map(|line| format!("\n  {line}")).collect();
    let (ply, player) = (note.ply, note.player());
    format!("Move {ply}, {player}: {}{body}", note.label())
}
