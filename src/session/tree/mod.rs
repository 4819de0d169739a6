//! The analysis board's tree of moves, and the position in it that is on show.

mod nodes;

use nodes::{Id, Nodes, ROOT};

use crate::notation::reader::Export;
use crate::rules::{Game, Move, MoveError, Shape};

/// Legal lines from the empty board. A ply is a place in a line, counted from 0.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Tree {
    nodes: Nodes,
    /// The moves to the position on show, and on from there to the end of a variation.
    line: Vec<(Move, Id)>,
    position: Game,
    /// The moves that were last given as a starting position, such as those found for a drawn board.
    pub given: Vec<Move>,
}

impl Tree {
    /// A tree with no moves.
    pub fn new(shape: Shape) -> Self {
        Self {
            nodes: Nodes::new(),
            line: Vec::new(),
            position: Game::new(shape),
            given: Vec::new(),
        }
    }

    /// The tree that has this [`Self::walk`]. Its moves are played through the rules.
    pub fn from_walk(
        shape: Shape,
        walk: impl IntoIterator<Item = (usize, Move)>,
    ) -> Result<Self, TreeRefusal> {
        let mut tree = Self::new(shape);
        for (ply, played) in walk {
            tree.go_to(ply.min(tree.ply()));
            tree.push(played)?;
        }
        tree.go_to(0);
        tree.line.clear();
        tree.extend_line();
        Ok(tree)
    }

    /// Every move with its ply: each before those that follow it, and main moves first.
    pub fn walk(&self) -> impl Iterator<Item = (usize, Move)> {
        self.nodes.walk(ROOT)
    }

    /// The position on show.
    pub const fn position(&self) -> &Game {
        &self.position
    }

    /// The position on show, with as many given moves as lie on the way there.
    pub fn export(&self) -> Export {
        let shared = self.given.iter().zip(self.position.moves());
        Export {
            game: self.position.clone(),
            given: shared.take_while(|(a, b)| a == b).count(),
        }
    }

    /// How many moves lead to it.
    pub fn ply(&self) -> usize {
        self.position.ply()
    }

    /// How many moves its line has, with those that follow it.
    pub const fn line_length(&self) -> usize {
        self.line.len()
    }

    /// The moves that were tried at `ply` of the line, the main one first, and whether each is the line's.
    pub fn variations(&self, ply: usize) -> impl Iterator<Item = (Move, bool)> {
        let taken = self.line.get(ply).into_iter();
        taken.flat_map(move |taken| self.branches(ply).iter().map(move |it| (it.0, it == taken)))
    }

    /// Whether every move up to the position is the main one.
    pub fn is_on_main_line(&self) -> bool {
        (0..self.ply()).all(|ply| self.branches(ply)[0] == self.line[ply])
    }

    /// How many moves [`TreeAction::Delete`] would take away.
    pub fn deletable(&self) -> usize {
        self.nodes.walk(self.node(self.ply())).count() + usize::from(self.ply() > 0)
    }

    /// Does `action`, and returns the record of it. A refusal changes nothing.
    pub fn act(&mut self, action: TreeAction) -> Result<Edit, TreeRefusal> {
        use TreeAction as A;
        let (ply, end) = (self.ply(), self.line.len());
        let mut kind = EditKind::Visit;
        match action {
            A::Back | A::ToStart if ply == 0 => return Err(TreeRefusal::AtStart),
            A::Forward | A::ToEnd if ply == end => return Err(TreeRefusal::AtEnd),
            A::Promote if self.is_on_main_line() => return Err(TreeRefusal::IsMain),
            A::Delete if end == 0 => return Err(TreeRefusal::Empty),
            A::Promote => kind = EditKind::Promote,
            A::Delete => kind = EditKind::Delete(self.nodes.walk(self.node(ply)).collect()),
            A::Play(played) => self.push(played)?,
            A::Open(game, given) => {
                self.open(game.moves())?;
                kind = EditKind::Give(given);
            }
            A::Back => self.go_to(ply - 1),
            A::Forward => self.go_to(ply + 1),
            A::ToStart => self.go_to(0),
            A::ToEnd => self.go_to(end),
            A::NextVariation => self.switch(|index, count| (index + 1) % count)?,
            A::PreviousVariation => self.switch(|index, count| (index + count - 1) % count)?,
            A::Choose { ply, variation } => self.choose(ply, variation)?,
        }
        Ok(self.change(kind))
    }

    /// Repeats an edit that was made on another copy. Moves that this copy lacks are added.
    pub fn repeat(&mut self, edit: &Edit) -> Result<(), TreeRefusal> {
        self.open(&edit.moves)?;
        self.change(edit.kind.clone());
        Ok(())
    }

    /// Makes a change at the position on show, and returns the record of it.
    fn change(&mut self, kind: EditKind) -> Edit {
        let moves = self.position.moves().to_vec();
        match &kind {
            EditKind::Visit | EditKind::Give(0) => {}
            EditKind::Give(given) => self.given = moves[..*given].to_vec(),
            EditKind::Promote => {
                (0..self.ply())
                    .for_each(|ply| self.nodes.put_first(self.node(ply), self.line[ply].1));
            }
            EditKind::Delete(shown) => self.delete(shown),
        }
        self.extend_line();
        Edit { moves, kind }
    }

    /// Deletes the moves that were `shown` after the position, and then its last move.
    fn delete(&mut self, shown: &[(usize, Move)]) {
        let (last, ply) = (self.node(self.ply()), self.ply().saturating_sub(1));
        self.nodes.delete_walk(last, shown);
        self.go_to(ply);
        self.line.truncate(ply);
        self.nodes.delete_leaf(self.node(ply), last);
    }

    /// Goes to the end of `moves`, if they are legal and there is room for all that are new.
    fn open(&mut self, moves: &[Move]) -> Result<(), TreeRefusal> {
        let (mut game, mut known, mut new) = (self.position.opening(0), Some(ROOT), 0);
        for &played in moves {
            game.play(played)?;
            known = known.and_then(|id| self.nodes.find(id, played));
            new += usize::from(known.is_none());
        }
        self.require_room(new)?;
        self.go_to(0);
        moves.iter().try_for_each(|&played| self.push(played))
    }

    /// Plays a move. The rest of the line is kept if it starts with that move.
    fn push(&mut self, played: Move) -> Result<(), TreeRefusal> {
        let (ply, parent) = (self.ply(), self.node(self.ply()));
        self.require_room(self.nodes.find(parent, played).is_none().into())?;
        self.position.play(played)?;
        let step = (played, self.nodes.find_or_add(parent, played));
        if self.line.get(ply) != Some(&step) {
            self.line.truncate(ply);
            self.line.push(step);
        }
        Ok(())
    }

    /// Refuses unless this many `more` moves fit.
    fn require_room(&self, more: usize) -> Result<(), TreeRefusal> {
        let fits = self.nodes.count() + more <= MAX_MOVES;
        fits.then_some(()).ok_or(TreeRefusal::Full)
    }

    /// Takes the variation that `next` picks, at the latest branch so far, or else at the first ahead.
    fn switch(&mut self, next: fn(usize, usize) -> usize) -> Result<(), TreeRefusal> {
        let mut plies = (0..self.ply()).rev().chain(self.ply()..self.line.len());
        let ply = plies.find(|&ply| self.branches(ply).len() > 1);
        let ply = ply.ok_or(TreeRefusal::NoVariation)?;
        let index = self.variations(ply).take_while(|it| !it.1).count();
        self.choose(ply, next(index, self.branches(ply).len()))
    }

    /// Goes to one of the moves that were tried at `ply` of the line.
    fn choose(&mut self, ply: usize, variation: usize) -> Result<(), TreeRefusal> {
        let chosen = self.variations(ply).nth(variation);
        let (played, _) = chosen.ok_or(TreeRefusal::NoVariation)?;
        self.go_to(ply);
        self.push(played)
    }

    /// Shows the position after this many moves of the line.
    fn go_to(&mut self, ply: usize) {
        while self.ply() > ply {
            self.position.undo();
        }
        for &(played, _) in &self.line[self.ply()..ply] {
            // Each move of the line was legal when it was added.
            let _ = self.position.play(played);
        }
    }

    /// Continues the line by main moves, to its end.
    fn extend_line(&mut self) {
        while let Some(&step) = self.branches(self.line.len()).first() {
            self.line.push(step);
        }
    }

    /// The moves that were tried after this many of the line.
    fn branches(&self, ply: usize) -> &[(Move, Id)] {
        self.nodes.branches(self.node(ply))
    }

    /// The position after this many moves of the line.
    fn node(&self, ply: usize) -> Id {
        ply.checked_sub(1).map_or(ROOT, |last| self.line[last].1)
    }
}

/// The most moves that a tree holds.
pub const MAX_MOVES: usize = 40_000;

/// What the player asks of a tree, from the position on show.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum TreeAction {
    Play(Move),
    /// Go to this position, and add whichever of its moves are new. So many of them were given.
    Open(Game, usize),
    Back,
    Forward,
    ToStart,
    ToEnd,
    NextVariation,
    PreviousVariation,
    /// Go to one of the moves that were tried at a ply of the line. Both count from 0.
    Choose {
        ply: usize,
        variation: usize,
    },
    /// Make the moves up to here the main line.
    Promote,
    /// Delete the last move and all that follows it; on the empty board, every move.
    Delete,
}

/// A change in a form that can be repeated on another copy of the tree.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Edit {
    /// The moves from the empty board to the position that it concerns.
    pub(super) moves: Vec<Move>,
    pub(super) kind: EditKind,
}

/// What is done once that position is reached.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum EditKind {
    Visit,
    /// So many of the moves were a starting position.
    Give(usize),
    Promote,
    /// With the walk of the moves that followed it on show. Any others are another copy's, and stay.
    Delete(Vec<(usize, Move)>),
}

/// Why a tree was left as it was.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum TreeRefusal {
    #[error(transparent)]
    Illegal(#[from] MoveError),
    #[error("the tree holds at most {MAX_MOVES} moves: delete a variation to make room")]
    Full,
    #[error("this is the start of the line")]
    AtStart,
    #[error("this is the end of the line")]
    AtEnd,
    #[error("this line has no variation: step back, and play another move")]
    NoVariation,
    #[error("this is the main line already")]
    IsMain,
    #[error("there is no move to delete")]
    Empty,
}

#[cfg(test)]
pub mod tests;
