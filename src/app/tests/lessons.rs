//! The lesson screens, driven by keys.

use super::*;
use crate::coach::lesson::Slide;
use crate::store::request::StoreRequest;

fn slide(driver: &Driver) -> Slide {
    match driver.app.screen() {
        Screen::Lesson(screen) => screen.run().slide(driver.app.lessons()),
        other => panic!("{other:?}"),
    }
}

#[test]
fn a_wrong_move_is_answered_on_the_board_and_a_right_one_is_saved_once() {
    let mut driver = Driver::chosen("Learn/Lessons");
    driver.keys("↓\n\n7").coach().settle();
    assert!(slide(&driver).game.outcome().is_some());
    assert!(slide(&driver).text.starts_with("Missed block."));
    driver
        .wait(1000)
        .keys("4")
        .settle()
        .wait(1000)
        .keys("r4")
        .settle();
    let is_saved = |it: &&StoreRequest| matches!(it, StoreRequest::Lesson(_));
    assert_eq!(driver.requests.iter().filter(is_saved).count(), 1);
    driver.wait(1000).keys("⎋\n\n");
    assert_eq!(slide(&driver).heading, "Exercise 2 of 5");
}

#[test]
fn a_reply_that_is_waiting_does_not_reach_the_next_exercise() {
    let mut driver = Driver::chosen("Learn/Lessons");
    driver.keys("↓↓↓\n\n3").coach().keys("n").settle();
    assert_eq!(crate::notation::format(&slide(&driver).game), "3355");
}

#[test]
fn the_review_opens_the_lesson_that_fits_an_error() {
    let mut driver = Driver::menu();
    driver
        .send(Event::Paste("1122374".into()))
        .coach()
        .keys("o");
    assert_eq!(driver.notice(), "There is no lesson to open here.");
    driver.keys("←o");
    assert!(slide(&driver).text.contains("That is a block."));
    assert!(matches!(driver.keys("⎋").app.screen(), Screen::Review(_)));
}
