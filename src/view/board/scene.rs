//! What a board shows, apart from how large it is drawn.

use std::collections::BTreeMap;
use std::time::Duration;

use super::mark::Mark;
use crate::app::BoardInput;
use crate::coach::{Evaluation, Threat};
use crate::rules::{Cell, Column, Disc, Game, Move, Outcome};

/// A position, and the marks and movement on it.
#[derive(Clone)]
pub struct Scene<'a> {
    pub game: &'a Game,
    /// The cursor's column and the disc shown above it, which also gets a preview of where it would land.
    pub cursor: Option<(Column, Disc)>,
    /// How far the last disc or a popped column has fallen, from 0 to 1, while it falls.
    pub fallen: Option<f32>,
    /// Cells to highlight, such as a winning line.
    pub highlighted: Vec<Cell>,
    /// What the coach says of single cells.
    pub marks: BTreeMap<Cell, Mark>,
    pub has_row_numbers: bool,
    /// The columns to keep in view when the board scrolls, the more important first.
    pub watched: [Column; 2],
    /// Whether the discs are `O` and `X`.
    pub classic: bool,
    /// Each column's assessment, for a row above the numbers.
    pub evaluation: Option<&'a Evaluation>,
}

/// What is in one hole.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Hole {
    Empty,
    /// Empty, but the cursor's disc would land here.
    Preview(Disc),
    /// Empty, but marked as this side's.
    Tinted(Disc),
    Disc(Disc),
    /// The disc that was played last.
    Last(Disc),
}

impl<'a> Scene<'a> {
    /// The position with no cursor or animation, with any winning lines highlighted.
    pub fn still(game: &'a Game) -> Self {
        let last = game.last_column();
        Self {
            game,
            cursor: None,
            fallen: None,
            highlighted: game.winning_lines().concat(),
            marks: BTreeMap::new(),
            has_row_numbers: false,
            watched: [last.unwrap_or(game.shape().centre()); 2],
            classic: false,
            evaluation: None,
        }
    }

    /// The position with the input state of `input` at `now`. The cursor shows if the player is `to_move`.
    pub fn in_play(game: &'a Game, input: &BoardInput, now: Duration, to_move: bool) -> Self {
        let mut scene = Self::still(game);
        scene.watched = input.watched();
        scene.fallen = input.fallen(now);
        match scene.fallen {
            Some(_) => scene.highlighted.clear(),
            None => scene.cursor = to_move.then(|| (input.cursor(), game.turn())),
        }
        scene
    }

    /// Highlights cells that the coach speaks of, and numbers the rows so that they can be named.
    pub fn point_at(&mut self, cells: &[Cell]) {
        self.highlighted.extend(cells);
        self.has_row_numbers = true;
        if let Some(cell) = cells.first() {
            self.watched[1] = cell.column;
        }
    }

    /// Marks those of `cells` that are empty as cells for `side`.
    pub fn tint(&mut self, cells: &[Cell], side: Disc) {
        let empty = cells
            .iter()
            .filter(|&&cell| self.game.grid().get(cell).is_none());
        self.marks
            .extend(empty.map(|&cell| (cell, Mark::Future(side))));
    }

    /// Numbers the discs that were played after the first `moves`, but for one that is still falling.
    pub fn number_moves_after(&mut self, moves: usize) {
        let (mut game, mut numbered) = (self.game.opening(moves), Vec::<(Cell, Mark)>::new());
        let landed = self.game.ply().saturating_sub(self.fallen.is_some().into());
        for (&played, number) in self.game.moves()[..landed].iter().skip(moves).zip(1..) {
            let mark = Mark::Number(game.turn(), number);
            let _ = game.play(played);
            if let Move::Pop(column) = played {
                numbered.retain(|it| it.0 != Cell { column, row: 0 });
                let fallen = numbered.iter_mut().filter(|it| it.0.column == column);
                fallen.for_each(|it| it.0.row -= 1);
            }
            numbered.extend(game.last_cell().map(|cell| (cell, mark)));
        }
        self.marks.extend(numbered);
        self.has_row_numbers = true;
    }

    /// Marks both sides' threats.
    pub fn mark_threats(&mut self) {
        let mut cells: BTreeMap<Cell, Vec<Threat>> = BTreeMap::new();
        for threat in Threat::all(self.game) {
            cells.entry(threat.cell).or_default().push(threat);
        }
        let marks = cells
            .into_iter()
            .map(|(cell, it)| (cell, Mark::Threats(it)));
        self.marks.extend(marks);
        self.has_row_numbers = true;
    }

    /// What those marks mean in `game`, or that there are none.
    pub fn threat_legend(game: &Game) -> &'static str {
        match Threat::all(game).is_empty() {
            true => "Neither side has a threat.",
            false if game.shape().has_pops() => Mark::POP_OUT_LEGEND,
            false => Mark::THREAT_LEGEND,
        }
    }

    /// What `cell` holds; a falling disc is not in its hole yet.
    pub(super) fn hole(&self, cell: Cell) -> Hole {
        let grid = self.game.grid();
        let mark = self.marks.get(&cell);
        match (grid.get(cell), self.cursor) {
            _ if self.is_popping(cell.column) => Hole::Empty,
            (Some(disc), _) if mark.is_some() || self.game.last_cell() != Some(cell) => {
                Hole::Disc(disc)
            }
            (Some(disc), _) if self.fallen.is_none() => Hole::Last(disc),
            (None, Some((column, disc))) if grid.landing(column) == Some(cell) => {
                Hole::Preview(disc)
            }
            _ => mark.and_then(Mark::side).map_or(Hole::Empty, Hole::Tinted),
        }
    }

    /// Whether `cell` holds a disc at full brightness. A win dims those that are not highlighted.
    pub(super) fn is_bright(&self, cell: Cell) -> bool {
        let is_won = matches!(self.game.outcome(), Some(Outcome::Win(_))) && self.fallen.is_none();
        self.game.grid().get(cell).is_some() && (!is_won || self.highlighted.contains(&cell))
    }

    /// The discs in the air over `column`, each with its height in rows. A drop starts at `top`.
    pub(super) fn falling(&self, column: Column, top: usize) -> Vec<(f32, Disc)> {
        let (mover, grid) = (self.game.turn().other(), self.game.grid());
        match (self.fallen, self.game.last_cell()) {
            _ if self.game.last_column() != Some(column) => Vec::new(),
            (None, _) => Vec::new(),
            (Some(fallen), Some(target)) => {
                let way = top.checked_sub(target.row).map(|rows| rows as f32);
                Vec::from_iter(way.map(|way| (top as f32 - fallen * way, mover)))
            }
            (Some(fallen), None) => {
                let stack = (0..).map_while(|row| grid.get(Cell { column, row }));
                let discs = [mover].into_iter().chain(stack).enumerate();
                discs
                    .map(|(row, disc)| (row as f32 - fallen, disc))
                    .collect()
            }
        }
    }

    /// Whether `column` has been popped and is still falling.
    fn is_popping(&self, column: Column) -> bool {
        self.fallen.is_some() && self.game.moves().last() == Some(&Move::Pop(column))
    }
}
