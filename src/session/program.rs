//! An outside program that plays: `cmd:COMMAND` or `kaggle:FILE.py`.

use std::fmt;
use std::str::FromStr;

use crate::rules::Shape;
use crate::util::text::printable;

/// The most characters of a command or a path, so that all of it can be shown before it is run.
const MAX_CHARS: usize = 1000;
/// What a command starts with.
const COMMAND: &str = "cmd:";
/// What a Kaggle agent's file starts with.
const KAGGLE: &str = "kaggle:";

/// How to start a program. Its text is safe to show.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Program {
    /// A program that behaves as `connect_four move` does on stdin.
    Command {
        /// As it was typed.
        line: String,
        name: String,
        arguments: Vec<String>,
    },
    /// The path of a Kaggle ConnectX agent.
    Kaggle(String),
}

/// Why some text names no program.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum ProgramError {
    #[error("a program is cmd:COMMAND or kaggle:FILE.py")]
    NoKind,
    #[error("nothing follows the colon")]
    Empty,
    #[error("a quote is not closed")]
    OpenQuote,
    #[error("it is longer than {MAX_CHARS} characters")]
    TooLong,
    #[error("it holds a control character")]
    Hidden,
    #[error("a Kaggle agent plays the standard rules only")]
    NoPops,
}

impl Program {
    /// How long a command has for a move, unless it is given another time.
    pub const MOVE_TIME: std::time::Duration = std::time::Duration::from_secs(5);

    /// The interpreter for a Kaggle agent. On Windows, `python3` is often a stub that opens the store.
    pub const PYTHON: &str = if cfg!(windows) { "python" } else { "python3" };

    /// Whether it is a Kaggle agent.
    pub const fn is_kaggle(&self) -> bool {
        matches!(self, Self::Kaggle(_))
    }

    /// Refuses a board that it cannot be told about.
    pub const fn check(&self, shape: Shape) -> Result<(), ProgramError> {
        match self {
            Self::Kaggle(_) if shape.has_pops() => Err(ProgramError::NoPops),
            _ => Ok(()),
        }
    }

    /// The name of its file, such as `bot.py`, for where the whole command has no room.
    pub fn short_name(&self) -> &str {
        let is_script = |word: &&String| {
            let ending = word.rsplit_once('.').map(|parts| parts.1);
            ending.is_some_and(|it| !it.is_empty() && it.chars().all(char::is_alphabetic))
        };
        let path = match self {
            Self::Command {
                name, arguments, ..
            } => arguments.iter().find(is_script).unwrap_or(name),
            Self::Kaggle(path) => path,
        };
        path.rsplit(['/', '\\']).next().unwrap_or(path)
    }
}

/// Splits a command into words as a shell would. Nothing in it is expanded.
impl FromStr for Program {
    type Err = ProgramError;

    fn from_str(text: &str) -> Result<Self, ProgramError> {
        let after = |kind: &str| {
            let (start, rest) = text.split_at_checked(kind.len())?;
            let is_kind = start.eq_ignore_ascii_case(kind);
            is_kind.then(|| rest.trim().to_owned())
        };
        match (after(COMMAND), after(KAGGLE)) {
            (None, None) => Err(ProgramError::NoKind),
            _ if text.chars().count() > MAX_CHARS => Err(ProgramError::TooLong),
            _ if printable(text, MAX_CHARS) != text => Err(ProgramError::Hidden),
            (_, Some(path)) if path.is_empty() => Err(ProgramError::Empty),
            (_, Some(path)) => Ok(Self::Kaggle(path)),
            (Some(line), _) => {
                let words = split(&line, cfg!(windows)).ok_or(ProgramError::OpenQuote)?;
                let mut words = words.into_iter();
                let name = words.next().ok_or(ProgramError::Empty)?;
                Ok(Self::Command {
                    line,
                    name,
                    arguments: words.collect(),
                })
            }
        }
    }
}

/// The words of a command. Where backslashes are part of paths, it `keeps_backslashes`.
fn split(line: &str, keeps_backslashes: bool) -> Option<Vec<String>> {
    // No command holds a control character, so one can stand in.
    let stand_in = if keeps_backslashes { "\x01" } else { "\\" };
    let words = shlex::split(&line.replace('\\', stand_in))?;
    let restored = words.iter().map(|word| word.replace('\x01', "\\"));
    Some(restored.collect())
}

/// Writes it as it is typed.
impl fmt::Display for Program {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Command { line, .. } => write!(f, "{COMMAND}{line}"),
            Self::Kaggle(path) => write!(f, "{KAGGLE}{path}"),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn on_windows_a_backslash_is_part_of_a_path() {
        let line = r#"python bots\bot.py "C:\my bots\" 'a\b'"#;
        let words = ["python", r"bots\bot.py", r"C:\my bots\", r"a\b"];
        assert_eq!(split(line, true).unwrap(), words);
        assert_eq!(split(r"my\ bot", false).unwrap(), ["my bot"]);
    }

    #[test]
    fn a_command_is_split_as_a_shell_would_and_nothing_is_expanded() {
        let text = r#"cmd:python3 -u "my bots/one.py" a\ b '$HOME;*' 0.5"#;
        let program: Program = text.parse().unwrap();
        let Program::Command {
            name, arguments, ..
        } = &program
        else {
            panic!("{program:?}");
        };
        assert_eq!(name, "python3");
        assert_eq!(
            arguments,
            &["-u", "my bots/one.py", "a b", "$HOME;*", "0.5"]
        );
        assert_eq!(
            (program.short_name(), program.to_string().as_str()),
            ("one.py", text)
        );
    }

    #[test]
    fn each_fault_is_named() {
        use ProgramError::*;
        let long = format!("cmd:{}", "a".repeat(MAX_CHARS));
        for (text, fault) in [
            ("bot.py", NoKind),
            ("cmdé", NoKind),
            ("cmd: ", Empty),
            ("kaggle:", Empty),
            ("cmd:'a", OpenQuote),
            ("cmd:a\x1b[2Kb", Hidden),
            (&long, TooLong),
        ] {
            assert_eq!(text.parse::<Program>(), Err(fault), "{text}");
        }
    }
}
