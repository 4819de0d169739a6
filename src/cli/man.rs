//! The `completions` and `man` commands, which are made from the definition of the arguments.

use std::io::{self, Write};
use std::process::ExitCode;

use clap::{Args, Command};
use clap_complete::Shell;
use clap_mangen::Man;

/// The end of `completions --help`.
const EXAMPLES: &str = "\
Examples:
  source <(connect_four completions bash)
  connect_four completions fish > ~/.config/fish/completions/connect_four.fish";

/// The end of `man --help`.
pub const MAN_EXAMPLES: &str = "\
Examples:
  connect_four man > connect_four.1";

/// The shell to write for.
#[derive(Debug, Args)]
#[command(after_help = EXAMPLES)]
pub struct CompletionsArgs {
    /// The shell that will read the script
    #[arg(ignore_case = true)]
    shell: Shell,
}

impl CompletionsArgs {
    /// Prints the script. It is gathered first, since the generator panics on a closed pipe.
    pub fn run(self, mut program: Command) -> anyhow::Result<ExitCode> {
        let (name, mut script) = (program.get_name().to_owned(), Vec::new());
        clap_complete::generate(self.shell, &mut program, name, &mut script);
        io::stdout().write_all(&script)?;
        Ok(ExitCode::SUCCESS)
    }
}

/// Prints one page in roff, with a section for each command in the place of a page of its own.
pub fn man(program: Command) -> anyhow::Result<ExitCode> {
    let mut program = program.disable_help_subcommand(true);
    program.build();
    let (page, out) = (Man::new(program.clone()), &mut io::stdout().lock());
    page.render_title(out)?;
    page.render_name_section(out)?;
    // The made synopsis would show the three numbers as each optional, and a hidden fourth.
    let usage = super::USAGE.lines().map(str::trim).collect::<Vec<_>>();
    writeln!(out, ".SH SYNOPSIS\n.nf\n{}\n.fi", usage.join("\n"))?;
    page.render_options_section(out)?;
    for command in program.get_subcommands() {
        write_command(command, out)?;
    }
    page.render_extra_section(out)?;
    Ok(ExitCode::SUCCESS)
}

/// Writes what a command's own page would hold, under one heading.
fn write_command(command: &Command, out: &mut impl Write) -> io::Result<()> {
    let (page, mut body) = (Man::new(command.clone()), Vec::new());
    page.render_synopsis_section(&mut body)?;
    page.render_description_section(&mut body)?;
    page.render_options_section(&mut body)?;
    writeln!(out, ".SH \"COMMAND {}\"", command.get_name())?;
    write!(
        out,
        "{}",
        String::from_utf8_lossy(&body).replace("\n.SH ", "\n.SS ")
    )
}
