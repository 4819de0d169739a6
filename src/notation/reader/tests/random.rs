//! Seeded round trips through every form, encoding and line end, and seeded damage to them.

use super::*;
use crate::notation::reader::{Order, Started};
use crate::notation::{format_with, parse};
use crate::testing::shape;
use crate::util::rng::SeededRng;

/// A random game, which may be finished, on the standard board or another.
fn any_game(rng: &mut SeededRng) -> Game {
    let other = shape(4 + rng.below(11), 2 + rng.below(7), 3 + rng.below(3));
    let mut game = Game::new(rng.pick(&[Shape::STANDARD, other]).unwrap());
    for _ in 0..=rng.below(game.shape().cells()) {
        if let Some(column) = rng.pick(&Vec::from_iter(game.open_columns())) {
            game.play(column).unwrap();
        }
    }
    game
}

/// The game in each form, with the options that the form needs and the order that it gives.
fn forms(game: &Game) -> Vec<(String, Options, Order)> {
    let numbers = Vec::from_iter(game.moves().iter().map(|column| column.to_string()));
    let cells = (1..=numbers.len()).map(|moves| game.opening(moves).last_cell().unwrap());
    let letter = |cell: Cell| char::from(b'a' + cell.column.index() as u8);
    let named = Vec::from_iter(
        cells
            .clone()
            .map(|cell| format!("{}{}", letter(cell), cell.row + 1)),
    );
    let turns = (1..)
        .zip(numbers.chunks(2))
        .map(|(turn, moves)| format!("{turn}. {} ", moves.join(" ")));
    let (plain, started) = (Options::default(), |side| Options {
        started: Some(side),
        ..Options::default()
    });
    vec![
        (format(game), plain, Order::Real),
        (
            format!("[{}] # a game", numbers.join(", ")),
            plain,
            Order::Real,
        ),
        (numbers.join(".0;") + ".0", plain, Order::Real),
        (turns.collect(), plain, Order::Real),
        (named.join(" "), plain, Order::Real),
        (cells.map(letter).collect(), plain, Order::Real),
        (
            format!("https://a.example/?pos={}", format(game)),
            plain,
            Order::Real,
        ),
        (
            format_with(game, Numbering::FromZero),
            zero_based(),
            Order::Real,
        ),
        (format!("{} 2", format(game)), labelled(), Order::Real),
        (kaggle(game), plain, Order::Found),
        (kaggle(game), zero_based(), Order::Found),
        (kaggle(game) + " 1", labelled(), Order::Found),
        (uci(game), plain, Order::Found),
        (uci(game) + ",win", plain, Order::Found),
        (uci(game) + ",draw", labelled(), Order::Found),
        (drawn(game, [".", "R", "Y"], " "), plain, Order::Found),
        (
            drawn(game, [".", "X", "O"], ""),
            started(Started::X),
            Order::Found,
        ),
        (
            drawn(game, ["_", "o", "x"], "|"),
            started(Started::O),
            Order::Found,
        ),
        (drawn(game, ["⚪", "🔴", "🟡"], ""), plain, Order::Found),
    ]
}

/// `text` in one of the encodings, with one of the line ends.
fn saved(text: &str, rng: &mut SeededRng) -> Vec<u8> {
    let text = text.replace('\n', rng.pick(&["\n", "\r\n", "\r"]).unwrap());
    let marked = format!("\u{feff}{text}");
    let latin_1: Result<Vec<u8>, _> = text.chars().map(u8::try_from).collect();
    match (rng.below(4), latin_1) {
        (0, _) => marked.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        (1, _) => marked.encode_utf16().flat_map(u16::to_be_bytes).collect(),
        (2, Ok(bytes)) => bytes,
        _ if rng.below(2) == 0 => text.into_bytes(),
        _ => marked.into_bytes(),
    }
}

#[test]
fn any_game_reads_back_from_any_form_as_a_file_and_as_a_stream() {
    let mut rng = SeededRng::new(15);
    for _ in 0..200 {
        let game = any_game(&mut rng);
        for (form, options, order) in forms(&game) {
            let end = rng.pick(&["", "\n"]).unwrap();
            let bytes = saved(
                &format!("# café\n# {}\n{form}{end}", game.shape()),
                &mut rng,
            );
            let Ok(Games::One(whole)) = file::games(&bytes[..], &options, false) else {
                panic!("{form}")
            };
            let [entry] = streamed(&bytes, &options).try_into().unwrap();
            for position in [Ok(whole), entry.position] {
                let position = position.expect(&form);
                assert_eq!(
                    (position.game.grid(), position.order),
                    (game.grid(), order),
                    "{form}"
                );
                assert!(order == Order::Found || position.game == game, "{form}");
            }
        }
    }
}

#[test]
fn what_the_move_string_parser_reads_is_read_the_same_or_asks_about_a_label() {
    let pieces = [
        "1", "2", "2", "4", "4", "7", "10", "04", " ", " ", ",", ",", ";", "-", "\t", "\n", "\r",
        "\n# a\n",
    ];
    let (mut rng, mut same) = (SeededRng::new(16), 0);
    for _ in 0..20_000 {
        let shape = rng
            .pick(&[
                Shape::STANDARD,
                shape(12, 6, 4),
                shape(2, 2, 4),
                shape(1, 3, 4),
            ])
            .unwrap();
        let text = String::from_iter((0..rng.below(9)).filter_map(|_| rng.pick(&pieces)));
        match (parse(&text, shape), read(&text, &on(shape))) {
            (Err(_), _) => {}
            (Ok(_), Err(cause)) => assert!(
                cause.to_string().contains("--labelled") && text.contains(','),
                "{text:?}: {cause}"
            ),
            (Ok(game), Ok(position)) => {
                assert_eq!(position.game, game, "{text:?}");
                same += 1;
            }
        }
    }
    assert!(same > 2000, "{same}");
}

#[test]
fn damaged_text_never_panics_and_its_message_is_short_and_safe() {
    let pieces = Vec::from_iter("0129.,;-#[]()|\"xXoObRYé🔴\n\r \0\x1b\u{feff}\u{2003}".chars());
    let mut rng = SeededRng::new(17);
    for _ in 0..400 {
        let game = any_game(&mut rng);
        for (form, options, _) in forms(&game) {
            let mut text = Vec::from_iter(format!("# {}\n{form}", game.shape()).chars());
            for _ in 0..=rng.below(4) {
                let at = rng.below(text.len());
                text.splice(
                    at..text.len().min(at + rng.below(2)),
                    rng.pick(&pieces).filter(|_| rng.below(4) > 0),
                );
            }
            let text = String::from_iter(text);
            let mut bytes = saved(&text, &mut rng);
            bytes.truncate(bytes.len().saturating_sub(rng.below(2)));
            let entries = streamed(&bytes, &options)
                .into_iter()
                .map(|entry| entry.position.err());
            for cause in entries.chain([read(&text, &options).err()]).flatten() {
                let message = cause.to_string();
                assert!(
                    message.len() < 300 && !message.contains(char::is_control),
                    "{text:?}"
                );
            }
        }
    }
}

/// Work that grew with the square of the length would make this test run for minutes.
#[test]
fn long_repetitive_text_is_refused() {
    for piece in [
        "4",
        "4\n",
        "4,",
        "1. ",
        "d",
        "d1",
        "[0,",
        "b,",
        ".\n",
        "|.",
        "#pos=",
        "# 9x7\n4\n",
        "?pos=",
        "- ",
    ] {
        let text = "8".to_owned() + &piece.repeat(50_000 / piece.len());
        for text in [&text, &text[1..]] {
            let has_moves = one_game(text, &Options::default())
                .is_ok_and(|it| it.is_some_and(|it| !it.moves().is_empty()));
            assert!(!has_moves, "{piece:?}");
        }
    }
}
