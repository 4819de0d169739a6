//! `Session`: the current game, whose turn it is, undo and redo, and the results so far.

use std::time::Duration;

use super::{
    Action, Adaptation, Change, Clock, ClockReading, First, Names, Player, Refusal, Results, Setup,
    TimeLeft, Topic, ending,
};
use crate::notation::reader::Export;
use crate::rules::{Disc, Ending, Game, Move, MoveError};

/// Who must act next.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Turn {
    Person,
    Computer,
    Remote,
    Over(Ending),
}

/// The current game, and the results of those before it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Session {
    setup: Setup,
    game: Game,
    /// The first player's colour in this game.
    seat: Disc,
    /// Undone moves; the next to be redone is last.
    undone: Vec<Move>,
    clock: Option<Clock>,
    resigned: Option<Disc>,
    /// Earlier games only, so that an undo after the end takes the point back.
    earlier: Results,
    /// How many games were started before this one.
    round: u32,
    assisted: bool,
}

/// What a file or a peer says of a series in progress. [`Session::restore`] checks it.
pub struct Restored<'a> {
    pub seat: Disc,
    pub round: u32,
    pub earlier: Results,
    /// The moves after the starting position.
    pub moves: &'a [Move],
    /// The moves that were undone, the next to be redone first.
    pub redo: &'a [Move],
    pub resigned: Option<Disc>,
    pub assisted: bool,
    pub clocks: Option<ClockReading>,
    /// The mover's time after each move, the undone ones too, where that is known.
    pub times: &'a [Duration],
}

impl Session {
    /// Starts the first game of a series.
    pub fn new(setup: Setup, first: First) -> Self {
        Self {
            game: setup.start.clone(),
            seat: match (setup.opponent(), first) {
                (Player::Person, First::You) => Disc::Red,
                (Player::Person, First::Opponent) => Disc::Yellow,
                (_, First::You) => setup.start.turn(),
                (_, First::Opponent) => setup.start.turn().other(),
            },
            undone: Vec::new(),
            clock: setup.clock.map(|it| Clock::new(it, setup.start.turn())),
            resigned: None,
            earlier: Results::default(),
            round: 0,
            assisted: setup.assisted,
            setup,
        }
    }

    /// Rebuilds a series by applying its moves again, the undone ones too.
    pub fn restore(setup: Setup, from: &Restored) -> Result<Self, Refusal> {
        let mut session = Self {
            seat: from.seat,
            round: from.round,
            earlier: from.earlier,
            assisted: from.assisted,
            ..Self::new(setup, First::You)
        };
        for &played in from.moves.iter().chain(from.redo) {
            session.apply(session.game.turn(), Action::Play(played))?;
        }
        if let Some(clock) = &mut session.clock {
            clock.restore(from.times);
        }
        session.rewind(session.game.ply() - from.redo.len());
        if let Some(reading) = from.clocks {
            session.set_clocks(reading)?;
        }
        if let Some(side) = from.resigned {
            session.apply(side, Action::Resign)?;
        }
        Ok(session)
    }

    /// The only way in which a game changes: for a key, the engine, a peer or a saved file.
    pub fn apply(&mut self, side: Disc, action: Action) -> Result<Change, Refusal> {
        match action {
            Action::Play(played) => self.play(side, played),
            Action::Undo => self.undo(side),
            Action::Redo => self.redo(),
            Action::Resign => self.resign(side),
            Action::Spend(time) => Ok(self.spend(time)),
            Action::SetClocks(reading) => self.set_clocks(reading),
            Action::Consult(topic) => self.consult(side, topic),
            Action::NewGame(first) => Ok(self.new_game(first)),
        }
    }

    /// Gives the players these `names`.
    pub fn rename(&mut self, names: Names) {
        self.setup.names = names;
    }

    /// The settings of the series.
    pub const fn setup(&self) -> &Setup {
        &self.setup
    }

    /// The board and its moves. It knows nothing of a resignation or the clocks: ask [`Self::ending`].
    pub const fn game(&self) -> &Game {
        &self.game
    }

    /// Why the game is over, if it is.
    pub fn ending(&self) -> Option<Ending> {
        ending(&self.game, self.resigned, self.clocks())
    }

    /// The clocks with their earlier times, in a game that has them.
    pub const fn clock(&self) -> Option<&Clock> {
        self.clock.as_ref()
    }

    /// Both sides' time, in a game that has clocks.
    pub fn clocks(&self) -> Option<ClockReading> {
        self.clock().map(Clock::reading)
    }

    /// The time of the side to move, once the clocks have started and until the game is over.
    pub fn time_to_move(&self) -> Option<TimeLeft> {
        let clock = self.clock().filter(|clock| clock.has_started())?;
        (!self.is_over()).then(|| clock.reading().of(self.game.turn()))
    }

    /// Whether the game has its result.
    pub fn is_over(&self) -> bool {
        self.ending().is_some()
    }

    /// Who must act next.
    pub fn turn(&self) -> Turn {
        match (self.ending(), self.player(self.game.turn())) {
            (Some(ending), _) => Turn::Over(ending),
            (None, Player::Person) => Turn::Person,
            (None, Player::Remote) => Turn::Remote,
            (None, Player::Computer(_) | Player::Classic(_) | Player::Program(_)) => Turn::Computer,
        }
    }

    /// Who plays `side` in this game.
    pub fn player(&self, side: Disc) -> &Player {
        &self.setup.players[usize::from(side != self.seat)]
    }

    /// The first player's colour, and then the opponent's.
    pub const fn seats(&self) -> [Disc; 2] {
        [self.seat, self.seat.other()]
    }

    /// The side for which the keyboard acts. Between two people it is the side to move.
    pub fn keyboard_side(&self) -> Disc {
        match self.player(self.game.turn()) {
            Player::Person => self.game.turn(),
            _ => self.seat,
        }
    }

    /// Whether this is the game of `O` and `X`, which has no undo, no coach and no replay prompt.
    pub const fn is_classic(&self) -> bool {
        matches!(self.setup.opponent(), Player::Classic(_))
    }

    /// What the player of `side` is called: `You`, `Computer`, `Red`, `Yellow`, and `Friend` or a friend's name.
    pub fn name(&self, side: Disc) -> &str {
        match (self.player(side), self.setup.opponent(), side) {
            (_, Player::Person, Disc::Red) => "Red",
            (_, Player::Person, Disc::Yellow) => "Yellow",
            (Player::Person, ..) => "You",
            (Player::Remote, ..) => self.given_name(side).unwrap_or("Friend"),
            (Player::Computer(_) | Player::Classic(_) | Player::Program(_), ..) => "Computer",
        }
    }

    /// The name that the player of `side` was given, if any.
    pub fn given_name(&self, side: Disc) -> Option<&str> {
        let name = &self.setup.names[usize::from(side != self.seat)];
        name.as_ref().map(|name| name.as_str())
    }

    /// That name in a network game, which is the only kind in which line mode uses names.
    pub fn network_name(&self, side: Disc) -> Option<&str> {
        self.given_name(side)
            .filter(|_| *self.setup.opponent() == Player::Remote)
    }

    /// Whether leaving now would lose nothing: no move or result of this game, and no earlier one.
    pub fn is_untouched(&self) -> bool {
        self.game == self.setup.start
            && self.undone.is_empty()
            && self.results() == Results::default()
    }

    /// The game with its starting position, to be written to a file.
    pub fn export(&self) -> Export {
        Export {
            game: self.game.clone(),
            given: self.setup.start.ply(),
        }
    }

    /// The side that gave up this game, if one did.
    pub const fn resigned(&self) -> Option<Disc> {
        self.resigned
    }

    /// Whether this game had the coach's help before its end, or an undo.
    pub const fn is_assisted(&self) -> bool {
        self.assisted
    }

    /// The moves that can be redone, the next first.
    pub fn redo_moves(&self) -> impl Iterator<Item = Move> {
        self.undone.iter().rev().copied()
    }

    /// How many games were started before this one.
    pub const fn round(&self) -> u32 {
        self.round
    }

    /// The results of those games.
    pub const fn earlier(&self) -> Results {
        self.earlier
    }

    /// The series so far, with this game once it is over, as in `You 2, Computer 1, ties 0`.
    pub fn score(&self) -> String {
        let Results { wins, losses, ties } = self.results();
        let [first, second] = self.seats().map(|side| self.name(side));
        format!("{first} {wins}, {second} {losses}, ties {ties}")
    }

    /// The step for the next game against `adaptive`, with this game's result once it has one.
    pub fn next_adaptation(&self) -> Adaptation {
        let ending = self.setup.strength().and(self.ending());
        match ending.and_then(Ending::winner) {
            Some(winner) => self.setup.adaptation.after(winner == self.seat),
            None => self.setup.adaptation,
        }
    }

    /// How many moves an undo by `side` would leave. Two people at one keyboard share their undo.
    pub fn undo_target(&self, side: Disc) -> Result<usize, Refusal> {
        let shared = *self.setup.opponent() == Player::Person;
        let mut played = self.setup.start.ply()..self.game.ply();
        let target = played.rfind(|&ply| shared || Disc::after(ply) == side);
        target.ok_or(Refusal::NothingToUndo)
    }

    /// Makes a move, which ends what could be redone.
    fn play(&mut self, side: Disc, played: Move) -> Result<Change, Refusal> {
        self.require_turn(side)?;
        self.game.play(played)?;
        self.undone.clear();
        self.clock.iter_mut().for_each(Clock::end_turn);
        Ok(Change::Played(played))
    }

    /// Takes back a turn, or a loss off the board. Against a friend, the caller has both sides' agreement.
    fn undo(&mut self, side: Disc) -> Result<Change, Refusal> {
        if self.is_classic() {
            return Err(Refusal::NoUndo);
        }
        match self.ending() {
            Some(Ending::Resignation(_)) => self.resigned = None,
            Some(Ending::Timeout(_)) => self.reset_clocks(),
            _ => self.rewind(self.undo_target(side)?),
        }
        if *self.setup.opponent() == Player::Remote {
            self.undone.clear();
        }
        self.assisted = true;
        Ok(Change::Position)
    }

    /// Takes moves back until `ply` are left, and keeps them to be redone.
    fn rewind(&mut self, ply: usize) {
        while self.game.ply() > ply {
            self.undone.extend(self.game.undo());
        }
        self.reset_clocks();
    }

    /// Sets both clocks as they stood when the position on the board was reached.
    fn reset_clocks(&mut self) {
        let moves = self.game.ply() - self.setup.start.ply();
        self.clock.iter_mut().for_each(|clock| clock.go_to(moves));
    }

    /// Takes `time` from the side to move, if its clock has started.
    fn spend(&mut self, time: Duration) -> Change {
        if self.time_to_move().is_some() {
            self.clock.iter_mut().for_each(|clock| clock.spend(time));
            if self.is_over() {
                return Change::TimedOut;
            }
        }
        Change::Nothing
    }

    /// Sets both clocks. A game that has ended on the board was not lost on time.
    fn set_clocks(&mut self, reading: ClockReading) -> Result<Change, Refusal> {
        let mut clock = self.clock.clone().ok_or(Refusal::WrongClocks)?;
        let is_late = self.game.outcome().is_some() && reading.run_out().is_some();
        let accepted = clock.set(reading).filter(|()| !is_late);
        accepted.ok_or(Refusal::WrongClocks)?;
        self.clock = Some(clock);
        Ok(Change::Nothing)
    }

    /// Plays an undone move again, and the computer's reply to it.
    fn redo(&mut self) -> Result<Change, Refusal> {
        match self.setup.opponent() {
            Player::Classic(_) => return Err(Refusal::NoUndo),
            Player::Remote => return Err(Refusal::NeedsAgreement),
            _ if self.undone.is_empty() || self.is_over() => return Err(Refusal::NothingToRedo),
            _ => {}
        }
        while let Some(played) = self.undone.pop() {
            self.game.play(played)?;
            self.reset_clocks();
            if self.turn() != Turn::Computer {
                break;
            }
        }
        Ok(Change::Position)
    }

    /// Gives up the game, on either side's turn.
    fn resign(&mut self, side: Disc) -> Result<Change, Refusal> {
        self.require_turn(self.game.turn())?;
        self.resigned = Some(side);
        Ok(Change::Resigned)
    }

    /// Checks that the coach may be used now, and counts that as assistance.
    fn consult(&mut self, side: Disc, topic: Topic) -> Result<Change, Refusal> {
        let is_remote = *self.setup.opponent() == Player::Remote;
        match topic {
            Topic::Hint if !is_remote => self.require_turn(side)?,
            Topic::Review if self.game.ply() == 0 => return Err(Refusal::NothingToReview),
            Topic::Review => {}
            _ => self.require_turn(self.game.turn())?,
        }
        match self.setup.opponent() {
            Player::Classic(_) => Err(Refusal::NoCoach),
            _ if self.is_over() => Ok(Change::Nothing),
            Player::Remote => Err(Refusal::CoachWaits),
            _ if std::mem::replace(&mut self.assisted, true) => Ok(Change::Nothing),
            _ => Ok(Change::Assisted),
        }
    }

    /// Starts the next game of the series.
    fn new_game(&mut self, first: First) -> Change {
        self.setup.adaptation = self.next_adaptation();
        *self = Self {
            earlier: self.results(),
            round: self.round.saturating_add(1),
            ..Self::new(self.setup.clone(), first)
        };
        Change::NewGame
    }

    /// Refuses unless the game goes on and `side` is to move.
    fn require_turn(&self, side: Disc) -> Result<(), Refusal> {
        match self.ending() {
            Some(_) => Err(MoveError::GameOver.into()),
            None if side != self.game.turn() => Err(Refusal::OutOfTurn),
            None => Ok(()),
        }
    }

    /// Earlier results, and this game's if it has one.
    pub fn results(&self) -> Results {
        let mut results = self.earlier;
        results.count(self.ending().map(Ending::outcome), self.seat);
        results
    }
}
