//! The figures of the report, and the order of the suggestions.

use serde_json::json;

use super::progress::{Progress, RECENT_GAMES};
use super::progress_report::to_json;
use super::{GameRecord, Statistics};
use crate::coach::{ErrorKind, Mistake, Scorecard, Tally};
use crate::engine::Level;
use crate::learn::{Day, Learner, Puzzle, PuzzleProgress, PuzzleResult};
use crate::store::record::tests::played;

/// A game against `easy` with this result, in which `kept` of ten moves kept it, if it is judged.
fn game(result: char, kept: Option<u32>) -> (GameRecord, Option<Scorecard>) {
    let finished = played(Level::Easy, result);
    let tally = |kept: u32| Tally {
        choices: 10,
        kept,
        errors: [(ErrorKind::ALL[kept as usize % 4], 10 - kept)].into(),
    };
    let judgement = kept.map(|kept| Scorecard {
        tally: tally(kept),
        mistakes: Vec::new(),
    });
    (finished, judgement)
}

/// A player with 40 judged games, a newer one that is not judged, and 50 puzzles.
pub fn sample() -> Progress {
    let judged = (0..40).map(|age| game('l', Some(9 - age / 8 - age % 3)));
    let games = Vec::from_iter([game('l', None)].into_iter().chain(judged));
    let mut puzzles = PuzzleProgress::default();
    for (index, puzzle) in Puzzle::all().iter().take(50).enumerate() {
        let (id, solved) = (puzzle.id, index % 4 > 0);
        puzzles.apply(PuzzleResult {
            id,
            solved,
            seen: false,
            mistake_day: None,
        });
    }
    progress(&games, puzzles)
}

/// The progress of a player who has taken no lesson.
fn progress(games: &[(GameRecord, Option<Scorecard>)], puzzles: PuzzleProgress) -> Progress {
    let mut statistics = Statistics::default();
    games.iter().for_each(|it| statistics.count(&it.0));
    Progress::new(
        statistics,
        &Vec::from_iter(games.iter().map(|it| it.1.clone())),
        Learner {
            puzzles,
            ..Learner::default()
        },
    )
}

#[test]
fn the_figures_are_those_of_the_latest_judged_games_oldest_first() {
    let mut games = vec![game('l', None), game('w', Some(9))];
    games.extend(vec![game('l', Some(6)); RECENT_GAMES - 1]);
    games.push(game('l', Some(0)));
    let json = to_json(&progress(&games, PuzzleProgress::default()));
    let each = [vec![0.6; RECENT_GAMES - 1], vec![0.9]].concat();
    assert_eq!(json["accuracy"], json!({"overall": 0.61, "games": each}));
    let errors = json!({"missed_win": 0, "missed_defence": 1, "tactical": 116, "strategic": 0});
    assert_eq!((&json["errors"], &json["unjudged"]), (&errors, &json!(1)));
}

#[test]
fn the_ratings_end_at_the_present_one() {
    let (progress, json) = (sample(), to_json(&sample()));
    let ratings = json["puzzles"]["ratings"].as_array().unwrap();
    assert_eq!(ratings.len(), 51);
    assert_eq!(ratings[50], progress.learner.puzzles.rating().0);
}

#[test]
fn an_outgrown_level_comes_before_any_other_suggestion() {
    let next = |wins| progress(&vec![game('w', None); wins], Default::default()).suggestion();
    assert_eq!(next(5).command(), "connect_four --level medium");
    assert_ne!(next(4).name(), "move_up");
}

#[test]
fn a_mistake_is_suggested_until_it_is_practised() {
    let mistakes = vec![Mistake {
        game: crate::testing::game("121212"),
        played: crate::testing::column(7).into(),
        accepted: vec![crate::testing::column(1).into()],
        depth: 1,
        was_winning: true,
    }];
    let id = Puzzle::of_mistakes(&mistakes)[0].id;
    let tally = Tally::default();
    let games = [(game('l', None).0, Some(Scorecard { tally, mistakes }))];
    let mut puzzles = PuzzleProgress::default();
    assert_eq!(
        progress(&games, puzzles.clone()).suggestion().name(),
        "mistakes"
    );
    puzzles.apply(PuzzleResult {
        id,
        solved: true,
        seen: false,
        mistake_day: Some(Day(0)),
    });
    assert_eq!(progress(&games, puzzles).suggestion().name(), "lesson");
}
