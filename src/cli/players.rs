//! The PLAYERS argument, which is also where a mistyped or misplaced command ends up.

use clap::Subcommand;

use super::command::Command;
use super::values;

/// The most letters that may be wrong in a word that is taken for a command.
const MAX_TYPOS: usize = 2;

/// How many people play.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Players {
    One,
    Two,
}

/// Reads `1` or `2`, and for a word, suggests the command that it resembles.
pub fn read(text: &str) -> Result<Players, String> {
    match values::checked(text, &(1..=2_u8)) {
        Ok(1) => Ok(Players::One),
        Ok(_) => Ok(Players::Two),
        Err(fault) => {
            let tip = command_tip(text).map(|tip| format!("\n\n  tip: {tip}"));
            Err(format!("{fault}; use 1 or 2{}", tip.unwrap_or_default()))
        }
    }
}

/// Advice for a word that is a command, or nearly one.
fn command_tip(word: &str) -> Option<String> {
    let mut cli = Command::augment_subcommands(clap::Command::new("connect_four"));
    cli.build();
    let lower = word.to_lowercase();
    let names = cli.get_subcommands().map(clap::Command::get_name);
    let (typos, name) = names
        .map(|name| (strsim::osa_distance(&lower, name), name))
        .min()?;
    if name == word {
        return Some(format!(
            "'{name}' is a command, so it goes before any option"
        ));
    }
    (typos <= MAX_TYPOS).then(|| format!("did you mean the command '{name}'?"))
}
