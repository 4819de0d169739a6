//! The menu's pages, the names, discarding a game, and the keys that follow an answer out of habit.

use super::*;
use crate::store::{Statistics, StoreReply, StoreRequest};

/// The path of every entry that a first run offers.
fn paths() -> Vec<String> {
    let labels = |mut menu: Driver| {
        let mut labels = vec![menu.selected()];
        labels.extend(
            std::iter::from_fn(|| Some(menu.keys("↓").selected()))
                .take_while(|it| *it != labels[0])
                .collect::<Vec<_>>(),
        );
        labels
    };
    let page = |page: &'static str| {
        labels(Driver::chosen(page))
            .into_iter()
            .map(move |it| format!("{page}/{it}"))
    };
    labels(Driver::menu())
        .into_iter()
        .chain(page("Two players"))
        .chain(page("Learn"))
        .collect()
}

#[test]
fn the_home_page_is_short_and_leads_with_an_unfinished_game() {
    assert_eq!(
        paths()[..7],
        [
            "Play the computer",
            "Two players",
            "Learn",
            "Analyse",
            "Progress",
            "Options",
            "Quit"
        ]
    );
    assert_eq!(standard().keys("44⎋").selected(), "Continue");
    assert!(
        !standard()
            .keys("1212121")
            .settle()
            .keys("⎋")
            .words()
            .contains("Continue")
    );
}

#[test]
fn the_arrows_change_the_level_and_one_that_is_beaten_is_ticked() {
    let (mut menu, mut results) = (Driver::menu(), Statistics::default());
    results.count(&crate::store::record::tests::played(Level::Hard, 'w'));
    results.count(&crate::store::record::tests::played(Level::Medium, 'a'));
    menu.send(Event::Stored(StoreReply::Counted(results)));
    for (keys, words) in [
        ("", "◀ medium ▶"),
        ("→", "◀ hard ✓ ▶"),
        ("→→", "◀ matches you ▶"),
        ("→", "Drops its discs anywhere"),
    ] {
        assert!(menu.keys(keys).words().contains(words), "{}", menu.words());
    }
    assert_eq!(
        *menu.keys("\ny").session().setup().opponent(),
        Player::Computer(Level::Random)
    );
}

#[test]
fn esc_leads_back_a_page_at_a_time_and_from_a_game_to_the_home_page() {
    let mut game = Driver::chosen("Learn/Lessons");
    assert_eq!(game.keys("⎋").selected(), "Lessons");
    assert_eq!(game.keys("⎋").selected(), "Learn");
    game.choose("Options/Classic game").keys("\n⎋");
    assert_eq!(game.selected(), "Play the computer");
}

#[test]
fn a_click_on_any_entry_does_something() {
    for path in paths().into_iter().filter(|it| !it.contains("Player")) {
        let mut game = Driver::menu();
        let (before, drawn) = game.select(&path).render(BARE, (80, 24));
        let at = before
            .area
            .positions()
            .find(|&at| at.x > 40 && before[at].symbol() == ">")
            .unwrap();
        game.send(Event::Click(drawn.target_at(at.x, at.y).unwrap()));
        assert!(
            (game.render(BARE, (80, 24)).0 != before || game.has_quit())
                && game.notice().is_empty(),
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
    game.select("Options/Columns")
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
    game.select("Two players/Player 1").keys("Jo quinnx⌫");
    game.select("Player 2")
        .send(Event::Paste("B\x1b[2J".to_owned()));
    assert!(game.notice().contains("cannot be shown"));
    assert!(game.keys(&"b".repeat(17)).notice().contains("too long"));
    game.keys(&"⌫".repeat(14));
    let names = |game: &Driver| {
        game.session()
            .setup()
            .names
            .clone()
            .map(|name| name.map(|it| it.to_string()))
    };
    let (jo, bb) = (Some("Jo quinn".to_owned()), Some("bb".to_owned()));
    assert_eq!(names(game.keys("\n")), [jo.clone(), bb.clone()]);
    assert_eq!(
        names(game.keys("⎋").choose("Play the computer").keys("n")),
        [jo.clone(), None]
    );
    assert_eq!(
        names(game.keys("⎋").choose("Two players/Play here")),
        [jo, bb]
    );
}

#[test]
fn only_a_yes_discards_an_unfinished_game() {
    let discards = |keys| {
        let mut game = saving::history();
        let is_discard = |it: &StoreRequest| matches!(it, StoreRequest::Discard(_));
        game.keys(keys).requests.iter().any(is_discard)
    };
    assert_eq!(["→dy", "→d←\n"].map(discards), [true; 2]);
    assert_eq!(["↓dy", "→d\n", "→dn", "→d⎋y"].map(discards), [false; 4]);
}

#[test]
fn no_enter_out_of_habit_after_an_answer_drops_a_disc() {
    let asked = || Driver::new(launch(Player::Computer(Level::Random), Shape::STANDARD));
    for answer in ["y\n", "Y\n", "yes\n", "YES\n"] {
        let mut game = asked();
        assert_eq!(game.keys(answer).moves(), "-", "{answer}");
        assert!(game.scene().evaluation.is_none());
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
        assert!(game.shows::<AnalysisScreen>() && game.shown() == "1212121");
    }
}

#[test]
fn the_page_keys_scroll_the_help() {
    let mut app = Driver::menu();
    let page_after = |key| app.send(Event::Key(key)).render(BARE, (40, 12)).0;
    let pages = [Key::Char('?'), Key::PageDown, Key::PageDown, Key::PageUp].map(page_after);
    assert!(pages[0] != pages[1] && pages[1] != pages[2] && pages[1] == pages[3]);
}
