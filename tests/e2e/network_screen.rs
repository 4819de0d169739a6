//! Network play on the full screen: real binaries in pseudo-terminals, on loopback.

use std::time::Duration;

use anyhow::{Context, Result};
use tempfile::TempDir;

use crate::full_screen::{game, open, quit};
use crate::network::Player;
use crate::pty::Pty;

/// The arguments of the command that a waiting host shows.
fn invitation(host: &mut Pty) -> Result<String> {
    host.wait_for("--code")?;
    let text = host.screen().contents();
    let (_, rest) = text.split_once("connect_four ").context("no command")?;
    Ok(Vec::from_iter(rest.split_whitespace().take(4)).join(" "))
}

#[test]
fn two_screens_play_take_a_move_back_and_play_again() -> Result<()> {
    let mut host = open(game("host --port 0 --size 4x4 --connect 2"))?;
    let guest = open(game(&invitation(&mut host)?))?;
    let mut ends = [host, guest];
    for (end, seen, keys) in [
        (0, "Your turn", "4"),
        (1, "Friend played column 4.", ""),
        (0, "Friend's turn", "u"),
        (1, "Allow a take-back?", "y"),
        (0, "Your friend agreed", "1"),
        (1, "Friend played column 1.", "3"),
        (0, "Friend played column 3.", "1"),
        (1, "Red wins!", "y"),
        (0, "Friend wants a rematch.", "y"),
        (1, "You are Red.", "xy"),
        (0, "Yellow wins!", ""),
    ] {
        ends[end].wait_for(seen)?;
        ends[end].send(keys)?;
    }
    let [mut host, guest] = ends;
    quit(guest)?;
    host.wait_for("Your friend has left.")?;
    quit(host)
}

#[test]
fn heartbeats_draw_nothing_and_a_lost_link_is_shown() -> Result<()> {
    let (mut host, port) = Player::host("");
    let mut guest = open(game(&format!("join 127.0.0.1:{port} --code pin")))?;
    host.answer("4");
    guest.wait_for("Your turn")?;
    while guest.next_frame(Duration::from_millis(500)) {}
    assert!(!guest.next_frame(Duration::from_millis(1500)));
    drop(host);
    guest.wait_for("The link is lost.")?;
    quit(guest)
}

#[test]
fn a_wrong_code_on_the_command_line_exits_1_with_its_advice() -> Result<()> {
    let (_host, port) = Player::host("");
    let mut guest = game(&format!("join 127.0.0.1:{port} --code pun")).start()?;
    guest.wait_for("error: wrong code: check it")?;
    assert_eq!(guest.wait_for_exit()?, 1);
    Ok(())
}

#[test]
fn both_sides_resume_and_the_game_goes_into_each_history_once() -> Result<()> {
    let homes = [TempDir::new()?, TempDir::new()?];
    let start = |end: usize, arguments: &str| {
        let home = homes[end].path().to_string_lossy();
        open(game(arguments).env("CONNECT_FOUR_HOME", &home))
    };
    let mut host = start(0, "host --port 0 --connect 2")?;
    let join = invitation(&mut host)?;
    let mut guest = start(1, &join)?;
    host.wait_for("Your turn")?;
    host.send("1")?;
    guest.wait_for("Friend played column 1.")?;
    quit(guest)?;
    quit(host)?;

    let mut host = start(0, "resume")?;
    assert_eq!(invitation(&mut host)?, join);
    let mut guest = start(1, "resume")?;
    guest.wait_for("Your turn")?;
    guest.send("5")?;
    host.wait_for("Friend played column 5.")?;
    host.send("1")?;
    guest.wait_for("Play again?")?;
    guest.send("n")?;
    assert_eq!(guest.wait_for_exit()?, 0);
    let mut guest = start(1, &join)?;
    guest.wait_for("Red wins!")?;
    quit(guest)?;
    quit(host)?;
    for home in &homes {
        let history = std::fs::read_to_string(home.path().join("history.jsonl"))?;
        assert_eq!(history.matches(r#""moves":"151""#).count(), 1, "{history}");
        assert!(!history.contains("code"), "{history}");
    }
    Ok(())
}

#[test]
fn line_mode_on_a_terminal_listens_while_it_waits() -> Result<()> {
    let mut host = game("host --port 0 --plain").start()?;
    host.wait_for("Your friend joins with")?;
    host.send("4\r")?;
    host.wait_for("Error: the game starts once you are both here")?;
    host.send("q\r")?;
    assert_eq!(host.wait_for_exit()?, 0);
    Ok(())
}

#[test]
fn a_no_leaves_while_a_rematch_is_awaited() -> Result<()> {
    let (_host, port) = Player::host("");
    let mut guest = game(&format!("join 127.0.0.1:{port} --code pin --plain")).start()?;
    for (seen, answer) in [
        ("Waiting for Red", "resign"),
        ("Play again?", "y"),
        ("You asked for a rematch", "n"),
    ] {
        guest.wait_for(seen)?;
        guest.send(&format!("{answer}\r"))?;
    }
    assert_eq!(guest.wait_for_exit()?, 0);
    Ok(())
}
