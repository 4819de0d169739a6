//! The ways of making a pop and taking the tie on the full screen.

use super::*;
use crate::rules::{Ending, Rules};
use crate::testing::pop_out;

#[test]
fn a_pop_is_an_arrow_a_letter_before_a_number_a_paste_or_a_right_click() {
    let mut game = Driver::two_players(pop_out(7, 6, 4));
    game.keys("123456←←←←←↑p2");
    game.send(Event::Paste("pop 3".to_owned()));
    game.send(Event::RightClick(Target::Column(column(4))));
    assert_eq!(game.keys("P5").moves(), "123456p1p2p3p4p5");
    assert_eq!(game.keys("p⌫6p⎋1").moves(), "123456p1p2p3p4p561");
}

#[test]
fn a_pop_on_a_wide_board_waits_for_enter() {
    let mut game = Driver::two_players(pop_out(12, 6, 4));
    assert_eq!(game.keys("10\n4\np10").moves(), "10,4");
    assert_eq!(game.keys("\n").moves(), "10,4,p10");
}

#[test]
fn a_move_that_the_rules_forbid_says_why_and_changes_nothing() {
    for (keys, why) in [
        ("4p4", "Column 4 has no Yellow disc"),
        ("4=", "A tie can be taken only"),
        ("4p9", "Column 9 is off the board"),
        ("4p\n", "A pop needs a column"),
    ] {
        let mut game = Driver::two_players(pop_out(7, 6, 4));
        assert!(
            game.keys(keys).notice().starts_with(why),
            "{}",
            game.notice()
        );
        assert_eq!(game.moves(), "4");
    }
    let mut standard = Driver::two_players(Shape::STANDARD);
    standard
        .keys("44↑=")
        .send(Event::RightClick(Target::Column(column(4))));
    assert_eq!(standard.moves(), "44");
}

#[test]
fn the_tie_on_a_full_board_is_the_movers_choice() {
    let mut game = Driver::two_players(pop_out(2, 2, 3));
    assert_eq!(game.keys("1212").session().ending(), None);
    let ending = game.keys("=").session().ending();
    assert_eq!(ending, Some(Ending::FullBoard));
}

#[test]
fn the_menu_keeps_the_rules_when_the_board_changes() {
    let mut menu = Driver::menu();
    menu.select("Options/Rules")
        .keys("→")
        .select("Columns")
        .keys("9");
    assert_eq!(
        menu.app.choices().shape(),
        shape(9, 6, 4).with_rules(Rules::PopOut)
    );
}
