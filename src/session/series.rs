//! The running state of a series: whose turn it is, the moves, and the score.

mod coach;
mod computer;
mod saved;
mod undo;

use super::score::Tally;
use super::{First, Mode, Refusal, Score, Setup, Turn};
use crate::engine::Choice;
use crate::rules::{Cell, Column, Disc, Game, MoveError, Outcome};
use crate::store::record::Link;
use crate::util::classic_rng::ClassicRng;

/// The game in hand, and the results of those before it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Session {
    setup: Setup,
    pub(super) game: Game,
    /// The first seat's colour in this game: the human's, or Red between two people.
    pub(super) seat: Disc,
    /// Undone moves; the next to be redone is last.
    undone: Vec<Column>,
    pub(super) resigned: Option<Disc>,
    /// Earlier games only, so that an undo after the end takes the point back.
    pub(super) earlier: Tally,
    /// How many games were started before this one.
    pub(super) round: u32,
    classic: Option<Box<ClassicRng>>,
    /// Whether the coach or an undo has helped in this game.
    assisted: bool,
    /// The last move, while it is one that the computer has just chosen.
    chosen: Option<Choice>,
    /// The way back to the friend, to be saved with a networked game.
    pub(super) link: Option<Link>,
}

impl Session {
    /// Starts the first game of a series.
    pub fn new(setup: Setup, first: First) -> Self {
        let classic = match setup.mode {
            Mode::Classic(seed) => Some(Box::new(ClassicRng::new(seed))),
            _ => None,
        };
        Self {
            game: setup.start.clone(),
            seat: first_seat(&setup, first),
            undone: Vec::new(),
            resigned: None,
            earlier: Tally::default(),
            round: 0,
            assisted: false,
            chosen: None,
            link: None,
            classic,
            setup,
        }
    }

    /// A person's second try at a position from a review, which is help from the start.
    pub fn retry(setup: Setup) -> Self {
        Self {
            assisted: true,
            ..Self::new(setup, First::Human)
        }
    }

    /// Starts the next game. The one in hand counts only if it was finished.
    pub fn replay(&mut self, first: First) {
        *self = Self {
            earlier: self.tally(),
            round: self.round.saturating_add(1),
            ..Self::new(self.setup.clone(), first)
        };
    }

    /// The settings that the series began with.
    pub const fn setup(&self) -> &Setup {
        &self.setup
    }

    /// The game in hand. It knows nothing of a resignation: ask [`Self::turn`].
    pub const fn game(&self) -> &Game {
        &self.game
    }

    /// Who must act next.
    pub fn turn(&self) -> Turn {
        match self.game.result(self.resigned) {
            Some(outcome) => Turn::Over(outcome),
            None if self.is_human(self.game.turn()) => Turn::Human,
            None if self.is_remote() => Turn::Remote,
            None => Turn::Computer,
        }
    }

    /// Whether the game in hand has its result.
    pub fn is_over(&self) -> bool {
        matches!(self.turn(), Turn::Over(_))
    }

    /// Whether this is the game of `O` and `X`, which has no undo, no coach and no replay prompt.
    pub const fn is_classic(&self) -> bool {
        matches!(self.setup.mode, Mode::Classic(_))
    }

    /// Whether the other player is at another terminal.
    pub const fn is_remote(&self) -> bool {
        matches!(self.setup.mode, Mode::Remote)
    }

    /// Whether a person at this keyboard plays `disc`.
    pub fn is_human(&self, disc: Disc) -> bool {
        self.setup.mode == Mode::TwoPlayers || disc == self.seat
    }

    /// The colours in the order that [`Score`] lists their players.
    pub const fn seats(&self) -> [Disc; 2] {
        [self.seat, self.seat.other()]
    }

    /// What the player of `disc` is called: `You`, `Computer`, `Friend`, `Red` or `Yellow`.
    pub fn name(&self, disc: Disc) -> &'static str {
        match (self.setup.mode, disc) {
            (Mode::TwoPlayers, Disc::Red) => "Red",
            (Mode::TwoPlayers, Disc::Yellow) => "Yellow",
            _ if self.is_human(disc) => "You",
            (Mode::Remote, _) => "Friend",
            _ => "Computer",
        }
    }

    /// Whether leaving now would lose nothing: no move of this game, and no earlier result.
    pub fn is_untouched(&self) -> bool {
        self.game == self.setup.start && self.undone.is_empty() && self.earlier == Tally::default()
    }

    /// The side that gave up this game, if one did.
    pub const fn resigned(&self) -> Option<Disc> {
        self.resigned
    }

    /// The series so far, with the game in hand once it is over.
    pub fn score(&self) -> Score {
        let Tally { wins, losses, ties } = self.tally();
        let [first, second] = self.seats().map(|disc| self.name(disc));
        let players = [(first, wins), (second, losses)];
        Score { players, ties }
    }

    /// Plays a person's move.
    pub fn play(&mut self, column: Column) -> Result<Cell, Refusal> {
        self.play_as(Turn::Human, column)
    }

    /// Gives up the game: for the side to move between two people, else for the human.
    pub fn resign(&mut self) -> Result<(), Refusal> {
        self.resigned = Some(match self.turn() {
            Turn::Over(_) => return Err(MoveError::GameOver.into()),
            Turn::Human => self.game.turn(),
            Turn::Computer | Turn::Remote => self.seat,
        });
        Ok(())
    }

    /// Plays for `mover` if the turn is theirs. A new move ends what could be redone.
    pub(super) fn play_as(&mut self, mover: Turn, column: Column) -> Result<Cell, Refusal> {
        match self.turn() {
            Turn::Over(_) => return Err(MoveError::GameOver.into()),
            turn if turn != mover => return Err(Refusal::OutOfTurn),
            _ => {}
        }
        let cell = self.game.play(column)?;
        self.undone.clear();
        self.chosen = None;
        Ok(cell)
    }

    /// Earlier results, and this game's if it has one.
    fn tally(&self) -> Tally {
        let mut tally = self.earlier;
        let count = match self.turn() {
            Turn::Over(Outcome::Tie) => &mut tally.ties,
            Turn::Over(Outcome::Win(disc)) if disc == self.seat => &mut tally.wins,
            Turn::Over(Outcome::Win(_)) => &mut tally.losses,
            Turn::Human | Turn::Computer | Turn::Remote => return tally,
        };
        *count = count.saturating_add(1);
        tally
    }
}

/// The first seat's colour, given who takes the side to move in the starting position.
fn first_seat(setup: &Setup, first: First) -> Disc {
    match (setup.mode, first) {
        (Mode::TwoPlayers, _) => Disc::Red,
        (_, First::Human) => setup.start.turn(),
        (_, First::Computer) => setup.start.turn().other(),
    }
}
