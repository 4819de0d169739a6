//! A review: a verdict on every move of a game, each side's accuracy, and the key moments.

mod explain;
mod note;
mod reviewer;

use std::cmp::Reverse;

use super::{CoachReply, CoachRequest, Comment, Repertoire, Tally};
use crate::engine::Forecast;
use crate::rules::{Column, Disc, Game, Outcome};
pub use note::{Note, Verdict};
pub(super) use reviewer::{judge, run};

/// The most key moments that a review has.
const KEY_MOMENTS: usize = 3;
/// A win within this many moves is plain to see, and the shorter the plainer.
const PLAIN_DEPTH: usize = 2;
/// An oversight does not matter if even the better move loses within this many of the winner's moves.
const HOPELESS: usize = 5;

/// A game, and as much of its review as has been found.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Review {
    /// The whole game.
    pub game: Game,
    /// The side that resigned or ran out of time, if one did.
    loser_off_board: Option<Disc>,
    /// One entry for each move.
    notes: Vec<Option<Note>>,
    /// How many of the first moves get no note.
    pub given: usize,
    /// Whether every move has its note, with any explanation.
    pub is_finished: bool,
}

impl Review {
    /// The review of `game` before anything is found.
    /// It leaves out the first `given` moves, which nobody is known to have played.
    pub fn new(game: Game, loser_off_board: Option<Disc>, given: usize) -> Self {
        Self {
            loser_off_board,
            notes: vec![None; game.ply()],
            given,
            is_finished: false,
            game,
        }
    }

    /// Adds a part of the answer to [`Self::request`].
    pub fn receive(&mut self, reply: CoachReply) {
        match reply {
            CoachReply::Note(note) if note.ply > self.given => {
                if let Some(place) = self.notes.get_mut(note.ply - 1) {
                    *place = Some(*note);
                }
            }
            CoachReply::Reviewed => self.is_finished = true,
            _ => {}
        }
    }

    /// The request whose answer fills this review in.
    pub fn request(&self) -> CoachRequest {
        CoachRequest::Review(self.game.clone(), self.loser_off_board, self.given)
    }

    /// The note on move number `ply`, once there is one.
    pub fn note(&self, ply: usize) -> Option<&Note> {
        self.notes.get(ply.checked_sub(1)?)?.as_ref()
    }

    /// The notes so far, in the order of the moves.
    pub fn notes(&self) -> impl DoubleEndedIterator<Item = &Note> {
        self.notes.iter().flatten()
    }

    /// The number of the loser's last blunder.
    ///
    /// A loss off the board has none if the winner gave the win away after it.
    pub fn decisive_ply(&self) -> Option<usize> {
        let loser = self.loser()?;
        let changes_result = |note: &&Note| match note.verdict {
            Verdict::Blunder if note.player() == loser => true,
            Verdict::Blunder | Verdict::Mistake => {
                note.player() != loser && self.loser_off_board.is_some()
            }
            _ => false,
        };
        let last = self.notes().rfind(changes_result)?;
        (last.player() == loser).then_some(last.ply)
    }

    /// The move that lost the game, or the last error, or that none was found.
    pub fn summary(&self) -> String {
        let counts = |note: &&Note| {
            note.is_error() && self.loser().is_none_or(|loser| loser == note.player())
        };
        let last_error = self.notes().rfind(counts);
        match (self.decisive_ply(), last_error, self.loser()) {
            (Some(ply), ..) => format!("Move {ply} lost the game."),
            (_, Some(note), Some(_)) if note.scores.is_none() => {
                format!("Move {} may have lost the game.", note.ply)
            }
            (_, Some(note), Some(loser)) => format!("Move {} was {loser}'s last error.", note.ply),
            (_, Some(note), None) => format!("Move {} was the last error.", note.ply),
            (_, None, Some(loser)) => format!("No error by {loser} was found."),
            (_, None, None) => "No error was found.".to_owned(),
        }
    }

    /// The most useful thing to say of the game to the player of `side`. `name` gives what a side is called.
    pub fn headline<'a>(&self, side: Option<Disc>, name: impl Fn(Disc) -> &'a str) -> String {
        let Some(note) = self.key_moments(side).first().copied() else {
            return self.summary();
        };
        let fault = match note.cause() {
            Some(question) => question.fault(),
            None if note.scores.is_none() => "may have gone wrong",
            None => "went wrong",
        };
        format!("{} {fault} at move {}.", name(note.player()), note.ply)
    }

    /// The number of the move at which Red left the repertoire, if that gave the win away, and the repertoire's column.
    pub fn departure(&self) -> Option<(usize, Column)> {
        let (ply, advice) = Repertoire::built_in().departure(&self.game)?;
        let note = self.note(ply + 1).filter(|it| it.verdict.is_error())?;
        Some((note.ply, advice.column))
    }

    /// That in words.
    pub fn departure_sentence(&self) -> Option<String> {
        let (ply, column) = self.departure()?;
        Some(format!(
            "Column {column} wins at move {ply}: Win as Red teaches how."
        ))
    }

    /// Of the proven moves of `side` where a win or a draw could be given away, the share that kept it.
    pub fn accuracy(&self, side: Disc) -> Option<f64> {
        let mut tally = Tally::default();
        let own = self.notes().filter(|note| note.player() == side);
        own.for_each(|note| note.judgement.count(&mut tally));
        tally.accuracy()
    }

    /// Both sides' accuracy in words.
    pub fn accuracy_sentence(&self) -> String {
        let [red, yellow] = [Disc::Red, Disc::Yellow].map(|side| match self.accuracy(side) {
            Some(share) => format!("{side} {:.0}%", 100.0 * share),
            None => format!("{side} not measured"),
        });
        format!("Accuracy: {red}, {yellow}.")
    }

    /// At most three errors: those of `side` if it made any, or else of both. The easiest to see come first.
    ///
    /// The move that lost the game is always among its player's. Other errors that only a rule of thumb shows, or that
    /// did not matter, stand only where there is nothing else, and a repeated oversight counts once.
    pub fn key_moments(&self, side: Option<Disc>) -> Vec<&Note> {
        let mut errors: Vec<&Note> = self.notes().filter(|note| note.is_error()).collect();
        if errors.iter().any(|note| Some(note.player()) == side) {
            errors.retain(|note| Some(note.player()) == side);
        }
        errors.sort_by_cached_key(|note| {
            let question = (note.cause().is_none(), note.cause());
            let depth = self.depth(note).min(PLAIN_DEPTH + 1);
            (!self.matters(note), depth, question, Reverse(note.ply))
        });
        let is_listed = |&ply: &usize| errors.iter().any(|it| it.ply == ply);
        let decisive = self.decisive_ply().filter(is_listed);
        let mut moments: Vec<&Note> = Vec::new();
        for note in errors {
            let awaited = decisive.is_some_and(|ply| moments.iter().all(|it| it.ply != ply));
            let has_room = moments.len() + usize::from(awaited) < KEY_MOMENTS;
            let teaches = self.matters(note) && note.cause().is_some_and(|it| !it.is_tie_break())
                || moments.is_empty() && !awaited;
            let is_new = !moments.iter().any(|chosen| repeats(chosen, note));
            if decisive == Some(note.ply) || has_room && teaches && is_new {
                moments.push(note);
            }
        }
        moments
    }

    /// Whether the error of `note` changed the result, or was an oversight in a game that still had some way to go.
    fn matters(&self, note: &Note) -> bool {
        let game = self.game.opening(note.ply - 1);
        let better = note.better.as_ref();
        let forecast = better.and_then(|it| it.assessment.forecast(&game));
        note.verdict.is_error() || !matches!(forecast, Some(Forecast::Loss(..=HOPELESS)))
    }

    /// Every note, in the order in which they should be explained: the errors that matter first.
    fn by_urgency(&self) -> Vec<Note> {
        let mut notes: Vec<Note> = self.notes().rev().cloned().collect();
        notes.sort_by_key(|note| (!note.is_error(), !self.matters(note)));
        notes
    }

    /// How many discs ahead the mover had to see, to avoid the error of `note`.
    fn depth(&self, note: &Note) -> usize {
        let game = self.game.opening(note.ply - 1);
        let discs = |comment: &Comment, mover_wins| match comment.assessment.forecast(&game)? {
            Forecast::Win(discs) if mover_wins => Some(discs),
            Forecast::Loss(discs) if !mover_wins => Some(discs),
            _ => None,
        };
        let missed = note.better.as_ref().and_then(|better| discs(better, true));
        let nearest = missed.into_iter().chain(discs(&note.played, false)).min();
        nearest.unwrap_or(usize::MAX)
    }

    /// How the game ended, on the board or off it; `None` if it goes on.
    pub fn outcome(&self) -> Option<Outcome> {
        let winner = self.loser_off_board.map(Disc::other);
        winner.map(Outcome::Win).or(self.game.outcome())
    }

    /// The side that lost, if one did.
    fn loser(&self) -> Option<Disc> {
        match self.outcome()? {
            Outcome::Win(winner) => Some(winner.other()),
            Outcome::Tie => None,
        }
    }
}

/// Whether two moves of one side overlook the same thing.
fn repeats(first: &Note, second: &Note) -> bool {
    let key = |note: &Note| (note.player(), note.oversight());
    first.oversight().is_some()
        && key(first) == key(second)
        && first.best_moves == second.best_moves
}
