//! What `solve` prints for one position, as JSON or as a line of fields.

use std::fmt;

use serde::Serialize;

use crate::engine::pop_out;
use crate::rules::{Game, Move, Rules};

/// What is printed for a position or a move. In JSON, all but a proven value is null.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(untagged)]
pub enum Field<T> {
    Illegal,
    Proven(T),
    /// Not proven in time. It sorts last, since it may be better than any proven value.
    Unknown,
}

impl<T> Field<T> {
    /// The field for a legal move or a position.
    pub fn of(value: Option<T>) -> Self {
        value.map_or(Self::Unknown, Self::Proven)
    }

    /// The same field, with what is proven put another way.
    fn map<U>(self, change: impl FnOnce(T) -> Option<U>) -> Field<U> {
        match self {
            Self::Illegal => Field::Illegal,
            Self::Proven(value) => Field::of(change(value)),
            Self::Unknown => Field::Unknown,
        }
    }
}

impl<T: fmt::Display> fmt::Display for Field<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Illegal => f.write_str("x"),
            Self::Proven(value) => value.fmt(f),
            Self::Unknown => f.write_str("?"),
        }
    }
}

/// What was found out about a position, and under `--analyse` about each of its moves.
#[derive(Serialize)]
pub struct Findings {
    score: Field<i32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    scores: Option<Vec<Field<i32>>>,
    #[serde(flatten)]
    pop_out: Option<PopOutValues>,
}

/// The fields that Pop Out adds.
#[derive(Serialize)]
struct PopOutValues {
    rules: &'static str,
    value: Field<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    values: Option<Vec<Field<String>>>,
    /// Whether a line shows the scores in their place.
    #[serde(skip)]
    weak: bool,
}

impl Findings {
    /// For the standard rules.
    pub const fn standard(score: Field<i32>, scores: Option<Vec<Field<i32>>>) -> Self {
        Self {
            score,
            scores,
            pop_out: None,
        }
    }

    /// For Pop Out, where a score is a value's sign, and is given only if `weak`.
    pub fn pop_out(
        game: &Game,
        value: Option<pop_out::Value>,
        moves: Option<&[(Move, pop_out::Bounds)]>,
        weak: bool,
    ) -> Self {
        let columns = game.shape().each_column();
        let each = columns
            .clone()
            .map(Move::Drop)
            .chain(columns.map(Move::Pop));
        let fields = moves.map(|moves| {
            let bounds = |played| moves.iter().find(|pair| pair.0 == played);
            Vec::from_iter(
                each.map(|it| bounds(it).map_or(Field::Illegal, |pair| Field::of(pair.1.exact()))),
            )
        });
        let sign = |field: &Field<pop_out::Value>| field.map(|it| weak.then(|| it.sign() as i32));
        let word = |field: &Field<pop_out::Value>| field.map(|it| Some(it.to_string()));
        Self {
            score: sign(&Field::of(value)),
            scores: fields.as_ref().map(|it| it.iter().map(sign).collect()),
            pop_out: Some(PopOutValues {
                rules: Rules::PopOut.word(),
                value: word(&Field::of(value)),
                values: fields.as_ref().map(|it| it.iter().map(word).collect()),
                weak,
            }),
        }
    }
}

/// The output for one position.
#[derive(Serialize)]
pub struct Answer {
    pub moves: String,
    #[serde(flatten)]
    pub findings: Findings,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub nodes: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub microseconds: Option<u128>,
}

impl fmt::Display for Answer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.moves)?;
        match &self.findings.pop_out {
            Some(found) if !found.weak => write_fields(f, &found.value, found.values.as_deref())?,
            _ => write_fields(f, &self.findings.score, self.findings.scores.as_deref())?,
        }
        match self.nodes.zip(self.microseconds) {
            Some((nodes, microseconds)) => write!(f, " {nodes} {microseconds}"),
            None => Ok(()),
        }
    }
}

/// Writes the field of each move if there are such, and else that of the `position`.
fn write_fields<T: fmt::Display>(
    f: &mut fmt::Formatter<'_>,
    position: &T,
    moves: Option<&[T]>,
) -> fmt::Result {
    let fields = moves.unwrap_or(std::slice::from_ref(position));
    fields.iter().try_for_each(|field| write!(f, " {field}"))
}
