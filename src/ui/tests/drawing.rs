//! What must hold of every screen and of the board, at every size of window.

use ratatui::style::Color;

use super::snapshots::{network_screens, picture, screens};
use super::*;
use crate::session::Name;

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
            let (buffer, _) = game.render(capabilities, size);
            let blank = buffer.content.iter().all(|cell| cell.symbol() == " ");
            assert!(!blank || buffer.area.is_empty(), "{size:?}");
        }
    }
}

#[test]
fn a_bare_terminal_gets_no_colour_and_only_ascii() {
    for (name, mut game) in screens() {
        for cell in game.render(BARE, (80, 24)).0.content {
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
        for keys in ["", "t", "]", "zt"] {
            let mut game = coach::at_a_move_with_a_plan();
            let screen = picture(game.keys(keys), capabilities, (80, 24));
            let end = match keys {
                "zt" => "on top",
                "]" => "beneath it.",
                _ => "Next time ask",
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
    assert!(cut.contains("more)") && !cut.contains("first."), "{cut}");
    let pages = ["f", "↓"].map(|keys| picture(game.keys(keys), BARE, (40, 12)));
    assert!(pages.concat().contains("first."), "{pages:?}");
    assert_eq!(picture(game.keys("⎋"), BARE, (40, 12)), cut);
}

#[test]
fn the_help_lists_the_keys_of_the_screen_in_hand_and_then_its_own_section() {
    let mut screens = screens();
    for (name, key, heading) in [
        ("menu", "move through the list", "The rules"),
        ("playing", "take your move back", "The rules"),
        ("popping", "pop your disc", "Pop Out"),
        ("review", "next key moment", "A review"),
        ("puzzle", "show the solution", "Lessons and puzzles"),
        ("analysis", "another variation", "The analysis board"),
        ("watch", "faster or slower", "The rules"),
    ] {
        let (_, game) = screens.iter_mut().find(|it| it.0 == name).unwrap();
        let screen = picture(game.keys("?"), BARE, (80, 120));
        let place = |words| screen.find(words).unwrap();
        assert!(
            place(key) < place(heading) && place(heading) < place("The marks"),
            "{screen}"
        );
    }
}

#[test]
fn every_screen_with_a_board_has_it_in_the_same_place() {
    for size in [(80, 24), (120, 36), (40, 12)] {
        let mut places = Vec::new();
        for (name, mut game) in screens()
            .into_iter()
            .chain(network_screens())
            .filter(|it| it.0 != "warning")
        {
            let (buffer, drawn) = game.render(COLOUR, size);
            let area = Vec::from_iter(
                buffer
                    .area
                    .positions()
                    .filter(|at| matches!(drawn.target_at(at.x, at.y), Some(Target::Column(_)))),
            );
            places.extend(
                area.last()
                    .filter(|_| game.scene().game.shape() == Shape::STANDARD)
                    .map(|&last| (name, last)),
            );
        }
        assert!(
            places.len() > 25 && places.iter().all(|it| it.1 == places[0].1),
            "{places:?}"
        );
    }
}

#[test]
fn pictures_cover_the_board_once_and_only_where_they_are_wanted() {
    let smooth = Capabilities {
        pictures: true,
        ..COLOUR
    };
    let mut game = standard();
    let (buffer, drawn) = game.keys("44e").settle().coach().render(smooth, (80, 24));
    let covered = Vec::from_iter(drawn.pictures.iter().flat_map(|it| it.0.positions()));
    assert!(covered.iter().all(
        |at| covered.iter().filter(|it| *it == at).count() == 1 && buffer[*at].symbol() == " "
    ));
    assert!(covered.len() > 45 * 20);
    assert!(
        game.keys("?")
            .render(smooth, (80, 24))
            .1
            .pictures
            .is_empty()
    );
    assert!(
        game.keys("⎋⎋")
            .choose("Options/Discs")
            .render(smooth, (80, 24))
            .1
            .pictures
            .is_empty()
    );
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
                .position(|line| line.contains("|  R ") || line.contains(">R<")),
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
        let blue = Color::Indexed(26);
        let cells = game.render(COLOUR, (120, 40)).0.content.into_iter();
        let cells = cells.filter(|it| it.symbol() == " " || !it.symbol().is_ascii());
        let cells = cells.filter(|it| it.fg == blue || it.bg == blue);
        let edges = cells.filter(|it| it.symbol() != " ");
        Vec::from_iter(edges.map(|it| (it.symbol().to_owned(), it.fg == blue)))
    };
    let mut game = Driver::two_players(Shape::STANDARD);
    let empty = frame(game.keys("1"));
    let mut seen = 0;
    while game.app.wake_at().is_some() {
        assert_eq!(frame(&mut game), empty);
        seen += usize::from(picture(game.wait(20), COLOUR, (120, 40)).contains("RRRR"));
    }
    assert!(seen > 3 && !empty.is_empty(), "{seen}");
}

#[test]
fn a_win_keeps_its_own_discs_bright_and_dims_the_others() {
    let (buffer, _) = standard()
        .keys("12233434474")
        .wait(200)
        .render(COLOUR, (80, 24));
    let centres = Vec::from_iter(
        (0..7)
            .flat_map(|x| (0..6).map(move |y| buffer_centre(x, y)))
            .map(|at| buffer[at].bg),
    );
    let count = |index| {
        centres
            .iter()
            .filter(|&&it| it == Color::Indexed(index))
            .count()
    };
    assert_eq!([196, 88, 220, 58].map(count), [4, 2, 0, 5]);
}

/// The middle of a hole of the usual board in a window of 80x24, counted from the top left.
const fn buffer_centre(across: u16, down: u16) -> (u16, u16) {
    (8 + 6 * across, 5 + 3 * down)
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
        let target = game
            .render(COLOUR, size)
            .1
            .target_at(x as u16, y as u16 + 2);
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
fn at_most_six_keys_are_on_show_and_one_is_the_way_back() {
    for (name, mut game) in screens().into_iter().chain(network_screens()) {
        for size in [(80, 24), (120, 40), (40, 12)] {
            let (buffer, drawn) = game.render(COLOUR, size);
            let mut keys = Vec::from_iter(
                (0..size.0).filter_map(|x| drawn.target_at(x, buffer.area.bottom() - 1)),
            );
            keys.dedup();
            assert!(
                keys.len() <= 6
                    && [Key::Esc, Key::Char('q')]
                        .map(|it| Some(Target::Key(it)))
                        .contains(&keys.last().copied()),
                "{name} {keys:?}"
            );
        }
    }
}

#[test]
fn the_replay_prompt_keeps_its_buttons_and_the_result_in_view() {
    let mut game = Driver::against(Level::Random);
    game.keys("4").settle().keys("xy").settle();
    for width in 30..=90 {
        let screen = picture(&mut game, COLOUR, (width, 12));
        assert!(
            screen.contains("Computer wins!") && screen.contains("[ Play again? ]"),
            "{screen}"
        );
    }
}

#[test]
fn clicks_on_the_board_alone_lead_from_the_menu_to_a_move() {
    let mut game = Driver::menu();
    for (x, y) in [(12, 12), (20, 18), (26, 12)] {
        let target = game.render(COLOUR, (80, 24)).1.target_at(x, y);
        game.send(Event::Click(target.unwrap()));
    }
    assert_eq!(game.moves(), "4");
}

#[test]
fn a_key_that_does_nothing_says_so_on_every_screen() {
    for (key, size) in [
        ('⌫', (80, 24)),
        ('⌦', (40, 12)),
        ('⌦', (80, 24)),
        ('~', (80, 24)),
    ] {
        for (name, mut game) in screens().into_iter().chain(network_screens()) {
            let (before, had_notice) = (picture(&mut game, BARE, size), !game.notice().is_empty());
            let after = picture(game.keys(&key.to_string()), BARE, size);
            assert!(before != after || had_notice, "{key} on {name}\n{after}");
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
        "四 目 並 べ 四 目 並 べ          0",
        "Wolfgang Amadeus         0",
        "Wolfgang Amadeus's turn",
    ] {
        assert!(screen.contains(words), "{screen}");
    }
    let screen = picture(game.keys("2121232").settle(), COLOUR, (40, 12));
    assert!(screen.contains("Wolfgang Amadeus wins!"), "{screen}");
}
