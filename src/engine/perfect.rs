//! The `perfect` level: a proven best move where there is time for one, and else the best estimate.

use std::time::{Duration, Instant};

use super::book::FULL_DISCS;
use super::limits::{Cancel, Limits};
use super::opponent::Choice;
use super::solver::score::{Bounds, Score};
use super::solver::{SolveError, Solver};
use super::strategy;
use crate::rules::{Column, Game, Shape};
use crate::util::rng::SeededRng;

/// With more cells free than this, and beyond the book, a reply is judged only to the horizon.
const EXACT_REPLIES_FREE: usize = 26;
/// How many discs ahead a reply is then followed.
const HORIZON: usize = 14;
/// With a shorter allowance than this, the model gets less than its full work.
const MODEL_ALLOWANCE: Duration = Duration::from_millis(1500);

/// What the `perfect` level needs to choose one move.
pub(super) struct Perfect<'a> {
    pub solver: &'a mut Solver,
    pub game: &'a Game,
    pub cancel: &'a Cancel,
}

impl Perfect<'_> {
    /// The move; `None` if the game is over or the search was cancelled.
    ///
    /// On the standard board `time` does not apply, and only a clock's `allowance` limits the proof.
    pub fn choose(
        mut self,
        time: Duration,
        allowance: Duration,
        rng: &mut SeededRng,
    ) -> Option<Choice> {
        let started = Instant::now();
        let time = match self.game.shape() {
            Shape::STANDARD => allowance,
            _ => time.min(allowance),
        };
        let (score_by, move_by) = (started.checked_add(time / 5 * 3), started.checked_add(time));
        if let [only] = unbeaten(&self.bounds(self.limits(None).with_nodes(0)))[..] {
            return Some(Choice::proven(only));
        }
        if let Ok(Some(column)) = self.prove(score_by, move_by, rng) {
            return Some(Choice::proven(column));
        }
        let share = allowance.div_duration_f64(MODEL_ALLOWANCE).min(1.0);
        let work = (share * strategy::MAX_WORK as f64) as usize;
        let ranked = strategy::ranked_by_model(self.game, work, rng, self.cancel)?;
        let bounds = self.bounds(self.limits(started.checked_add(time)));
        best_candidate(&bounds, &ranked)
    }

    /// A best move, if the score is proven by `score_by` and the move by `move_by`.
    fn prove(
        &mut self,
        score_by: Option<Instant>,
        move_by: Option<Instant>,
        rng: &mut SeededRng,
    ) -> Result<Option<Column>, SolveError> {
        let score = self.solver.solve(self.game, &self.limits(score_by))?;
        let mut columns: Vec<Column> = self.game.legal_moves().collect();
        rng.shuffle(&mut columns);
        let mut best = Vec::new();
        for column in columns {
            match self.column_reaches(self.game, column, score, move_by) {
                // Every best move of a won game wins equally fast, so the first will do.
                Ok(true) if score > Score::DRAW => return Ok(Some(column)),
                Ok(true) => best.push(column),
                Ok(false) => {}
                Err(stop) => return best.first().copied().map(Some).ok_or(stop),
            }
        }
        if best.len() > 1 {
            best.sort_by_cached_key(|&column| {
                self.right_replies(column, score, move_by)
                    .unwrap_or(usize::MAX)
            });
        }
        Ok(best.first().copied())
    }

    /// How many replies to `column` keep the other side's win or draw; `score` is ours.
    fn right_replies(
        &mut self,
        column: Column,
        score: Score,
        deadline: Option<Instant>,
    ) -> Result<usize, SolveError> {
        let game = self.game.after(column)?;
        let (shape, discs) = (game.shape(), game.moves().len());
        let free = shape.cells() - discs;
        let in_book = shape == Shape::STANDARD && discs < FULL_DISCS;
        let needed = match in_book || free <= EXACT_REPLIES_FREE {
            true => Score(i32::from(score < Score::DRAW)),
            false => Score(-((free - HORIZON) as i32 / 2)),
        };
        let mut right = 0;
        for reply in game.legal_moves() {
            right += usize::from(self.column_reaches(&game, reply, needed, deadline)?);
        }
        Ok(right)
    }

    /// Whether `column` gets the side to move in `game` at least `score`.
    fn column_reaches(
        &mut self,
        game: &Game,
        column: Column,
        score: Score,
        deadline: Option<Instant>,
    ) -> Result<bool, SolveError> {
        self.solver
            .column_reaches(game, column, score, &self.limits(deadline))
    }

    /// What can be proven of each column within `limits`; nothing, if there is no memory for it.
    fn bounds(&mut self, limits: Limits) -> Vec<(Column, Bounds)> {
        self.solver.analyse(self.game, &limits).unwrap_or_default()
    }

    /// Limits that end at a cancel, and at `deadline` if there is one.
    fn limits(&self, deadline: Option<Instant>) -> Limits {
        let left = deadline.map(|end| end.saturating_duration_since(Instant::now()));
        left.into_iter()
            .fold(Limits::none().with_cancel(self.cancel), Limits::with_time)
    }
}

/// The columns that no other is proven to beat.
fn unbeaten(bounds: &[(Column, Bounds)]) -> Vec<Column> {
    let best_lower = bounds.iter().map(|(_, bounds)| bounds.lower()).max();
    let open = bounds
        .iter()
        .filter(|(_, bounds)| Some(bounds.upper()) >= best_lower);
    open.map(|&(column, _)| column).collect()
}

/// The fastest proven win, or else the first of `ranked` that is not proven worse.
fn best_candidate(bounds: &[(Column, Bounds)], ranked: &[Column]) -> Option<Choice> {
    let of = |column| {
        bounds
            .iter()
            .find(|pair| pair.0 == column)
            .map(|pair| pair.1)
    };
    let open = unbeaten(bounds);
    let rank = |&column: &Column| {
        of(column).map(|known| {
            let (win, loss) = (
                known.lower().max(Score::DRAW),
                known.upper().min(Score::DRAW),
            );
            (win, open.contains(&column), loss)
        })
    };
    let column = ranked.iter().copied().rev().max_by_key(rank)?;
    let others = bounds.iter().filter(|pair| pair.0 != column);
    let best_other = others.map(|pair| pair.1.upper()).max();
    Some(match of(column) {
        Some(known) if Some(known.lower()) >= best_other => Choice::proven(column),
        _ => Choice::unproven(column),
    })
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;
    use crate::engine::{Engine, Level, Opponent};
    use crate::testing::{game, game_on, random_game, shape};

    fn choose(engine: &mut Engine, game: &Game, seed: u64) -> Choice {
        let opponent = Opponent::new(Level::Perfect, seed).with_time(Duration::from_secs(60));
        engine.choose(game, opponent, &Cancel::new()).unwrap()
    }

    fn scores(solver: &mut Solver, game: &Game) -> Vec<(Column, Score)> {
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
                    choice.is_proven() && all.contains(&(choice.column(), top)),
                    "{game:?}"
                );
                let mut right = |column| {
                    let keeps =
                        |pair: &&(Column, Score)| pair.1.value().signum() == -top.value().signum();
                    scores(&mut solver, &game.after(column).unwrap())
                        .iter()
                        .filter(keeps)
                        .count()
                };
                if top <= Score::DRAW {
                    let best = all.iter().filter(|pair| pair.1 == top);
                    let counts: BTreeSet<usize> = best.map(|pair| right(pair.0)).collect();
                    assert_eq!(Some(&right(choice.column())), counts.first(), "{game:?}");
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
