//! The rules of Pop Out against a naive reference and published counts.

use std::collections::BTreeSet;

use super::*;
use crate::testing::{game_on, pop_out};
use crate::util::rng::SeededRng;

type Stacks = Vec<Vec<Disc>>;

/// Pop Out with a copy of every position, and a scan of the whole board after each move.
struct Naive {
    shape: Shape,
    positions: Vec<Stacks>,
}

impl Naive {
    fn stacks(&self) -> &Stacks {
        self.positions.last().unwrap()
    }

    fn turn(&self) -> Disc {
        [Disc::Yellow, Disc::Red][self.positions.len() % 2]
    }

    fn moves(&self) -> Vec<Move> {
        let each = || self.stacks().iter().zip(self.shape.each_column());
        let open = each().filter(|(stack, _)| stack.len() < self.shape.rows());
        let mut moves: Vec<Move> = open.map(|(_, column)| Move::Drop(column)).collect();
        let is_full = moves.is_empty();
        let own = each().filter(|(stack, _)| stack.first() == Some(&self.turn()));
        moves.extend(own.map(|(_, column)| Move::Pop(column)));
        moves.extend((is_full && !moves.is_empty()).then_some(Move::Tie));
        moves
    }

    fn line_cells(&self, disc: Disc) -> BTreeSet<Cell> {
        let holds = |cell: &Cell| self.stacks()[cell.column.index()].get(cell.row) == Some(&disc);
        let mut found = BTreeSet::new();
        for start in self.shape.each_cell() {
            for direction in Direction::ALL {
                let steps = 0..self.shape.connect() as isize;
                let window = steps.map(|step| self.shape.step(start, direction, step));
                let window: Option<Vec<Cell>> = window.collect();
                found.extend(window.filter(|it| it.iter().all(holds)).unwrap_or_default());
            }
        }
        found
    }

    fn make(&mut self, played: Move) -> Option<Ending> {
        let (mover, mut stacks) = (self.turn(), self.stacks().clone());
        match played {
            Move::Drop(column) => stacks[column.index()].push(mover),
            Move::Pop(column) => drop(stacks[column.index()].remove(0)),
            Move::Tie => {}
        }
        self.positions.push(stacks.clone());
        let same_turn = self.positions.iter().rev().step_by(2);
        let has_line = |&side: &Disc| !self.line_cells(side).is_empty();
        match [mover, mover.other()].into_iter().find(has_line) {
            Some(side) => Some(Ending::Line(side)),
            None if played == Move::Tie => Some(Ending::FullBoard),
            None if same_turn.filter(|&it| *it == stacks).count() == 3 => Some(Ending::Repetition),
            None if self.positions.len() > self.shape.max_moves() => Some(Ending::MoveLimit),
            None => self.moves().is_empty().then_some(Ending::FullBoard),
        }
    }
}

/// What ended a game: its ending, and what kind of move led there.
fn kind(naive: &Naive, played: Move, ending: Ending) -> &'static str {
    let loser_has_line = |winner: Disc| !naive.line_cells(winner.other()).is_empty();
    match (played, ending) {
        (Move::Pop(_), Ending::Line(side)) if loser_has_line(side) => "two lines",
        (Move::Pop(_), Ending::Line(side)) if side == naive.turn() => "a losing pop",
        (Move::Pop(_), Ending::Line(_)) => "a winning pop",
        (_, Ending::Line(_)) => "a winning drop",
        (Move::Tie, _) => "a tie taken",
        (_, Ending::Repetition) => "a repetition",
        _ => "no pop",
    }
}

#[test]
fn seeded_games_with_undos_match_the_reference() {
    let (mut rng, mut kinds) = (SeededRng::new(1), BTreeSet::new());
    for _ in 0..3000 {
        let shape = pop_out(1 + rng.below(6), 1 + rng.below(5), 2 + rng.below(4));
        let positions = vec![vec![Vec::new(); shape.columns()]];
        let (mut game, mut naive) = (Game::new(shape), Naive { shape, positions });
        loop {
            assert_eq!(
                Vec::from_iter(game.legal_moves()),
                naive.moves(),
                "{game:?}"
            );
            let (before, played) = (game.clone(), rng.pick(&naive.moves()).unwrap());
            game.play(played).unwrap();
            let ending = naive.make(played);
            assert_eq!(Ending::of(&game, None), ending, "{game:?}");
            if rng.below(5) == 0 {
                naive.positions.pop();
                assert_eq!((game.undo(), &game), (Some(played), &before));
            } else if let Some(ending) = ending {
                let cells = ending.winner().map(|side| naive.line_cells(side));
                let marked = BTreeSet::from_iter(game.winning_lines().into_iter().flatten());
                assert_eq!(marked, cells.unwrap_or_default());
                kinds.insert(kind(&naive, played, ending));
                break;
            }
        }
    }
    assert_eq!(kinds.len(), 7, "{kinds:?}");
}

/// The sequences of exactly `depth` more moves. No position can stand three times in seven.
fn count(game: &mut Game, depth: usize) -> usize {
    let moves = Vec::from_iter(game.legal_moves());
    if depth == 1 {
        return moves.len();
    }
    let mut below = |played| {
        game.play(played).unwrap();
        let found = count(game, depth - 1);
        game.undo();
        found
    };
    moves.into_iter().map(&mut below).sum()
}

#[test]
fn the_numbers_of_sequences_are_the_known_ones() {
    let mut game = Game::new(pop_out(7, 6, 4));
    let counts = Vec::from_iter((1..=7).map(|depth| count(&mut game, depth)));
    assert_eq!(counts, [7, 49, 392, 3087, 26320, 220_626, 1_965_614]);
}

#[test]
fn the_empty_board_counts_towards_a_repetition() {
    let mut game = game_on(pop_out(7, 6, 4), "12p1p212p1");
    assert_eq!(game.outcome(), None);
    game.play(Move::Pop(Column::at(1))).unwrap();
    assert_eq!(Ending::of(&game, None), Some(Ending::Repetition));
}

#[test]
fn a_game_ends_at_the_limit_on_its_length() {
    let (mut rng, mut game) = (SeededRng::new(2), Game::new(pop_out(9, 9, 10)));
    while game.outcome().is_none() {
        let pops = Vec::from_iter(game.legal_moves().filter(|it| matches!(it, Move::Pop(_))));
        let all = Vec::from_iter(game.legal_moves());
        let is_crowded = game.open_columns().count() < 7 && !pops.is_empty();
        game.play(rng.pick(if is_crowded { &pops } else { &all }).unwrap())
            .unwrap();
    }
    assert_eq!(
        (game.ply(), Ending::of(&game, None)),
        (1081, Some(Ending::MoveLimit))
    );
}

#[test]
fn the_standard_rules_have_no_pop_and_no_tie_to_take() {
    let mut game = game_on(Shape::STANDARD, "44");
    for played in [Move::Pop(Column::at(3)), Move::Tie] {
        assert_eq!(game.play(played), Err(MoveError::NotPopOut));
    }
}
