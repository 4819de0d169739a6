//! Runs: what counts, what is told, and which puzzle or mistake comes next.

use super::*;
use crate::coach::Mistake;
use crate::engine::Cancel;
use crate::testing::{game, game_on, shape};

/// A run and the progress that it adds to.
struct Player(PuzzleRun, PuzzleProgress);

impl Player {
    fn on(filter: Filter, progress: PuzzleProgress) -> Self {
        Self(
            PuzzleRun::chosen(filter, Day(0), &progress).unwrap(),
            progress,
        )
    }

    fn on_mistakes(mistakes: &[Mistake], day: u64, progress: PuzzleProgress) -> Self {
        let run = PuzzleRun::of_mistakes(Puzzle::of_mistakes(mistakes), None, Day(day), &progress);
        Self(run.unwrap(), progress)
    }

    fn play(&mut self, column: Column) -> Option<PuzzleResult> {
        let attempt = &mut self.0.attempt;
        attempt.play(column).unwrap();
        if let Some(wrong_move) = attempt.wrong_move() {
            attempt.refute(wrong_move.refute(&mut solver(), &Cancel::new()));
        }
        attempt.step();
        self.0.settle(&mut self.1)
    }

    fn solve(&mut self) -> Option<PuzzleResult> {
        let own = self
            .0
            .attempt
            .puzzle()
            .solution()
            .to_vec()
            .into_iter()
            .step_by(2);
        own.fold(None, |result, column| self.play(column).or(result))
    }

    /// The number of discs tells the test's mistakes apart.
    fn next(&mut self) -> usize {
        self.0.set_next(&self.1);
        self.0.attempt.game().ply()
    }
}

/// A late puzzle, and a first move in it whose refutation is of the `wanted` kind.
fn late_wrong_move(wanted: fn(Refutation) -> bool) -> (Filter, Column) {
    let late = Puzzle::main_list()
        .iter()
        .filter(|it| it.start().ply() > 24);
    let mut moves = late.flat_map(|it| it.start().open_columns().map(move |column| (it, column)));
    let mut solver = solver();
    let found = moves.find(|&(puzzle, column)| {
        let mut attempt = Attempt::new(puzzle);
        attempt.play(column).unwrap();
        (attempt.wrong_move()).is_some_and(|it| wanted(it.refute(&mut solver, &Cancel::new())))
    });
    let (puzzle, column) = found.unwrap();
    (
        Filter {
            id: Some(puzzle.id()),
            ..Filter::default()
        },
        column,
    )
}

/// A mistake after so many `discs`, at which column 7 was played and 5 or 6 is right.
fn mistake(discs: usize, depth: usize) -> Mistake {
    Mistake {
        game: game_on(shape(7, 2, 3), &"12341234"[..discs]),
        played: column(7).into(),
        accepted: vec![column(5).into(), column(6).into()],
        depth,
        was_winning: false,
    }
}

#[test]
fn a_slower_win_costs_nothing_and_another_column_takes_its_place() {
    let (filter, slower) = late_wrong_move(|it| matches!(it, Refutation::Slower(_)));
    let mut player = Player::on(filter, PuzzleProgress::default());
    assert_eq!(player.play(slower), None);
    assert!(player.0.attempt.report().contains("more slowly"));
    assert_eq!(player.1, PuzzleProgress::default());
    assert!(player.solve().unwrap().solved && player.1.ratings().is_sorted_by(|a, b| a < b));
}

#[test]
fn a_failed_puzzle_can_be_solved_later_unless_its_solution_was_seen() {
    let (filter, wrong) = late_wrong_move(Refutation::loses_the_win);
    for looks in [false, true] {
        let mut player = Player::on(filter, PuzzleProgress::default());
        assert!(!player.play(wrong).unwrap().solved);
        if looks {
            player.0.attempt.reveal();
            assert!(player.0.settle(&mut player.1).unwrap().seen);
        }
        let mut later = Player::on(filter, player.1);
        assert_eq!(later.solve().unwrap().solved, !looks);
        assert_eq!(later.1.counts(), (usize::from(!looks), 1));
        assert_eq!(later.0.report(&later.1).contains("does not count"), looks);
    }
}

#[test]
fn a_motif_is_told_only_if_it_was_chosen_or_at_the_end() {
    let mut filter = Filter {
        length: Some(4),
        ..Filter::default()
    };
    let mut player = Player::on(filter, PuzzleProgress::default());
    assert_eq!(player.0.motifs(), None);
    player.solve();
    assert!(player.0.motifs().is_some());
    filter.motif = Some(PuzzleMotif::OddThreat);
    let mut player = Player::on(filter, player.1);
    for _ in 0..50 {
        assert_eq!(player.0.motifs().unwrap(), "odd threat");
        assert!(filter.allows(player.0.attempt.puzzle()));
        player.next();
    }
}

#[test]
fn a_defence_is_solved_by_its_one_move_and_failed_by_any_other() {
    let filter = Filter {
        motif: Some(PuzzleMotif::Defence),
        ..Filter::default()
    };
    let open = || Player::on(filter, PuzzleProgress::default());
    let puzzle = open().0.attempt.puzzle().clone();
    for column in puzzle.start().open_columns() {
        let solved = open().play(column).unwrap().solved;
        assert_eq!(solved, puzzle.accepted() == [column]);
    }
}

#[test]
fn a_mistake_comes_once_for_each_board_and_the_shallowest_first() {
    let standard = Mistake {
        game: game("12"),
        ..mistake(2, 3)
    };
    let other = Mistake {
        game: game_on(shape(7, 6, 5), "12"),
        ..mistake(2, 4)
    };
    let all = [mistake(0, 9), mistake(1, 1), mistake(0, 9), standard, other];
    let discs = |it: &Puzzle| it.start().ply();
    assert!(Puzzle::of_mistakes(&all).iter().map(discs).eq([1, 2, 2, 0]));
}

#[test]
fn a_solved_mistake_returns_after_longer_and_longer_and_a_failure_starts_again() {
    let (mistakes, mut progress) = ([mistake(1, 1)], PuzzleProgress::default());
    let id = Puzzle::of_mistakes(&mistakes)[0].id();
    let days = [
        (10, 5, 1),
        (10, 6, 1),
        (11, 6, 3),
        (14, 5, 9),
        (15, 7, 0),
        (15, 5, 1),
    ];
    for (day, played, wait) in days {
        let mut player = Player::on_mistakes(&mistakes, day, progress);
        player.play(column(played));
        progress = player.1;
        assert_eq!(progress.schedule().wait(id, Day(day)), wait, "day {day}");
    }
    assert_eq!((progress.counts(), progress.ratings().len()), ((0, 0), 1));
}

#[test]
fn a_failed_mistake_returns_after_three_others() {
    let mistakes: Vec<_> = (0..7).map(|discs| mistake(discs, discs)).collect();
    let mut player = Player::on_mistakes(&mistakes, 0, PuzzleProgress::default());
    player.play(column(7));
    assert_eq!([(); 5].map(|()| player.next()), [1, 2, 3, 0, 4]);
}
