//! A game's end: the order in which it is shown, its one line, and the choices after it.

use super::*;
use crate::rules::Disc;
use crate::session::{First, Name};
use crate::store::StoreRequest;
use crate::testing::game;

/// Just after the winning disc of a game against `random` was let go.
fn beating_random() -> Driver {
    let mut launch = launch(Player::Computer(Level::Random), Shape::STANDARD);
    launch.setup.first = Some(First::You);
    let mut driver = Driver::new(launch);
    while !driver.session().is_over() {
        driver.settle().keys("4");
    }
    driver
}

#[test]
fn the_disc_lands_before_the_score_and_the_line_lights_before_the_choices() {
    let mut game = beating_random();
    assert!(
        game.words().contains("0 – 0") && !game.words().contains("win"),
        "{}",
        game.words()
    );
    assert!(game.wait(200).words().contains("1 – 0") && game.words().contains("You win!"));
    assert!(game.app.view().choices.is_empty());
    assert_eq!(game.wait(400).app.view().choices.len(), 4);
}

#[test]
fn a_persons_win_has_a_short_flourish_that_any_key_ends() {
    let mut game = beating_random();
    assert_eq!(game.wait(200).wait(400).wait(250).scene().glint, Some(2));
    assert_eq!(
        (game.keys("→").scene().glint, game.app.wake_at()),
        (None, None)
    );
    let mut left_alone = beating_random();
    let start = left_alone.now;
    assert!(left_alone.settle().scene().glint.is_none() && (left_alone.now - start).as_secs() < 2);
    let mut lost = Driver::against(Level::Random);
    assert_eq!(
        lost.keys("4").settle().keys("xy").wait(400).scene().glint,
        None
    );
}

#[test]
fn the_next_level_is_one_key_away_after_a_win_and_is_remembered() {
    let mut game = beating_random();
    assert_eq!(
        *game.settle().keys("+").session().setup().opponent(),
        Player::Computer(Level::Beginner)
    );
    assert_eq!(
        (game.moves().as_str(), game.session().results().games()),
        ("-", 0)
    );
    assert!(game.requests.contains(&StoreRequest::Remember(vec![(
        "level",
        "\"beginner\"".to_owned()
    )])));
    assert_eq!(
        game.keys("4")
            .settle()
            .keys("xy")
            .settle()
            .app
            .view()
            .choices
            .len(),
        3
    );
}

#[test]
fn one_line_says_the_most_useful_thing_about_the_game() {
    let mut launch = launch(Player::Person, shape(5, 4, 4));
    launch.setup.names = ["Ann", "Bo"].map(|it| Name::optional(it).unwrap());
    let mut game = Driver::new(launch);
    assert!(
        game.keys("1122334")
            .settle()
            .coach()
            .words()
            .contains("Bo missed a block at move 6.")
    );
    assert!(game.keys("v\t").words().contains("Move 6, Bo:"));
}

#[test]
fn two_people_swap_colours_at_each_rematch_and_not_at_a_restart() {
    let mut driver = standard();
    let seat = |driver: &mut Driver, keys| driver.keys(keys).settle().session().seats()[0];
    assert_eq!(
        ["1212121", "y", "4ry", "1212121", "y"].map(|keys| seat(&mut driver, keys)),
        [
            Disc::Red,
            Disc::Yellow,
            Disc::Yellow,
            Disc::Yellow,
            Disc::Red
        ]
    );
    assert_eq!(
        (
            driver.session().results().wins,
            driver.session().results().losses
        ),
        (1, 1)
    );
    let saved = driver.requests.iter().rev().find_map(|it| match it {
        StoreRequest::Save(save) if save.record.game == game("1212121") => Some(save.record.seat),
        _ => None,
    });
    assert_eq!(saved, Some(Disc::Yellow));
}
