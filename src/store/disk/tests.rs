//! The store on real folders: two copies, interrupted writes, and damaged files.

use std::fs;
use std::io::Cursor;
use std::path::PathBuf;
use std::sync::mpsc::{self, Receiver};

use tempfile::TempDir;

use super::file::MAX_BYTES;
use super::lines::Backwards;
use super::*;
use crate::notation;
use crate::rules::Shape;
use crate::session::{Autosave, First, Mode, Session, Setup};
use crate::store::record::tests::{GAME, HISTORY, SETTINGS};
use crate::store::record::{HistoryCursor, SavedGame, Settings};
use crate::store::request::{SeriesKey, StoreReply, StoreRequest};
use crate::testing::column;
use crate::util::rng::SeededRng;

const GAME_FILE: &str = "games/00000000000000a1.json";

/// A home in a folder of its own.
struct Place {
    folder: TempDir,
    home: Home,
}

/// One copy of the program, at a two-player game.
struct Copy {
    store: Store,
    replies: Receiver<StoreReply>,
    session: Session,
    autosave: Autosave,
}

impl Place {
    fn new() -> Self {
        let folder = TempDir::new().unwrap();
        let home = Home::at(folder.path());
        Self { folder, home }
    }

    fn with(name: &str, bytes: impl AsRef<[u8]>) -> Self {
        let place = Self::new();
        fs::create_dir_all(place.path(name).parent().unwrap()).unwrap();
        fs::write(place.path(name), bytes).unwrap();
        place
    }

    fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    fn copy(&self, origin: Option<SavedGame>) -> Copy {
        let (sender, replies) = mpsc::channel();
        let report = move |reply| drop(sender.send(reply));
        let new = Session::new(
            Setup::new(Mode::TwoPlayers, Shape::STANDARD, 1),
            First::Human,
        );
        let restore = |saved: &SavedGame| Session::restore(&saved.snapshot).unwrap();
        Copy {
            store: Store::start(self.home.clone(), false, report).unwrap(),
            replies,
            session: origin.as_ref().map_or(new, restore),
            autosave: Autosave::new(SeriesKey::default(), origin),
        }
    }

    fn latest(&self) -> Option<SavedGame> {
        self.home.latest_game(&mut Vec::new())
    }

    fn unfinished(&self) -> Vec<String> {
        let games = self.home.unfinished_games(&mut Vec::new());
        games
            .iter()
            .map(|saved| notation::format(&saved.snapshot.played.game))
            .collect()
    }

    fn finished(&self, warnings: &mut Warnings) -> Vec<String> {
        let page = self.home.history_page(HistoryCursor::default(), warnings);
        page.games
            .iter()
            .map(|line| notation::format(&line.played.game))
            .collect()
    }
}

impl Copy {
    /// Plays each digit, with `u` for an undo and `r` for a new game, and waits for the disk.
    fn play(&mut self, keys: &str) -> &mut Self {
        for key in keys.chars() {
            match key.to_digit(10) {
                Some(number) => _ = self.session.play(column(number as usize)).unwrap(),
                None if key == 'u' => self.session.undo().unwrap(),
                None => self.session.replay(First::Human),
            }
            self.autosave
                .note(&self.session)
                .into_iter()
                .for_each(|request| self.store.send(request));
        }
        self.store.flush();
        self
    }
}

/// `text` cut short or with one byte changed, at seeded offsets.
fn spoilt(text: &str) -> impl Iterator<Item = (usize, Vec<u8>)> {
    let mut rng = SeededRng::new(text.len() as u64);
    (0..60).map(move |round| {
        let (mut bytes, at) = (text.as_bytes().to_vec(), rng.below(text.len()));
        match round % 2 {
            0 => bytes.truncate(at),
            _ => bytes[at] = rng.pick(b"\0\x1b\xff\"x}").unwrap(),
        }
        (at, bytes)
    })
}

#[test]
fn a_new_game_leaves_the_unfinished_one() {
    let place = Place::new();
    place.copy(None).play("44r123");
    place.copy(None).play("7");
    assert_eq!(place.unfinished(), ["7", "123", "44"]);
}

#[test]
fn two_copies_that_resume_one_game_keep_both_lines() {
    let place = Place::new();
    place.copy(None).play("44");
    let (mut one, mut other) = (place.copy(place.latest()), place.copy(place.latest()));
    one.play("1");
    other.play("7");
    one.play("2");
    assert_eq!(place.unfinished(), ["4412", "447"]);
    other.play("17171");
    other.play("7");
    one.play("12121");
    assert_eq!(place.finished(&mut Vec::new()), ["441212121", "447171717"]);
}

#[test]
fn an_ending_that_was_taken_back_counts_once_even_after_a_sweep() {
    let place = Place::new();
    let mut copy = place.copy(None);
    copy.play("1212121");
    place.copy(None).play("4");
    assert_eq!(fs::read_dir(place.path("games")).unwrap().count(), 1);
    copy.play("u32");
    assert_eq!(place.finished(&mut Vec::new()), ["12121232"]);
}

#[test]
fn a_kill_between_the_history_and_the_game_file_doubles_nothing() {
    let place = Place::new();
    let mut copy = place.copy(None);
    copy.play("121212");
    let file = place.path(&format!("games/{}.json", place.latest().unwrap().id));
    let before = fs::read(&file).unwrap();
    copy.play("1");
    fs::write(&file, before).unwrap();
    place.copy(place.latest()).play("1");
    assert_eq!(place.finished(&mut Vec::new()), ["1212121"]);
}

#[test]
fn a_failure_is_told_once_and_the_game_is_written_when_it_can_be() {
    let place = Place::with("games", "in the way");
    let mut copy = place.copy(None);
    copy.play("12").play("12121");
    let replies: Vec<StoreReply> = copy.replies.try_iter().collect();
    assert!(
        matches!(replies[..], [StoreReply::CannotSave(_)]),
        "{replies:?}"
    );
    fs::remove_file(place.path("games")).unwrap();
    copy.play("r4");
    assert_eq!(place.finished(&mut Vec::new()), ["1212121"]);
    assert_eq!(place.unfinished(), ["4"]);
}

#[test]
fn settings_that_cannot_be_written_do_not_hide_a_game_that_cannot() {
    let place = Place::with("games", "in the way");
    fs::create_dir(place.path("settings.toml")).unwrap();
    let mut copy = place.copy(None);
    for rows in ["8", "9"] {
        copy.store
            .send(StoreRequest::Remember(vec![("rows", rows.to_owned())]));
    }
    let replies: Vec<StoreReply> = copy.play("4").replies.try_iter().collect();
    assert!(
        matches!(&replies[..], [StoreReply::Warning(text), StoreReply::CannotSave(_)] if text.contains("settings.toml")),
        "{replies:?}"
    );
}

#[test]
fn a_failure_after_a_recovery_is_told_again() {
    let place = Place::with("games", "in the way");
    let mut copy = place.copy(None);
    copy.play("4");
    fs::remove_file(place.path("games")).unwrap();
    copy.play("4");
    fs::remove_dir_all(place.path("games")).unwrap();
    fs::write(place.path("games"), "in the way again").unwrap();
    assert_eq!(copy.play("4").replies.try_iter().count(), 2);
}

#[test]
fn a_spoilt_game_loads_or_is_kept_whole_and_named() {
    let huge = (0, [GAME.as_bytes(), &[b' '; MAX_BYTES]].concat());
    let mut set_aside = 0;
    for (at, bytes) in spoilt(GAME).chain([huge]) {
        let (place, mut warnings) = (Place::with(GAME_FILE, &bytes), Vec::new());
        if place.home.latest_game(&mut warnings).is_none() {
            let aside = place.path(&format!("{GAME_FILE}.damaged-1"));
            set_aside += usize::from(aside.exists());
            let kept = if aside.exists() {
                aside
            } else {
                place.path(GAME_FILE)
            };
            assert_eq!(fs::read(&kept).unwrap(), bytes, "{at}");
            assert!(warnings[0].contains(kept.to_str().unwrap()), "{warnings:?}");
            assert!(!warnings[0].contains('\x1b'));
        }
    }
    assert!(set_aside > 50, "{set_aside}");
}

#[test]
fn a_spoilt_line_hides_no_other_and_no_later_result() {
    for (at, bytes) in spoilt(HISTORY) {
        let (place, mut warnings) = (Place::with("history.jsonl", &bytes), Vec::new());
        place.copy(None).play("7171717");
        let found = place.finished(&mut warnings);
        let lines = || bytes.split(|&byte| byte == b'\n');
        let sound = |line: &&[u8]| HISTORY.lines().any(|good| good.as_bytes() == *line);
        assert!(found.len() > lines().filter(sound).count(), "{at}");
        assert_eq!(found[0], "7171717");
        assert!(
            fs::read(place.path("history.jsonl"))
                .unwrap()
                .starts_with(&bytes)
        );
        let skipped = lines().filter(|line| !line.is_empty()).count() + 1 - found.len();
        assert_eq!(warnings.len(), skipped, "{at}");
    }
}

#[test]
fn a_damaged_line_is_set_aside_once() {
    let place = Place::with(
        "history.jsonl",
        format!("{HISTORY}torn\n{{\"format\":2}}\n"),
    );
    for _ in 0..2 {
        let mut warnings = Vec::new();
        assert_eq!(place.finished(&mut warnings).len(), 3);
        assert!(warnings[0].contains("newer") && warnings[1].ends_with("history.jsonl.damaged"));
        assert_eq!(
            fs::read(place.path("history.jsonl.damaged")).unwrap(),
            b"torn\n"
        );
    }
}

#[test]
fn spoilt_settings_keep_the_lines_before_and_are_never_lost() {
    let change = [("connect", "5".to_owned())];
    for (at, bytes) in spoilt(SETTINGS) {
        let place = Place::with("settings.toml", &bytes);
        let settings = place.home.settings(&mut Vec::new());
        place.home.remember(&change, &mut Vec::new());
        if bytes.contains(&0) {
            assert_eq!(
                fs::read(place.path("settings.toml.damaged-1")).unwrap(),
                bytes
            );
        } else if at > SETTINGS.find("columns").unwrap() {
            assert!(settings.two_players, "{at}");
            assert!(
                fs::read(place.path("settings.toml"))
                    .unwrap()
                    .starts_with(&bytes[..100])
            );
        }
    }
}

#[test]
fn newer_files_are_left_alone() {
    let (game, settings) = ("{\"format\":2}", "format = 2\nlevel = \"hard\"");
    let (place, mut warnings) = (Place::with(GAME_FILE, game), Vec::new());
    fs::write(place.path("settings.toml"), settings).unwrap();
    assert_eq!(place.home.latest_game(&mut warnings), None);
    assert_eq!(place.home.settings(&mut warnings), Settings::default());
    assert_eq!(
        warnings
            .iter()
            .filter(|text| text.contains("newer"))
            .count(),
        2
    );
    let mut copy = place.copy(None);
    copy.store
        .send(StoreRequest::Remember(vec![("rows", "9".to_owned())]));
    assert_eq!(copy.play("4").replies.try_iter().count(), 0);
    assert_eq!(fs::read_to_string(place.path(GAME_FILE)).unwrap(), game);
    assert_eq!(
        fs::read_to_string(place.path("settings.toml")).unwrap(),
        settings
    );
}

#[test]
fn pages_reach_every_game_once() {
    let line = HISTORY.split_inclusive('\n').next().unwrap();
    let numbered = |n: u64| line.replace("00000000000000b1", &format!("{:x}", n % 700));
    let place = Place::with("history.jsonl", (0..800).map(numbered).collect::<String>());
    let (mut ids, mut next) = (Vec::new(), Some(HistoryCursor::default()));
    while let Some(bookmark) = next {
        let page = place.home.history_page(bookmark, &mut Vec::new());
        ids.extend(page.games.iter().map(|game| game.id.0));
        next = page.next;
    }
    assert_eq!(ids, (100..800).rev().map(|n| n % 700).collect::<Vec<_>>());
}

#[test]
fn an_endless_line_is_cut_and_its_neighbours_are_whole() {
    let text = format!("first\n{}\nlast", "x".repeat(3 * MAX_BYTES));
    let mut lines = Backwards::new(Cursor::new(&text), text.len() as u64);
    let lengths = std::iter::from_fn(|| lines.previous().unwrap()).map(|line| line.len());
    assert_eq!(lengths.collect::<Vec<_>>(), [4, MAX_BYTES + 1, 5]);
}
