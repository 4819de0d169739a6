//! The board against a recount, and the search against plain minimax over the rules.

use super::evaluation::{WindowValues, win_value};
use super::search::Searchable;
use super::*;
use crate::engine::Cancel;
use crate::engine::board::windows::{Window, row_owner};
use crate::rules::{Cell, Direction, Disc, Game, Move, Outcome};
use crate::testing::{game, random_game, shape};
use crate::util::rng::SeededRng;

const THOROUGH: Effort = Effort {
    depth: u8::MAX,
    work: 10_000_000,
    breadth: 99,
    plans_endgame: true,
    margin: None,
};

fn any_game(rng: &mut SeededRng) -> Game {
    let shape = shape(1 + rng.below(11), 1 + rng.below(11), 2 + rng.below(6));
    random_game(shape, rng.below(shape.cells()), rng)
}

/// An unfinished game with at most `free` empty cells.
fn ending(free: usize, rng: &mut SeededRng) -> Game {
    loop {
        let shape = shape(2 + rng.below(6), 2 + rng.below(5), 3 + rng.below(3));
        let game = random_game(shape, shape.cells().saturating_sub(free), rng);
        if game.ply() + free >= shape.cells() {
            return game;
        }
    }
}

fn cells(game: &Game) -> impl Iterator<Item = Cell> {
    let stack = |column| (0..game.shape().rows()).map(move |row| Cell { column, row });
    game.shape().each_column().flat_map(stack)
}

/// What one window adds to Red's lead, found by filling it afresh.
fn recount(game: &Game, start: Cell, direction: Direction) -> Option<Value> {
    let shape = game.shape();
    let values = WindowValues::new(shape);
    let weight = [Disc::Red, Disc::Yellow].map(|side| match direction {
        Direction::Up => 1,
        Direction::Across if row_owner(shape, start.row) == side => 5,
        _ => 3,
    });
    let (discs, empty_cells) = ([0; 2], 0);
    let (mut window, mut lead) = (
        Window {
            discs,
            first: 0,
            weight,
            empty_cells,
        },
        0,
    );
    for steps in 0..shape.connect() as isize {
        if let Some(disc) = game.grid().get(shape.step(start, direction, steps)?) {
            lead += values.gain(&window, disc) * if disc == Disc::Red { 1 } else { -1 };
            window.discs[disc as usize] += 1;
        }
    }
    Some(lead)
}

/// The exact value of the move just played, for the side that played it.
fn minimax(game: &mut Game) -> Value {
    match game.outcome() {
        Some(Outcome::Win(_)) => return win_value(game.ply()),
        Some(Outcome::Tie) => return 0,
        None => {}
    }
    let columns: Vec<_> = game.open_columns().collect();
    let replies = columns.into_iter().map(|column| {
        game.play(column).unwrap();
        let value = minimax(game);
        game.undo();
        value
    });
    -replies.max().unwrap()
}

#[test]
fn the_board_equals_a_recount() {
    let mut rng = SeededRng::new(1);
    for _ in 0..400 {
        let game = any_game(&mut rng);
        let position = EstimatePosition::of(&game);
        let board = &position.board;
        let windows =
            cells(&game).flat_map(|cell| Direction::ALL.map(|direction| (cell, direction)));
        let leads = windows.filter_map(|(cell, direction)| recount(&game, cell, direction));
        let sign = if game.turn() == Disc::Red { 1 } else { -1 };
        assert_eq!(position.value, sign * leads.sum::<Value>(), "{game:?}");
        for cell in cells(&game).filter(|&cell| game.grid().get(cell).is_none()) {
            let column = cell.column.index();
            let above = cell.row - board.height(column);
            for side in [Disc::Red, Disc::Yellow] {
                let wins = game.grid().completes_line(cell, side);
                assert_eq!(board.threats(side, column) >> above & 1 == 1, wins);
                assert_eq!(
                    board.threat_directions(side, column, above).count() > 0,
                    wins
                );
            }
        }
    }
}

#[test]
fn undo_restores_every_earlier_board() {
    let mut rng = SeededRng::new(2);
    for _ in 0..60 {
        let mut game = any_game(&mut rng);
        let mut position = EstimatePosition::of(&game);
        while let Some(Move::Drop(column)) = game.undo() {
            position.undo(column.index());
            assert_eq!(position, EstimatePosition::of(&game));
        }
    }
}

#[test]
fn a_search_to_the_end_agrees_with_minimax_on_every_column() {
    let mut rng = SeededRng::new(3);
    for _ in 0..300 {
        let mut game = ending(9, &mut rng);
        let ratings = rate(&game, THOROUGH, &Cancel::new()).unwrap();
        assert_eq!(ratings.len(), game.open_columns().count());
        for rating in ratings {
            game.play(rating.0).unwrap();
            assert_eq!(rating.1.signum(), minimax(&mut game).signum(), "{game:?}");
            game.undo();
        }
    }
}

#[test]
fn a_margin_keeps_the_values_of_the_columns_within_it() {
    let mut rng = SeededRng::new(4);
    for _ in 0..200 {
        let game = random_game(shape(7, 6, 4), rng.below(8), &mut rng);
        let [all, few] = [None, Some(30)].map(|margin| {
            let (depth, cancel) = (2, Cancel::new());
            let ratings = rate(
                &game,
                Effort {
                    depth,
                    margin,
                    ..THOROUGH
                },
                &cancel,
            )
            .unwrap();
            ratings[..count_within(&ratings, Some(30))].to_vec()
        });
        let forced = few.len() == 1 && few[0].0 == all[0].0;
        assert!(all == few || forced || is_decisive(all[0].1), "{game:?}");
    }
}

#[test]
fn every_column_is_rated_even_with_no_budget() {
    let effort = Effort {
        work: 0,
        ..THOROUGH
    };
    let ratings = rate(&game("444444"), effort, &Cancel::new()).unwrap();
    assert_eq!(ratings.len(), 6);
}

#[test]
fn a_raised_flag_stops_a_search_that_has_no_budget() {
    let (cancel, work) = (Cancel::new(), usize::MAX);
    let game = Game::new(shape(30, 30, 6));
    std::thread::scope(|scope| {
        let search = scope.spawn(|| rate(&game, Effort { work, ..THOROUGH }, &cancel));
        std::thread::sleep(std::time::Duration::from_millis(20));
        cancel.cancel();
        assert_eq!(search.join().unwrap(), None);
    });
}
