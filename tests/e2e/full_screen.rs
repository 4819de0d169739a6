//! Whole games on the full screen, played against the real binary in a pseudo-terminal.

use anyhow::{Context, Result};
use vt100::Screen;

use crate::pty::{Program, Pty};

/// The game under test.
pub const BINARY: &str = env!("CARGO_BIN_EXE_connect_four");

const LEFT: &str = "\x1b[D";
const RIGHT: &str = "\x1b[C";
const HOME: &str = "\x1b[H";

/// The game with these space-separated arguments.
pub fn game(args: &str) -> Program {
    Program::new(BINARY, args.split_whitespace())
}

/// Starts `program`, and waits for its first frame.
pub fn open(program: Program) -> Result<Pty> {
    let mut pty = program.start()?;
    pty.wait_for_first_frame()?;
    Ok(pty)
}

/// Presses `q`, and fails unless the game exits 0.
pub fn quit(mut pty: Pty) -> Result<()> {
    pty.send("q")?;
    assert_eq!(pty.wait_for_exit()?, 0);
    Ok(())
}

/// Starts the game without colour, so that discs are letters that can be counted.
fn lettered(args: &str) -> Result<Pty> {
    open(game(args).env("NO_COLOR", "1").size(40, 12))
}

/// How many red and how many yellow discs stand below the column numbers of a lettered game.
fn discs(screen: &Screen) -> (usize, usize) {
    let text = screen.contents();
    let board = text
        .lines()
        .skip_while(|row| !is_heading(row))
        .take_while(|row| !row.contains("You"));
    let words: Vec<_> = board
        .flat_map(|row| row.split(|c: char| !c.is_alphabetic()))
        .collect();
    let count = |letter| words.iter().filter(|word| **word == letter).count();
    (count("R"), count("Y"))
}

/// Whether `row` is the one with the column numbers.
fn is_heading(row: &str) -> bool {
    let digits: String = row.chars().filter(char::is_ascii_digit).collect();
    digits.starts_with("1234567")
}

/// A place in the window that lies within the board's column `digit`.
fn within_column(pty: &Pty, digit: char) -> Result<(u16, u16)> {
    let text = pty.screen().contents();
    let heading = text.lines().zip(0..).find(|(row, _)| is_heading(row));
    let (row, y) = heading.context("no column numbers")?;
    let x = row
        .chars()
        .position(|c| c == digit)
        .context("no such column")?;
    Ok((x as u16, y + 4))
}

/// Types `keys` in one burst, and waits until the screen shows `text`.
fn play(pty: &mut Pty, keys: &str, text: &str) -> Result<()> {
    pty.send(keys)?;
    pty.wait_for(text).map(drop)
}

#[test]
fn two_players_win_by_digits_and_replay_by_arrows() -> Result<()> {
    let mut pty = open(game("2 7 6"))?;
    play(&mut pty, "7171717", "Red wins!")?;
    pty.wait_for("Play again?")?;
    pty.send("y")?;
    pty.wait_until("a new game", |screen| {
        !screen.contents().contains("Play again?")
    })?;
    let rounds = format!("{RIGHT}{RIGHT} {LEFT} {LEFT} {RIGHT} {RIGHT} {LEFT} {LEFT} {RIGHT} ");
    play(&mut pty, &format!("{HOME}{rounds}"), "Yellow wins!")?;
    quit(pty)
}

#[test]
fn a_full_grid_is_a_tie() -> Result<()> {
    let mut pty = open(game("2 7 6"))?;
    play(
        &mut pty,
        "245622534663746752634115751745124637233171",
        "It's a tie!",
    )?;
    quit(pty)
}

#[test]
fn one_enter_leads_from_the_menu_to_a_game_against_the_computer() -> Result<()> {
    let mut pty = open(game(""))?;
    play(&mut pty, "\r", "Do you want to go first?")?;
    play(&mut pty, "n", "Computer plays column")?;
    quit(pty)
}

#[test]
fn the_computer_answers_each_move_until_it_wins() -> Result<()> {
    let mut pty = lettered("1 7 6 --level medium --seed 1 --first human")?;
    let is_over = |screen: &Screen| screen.contents().contains("Computer wins!");
    for (turn, column) in (1..).zip("171726263535".chars()) {
        pty.send(&column.to_string())?;
        let answered = |screen: &Screen| discs(screen) == (turn, turn) && is_my_move(screen);
        pty.wait_until("an answer", |screen| is_over(screen) || answered(screen))?;
        if is_over(pty.screen()) {
            break;
        }
    }
    pty.wait_for("Computer wins!")?;
    quit(pty)
}

/// Whether the game against the computer waits for the player's disc.
fn is_my_move(screen: &Screen) -> bool {
    screen.contents().contains("Your turn")
}

#[test]
fn q_quits_while_the_computer_thinks() -> Result<()> {
    let mut pty = open(game("1 12 12 --level perfect --time 600 --first computer"))?;
    pty.wait_for("Computer is thinking")?;
    quit(pty)
}

#[test]
fn clicks_drop_discs_and_hovering_moves_the_cursor() -> Result<()> {
    let mut pty = open(game("2 7 6"))?;
    for digit in "262626".chars() {
        pty.click(within_column(&pty, digit)?)?;
    }
    pty.hover(within_column(&pty, '2')?)?;
    play(&mut pty, " ", "Red wins!")?;
    quit(pty)
}

#[test]
fn a_double_click_against_the_computer_drops_one_disc() -> Result<()> {
    let mut pty = lettered("1 7 6 --level random --seed 1 --first human")?;
    let place = within_column(&pty, '2')?;
    pty.click(place)?;
    pty.click(place)?;
    pty.wait_for("Computer plays column")?;
    pty.wait_until("one disc each", |screen| {
        discs(screen) == (1, 1) && is_my_move(screen)
    })
}

#[test]
fn pasted_text_is_one_entry_and_never_keys() -> Result<()> {
    let mut pty = open(game("2 7 6"))?;
    for text in ["142", "quiz"] {
        pty.paste(text)?;
        pty.wait_for(text)?;
    }
    play(&mut pty, "1212121", "Red wins!")?;
    quit(pty)
}

#[test]
fn keys_with_ctrl_or_alt_drop_nothing() -> Result<()> {
    let mut pty = open(game("2 7 6"))?;
    play(&mut pty, "\x1c1212121", "Red wins!")?;
    let mut pty = open(game("2 7 6"))?;
    play(&mut pty, "\x1b41212121", "Red wins!")
}

#[test]
fn the_widest_board_takes_two_digit_columns_in_a_small_window() -> Result<()> {
    let mut pty = open(game("2 99 99").size(40, 12))?;
    play(&mut pty, "99\r1\r98\r1\r97\r1\r96\r", "Red wins!")?;
    quit(pty)
}

#[test]
fn a_game_goes_on_through_resizes() -> Result<()> {
    let mut pty = open(game("2 7 6"))?;
    for (keys, width, height) in [("12", 120, 40), ("12", 40, 12), ("12", 80, 24)] {
        pty.send(keys)?;
        pty.resize(width, height)?;
        pty.wait_until("the board", |screen| {
            screen.contents().lines().any(is_heading)
        })?;
    }
    play(&mut pty, "1", "Red wins!")?;
    quit(pty)
}
