//! The `man` command, which makes the manual page from the definition of the arguments.

use std::io::{self, Write};

use clap::Command;
use clap_mangen::Man;

use super::exit::EXIT_CODES;

/// The section that says what the program is, in roff.
const DESCRIPTION: &str = "\
.SH DESCRIPTION
Two sides take turns to drop a disc into a column, and the first with four in a row wins.
Play the computer, or another person at this terminal or over a network, on a board of any size.
.PP
With no arguments the program opens a menu, and with three numbers it starts a game.
On the full screen, ? lists the keys. In a pipe it plays line by line.
The commands below solve positions, review games and set puzzles.";

/// The last sections, in roff.
const ENVIRONMENT_AND_FILES: &str = "\
.SH ENVIRONMENT
.TP
.B CONNECT_FOUR_HOME
One folder for all of the files below.
.TP
.B NO_COLOR
Turns colour off, unless a theme is given as an option.
.TP
.B TERM, COLORTERM
Decide how many colours are used. A TERM of dumb selects line mode.
.TP
.B LC_ALL, LC_CTYPE, LANG
Without a UTF-8 locale, the full screen is drawn in ASCII.
.SH FILES
On Linux the settings are in $XDG_CONFIG_HOME/connect_four, by default ~/.config/connect_four,
and the rest in $XDG_DATA_HOME/connect_four, by default ~/.local/share/connect_four.
.TP
.I settings.toml
The menu's last choices, and the display options.
.TP
.I games/
The games that can be resumed.
.TP
.I history.jsonl
The finished games.
.TP
.I judgements.jsonl
The accuracy and the mistakes of those games.
.TP
.I repertoire.jsonl
Your tries at the cards of the repertoire.
.TP
.I lessons.jsonl
The exercises that were solved.
.TP
.I puzzles.jsonl
The puzzles that were tried.
.TP
.I practice.jsonl
The attempts at your own mistakes.
.TP
.I analysis/
The analysis board's moves.
.TP
.I exports/
The games that were written out as moves.";

/// Prints one page in roff, with a section for each command in the place of a page of its own.
pub fn run(program: Command, usage: &str) -> anyhow::Result<()> {
    let mut program = program.disable_help_subcommand(true);
    program.build();
    let (page, out) = (Man::new(program.clone()), &mut io::stdout().lock());
    page.render_title(out)?;
    page.render_name_section(out)?;
    // The generated synopsis would show the three numbers as each optional, and a hidden fourth.
    let usage = usage.lines().map(str::trim).collect::<Vec<_>>();
    writeln!(out, ".SH SYNOPSIS\n.nf\n{}\n.fi", usage.join("\n"))?;
    writeln!(out, "{DESCRIPTION}")?;
    page.render_options_section(out)?;
    for command in program.get_subcommands() {
        write_command(command, out)?;
    }
    write_examples(&program, out)?;
    writeln!(out, ".SH \"EXIT STATUS\"\n{EXIT_CODES}")?;
    Ok(writeln!(out, "{ENVIRONMENT_AND_FILES}")?)
}

/// Writes the examples from the help of the program and of each command.
fn write_examples(program: &Command, out: &mut impl Write) -> io::Result<()> {
    writeln!(out, ".SH EXAMPLES\n.nf")?;
    let commands = std::iter::once(program).chain(program.get_subcommands());
    for help in commands.filter_map(Command::get_after_help) {
        let help = help.to_string();
        for line in help.lines().filter_map(|line| line.strip_prefix("  ")) {
            writeln!(out, "\\&{}", line.replace('\\', "\\e").replace('-', "\\-"))?;
        }
    }
    writeln!(out, ".fi")
}

/// Writes what a command's own page would hold, under one heading.
fn write_command(command: &Command, out: &mut impl Write) -> io::Result<()> {
    let (page, mut body) = (Man::new(command.clone()), Vec::new());
    page.render_synopsis_section(&mut body)?;
    page.render_description_section(&mut body)?;
    page.render_options_section(&mut body)?;
    writeln!(out, ".SH \"COMMAND {}\"", command.get_name())?;
    let page = String::from_utf8_lossy(&body).replace("\n.SH ", "\n.SS ");
    write!(out, "{page}")
}
