//! The running state of a series, and every change that a player can make to it.

mod saved;

use super::score::Tally;
use super::{ComputerTurn, First, Mode, Request, Score, Setup, Turn};
use crate::engine::{Choice, Opponent};
use crate::record::Link;
use crate::rng::{ClassicRng, Dice};
use crate::rules::{Cell, Column, Disc, Game, MoveError, Outcome};

/// Why the session did not do what was asked. Nothing has changed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Refusal {
    #[error(transparent)]
    Move(#[from] MoveError),
    #[error("it is not your turn")]
    OutOfTurn,
    #[error("there is nothing to undo")]
    NothingToUndo,
    #[error("there is nothing to redo")]
    NothingToRedo,
    #[error("the classic game has no undo or redo")]
    Classic,
    #[error("the classic game has no coach")]
    NoCoach,
    #[error("the coach waits until this game is over")]
    CoachWaits,
    #[error("there are no moves to review")]
    NothingToReview,
    #[error("a move against a friend is taken back only if both agree, and never redone")]
    Remote,
    #[error("the game is not over yet")]
    Unfinished,
    #[error("a request is already waiting for its answer")]
    Awaited,
    #[error("your friend has declined that already")]
    Declined,
    #[error("your friend is not asking for a take-back")]
    NotAsked,
    #[error("your last step has not reached the host yet")]
    Unconfirmed,
}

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
        let conceded = self.resigned.map(|loser| Outcome::Win(loser.other()));
        match conceded.or(self.game.outcome()) {
            Some(outcome) => Turn::Over(outcome),
            None if self.is_human(self.game.turn()) => Turn::Human,
            None if self.setup.mode == Mode::Remote => Turn::Remote,
            None => Turn::Computer,
        }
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

    /// Whether this game had a hint, the evaluation, a review before its end, or an undo.
    pub const fn is_assisted(&self) -> bool {
        self.assisted
    }

    /// Asks to use the coach now. Every use passes here, and counts as help until the game is over.
    pub fn consult(&mut self) -> Result<(), Refusal> {
        let over = matches!(self.turn(), Turn::Over(_));
        match self.setup.mode {
            Mode::Classic(_) => return Err(Refusal::NoCoach),
            Mode::Remote if !over => return Err(Refusal::CoachWaits),
            _ => self.assisted |= !over,
        }
        Ok(())
    }

    /// As [`Self::consult`], about the move that a person is to make.
    pub fn consult_on_move(&mut self) -> Result<(), Refusal> {
        match self.turn() {
            Turn::Human => self.consult(),
            Turn::Over(_) => Err(MoveError::GameOver.into()),
            _ => Err(Refusal::OutOfTurn),
        }
    }

    /// As [`Self::consult`], about the moves so far.
    pub fn consult_on_game(&mut self) -> Result<(), Refusal> {
        match self.game.moves() {
            [] => Err(Refusal::NothingToReview),
            _ => self.consult(),
        }
    }

    /// The side that gave up this game, if one did.
    pub const fn resigned(&self) -> Option<Disc> {
        self.resigned
    }

    /// The computer's choice, if the last move is one that it has just made.
    pub const fn chosen(&self) -> Option<Choice> {
        self.chosen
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

    /// Plays the move that came of [`Self::computer_turn`].
    pub fn play_computer(&mut self, choice: Choice) -> Result<Cell, Refusal> {
        let cell = self.play_as(Turn::Computer, choice.column())?;
        self.chosen = Some(choice);
        Ok(cell)
    }

    /// Begins the computer's move, if it is to move. Call it once a turn: a classic draw is spent.
    pub fn computer_turn(&mut self) -> Option<ComputerTurn> {
        if self.turn() != Turn::Computer {
            return None;
        }
        let Mode::Computer(level) = self.setup.mode else {
            return self.draw_classic().map(ComputerTurn::Drawn);
        };
        Some(ComputerTurn::Search(Request {
            game: self.game.clone(),
            opponent: Opponent::new(level, self.game_seed()).with_time(self.setup.time),
        }))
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

    /// Takes back a resignation, or else every move since a person last had the turn.
    pub fn undo(&mut self) -> Result<(), Refusal> {
        self.allow_undo()?;
        if self.resigned.take().is_some() {
            // The game may have been reviewed while it was over.
            self.assisted = true;
            return Ok(());
        }
        let mut played = self.setup.start.moves().len()..self.game.moves().len();
        let target = played.rfind(|&discs| self.is_human(Disc::after(discs)));
        let target = target.ok_or(Refusal::NothingToUndo)?;
        self.assisted = true;
        self.chosen = None;
        while self.game.moves().len() > target {
            self.undone.extend(self.game.undo());
        }
        Ok(())
    }

    /// Plays again what one undo took back.
    pub fn redo(&mut self) -> Result<(), Refusal> {
        self.allow_undo()?;
        if self.undone.is_empty() || self.resigned.is_some() {
            return Err(Refusal::NothingToRedo);
        }
        while let Some(column) = self.undone.pop() {
            self.game.play(column)?;
            if self.turn() != Turn::Computer {
                break;
            }
        }
        Ok(())
    }

    /// Refuses in the classic game, whose generator cannot be wound back, and against a friend.
    fn allow_undo(&self) -> Result<(), Refusal> {
        match self.setup.mode {
            Mode::Classic(_) => Err(Refusal::Classic),
            Mode::Remote => Err(Refusal::Remote),
            _ => Ok(()),
        }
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

    /// Draws `rand() % 7` until the column has room, which one does while the game goes on.
    fn draw_classic(&mut self) -> Option<Choice> {
        let rng = self.classic.as_mut()?;
        let columns = self.game.shape().columns();
        std::iter::repeat_with(|| Column::at(rng.rand() as usize % columns))
            .find(|&column| self.game.grid().landing(column).is_some())
            .map(Choice::unproven)
    }

    /// The first game uses the seed as given, so that it agrees with the `move` command.
    fn game_seed(&self) -> u64 {
        match self.round {
            0 => self.setup.seed,
            round => Dice::keyed(self.setup.seed, [round.into()]).bits(),
        }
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
