//! The puzzle screen, driven by keys. On day 7, Yellow wins by `3 (3) 2 (5) 1`, more slowly by 7, and loses by 6.

use super::*;
use crate::coach::Mistake;
use crate::learn::{Attempt, Day, Goal, Phase, PuzzleProgress};
use crate::store::StoreReply;

fn open() -> Driver {
    Driver::puzzles(Day(7))
}

fn is_daily(game: &Driver) -> bool {
    game.words().starts_with("Puzzle of the day")
}

fn attempt(game: &Driver) -> &Attempt {
    game.app
        .on_show::<ExerciseScreen>()
        .unwrap()
        .attempt()
        .unwrap()
}

#[test]
fn keys_the_cursor_and_the_mouse_solve_it_and_the_progress_outlasts_the_screen() {
    let mut game = open();
    game.keys("←\n").settle();
    game.send(Event::Click(Target::Column(column(2)))).settle();
    // The Enter is habit, and must not skip to the next puzzle.
    game.keys("1\n").settle();
    assert_eq!(attempt(&game).phase, Phase::Solved);
    assert!(game.app.context.learner.puzzles.rating() > PuzzleProgress::default().rating());
    assert!(!is_daily(game.wait(600).keys("\n")));
    assert!(is_daily(game.keys("g").choose("Puzzle of the day")));
    assert!(!is_daily(game.keys("⎋").choose("Learn/Puzzles")));
    assert_eq!(game.app.context.learner.puzzles.tally(), "1 of 1 solved");
}

#[test]
fn a_second_drop_before_the_reply_is_refused_and_not_held_against_the_player() {
    let mut game = open();
    assert_eq!(game.keys("37").notice(), "Wait for the reply.");
    assert_eq!(attempt(game.settle()).discs_left(), Some(2));
    assert_eq!(game.app.context.learner.puzzles, PuzzleProgress::default());
}

#[test]
fn a_wrong_move_is_judged_by_a_worker_and_enter_retries() {
    let mut game = open();
    game.keys("6").wait(5000);
    assert_eq!(attempt(&game).phase, Phase::Judging);
    assert_eq!(game.app.wake_at(), None);
    assert!(matches!(
        attempt(game.coach().settle()).phase,
        Phase::Wrong(_)
    ));
    assert_eq!(game.scene().game.ply(), attempt(&game).game.ply() + 1);
    assert_eq!(game.app.context.learner.puzzles.tally(), "0 of 1 solved");
    let retried = attempt(game.wait(600).keys("\n"));
    assert_eq!(retried.game, retried.exercise.start);
}

#[test]
fn a_wrong_move_and_the_solution_are_explained_until_a_retry() {
    let mut game = open();
    let remark = attempt(game.keys("7").coach().settle().coach()).remark();
    assert!(!remark.unwrap().text.contains("Better"));
    assert!(attempt(game.keys("r")).remark().is_none());
    let shown = attempt(game.keys("s").settle().coach());
    let first = shown
        .game
        .opening(shown.exercise.start.ply() + 1)
        .last_cell()
        .unwrap();
    assert!(shown.remark().unwrap().cells.contains(&first));
}

#[test]
fn a_judgement_of_a_move_that_was_taken_back_is_dropped() {
    let mut game = open();
    assert_eq!(
        game.keys("6r").notice(),
        "Wait for the verdict on that move."
    );
    game.coach().keys("r").tasks.clear();
    game.keys("7r6");
    let [
        Task::Coach(job, ref request),
        Task::CancelCoach,
        Task::Coach(..),
    ] = game.tasks[..]
    else {
        panic!("{:?}", game.tasks)
    };
    let mut replies = Vec::new();
    crate::coach::Coach::default().answer(request, &crate::engine::Cancel::new(), |reply| {
        replies.push(reply)
    });
    let reply = replies.remove(0);
    game.send(Event::Coach(job, reply)).wait(5000);
    assert_eq!(attempt(&game).phase, Phase::Judging);
    assert_eq!(game.keys("⎋").tasks.last(), Some(&Task::CancelCoach));
}

#[test]
fn a_second_enter_does_not_sweep_the_verdict_away() {
    let mut game = open();
    assert_eq!(attempt(game.keys("⇲\n\n")).phase, Phase::Judging);
    game.coach()
        .keys("r3")
        .settle()
        .keys("2")
        .settle()
        .keys("⇱\n\n");
    assert_eq!(attempt(&game).phase, Phase::Solved);
}

#[test]
fn the_solution_falls_one_disc_at_a_time() {
    let mut game = open();
    let discs = |game: &Driver| attempt(game).game.ply();
    let start = discs(game.keys("s"));
    assert_eq!(discs(game.wait(600)), start + 1);
    assert_eq!(discs(game.settle()), start + 5);
    assert_eq!(game.app.context.learner.puzzles.tally(), "0 of 1 solved");
}

#[test]
fn enter_goes_on_while_the_solution_is_falling() {
    assert!(!is_daily(open().keys("s").wait(700).keys("\n")));
}

#[test]
fn puzzles_are_chosen_by_idea_and_length() {
    let mut game = Driver::chosen("Learn/Puzzles");
    assert_eq!(attempt(game.keys("g→↓→→\n")).exercise.goal, Goal::WinIn(3));
    assert!(game.words().contains("Idea: double threat"));
    assert_eq!(game.keys("⎋").selected(), "Puzzles");
}

#[test]
fn a_hint_leads_to_the_answer_and_costs_the_first_try() {
    let mut game = open();
    assert_eq!(game.keys("i").coach().keys("i").coach().cursor(), column(3));
    assert_eq!(game.app.context.learner.puzzles.tally(), "0 of 1 solved");
}

#[test]
fn mistakes_open_once_one_is_judged_and_lead_back_to_the_menu() {
    let mut game = Driver::chosen("Learn/Your mistakes");
    game.send(Event::Stored(StoreReply::Mistakes(Vec::new())));
    assert!(game.words().contains("No mistake has been found"));
    let mistake = Mistake {
        game: crate::testing::game("12121"),
        played: column(3).into(),
        accepted: vec![column(1).into()],
        depth: 1,
        was_winning: false,
    };
    game.send(Event::Stored(StoreReply::Judged));
    game.send(Event::Stored(StoreReply::Mistakes(vec![mistake])));
    assert_eq!(attempt(game.keys("1")).phase, Phase::Solved);
    assert!(game.keys("⎋").shows::<Menu>());
}
