//! The `perfect` level: a proven best move where there is time for one, and else the best estimate.

use std::time::{Duration, Instant};

use super::book::FULL_DISCS;
use super::estimate::Effort;
use super::style;
use super::{Bounds, Cancel, Choice, Limits, Score, SolveError, Solver};
use crate::rng::Dice;
use crate::rules::{Column, Game, Shape};

/// With more cells free than this, and beyond the book, a reply is judged only to the horizon.
const EXACT_REPLIES_FREE: usize = 26;
/// How many discs ahead a reply is then followed.
const HORIZON: usize = 14;

/// One move in the making.
pub(super) struct Perfect<'a> {
    pub solver: &'a mut Solver,
    pub game: &'a Game,
    pub dice: &'a mut Dice,
    pub cancel: &'a Cancel,
}

impl Perfect<'_> {
    /// The move; `None` if the game is over or the search was cancelled.
    ///
    /// On the standard board the proof takes as long as it needs, and `time` does not apply.
    pub fn choose(mut self, effort: Effort, time: Duration) -> Option<Choice> {
        let started = Instant::now();
        let (score_by, move_by) = (started.checked_add(time / 5 * 3), started.checked_add(time));
        let timed = self.game.shape() != Shape::STANDARD;
        if let [only] = unbeaten(&self.bounds(self.limits(None).with_nodes(0)))[..] {
            return Some(Choice::proven(only));
        }
        if let Ok(Some(column)) = self.prove(score_by.filter(|_| timed), move_by.filter(|_| timed))
        {
            return Some(Choice::proven(column));
        }
        let guess = self.estimates(effort)?;
        let bounds = self.bounds(self.limits(move_by));
        most_promising(&bounds, &guess)
    }

    /// A best move, if the score is proven by `first` and the move by `second`.
    fn prove(
        &mut self,
        first: Option<Instant>,
        second: Option<Instant>,
    ) -> Result<Option<Column>, SolveError> {
        let score = self.solver.solve(self.game, &self.limits(first))?;
        let mut columns: Vec<Column> = self.game.legal_moves().collect();
        self.dice.shuffle(&mut columns);
        let mut best = Vec::new();
        for column in columns {
            match self.is_worth(self.game, column, score, second) {
                // Every best move of a won game wins equally fast, so the first will do.
                Ok(true) if score > Score::DRAW => return Ok(Some(column)),
                Ok(true) => best.push(column),
                Ok(false) => {}
                Err(stop) => return best.first().copied().map(Some).ok_or(stop),
            }
        }
        if best.len() > 1 {
            best.sort_by_cached_key(|&column| {
                self.right_answers(column, score, second)
                    .unwrap_or(usize::MAX)
            });
        }
        Ok(best.first().copied())
    }

    /// How many replies to `column` keep the other side's win or draw; `score` is ours.
    fn right_answers(
        &mut self,
        column: Column,
        score: Score,
        by: Option<Instant>,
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
            right += usize::from(self.is_worth(&game, reply, needed, by)?);
        }
        Ok(right)
    }

    /// Whether `column` gets the side to move in `game` at least `score`.
    fn is_worth(
        &mut self,
        game: &Game,
        column: Column,
        score: Score,
        by: Option<Instant>,
    ) -> Result<bool, SolveError> {
        self.solver
            .column_reaches(game, column, score, &self.limits(by))
    }

    /// What can be proven of each column within `limits`; nothing, if there is no memory for it.
    fn bounds(&mut self, limits: Limits) -> Vec<(Column, Bounds)> {
        self.solver.analyse(self.game, &limits).unwrap_or_default()
    }

    /// The columns by their estimates, best first.
    fn estimates(&mut self, effort: Effort) -> Option<Vec<Column>> {
        style::preferences(self.game, effort, self.dice, self.cancel)
    }

    /// Limits that end at a cancel, and at the time `by` if there is one.
    fn limits(&self, by: Option<Instant>) -> Limits {
        let left = by.map(|end| end.saturating_duration_since(Instant::now()));
        left.into_iter()
            .fold(Limits::none().with_cancel(self.cancel), Limits::with_time)
    }
}

/// The columns that no other is proven to beat.
fn unbeaten(bounds: &[(Column, Bounds)]) -> Vec<Column> {
    let secured = bounds.iter().map(|(_, bounds)| bounds.lower()).max();
    let open = bounds
        .iter()
        .filter(|(_, bounds)| Some(bounds.upper()) >= secured);
    open.map(|&(column, _)| column).collect()
}

/// The fastest proven win, or else the first of `guess` that the bounds leave in the running.
fn most_promising(bounds: &[(Column, Bounds)], guess: &[Column]) -> Option<Choice> {
    let of = |column| {
        bounds
            .iter()
            .find(|pair| pair.0 == column)
            .map(|pair| pair.1)
    };
    let open = unbeaten(bounds);
    let hope = |&column: &Column| {
        of(column).map(|known| {
            let (win, loss) = (
                known.lower().max(Score::DRAW),
                known.upper().min(Score::DRAW),
            );
            (win, open.contains(&column), loss)
        })
    };
    let column = guess.iter().copied().rev().max_by_key(hope)?;
    let rivals = bounds.iter().filter(|pair| pair.0 != column);
    let ceiling = rivals.map(|pair| pair.1.upper()).max();
    Some(match of(column) {
        Some(known) if Some(known.lower()) >= ceiling => Choice::proven(column),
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
    fn its_move_is_a_best_one_and_leaves_the_fewest_right_answers() {
        let (mut dice, mut engine, mut solver) = (Dice::new(4), Engine::new(), Solver::new());
        let mut choices_of_trap = 0;
        for (shape, discs) in [
            (Shape::STANDARD, 22),
            (shape(5, 4, 4), 4),
            (shape(6, 4, 3), 6),
        ] {
            for seed in 0..60 {
                let game = random_game(shape, discs + dice.below(4), &mut dice);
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
                    choices_of_trap += usize::from(counts.len() > 1);
                }
            }
        }
        assert!(choices_of_trap > 10, "{choices_of_trap}");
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
