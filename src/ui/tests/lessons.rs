//! The lesson screens, driven by keys.

use super::*;
use crate::store::StoreRequest;

#[test]
fn a_wrong_move_is_explained_with_its_line_and_a_right_one_is_saved_once() {
    let mut driver = Driver::chosen("Learn/Lessons");
    driver.keys("↓\n\n7").coach().settle();
    assert!(driver.words().contains("Red can now win."));
    assert!(driver.keys("]⇲").scene().game.outcome().is_some());
    driver.keys("⎋");
    driver
        .wait(1000)
        .keys("4")
        .settle()
        .wait(1000)
        .keys("r4")
        .settle();
    let is_saved = |it: &&StoreRequest| matches!(it, StoreRequest::Grade(_));
    assert_eq!(driver.requests.iter().filter(is_saved).count(), 1);
    driver.wait(1000).keys("⎋\n\n");
    assert!(driver.words().contains("Exercise 2 of 5"));
}

#[test]
fn a_reply_that_is_waiting_does_not_reach_the_next_exercise() {
    let mut driver = Driver::chosen("Learn/Lessons");
    driver.keys("↓↓↓\n\n3").coach().keys("\t").settle();
    assert_eq!(driver.shown(), "3355");
}

#[test]
fn the_review_opens_the_lesson_that_fits_an_error() {
    let mut driver = Driver::menu();
    driver
        .send(Event::Paste("1122374".into()))
        .coach()
        .keys("o");
    assert_eq!(driver.notice(), "That key does nothing here.");
    driver.keys("\to");
    assert!(driver.words().contains("That is a block."));
    assert!(driver.keys("⎋").shows::<ReviewScreen>());
}
