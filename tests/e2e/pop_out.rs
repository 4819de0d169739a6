//! Games of Pop Out, against the real binary.

use anyhow::Result;

use crate::full_screen::{game, open, quit};
use crate::pipe::{Program, after, dialogue, run};

#[test]
fn line_mode_takes_pops_in_both_spellings_and_the_tie() {
    let answers = "1\n2\np2\npop 1\nP2\ntie\n1\n2\n1\n2\nmoves\ntie\n";
    let output = run("2 2 2 --connect 3 --rules popout", answers).clean();
    let refusals = [
        "column 2 has no Red disc at the bottom to pop.",
        "a tie can be taken only on a full board.",
    ];
    assert_eq!(after("Error: ", &output), refusals);
    assert_eq!(after("Moves: ", &output), ["12p1p21212"]);
    assert!(output.contains("It's a tie!"));
    assert!(dialogue("2 7 6", "4 4 p4").contains("Error: \"p4\" is not a column"));
}

#[test]
fn a_repetition_counts_across_a_resume() {
    let mut first = Program::new("2 7 6 --rules popout".split(' '));
    first.feed("1\n2\np1\np2\n1\n2\np1\nundo\n").clean();
    let mut second = Program::new(["resume"]);
    second.command.env("CONNECT_FOUR_HOME", first.home.path());
    let output = second.feed("redo\np2\n").clean();
    assert!(output.contains("The same position stood three times.\nIt's a tie!"));
}

#[test]
fn a_right_click_pops_and_the_statistics_keep_the_game_apart() -> Result<()> {
    let mut pty = open(game("2 7 6 --rules popout"))?;
    pty.send("45")?;
    let (x, y) = pty.wait_for(" 4 ")?;
    pty.send(&format!("\x1b[<2;{};{}M", x + 2, y + 3))?;
    pty.wait_for("Red popped column 4.")?;
    pty.send("xy\x1b")?;
    pty.wait_for("Options")?;
    pty.select("Progress")?;
    pty.send("\r\x1b[D")?;
    pty.wait_for("7x6 Pop")?;
    quit(pty)
}
