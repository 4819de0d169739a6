//! The screen that steps through a line of best play, as numbered discs.

use crate::coach::Line;
use crate::rules::{Game, Move};
use crate::ui::board::Scene;
use crate::ui::keys::{self, KeyRow, Keys};
use crate::ui::widgets::{Panel, Phrase, Rank};
use crate::ui::{Context, Input, Screen, Transition, View};

/// What a key asks for.
#[derive(Clone, Copy)]
enum Intent {
    Step(isize),
    KeyPosition,
    Back,
}

/// A line, and how many of its moves are on the board.
pub struct LineScreen {
    line: Line,
    shown: usize,
}

impl LineScreen {
    /// Opens after the line's first move.
    pub fn new(line: Line) -> Self {
        let shown = line.moves.len().min(1);
        Self { shown, line }
    }

    /// Its keys.
    fn table(&self) -> Keys<Intent> {
        Keys::new()
            .offer(keys::LEFT, Intent::Step(-1))
            .help("one move back or on; so do [ and ]")
            .and(keys::RIGHT, Intent::Step(1))
            .also(keys::LINE_BACK, Intent::Step(-1))
            .also(keys::LINE_ON, Intent::Step(1))
            .key(keys::FIRST, Intent::Step(isize::MIN))
            .and(keys::LAST, Intent::Step(isize::MAX))
            .also(keys::LINE_START, Intent::Step(isize::MIN))
            .also(keys::LINE_END, Intent::Step(isize::MAX))
            .key(keys::ENTER, Intent::KeyPosition)
            .help("to the position that the coach speaks of")
            .shown_if(self.shown != self.line.shown_at, "key position")
            .offer(keys::BACK, Intent::Back)
    }

    /// The last move on show, and whether this is the position that the coach speaks of.
    fn status(&self, position: &Game) -> String {
        let is_key = self.shown == self.line.shown_at && position.outcome().is_none();
        let played = match self.shown.checked_sub(1) {
            None => format!("{} is to move.", position.turn()),
            Some(index) => format!("{} {}.", position.turn().other(), self.action(index)),
        };
        match is_key {
            true => played + " This is the key position.",
            false => played,
        }
    }

    /// What the mover does with the move at `index`, and whether that is forced or wins.
    fn action(&self, index: usize) -> String {
        let wins = index + 1 == self.line.moves.len();
        let is_forced = self.line.is_forced(index);
        match self.line.moves[index] {
            Move::Drop(column) if wins => format!("wins in column {column}"),
            Move::Drop(column) if is_forced => format!("is forced to block column {column}"),
            Move::Drop(column) => format!("plays column {column}"),
            Move::Pop(column) if wins => format!("wins by popping column {column}"),
            Move::Pop(column) if is_forced => format!("is forced to pop column {column}"),
            Move::Pop(column) => format!("pops column {column}"),
            Move::Tie => "takes the tie".to_owned(),
        }
    }

    /// The numbers of the moves on show that were the only defence, if any were.
    fn forced(&self) -> String {
        let forced = (0..self.shown).filter(|&index| self.line.is_forced(index));
        let numbers = Vec::from_iter(forced.map(|index| (index + 1).to_string()));
        match numbers.is_empty() {
            true => String::new(),
            false => format!("Forced moves: {}.", numbers.join(", ")),
        }
    }
}

impl Screen for LineScreen {
    fn handle(&mut self, input: Input, context: &mut Context) -> Transition {
        match self.table().press(&input, context) {
            Some(Intent::Step(steps)) => {
                let moved = self.shown.saturating_add_signed(steps);
                self.shown = moved.min(self.line.moves.len())
            }
            Some(Intent::KeyPosition) => self.shown = self.line.shown_at,
            Some(Intent::Back) => return Transition::Back,
            None => {}
        }
        Transition::Stay
    }

    fn keys(&self, _: &Context) -> Vec<KeyRow> {
        self.table().rows
    }

    fn view<'a>(&'a self, context: &'a Context) -> View<'a> {
        let (line, position) = (&self.line, self.line.position(self.shown));
        let mut scene = Scene::still(&position);
        let is_marked = position.outcome().is_none() && line.is_marked_after(self.shown);
        let mut remark = line.remark.clone();
        (remark.cells).retain(|&cell| is_marked && position.grid().get(cell).is_none());
        let words = scene.point_at(&remark);
        scene.number_moves_after(line.start.ply());
        let title = format!("Best play: {} of {}", self.shown, line.moves.len());
        let panel =
            Panel::titled(&title).phrases(Rank::Urgent, [Phrase::plain(self.status(&position))]);
        let panel = panel.notice(context).prose(Rank::Main, words);
        View::new(scene, panel.prose(Rank::Detail, self.forced()))
    }

    fn help_section(&self) -> &'static str {
        "A review"
    }

    fn analysable(&self) -> Option<Game> {
        Some(self.line.position(self.shown))
    }
}
