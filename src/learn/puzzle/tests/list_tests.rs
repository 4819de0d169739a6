//! Proves the built-in list again, by other code than the generator's.

use std::collections::HashSet;

use super::*;
use crate::engine::{Forecast, Limits, Score};
use crate::rules::Shape;
use crate::util::rng::SeededRng;

impl Oracle for Solver {
    fn wins(&mut self, game: &Game, discs: usize) -> bool {
        let in_time =
            |score: &Score| matches!(score.forecast(game), Forecast::Win(n) if n <= discs);
        let target = (1..=21).map(Score).find(in_time).unwrap();
        self.reaches(game, target, &Limits::none()).unwrap()
    }
}

/// Checks each turn: one move wins in time, and none sooner, so the reply before it was a longest.
fn prove(puzzle: &Puzzle, oracle: &mut impl Oracle) {
    let (mut game, line) = (puzzle.start().clone(), puzzle.line());
    let length = puzzle.length().unwrap();
    for (turn, discs) in puzzle.solution().chunks(2).zip((1..=length).rev()) {
        if discs > 1 {
            let winners = (game.open_columns()).filter(|&it| oracle.wins_by(&game, it, discs));
            assert_eq!(winners.collect::<Vec<_>>(), turn[..1], "{line}");
            assert!(!oracle.wins(&game, discs - 1), "{line}");
        }
        turn.iter().for_each(|&it| _ = game.play(it).unwrap());
    }
    assert_eq!(game.outcome(), Some(Outcome::Win(puzzle.start().turn())));
}

#[test]
fn the_solver_proves_every_puzzle() {
    let mut solver = solver();
    for (puzzle, _) in wins() {
        prove(puzzle, &mut solver);
    }
}

#[test]
fn in_every_defence_one_move_draws_and_the_others_lose_within_its_depth() {
    let mut solver = solver();
    for puzzle in Puzzle::all().iter().filter(|it| it.length().is_none()) {
        let mut longest = 0;
        for (played, bounds) in solver.analyse(puzzle.start(), &Limits::none()).unwrap() {
            let column = played.column().unwrap();
            match bounds.exact().unwrap().forecast(puzzle.start()) {
                Forecast::Draw => {
                    assert_eq!(puzzle.exercise.accepted, [column], "{}", puzzle.line())
                }
                Forecast::Loss(discs) if puzzle.exercise.accepted != [column] => {
                    longest = discs.max(longest)
                }
                other => panic!("{} {column} {other:?}", puzzle.line()),
            }
        }
        assert_eq!(puzzle.kind, Kind::Defence { depth: longest });
    }
}

#[test]
fn brute_force_proves_a_sample_of_each_length() {
    let mut rng = SeededRng::new(5);
    // The long ones are within its reach only on a fuller board.
    for (length, discs) in [(2, 0), (3, 0), (4, 0), (5, 20), (6, 24), (7, 24)] {
        let fits = |it: &&Puzzle| it.length() == Some(length) && it.start().ply() >= discs;
        let pool: Vec<_> = Puzzle::all().iter().filter(fits).collect();
        for _ in 0..3 {
            prove(rng.pick(&pool).unwrap(), &mut BruteForce::default());
        }
    }
}

#[test]
#[should_panic(expected = "4455 3")]
fn a_position_with_two_answers_fails_the_proof() {
    prove(&puzzle("4455 326"), &mut solver());
}

#[test]
fn every_line_is_read_and_each_length_is_well_stocked() {
    let lines = include_str!("../../../../assets/puzzles.txt").lines();
    let read = Puzzle::all().iter().map(Puzzle::line);
    let more = include_str!("../../../../assets/motif_puzzles.txt").lines();
    assert!(read.eq(lines.skip(1).chain(more.skip(1))));
    let count = |n| {
        Puzzle::all()
            .iter()
            .filter(|it| it.length() == Some(n))
            .count()
    };
    assert!((2..=7).all(|length| count(length) >= 30));
    assert_eq!((2..=7).map(count).sum::<usize>(), wins().count());
    assert_eq!(Puzzle::main_list().len(), 600);
}

#[test]
fn no_position_mirror_image_or_id_comes_twice() {
    let (mut grids, mut ids) = (HashSet::new(), HashSet::new());
    for puzzle in Puzzle::all() {
        let mut mirror = Game::new(Shape::STANDARD);
        for played in puzzle.start().columns() {
            mirror.play(column(8 - played.number())).unwrap();
        }
        assert!(!grids.contains(mirror.grid()), "{}", puzzle.line());
        assert!(grids.insert(puzzle.start().grid().clone()));
        assert!(ids.insert(puzzle.id));
        assert_eq!(PuzzleId::of(mirror.grid()), puzzle.id);
        assert_eq!(PuzzleId::read(&puzzle.id.to_string()).ok(), Some(puzzle.id));
    }
}

#[test]
fn an_id_is_the_same_in_every_release() {
    let id = puzzle("533535534442445227 14111").id;
    assert_eq!(id.to_string(), "00313152");
}

/// The columns in which the side that is not to move would win, found by playing them.
fn threatened(game: &Game) -> Vec<Column> {
    let wins_after = |other, column| {
        let end = game.after(other).and_then(|next| next.after(column));
        other != column && end.is_ok_and(|end| end.outcome().is_some_and(|it| it != Outcome::Tie))
    };
    let columns = game.open_columns();
    let threat = |&column: &Column| match game.open_columns().count() {
        // With no other column to wait in, the grid has to be asked.
        1 => {
            (game.grid()).completes_line(game.grid().landing(column).unwrap(), game.turn().other())
        }
        _ => game.open_columns().any(|other| wins_after(other, column)),
    };
    columns.filter(threat).collect()
}

#[test]
fn every_motif_has_at_least_80_puzzles() {
    for motif in PuzzleMotif::ALL {
        let filter = Filter {
            motif: Some(motif),
            ..Filter::default()
        };
        assert!(filter.puzzles().count() >= 80, "{motif}");
    }
}

#[test]
fn a_win_has_each_motif_that_is_true_of_it_and_no_other() {
    for (puzzle, length) in wins() {
        let mut game = puzzle.start().clone();
        let mut threats = Vec::new();
        for &played in puzzle.solution() {
            threats.push(threatened(&game));
            game.play(played).unwrap();
        }
        let [.., last_threats, _] = &threats[..] else {
            panic!("too short");
        };
        let row = game.last_cell().unwrap().row + 1;
        use PuzzleMotif::*;
        let holds = |motif: &PuzzleMotif| match motif {
            DoubleThreat => last_threats.len() >= 2,
            StackedThreats => {
                puzzle.solution().ends_with(&last_threats.repeat(2)) && last_threats.len() == 1
            }
            Zugzwang => last_threats.is_empty(),
            OddThreat => last_threats.is_empty() && row % 2 == 1,
            EvenThreat => last_threats.is_empty() && row % 2 != 1,
            ForcingLine => length >= 4 && threats[1..].iter().step_by(2).all(|it| !it.is_empty()),
            QuietMove => length >= 4 && threats[..2].iter().all(Vec::is_empty),
            Defence => false,
        };
        for motif in &PuzzleMotif::ALL {
            assert_eq!(
                puzzle.motifs.contains(motif),
                holds(motif),
                "{} {motif}",
                puzzle.line()
            );
        }
    }
}

#[test]
fn longer_puzzles_are_rated_higher_on_the_whole() {
    let mean = |length| {
        let puzzles = Puzzle::all()
            .iter()
            .filter(|it| it.length() == Some(length));
        let ratings: Vec<usize> = puzzles.map(|it| it.rating.unwrap().0.into()).collect();
        ratings.iter().sum::<usize>() / ratings.len()
    };
    assert!((2..7).all(|length| mean(length) + 100 < mean(length + 1)));
}

#[test]
fn each_puzzle_has_one_day_in_a_round() {
    let days = 20_000..20_000 + Puzzle::main_list().len() as u64;
    let ids: HashSet<_> = days.map(|day| Puzzle::of_the_day(Day(day)).id).collect();
    assert_eq!(ids.len(), Puzzle::main_list().len());
}
