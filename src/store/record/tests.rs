//! The samples of format 1, the settings file's text, and the statistics.

use super::*;
use crate::engine::Level;
use crate::rules::{Disc, Shape};
use crate::session::Action;
use crate::store::record::ThemeName;
use crate::store::{Statistics, autosave};
use crate::testing::{game, shape};
use crate::util::rng::SeededRng;

pub const GAME: &str = include_str!("../../../tests/formats/1/games/00000000000000a1.json");
/// The same game with the fields that were added within format 1.
const LATER_GAME: &str = include_str!("../../../tests/formats/1/games/00000000000000a2.json");
pub const HISTORY: &str = include_str!("../../../tests/formats/1/history.jsonl");
pub const SETTINGS: &str = include_str!("../../../tests/formats/1/settings.toml");

/// A game against `level` that was a `w`in, an `a`ssisted win, a `t`ie or a `l`oss.
pub fn played(level: Level, result: char) -> GameRecord {
    let tie = "245622534663746752634115751745124637233171";
    GameRecord {
        stamp: Stamp::default(),
        series: None,
        names: Default::default(),
        game: game(if result == 't' { tie } else { "1212121" }),
        given: 0,
        against: Against::Computer { level },
        strength: (level == Level::Adaptive).then(Default::default),
        seat: if result == 'l' {
            Disc::Yellow
        } else {
            Disc::Red
        },
        clocks: None,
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

/// Checks that `text` is written back as it was but for its format, through a session if it is a save.
fn comes_back_whole(text: &str) -> GameRecord {
    let read: GameRecord = decode(text.as_bytes()).unwrap();
    let replayed = read
        .series
        .as_ref()
        .map(|_| autosave::record_of(&autosave::restore(&read).unwrap(), None).unwrap());
    let written = encode(&GameRecord {
        stamp: read.stamp,
        ..replayed.unwrap_or(read.clone())
    })
    .unwrap();
    assert_eq!(
        String::from_utf8(written).unwrap(),
        format!("{{\"format\":3{}", &text["{\"format\":1".len()..])
    );
    read
}

#[test]
fn the_sample_game_comes_back_whole_through_a_session() {
    let (saved, later): (GameRecord, _) = (
        decode(GAME.as_bytes()).unwrap(),
        comes_back_whole(LATER_GAME),
    );
    let mut session = autosave::restore(&saved).unwrap();
    assert_eq!(
        GameRecord {
            stamp: later.stamp,
            ..autosave::record_of(&session, None).unwrap()
        },
        later
    );
    assert_eq!(session.score().to_string(), "You 3, Computer 2, ties 1");
    session
        .apply(session.keyboard_side(), Action::Redo)
        .unwrap();
    assert_eq!(crate::notation::format(session.game()), "5546137");
}

#[test]
fn the_samples_of_format_3_keep_who_was_red() {
    let saved = comes_back_whole(include_str!(
        "../../../tests/formats/3/games/00000000000000c1.json"
    ));
    assert_eq!(
        autosave::restore(&saved).unwrap().given_name(Disc::Red),
        Some("Bo")
    );
    let mut statistics = Statistics::default();
    for line in include_str!("../../../tests/formats/3/history.jsonl").split_inclusive('\n') {
        statistics.count(&comes_back_whole(line));
    }
    let rows = Vec::from_iter(
        statistics
            .rows
            .iter()
            .map(|(pairing, row)| (pairing.players(), row.wins, row.losses)),
    );
    assert_eq!(rows, [("Ann v Bo".to_owned(), 1, 2)]);
}

#[test]
fn the_sample_history_comes_back_whole() {
    for line in HISTORY.split_inclusive('\n') {
        comes_back_whole(line);
    }
}

#[test]
fn a_link_is_saved_with_its_game_and_left_out_of_the_history() {
    let link =
        r#""remote","link":{"role":"host","code":"plum","address":"127.0.0.1:4444","takebacks":0}"#;
    let text = LATER_GAME.replace(r#""computer","level":"hard""#, link);
    let text = text
        .replace("null", r#""red""#)
        .replace("\"format\":1", "\"format\":3");
    let saved: GameRecord = decode(text.as_bytes()).unwrap();
    assert_eq!(encode(&saved).unwrap(), text.as_bytes());
    let against = saved.for_history().unwrap().against;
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
        let saved = decode::<GameRecord>(GAME.replace(from, to).as_bytes());
        let session = saved.and_then(|saved| autosave::restore(&saved));
        assert!(matches!(session, Err(Unreadable::Damaged(_))), "{to}");
    }
    let wrong = HISTORY.lines().next().unwrap().replacen("red", "tie", 1);
    assert!(decode::<GameRecord>(wrong.as_bytes()).is_err());
}

#[test]
fn a_later_format_or_an_unknown_name_is_not_damage() {
    for (from, to) in [
        ("easy", "expert"),
        (r#""result":"red""#, r#""result":"void""#),
    ] {
        let line = HISTORY.lines().next().unwrap().replace(from, to);
        assert_eq!(
            decode::<GameRecord>(line.as_bytes()),
            Err(Unreadable::Newer)
        );
    }
    let watcher = r#""remote","link":{"role":"watcher","code":"a","address":"b:1"}"#;
    for text in [
        r#"{"format":99}"#,
        &GAME.replace("computer", "league"),
        &GAME.replace("hard", "expert"),
        &GAME.replace(r#""computer","level":"hard""#, watcher),
    ] {
        assert_eq!(
            decode::<GameRecord>(text.as_bytes()),
            Err(Unreadable::Newer)
        );
    }
    assert_eq!(
        SettingsFile::read("format = 2").unwrap_err(),
        Unreadable::Newer
    );
}

#[test]
fn settings_are_read_however_they_were_typed() {
    let expected = Settings {
        names: Default::default(),
        adaptation: Settings::default().adaptation,
        clock: None,
        two_players: true,
        level: Level::Hard,
        shape: shape(9, 7, 5),
        theme: ThemeName::ColourBlind,
        animation: false,
        mouse: false,
        ascii: false,
        blocks: false,
    };
    for text in [
        SETTINGS.to_owned(),
        format!("\u{feff}{}", SETTINGS.replace('\n', "\r\n")),
        SETTINGS.replace('\n', "\r"),
        SETTINGS.to_uppercase(),
        SETTINGS.replace('"', "").replace("false", "Off"),
    ] {
        let file = SettingsFile::read(&text).unwrap();
        assert_eq!((&file.settings, file.faults), (&expected, vec![]), "{text}");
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
        let (pairing, row) = statistics.rows.iter().next().unwrap();
        assert_eq!(
            row.figures().map(|figure| figure as usize),
            expected,
            "{results}"
        );
        assert_eq!(pairing.shape, Shape::STANDARD);
    }
}

#[test]
fn five_unassisted_wins_in_the_last_seven_suggest_the_next_level() {
    let next = |level, results| counted(level, results).next_level();
    assert_eq!(next(Level::Easy, "llllwwlwwtw"), Some(Level::Medium));
    assert_eq!(next(Level::Easy, "wwwwwwwlll"), None);
    assert_eq!(next(Level::Easy, "wwwwaaa"), None);
    assert_eq!(next(Level::Random, "wwwww"), Some(Level::Beginner));
    assert_eq!(next(Level::Beginner, "wwwww"), Some(Level::Easy));
    assert_eq!(next(Level::Adaptive, "wwwww"), None);
    assert_eq!(next(Level::Perfect, "wwwwwww"), None);
}

#[test]
fn a_win_from_a_given_position_is_an_assisted_one() {
    let mut counted = Statistics::default();
    counted.count(&GameRecord {
        given: 2,
        ..played(Level::Easy, 'w')
    });
    let (.., row) = counted.rows.iter().next().unwrap();
    assert_eq!((row.wins, row.assisted_wins), (0, 1));
}

#[test]
fn a_seed_survives_rounding_and_can_still_be_edited() {
    let read = |text: &str| decode::<GameRecord>(text.as_bytes()).map(|it| it.series.unwrap().seed);
    let mut saved: GameRecord = decode(GAME.as_bytes()).unwrap();
    for seed in [
        0,
        1 << 53,
        (1 << 53) + 1,
        12_345_678_901_234_567_891,
        u64::MAX,
    ] {
        saved.series.as_mut().unwrap().seed = seed;
        let text = String::from_utf8(encode(&saved).unwrap()).unwrap();
        let with = |number: String| {
            text.replace(&format!("\"seed\":{seed}"), &format!("\"seed\":{number}"))
        };
        assert_eq!(read(&with((seed as f64).to_string())), Ok(seed));
        assert_eq!(read(&with("7".into())), Ok(7));
        assert_eq!(text.contains("seed_text"), seed > 1 << 53);
        if seed > 1 << 53 {
            assert_eq!(read(&with(format!("{:e}", seed as f64))), Ok(seed));
        }
    }
    assert!(read(&GAME.replace("18446744073709551615", "1.8e19")).is_err());
}

#[test]
fn toml_is_read_as_toml_even_beside_a_lenient_line() {
    let toml = "columns = 0x9\n'rows' = +1_0\nlevel = \"\"\"\nha\\\n  rd\"\"\"\nnote = '''\nconnect = 3\n'''\n\
                list = [\n  1,\n]\n[other]\nplayers = 2\nformat = 2\n";
    for first in ["mouse = false", "Mouse = Off"] {
        let file = SettingsFile::read(&format!("{first}\n{toml}")).unwrap();
        let (level, shape, mouse) = (Level::Hard, shape(9, 10, 4), false);
        assert_eq!(
            file.settings,
            Settings {
                level,
                shape,
                mouse,
                ..Settings::default()
            }
        );
        let named = file.faults.iter().map(|it| it.split(':').next().unwrap());
        assert!(
            named.eq(["line 7, note", "line 10, list", "line 13, other"]),
            "{:?}",
            file.faults
        );
    }
}

#[test]
fn a_change_replaces_a_whole_value_and_stays_out_of_tables() {
    let changes = [("level", "\"easy\"".to_owned()), ("rows", "9".to_owned())];
    for (text, expected) in [
        (
            "level = '''\nhard''' # a\n# b\n[x]\nrows = 1\n",
            "level = \"easy\" # a\nrows = 9\n# b\n[x]\nrows = 1\n",
        ),
        (
            "level = hard\n[[x]]\nrows = 1",
            "level = \"easy\"\nrows = 9\n[[x]]\nrows = 1\n",
        ),
        (
            "\u{feff}[x.y]\nrows = 1\n",
            "\u{feff}level = \"easy\"\nrows = 9\n[x.y]\nrows = 1\n",
        ),
        (
            "rows.x = 1\n[rows.y]\n",
            "level = \"easy\"\nrows.x = 1\n[rows.y]\n",
        ),
        ("level =\nrows = 0x8", "level =\nrows = 9\n"),
        ("", "level = \"easy\"\nrows = 9\n"),
    ] {
        assert_eq!(SettingsFile::read(text).unwrap().with(&changes), expected);
    }
}

#[test]
fn the_samples_with_the_later_levels_come_back_whole_in_format_2() {
    let text = include_str!("../../../tests/formats/2/games/00000000000000b1.json");
    let saved = comes_back_whole(text);
    assert_eq!(saved.strength.map(|it| it.step()), Some(12));
    for line in include_str!("../../../tests/formats/2/history.jsonl").split_inclusive('\n') {
        comes_back_whole(line);
    }
    for wrong in [r#""strength":21,"#, ""] {
        let read = decode::<GameRecord>(text.replace(r#""strength":12,"#, wrong).as_bytes());
        assert!(matches!(read, Err(Unreadable::Damaged(_))), "{wrong}");
    }
}

#[test]
fn the_sample_with_pops_and_clocks_comes_back_whole_in_format_2() {
    let text = include_str!("../../../tests/formats/2/games/00000000000000b2.json");
    let saved = comes_back_whole(text);
    assert_eq!(saved.terms().to_string(), "7x6 Pop Out, 3+2");
    let other_rules = decode::<GameRecord>(text.replace("popout", "pop10").as_bytes());
    assert_eq!(other_rules, Err(Unreadable::Newer));
    for (right, wrong) in [
        ("\"red\":178500", "\"red\":999999"),
        ("\"yellow\":180000", "\"yellow\":0"),
    ] {
        let saved: GameRecord = decode(text.replace(right, wrong).as_bytes()).unwrap();
        assert!(autosave::restore(&saved).is_err(), "{wrong}");
    }
}

#[test]
fn a_long_name_of_a_program_keeps_the_table_in_line() {
    let (mut statistics, mut game) = (counted(Level::Easy, "w"), played(Level::Easy, 'w'));
    let program = "kaggle:submission.py".parse().unwrap();
    game.against = Against::Program { program };
    statistics.count(&game);
    let text = statistics.lines().join("\n");
    assert!(
        text.contains("\neasy          7x6") && text.contains("\nsubmission.py 7x6"),
        "{text}"
    );
}
