//! The weaker levels in Pop Out: they rate each move with no search, and miss some threats.

use std::cmp::Reverse;

use super::bits::{Bits, with_bits};
use super::board::Board;
use super::estimate::evaluate;
use crate::engine::heuristic::Heuristic;
use crate::rules::{Game, Move, Outcome};
use crate::util::rng::SeededRng;

/// A win in one that `heuristic` notices, or else the best-rated move that looks safe.
pub(in crate::engine) fn by_heuristic(
    game: &Game,
    heuristic: Heuristic,
    rng: &mut SeededRng,
) -> Option<Move> {
    let moves = heuristic.noticed(game.legal_moves().collect(), rng);
    let mut trial = game.clone();
    let looked_at = |it: &Move| heuristic.finds_every_win || moves.contains(it);
    let wins = game.legal_moves().filter(looked_at);
    let wins = Vec::from_iter(wins.filter(|&it| trial.is_winning_move(it)));
    if !wins.is_empty() {
        return rng.pick(&wins);
    }
    let ranked = ranked(game, moves, heuristic.noise, rng);
    let sight = Sight {
        heuristic,
        game,
        seed: rng.bits(),
    };
    let looks_safe = |&&it: &&Move| trial.peek(it, |next| sight.looks_safe(next, it)) == Some(true);
    ranked.iter().find(looks_safe).or(ranked.first()).copied()
}

/// The `moves` by their gains, highest first, with each gain raised by up to `noise` percent.
fn ranked(game: &Game, mut moves: Vec<Move>, noise: usize, rng: &mut SeededRng) -> Vec<Move> {
    rng.shuffle(&mut moves);
    let gains = with_bits!(game.shape(), gains(game, &moves));
    let noisy = |gain: i64| gain * (100 + rng.below(noise + 1)) as i64;
    let mut rated = Vec::from_iter(moves.into_iter().zip(gains.into_iter().map(noisy)));
    rated.sort_by_key(|&(_, gain)| Reverse(gain));
    rated.into_iter().map(|(played, _)| played).collect()
}

/// By how much each of `moves` raises the evaluation. A tie levels it, and so does going back.
fn gains<B: Bits>(game: &Game, moves: &[Move]) -> Vec<i64> {
    let board = Board::<B>::new(game.shape());
    let (position, seen) = (board.position(board.discs(game)), board.repeated(game, 1));
    let before = evaluate(&board, &position);
    let gain = |&played: &Move| {
        let next = board.id(played).map(|id| board.after(&position, id));
        let new = next.filter(|next| !board.is_among(next.discs, &seen));
        i64::from(new.map_or(0, |next| -evaluate(&board, &next)) - before)
    };
    moves.iter().map(gain).collect()
}

/// Which of the opponent's threats are seen on one turn of `game`.
struct Sight<'a> {
    heuristic: Heuristic,
    game: &'a Game,
    seed: u64,
}

impl Sight<'_> {
    /// Whether no loss is seen in `next`, which `played` has led to.
    fn looks_safe(&self, next: &mut Game, played: Move) -> bool {
        let loss = Some(Outcome::Win(next.turn()));
        let replies: Vec<Move> = next.legal_moves().collect();
        let is_seen_to_win = |reply| {
            let is_seen = |end: &mut Game| end.outcome() == loss && self.sees(played, reply, end);
            next.peek(reply, is_seen) == Some(true)
        };
        !replies.into_iter().any(is_seen_to_win) && next.outcome() != loss
    }

    /// Whether it sees that `reply` to `played` wins, as in `end`. A pop has the `overhead` chance.
    fn sees(&self, played: Move, reply: Move, end: &Game) -> bool {
        let Some(column) = reply.column() else {
            return false;
        };
        let is_pop = matches!(reply, Move::Pop(_));
        // The chances belong to the reply, so that one threat is seen after every move or after none.
        let mut rng = SeededRng::keyed(self.seed, [column.index() as u64, u64::from(is_pop)]);
        let mut seen = |hidden: bool, chance| rng.below(100) < chance || !hidden;
        let is_distant = Heuristic::is_distant(self.game, column);
        let is_overhead = is_pop || played.column() == Some(column);
        seen(true, self.heuristic.plain)
            && seen(end.is_won_on_diagonals(), self.heuristic.diagonal)
            && seen(is_distant, self.heuristic.distant)
            && seen(is_overhead, self.heuristic.overhead)
    }
}
