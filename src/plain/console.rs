//! Prompts, answers and paragraphs: what every line-mode dialogue is made of.

use std::fmt::Display;
use std::io::{self, Write};

use anyhow::{anyhow, bail};

use super::inbox::{Arrival, Inbox};
use super::words::{self, Word};
use crate::runtime::{Runtime, has_terminal};
use crate::store::StoreRequest;
use crate::ui::Task;
use crate::util::input::Line;
use crate::util::signals;
use crate::util::text::excerpt;

/// Why a dialogue ends before its last line.
#[derive(Debug, thiserror::Error)]
pub enum Stop {
    #[error("the player quit, or the input ended")]
    Quit,
    #[error(transparent)]
    Failed(#[from] anyhow::Error),
}

impl From<io::Error> for Stop {
    /// Keeps the error whole, so that a closed pipe can be told from a failure.
    fn from(error: io::Error) -> Self {
        Self::Failed(error.into())
    }
}

/// What to ask, and what `help` lists meanwhile.
pub struct Query<'a> {
    pub prompt: &'a str,
    /// What a number does here, if one is expected.
    pub number: Option<&'a str>,
    /// The words on offer, besides `help` and `q`.
    pub words: &'a [Word],
}

/// A line that the player typed, trimmed and not empty.
#[derive(Clone, Copy)]
pub struct Answer<'a> {
    pub text: &'a str,
    /// The word that it spells, whether or not the question offered it.
    pub word: Option<Word>,
}

impl Answer<'_> {
    /// The refusal of an answer that is not the `expected` kind.
    pub fn is_not(self, expected: &str) -> anyhow::Error {
        anyhow!("\"{}\" is not {expected}", excerpt(self.text))
    }

    /// Whether it is a yes; anything but a yes or a no is refused.
    pub fn agrees(self) -> anyhow::Result<bool> {
        match self.word {
            Some(Word::Yes) => Ok(true),
            Some(Word::No) => Ok(false),
            _ => Err(self.is_not("an answer here: type y or n")),
        }
    }
}

/// The two ends of a dialogue. It never writes an escape code.
pub struct Console {
    pub inbox: Inbox,
    pub runtime: Runtime,
    output: Box<dyn Write>,
    /// Whether a person is typing, and not a script that answers ahead. An answer is then echoed after its prompt.
    pub is_terminal: bool,
    /// Whether the output is at its start or just after a blank line.
    spaced: bool,
}

/// Holds a `dialogue` on stdin and stdout. A quit and the end of input are normal ends.
///
/// A signal ends the dialogue as they do, and the program once everything is saved.
pub fn converse(dialogue: impl FnOnce(&mut Console) -> Result<(), Stop>) -> anyhow::Result<()> {
    let inbox = Inbox::start()?;
    let mut console = Console {
        runtime: inbox.runtime()?,
        inbox,
        output: Box::new(io::stdout().lock()),
        is_terminal: has_terminal(),
        spaced: true,
    };
    let ended = match dialogue(&mut console) {
        Ok(()) | Err(Stop::Quit) => console.output.flush().map_err(Into::into),
        Err(Stop::Failed(error)) => Err(error),
    };
    drop(console.runtime);
    console.inbox.signal().into_iter().for_each(signals::die_by);
    ended
}

impl Console {
    /// Writes `text` and ends the line.
    pub fn say(&mut self, text: impl Display) -> io::Result<()> {
        self.spaced = false;
        writeln!(self.output, "{text}")
    }

    /// Writes each of `lines`.
    pub fn say_each(&mut self, lines: impl IntoIterator<Item: Display>) -> io::Result<()> {
        lines.into_iter().try_for_each(|line| self.say(line))
    }

    /// Writes `text`, such as a grid, with one blank line on each side.
    pub fn paragraph(&mut self, text: impl Display) -> io::Result<()> {
        self.space()?;
        self.say(text)?;
        self.space()
    }

    /// Asks until `accept` takes an answer. Its refusals, `help` and `q` are dealt with here.
    pub fn ask<T>(
        &mut self,
        question: &Query,
        mut accept: impl FnMut(Answer) -> anyhow::Result<T>,
    ) -> Result<T, Stop> {
        loop {
            self.prompt(question.prompt)?;
            let line = loop {
                if let Arrival::Line(line) = self.inbox.wait(true, None) {
                    break line?;
                }
            };
            if let Some(value) = self.take_answer(line, question, &mut accept)? {
                return Ok(value);
            }
        }
    }

    /// Shows `prompt`. On a terminal its line stays open for the answer.
    pub fn prompt(&mut self, prompt: &str) -> io::Result<()> {
        let end = if self.is_terminal { ' ' } else { '\n' };
        write!(self.output, "{prompt}{end}")?;
        self.spaced = false;
        self.output.flush()
    }

    /// Ends the line that a prompt may have left open, and says whether it may have.
    pub fn close_prompt(&mut self) -> io::Result<bool> {
        if self.is_terminal {
            // Even after an answer: one typed ahead was echoed before the prompt.
            self.space()?;
        }
        Ok(self.is_terminal)
    }

    /// Deals with the `line` that was read after a prompt; `None` means that it must be asked again.
    pub fn take_answer<T>(
        &mut self,
        line: Option<Line>,
        question: &Query,
        accept: impl FnOnce(Answer) -> anyhow::Result<T>,
    ) -> Result<Option<T>, Stop> {
        self.close_prompt()?;
        match answer(&line.ok_or(Stop::Quit)?) {
            Ok(answer) if answer.word == Some(Word::Quit) => return Err(Stop::Quit),
            Ok(answer) if answer.word == Some(Word::Help) => {
                self.say_each(words::help(question.number, question.words))?
            }
            answer => match answer.and_then(accept) {
                Ok(value) => return Ok(Some(value)),
                Err(cause) => self.refuse(cause)?,
            },
        }
        Ok(None)
    }

    /// Says why an answer was not taken.
    pub fn refuse(&mut self, cause: impl Display) -> io::Result<()> {
        self.say(format_args!("Error: {cause}."))
    }

    /// Has the store carry out `request`.
    pub fn store(&mut self, request: StoreRequest) -> io::Result<()> {
        self.runtime.start(Task::Store(request))
    }

    /// Leaves a blank line, unless there is one already.
    fn space(&mut self) -> io::Result<()> {
        if !std::mem::replace(&mut self.spaced, true) {
            writeln!(self.output)?;
        }
        Ok(())
    }
}

/// The answer on a line, without padding or a byte-order mark.
fn answer(line: &Line) -> anyhow::Result<Answer<'_>> {
    let line = line.as_deref().map_err(|&bad| bad)?;
    let text = line.trim_start_matches('\u{feff}').trim();
    if text.is_empty() {
        bail!("the line is empty: type an answer, or help");
    }
    let word = Word::find(text);
    Ok(Answer { text, word })
}
