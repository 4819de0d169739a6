//! The samples of format 1, the settings file's text, and the statistics.

use super::*;
use crate::engine::Level;
use crate::rules::{Disc, Shape};
use crate::session::Session;
use crate::store::record::ThemeName;
use crate::testing::{game, shape};
use crate::util::rng::SeededRng;

pub const GAME: &str = include_str!("../../../tests/formats/1/games/00000000000000a1.json");
pub const HISTORY: &str = include_str!("../../../tests/formats/1/history.jsonl");
pub const SETTINGS: &str = include_str!("../../../tests/formats/1/settings.toml");

/// A game against `level` that was a `w`in, an `a`ssisted win, a `t`ie or a `l`oss.
pub fn played(level: Level, result: char) -> Played {
    let tie = "245622534663746752634115751745124637233171";
    Played {
        game: game(if result == 't' { tie } else { "1212121" }),
        given: 0,
        against: Against::Computer { level },
        seat: if result == 'l' {
            Disc::Yellow
        } else {
            Disc::Red
        },
        resigned: None,
        assisted: result == 'a',
    }
}

/// The statistics of `results`, oldest first.
fn counted(level: Level, results: &str) -> Statistics {
    let mut statistics = Statistics::default();
    for result in results.chars().rev() {
        statistics.count(&played(level, result));
    }
    statistics
}

#[test]
fn the_sample_game_comes_back_whole_through_a_session() {
    let mut saved: SavedGame = decode(GAME.as_bytes()).unwrap();
    let mut session = Session::restore(&saved.snapshot).unwrap();
    saved.snapshot = session.snapshot().unwrap();
    assert_eq!(String::from_utf8(encode(&saved).unwrap()).unwrap(), GAME);
    assert_eq!(session.score().to_string(), "You 3, Computer 2, ties 1");
    session.redo().unwrap();
    assert_eq!(crate::notation::format(session.game()), "5546137");
}

#[test]
fn the_sample_history_comes_back_whole() {
    for line in HISTORY.split_inclusive('\n') {
        let finished = Finished::decode(line.as_bytes()).unwrap();
        assert_eq!(encode(&finished).unwrap(), line.as_bytes());
    }
}

#[test]
fn a_link_is_saved_with_its_game_and_left_out_of_the_history() {
    let link =
        r#""remote","link":{"role":"host","code":"plum","address":"127.0.0.1:4444","takebacks":0}"#;
    let text = GAME.replace(r#""computer","level":"hard""#, link);
    let text = text.replace("null", r#""red""#);
    let saved: SavedGame = decode(text.as_bytes()).unwrap();
    assert_eq!(encode(&saved).unwrap(), text.as_bytes());
    let against = Finished::of(&saved).unwrap().played.against;
    assert_eq!(against, Against::Remote { link: None });
}

#[test]
fn what_play_could_not_have_led_to_is_damage() {
    for (from, to) in [
        ("55461", "55555555"),
        ("55461", "1212121212"),
        ("\"given\":2", "\"given\":6"),
        ("[3,7]", "[3,10]"),
        ("[3,7]", "[0]"),
        ("\"columns\":9", "\"columns\":100"),
        ("0.5", "-1"),
        ("\"format\":1", "\"format\":0"),
    ] {
        let saved = decode::<SavedGame>(GAME.replace(from, to).as_bytes());
        let session = saved.and_then(|saved| Session::restore(&saved.snapshot));
        assert!(matches!(session, Err(Unreadable::Damaged(_))), "{to}");
    }
    let wrong = HISTORY.lines().next().unwrap().replacen("red", "tie", 1);
    assert!(Finished::decode(wrong.as_bytes()).is_err());
}

#[test]
fn a_later_format_or_kind_is_not_damage() {
    for text in [r#"{"format":2}"#, &GAME.replace("computer", "league")] {
        assert_eq!(decode::<SavedGame>(text.as_bytes()), Err(Unreadable::Newer));
    }
    assert_eq!(
        SettingsFile::read("format = 2").unwrap_err(),
        Unreadable::Newer
    );
}

#[test]
fn settings_are_read_however_they_were_typed() {
    let expected = Settings {
        two_players: true,
        level: Level::Hard,
        shape: shape(9, 7, 5),
        theme: ThemeName::ColourBlind,
        animation: false,
        mouse: false,
    };
    for text in [
        SETTINGS.to_owned(),
        format!("\u{feff}{}", SETTINGS.replace('\n', "\r\n")),
        SETTINGS.replace('\n', "\r"),
        SETTINGS.to_uppercase(),
        SETTINGS.replace('"', "").replace("false", "Off"),
    ] {
        let file = SettingsFile::read(&text).unwrap();
        assert_eq!((file.settings, file.faults), (expected, vec![]), "{text}");
    }
}

#[test]
fn a_bad_line_is_named_and_costs_only_its_own_setting() {
    let file = SettingsFile::read("rows = 8\nlevel = \"hrad\"\n[x\ncolumns = 0\nrow = 1").unwrap();
    assert_eq!(
        (file.settings.shape, file.settings.level),
        (shape(7, 8, 4), Level::Medium)
    );
    let starts = [
        "line 2, level: \"hrad\"",
        "line 3: ",
        "line 4, columns: ",
        "line 5, row: ",
    ];
    assert_eq!(file.faults.len(), starts.len());
    for (fault, start) in file.faults.iter().zip(starts) {
        assert!(fault.starts_with(start), "{fault}");
    }
}

#[test]
fn a_change_keeps_comments_line_ends_and_bad_lines() {
    let text = "\u{feff}  Level = Hard  # mine\r\nrows = \"tall\"\r\n# last";
    let new = Settings {
        level: Level::Easy,
        shape: shape(7, 9, 4),
        mouse: false,
        ..Settings::default()
    };
    let changed = SettingsFile::read(text)
        .unwrap()
        .with(&new.changes_from(&Settings::default()));
    let expected =
        "\u{feff}  Level = \"easy\"  # mine\r\nrows = \"tall\"\r\n# last\r\nmouse = false\r\n";
    assert_eq!(changed, expected);
}

#[test]
fn counts_and_streaks_agree_with_a_plain_count() {
    let mut rng = SeededRng::new(6);
    for length in 1..60 {
        let pick = |_| rng.pick(&['w', 'w', 'w', 'a', 't', 'l']).unwrap();
        let results: String = (0..length).map(pick).collect();
        let count = |letter| results.matches(letter).count();
        let runs = || results.split(['a', 't', 'l']).map(str::len);
        let (now, best) = (runs().next_back().unwrap(), runs().max().unwrap());
        let expected = [count('w'), count('a'), count('t'), count('l'), now, best];
        let statistics = counted(Level::Easy, &results);
        let (_, board, row) = statistics.rows().next().unwrap();
        assert_eq!(
            row.figures().map(|figure| figure as usize),
            expected,
            "{results}"
        );
        assert_eq!(board, Shape::STANDARD);
    }
}

#[test]
fn five_unassisted_wins_in_the_last_seven_suggest_the_next_level() {
    let next = |level, results| counted(level, results).next_level();
    assert_eq!(next(Level::Easy, "llllwwlwwtw"), Some(Level::Medium));
    assert_eq!(next(Level::Easy, "wwwwwwwlll"), None);
    assert_eq!(next(Level::Easy, "wwwwaaa"), None);
    assert_eq!(next(Level::Perfect, "wwwwwww"), None);
}

#[test]
fn a_win_from_a_given_position_is_an_assisted_one() {
    let mut counted = Statistics::default();
    counted.count(&Played {
        given: 2,
        ..played(Level::Easy, 'w')
    });
    let (.., row) = counted.rows().next().unwrap();
    assert_eq!((row.wins, row.assisted_wins), (0, 1));
}
