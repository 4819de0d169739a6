//! `match` and `rate` between our own levels, and against `move` as an outside program.

use anyhow::Result;
use serde_json::{Value, json};

use crate::full_screen::{BINARY, game, open};
use crate::pipe::{Program, after, run};

/// A board that is judged at once.
const SMALL: &str = "--size 5x4";

fn parsed(output: &str) -> Value {
    serde_json::from_str(output).unwrap()
}

/// The report and the file of games.
fn with_games(arguments: &[&str], options: &str) -> (String, String) {
    let mut program = Program::new(arguments.iter().copied().chain(options.split(' ')));
    let path = program.home.path().join("games.txt");
    program.command.arg("--out").arg(&path);
    (
        program.feed("").clean(),
        std::fs::read_to_string(path).unwrap(),
    )
}

#[test]
fn the_same_seed_gives_the_same_games_with_any_jobs_and_review_reads_them() {
    let play = |more| {
        with_games(
            &["match", "easy", "adaptive:9"],
            &format!("{SMALL} --games 12 --json {more}"),
        )
    };
    let (report, games) = play("--seed 3 --jobs 1");
    assert_eq!(play("--seed 3 --jobs 5").1, games);
    assert_ne!(play("--seed 4").1, games);
    let lines = Vec::from_iter(games.lines().filter(|line| !line.starts_with('#')));
    assert!(lines.chunks(2).all(|pair| pair[0][..2] == pair[1][..2]));
    let reviews = run("review", &games).clean();
    let won = |(number, review): &(usize, &str)| {
        parsed(review)["result"] == ["red", "yellow"][number % 2]
    };
    let report = parsed(&report);
    assert_eq!(
        report["wins"],
        reviews.lines().enumerate().filter(won).count()
    );
    assert_eq!(
        (reviews.lines().count(), &report["players"]),
        (12, &json!(["easy", "adaptive:9"]))
    );
    assert_eq!(
        (&report["format"], &report["forfeits"]),
        (&json!(1), &json!([0, 0]))
    );
}

#[test]
fn each_error_is_a_command_whose_review_ends_in_that_error() {
    for board in ["", "--size 5x4 --connect 3", "--rules popout"] {
        let report = run(&format!("match random easy --games 4 --seed 1 {board}"), "").clean();
        let commands = after("      connect_four ", &report);
        assert!(
            commands.len() >= 3 && report.contains("Elo difference: "),
            "{report}"
        );
        for command in &commands[..if board.contains("popout") { 0 } else { 3 }] {
            let review = parsed(&run(&format!("{command} --json"), "").clean());
            let last = review["moves"].as_array().unwrap().last().unwrap();
            let is_blamed = last["verdict"] == "blunder" || last["verdict"] == "mistake";
            assert!(is_blamed || last["oversight"].is_string(), "{command}");
        }
    }
}

#[test]
fn the_move_command_is_an_outside_program() {
    let own = format!("cmd:'{BINARY}' move --level hard --rules popout {SMALL}");
    let options = format!("{SMALL} --rules popout --games 4 --seed 1 --json --move-time 60");
    let (report, games) = with_games(&["match", &own, "random"], &options);
    let report = parsed(&report);
    assert_eq!(
        (&report["forfeits"], &report["rules"]),
        (&json!([0, 0]), &json!("popout"))
    );
    assert!(report["wins"].as_u64() >= Some(3) && games.starts_with("# 5x4 connect 4 popout\n"));
}

#[test]
fn a_step_is_rated_at_its_own_place_whatever_the_jobs() {
    let rate = |jobs| {
        run(
            &format!("rate adaptive:4 --games 40 --seed 1 --json --jobs {jobs}"),
            "",
        )
        .clean()
    };
    let report = parsed(&rate(2));
    assert_eq!(report["strength"], parsed(&rate(7))["strength"]);
    let [low, high] = ["low", "high"].map(|it| report["strength"][it].as_f64().unwrap());
    assert!(low <= 4.0 && 4.0 <= high && high - low < 4.0, "{report}");
}

#[test]
fn a_bad_player_is_a_bad_argument_and_a_missing_program_a_failure() {
    for (arguments, code, words) in [
        ("match easy bot.py", 2, "cmd:COMMAND or kaggle:FILE.py"),
        (
            "rate bot.py",
            2,
            "kaggle:bot.py, and for a program that reads moves 'cmd:python",
        ),
        ("rate kaggle:src", 1, "name its main.py"),
        (
            "rate kaggle:assets/book.bin",
            1,
            "unpack it and name its main.py",
        ),
        ("match easy hard:3", 2, "hard has no steps"),
        ("rate adaptive:21", 2, "from 1 to 20"),
        ("match easy easy --games 0", 2, "too small"),
        ("rate kaggle:a.py --rules popout", 2, "standard rules only"),
        ("2 7 6 --opponent cmd:a", 2, "has 1 player"),
        (
            "match easy cmd:./no-such-bot",
            1,
            "cannot start cmd:./no-such-bot",
        ),
        (
            "1 7 6 --opponent cmd:./no-such-bot",
            1,
            "there is no such program",
        ),
        (
            "rate kaggle:no-such-bot.py",
            1,
            "cannot start kaggle:no-such-bot.py",
        ),
        ("match easy easy --out no/such/folder", 1, "cannot write"),
        ("match easy easy --watch", 1, "needs a terminal"),
    ] {
        let ended = run(arguments, "");
        assert_eq!(
            (ended.code, ended.stdout.as_str()),
            (Some(code), ""),
            "{arguments}"
        );
        assert!(ended.stderr.contains(words), "{}", ended.stderr);
    }
}

#[test]
fn a_kaggle_agent_says_that_it_needs_python() {
    let mut program = Program::new(["rate", "kaggle:Cargo.toml"]);
    program.command.env("PATH", program.home.path());
    let ended = program.feed("");
    assert_eq!(ended.code, Some(1));
    assert!(
        ended
            .stderr
            .contains("needs python3, which is not on the PATH")
    );
}

#[test]
fn out_replaces_only_an_empty_file_or_the_games_of_a_match() {
    let mut program =
        Program::new(format!("match easy easy --games 2 {SMALL} --out kept").split(' '));
    let path = program.home.path().join("kept");
    program.command.current_dir(program.home.path());
    for text in [
        "import sys\n",
        "# 7x6\n4453\n",
        "# 7x6\n# Players: Ann and Bo\n4453\n",
    ] {
        std::fs::write(&path, text).unwrap();
        let ended = program.feed("");
        assert!(
            ended.code == Some(1) && ended.stderr.contains("would be lost"),
            "{ended:?}"
        );
        assert_eq!(std::fs::read_to_string(&path).unwrap(), text);
    }
    std::fs::write(&path, "").unwrap();
    for _ in 0..2 {
        program.feed("").clean();
        assert_eq!(std::fs::read_to_string(&path).unwrap().lines().count(), 4);
    }
}

#[test]
fn accuracy_is_the_same_with_any_jobs_where_not_all_is_proven() {
    for board in ["--size 8x7", "--rules popout"] {
        let play = |jobs| {
            run(
                &format!("match medium easy {board} --games 4 --seed 1 --json --jobs {jobs}"),
                "",
            )
            .clean()
        };
        let report = play(1);
        assert!(parsed(&report)["accuracy"][0].is_f64(), "{report}");
        assert_eq!(report, play(4));
    }
}

#[test]
fn without_openings_a_game_that_repeats_counts_once() {
    let own = format!("cmd:'{BINARY}' move --level medium --seed 1 {SMALL}");
    let play = |games| {
        let options = format!("{SMALL} --openings none --games {games} --json --move-time 60");
        parsed(&with_games(&["match", &own, &own], &options).0)
    };
    let (short, long) = (play(2), play(12));
    assert_eq!(
        (&long["distinct_games"], &long["elo"]),
        (&json!(2), &short["elo"])
    );
}

#[test]
fn a_watched_match_steps_runs_on_and_ends_in_the_report() -> Result<()> {
    let mut pty = open(game(&format!(
        "match easy random --watch --games 2 {SMALL}"
    )))?;
    pty.send(" ")?;
    pty.wait_for("Game 1 of 2, paused")?;
    pty.wait_for("to move")?;
    pty.send("]")?;
    pty.wait_for("played column")?;
    pty.send("++ ")?;
    pty.wait_for("The match is over")?;
    pty.send("\r")?;
    pty.wait_for("Score of easy: ")?;
    assert_eq!(pty.wait_for_exit()?, 0);
    Ok(())
}
