//! The saved form of the analysis board's tree.

use serde::{Deserialize, Serialize};

use super::format::Record;
use crate::notation::{self, Numbering};
use crate::rules::Shape;
use crate::session::{Tree, TreeAction, json};

/// Before a move, each of these takes back one move of the line so far.
const BACK: &str = "<";

/// A tree and its position on show. Reading one plays every move through the rules.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(try_from = "Written", into = "Written")]
pub struct SavedTree(pub Tree);

impl Record for SavedTree {}

/// A [`SavedTree`] as the file spells it. It is flat, so that reading it never recurses.
#[derive(Serialize, Deserialize)]
struct Written {
    columns: usize,
    rows: usize,
    connect: usize,
    /// Left out under the standard rules.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    rules: Option<String>,
    tree: String,
    position: String,
    /// The moves that were last given as a starting position, if any were.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    given: String,
}

impl From<SavedTree> for Written {
    /// Spells the tree as one walk through it.
    fn from(SavedTree(tree): SavedTree) -> Self {
        let (shape, mut length) = (tree.position().shape(), 0);
        let words = tree.walk().map(|(ply, played)| {
            let back = std::mem::replace(&mut length, ply + 1) - ply;
            format!("{}{played}", BACK.repeat(back))
        });
        Self {
            columns: shape.columns(),
            rows: shape.rows(),
            connect: shape.connect(),
            rules: json::rules_field(shape),
            tree: Vec::from_iter(words).join(" "),
            position: notation::format(tree.position()),
            given: Vec::from_iter(tree.given.iter().map(ToString::to_string)).join(" "),
        }
    }
}

impl TryFrom<Written> for SavedTree {
    type Error = anyhow::Error;

    /// Refuses whatever play could not have led to.
    fn try_from(written: Written) -> anyhow::Result<Self> {
        let shape = Shape::new(written.columns, written.rows, written.connect)?;
        let shape = json::with_rules_field(shape, written.rules)?;
        let (mut walk, mut length) = (Vec::new(), 0);
        for word in written.tree.split_whitespace() {
            let played = word.trim_start_matches(BACK);
            let back = word.len() - played.len();
            anyhow::ensure!(back <= length, "a variation starts before the first move");
            let read = notation::one_move(played, shape, Numbering::FromOne)?;
            walk.push((length - back, read));
            length = length - back + 1;
        }
        let given = notation::parse(&written.given, shape)?.moves().to_vec();
        let mut tree = Tree::from_walk(shape, walk)?;
        tree.given = given;
        let open = TreeAction::Open(notation::parse(&written.position, shape)?, 0);
        tree.act(open)?;
        Ok(Self(tree))
    }
}
