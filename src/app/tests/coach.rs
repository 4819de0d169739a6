//! The hint, the evaluation and the review, driven by keys.

use super::driver::{Driver, launch};
use super::{Event, Phase, Screen, Target, Task};
use crate::app::screens::game::HintStep;
use crate::app::screens::review::{ReviewScreen, Study};
use crate::app::study::{PlanPlayer, Role, Try};
use crate::engine::Level;
use crate::notation;
use crate::rules::{Move, Outcome, Shape};
use crate::session::Player;
use crate::testing::{column, pop_out, shape};
use crate::util::classic_rng::ClassicSeed;

/// Two players on a board that is solved at once, after these keys.
fn small(keys: &str) -> Driver {
    let mut game = Driver::two_players(shape(5, 4, 4));
    game.keys(keys).settle();
    game
}

fn reviewing(game: &Driver) -> &ReviewScreen {
    match game.app.screen() {
        Screen::Review(review) => review,
        other => panic!("{other:?}"),
    }
}

fn shown(game: &Driver) -> String {
    notation::format(&reviewing(game).position())
}

fn assisted(game: &Driver) -> bool {
    game.game().unwrap().session().is_assisted()
}

#[test]
fn a_game_without_help_asks_nothing_of_the_coach() {
    let game = small("1122334");
    assert!(game.tasks.is_empty() && !assisted(&game));
}

#[test]
fn a_hints_second_step_takes_the_cursor_to_its_column_and_goes_with_the_next_move() {
    let mut game = small("11223i");
    assert!(matches!(
        game.game().unwrap().hint(),
        Some(HintStep::Awaited)
    ));
    let first = game.coach().game().unwrap();
    assert!(matches!(first.hint(), Some(HintStep::Idea(_))));
    assert_eq!(first.board().cursor(), column(3));
    assert_eq!(game.keys("i").game().unwrap().board().cursor(), column(4));
    assert!(game.keys("\n").game().unwrap().hint().is_none());
    assert_eq!(game.moves(), "112234");
}

#[test]
fn a_hint_asked_for_twice_before_it_comes_names_the_column() {
    let mut game = small("11223ii");
    assert_eq!(game.coach().game().unwrap().board().cursor(), column(4));
}

#[test]
fn the_threats_stay_on_until_they_are_switched_off() {
    let mut game = small("1122t3");
    assert!(game.game().unwrap().shows_threats());
    assert!(!game.keys("t").game().unwrap().shows_threats());
}

#[test]
fn an_answer_about_an_earlier_position_is_dropped() {
    let mut game = small("11223i5");
    assert_eq!(game.tasks.last(), Some(&Task::CancelCoach));
    assert!(game.coach().game().unwrap().hint().is_none());
}

#[test]
fn the_evaluation_follows_the_game_until_it_is_switched_off() {
    let mut game = small("1122e3");
    let known = game.coach().game().unwrap().evaluation().unwrap().clone();
    let position = game.game().unwrap().session().game();
    assert_eq!(
        known.sentence(position, column(5)).unwrap(),
        "Column 5 loses in 1."
    );
    assert!(known.is_finished() && game.app.wake_at().is_none());
    game.tasks.clear();
    assert!(game.keys("e4").game().unwrap().evaluation().is_none());
    assert_eq!(game.tasks, []);
}

#[test]
fn help_marks_this_game_alone() {
    for keys in ["1i", "1e", "1t", "1v⎋", "1u", "1xyu"] {
        let mut game = small(keys);
        assert!(assisted(&game), "{keys}");
        assert!(!assisted(game.keys("ry")), "{keys}");
    }
    assert!(!assisted(&small("1122334v⎋")) && !assisted(&small("v")));
}

#[test]
fn the_classic_game_has_no_coach() {
    let opponent = Player::Classic(ClassicSeed::from_clock(1));
    let mut game = Driver::new(launch(opponent, Shape::STANDARD));
    game.keys("4").settle();
    for key in ["i", "e", "t", "v"] {
        assert_eq!(game.keys(key).notice(), "The classic game has no coach.");
    }
}

#[test]
fn a_review_steps_through_the_game() {
    let mut game = small("1122334v");
    assert_eq!(game.keys("b").notice(), "The review is not finished yet.");
    assert_eq!(shown(game.coach().keys("→←←")), "11223");
    assert_eq!(shown(game.keys("⇱←")), "-");
    assert_eq!(shown(game.send(Event::Click(Target::Entry(1)))), "11");
    assert!(matches!(
        game.keys("⎋").phase(),
        Some(Phase::ReplayPrompt(_))
    ));
}

#[test]
fn the_key_moments_come_in_turn_and_then_the_summary() {
    let mut game = small("1122334v");
    let moments = reviewing(game.coach()).key_moments();
    let plies: Vec<usize> = moments.iter().map(|note| note.ply).collect();
    assert!(plies.len() > 1 && plies[0] == 6, "{plies:?}");
    for &ply in &plies {
        assert_eq!(reviewing(game.keys("b")).position().moves().len(), ply - 1);
    }
    assert!(reviewing(game.keys("b")).is_summary());
    let clicked = game.send(Event::Click(Target::Moment(1)));
    assert_eq!(reviewing(clicked).moment(), Some(1));
}

#[test]
fn each_try_at_a_key_moment_gets_its_answer() {
    let mut game = small("1122334v");
    game.coach().keys("b");
    let mut is_right = |keys| match reviewing(game.keys(keys).coach()).study() {
        Some(Study::Quiz(quiz)) => matches!(quiz.latest().unwrap(), Try::Right(_)),
        other => panic!("{other:?}"),
    };
    assert_eq!(["5", "3", "4"].map(&mut is_right), [false, false, true]);
    assert_eq!(
        reviewing(&game).note().unwrap().played.subject,
        Move::Drop(column(3))
    );
}

#[test]
fn a_line_steps_both_ways_and_esc_leads_back_one_step() {
    let mut game = small("1122334v");
    assert_eq!(shown(game.coach().keys("bs⇲]")), "1122334");
    assert_eq!(shown(game.keys("[")), "112233");
    assert_eq!(shown(game.keys("←[")), "11223");
    assert!(matches!(
        reviewing(game.keys("⎋")).study(),
        Some(Study::Quiz(_))
    ));
    assert!(reviewing(game.keys("⎋")).is_summary());
    assert_eq!(game.keys("⎋").moves(), "1122334");
}

/// A small game of Pop Out in which Red can win by a pop in column 3, after these further keys.
pub fn before_a_winning_pop(keys: &str) -> Driver {
    let mut game = Driver::two_players(pop_out(4, 4, 3));
    game.keys("31122334").keys(keys).settle().coach();
    game
}

#[test]
fn a_pop_answers_a_key_moment_and_is_stepped_through_in_a_line() {
    let mut game = before_a_winning_pop("2v");
    assert_eq!(shown(game.keys("b")), "31122334");
    let mut is_right = |keys| match reviewing(game.keys(keys).coach()).study() {
        Some(Study::Quiz(quiz)) => matches!(quiz.latest().unwrap(), Try::Right(_)),
        other => panic!("{other:?}"),
    };
    assert_eq!(["2", "p3"].map(&mut is_right), [false, true]);
    assert!(reviewing(&game).lesson().is_none());
    let mut won = before_a_winning_pop("p3v");
    assert_eq!(shown(won.keys("⇲\n")), "31122334");
    assert_eq!(shown(won.keys("]")), "31122334p3");
}

/// The review of a 7x6 game, open on a move whose explanation has a plan.
pub fn at_a_move_with_a_plan() -> Driver {
    let mut game = Driver::two_players(Shape::STANDARD);
    game.keys("545554244452224322576773v").coach();
    let has_plan = |game: &Driver| {
        let explanation = reviewing(game)
            .note()
            .and_then(|it| it.explanation.as_ref());
        explanation.is_some_and(|it| it.plan.is_some())
    };
    assert!((0..24).any(|_| has_plan(game.keys("←"))));
    game
}

fn planning(game: &Driver) -> &PlanPlayer {
    match reviewing(game).study() {
        Some(Study::Plan(player)) => player,
        other => panic!("{other:?}"),
    }
}

#[test]
fn a_plan_wins_whether_it_is_fought_or_carried_out() {
    let mut game = at_a_move_with_a_plan();
    let plan = planning(game.keys("p")).plan().clone();
    let click = |column| Event::Click(Target::Column(column));
    let won = Some(Outcome::Win(plan.side()));
    game.keys("\n");
    while let Some(column) = { planning(&game).game().open_columns().last() } {
        game.send(click(column));
    }
    assert_eq!(planning(game.settle()).game().outcome(), won);

    let position = planning(game.keys("p")).game().clone();
    let astray = position
        .open_columns()
        .find(|it| !plan.allowed(&position).contains(it));
    assert!(
        game.send(click(astray.unwrap()))
            .notice()
            .starts_with("The rule plays")
    );
    while let Some(&column) = plan.allowed(planning(&game).game()).first() {
        game.send(click(column));
    }
    assert_eq!(planning(&game).game().outcome(), won);
    assert_eq!(planning(game.keys("⎋")).role(), Role::Look);
}

#[test]
fn trying_again_leaves_the_original_game_whole() {
    let mut game = small("1122334v");
    assert_eq!(game.coach().keys("br").moves(), "11223");
    assert_eq!(game.keys("4").settle().moves().len(), 7);
    assert!(game.game().unwrap().is_retry());
    assert_eq!(game.keys("ry").moves(), "11223");
    assert_eq!(shown(game.keys("5").settle().keys("n")), "11223");
    assert!(!game.has_quit());
    assert_eq!(game.keys("⎋⎋").moves(), "1122334");
}

#[test]
fn leaving_a_review_stops_it_and_the_computer_then_moves() {
    let mut game = Driver::against(Level::Random);
    assert!(game.keys("4v").tasks.contains(&Task::CancelSearch));
    game.tasks.clear();
    assert!(game.keys("⎋").tasks.contains(&Task::CancelCoach));
    assert_eq!(game.settle().moves().len(), 2);
}

#[test]
fn a_second_try_is_against_the_level_of_the_reviewed_game() {
    let mut game = super::saving::history();
    let usual = Player::Computer(game.app.choices().level());
    let opponent = game
        .keys("\nr")
        .game()
        .unwrap()
        .session()
        .setup()
        .opponent();
    assert!(opponent.level().is_some() && *opponent != usual);
}

#[test]
fn only_moves_that_are_known_to_have_been_played_are_reviewed() {
    for (pasted, judged) in [
        ("# 5x4 connect 4\n112233", 7),
        (".....\n.....\nYYY..\nRRR..", 1),
    ] {
        let mut game = Driver::menu();
        game.keys("2").select("New game/Columns").keys("5↓4");
        game.send(Event::Paste(pasted.to_owned()));
        game.keys("4").settle().keys("v").coach();
        let review = reviewing(&game).review();
        assert_eq!(
            (review.notes().count(), review.game().moves().len()),
            (judged, 7)
        );
    }
}
