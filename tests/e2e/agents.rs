//! Kaggle agents. The tests must not need Python, so without it each checks the message that says so.

use std::fs;

use serde_json::Value;

use crate::pipe::{Program, after};

/// The output of a run in a folder with these files, of which `bots/main.py` is the agent.
fn output(files: &[(&str, &str)], arguments: &str, input: &str) -> Option<String> {
    let mut program = Program::new(arguments.replace("AGENT", "kaggle:bots/main.py").split(' '));
    fs::create_dir(program.home.path().join("bots")).unwrap();
    for (name, text) in files {
        fs::write(program.home.path().join(name), text).unwrap();
    }
    program.command.current_dir(program.home.path());
    let ended = program.feed(input);
    if ended.stderr.contains("which is not on the PATH") {
        assert_eq!(ended.code, Some(1));
        return None;
    }
    Some(ended.clean())
}

/// Checks that the agent in `files` plays a short match without a forfeit.
fn assert_plays(files: &[(&str, &str)], options: &str) {
    let arguments = format!("match AGENT random --size 4x4 --games 4 --jobs 1 {options}");
    for report in output(files, arguments.trim(), "").iter() {
        assert!(
            report.contains(" of 4 (") && !report.contains("Forfeits"),
            "{report}"
        );
    }
}

#[test]
fn an_agent_may_print_and_copy_its_arguments() {
    let agent = "import copy
def act(observation, configuration):
    print('thinking')
    board = copy.deepcopy(observation).board
    assert len(board) == configuration['rows'] * copy.copy(configuration).columns
    return board.index(0)";
    assert_plays(&[("bots/main.py", agent)], "");
}

#[test]
fn an_agent_starts_from_the_empty_board_unless_openings_are_asked_for() {
    let agent = "def act(seen):
    global first
    if seen.step < 2:
        first = 0
    return seen.board.index(first)";
    let files = [("bots/main.py", agent)];
    assert_plays(&files, "");
    for report in output(&files, "match AGENT random --games 2 --openings drawn", "").iter() {
        assert!(
            report.contains("Forfeits: 2") && report.contains("joined this game part-way"),
            "{report}"
        );
    }
    for report in output(&files, "rate AGENT --size 4x4 --games 2 --json", "").iter() {
        assert_eq!(report.parse::<Value>().unwrap()["distinct_games"], 2);
    }
}

#[test]
fn an_agent_and_its_modules_are_loaded_afresh_after_an_undo() {
    let files = [
        (
            "bots/main.py",
            "import notes\nown = []\ndef act():\n    own.append(1); notes.all.append(1)\n    return len(own) + len(notes.all)",
        ),
        ("bots/notes.py", "all = []"),
    ];
    for game in output(
        &files,
        "1 7 6 --first human --opponent AGENT",
        "1\n1\nu\n1\n1\n",
    )
    .iter()
    {
        assert_eq!(
            after("Computer plays column ", game),
            ["3.", "5.", "3.", "5."]
        );
    }
}

#[test]
fn an_agent_has_kaggles_limits_as_integers_and_draws_on_its_bank() {
    let agent = "import time
def act(seen, rules):
    assert [*range(rules.actTimeout), *range(rules.timeout)] == [0, 1, 0, 1]
    if seen.step == 0:
        assert seen.remainingOverageTime == 60
        time.sleep(5.5)
    else:
        assert 20 < seen.remainingOverageTime <= 56.5
    return seen.step // 2";
    for game in output(
        &[("bots/main.py", agent)],
        "1 7 6 --first computer --opponent AGENT",
        "7\n",
    )
    .iter()
    {
        assert_eq!(
            after("Computer plays column ", game),
            ["1.", "2."],
            "{game}"
        );
    }
}

#[test]
fn no_file_stands_in_for_a_module_of_the_library() {
    let fails = "raise SystemExit('this is not the library')";
    let agent = "import random\nact = lambda seen: random.choice([c for c in range(4) if not seen.board[c]])";
    let files = [
        ("json.py", fails),
        ("random.py", fails),
        ("bots/random.py", fails),
        ("bots/main.py", agent),
    ];
    assert_plays(&files, "--move-time 30");
}
