//! What the app asks of the store, and the screens that show what it keeps.

use super::driver::{Driver, launch};
use super::*;
use crate::engine::Level;
use crate::notation;
use crate::rules::Shape;
use crate::session::Player;
use crate::store::record::tests::{GAME, HISTORY, played};
use crate::store::record::{self, GameRecord};
use crate::store::{HistoryCursor, HistoryPage, StoreReply, StoreRequest};

fn two() -> Driver {
    Driver::two_players(Shape::STANDARD)
}

/// Takes the requests that have been asked for.
fn requests(game: &mut Driver) -> Vec<StoreRequest> {
    std::mem::take(&mut game.requests)
}

/// Takes the requests, and gives the moves of each save.
fn saves(game: &mut Driver) -> Vec<String> {
    let moves = |request| match request {
        StoreRequest::Save(save) => Some(notation::format(&save.record.game)),
        _ => None,
    };
    requests(game).into_iter().filter_map(moves).collect()
}

/// The history screen on the samples, with more to be read.
pub fn history() -> Driver {
    let games = HISTORY
        .lines()
        .map(|line| record::decode::<GameRecord>(line.as_bytes()).unwrap());
    let next = Some(HistoryCursor {
        unread: Some(9),
        ..HistoryCursor::default()
    });
    let page = HistoryPage {
        games: games.collect(),
        next,
    };
    let unfinished = vec![record::decode(GAME.as_bytes()).unwrap()];
    let mut game = Driver::menu();
    game.choose("Progress")
        .send(Event::Stored(StoreReply::Finished(None, page)));
    game.send(Event::Stored(StoreReply::Unfinished(unfinished)));
    game
}

/// The progress screen of a player with many games and puzzles, who has outgrown `easy`.
pub fn progress() -> Driver {
    let mut read = crate::store::progress_tests::sample();
    for (level, results) in [(Level::Easy, "wwwlwwatl"), (Level::Hard, "llltla")] {
        results
            .chars()
            .for_each(|result| read.statistics.count(&played(level, result)));
    }
    let mut game = history();
    game.send(Event::Stored(StoreReply::Progress(Box::new(read))));
    game
}

#[test]
fn the_progress_is_read_again_as_games_are_judged_one_reading_at_a_time() {
    let mut game = progress();
    requests(&mut game);
    game.send(Event::Stored(StoreReply::Judged))
        .send(Event::Stored(StoreReply::Judged));
    assert!(matches!(
        requests(&mut game)[..],
        [StoreRequest::ReadProgress(_)]
    ));
}

/// How many games the list on show has.
fn count(game: &Driver) -> usize {
    game.words()
        .lines()
        .filter(|line| line.contains(" 202"))
        .count()
}

/// A game that could not be saved.
pub fn failing() -> Driver {
    let warning = "Cannot save in /games: Read-only file system. You can still play.";
    let mut game = two();
    game.keys("4")
        .settle()
        .send(Event::Stored(StoreReply::CannotSave(warning.to_owned())));
    game
}

#[test]
fn each_change_is_saved_once_and_nothing_else_is() {
    assert_eq!(saves(two().keys("←→?⎋")), [""; 0]);
    assert_eq!(saves(two().keys("4→5u9U").settle()), ["4", "45", "4", "45"]);
    assert_eq!(
        saves(
            Driver::chosen("Options/Classic game")
                .keys("1\n44")
                .settle()
        ),
        [""; 0]
    );
}

#[test]
fn a_review_in_mid_game_is_saved_as_help() {
    let last = requests(two().keys("44v")).pop();
    assert!(matches!(last, Some(StoreRequest::Save(save)) if save.record.assisted));
}

#[test]
fn leaving_asks_only_when_saving_has_failed() {
    assert_eq!(two().keys("44u⎋\nU").moves(), "44");
    let mut game = failing();
    assert!(game.keys("⎋").words().contains("Leave this game?"));
    let warns = |game: &mut Driver| game.render(BARE, (80, 24)).0[(0, 0)].symbol() == "C";
    assert!(warns(game.keys("n5")) && !warns(game.wait(3000).keys("5")));
}

#[test]
fn a_change_in_the_menu_is_remembered_and_a_flag_is_not() {
    let mut launch = launch(Player::Computer(Level::Easy), Shape::STANDARD);
    launch.start = Start::Menu;
    let mut asked = requests(Driver::new(launch).select("Options/Columns").keys("→"));
    asked.retain(|it| matches!(it, StoreRequest::Remember(_)));
    assert_eq!(
        asked,
        [StoreRequest::Remember(vec![("columns", "8".to_owned())])]
    );
}

#[test]
fn without_animation_no_disc_is_seen_to_fall() {
    let mut game = two();
    assert_eq!(
        game.keys("⎋")
            .choose("Options/Animation")
            .keys("⎋")
            .choose("Two players/Play here")
            .keys("4")
            .moves(),
        "4"
    );
    assert_eq!(game.app.wake_at(), None);
}

#[test]
fn the_history_reviews_continues_and_reads_on() {
    let mut game = history();
    assert!(game.keys("↓\n").shows::<ReviewScreen>());
    let asked = requests(game.keys("⎋↓↓"));
    assert!(matches!(&asked[..], [.., StoreRequest::ListFinished(from)] if from.unread == Some(9)));
    assert_eq!(game.keys("mc").copied, ["10,4,12"]);
    assert_eq!(game.keys("⎋→\n").moves(), "55461");
}

#[test]
fn a_pasted_move_string_starts_one_series_from_there() {
    let paste = |text: &str| Event::Paste(text.to_owned());
    let mut game = Driver::menu();
    assert!(game.send(paste("4444444")).notice().starts_with("Move 7"));
    assert_eq!(game.send(paste("# 7x6\r4453\r")).keys("y").moves(), "4453");
    assert_eq!(
        game.keys("⎋").choose("Play the computer").keys("y").moves(),
        "-"
    );
}

#[test]
fn a_page_of_the_history_that_arrives_behind_a_review_is_kept() {
    for (into, back) in [("\n", "⎋"), ("\nP", "⎋⎋")] {
        let mut game = history();
        let before = count(game.keys("↓"));
        let games =
            vec![record::decode::<GameRecord>(HISTORY.lines().next().unwrap().as_bytes()).unwrap()];
        let page = StoreReply::Finished(Some(9), HistoryPage { games, next: None });
        game.keys(into).send(Event::Stored(page));
        assert_eq!(count(game.keys(back)), before + 1);
    }
}

#[test]
fn a_second_try_from_a_review_is_saved_as_a_series_of_its_own() {
    let mut game = two();
    game.keys("1212121").settle();
    let series = |game: &mut Driver| match requests(game).pop() {
        Some(StoreRequest::Save(save)) => (save.game_key().0, save.record),
        other => panic!("{other:?}"),
    };
    let (original, _) = series(&mut game);
    assert!(game.keys("v←←P4").words().contains("Second try"));
    let (second, played) = series(&mut game);
    assert!(second != original && played.assisted && played.given == 4);
}

#[test]
fn end_reads_the_history_down_to_its_oldest_game() {
    let mut game = history();
    game.keys("⇲");
    for (unread, next) in [(9, Some(5)), (5, None)] {
        let asked = requests(&mut game);
        assert!(
            matches!(asked.last(), Some(StoreRequest::ListFinished(from)) if from.unread == Some(unread))
        );
        let games = vec![record::decode(HISTORY.lines().next().unwrap().as_bytes()).unwrap(); 200];
        let next = next.map(|unread| HistoryCursor {
            unread: Some(unread),
            ..HistoryCursor::default()
        });
        game.send(Event::Stored(StoreReply::Finished(
            Some(unread),
            HistoryPage { games, next },
        )));
    }
    assert!(game.shows::<ProgressScreen>() && count(&game) > 150);
    assert!(
        game.words()
            .lines()
            .rfind(|line| line.contains(" 202"))
            .unwrap()
            .starts_with('▶')
    );
}
