//! The store on real folders: two copies, interrupted writes, and damaged files.

use std::fs;
use std::io::Cursor;
use std::path::PathBuf;
use std::sync::mpsc::{self, Receiver};
use std::time::{Duration, SystemTime};

use tempfile::TempDir;

use super::file::MAX_BYTES;
use super::log::ReverseLines;
use super::worker::{Job, Queue};
use super::*;
use crate::net::protocol::{Endpoint, Role};
use crate::notation;
use crate::store::record::tests::{GAME, HISTORY, SETTINGS};
use crate::store::record::{self, Against, GameRecord, Link, Settings};
use crate::store::{HistoryCursor, Save, SeriesKey, StoreReply, StoreRequest};
use crate::testing::game;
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
    save: Save,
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

    fn copy(&self, origin: Option<GameRecord>) -> Copy {
        let (sender, replies) = mpsc::channel();
        let report = move |reply| drop(sender.send(reply));
        let mut home = Home::at(self.folder.path());
        home.process = file::random() as u32;
        Copy {
            store: Store::start(home, false, report).unwrap(),
            replies,
            save: first_save(origin),
        }
    }

    /// A copy at one side of a new network series.
    fn peer(&self, role: Role) -> Copy {
        let (code, address) = ("plum".to_owned(), "127.0.0.1:1".to_owned());
        let link = Some(Link {
            role,
            code,
            address: Some(address),
            takebacks: 0,
        });
        let mut copy = self.copy(None);
        copy.save.record.against = Against::Remote { link };
        copy
    }

    fn files(&self) -> usize {
        fs::read_dir(self.path("games")).unwrap().count()
    }

    /// Writes a game of format 1, with this time in it.
    fn write_old_game(&self, id: u32, moves: &str, time: &str) -> PathBuf {
        let text = GAME
            .replace("00000000000000a1", &format!("{id:016x}"))
            .replace("55461", moves);
        let path = self.path(&format!("games/{id:016x}.json"));
        file::make_folder_of(&path).unwrap();
        fs::write(&path, text.replace("2026-03-01T18:04:05+01:00", time)).unwrap();
        path
    }

    fn latest_role(&self) -> Option<Role> {
        Some(self.latest()?.link()?.role)
    }

    fn latest(&self) -> Option<GameRecord> {
        latest_game(&self.home, &mut Vec::new())
    }

    fn unfinished(&self) -> Vec<String> {
        let games = resumable_games(&self.home, &mut Vec::new());
        games
            .iter()
            .map(|saved| notation::format(&saved.game))
            .collect()
    }

    fn finished(&self, warnings: &mut Warnings) -> Vec<String> {
        let page = history::history_page(&self.home, HistoryCursor::default(), warnings);
        page.games
            .iter()
            .map(|line| notation::format(&line.game))
            .collect()
    }
}

impl Copy {
    /// Plays each digit, with `u` for an undo and `r` for a new game, and waits for the disk.
    fn play(&mut self, keys: &str) -> &mut Self {
        for key in keys.chars() {
            let record = &mut self.save.record;
            let mut moves = notation::format(&record.game).replace('-', "");
            match key {
                'u' => _ = moves.pop(),
                'r' => {
                    (moves, self.save.origin) = (String::new(), None);
                    record.series.as_mut().unwrap().round += 1;
                }
                column => moves.push(column),
            }
            record.game = game(&moves);
            self.store
                .send(StoreRequest::Save(Box::new(self.save.clone())));
        }
        self.store.flush();
        self
    }

    fn close(&self) {
        self.store
            .send(StoreRequest::Close(Box::new(self.save.clone())));
        self.store.flush();
    }
}

/// The state of `origin`, or else of a new two-player game.
fn first_save(origin: Option<GameRecord>) -> Save {
    let mut series = record::decode::<GameRecord>(GAME.as_bytes())
        .unwrap()
        .series;
    series.as_mut().unwrap().redo.clear();
    let new = GameRecord {
        game: game(""),
        against: Against::Person,
        series,
        ..record::tests::played(crate::engine::Level::Easy, 'w')
    };
    Save {
        record: origin.clone().unwrap_or(new),
        origin,
        key: Some(SeriesKey::default()),
    }
}

fn set_modified(path: &std::path::Path, time: SystemTime) {
    let file = fs::File::options().write(true).open(path).unwrap();
    file.set_modified(time).unwrap();
}

/// `text` cut short or with one byte changed, at seeded offsets.
fn corrupted(text: &str) -> impl Iterator<Item = (usize, Vec<u8>)> {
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
fn an_ending_that_was_taken_back_counts_once_even_after_its_file_was_deleted() {
    let place = Place::new();
    let mut copy = place.copy(None);
    copy.play("1212121");
    copy.store.send(StoreRequest::Claim(None));
    copy.store.flush();
    place.copy(None).play("4");
    assert_eq!(place.files(), 1);
    copy.play("u32");
    assert_eq!(place.finished(&mut Vec::new()), ["12121232"]);
}

#[test]
fn a_kill_between_the_history_and_the_game_file_doubles_nothing() {
    let place = Place::new();
    let mut copy = place.copy(None);
    copy.play("121212");
    let file = place.path(&format!("games/{}.json", place.latest().unwrap().stamp.id));
    let before = fs::read(&file).unwrap();
    copy.play("1");
    drop(copy);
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
fn a_corrupted_game_loads_or_is_kept_whole_and_named() {
    let huge = (0, [GAME.as_bytes(), &[b' '; MAX_BYTES]].concat());
    let mut set_aside = 0;
    for (at, bytes) in corrupted(GAME).chain([huge]) {
        let (place, mut warnings) = (Place::with(GAME_FILE, &bytes), Vec::new());
        if latest_game(&place.home, &mut warnings).is_none() {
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
fn a_corrupted_line_hides_no_other_and_no_later_result() {
    for (at, bytes) in corrupted(HISTORY) {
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
        format!("{HISTORY}torn\n{{\"format\":99}}\n"),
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
fn corrupted_settings_keep_the_lines_before_and_are_never_lost() {
    let change = [("connect", "5".to_owned())];
    for (at, bytes) in corrupted(SETTINGS) {
        let place = Place::with("settings.toml", &bytes);
        let settings = read_settings(&place.home, &mut Vec::new());
        settings::write_settings(&place.home, &change, &mut Vec::new());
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
    let (game, settings) = ("{\"format\":99}", "format = 2\nlevel = \"hard\"");
    let (place, mut warnings) = (Place::with(GAME_FILE, game), Vec::new());
    fs::write(place.path("settings.toml"), settings).unwrap();
    assert_eq!(latest_game(&place.home, &mut warnings), None);
    assert_eq!(
        read_settings(&place.home, &mut warnings),
        Settings::default()
    );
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
    while let Some(cursor) = next {
        let page = history::history_page(&place.home, cursor, &mut Vec::new());
        ids.extend(page.games.iter().map(|game| game.stamp.id.0));
        next = page.next;
    }
    assert_eq!(ids, (100..800).rev().map(|n| n % 700).collect::<Vec<_>>());
}

#[test]
fn an_endless_line_is_cut_and_its_neighbours_are_whole() {
    let text = format!("first\n{}\nlast", "x".repeat(3 * MAX_BYTES));
    let mut lines = ReverseLines::new(Cursor::new(&text), text.len() as u64);
    let lengths = std::iter::from_fn(|| lines.previous().unwrap()).map(|line| line.len());
    assert_eq!(lengths.collect::<Vec<_>>(), [4, MAX_BYTES + 1, 5]);
}

#[test]
fn a_game_in_use_is_neither_deleted_nor_taken_over() {
    let place = Place::new();
    let mut playing = place.copy(None);
    playing.play("44");
    place.copy(place.latest()).play("u3");
    assert_eq!(place.unfinished(), ["43", "44"]);
    playing.play("1212121");
    place.copy(place.latest()).close();
    place.copy(None).play("5");
    assert_eq!(place.files(), 3);
    drop(playing);
    place.copy(None).play("6");
    assert_eq!(
        (place.unfinished(), place.files()),
        (["6", "5", "43"].map(String::from).into(), 3)
    );
}

#[test]
fn a_network_save_ends_only_with_a_close_or_a_later_game_of_its_own_side() {
    let place = Place::new();
    place.peer(Role::Host).play("1212121r");
    assert_eq!(place.unfinished(), ["-"]);
    place.copy(place.latest()).play("7171717");
    let mut guest = place.peer(Role::Guest);
    guest.play("rr3434343").close();
    place.copy(None).play("4");
    assert_eq!(place.unfinished(), ["4", "7171717"]);
    place
        .copy(resumable_games(&place.home, &mut Vec::new()).pop())
        .close();
    assert_eq!(place.unfinished(), ["4"]);
}

#[test]
fn a_network_save_is_skipped_while_another_copy_has_claimed_it() {
    let place = Place::new();
    place.peer(Role::Host).play("4");
    let mut guest = place.peer(Role::Guest);
    guest.play("4");
    assert_eq!(place.latest_role(), Some(Role::Host));
    let (address, code) = ("127.0.0.1:2".parse().ok(), "PL-UM".parse().unwrap());
    let host = place.copy(None);
    host.store.send(StoreRequest::Claim(Some(Endpoint {
        role: Role::Host,
        address,
        code,
        name: None,
    })));
    host.store.flush();
    assert_eq!((place.latest(), place.unfinished().len()), (None, 0));
    drop((host, guest));
    let mut other = place.home.clone();
    other.process += 1;
    let _claim = claim_latest_game(&other);
    assert_eq!(
        latest_game(&other, &mut Vec::new())
            .unwrap()
            .link()
            .unwrap()
            .role,
        Role::Guest
    );
    assert_eq!(place.latest_role(), Some(Role::Host));
}

#[test]
fn the_order_of_play_ignores_file_times_and_survives_a_clock_set_back() {
    let (place, hour) = (Place::new(), Duration::from_secs(3600));
    let oldest = place.write_old_game(2, "111", "2001-01-01T10:00:00+02:00");
    place.write_old_game(1, "222", "2001-01-01T09:00:00+00:00");
    set_modified(&oldest, SystemTime::now() + hour);
    place.copy(None).play("3");
    place.write_old_game(3, "444", "2200-01-01T00:00:00+00:00");
    assert_eq!(place.unfinished(), ["444", "3", "222", "111"]);
    place.copy(None).play("5");
    place.copy(None).play("6");
    let expected = ["6", "5", "444", "3", "222", "111"];
    assert_eq!(place.unfinished(), expected);
    for entry in fs::read_dir(place.path("games")).unwrap() {
        set_modified(&entry.unwrap().path(), SystemTime::UNIX_EPOCH + hour);
    }
    assert_eq!(place.unfinished(), expected);
}

#[test]
fn games_and_results_are_written_while_another_copy_keeps_the_lock() {
    let place = Place::new();
    let _held = place.home.lock().unwrap();
    let mut copy = place.copy(None);
    assert_eq!(copy.play("1212121r44").replies.try_iter().count(), 0);
    assert_eq!(place.finished(&mut Vec::new()), ["1212121"]);
    assert_eq!(
        (place.unfinished(), place.files()),
        (vec!["44".to_owned()], 1)
    );
}

#[test]
fn the_moves_of_the_last_unsaved_games_are_reported_once_at_the_end() {
    let place = Place::with("games", "in the way");
    let mut copy = place.copy(None);
    copy.play(&"4r".repeat(30)).play("53");
    assert_eq!(copy.replies.try_iter().count(), 1);
    copy.store.finish();
    copy.store.finish();
    let replies: Vec<StoreReply> = copy.replies.try_iter().collect();
    let last = StoreReply::Warning("This 7x6 game was not saved: 53".to_owned());
    assert_eq!((replies.len(), replies.last()), (20, Some(&last)));
}

#[test]
fn waiting_saves_shrink_to_those_that_leave_something_on_the_disk() {
    let waiting = |piped, rounds| {
        let (mut queue, mut save) = (Queue::new(piped), first_save(None));
        for (round, length) in (0..rounds).flat_map(|round| (1..=7).map(move |n| (round, n))) {
            save.record.series.as_mut().unwrap().round = round;
            save.record.game = game(&"1212121"[..length]);
            queue.push(Job::Request(StoreRequest::Save(Box::new(save.clone()))));
            if (round, length) == (0, 3) {
                queue.pop();
            }
        }
        let round = |job| match job {
            Job::Request(StoreRequest::Save(save)) => save.record.round(),
            _ => unreachable!(),
        };
        Vec::from_iter(std::iter::from_fn(|| queue.pop()).map(round))
    };
    assert_eq!(waiting(true, 1000), [0, 999]);
    assert_eq!(waiting(false, 4), [0, 1, 2, 3]);
}

#[test]
fn a_failed_append_is_rolled_back_unless_another_line_follows() {
    for (found, left) in [
        ("old\nne", "old\n"),
        ("old\nne\nother\n", "old\nne\nother\n"),
    ] {
        let place = Place::with("log", found);
        file::roll_back(&place.path("log"), 4, b"new\n").unwrap();
        assert_eq!(fs::read_to_string(place.path("log")).unwrap(), left);
    }
}

#[cfg(unix)]
#[test]
fn a_file_keeps_its_mode_and_a_read_only_one_is_left() {
    use std::os::unix::fs::PermissionsExt;
    for (mode, rows, files) in [(0o600, "9", 1), (0o664, "9", 1), (0o400, "8", 2)] {
        let (place, mut warnings) = (Place::with("settings.toml", "rows = 8\n"), Vec::new());
        place.copy(None).play("4");
        let game = format!("games/{}.json", place.latest().unwrap().stamp.id);
        let paths = [place.path("settings.toml"), place.path(&game)];
        for path in &paths {
            fs::set_permissions(path, fs::Permissions::from_mode(mode)).unwrap();
        }
        settings::write_settings(&place.home, &[("rows", "9".to_owned())], &mut warnings);
        place.copy(place.latest()).play("5");
        assert_eq!(
            fs::read_to_string(&paths[0]).unwrap(),
            format!("rows = {rows}\n")
        );
        assert_eq!(warnings.concat().contains("read-only"), mode == 0o400);
        assert_eq!(
            (place.unfinished()[0].as_str(), place.files()),
            ("45", files)
        );
        assert_eq!(
            paths.map(|it| fs::metadata(it).unwrap().permissions().mode() & 0o777),
            [mode; 2]
        );
    }
}
