//! The `completions` and `man` commands, whose text is made from the definition of the arguments.

use std::io::{self, Write};

use clap::{Arg, Args, Command, ValueHint};
use clap_complete::Shell;
use clap_mangen::Man;

use super::exit::EXIT_CODES;

/// The shell to write for.
#[derive(Debug, Args)]
#[command(after_help = "\
Examples:
  source <(connect_four completions bash)
  connect_four completions fish > ~/.config/fish/completions/connect_four.fish")]
pub struct CompletionsArgs {
    /// The shell that will read the script
    #[arg(ignore_case = true)]
    shell: Shell,
}

impl CompletionsArgs {
    /// Prints the script. It is buffered, since the generator panics on a closed pipe.
    pub fn run(self, program: Command) -> anyhow::Result<()> {
        let (name, mut script) = (program.get_name().to_owned(), Vec::new());
        clap_complete::generate(self.shell, &mut for_completion(&program), name, &mut script);
        let mut script = String::from_utf8(script)?;
        if self.shell == Shell::Fish {
            // The script gives up on an option whose value is still to come, and so offers no values.
            script = script.replacen("    or return\n", "    or return 0\n", 1);
        }
        Ok(io::stdout().write_all(script.as_bytes())?)
    }
}

/// The program with PLAYERS as two more commands. The generated scripts cannot follow a first
/// word that is either a number or a command.
fn for_completion(program: &Command) -> Command {
    let shown = program.get_arguments().filter(|arg| !arg.is_hide_set());
    let after_players: Vec<&Arg> = shown.filter(|arg| arg.get_id() != "players").collect();
    let game = |players| Command::new(players).args(after_players.clone());
    let options = program.get_arguments().filter(|arg| !arg.is_positional());
    Command::new("connect_four")
        .version(env!("CARGO_PKG_VERSION"))
        .args(options)
        .subcommand(game("1").about("Play the computer"))
        .subcommand(game("2").about("Play another person"))
        .subcommands(program.get_subcommands())
        .mut_args(without_files)
        .mut_subcommands(|command| command.mut_args(without_files))
}

/// Keeps the shell from offering file names for an option that is not a path.
fn without_files(arg: Arg) -> Arg {
    // With this hint on a positional argument, zsh would offer no options in its place.
    let is_option = !arg.is_positional() && arg.get_action().takes_values();
    match is_option && arg.get_value_hint() == ValueHint::Unknown {
        true => arg.value_hint(ValueHint::Other),
        false => arg,
    }
}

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
pub fn print_man(program: Command, usage: &str) -> anyhow::Result<()> {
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
