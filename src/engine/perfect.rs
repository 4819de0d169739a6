//! The `perfect` level: a proven best move where there is time for one, and else the best estimate.

use std::time::{Duration, Instant};

use super::book::FULL_DISCS;
use super::estimate::Effort;
use super::strategy::{self, Turn};
use super::{Bounds, Choice, Goal, Limits, Score};
use crate::rules::{Move, Shape};

/// With more cells free than this, and beyond the book, a reply is judged only to the horizon.
const EXACT_REPLIES_FREE: usize = 26;
/// How many discs ahead a reply is then followed.
const HORIZON: usize = 14;
/// With a shorter allowance than this, the model gets less than its full work.
const MODEL_ALLOWANCE: Duration = Duration::from_millis(1500);

/// The search by which moves are ordered where the model does not serve.
const RANKING: Effort = Effort {
    margin: Some(0),
    ..Effort::deep(strategy::MAX_WORK)
};

/// One turn of the `perfect` level.
pub(super) struct Perfect<'a>(pub Turn<'a>);

impl Perfect<'_> {
    /// The move; `None` if the game is over or the search was cancelled.
    ///
    /// On the standard board `time` does not apply, and only a clock's `allowance` limits the proof.
    pub fn choose(mut self, time: Duration, allowance: Duration) -> Option<Choice> {
        let started = Instant::now();
        let time = match self.0.game.shape() {
            Shape::STANDARD => allowance,
            shape if shape.has_pops() => return self.among_ranked(time.min(allowance)),
            _ => time.min(allowance),
        };
        let (score_by, move_by) = (started.checked_add(time / 5 * 3), started.checked_add(time));
        if let [only] = unbeaten(&self.bounds(self.limits(None).with_nodes(0)))[..] {
            return Some(Choice::new(only, true));
        }
        if let Some(played) = self.prove(score_by, move_by) {
            return Some(Choice::new(played, true));
        }
        let share = allowance.div_duration_f64(MODEL_ALLOWANCE).min(1.0);
        let work = (share * strategy::MAX_WORK as f64) as usize;
        let ranked = self.0.ranked_by_model(work)?;
        let bounds = self.bounds(self.limits(move_by));
        best_candidate(&bounds, &ranked)
    }

    /// The move where a draw may never be proven: the moves are ranked first, and then told apart for `time`.
    fn among_ranked(mut self, time: Duration) -> Option<Choice> {
        // The last fifth is for a search that stops late, so that the answer comes within the time.
        let deadline = Instant::now().checked_add(time / 5 * 4);
        let ranked = self.0.ranked(RANKING, &self.0.cancel.after(time / 3))?;
        let (limits, Turn { game, solver, .. }) = (self.limits(deadline), self.0);
        let bounds = solver.narrow_moves(game, &ranked, Goal::BestMove, &limits);
        best_candidate(&bounds.unwrap_or_default(), &ranked)
    }

    /// A best move, if the score is proven by `score_by` and the move by `move_by`.
    fn prove(&mut self, score_by: Option<Instant>, move_by: Option<Instant>) -> Option<Move> {
        let game = self.0.game;
        let score = self.0.solver.solve(game, &self.limits(score_by)).ok()?;
        let mut moves: Vec<Move> = game.legal_moves().collect();
        self.0.rng.shuffle(&mut moves);
        let mut best = Vec::new();
        for played in moves {
            let limits = self.limits(move_by);
            match self.0.solver.move_reaches(game, played, score, &limits) {
                // Every best move of a won game wins equally fast, so the first will do.
                Ok(true) if score > Score::DRAW => return Some(played),
                Ok(true) => best.push(played),
                Ok(false) => {}
                Err(_) => return best.first().copied(),
            }
        }
        if best.len() > 1 {
            let mut replies = |played| self.right_replies(played, score, move_by);
            best.sort_by_cached_key(|&played| replies(played).unwrap_or(usize::MAX));
        }
        best.first().copied()
    }

    /// How many replies to `played` keep the other side's win or draw, if that is proven `by` then; `score` is ours.
    fn right_replies(&mut self, played: Move, score: Score, by: Option<Instant>) -> Option<usize> {
        let game = self.0.game.after(played).ok()?;
        let (shape, discs) = (game.shape(), game.ply());
        let free = shape.cells() - discs;
        let in_book = shape == Shape::STANDARD && discs < FULL_DISCS;
        let needed = match in_book || free <= EXACT_REPLIES_FREE {
            true => Score(i32::from(score < Score::DRAW)),
            false => Score(-((free - HORIZON) as i32 / 2)),
        };
        let mut right = 0;
        for reply in game.legal_moves() {
            let limits = self.limits(by);
            let is_right = self.0.solver.move_reaches(&game, reply, needed, &limits);
            right += usize::from(is_right.ok()?);
        }
        Some(right)
    }

    /// What can be proven of each move within `limits`; nothing, if there is no memory for it.
    fn bounds(&mut self, limits: Limits) -> Vec<(Move, Bounds)> {
        let all = self.0.solver.analyse(self.0.game, &limits);
        all.unwrap_or_default()
    }

    /// Limits that end at a cancel, and at `deadline` if there is one.
    fn limits(&self, deadline: Option<Instant>) -> Limits {
        let left = deadline.map(|end| end.saturating_duration_since(Instant::now()));
        left.into_iter()
            .fold(Limits::none().with_cancel(self.0.cancel), Limits::with_time)
    }
}

/// The moves that no other is proven to beat.
fn unbeaten(bounds: &[(Move, Bounds)]) -> Vec<Move> {
    let best_lower = bounds.iter().map(|(_, bounds)| bounds.lower()).max();
    let open = bounds
        .iter()
        .filter(|(_, bounds)| Some(bounds.upper()) >= best_lower);
    open.map(|&(played, _)| played).collect()
}

/// The fastest proven win, or else the first of `ranked` that is not proven worse.
fn best_candidate(bounds: &[(Move, Bounds)], ranked: &[Move]) -> Option<Choice> {
    let of = |played| Some(bounds.iter().find(|pair| pair.0 == played)?.1);
    let open = unbeaten(bounds);
    let rank = |&played: &Move| {
        of(played).map(|known| {
            let win = known.lower().max(Score::DRAW);
            let loss = known.upper().min(Score::DRAW);
            (win, open.contains(&played), loss)
        })
    };
    let played = ranked.iter().copied().rev().max_by_key(rank)?;
    let others = bounds.iter().filter(|pair| pair.0 != played);
    let best_other = others.map(|pair| pair.1.upper()).max();
    let is_proven = of(played).is_some_and(|known| Some(known.lower()) >= best_other);
    Some(Choice::new(played, is_proven))
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;
    use crate::engine::{Cancel, Engine, Level, Opponent, Solver};
    use crate::rules::Game;
    use crate::testing::{game, game_on, random_game, shape};
    use crate::util::rng::SeededRng;

    fn choose(engine: &mut Engine, game: &Game, seed: u64) -> Choice {
        let opponent = Opponent::new(Level::Perfect, seed).with_time(Duration::from_secs(60));
        engine.choose(game, opponent, &Cancel::new()).unwrap()
    }

    fn scores(solver: &mut Solver, game: &Game) -> Vec<(Move, Score)> {
        let columns = solver.analyse(game, &Limits::none()).unwrap().into_iter();
        columns
            .map(|(column, bounds)| (column, bounds.exact().unwrap()))
            .collect()
    }

    #[test]
    fn its_move_is_a_best_one_and_leaves_the_fewest_right_replies() {
        let (mut rng, mut engine, mut solver) = (SeededRng::new(4), Engine::new(), Solver::new());
        let mut cases_with_a_choice = 0;
        for (shape, discs) in [
            (Shape::STANDARD, 22),
            (shape(5, 4, 4), 4),
            (shape(6, 4, 3), 6),
        ] {
            for seed in 0..60 {
                let game = random_game(shape, discs + rng.below(4), &mut rng);
                let all = scores(&mut solver, &game);
                let top = all.iter().map(|pair| pair.1).max().unwrap();
                let choice = choose(&mut engine, &game, seed);
                assert!(
                    choice.is_proven() && all.contains(&(choice.played(), top)),
                    "{game:?}"
                );
                let mut right = |column| {
                    let keeps =
                        |pair: &&(Move, Score)| pair.1.value().signum() == -top.value().signum();
                    scores(&mut solver, &game.after(column).unwrap())
                        .iter()
                        .filter(keeps)
                        .count()
                };
                if top <= Score::DRAW {
                    let best = all.iter().filter(|pair| pair.1 == top);
                    let counts: BTreeSet<usize> = best.map(|pair| right(pair.0)).collect();
                    assert_eq!(Some(&right(choice.played())), counts.first(), "{game:?}");
                    cases_with_a_choice += usize::from(counts.len() > 1);
                }
            }
        }
        assert!(cases_with_a_choice > 10, "{cases_with_a_choice}");
    }

    #[test]
    fn the_seed_decides_among_equal_wins() {
        let mut engine = Engine::new();
        let mut number = |seed| choose(&mut engine, &game("4455"), seed).column().number();
        assert_eq!(
            (0..20).map(&mut number).collect::<BTreeSet<_>>(),
            [3, 6].into()
        );
        assert_eq!(number(7), number(7));
    }

    #[test]
    fn on_the_largest_board_it_tells_a_proof_from_an_estimate() {
        let (largest, mut engine) = (shape(99, 99, 4), Engine::new());
        let hurried = Opponent::new(Level::Perfect, 1).with_time(Duration::from_millis(50));
        let opening = engine.choose(&game_on(largest, "50"), hurried, &Cancel::new());
        assert!(!opening.unwrap().is_proven());
        let block = choose(&mut engine, &game_on(largest, "9,1,9,1,9"), 1);
        assert_eq!((block.column().number(), block.is_proven()), (9, true));
        let fork = choose(&mut engine, &game_on(largest, "50,50,51,51"), 1);
        assert!(fork.is_proven() && [49, 52].contains(&fork.column().number()));
    }
}
