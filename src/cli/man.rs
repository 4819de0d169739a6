//! The `man` command, which makes the manual page from the definition of the arguments.

use std::io::{self, Write};
use std::process::ExitCode;

use clap::Command;
use clap_mangen::Man;

/// The end of `man --help`.
pub const EXAMPLES: &str = "\
Examples:
  connect_four man > connect_four.1";

/// Prints one page in roff, with a section for each command in the place of a page of its own.
pub fn run(program: Command, usage: &str) -> anyhow::Result<ExitCode> {
    let mut program = program.disable_help_subcommand(true);
    program.build();
    let (page, out) = (Man::new(program.clone()), &mut io::stdout().lock());
    page.render_title(out)?;
    page.render_name_section(out)?;
    // The generated synopsis would show the three numbers as each optional, and a hidden fourth.
    let usage = usage.lines().map(str::trim).collect::<Vec<_>>();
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
