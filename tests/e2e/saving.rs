//! Saving, resuming and the settings, with the real binary, real signals and a real folder.

use std::path::Path;
use std::time::Duration;
use std::{fs, thread};

use anyhow::Result;
use rand::rngs::Xoshiro256PlusPlus;
use rand::{Rng, SeedableRng};
use rustix::process::Signal;
use serde_json::{Value, json};
use tempfile::TempDir;
use vt100::MouseProtocolMode;

use crate::full_screen::{BINARY, game, open, quit};
use crate::pipe::{self, Ended, after, computer_columns};
use crate::pty::{Program, Pty};

const TIE: &str = "245622534663746752634115751745124637233171";
const RIGHT: &str = "\x1b[C";

/// A home folder that outlasts each run.
struct Home(TempDir);

impl Home {
    fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    /// With a copy of each sample of format 1.
    fn with_samples() -> Result<Self> {
        let (home, samples) = (
            Self::new(),
            Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/formats/1"),
        );
        fs::create_dir(home.0.path().join("games"))?;
        for name in [
            "games/00000000000000a1.json",
            "history.jsonl",
            "puzzles.jsonl",
            "settings.toml",
        ] {
            fs::copy(samples.join(name), home.0.path().join(name))?;
        }
        Ok(home)
    }

    fn program(&self, arguments: &str) -> Program {
        game(arguments).env("CONNECT_FOUR_HOME", self.0.path().to_str().unwrap())
    }

    fn open(&self, arguments: &str) -> Result<Pty> {
        open(self.program(arguments))
    }

    fn pipe(&self, arguments: &str, answers: &str) -> Ended {
        let mut program = pipe::Program::new(arguments.split_whitespace());
        program.command.env("CONNECT_FOUR_HOME", self.0.path());
        program.feed(answers.replace(' ', "\n"))
    }

    /// The moves of the game that `resume` finds; none if it finds no game.
    fn resumed(&self) -> String {
        let ended = self.pipe("resume", "moves");
        if ended.code == Some(1) {
            assert_eq!(ended.stderr, "error: there is no saved game to resume\n");
            return String::new();
        }
        after("Moves: ", &ended.clean()).concat()
    }

    fn stats(&self) -> Value {
        serde_json::from_str(&self.pipe("stats --json", "").clean()).unwrap()
    }
}

#[test]
fn a_kill_at_any_moment_leaves_a_game_to_resume_and_one_result() -> Result<()> {
    let (home, mut dice) = (Home::new(), Xoshiro256PlusPlus::seed_from_u64(6));
    let (mut saved, mut finished) = (0, 0);
    // How far a run gets depends on the disk, so the count of kills is fixed, and not that of games.
    for _ in 0..40 {
        let mut pty = home.open(if saved == 0 { "2 7 6" } else { "resume" })?;
        for column in TIE[saved..].chars().take(1 + dice.next_u32() as usize % 30) {
            pty.send(&column.to_string())?;
            thread::sleep(Duration::from_micros(dice.next_u64() % 3000));
        }
        thread::sleep(Duration::from_micros(dice.next_u64() % 40_000));
        pty.signal(Signal::KILL)?;
        assert!(pty.wait_for_exit().is_err());
        let moves = home.resumed();
        assert!(
            TIE.starts_with(&moves) && moves.len() >= saved,
            "{moves} after {saved}"
        );
        saved = moves.len() % TIE.len();
        if moves == TIE {
            finished += 1;
            home.pipe("resume", "n").clean();
        }
    }
    let mut pty = home.open(if saved == 0 { "2 7 6" } else { "resume" })?;
    pty.send(&TIE[saved..])?;
    quit(pty)?;
    assert_eq!(home.stats()["results"][0]["ties"], finished + 1);
    Ok(())
}

#[test]
fn a_signal_waits_for_the_last_move_in_both_modes() -> Result<()> {
    for (arguments, keys, last) in [
        ("2 7 6", "4453", "played column 3"),
        ("2 7 6 --plain", "4\n4\n5\n3\n", ". . Y R R . ."),
    ] {
        for signal in [Signal::TERM, Signal::HUP] {
            let home = Home::new();
            let mut pty = home.program(arguments).start()?;
            pty.wait_for("olumn (1-7)")?;
            pty.send(keys)?;
            pty.wait_for(last)?;
            pty.signal(signal)?;
            let _either_way = pty.wait_for_exit();
            assert_eq!(home.resumed(), "4453");
        }
    }
    Ok(())
}

#[test]
fn a_seeded_series_goes_on_as_it_would_have() {
    let start = "1 9 7 --level random --seed 5 --first computer";
    let parts = ["1 resign y 2 3 undo", "redo 4 5 resign", "y 6 7 resign"];
    let whole = pipe::dialogue(start, &parts.join(" "));
    let home = Home::new();
    let runs = [start, "resume", "resume --plain"].into_iter().zip(parts);
    let joined: String = runs
        .map(|(run, answers)| home.pipe(run, answers).clean())
        .collect();
    assert_eq!(computer_columns(&joined), computer_columns(&whole));
    assert_eq!(
        after("Score: ", &joined).last(),
        Some(&"You 0, Computer 3, ties 0.")
    );
    assert_eq!(home.stats()["games"], 0);
}

#[test]
fn two_copies_at_once_keep_both_results() -> Result<()> {
    let home = Home::new();
    let mut copies = [home.open("2 7 6")?, home.open("2 7 6")?];
    for (pty, moves) in copies.iter_mut().zip(["1212121n", "12123232n"]) {
        pty.send(moves)?;
    }
    for mut pty in copies {
        assert_eq!(pty.wait_for_exit()?, 0);
    }
    let row = &home.stats()["results"][0];
    assert_eq!([&row["wins"], &row["losses"]], [1, 1]);
    assert_eq!(home.resumed(), "");
    Ok(())
}

#[test]
fn the_menu_leads_with_the_saved_game_and_its_moves_can_be_taken_away() -> Result<()> {
    let home = Home::new();
    home.pipe("2 7 6", "4 4 5").clean();
    let mut pty = home.open("")?;
    pty.wait_for("Continue")?;
    pty.send("\r3mcw")?;
    pty.wait_for("Saved as")?;
    assert!(String::from_utf8_lossy(pty.bytes()).contains("\x1b]52;c;NDQ1Mw=="));
    let export = home.0.path().join("exports").read_dir()?.next().unwrap()?;
    assert_eq!(fs::read_to_string(export.path())?, "# 7x6\n4453\n");
    quit(pty)
}

#[test]
fn a_game_plays_where_nothing_can_be_written_and_says_so_once() -> Result<()> {
    let home = Home::new();
    home.pipe("2 7 6", "7 7").clean();
    let (folder, file) = (home.0.path(), home.0.path().join("lock/inside"));
    for (script, place) in [
        ("exec \"$0\" 2 7 6", &*file),
        ("ulimit -f 0; exec \"$0\" resume", folder),
    ] {
        let mut program = pipe::Program::new([""; 0]);
        program.command = std::process::Command::new("sh");
        let piped = std::process::Stdio::piped;
        program
            .command
            .args(["-c", script, BINARY])
            .env("CONNECT_FOUR_HOME", place);
        program
            .command
            .stdin(piped())
            .stdout(piped())
            .stderr(piped());
        let ended = program.feed("1\n2\n1\n2\n1\n2\n1\ny\n4\n");
        assert!(
            ended.code == Some(0) && ended.stdout.contains("Red wins!"),
            "{ended:?}"
        );
        assert_eq!(after("warning: Cannot save in ", &ended.stderr).len(), 1);
        let lost = after("warning: This 7x6 game was not saved: ", &ended.stderr);
        // A finished piped game is skipped if the next one has begun before its turn to be written.
        assert_eq!(lost.last(), Some(&"4"), "{lost:?}");
    }
    assert_eq!(home.resumed(), "77");
    Ok(())
}

#[test]
fn the_samples_of_format_1_are_counted_and_listed() -> Result<()> {
    let home = Home::with_samples()?;
    let stats = home.stats();
    let easy = json!({
        "against": {"kind": "computer", "level": "easy"}, "columns": 7, "rows": 6, "connect": 4,
        "games": 1, "wins": 0, "assisted_wins": 1, "ties": 0, "losses": 0, "streak": 0, "best_streak": 0,
    });
    assert_eq!([&stats["games"], &stats["results"][0]], [&json!(3), &easy]);
    assert!(
        home.pipe("stats", "")
            .clean()
            .contains("Puzzles: 1 of 2 solved")
    );
    assert_eq!(home.resumed(), "55461");
    let mut pty = home.open("")?;
    pty.select("Progress")?;
    pty.send("\r")?;
    let rows = [
        pty.wait_for("17:20  Lost")?.1,
        pty.wait_for("17:00  Won")?.1,
    ];
    assert!(rows[0] < rows[1]);
    quit(pty)
}

#[test]
fn settings_preset_the_menu_and_yield_to_what_is_given() -> Result<()> {
    let home = Home::with_samples()?;
    let given = "1 7 6 --seed 3 --first computer";
    assert_eq!(
        home.pipe(given, "4 4").clean(),
        pipe::dialogue(given, "4 4")
    );
    assert_eq!(home.pipe("", "q").clean(), pipe::dialogue("", "q"));
    for (arguments, keys, shown) in [
        (given, "", ["Medium", "Computer plays column"]),
        ("", "\r\r", ["9x7 connect 5", "Player 2"]),
        (
            "--level easy --connect 3",
            "\x1b[H\x1b[B\ry",
            ["9x7 connect 3", "Easy"],
        ),
    ] {
        let mut pty = open(home.program(arguments).size(120, 40))?;
        if arguments.is_empty() {
            pty.select("Two players")?;
        }
        pty.send(keys)?;
        shown
            .into_iter()
            .try_for_each(|text| pty.wait_for(text).map(drop))?;
        assert_eq!(pty.screen().mouse_protocol_mode(), MouseProtocolMode::None);
        quit(pty)?;
    }
    Ok(())
}

#[test]
fn a_bad_setting_is_named_and_a_new_choice_is_written_beside_it() -> Result<()> {
    let home = Home::new();
    let path = home.0.path().join("settings.toml");
    fs::write(&path, "# mine\nlevel = \"hrad\"\n")?;
    let mut pty = open(home.program("").size(200, 40))?;
    pty.wait_for("settings.toml, line 2, level: \"hrad\" is not a level")?;
    pty.wait_for("medium")?;
    pty.select("Options/Columns")?;
    pty.send(RIGHT)?;
    quit(pty)?;
    assert_eq!(
        fs::read_to_string(path)?,
        "# mine\nlevel = \"hrad\"\ncolumns = 8\n"
    );
    Ok(())
}

#[test]
fn puzzle_results_outlast_the_run_in_both_modes() -> Result<()> {
    let home = Home::new();
    home.pipe("puzzle", "solution").clean();
    let mut pty = home.open("puzzle")?;
    pty.wait_for("0 of 1 solved")?;
    pty.send("s")?;
    quit(pty)?;
    assert_eq!(home.stats()["puzzles"]["tried"], 2);
    Ok(())
}

#[test]
fn a_solution_that_was_seen_is_remembered() {
    let home = Home::new();
    home.pipe("puzzle --id 0150067f", "solution").clean();
    let again = home.pipe("puzzle --id 0150067f", "3 2 1");
    assert!(again.clean().contains("does not count as solved"));
    assert_eq!(home.stats()["puzzles"]["solved"], 0);
}

#[test]
fn games_of_the_release_give_mistakes_whose_practice_is_kept() -> Result<()> {
    let home = Home::with_samples()?;
    // Red passes over a win in column 1, and loses.
    let history = home.0.path().join("history.jsonl");
    let sample = fs::read_to_string(&history)?;
    let won = sample.lines().next().unwrap_or_default();
    let lost = won.replace("1212121", "12121272");
    let lost = lost.replace(r#""result":"red""#, r#""result":"yellow""#);
    fs::write(history, lost.replace(r#""given":0"#, r#""given":6"#) + "\n")?;
    let first = || -> Result<serde_json::Value> {
        let list = home.pipe("puzzle --mine --list --json", "");
        Ok(serde_json::from_str::<serde_json::Value>(&list.clean())?[0].take())
    };
    let mistake = first()?;
    assert_eq!(mistake["due_in_days"], 0);
    let solved = home.pipe("puzzle --mine", &mistake["accepted"][0].to_string());
    assert!(solved.clean().contains("It returns tomorrow"));
    assert_eq!(first()?["due_in_days"], 1);
    assert_eq!(home.stats()["puzzles"]["tried"], 2);
    Ok(())
}

#[test]
fn the_overview_follows_games_as_they_are_judged_and_enter_starts_its_suggestion() -> Result<()> {
    let home = Home::new();
    let sample = include_str!("../formats/1/history.jsonl").lines().next();
    let won = sample.unwrap().replace("true", "false") + "\n";
    let wins = String::from_iter((1..=5).map(|id| won.replace("b1", &format!("c{id}"))));
    fs::write(home.0.path().join("history.jsonl"), wins)?;
    let mut pty = home.open("")?;
    pty.select("Progress")?;
    pty.send("\r")?;
    pty.wait_for("in your last 5 games")?;
    pty.wait_for("Next: move up, and play medium.")?;
    pty.send("\r")?;
    pty.wait_for("first")?;
    pty.send("q")?;
    assert_eq!(pty.wait_for_exit()?, 0);
    assert_eq!(home.stats()["unjudged"], 0);
    let read = |name| fs::read_to_string(home.0.path().join(name));
    assert_eq!(read("judgements.jsonl")?.lines().count(), 5);
    Ok(())
}

#[test]
fn commands_that_only_answer_make_no_folder() {
    let home = Home::new();
    for arguments in [
        "classic --seed 1",
        "move 44",
        "solve 4455",
        "review --size 2x2 11",
        "stats",
        "resume",
    ] {
        let mut program = pipe::Program::new(arguments.split_whitespace());
        program
            .command
            .env("CONNECT_FOUR_HOME", home.0.path().join("new"));
        assert_eq!(
            program.feed("4\n").code,
            Some((arguments == "resume").into())
        );
        assert_eq!(home.0.path().read_dir().unwrap().count(), 0, "{arguments}");
    }
}

#[test]
fn an_unsaved_game_is_printed_after_a_quit_or_a_signal() -> Result<()> {
    let home = Home::new();
    fs::write(home.0.path().join("games"), "in the way")?;
    for (arguments, keys, last) in [
        ("2 7 6", "4453", "played column 3"),
        ("2 7 6 --plain", "4\n4\n5\n3\n", ". . Y R R . ."),
    ] {
        let mut pty = home.program(arguments).start()?;
        pty.wait_for("olumn (1-7)")?;
        pty.send(keys)?;
        pty.wait_until("the last move", |screen| {
            screen.contents().contains(last)
                || screen.contents().contains("Cannot save") && keys == "4453"
        })?;
        pty.send("\x03")?;
        pty.wait_for("This 7x6 game was not saved: 4453")?;
    }
    Ok(())
}

#[test]
fn a_game_is_kept_while_a_stopped_copy_holds_the_lock() -> Result<()> {
    let home = Home::new();
    let lock = fs::File::create(home.0.path().join("lock"))?;
    lock.lock()?;
    let mut pty = home.open("2 7 6")?;
    pty.send("1212121")?;
    quit(pty)?;
    assert_eq!(home.stats()["games"], 1);
    assert_eq!(home.resumed(), "1212121");
    Ok(())
}

#[test]
fn a_long_piped_series_leaves_one_file_with_its_score() -> Result<()> {
    let home = Home::new();
    home.pipe("2 7 6", &("1 2 1 2 1 2 1 y ".repeat(500) + "4"))
        .clean();
    assert_eq!(home.0.path().join("games").read_dir()?.count(), 1);
    let resumed = home.pipe("resume", "moves").clean();
    assert!(
        resumed.contains("500") && after("Moves: ", &resumed) == ["4"],
        "{resumed}"
    );
    Ok(())
}

#[test]
fn a_host_and_a_guest_in_one_home_each_resume_their_own_side() -> Result<()> {
    let port = std::net::TcpListener::bind("127.0.0.1:0")?
        .local_addr()?
        .port();
    let (home, host, join) = (
        Home::new(),
        format!("host --port {port} --code pin"),
        format!("join 127.0.0.1:{port} --code pin"),
    );
    let start = |arguments: &str| {
        home.program(&format!("{arguments} --plain"))
            .size(100, 200)
            .start()
    };
    let kill = |mut pty: Pty| pty.signal(Signal::KILL).map(|()| drop(pty.wait_for_exit()));
    let mut first = start(&host)?;
    first.wait_for("Listening on")?;
    let mut second = start(&join)?;
    first.wait_for("olumn (1-7)")?;
    first.send("resign\n")?;
    for pty in [&mut first, &mut second] {
        pty.wait_for("(y/n)")?;
    }
    // The host's save is now finished, not in use, and no longer the latest.
    kill(first)?;
    home.pipe("2 7 6", "1 2 1 2 1 2 1 n").clean();
    for arguments in ["resume", &host] {
        let mut again = start(arguments)?;
        again.wait_for("Listening on")?;
        again.wait_for("Score: You 0, Friend 1")?;
        kill(again)?;
    }
    kill(second)?;
    let mut hosting = start(&host)?;
    hosting.wait_for("Listening on")?;
    start("resume")?.wait_for("Score: You 1, Friend 0")?;
    Ok(())
}

#[test]
fn names_are_on_the_screen_and_in_the_history_but_not_in_line_mode() -> Result<()> {
    let (home, moves) = (Home::new(), "1 2 1 2 1 2 1 n");
    let named = home.pipe("2 7 6 --names Zoë,Bo", moves).clean();
    assert_eq!(named, pipe::dialogue("2 7 6", moves));
    let mut pty = home.open("2 7 6 --names Zoë,Bo")?;
    pty.send("121")?;
    quit(pty)?;
    let mut pty = home.open("resume")?;
    pty.wait_for("Bo's turn")?;
    pty.send("2121")?;
    pty.wait_for("Zoë wins!")?;
    quit(pty)?;
    let line: Value = serde_json::from_slice(&fs::read(home.0.path().join("history.jsonl"))?)?;
    assert_eq!(
        [&line["format"], &line["game"]["names"]],
        [&json!(3), &json!(["Zoë", "Bo"])]
    );
    let mut pty = home.open("")?;
    pty.select("Progress")?;
    pty.send("\r")?;
    pty.wait_for("Zoë won       Zoë, Bo")?;
    quit(pty)
}

#[test]
fn a_name_from_the_menu_is_there_on_the_next_run() -> Result<()> {
    let home = Home::new();
    let mut pty = home.open("")?;
    pty.select("Options/Player 1")?;
    pty.send("q \"a\\b\" #\r")?;
    quit(pty)?;
    let mut pty = home.open("")?;
    pty.send("\ry")?;
    pty.wait_for("q \"a\\b\" #'s turn")?;
    quit(pty)
}

#[test]
fn a_discarded_game_is_gone_unless_another_copy_is_playing_it() -> Result<()> {
    let home = Home::new();
    home.pipe("2 7 6", "1 1").clean();
    let mut other = home.open("2 7 6")?;
    other.send("445mw")?;
    other.wait_for("Saved as")?;
    let mut pty = home.open("")?;
    pty.select("Progress")?;
    pty.send(&format!("\r{RIGHT}"))?;
    pty.wait_for("3 moves")?;
    pty.send("dy")?;
    pty.wait_for("not discarded: another copy is playing it")?;
    quit(other)?;
    pty.wait_for("3 moves")?;
    pty.send("dy")?;
    pty.wait_for("7x6, 2 moves")?;
    quit(pty)?;
    assert_eq!(home.resumed(), "11");
    Ok(())
}

#[test]
fn adaptive_keeps_its_step_for_the_next_run_unless_it_is_set_aside() -> Result<()> {
    let home = Home::new();
    let (folder, settings) = (home.0.path(), home.0.path().join("settings.toml"));
    let arguments = "1 7 6 --plain --first human --level adaptive";
    let resign_twice = |options: &str, steps: [u8; 2]| -> Result<String> {
        let words = arguments.split(' ').chain(options.split_whitespace());
        let program = Program::new(BINARY, words).size(80, 100);
        let mut pty = program
            .env("CONNECT_FOUR_HOME", folder.to_str().unwrap())
            .start()?;
        pty.wait_for(&format!("step {} of 20", steps[0]))?;
        pty.send("resign\ny\n")?;
        pty.wait_for(&format!("step {} of 20", steps[1]))?;
        pty.send("resign\nn\n")?;
        pty.wait_for_exit()?;
        Ok(fs::read_to_string(&settings)?)
    };
    fs::write(&settings, "strength = 18\n")?;
    assert_eq!(
        resign_twice("", [18, 14])?,
        "strength = 10\ntrend = \"down\"\n"
    );
    fs::write(&settings, "strength = 10\ntrend = \"up\"\n")?;
    let stored = resign_twice("", [10, 9])?;
    assert_eq!(stored, "strength = 8\ntrend = \"mixed\"\n");
    assert_eq!(resign_twice("--strength 20", [20, 16])?, stored);
    assert_eq!(resign_twice("--seed 1", [5, 1])?, stored);
    let piped = home.pipe(arguments, "resign\ny\n").clean();
    assert_eq!(
        after("It plays this game at step ", &piped),
        ["5 of 20.", "1 of 20."]
    );
    assert_eq!(fs::read_to_string(&settings)?, stored);
    Ok(())
}
