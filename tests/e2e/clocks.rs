//! Games with clocks, against the real binary.

use std::io::Write;
use std::thread;
use std::time::Duration;

use anyhow::Result;
use rustix::process::Signal;

use crate::full_screen::{game, open, quit};
use crate::pipe::{Program, after, dialogue, run};

#[test]
fn a_player_who_does_not_move_loses_on_time_and_the_history_says_so() -> Result<()> {
    let mut pty = open(game("2 7 6 --clock 0.02+0"))?;
    pty.wait_for("0:01.2")?;
    pty.send("44")?;
    pty.wait_for("Red lost on time.")?;
    pty.send("\x1b")?;
    pty.wait_for("Options")?;
    pty.select("Progress")?;
    pty.send("\r")?;
    pty.wait_for("Player 2 won")?;
    pty.send("\x1b[B")?;
    pty.wait_for("7x6, 0.02+0, 2 moves, on time")?;
    quit(pty)
}

#[test]
fn line_mode_warns_and_ends_the_game_while_it_waits_for_an_answer() -> Result<()> {
    let mut pty = game("2 7 6 --plain --clock 0.02+0").size(80, 60).start()?;
    pty.send("4\r4\r")?;
    pty.wait_for("Warning: Red has ten seconds or less.")?;
    pty.wait_for("Red lost on time.")?;
    pty.wait_for("Play again?")?;
    pty.send("n\r")?;
    assert_eq!(pty.wait_for_exit()?, 0);
    Ok(())
}

#[test]
fn a_suspension_costs_no_time() -> Result<()> {
    for (arguments, keys, running) in [("", "44", "[0:0"), ("--plain", "4\r4\r", "Warning")] {
        let program = game(&format!("2 7 6 --clock 0.1+0 {arguments}"));
        let mut pty = program.size(80, 60).start()?;
        pty.wait_for("0:06.0")?;
        pty.send(keys)?;
        pty.wait_for(running)?;
        pty.signal(Signal::TSTP)?;
        thread::sleep(Duration::from_millis(6100));
        pty.signal(Signal::CONT)?;
        pty.wait_until("the board", |screen| screen.contents().contains(running))?;
        pty.send("5\r")?;
        pty.wait_until("the next turn", |screen| {
            let text = screen.contents();
            text.contains("Yellow's turn") || text.contains("Yellow has ten")
        })?;
    }
    Ok(())
}

#[test]
fn resume_brings_the_clocks_back() {
    let mut first = Program::new("2 7 6 --clock 10+60".split(' '));
    first.feed("4\n4\n5\n").clean();
    let mut second = Program::new(["resume"]);
    second.command.env("CONNECT_FOUR_HOME", first.home.path());
    let output = second.feed("undo\n").clean();
    let reds = Vec::from_iter(after("Clocks: Red ", &output).iter().map(|it| &it[..5]));
    assert!(("10:30"..="11:00").contains(&reds[0]), "{output}");
    assert_eq!(reds[1], "10:00");
}

#[test]
fn a_game_without_a_clock_shows_none_and_a_bad_clock_is_named() {
    assert!(!dialogue("2 7 6", "4 4 4").contains("lock"));
    let refused = run("2 7 6 --clock 3:00", "");
    assert_eq!(refused.code, Some(2));
    assert!(refused.stderr.contains("3:00") && refused.stderr.contains("as in 3+2"));
}

#[test]
fn a_game_with_clocks_keeps_one_file() {
    let mut program = Program::new("2 7 6 --clock 10+1".split(' '));
    let mut child = program.start();
    let mut input = child.stdin.take().unwrap();
    for column in [4, 4, 5, 5, 6, 3, 1, 1] {
        // Saves that come together are written as one.
        thread::sleep(Duration::from_millis(60));
        writeln!(input, "{column}").unwrap();
    }
    drop(input);
    assert!(child.wait_with_output().unwrap().status.success());
    let games = std::fs::read_dir(program.home.path().join("games"));
    assert_eq!(games.unwrap().count(), 1);
}

#[test]
fn a_host_pays_for_a_suspension_on_its_own_turn() -> Result<()> {
    for plain in ["", "--plain"] {
        let mut host =
            game(format!("host --port 0 --code pin --clock 0.04+0 {plain}").trim()).start()?;
        let is_open = |text: String| text.contains("127.0.0.1:") && !text.contains("127.0.0.1:0");
        host.wait_until("the port", |screen| is_open(screen.contents()))?;
        let shown = host.screen().contents();
        let port = shown
            .split_once("127.0.0.1:")
            .unwrap()
            .1
            .split(|c: char| !c.is_ascii_digit())
            .next();
        let mut guest =
            crate::network::Player::start(&format!("join 127.0.0.1:{} --code pin", port.unwrap()));
        host.wait_for("You are Red")?;
        host.send("4\r")?;
        guest.answer("5");
        host.wait_for("played column 5")?;
        host.signal(Signal::TSTP)?;
        thread::sleep(Duration::from_millis(3000));
        host.signal(Signal::CONT)?;
        host.send("4\r")?;
        guest.wait_for("lost on time");
    }
    Ok(())
}
