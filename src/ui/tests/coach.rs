//! The hint, the evaluation and the review, driven by keys.

use super::*;
use crate::rules::Outcome;
use crate::testing::pop_out;

/// Two players on a board that is solved at once, after these keys.
fn small(keys: &str) -> Driver {
    let mut game = Driver::two_players(shape(5, 4, 4));
    game.keys(keys).settle();
    game
}

fn assisted(game: &Driver) -> bool {
    game.session().is_assisted()
}

#[test]
fn a_game_without_help_asks_nothing_of_the_coach_until_it_is_over() {
    let mut game = small("112233");
    assert!(game.tasks.is_empty() && !assisted(game.keys("4").settle().coach()));
}

#[test]
fn a_hints_second_step_takes_the_cursor_to_its_column_and_goes_with_the_next_move() {
    let mut game = small("11223i");
    assert!(game.words().contains("Looking for a hint"));
    assert!(game.coach().words().contains("Press i again"));
    assert_eq!(game.cursor(), column(3));
    assert_eq!(game.keys("i").cursor(), column(4));
    assert!(
        game.words().contains("Column 4 blocks") && !game.keys("\n").words().contains("blocks")
    );
    assert_eq!(game.moves(), "112234");
}

#[test]
fn a_hint_asked_for_twice_before_it_comes_names_the_column() {
    let mut game = small("11223ii");
    assert_eq!(game.coach().cursor(), column(4));
}

#[test]
fn the_threats_stay_on_until_they_are_switched_off() {
    let mut game = small("1122t3");
    assert!(game.words().contains("threat"));
    assert!(!game.keys("t").words().contains("threat"));
}

#[test]
fn an_answer_about_an_earlier_position_is_dropped() {
    let mut game = small("11223i5");
    assert_eq!(game.tasks.last(), Some(&Task::CancelCoach));
    assert_eq!(game.settle().words(), game.coach().words());
}

#[test]
fn the_evaluation_follows_the_game_until_it_is_switched_off() {
    let mut game = small("1122e3");
    let known = game.coach().scene().evaluation.unwrap();
    let position = game.session().game();
    assert_eq!(
        known.sentence(position, column(5)).unwrap(),
        "Column 5 loses in 1."
    );
    assert!(known.is_finished && game.app.wake_at().is_none());
    game.tasks.clear();
    assert!(game.keys("e4").scene().evaluation.is_none());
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
    let mut game = Driver::chosen("Options/Classic game");
    game.keys("\n4").settle();
    for key in ["i", "e", "t", "v"] {
        assert_eq!(game.keys(key).notice(), "The classic game has no coach.");
    }
}

#[test]
fn a_review_steps_through_the_game() {
    let mut game = small("1122334v");
    assert_eq!(game.keys("\t").notice(), "The review is not finished yet.");
    assert_eq!(game.coach().keys("⇲→←←").shown(), "11223");
    assert_eq!(game.keys("⇱←").shown(), "-");
    assert_eq!(game.send(Event::Click(Target::Entry(1))).shown(), "11");
    assert_eq!(game.keys("⎋").phase(), "ReplayPrompt");
}

#[test]
fn a_review_opens_before_the_error_that_mattered_and_the_key_moments_come_in_turn() {
    let mut game = small("1122334v");
    let summary = game.coach().words();
    assert!(
        summary.contains("Player 2 missed a block at move 6.") && game.shown() == "11223",
        "{summary}"
    );
    assert!(game.keys("\t").words().contains("Move 6, Player 2:") && game.shown() == "112233");
    let others = (0..3)
        .take_while(|_| game.keys("\t").words() != summary)
        .count();
    assert!((1..3).contains(&others), "{others}");
}

/// Whether the try that `keys` make at a better move is right.
fn is_right(game: &mut Driver, keys: &str) -> bool {
    let words = game.wait(1000).keys(keys).coach().settle().words();
    assert!(
        words.contains("is right!") != words.contains("Not that one."),
        "{words}"
    );
    words.contains("is right!")
}

#[test]
fn each_try_at_a_key_moment_gets_its_answer() {
    let mut game = small("1122334v");
    game.coach();
    assert_eq!(
        ["5", "3", "4"].map(|keys| is_right(&mut game, keys)),
        [false, false, true]
    );
    assert!(game.keys("⎋\t").words().contains("Next time ask"));
}

#[test]
fn a_line_steps_both_ways_and_esc_leads_back_one_step() {
    let mut game = small("1122334v");
    assert_eq!(game.coach().keys("\t]⇲]").shown(), "1122334");
    assert_eq!(game.keys("[").shown(), "112233");
    assert_eq!(game.keys("←[").shown(), "11223");
    assert!(game.keys("⎋").shows::<ReviewScreen>());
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
    assert_eq!(game.keys("\n").shown(), "31122334");
    assert_eq!(
        ["2", "p3"].map(|keys| is_right(&mut game, keys)),
        [false, true]
    );
    assert!(!game.keys("⎋\t").words().contains("Lesson"));
    let mut won = before_a_winning_pop("p3v");
    assert_eq!(won.keys("⇲]⇱").shown(), "31122334");
    assert_eq!(won.keys("]").shown(), "31122334p3");
}

/// The review of a 7x6 game, open on a move whose explanation has a plan.
pub fn at_a_move_with_a_plan() -> Driver {
    let mut game = Driver::two_players(Shape::STANDARD);
    game.keys("2113232213v").coach().keys("⇲");
    assert!((0..24).any(|_| game.keys("z").shows::<ExerciseScreen>() || game.keys("←").has_quit()));
    game.keys("⎋");
    game
}

#[test]
fn a_plan_wins_whether_it_is_fought_or_carried_out() {
    let mut game = at_a_move_with_a_plan();
    let attempt = |game: &Driver| {
        game.app
            .on_show::<ExerciseScreen>()
            .unwrap()
            .attempt()
            .unwrap()
            .clone()
    };
    let plan = attempt(game.keys("z\n").settle())
        .exercise
        .plan
        .clone()
        .unwrap();
    let (click, won) = (
        |column| Event::Click(Target::Column(column)),
        Some(Outcome::Win(plan.side)),
    );
    while let Some(column) = { attempt(&game).game.open_columns().last() } {
        game.send(click(column)).settle();
    }
    assert_eq!(attempt(&game).game.outcome(), won);
    let position = attempt(game.keys("z").settle()).game.clone();
    let astray = position
        .open_columns()
        .find(|it| !plan.allowed(&position).contains(it));
    assert!(
        game.send(click(astray.unwrap()))
            .notice()
            .starts_with("The plan plays")
    );
    while let Some(&column) = plan.allowed(&attempt(&game).game).first() {
        game.send(click(column)).settle();
    }
    assert_eq!(attempt(&game).game.outcome(), won);
}

#[test]
fn trying_again_leaves_the_original_game_whole() {
    let mut game = small("1122334v");
    assert_eq!(game.coach().keys("P").moves(), "11223");
    assert_eq!(game.keys("4").settle().moves().len(), 7);
    assert!(game.words().contains("Second try"));
    assert_eq!(game.keys("ry").moves(), "11223");
    assert_eq!(game.keys("5").settle().keys("n").shown(), "11223");
    assert!(!game.has_quit());
    assert_eq!(game.keys("⎋").moves(), "1122334");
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
    let usual = Player::Computer(game.app.choices().settings.level);
    let opponent = game.keys("↓\nP").session().setup().opponent();
    assert!(opponent.level().is_some() && *opponent != usual);
}

#[test]
fn only_moves_that_are_known_to_have_been_played_are_reviewed() {
    for (pasted, judged) in [
        ("# 5x4 connect 4\n112233", 7),
        (".....\n.....\nYYY..\nRRR..", 1),
    ] {
        let mut game = Driver::menu();
        game.select("Options/Columns")
            .keys("5↓4⎋")
            .select("Two players");
        game.send(Event::Paste(pasted.to_owned()));
        game.keys("4").settle().keys("v").coach();
        assert_eq!(game.keys("⇲").shown().len(), 7);
        assert_eq!(7 - game.words().matches("given").count(), judged);
    }
}
