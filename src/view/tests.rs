//! Snapshots of each screen, and drawing at every window size.

use ratatui::Terminal;
use ratatui::backend::TestBackend;
use ratatui::buffer::Buffer;
use ratatui::style::Color;

use super::*;
use crate::app::tests::driver::{Driver, launch};
use crate::app::tests::network::{End, form, pair};
use crate::app::tests::{analysis, clocks, coach, programs, saving};
use crate::app::{Event, Target, Task};
use crate::coach::puzzle::Day;
use crate::engine::Level;
use crate::net::protocol::LinkEvent;
use crate::rules::Shape;
use crate::session::{Name, Player};
use crate::store::record::ThemeName;
use crate::testing::{column, pop_out, shape};

const COLOUR: Capabilities = Capabilities {
    colours: Colours::Indexed,
    unicode: true,
};
const BARE: Capabilities = Capabilities {
    colours: Colours::None,
    unicode: false,
};

/// A 7x6 game far enough on to be solved at once.
const LATE: &str = "2456225346637467526341";

fn render(
    game: &mut Driver,
    capabilities: Capabilities,
    (width, height): (u16, u16),
) -> (Buffer, Targets) {
    game.resize(width, height);
    let mut terminal = Terminal::new(TestBackend::new(width, height)).unwrap();
    let mut targets = Targets::default();
    let frame = terminal.draw(|frame| targets = draw(&game.app, capabilities, Font::USUAL, frame));
    (frame.unwrap().buffer.clone(), targets)
}

/// The screen as text, with a letter for the colour of each filled space.
fn picture(game: &mut Driver, capabilities: Capabilities, size: (u16, u16)) -> String {
    let (buffer, _) = render(game, capabilities, size);
    let letter = |colour| match colour {
        Color::Indexed(203 | 202) => Some("R"),
        Color::Indexed(220 | 228) => Some("Y"),
        Color::Indexed(95 | 94) => Some("r"),
        Color::Indexed(100 | 101) => Some("y"),
        Color::Indexed(52 | 58) => Some("'"),
        Color::Indexed(29 | 31) => Some("*"),
        Color::Indexed(19) => Some("░"),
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
fn screens() -> Vec<(&'static str, Driver)> {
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
        ("analysis_delete", after(analysis::with_variations(), "{x")),
        ("menu", Driver::menu()),
        (
            "new_game",
            after(Driver::chosen("New game"), "2↑↑↑↑↑Ann↓Bo"),
        ),
        ("learn", Driver::chosen("Learn")),
        ("pasted", pasted),
        ("discard", after(saving::history(), "→x")),
        ("no_history", Driver::chosen("Progress/History")),
        (
            "classic_menu",
            after(Driver::chosen("New game/Classic game"), "↓42"),
        ),
        (
            "classic_game",
            after(Driver::chosen("New game/Classic game"), "1\n4"),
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
        ("review", coached(small(), "33221144554v", "←←")),
        ("review_summary", coached(small(), "1122334v", "")),
        (
            "review_try",
            coached(coached(small(), "1122334v", "b"), "5", ""),
        ),
        ("review_line", after(coach::at_a_move_with_a_plan(), "\n")),
        ("review_plan", after(coach::at_a_move_with_a_plan(), "p")),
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
        ("analysis_play_on", after(analysis::with_variations(), "r")),
        ("replay_prompt", after(two(), "1122667733554")),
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
            after(Driver::chosen("Learn/Choose puzzles"), "→→"),
        ),
        ("continue", after(two(), "4453⎋")),
        ("history", saving::history()),
        ("statistics", saving::statistics()),
        ("progress", saving::progress()),
        ("settings", Driver::chosen("Settings")),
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
fn network_screens() -> Vec<(&'static str, Driver)> {
    let guest = |script, event: Option<LinkEvent>| {
        let [_, mut guest] = pair(script);
        event.map(|event| guest.hear(event));
        guest.0.wait(200).wait(400);
        guest.0
    };
    let mut joining = form();
    joining.keys("→\n192.168.1.5:7644\n4821");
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

#[test]
fn no_window_size_panics() {
    let widths = || (0..=18).chain([25, 33, 39, 47, 70, 73, 80, 140]);
    let screens = screens().into_iter().chain(network_screens());
    let mut games: Vec<Driver> = screens.map(|(_, game)| game).collect();
    for (columns, rows) in [(1, 1), (1, 99), (99, 1), (9, 7)] {
        let mut falling = Driver::two_players(shape(columns, rows, 4));
        falling.keys("⇲\n").wait(100);
        games.push(falling);
    }
    for game in &mut games {
        for size in widths().flat_map(|w| (0..=13).chain([20, 21, 24, 45]).map(move |h| (w, h))) {
            let capabilities = if (size.0 + size.1) % 3 == 0 {
                BARE
            } else {
                COLOUR
            };
            let (buffer, _) = render(game, capabilities, size);
            let blank = buffer.content.iter().all(|cell| cell.symbol() == " ");
            assert!(!blank || buffer.area.is_empty(), "{size:?}");
        }
    }
}

#[test]
fn a_bare_terminal_gets_no_colour_and_only_ascii() {
    for (name, mut game) in screens() {
        for cell in render(&mut game, BARE, (80, 24)).0.content {
            assert_eq!((cell.fg, cell.bg), (Color::Reset, Color::Reset), "{name}");
            assert!(cell.symbol().is_ascii(), "{name}");
        }
    }
}

#[test]
fn a_hint_is_never_cut_short() {
    let mut game = Driver::two_players(Shape::STANDARD);
    game.keys("4455ii").settle().coach();
    for size in [
        (80, 24),
        (120, 40),
        (80, 12),
        (60, 24),
        (40, 12),
        (24, 12),
        (30, 9),
    ] {
        let screen = picture(&mut game, BARE, size);
        for word in "Column makes two threats once, wins 2.".split(' ') {
            assert!(screen.contains(word), "{screen}");
        }
    }
}

#[test]
fn an_explanation_is_whole_at_80_by_24() {
    for capabilities in [COLOUR, BARE] {
        for keys in ["", "t", "\n", "\nt", "pt"] {
            let mut game = coach::at_a_move_with_a_plan();
            let screen = picture(game.keys(keys), capabilities, (80, 24));
            let end = if keys == "pt" {
                "picked out."
            } else {
                "Better:"
            };
            assert!(
                screen.contains(end) && !screen.contains("more)"),
                "{screen}"
            );
        }
    }
}

#[test]
fn words_that_are_cut_short_name_the_key_that_shows_them_all() {
    let mut game = coach::at_a_move_with_a_plan();
    let cut = picture(&mut game, BARE, (40, 12));
    assert!(cut.contains("more)") && !cut.contains("Better:"), "{cut}");
    let pages = ["f", "↓"].map(|keys| picture(game.keys(keys), BARE, (40, 12)));
    assert!(pages.concat().contains("Better:"), "{pages:?}");
    assert_eq!(picture(game.keys("⎋"), BARE, (40, 12)), cut);
}

#[test]
fn the_help_opens_on_the_screen_in_hand() {
    let mut screens = screens();
    for (name, heading) in [
        ("menu", "THE RULES"),
        ("playing", "IN A GAME"),
        ("popping", "IN POP OUT"),
        ("review", "IN A REVIEW"),
        ("lesson", "IN A LESSON"),
        ("puzzle", "IN A PUZZLE"),
        ("analysis", "IN AN ANALYSIS"),
        ("history", "IN THE HISTORY"),
        ("watch", "WATCHING A MATCH"),
    ] {
        let (_, game) = screens.iter_mut().find(|it| it.0 == name).unwrap();
        let screen = picture(game.keys("?"), BARE, (80, 24));
        assert!(screen.lines().nth(1).unwrap().contains(heading), "{screen}");
    }
}

#[test]
fn a_disc_falls_through_its_column() {
    let mut game = Driver::two_players(Shape::STANDARD);
    game.keys("1");
    let mut lines = Vec::new();
    while game.app.wake_at().is_some() {
        let screen = picture(game.wait(50), BARE, (40, 12));
        lines.extend(
            screen
                .lines()
                .position(|line| line.contains("| R ") || line.contains("(R)")),
        );
    }
    assert!(
        lines.len() == 4 && lines.is_sorted_by(|a, b| a < b),
        "{lines:?}"
    );
}

#[test]
fn a_falling_disc_never_covers_the_frame() {
    let frame = |game: &mut Driver| {
        let blue = Color::Indexed(19);
        let cells = render(game, COLOUR, (120, 40)).0.content.into_iter();
        let cells = cells.filter(|it| it.symbol() == " " || !it.symbol().is_ascii());
        let cells = cells.filter(|it| it.fg == blue || it.bg == blue);
        let edges = cells.filter(|it| it.symbol() != " ");
        Vec::from_iter(edges.map(|it| (it.symbol().to_owned(), it.fg == blue)))
    };
    let mut game = Driver::two_players(Shape::STANDARD);
    let empty = frame(&mut game);
    game.keys("1");
    let mut seen = 0;
    while game.app.wake_at().is_some() {
        assert_eq!(frame(&mut game), empty);
        seen += usize::from(picture(game.wait(20), COLOUR, (120, 40)).contains("RRRR"));
    }
    assert!(seen > 3 && !empty.is_empty(), "{seen}");
}

#[test]
fn a_win_marks_its_own_discs_and_dims_the_others() {
    let mut game = Driver::two_players(Shape::STANDARD);
    let screen = picture(game.keys("12233434474").wait(200), COLOUR, (80, 24));
    let count = |text| screen.matches(text).count();
    assert_eq!([count("R◀▶R"), count("rrrr"), count("yyyy")], [4, 2, 5]);
}

#[test]
fn a_click_on_a_number_drops_in_that_column() {
    for (columns, size) in [(7, (80, 24)), (7, (20, 12)), (12, (80, 24)), (99, (40, 12))] {
        let mut game = Driver::two_players(shape(columns, 6, 4));
        game.keys("⇲←");
        let number = (columns - 1).to_string();
        let screen = picture(&mut game, COLOUR, size);
        let wanted =
            |line: &&str| line.contains(&(columns - 2).to_string()) && line.contains(&number);
        let (y, line) = screen
            .lines()
            .enumerate()
            .find(|(_, line)| wanted(line))
            .unwrap();
        let x = line[..line.find(&number).unwrap()].chars().count() - 1;
        let target = render(&mut game, COLOUR, size).1.at(x as u16, y as u16 + 2);
        assert_eq!(target, Some(Target::Column(column(columns - 1))));
        assert_eq!(game.send(Event::Click(target.unwrap())).moves(), number);
    }
}

#[test]
fn a_given_position_is_not_announced_as_a_move() {
    let mut launch = launch(Player::Computer(Level::Random), Shape::STANDARD);
    launch.setup.start = crate::testing::game("42");
    let screen = picture(Driver::new(launch).keys("y"), COLOUR, (80, 24));
    assert!(screen.contains("Your turn") && !screen.contains("column 2"));
}

#[test]
fn the_menu_shows_what_a_winning_line_looks_like() {
    let screen = picture(&mut Driver::menu(), BARE, (80, 24));
    assert_eq!(screen.matches("[R]").count(), 4);
}

#[test]
fn help_and_quit_are_always_on_offer() {
    let mut game = Driver::two_players(shape(12, 6, 4));
    game.keys("4\n4\n").settle();
    for size in [(80, 24), (120, 40), (40, 12), (80, 20)] {
        let screen = picture(&mut game, COLOUR, size);
        assert!(
            screen.contains("? help") && screen.contains("q quit"),
            "{screen}"
        );
    }
}

#[test]
fn the_replay_prompt_keeps_its_buttons_on_one_line_with_the_result_in_view() {
    let mut game = Driver::against(Level::Random);
    game.keys("4").settle().keys("xy").settle();
    for width in 30..=90 {
        let screen = picture(&mut game, COLOUR, (width, 12));
        assert!(
            screen.contains("Computer wins!") && screen.contains("Play again?  [ Yes ]    No"),
            "{screen}"
        );
    }
}

#[test]
fn the_menus_list_stays_put_as_the_board_changes() {
    for size in [(80, 24), (120, 40)] {
        let mut game = Driver::menu();
        game.select("New game/Columns");
        let mut place = |keys| {
            let screen = picture(game.keys(keys), COLOUR, size);
            let line = screen
                .lines()
                .find(|line| line.contains("Classic"))
                .unwrap();
            line.find("Classic")
        };
        assert_eq!([place("→"), place("3"), place("0")], [place("7"); 3]);
    }
}

#[test]
fn clicks_on_the_board_alone_lead_from_the_menu_to_a_move() {
    let mut game = Driver::menu();
    for (x, y) in [(58, 12), (28, 12), (20, 18), (25, 12)] {
        let target = render(&mut game, COLOUR, (80, 24)).1.at(x, y);
        game.send(Event::Click(target.unwrap()));
    }
    // The second click was inside the question's box, and answered nothing.
    assert_eq!(game.moves(), "4");
}

#[test]
fn a_key_that_does_nothing_says_so_on_every_screen() {
    for (name, game) in screens().into_iter().chain(network_screens()) {
        for (key, size) in "z⌫⌦]Uw"
            .chars()
            .flat_map(|key| [(key, (80, 24)), (key, (40, 12))])
        {
            let mut copy = Driver::menu();
            (copy.app, copy.now) = (game.app.clone(), game.now);
            copy.requests.clear();
            let before = picture(&mut copy, BARE, size);
            let after = picture(copy.keys(&key.to_string()), BARE, size);
            let has_work = !copy.requests.is_empty() || copy.tasks.contains(&Task::NextPosition);
            let had_notice = game.app.notice().is_some();
            assert!(
                before != after || had_notice || has_work,
                "{key} on {name}\n{after}"
            );
        }
    }
}

#[test]
fn names_line_up_by_their_width_and_both_fit_a_small_window() {
    let mut launch = launch(Player::Person, Shape::STANDARD);
    launch.setup.names =
        ["四目並べ四目並べ", "Wolfgang Amadeus"].map(|it| Name::optional(it).unwrap());
    let mut game = Driver::new(launch);
    let screen = picture(game.keys("1").settle(), COLOUR, (80, 24));
    // The picture has a space for the second half of each wide character.
    for words in [
        "四 目 並 べ 四 目 並 べ  0",
        "Wolfgang Amadeus 0",
        "Wolfgang Amadeus's turn",
    ] {
        assert!(screen.contains(words), "{screen}");
    }
    let screen = picture(game.keys("2121232").settle(), COLOUR, (40, 12));
    for words in [
        "四 目 並 べ 四 . 0",
        "Wolfgang Am. 1",
        "Wolfgang Amadeus wins!",
    ] {
        assert!(screen.contains(words), "{screen}");
    }
}
