//! `Scene`: the discs, the falling disc and the marks of a board, apart from how they are drawn.

use std::collections::BTreeMap;
use std::time::Duration;

use super::input::BoardInput;
use crate::coach::plan::numbered::{Numbered, Role};
use crate::coach::{Evaluation, Plan, Remark, Threat};
use crate::rules::{Cell, Column, Disc, Game, Move};
use crate::ui::widgets::letter;

/// A position, and the marks and movement on it.
#[derive(Clone, Debug)]
pub struct Scene {
    pub game: Game,
    /// The cursor's column, and the disc that is held over it.
    pub cursor: Option<(Column, Disc)>,
    /// How far the last disc or a popped column has fallen, from 0 to 1, while it falls.
    pub fallen: Option<f32>,
    /// The columns to keep in view when the board scrolls, the more important first.
    pub watched: [Column; 2],
    /// Whether the discs are `O` and `X`.
    pub is_classic: bool,
    /// What each move is worth, if that is on show.
    pub evaluation: Option<Evaluation>,
    /// Whether a win dims the discs that are not in its line.
    pub dims: bool,
    /// The step of a winner's flourish, in which a glint runs along the line.
    pub glint: Option<usize>,
    pub(super) margin: Margin,
    /// The winning lines, once their last disc has landed.
    pub(super) lines: Vec<Vec<Cell>>,
    marks: BTreeMap<Cell, Mark>,
}

/// What stands beside the rows.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Margin {
    Empty,
    Numbers,
    /// Their numbers, and the side that gets each row if the board just fills.
    Parity,
}

/// What the coach says of one cell.
#[derive(Clone, Debug, Default)]
pub(super) struct Mark {
    /// Whether the coach speaks of it.
    pub is_ringed: bool,
    /// What is written on it, from the fullest form to the shortest.
    pub labels: Vec<String>,
    /// The side whose disc is to be imagined in it.
    pub future: Option<Disc>,
    pub threats: Vec<Threat>,
}

/// Everything that shows in one hole.
#[derive(Clone, Debug)]
pub(super) struct Hole {
    /// The disc that lies still in it.
    pub disc: Option<Disc>,
    /// The side whose disc would land in it.
    pub landing: Option<Disc>,
    pub is_last: bool,
    /// Whether it is in a winning line; `None` unless that shows.
    pub is_winning: Option<bool>,
    pub is_glinting: bool,
    pub mark: Mark,
}

impl Scene {
    /// The position with no cursor and nothing moving.
    pub fn still(game: &Game) -> Self {
        Self {
            game: game.clone(),
            cursor: None,
            fallen: None,
            watched: [game.last_column().unwrap_or(game.shape().centre()); 2],
            is_classic: false,
            evaluation: None,
            dims: true,
            glint: None,
            margin: Margin::Empty,
            lines: game.winning_lines(),
            marks: BTreeMap::new(),
        }
    }

    /// The position as an ornament, with every disc bright.
    pub fn picture(game: &Game) -> Self {
        Self {
            dims: false,
            ..Self::still(game)
        }
    }

    /// The position as `input` has it at `now`. The cursor shows if the player is `to_move`.
    pub fn in_play(game: &Game, input: &BoardInput, now: Duration, to_move: bool) -> Self {
        let mut scene = Self {
            watched: input.watched,
            fallen: input.fallen(now),
            ..Self::still(game)
        };
        match scene.fallen {
            Some(_) => scene.lines.clear(),
            None => scene.cursor = to_move.then(|| (input.cursor, game.turn())),
        }
        scene
    }

    /// Rings the cells of `remark`, and returns its words with a letter for each cell that they name.
    pub fn point_at(&mut self, remark: &Remark) -> String {
        let (words, named) = remark.lettered(letter);
        for &cell in remark.cells.iter() {
            self.mark(cell).is_ringed = true;
        }
        for (cell, name) in named.into_iter().zip('A'..='Z') {
            self.mark(cell).labels = vec![name.to_string()];
        }
        if let Some(cell) = remark.cells.first() {
            self.watched[1] = cell.column;
        }
        if words.contains("row") {
            self.margin = self.margin.max(Margin::Numbers);
        }
        words
    }

    /// Puts a small disc in each empty cell that `plan` is sure of, and rings its line.
    pub fn mark_plan(&mut self, plan: &Plan) {
        for &cell in plan.cells.iter() {
            self.mark(cell).future = Some(plan.side);
        }
        for &cell in plan.line.iter() {
            self.mark(cell).is_ringed = true;
        }
        self.margin = Margin::Numbers;
    }

    /// Marks what a numbered `board` asks of each empty cell in `game`.
    /// A small disc shows whose a cell should be, a ring shows a pair, and the nearest cells have their numbers.
    pub fn mark_numbers(&mut self, board: &Numbered, game: &Game) {
        for (cell, role, number) in board.roles(game) {
            let mark = self.mark(cell);
            mark.labels = Vec::from_iter(number.map(|it| it.to_string()));
            mark.is_ringed = role == Role::Pair;
            mark.future = match role {
                Role::Take => Some(Disc::Red),
                Role::Leave => Some(Disc::Yellow),
                Role::Pair | Role::Other => None,
            };
        }
        self.margin = Margin::Numbers;
    }

    /// Numbers the discs that were played after the first `moves`, but for one that is still falling.
    pub fn number_moves_after(&mut self, moves: usize) {
        let (mut game, mut numbered) = (self.game.opening(moves), Vec::<(Cell, usize)>::new());
        let landed = self.game.ply().saturating_sub(self.fallen.is_some().into());
        for (&played, number) in self.game.moves()[..landed].iter().skip(moves).zip(1..) {
            let _ = game.play(played);
            if let Move::Pop(column) = played {
                numbered.retain(|it| it.0 != Cell { column, row: 0 });
                for it in numbered.iter_mut().filter(|it| it.0.column == column) {
                    it.0.row -= 1;
                }
            }
            numbered.extend(game.last_cell().map(|cell| (cell, number)));
        }
        for (cell, number) in numbered {
            self.mark(cell).labels = vec![number.to_string()];
        }
    }

    /// Rings both sides' threats if they `are_shown`, and returns a sentence on them.
    pub fn mark_threats(&mut self, are_shown: bool) -> &'static str {
        if !are_shown {
            return "";
        }
        let all = Threat::all(&self.game);
        all.iter()
            .for_each(|&threat| self.mark(threat.cell).threats.push(threat));
        if self.game.shape().has_parity() {
            self.margin = Margin::Parity;
        }
        match (all.is_empty(), all.iter().any(|it| it.is_useless)) {
            (true, _) => "Neither side has a threat.",
            (_, false) => "Each ! is a threat: its side would win there.",
            (_, true) => "Each ! is a threat. An x is one that wins only after a mistake.",
        }
    }

    /// What shows in `cell`. A falling disc is not in its hole yet.
    pub(super) fn hole(&self, cell: Cell) -> Hole {
        let (grid, is_last) = (self.game.grid(), self.game.last_cell() == Some(cell));
        let is_in_air = self.fallen.is_some()
            && (is_last || self.game.moves().last() == Some(&Move::Pop(cell.column)));
        let disc = grid.get(cell).filter(|_| !is_in_air);
        let glints = |step: usize| self.lines.iter().any(|it| it[step % it.len()] == cell);
        let is_winning = self.lines.iter().any(|line| line.contains(&cell));
        let shows_win = is_winning || self.dims && !self.lines.is_empty();
        let mut mark = self.marks.get(&cell).cloned().unwrap_or_default();
        mark.labels.splice(0..0, self.pop_labels(cell));
        let aimed = self.cursor.filter(|it| grid.landing(it.0) == Some(cell));
        Hole {
            disc,
            landing: aimed.map(|it| it.1),
            is_last: is_last && disc.is_some() && self.lines.is_empty(),
            is_winning: shows_win.then_some(is_winning),
            is_glinting: self.glint.is_some_and(glints),
            mark,
        }
    }

    /// The discs in the air over `column`, each with its height in rows. A drop starts at `top`.
    pub(super) fn falling(&self, column: Column, top: usize) -> Vec<(f32, Disc)> {
        let (mover, grid) = (self.game.turn().other(), self.game.grid());
        match (self.fallen, self.game.last_cell()) {
            (None, _) => Vec::new(),
            _ if self.game.last_column() != Some(column) => Vec::new(),
            (Some(fallen), Some(target)) => {
                let way = top.checked_sub(target.row);
                Vec::from_iter(way.map(|way| (top as f32 - fallen * way as f32, mover)))
            }
            (Some(fallen), None) => {
                let stack = (0..).map_while(|row| grid.get(Cell { column, row }));
                let rows = [mover].into_iter().chain(stack).enumerate();
                Vec::from_iter(rows.map(|(row, disc)| (row as f32 - fallen, disc)))
            }
        }
    }

    /// What a pop of the disc in `cell` is worth, if that is on show.
    fn pop_labels(&self, cell: Cell) -> Vec<String> {
        let evaluation = self.evaluation.as_ref();
        let known = evaluation.filter(|_| cell.row == 0 && self.fallen.is_none());
        let worth = known.and_then(|it| it.of(Move::Pop(cell.column)));
        let labels = worth.map(|it| [4, 3, 2, 1].map(|width| it.label(&self.game, width)));
        labels.map_or(Vec::new(), Vec::from)
    }

    /// The mark on `cell`, to be changed.
    fn mark(&mut self, cell: Cell) -> &mut Mark {
        self.marks.entry(cell).or_default()
    }
}

impl Mark {
    /// Its fullest label of at most `width` characters. A threat is `!`, or `x` if it is useless.
    pub fn label(&self, width: u16) -> Option<&str> {
        let sign = |threat: &Threat| if threat.is_useless { "x" } else { "!" };
        let threat = self.threats.iter().map(sign).min();
        let mut labels = self.labels.iter().map(String::as_str);
        labels.find(|it| it.len() <= width.into()).or(threat)
    }
}
