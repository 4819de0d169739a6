//! The moves of a tree and the links between them, in one list, so that nothing recurses on depth.

use crate::rules::Move;

/// A place in the list.
pub type Id = usize;

/// The empty board, which no move leads to.
pub const ROOT: Id = 0;

/// For each position, the moves that have been tried there and where they lead, the main one first.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Nodes {
    branches: Vec<Vec<(Move, Id)>>,
    /// The places of deleted moves, to be used again.
    free: Vec<Id>,
}

impl Nodes {
    /// The root alone.
    pub fn new() -> Self {
        Self {
            branches: vec![Vec::new()],
            free: Vec::new(),
        }
    }

    /// How many moves there are.
    pub const fn count(&self) -> usize {
        self.branches.len() - self.free.len() - 1
    }

    /// The moves from `parent`.
    pub fn branches(&self, parent: Id) -> &[(Move, Id)] {
        &self.branches[parent]
    }

    /// Where `played` leads from `parent`, if it has been tried.
    pub fn find(&self, parent: Id, played: Move) -> Option<Id> {
        let mut branches = self.branches(parent).iter();
        branches.find_map(|&(known, id)| (known == played).then_some(id))
    }

    /// Where `played` leads from `parent`. A new move goes after the others.
    pub fn find_or_add(&mut self, parent: Id, played: Move) -> Id {
        self.find(parent, played).unwrap_or_else(|| {
            let id = self.free.pop().unwrap_or_else(|| {
                self.branches.push(Vec::new());
                self.branches.len() - 1
            });
            self.branches[parent].push((played, id));
            id
        })
    }

    /// Makes `child` the main move from `parent`. The others keep their order.
    pub fn put_first(&mut self, parent: Id, child: Id) {
        self.branches[parent].sort_by_key(|&(_, id)| id != child);
    }

    /// Deletes the moves of a `walk` from `start`, except those that lead to a move which is not in it.
    pub fn delete_walk(&mut self, start: Id, walk: &[(usize, Move)]) {
        let (mut path, mut found) = (vec![Some(start)], Vec::new());
        for &(depth, played) in walk {
            path.truncate(depth + 1);
            let child = path[depth].and_then(|parent| self.find(parent, played));
            found.extend(path[depth].zip(child));
            path.push(child);
        }
        for (parent, child) in found.into_iter().rev() {
            self.delete_leaf(parent, child);
        }
    }

    /// Deletes the move from `parent` to `child`, unless some move follows it.
    pub fn delete_leaf(&mut self, parent: Id, child: Id) {
        if child != ROOT && self.branches(child).is_empty() {
            self.branches[parent].retain(|&(_, id)| id != child);
            self.free.push(child);
        }
    }

    /// Every move after `start`, each before those that follow it, and how many moves lie between the two.
    pub fn walk(&self, start: Id) -> impl Iterator<Item = (usize, Move)> {
        let from = |parent, depth| self.branches(parent).iter().map(move |&it| (depth, it));
        let mut waiting = Vec::from_iter(from(start, 0).rev());
        std::iter::from_fn(move || {
            let (depth, (played, id)) = waiting.pop()?;
            waiting.extend(from(id, depth + 1).rev());
            Some((depth, played))
        })
    }
}
