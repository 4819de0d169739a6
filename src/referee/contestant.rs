//! A player in a match: one of our levels, or an outside program.

use std::fmt;
use std::str::FromStr;

use crate::engine::{Level, Strength};
use crate::session::{Program, ProgramError};
use crate::util::text::printable;

/// What PLAYER stands for on the command line.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Contestant {
    /// The step matters to `adaptive` alone, and is the default if there is none.
    Computer(Level, Option<Strength>),
    Program(Program),
}

impl Contestant {
    /// The step of `adaptive` that it is.
    pub const fn step(strength: Strength) -> Self {
        Self::Computer(Level::Adaptive, Some(strength))
    }

    /// Its name where there is little room.
    pub fn short_name(&self) -> String {
        match self {
            Self::Program(program) => program.short_name().to_owned(),
            Self::Computer(..) => self.to_string(),
        }
    }
}

/// Reads `hard`, `adaptive:12`, `cmd:COMMAND` or `kaggle:FILE.py`.
impl FromStr for Contestant {
    type Err = anyhow::Error;

    fn from_str(text: &str) -> anyhow::Result<Self> {
        let (name, step) = text.split_once(':').unzip();
        match (name.unwrap_or(text).parse(), step, text.parse()) {
            (Ok(level), None, _) => Ok(Self::Computer(level, None)),
            (Ok(Level::Adaptive), Some(step), _) => Ok(Self::step(step.parse()?)),
            (Ok(level), Some(_), _) => anyhow::bail!("{level} has no steps: only adaptive does"),
            (_, _, Err(ProgramError::NoKind)) => {
                let levels = Vec::from_iter(Level::ALL.iter().map(|level| level.name())).join(", ");
                let tip = tip(text);
                anyhow::bail!("use {levels}, adaptive:N, cmd:COMMAND or kaggle:FILE.py{tip}")
            }
            (_, _, program) => Ok(Self::Program(program?)),
        }
    }
}

/// How to name the program that `text` seems to be; nothing if it seems to be none.
fn tip(text: &str) -> String {
    let (shown, python) = (printable(text, 200), Program::PYTHON);
    match (text.ends_with(".py"), text.contains(' ')) {
        (true, false) => format!(
            "\n\n  tip: for a Kaggle agent write kaggle:{shown}, and for a program that reads moves 'cmd:{python} {shown}'"
        ),
        _ if text.contains(['.', '/', '\\', ' ']) => {
            format!("\n\n  tip: for a program that reads moves write 'cmd:{shown}'")
        }
        _ => String::new(),
    }
}

/// Writes it as it is typed.
impl fmt::Display for Contestant {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Computer(level, None) => level.fmt(f),
            Self::Computer(level, Some(step)) => write!(f, "{level}:{step}"),
            Self::Program(program) => program.fmt(f),
        }
    }
}
