//! A snapshot of each screen: in colour, small, and bare.

use ratatui::style::Color;

use super::network::{End, form, guest_form, pair};
use super::*;
use crate::learn::Day;
use crate::net::protocol::LinkEvent;
use crate::store::record::ThemeName;
use crate::testing::pop_out;

/// A 7x6 game far enough on to be solved at once.
const LATE: &str = "2456225346637467526341";

/// The screen as text, with a letter for the colour of each filled space.
pub fn picture(game: &mut Driver, capabilities: Capabilities, size: (u16, u16)) -> String {
    let (buffer, _) = game.render(capabilities, size);
    let letter = |colour| match colour {
        Color::Indexed(196 | 202) => Some("R"),
        Color::Indexed(220 | 228) => Some("Y"),
        Color::Indexed(88 | 94) => Some("r"),
        Color::Indexed(58 | 101) => Some("y"),
        Color::Indexed(123) => Some("*"),
        Color::Indexed(26) => Some("░"),
        _ => None,
    };
    let line = |cells: &[ratatui::buffer::Cell]| {
        let shown = cells.iter().map(|cell| match cell.symbol() {
            " " if cell.fg == Color::Reset => letter(cell.bg).unwrap_or(" "),
            symbol => symbol,
        });
        format!("|{}|\n", shown.collect::<String>())
    };
    buffer.content.chunks(size.0.into()).map(line).collect()
}

/// One of each screen, by name.
pub fn screens() -> Vec<(&'static str, Driver)> {
    let after = |mut game: Driver, keys: &str| {
        game.keys(keys).settle();
        game
    };
    let two = || Driver::two_players(Shape::STANDARD);
    let coached = |game: Driver, keys: &str, then: &str| {
        let mut game = after(game, keys);
        game.coach().keys(then).settle();
        game
    };
    let small = || Driver::two_players(shape(5, 4, 4));
    let mut pasted = Driver::menu();
    pasted.send(Event::Paste("44536".to_owned()));
    let mut game_over = two();
    game_over.keys("12233434474").wait(200);
    let timed = |millis| {
        let mut game = clocks::timed(Player::Person, "1+2");
        game.keys("445").wait(200).wait(millis).wait(400);
        game
    };
    let mut popping = Driver::two_players(pop_out(7, 6, 4));
    popping.keys("444435p4").wait(150);
    vec![
        ("clock_low", timed(52_000)),
        ("clock_run_out", timed(60_000)),
        ("popping", popping),
        ("watch", programs::watching()),
        (
            "run_program",
            programs::resumed("cmd:python3 bot.py --depth 4"),
        ),
        ("forfeit", after(programs::forfeited(), "")),
        ("full_text", after(coach::at_a_move_with_a_plan(), "tf")),
        ("analysis_delete", after(analysis::with_variations(), "{d")),
        ("menu", Driver::menu()),
        (
            "two_players",
            after(Driver::chosen("Two players"), "↓Ann↓Bo"),
        ),
        ("learn", Driver::chosen("Learn")),
        ("pasted", pasted),
        ("discard", after(saving::history(), "→d")),
        ("no_history", Driver::chosen("Progress")),
        (
            "classic_menu",
            after(Driver::chosen("Options/Classic game"), "↓42"),
        ),
        (
            "classic_game",
            after(Driver::chosen("Options/Classic game"), "1\n4"),
        ),
        ("who_goes_first", after(Driver::menu(), "\n")),
        ("playing", after(Driver::against(Level::Random), "4")),
        ("refusal", after(two(), "445Cat")),
        ("resign", after(two(), "44x")),
        ("game_over", game_over),
        ("hint", coached(two(), &format!("{LATE}i"), "")),
        ("hint_column", coached(two(), &format!("{LATE}i"), "i")),
        ("threats", after(two(), &format!("{LATE}t"))),
        ("evaluation", coached(two(), &format!("{LATE}e"), "")),
        ("review", coached(small(), "33221144554v", "\t")),
        ("review_summary", coached(small(), "1122334v", "")),
        (
            "review_try",
            coached(coached(small(), "1122334v", ""), "5", ""),
        ),
        ("review_line", after(coach::at_a_move_with_a_plan(), "]\n")),
        ("review_plan", after(coach::at_a_move_with_a_plan(), "z")),
        ("review_begun", after(two(), &format!("{LATE}v"))),
        ("analysis", analysis::with_variations()),
        ("pop_out_analysis", analysis::with_a_winning_pop()),
        ("pop_out_threats", coach::before_a_winning_pop("t")),
        (
            "pop_out_review",
            after(coach::before_a_winning_pop("p3v"), "⇲"),
        ),
        (
            "analysis_field",
            after(analysis::with_variations(), "g449\n"),
        ),
        ("analysis_play_on", after(analysis::with_variations(), "P")),
        ("replay_prompt", coached(small(), "1122334", "")),
        ("lessons", Driver::chosen("Learn/Lessons")),
        ("lesson", after(Driver::chosen("Learn/Lessons"), "↓\n")),
        ("puzzle", Driver::puzzles(Day(0))),
        (
            "puzzle_refuted",
            coached(coached(Driver::puzzles(Day(0)), "7", ""), "", ""),
        ),
        ("puzzle_solution", after(Driver::puzzles(Day(0)), "s")),
        (
            "puzzle_choice",
            after(Driver::chosen("Learn/Puzzles"), "g→→"),
        ),
        ("continue", after(two(), "4453⎋")),
        ("history", after(saving::progress(), "↓↓")),
        ("results", after(saving::progress(), "←")),
        ("progress", saving::progress()),
        ("options", Driver::chosen("Options")),
        ("moves", after(two(), "4453mc")),
        ("warning", saving::failing()),
        ("help", after(two(), "?")),
        (
            "largest",
            after(Driver::two_players(shape(99, 99, 4)), "50\n51\n5"),
        ),
    ]
}

/// One of each screen of network play, by name.
pub fn network_screens() -> Vec<(&'static str, Driver)> {
    let guest = |script, event: Option<LinkEvent>| {
        let [_, mut guest] = pair(script);
        event.map(|event| guest.hear(event));
        guest.0.wait(200).wait(400);
        guest.0
    };
    let mut joining = guest_form();
    joining.keys("192.168.1.5:7644\n4821");
    vec![
        ("host_form", form()),
        ("join_form", joining),
        ("waiting", End::waiting_host().0),
        ("friends_turn", guest("4 4", None)),
        ("take_back", guest("4u", None)),
        ("link_lost", guest("4", Some(LinkEvent::Down(None)))),
        (
            "link_lost_at_the_end",
            guest("1 2 1 2 1 2 1", Some(LinkEvent::Down(None))),
        ),
        ("rematch", guest("1 2 1 2 1 2 1y", None)),
    ]
}

#[test]
fn each_screen_matches_its_snapshot() {
    for (name, mut game) in screens() {
        let pictures = [(COLOUR, (80, 24)), (COLOUR, (40, 12)), (BARE, (80, 24))]
            .map(|(capabilities, size)| picture(&mut game, capabilities, size));
        insta::assert_snapshot!(name, pictures.join("\n"));
    }
}

#[test]
fn each_network_screen_matches_its_snapshot() {
    for (name, mut game) in network_screens() {
        let pictures = [(BARE, (80, 24)), (COLOUR, (40, 12))]
            .map(|(capabilities, size)| picture(&mut game, capabilities, size));
        assert!(pictures[0].is_ascii(), "{name}");
        insta::assert_snapshot!(name, pictures.join("\n"));
    }
}

#[test]
fn the_colour_blind_theme_has_two_shapes() {
    let mut launch = launch(Player::Person, Shape::STANDARD);
    launch.settings.theme = ThemeName::ColourBlind;
    let mut game = Driver::new(launch);
    game.keys("445").settle();
    let pictures = [(120, 40), (40, 12)].map(|size| picture(&mut game, COLOUR, size));
    insta::assert_snapshot!(pictures.join("\n"));
}
