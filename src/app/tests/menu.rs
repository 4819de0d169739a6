//! The menu's pages, the names, discarding a game, and the keys that follow an answer out of habit.

use super::driver::{Driver, launch};
use super::*;
use crate::app::screens::menu::{Item, Menu, Page};
use crate::store::request::StoreRequest;

fn menu(game: &Driver) -> &Menu {
    match game.app.screen() {
        Screen::Menu(menu) => menu,
        other => panic!("{other:?}"),
    }
}

/// The path of every entry that a first run offers.
fn paths() -> Vec<String> {
    let mut paths = Vec::new();
    for item in menu(&Driver::menu()).items() {
        paths.push(item.label().to_owned());
        if let Item::Open(page) = item {
            let inner = menu(&Driver::chosen(page.title())).items();
            paths.extend(
                inner
                    .iter()
                    .map(|it| format!("{}/{}", page.title(), it.label())),
            );
        }
    }
    paths
}

fn names(game: &Driver) -> String {
    game.game().unwrap().session().named_score().to_string()
}

#[test]
fn two_players_and_the_classic_game_are_a_few_keys_away() {
    assert_eq!(names(Driver::menu().keys("2\n")), "Red 0, Yellow 0, ties 0");
    for keys in ["c\n", "↓\n↑\n\n"] {
        assert!(
            Driver::menu()
                .keys(keys)
                .game()
                .unwrap()
                .session()
                .is_classic()
        );
    }
}

#[test]
fn esc_leads_back_a_page_at_a_time_and_from_a_game_to_the_home_page() {
    let mut game = Driver::chosen("Progress/Statistics");
    assert_eq!(menu(game.keys("⎋")).selected(), Item::Statistics);
    assert_eq!(menu(game.keys("⎋")).selected(), Item::Open(Page::Progress));
    game.choose("New game/Classic game").keys("\n⎋");
    assert_eq!(menu(&game).page(), Page::Home);
}

#[test]
fn a_click_on_any_entry_does_something() {
    for path in paths() {
        let mut game = Driver::menu();
        let shown = menu(game.select(&path));
        let index = shown.items().iter().position(|&it| it == shown.selected());
        let before = format!("{:?}", game.app);
        game.send(Event::Click(Target::Entry(index.unwrap())));
        assert!(
            format!("{:?}", game.app) != before && game.notice().is_empty(),
            "{path}"
        );
    }
}

#[test]
fn a_move_string_can_be_pasted_on_any_entry() {
    for path in paths().into_iter().filter(|it| it != "Analyse") {
        let mut game = Driver::menu();
        game.select(&path).send(Event::Paste("4453\n".to_owned()));
        assert_eq!(game.keys("y").moves(), "4453", "{path}");
    }
    let mut game = Driver::menu();
    game.select("New game/Columns")
        .send(Event::Paste("12".to_owned()));
    assert_eq!(game.app.choices().shape().columns(), 12);
}

#[test]
fn a_refused_paste_names_no_option() {
    let either = format!("{}X O . . . . .", ". . . . . . .\n".repeat(5));
    for (pasted, words) in [
        ("3302", "off the board"),
        ("44p4", "Pop Out: choose those rules"),
        ("4453 -2", "or a score: leave out a score"),
        (
            ". . . . .\n. . . . .\n. . . . .\nR Y . . .",
            "choose its board",
        ),
        (&either, "could have started: write the first"),
    ] {
        let mut menu = Driver::menu();
        let notice = menu.send(Event::Paste(pasted.to_owned())).notice();
        assert!(notice.contains(words) && !notice.contains("--"), "{notice}");
    }
}

#[test]
fn a_typed_name_is_bounded_and_the_computer_never_takes_a_persons() {
    let mut game = Driver::menu();
    game.keys("2")
        .select("New game/Your name")
        .keys("Jo quinnx⌫");
    game.select("Their name")
        .send(Event::Paste("B\x1b[2J".to_owned()));
    assert!(game.notice().contains("cannot be shown"));
    assert!(game.keys(&"b".repeat(17)).notice().contains("too long"));
    game.keys(&"⌫".repeat(14));
    assert_eq!(names(game.keys("\n")), "Jo quinn 0, bb 0, ties 0");
    assert_eq!(names(game.keys("⎋1\nn")), "Jo quinn 0, Computer 0, ties 0");
    assert_eq!(names(game.keys("⎋2\n")), "Jo quinn 0, bb 0, ties 0");
}

#[test]
fn only_a_yes_discards_an_unfinished_game() {
    let discards = |keys| {
        let mut game = saving::history();
        let is_discard = |it: &StoreRequest| matches!(it, StoreRequest::Discard(_));
        game.keys(keys).requests.iter().any(is_discard)
    };
    assert_eq!(["→xy", "→x←\n"].map(discards), [true; 2]);
    assert_eq!(["xy", "→x\n", "→xn", "→x⎋y"].map(discards), [false; 4]);
}

#[test]
fn no_enter_out_of_habit_after_an_answer_drops_a_disc() {
    let asked = || Driver::new(launch(Player::Computer(Level::Random), Shape::STANDARD));
    for answer in ["y\n", "Y\n", "yes\n", "YES\n"] {
        let mut game = asked();
        assert_eq!(game.keys(answer).moves(), "-", "{answer}");
        assert!(game.game().unwrap().evaluation().is_none());
    }
    assert_eq!(
        asked()
            .keys("n")
            .answer()
            .wait(450)
            .keys("\n")
            .moves()
            .len(),
        1
    );
    for (keys, moves) in [
        ("4ry\n", "-"),
        ("4rno\n", "4"),
        ("4xn\n", "4"),
        ("4xyy\n", "-"),
    ] {
        assert_eq!(standard().keys(keys).moves(), moves, "{keys}");
    }
    assert_eq!(asked().keys("y").wait(550).keys("\n").moves(), "4");
    assert_eq!(asked().keys("y→\n").moves(), "5");
}

#[test]
fn a_paste_on_analyse_and_a_after_a_game_open_the_analysis_board() {
    let mut pasted = Driver::menu();
    pasted
        .select("Analyse")
        .send(Event::Paste("1212121".to_owned()));
    let mut played = Driver::two_players(crate::rules::Shape::STANDARD);
    played.keys("1212121").settle().keys("a");
    for game in [pasted, played] {
        assert!(matches!(game.app.screen(), Screen::Analysis(it) if it.tree().ply() == 7));
    }
}

#[test]
fn the_classic_modes_go_by_their_first_letters() {
    let mut game = Driver::menu();
    assert!(matches!(game.keys("ct").app.screen(), Screen::ClassicMenu(it) if it.seed().is_some()));
    assert!(game.keys("↑p").game().is_some());
}

#[test]
fn the_page_keys_scroll_the_help() {
    let mut app = Driver::menu();
    let mut top_after = |key| {
        app.send(Event::Key(key))
            .app
            .help()
            .map(|help| help.top((80, 24)))
    };
    let tops = [Key::Char('?'), Key::PageDown, Key::PageDown, Key::PageUp].map(&mut top_after);
    assert_eq!(tops, [0, 20, 40, 20].map(Some));
}
