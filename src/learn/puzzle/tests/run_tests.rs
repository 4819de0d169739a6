//! Runs: what counts, what is told, and which puzzle or mistake comes next.

use super::*;
use crate::coach::Mistake;
use crate::engine::Score;
use crate::testing::{game, game_on, shape};

/// A run, and the learner that it adds to.
struct Player(PuzzleRun, Learner);

impl Player {
    fn on(filter: Filter, learner: Learner) -> Self {
        Self(PuzzleRun::chosen(filter, &learner).unwrap(), learner)
    }

    fn on_mistakes(mistakes: &[Mistake], day: u64, mut learner: Learner) -> Self {
        learner.today = Day(day);
        Self(
            PuzzleRun::of_mistakes(Puzzle::of_mistakes(mistakes), None, &learner).unwrap(),
            learner,
        )
    }

    fn play(&mut self, column: Column) -> Option<PuzzleResult> {
        let attempt = self.0.attempt_mut().unwrap();
        attempt.play(column.into()).unwrap();
        judge(attempt, &mut Coach::default());
        attempt.step();
        self.settle()
    }

    fn settle(&mut self) -> Option<PuzzleResult> {
        let grade = self.0.take_grade(&self.1)?;
        self.1.add(&grade);
        let Grade::Puzzle(result) = grade else {
            panic!("{grade:?}")
        };
        Some(result)
    }

    fn solve(&mut self) -> Option<PuzzleResult> {
        let own = self.0.puzzle.solution().to_vec().into_iter().step_by(2);
        own.fold(None, |result, column| self.play(column).or(result))
    }

    fn status(&self) -> String {
        self.0.page(&self.1).status
    }

    /// The number of discs tells the test's mistakes apart.
    fn next(&mut self) -> usize {
        self.0.go_on(&self.1);
        self.0.puzzle.start().ply()
    }
}

/// A late puzzle, and a wrong first move in it that `still_wins` or does not.
fn late_wrong_move(still_wins: bool) -> (Filter, Column) {
    let (mut solver, late) = (
        solver(),
        Puzzle::main_list()
            .iter()
            .filter(|it| it.start().ply() > 24),
    );
    let mut moves = late.flat_map(|it| it.start().open_columns().map(move |column| (it, column)));
    let (puzzle, column) = moves
        .find(|&(puzzle, column)| {
            let after = puzzle.start().after(column).unwrap();
            column != puzzle.solution()[0]
                && (solver
                    .solve(&after, &crate::engine::Limits::none())
                    .unwrap()
                    < Score::DRAW)
                    == still_wins
        })
        .unwrap();
    (
        Filter {
            id: Some(puzzle.id),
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
    let (filter, slower) = late_wrong_move(true);
    let mut player = Player::on(filter, Learner::default());
    assert_eq!(player.play(slower), None);
    assert!(player.status().contains("more slowly"));
    assert_eq!(player.1.puzzles, PuzzleProgress::default());
    assert!(player.solve().unwrap().solved && player.1.puzzles.ratings.is_sorted_by(|a, b| a < b));
}

#[test]
fn a_failed_puzzle_can_be_solved_later_unless_its_solution_was_seen() {
    let (filter, wrong) = late_wrong_move(false);
    for looks in [false, true] {
        let mut player = Player::on(filter, Learner::default());
        assert!(!player.play(wrong).unwrap().solved);
        if looks {
            player.0.attempt_mut().unwrap().reveal();
            assert!(player.settle().unwrap().seen);
        }
        let mut later = Player::on(filter, player.1);
        assert_eq!(later.solve().unwrap().solved, !looks);
        assert_eq!(later.1.puzzles.counts(), (usize::from(!looks), 1));
        assert_eq!(later.status().contains("does not count"), looks);
    }
}

#[test]
fn a_motif_is_told_only_if_it_was_chosen_or_at_the_end() {
    let mut filter = Filter {
        length: Some(4),
        ..Filter::default()
    };
    let mut player = Player::on(filter, Learner::default());
    assert_eq!(player.0.motifs(), None);
    player.solve();
    assert!(player.0.motifs().is_some());
    filter.motif = Some(PuzzleMotif::OddThreat);
    let mut player = Player::on(filter, player.1);
    for _ in 0..50 {
        assert_eq!(player.0.motifs().unwrap(), "odd threat");
        assert!(filter.allows(&player.0.puzzle));
        player.next();
    }
}

#[test]
fn a_defence_is_solved_by_its_one_move_and_failed_by_any_other() {
    let filter = Filter {
        motif: Some(PuzzleMotif::Defence),
        ..Filter::default()
    };
    let open = || Player::on(filter, Learner::default());
    let puzzle = open().0.puzzle.clone();
    for column in puzzle.start().open_columns() {
        let solved = open().play(column).unwrap().solved;
        assert_eq!(solved, puzzle.exercise.accepted == [column]);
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
    let (mistakes, mut progress) = ([mistake(1, 1)], Learner::default());
    let id = Puzzle::of_mistakes(&mistakes)[0].id;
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
        assert_eq!(
            progress.puzzles.schedule.wait(id, Day(day)),
            wait,
            "day {day}"
        );
    }
    assert_eq!(
        (progress.puzzles.counts(), progress.puzzles.ratings.len()),
        ((0, 0), 1)
    );
}

#[test]
fn a_failed_mistake_returns_after_three_others() {
    let mistakes: Vec<_> = (0..7).map(|discs| mistake(discs, discs)).collect();
    let mut player = Player::on_mistakes(&mistakes, 0, Learner::default());
    player.play(column(7));
    assert_eq!([(); 5].map(|()| player.next()), [1, 2, 3, 0, 4]);
}
