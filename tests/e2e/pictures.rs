//! Real pixels: only where the terminal answers that it has them, only what changes, and none left behind.
#![cfg(unix)]

use std::collections::BTreeSet;
use std::time::Duration;

use anyhow::Result;

use crate::full_screen::{game, open, quit};
use crate::pty::{KITTY_ANSWERS, Pty, SIXEL_ANSWERS};

/// A game between two players in a terminal that gives these `answers`, once it is still.
fn answered(answers: &str) -> Result<Pty> {
    let mut pty = open(game("2 7 6"))?;
    pty.send(answers)?;
    settle(&mut pty);
    Ok(pty)
}

/// Reads on until the frames stop, and returns all that was sent meanwhile.
fn settle(pty: &mut Pty) -> String {
    let start = pty.bytes().len();
    while pty.next_frame(Duration::from_millis(700)) {}
    String::from_utf8_lossy(&pty.bytes()[start..]).into_owned()
}

/// The pictures that a terminal with the kitty protocol would now have on show.
fn placed(pty: &Pty) -> BTreeSet<String> {
    let (sent, mut shown) = (String::from_utf8_lossy(pty.bytes()), BTreeSet::new());
    for command in sent.split("\x1b_G").skip(1) {
        let name = || {
            Vec::from_iter(
                command
                    .split(',')
                    .filter(|it| it.starts_with("i=") || it.starts_with("p="))
                    .take(2),
            )
            .join(",")
        };
        match command {
            _ if command.starts_with("a=p,") => assert!(shown.insert(name())),
            _ if command.starts_with("a=d,d=i,") => assert!(shown.remove(&name())),
            _ if command.starts_with("a=d,d=A") => shown.clear(),
            _ => {}
        }
    }
    shown
}

#[test]
fn the_answers_drop_no_disc_and_lose_no_key() -> Result<()> {
    let mut pty = open(game("2 7 6"))?;
    pty.send(&format!("12{KITTY_ANSWERS}12{SIXEL_ANSWERS}121"))?;
    pty.wait_for("Red wins!")?;
    pty.send("m")?;
    pty.wait_for(" 1212121")?;
    quit(pty)
}

#[test]
fn a_terminal_that_does_not_answer_in_full_gets_blocks() -> Result<()> {
    for answers in [
        "",
        "\x1b[6;20;10t\x1b[?1;2c",
        "\x1b_Gi=31;OK\x1b\\\x1b[?62;4c",
    ] {
        let pty = answered(answers)?;
        assert!(
            pty.screen().contents().contains('▆') && placed(&pty).is_empty(),
            "{answers:?}"
        );
        assert!(
            !pty.bytes().windows(2).any(|it| it == b"\x1bP"),
            "{answers:?}"
        );
    }
    Ok(())
}

#[test]
fn nothing_is_asked_or_believed_inside_tmux_or_screen() -> Result<()> {
    for name in ["TMUX", "STY"] {
        let mut pty = open(game("2 7 6").env(name, "1"))?;
        pty.send(&format!("{KITTY_ANSWERS}4"))?;
        pty.wait_for("Yellow's turn")?;
        assert!(!pty.bytes().windows(2).any(|it| it == b"\x1b_"), "{name}");
    }
    Ok(())
}

#[test]
fn a_move_of_the_cursor_sends_only_the_cells_that_changed() -> Result<()> {
    for (answers, picture) in [(KITTY_ANSWERS, "a=p,"), (SIXEL_ANSWERS, "\x1bP")] {
        let mut pty = answered(answers)?;
        assert!(!pty.screen().contents().contains('▆'));
        pty.send("l")?;
        // The held disc, and the number and the landing place of each of the two columns.
        assert_eq!(settle(&mut pty).matches(picture).count(), 5);
    }
    Ok(())
}

#[test]
fn the_help_a_resize_and_the_way_out_leave_no_picture_behind() -> Result<()> {
    let mut pty = answered(KITTY_ANSWERS)?;
    let whole = placed(&pty).len();
    assert!(whole > 42);
    for (keys, count) in [("4", whole), ("?", 0), ("?", whole)] {
        pty.send(keys)?;
        settle(&mut pty);
        assert_eq!(placed(&pty).len(), count, "{keys}");
    }
    pty.resize(120, 36)?;
    settle(&mut pty);
    assert_eq!(placed(&pty).len(), whole);
    pty.send("\x03")?;
    pty.wait_for_exit()?;
    assert!(placed(&pty).is_empty());
    Ok(())
}

#[test]
fn sixels_are_wiped_before_the_help_is_written() -> Result<()> {
    let mut pty = answered(SIXEL_ANSWERS)?;
    pty.send("?")?;
    let sent = settle(&mut pty);
    assert!(sent.matches("\x1b[6X").count() > 42 * 3 && sent.rfind("\x1b[6X") < sent.find("How"));
    Ok(())
}
