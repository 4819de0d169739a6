//! Finds a player's accuracy and proven errors in a game of a match.

use crate::coach::{Judge, Mistake, Tally};
use crate::engine::{Cancel, Forecast, Limits, Memory, Score, Solver};
use crate::rules::{Disc, Game, Move, Outcome};

/// The solver's work for one player's moves in a standard game on a board other than 7x6.
const GAME_WORK: u64 = 1_500_000;
/// The solver's nodes for one position of Pop Out.
const POP_OUT_NODES: u64 = 30_000;
/// The size of its table, in mebibytes.
const POP_OUT_MIB: usize = 16;

/// What is wrong with a move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fault {
    /// Another move would have won at once.
    MissedWin,
    /// The opponent can now win at once, which another move would have prevented.
    MissedDefence,
    GaveAwayWin,
    GaveAwayDraw,
}

/// A move that overlooks a win in one, or is proven to give away a win or a draw.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ProvenError {
    /// The game up to and with the move.
    pub game: Game,
    /// How many moves of the winner ahead lay the win that it missed or allowed. The fewer, the plainer.
    pub depth: usize,
    pub fault: Fault,
    /// The moves that are proven not to have that fault.
    pub better: Vec<Move>,
}

/// What is proven of one player's moves.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Verdicts {
    pub tally: Tally,
    pub errors: Vec<ProvenError>,
}

/// Judges by a fixed amount of work, so that a game gets the same verdicts on any machine and in any order.
pub struct MatchJudge(Judge);

impl Default for MatchJudge {
    fn default() -> Self {
        Self(Judge::with_game_work(GAME_WORK))
    }
}

impl MatchJudge {
    /// Judges the moves of `side` after the first `given`; `None` if cancelled.
    pub fn judge(
        &mut self,
        game: &Game,
        given: usize,
        side: Disc,
        cancel: &Cancel,
    ) -> Option<Verdicts> {
        // Where no line fits, no move can matter.
        if !game.shape().has_lines() {
            return Some(Verdicts::default());
        }
        let mut verdicts = match game.shape().has_pops() {
            true => self.judge_pop_out(game, given, side, cancel)?,
            false => self.judge_standard(game, given, side, cancel)?,
        };
        verdicts.errors.splice(..0, oversights(game, given, side));
        Some(verdicts)
    }

    /// What the solver proves of a standard game.
    fn judge_standard(
        &mut self,
        game: &Game,
        given: usize,
        side: Disc,
        cancel: &Cancel,
    ) -> Option<Verdicts> {
        let judgement = self.0.judge(game, given, Some(side), cancel)?;
        Some(Verdicts {
            tally: judgement.tally,
            errors: judgement
                .mistakes
                .iter()
                .filter_map(ProvenError::of)
                .collect(),
        })
    }

    /// The same in Pop Out, from the values that a short search proves.
    fn judge_pop_out(
        &mut self,
        game: &Game,
        given: usize,
        side: Disc,
        cancel: &Cancel,
    ) -> Option<Verdicts> {
        let memory = Memory::from_mib(POP_OUT_MIB).unwrap_or_default();
        let mut solver = Solver::new().with_memory(memory);
        let limits = Limits::none().with_nodes(POP_OUT_NODES).with_cancel(cancel);
        let (mut position, mut verdicts) = (game.clone(), Verdicts::default());
        while position.ply() > given && !cancel.is_cancelled() {
            let played = position.undo()?;
            if position.turn() == side {
                let all = solver.analyse(&position, &limits).into_iter().flatten();
                let proven =
                    Vec::from_iter(all.filter_map(|(it, value)| Some((it, value.exact()?))));
                verdicts.count(&position, played, &proven);
            }
        }
        (!cancel.is_cancelled()).then_some(verdicts)
    }
}

impl Verdicts {
    /// Counts the move `played` in `game`, if it is among the `proven`, and those differ in their result.
    fn count(&mut self, game: &Game, played: Move, proven: &[(Move, Score)]) -> Option<()> {
        let own = proven.iter().find(|it| it.0 == played)?.1;
        let best = proven.iter().map(|it| it.1).max()?;
        proven
            .iter()
            .find(|it| it.1.value().signum() < best.value().signum())?;
        self.tally.choices += 1;
        if own.value().signum() == best.value().signum() {
            self.tally.kept += 1;
            return Some(());
        }
        let length = |score: Score| match score.forecast(game) {
            Forecast::Win(moves) | Forecast::Loss(moves) => Some(moves),
            Forecast::Draw => None,
        };
        let keeping = proven
            .iter()
            .filter(|it| it.1.value().signum() == best.value().signum());
        self.errors.push(ProvenError {
            game: game.after(played).ok()?,
            depth: [best, own].into_iter().filter_map(length).min()?,
            fault: Fault::giving_away(best > Score::DRAW),
            better: keeping.map(|it| it.0).collect(),
        });
        Some(())
    }
}

impl ProvenError {
    /// The error that the judge found.
    fn of(mistake: &Mistake) -> Option<Self> {
        Some(Self {
            game: mistake.game.after(mistake.played).ok()?,
            depth: mistake.depth,
            fault: Fault::giving_away(mistake.was_winning),
            better: mistake.accepted.iter().copied().map(Move::Drop).collect(),
        })
    }
}

impl Fault {
    /// That of a move that worsens a win, or else a draw.
    const fn giving_away(was_winning: bool) -> Self {
        if was_winning {
            Self::GaveAwayWin
        } else {
            Self::GaveAwayDraw
        }
    }
}

/// The wins in one that `side` missed or allowed after the first `given` moves, in a lost position too.
fn oversights(game: &Game, given: usize, side: Disc) -> Vec<ProvenError> {
    let (mut position, mut errors) = (game.clone(), Vec::new());
    while position.ply() > given
        && let Some(played) = position.undo()
    {
        if position.turn() == side
            && let Some((fault, better)) = oversight(&mut position, played)
        {
            let game = game.opening(position.ply() + 1);
            errors.push(ProvenError {
                game,
                depth: 1,
                fault,
                better,
            });
        }
    }
    errors
}

/// What `played` overlooks in `game`, and the moves that do not.
fn oversight(game: &mut Game, played: Move) -> Option<(Fault, Vec<Move>)> {
    let (wins, mover) = (winning_moves(game), game.turn());
    if !wins.is_empty() {
        return (!wins.contains(&played)).then_some((Fault::MissedWin, wins));
    }
    let moves = Vec::from_iter(game.legal_moves());
    let mut is_safe = |tried: &Move| {
        let holds = |next: &mut Game| {
            next.outcome() != Some(Outcome::Win(mover.other())) && winning_moves(next).is_empty()
        };
        game.peek(*tried, holds) == Some(true)
    };
    (!is_safe(&played)).then_some(())?;
    let safe = Vec::from_iter(moves.into_iter().filter(is_safe));
    (!safe.is_empty()).then_some((Fault::MissedDefence, safe))
}

/// The moves that win `game` at once.
fn winning_moves(game: &mut Game) -> Vec<Move> {
    let mut moves = Vec::from_iter(game.legal_moves());
    moves.retain(|&tried| game.is_winning_move(tried));
    moves
}
