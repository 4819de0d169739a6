//! The terminal is left as it was found, whichever way the game ends or stops.

use anyhow::{Result, ensure};
use rustix::process::Signal;
use vt100::{MouseProtocolMode, Screen};

use crate::full_screen::{BINARY, game, open, quit};
use crate::pty::{Program, Pty};

/// The game as a job of a shell that says when it has stopped, and brings it back on Enter.
const AS_A_JOB: &str = r#"set -m; "$0" 2 7 6; echo "at the shell"; read line; fg"#;

/// Runs a shell script in which `$0` is the game.
fn shell(script: &str) -> Program {
    Program::new("/bin/sh", ["-c", script, BINARY])
}

/// Which of the game's modes are on: second screen, hidden cursor, mouse, bracketed paste and raw.
fn modes(pty: &Pty) -> Result<[bool; 5]> {
    let screen = pty.screen();
    Ok([
        screen.alternate_screen(),
        screen.hide_cursor(),
        screen.mouse_protocol_mode() != MouseProtocolMode::None,
        screen.bracketed_paste(),
        !pty.is_cooked()?,
    ])
}

/// Starts a game, ends it by `way_out`, and fails unless it exits 0 with every mode off again.
fn restores_after(way_out: impl Fn(&mut Pty) -> Result<()>) -> Result<()> {
    let mut pty = open(game("2 7 6"))?;
    assert_eq!(modes(&pty)?, [true; 5]);
    way_out(&mut pty)?;
    assert_eq!(pty.wait_for_exit()?, 0);
    assert_eq!(modes(&pty)?, [false; 5]);
    Ok(())
}

/// Stops a game by `stop`, and fails unless the shell gets a sane terminal and `fg` the same game.
fn survives(stop: impl Fn(&mut Pty) -> Result<()>) -> Result<()> {
    let mut pty = open(shell(AS_A_JOB))?;
    let before = pty.screen().contents();
    stop(&mut pty)?;
    pty.wait_for("at the shell")?;
    assert_eq!(modes(&pty)?, [false; 5]);
    pty.send("\n")?;
    pty.wait_until("the game again", |screen| screen.contents() == before)?;
    assert_eq!(modes(&pty)?, [true; 5]);
    pty.send("1212121")?;
    pty.wait_for("Red wins!")?;
    quit(pty)
}

/// The numbers in every style code sent during a whole game.
fn styles_sent(program: Program) -> Result<Vec<u8>> {
    let mut pty = open(program)?;
    pty.send("1212121")?;
    pty.wait_for("Red wins!")?;
    let text = String::from_utf8_lossy(pty.bytes());
    let codes = text.split("\x1b[").filter_map(|code| {
        let (numbers, rest) = code.split_at(code.find(char::is_alphabetic)?);
        rest.starts_with('m').then_some(numbers)
    });
    let numbers = codes.flat_map(|code| code.split(';'));
    let numbers: Vec<u8> = numbers.filter_map(|number| number.parse().ok()).collect();
    ensure!(!numbers.is_empty(), "no style codes were found");
    Ok(numbers)
}

#[test]
fn q_restores_the_terminal() -> Result<()> {
    restores_after(|pty| pty.send("q"))
}

#[test]
fn ctrl_c_restores_the_terminal() -> Result<()> {
    restores_after(|pty| pty.send("\x03"))
}

#[test]
fn each_signal_to_end_restores_the_terminal() -> Result<()> {
    [Signal::TERM, Signal::INT, Signal::QUIT, Signal::HUP]
        .into_iter()
        .try_for_each(|signal| restores_after(|pty| pty.signal(signal)))
}

#[test]
fn an_unfinished_escape_sequence_does_not_hold_up_a_signal() -> Result<()> {
    restores_after(|pty| pty.send("\x1b[").and_then(|()| pty.signal(Signal::TERM)))
}

#[test]
fn a_key_after_a_flood_of_mouse_moves_is_not_lost() -> Result<()> {
    restores_after(|pty| {
        (0..5000).try_for_each(|step| pty.hover((step % 80, 10)))?;
        pty.send("q")
    })
}

#[test]
fn ctrl_z_suspends_and_fg_redraws() -> Result<()> {
    survives(|pty| pty.send("\x1a"))
}

#[test]
fn sigtstp_suspends_and_fg_redraws() -> Result<()> {
    survives(|pty| pty.signal(Signal::TSTP))
}

#[test]
fn ctrl_z_does_not_freeze_a_game_that_no_shell_could_resume() -> Result<()> {
    restores_after(|pty| pty.send("\x1aq"))
}

#[test]
fn ctrl_l_repaints() -> Result<()> {
    let mut pty = open(game("2 7 6"))?;
    let before = pty.screen().contents();
    pty.smudge("\x1b[2J\x1b[Ha message from another program");
    pty.send("\x0c")?;
    pty.wait_until("a clean screen", |screen| screen.contents() == before)
}

#[test]
fn the_game_ends_when_the_terminal_goes_away() -> Result<()> {
    assert_eq!(open(game("2 7 6"))?.hang_up()?.wait()?, 0);
    Ok(())
}

#[test]
fn the_game_ends_even_if_no_sighup_reaches_it() -> Result<()> {
    let pty = open(shell(r#"trap "" HUP; "$0" 2 7 6; exit $?"#))?;
    assert_eq!(pty.hang_up()?.wait()?, 0);
    Ok(())
}

#[test]
fn a_window_that_starts_with_no_size_is_played_once_it_has_one() -> Result<()> {
    let mut pty = game("2 7 6").size(0, 0).start()?;
    pty.wait_until("the second screen", Screen::alternate_screen)?;
    pty.resize(80, 24)?;
    pty.wait_for("Red")?;
    pty.send("1212121")?;
    pty.wait_for("Red wins!")?;
    quit(pty)
}

#[test]
fn no_color_sends_no_colour_codes() -> Result<()> {
    let is_colour = |number: &u8| matches!(number, 30..=49 | 58 | 59 | 90..=107);
    assert!(styles_sent(game("2 7 6"))?.iter().any(is_colour));
    let plain = styles_sent(game("2 7 6").env("NO_COLOR", "1"))?;
    assert_eq!(plain.into_iter().find(is_colour), None);
    Ok(())
}

#[test]
fn a_report_joined_to_the_esc_key_or_parted_from_its_own_drops_no_disc() -> Result<()> {
    for (start, rest) in [("\x1b\x1b[<35;41;12M", ""), ("\x1b", "[<35;41;12M")] {
        let mut pty = open(game("2 7 6"))?;
        pty.send("?")?;
        pty.wait_until("the help", |screen| {
            !screen.contents().contains("Red's turn")
        })?;
        pty.send(start)?;
        pty.wait_for("Red's turn")?;
        pty.send(&format!("{rest}\x1b[27;2;55~67m"))?;
        pty.wait_for(" 767")?;
    }
    Ok(())
}

#[test]
fn a_resize_and_the_ways_out_work_after_an_unknown_or_unfinished_sequence() -> Result<()> {
    for (sequence, way_out) in [("\x1b[E", "q"), ("\x1b[?", "q"), ("\x1b[?", "\x03")] {
        restores_after(|pty| {
            pty.send(sequence)?;
            pty.resize(100, 30)?;
            pty.wait_for("Red")?;
            pty.send(way_out)
        })?;
    }
    Ok(())
}

#[test]
fn old_terminals_get_only_the_colour_codes_that_they_know() -> Result<()> {
    let sent = |term| styles_sent(game("2 7 6").env("COLORTERM", "").env("TERM", term));
    let linux = sent("linux")?;
    assert!(linux.contains(&44) && !linux.contains(&38) && !linux.contains(&48));
    assert!(sent("vt100")?.iter().all(|&number| number < 30));
    Ok(())
}

#[test]
fn a_theme_that_is_asked_for_wins_over_no_color() -> Result<()> {
    let program = game("2 7 6 --theme colour-blind").env("NO_COLOR", "1");
    assert!(styles_sent(program)?.contains(&48));
    Ok(())
}

#[test]
fn the_flag_and_the_setting_force_ascii() -> Result<()> {
    let is_ascii = |program| anyhow::Ok(open(program)?.bytes().is_ascii());
    assert!(!is_ascii(game("2 7 6").env("LANG", "en_IN"))?);
    assert!(is_ascii(game("2 7 6 --ascii"))?);
    assert!(is_ascii(game("puzzle --ascii --theme none"))?);
    let stored = r#"echo "ascii = true" > "$CONNECT_FOUR_HOME/settings.toml"; exec "$0" 2 7 6"#;
    assert!(is_ascii(shell(stored))?);
    Ok(())
}

#[cfg(target_os = "linux")]
#[test]
fn a_signal_that_was_ignored_stays_ignored() -> Result<()> {
    for mode in ["", "--plain"] {
        let mut pty = shell(&format!(r#"trap "" HUP INT; exec "$0" 2 7 6 {mode}"#)).start()?;
        let moves = |text: &str| text.replace(' ', if mode.is_empty() { "" } else { "\n" });
        pty.wait_for("Red")?;
        pty.send(&moves("1 2 1 2 1 2 1 "))?;
        pty.wait_for("Red wins!")?;
        pty.signal(Signal::HUP)?;
        pty.signal(Signal::INT)?;
        pty.send(&moves("u 3 2 "))?;
        pty.wait_for("Yellow wins!")?;
    }
    Ok(())
}
