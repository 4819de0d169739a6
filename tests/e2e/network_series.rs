//! What a network series must keep true: its saves, its results and its messages.

use std::sync::Arc;
use std::thread;
use std::time::Duration;

use anyhow::{Result, ensure};
use rustix::process::Signal;
use tempfile::TempDir;

use crate::network::{HOMES, Homes, Player};
use crate::network_leaving::{GUEST, HOST, Mode, Side, has, pair, play, wait_until};
use crate::relay::Relay;

#[test]
fn a_series_in_one_home_goes_on_after_a_rematch_and_a_killed_host() {
    let (mut host, port) = Player::host("--connect 2");
    let mut guest = host.guest_in(Homes::One, port);
    host.answer("1 1 y");
    guest.answer("5 y").wait_for("You are Red");
    // Time for the guest to tidy the saves. No move is played, since that would save the game again.
    thread::sleep(Duration::from_millis(500));
    let mut host = host.restart(&format!("host --code pin --port {port}"));
    host.answer("7").wait_for("goes on");
    guest.answer("3 3").wait_for("Score: You 1, Friend 1");
    host.wait_for("Score: You 1, Friend 1");
    guest.answer("n").end().clean();
    host.end().clean();
}

/// The guest is stopped by `signal`, and the host then wins and answers no to another game.
fn win_unheard(mode: Mode, signal: Signal, homes: Homes) -> Result<()> {
    let mut sides = pair([mode, Mode::Screen], homes)?;
    play(&mut sides, "15", 0)?;
    let [mut host, guest] = sides;
    guest.pty.signal(signal)?;
    host.enter("1")?;
    host.decline_rematch()?;
    ensure!(has(&host.saves(), "151"), "{mode:?}, {signal:?}, {homes:?}");
    drop(guest);

    let (mut host, port) = Side::host(Mode::Lines, host.home, "")?;
    let mut guest = host.admit(Mode::Lines, homes, port)?;
    guest.pty.wait_for("Red wins!")?;
    guest.decline_rematch()?;
    ensure!(host.pty.wait_for_exit()? == 0);
    ensure!(host.saves().is_empty(), "kept though the guest has seen it");
    Ok(())
}

#[test]
fn a_result_is_kept_until_the_guest_has_acknowledged_it() -> Result<()> {
    thread::scope(|scope| {
        let mut runs = Vec::new();
        for mode in [Mode::Screen, Mode::Lines] {
            for signal in [Signal::KILL, Signal::STOP] {
                runs.extend(HOMES.map(|it| scope.spawn(move || win_unheard(mode, signal, it))));
            }
        }
        runs.into_iter().try_for_each(|run| run.join().unwrap())
    })
}

#[test]
fn two_requests_for_a_take_back_that_cross_are_not_reported_as_declined() -> Result<()> {
    let (mut host, port) = Side::host(Mode::Lines, Arc::new(TempDir::new()?), "")?;
    let relay = Relay::start(port, 0, 0);
    let guest = host.admit(Mode::Lines, Homes::Two, relay.port)?;
    let mut sides = [host, guest];
    play(&mut sides, "4322", 0)?;
    let held = relay.hold();
    for side in &mut sides {
        side.enter("undo")?;
    }
    sides[HOST].pty.wait_for("You asked")?;
    // Time for the guest to send its own request.
    thread::sleep(Duration::from_millis(300));
    drop(held);
    sides[GUEST].pty.wait_for("take a move back")?;
    // Time for a false message to appear. The resignation then marks the end of both outputs.
    thread::sleep(Duration::from_millis(500));
    sides[HOST].enter("resign")?;
    for side in &mut sides {
        side.pty.wait_for("Yellow wins!")?;
        let text = side.pty.screen().contents();
        ensure!(!text.contains("declined"), text);
    }
    Ok(())
}

#[test]
fn a_win_is_assisted_if_the_winner_took_a_move_back() -> Result<()> {
    for (winner, moves) in [(HOST, "151"), (GUEST, "1575")] {
        for take_back in [false, true] {
            let mut sides = pair([Mode::Lines; 2], HOMES[winner])?;
            if take_back {
                play(&mut sides, &"13"[..=winner], 0)?;
                sides[winner].enter("undo")?;
                sides[1 - winner].pty.wait_for("Allow a take-back?")?;
                sides[1 - winner].enter("y")?;
                sides[winner].pty.wait_for("agreed")?;
                // A save from before the take-back would pass for the same move played again.
                wait_until(|| sides.iter().all(|it| !has(&it.saves(), &"13"[..=winner])))?;
            }
            play(&mut sides, moves, if take_back { winner } else { 0 })?;
            wait_until(|| has(&sides[winner].history(), moves))?;
            let game = &sides[winner].history()[0];
            ensure!(game["assisted"] == take_back, "{game}");
        }
    }
    Ok(())
}
