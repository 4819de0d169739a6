//! Completion in real shells. A shell that is not installed is passed over.

use std::process::Command;

use anyhow::Result;

use crate::full_screen::BINARY;
use crate::pty::Program;

/// What is typed before Tab, and the word that it becomes.
const CASES: &[(&str, &str)] = &[
    ("sol", "solve"),
    ("solve --we", "--weak"),
    ("solve --analys", "--analyse"),
    ("--level ha", "hard"),
    ("--first co", "computer"),
    ("1 7 6 --lev", "--level"),
    ("1 7 6 --level pe", "perfect"),
    ("move 44 --level ra", "random"),
    ("puzzle --theme co", "colour-blind"),
];

fn is_installed(shell: &str) -> bool {
    Command::new(shell).arg("--version").output().is_ok()
}

/// Types each case at an interactive shell, where `connect_four` only prints its last argument.
fn completes_at_the_prompt(shell: &str, flag: &str, setup: &str) -> Result<()> {
    if !is_installed(shell) {
        return Ok(());
    }
    let program = Program::new(shell, [flag, "-i"]).env("HISTFILE", "/dev/null");
    let mut pty = program
        .env("GAME", BINARY)
        .env("PS1", "ready> ")
        .size(200, 60)
        .start()?;
    pty.wait_for("ready>")?;
    pty.send(&format!(
        "{setup} source <(\"$GAME\" completions {shell}); "
    ))?;
    pty.send("connect_four() { for w; do :; done; PS1=\"got $w> \"; }; connect_four it\n")?;
    pty.wait_for("got it>")?;
    for (typed, word) in CASES {
        pty.send(&format!("connect_four {typed}\t\n"))?;
        pty.wait_for(&format!("got {word}>"))?;
    }
    Ok(())
}

#[test]
fn bash_completes_commands_options_and_values() -> Result<()> {
    completes_at_the_prompt("bash", "--norc", "")
}

#[test]
fn zsh_completes_commands_options_and_values() -> Result<()> {
    completes_at_the_prompt("zsh", "-f", "autoload compinit; compinit -u -D;")
}

#[test]
fn fish_completes_commands_options_and_values() -> Result<()> {
    let home = tempfile::TempDir::new()?;
    for (typed, word) in CASES.iter().filter(|_| is_installed("fish")) {
        let script = format!("$GAME completions fish | source; complete -C 'connect_four {typed}'");
        let mut fish = Command::new("fish");
        fish.args(["-c", &script])
            .env("GAME", BINARY)
            .env("HOME", home.path());
        let offered = String::from_utf8(fish.output()?.stdout)?;
        assert!(offered.starts_with(word), "{typed}: {offered}");
    }
    Ok(())
}
