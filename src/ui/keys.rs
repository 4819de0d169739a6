//! The keys, each with its one meaning, and the table in which a screen binds them.
//!
//! A screen's table handles its keys, and also makes its footer and its help.

use super::context::Context;
use super::event::{Input, Key};

/// The keys that share one meaning. The footer shows the first.
pub type Shortcut = &'static [Key];

/// Defines each shortcut, and a list of them all for the test that no key has two meanings.
macro_rules! shortcuts {
    ($($(#[$doc:meta])* $name:ident = $($key:expr),+;)*) => {
        $($(#[$doc])* pub const $name: Shortcut = &[$($key),+];)*
        #[cfg(test)]
        const ALL: &[Shortcut] = &[$($name),*];
    };
}

shortcuts! {
    /// To the left, or back by one.
    LEFT = Key::Left, Key::Char('h');
    /// To the right, or on by one.
    RIGHT = Key::Right, Key::Char('l');
    /// Up a list; on a board, a pop.
    UP = Key::Up, Key::Char('k');
    /// Down a list; on a board, a drop.
    DOWN = Key::Down, Key::Char('j');
    /// To the first.
    FIRST = Key::Home;
    /// To the last.
    LAST = Key::End;
    /// Up by a page.
    PAGE_UP = Key::PageUp;
    /// Down by a page.
    PAGE_DOWN = Key::PageDown;
    /// On to the next entry, exercise, key moment or variation.
    NEXT = Key::Tab;
    /// Do what is selected.
    ENTER = Key::Enter, Key::Char(' ');
    /// Correct what is being typed.
    ERASE = Key::Backspace;
    /// The way back.
    BACK = Key::Esc;
    /// Answer yes.
    YES = Key::Char('y'), Key::Char('Y');
    /// Answer no.
    NO = Key::Char('n'), Key::Char('N');
    /// Take a move back.
    UNDO = Key::Char('u');
    /// Make it again.
    REDO = Key::Char('U');
    /// Start again.
    RESTART = Key::Char('r');
    /// Give the game up.
    RESIGN = Key::Char('x');
    /// Take the tie in Pop Out.
    TIE = Key::Char('=');
    /// Play the next level.
    LEVEL_UP = Key::Char('+');
    /// Ask for a hint.
    HINT = Key::Char('i');
    /// Ask for the solution.
    SOLUTION = Key::Char('s');
    /// Show what each column is worth.
    EVALUATE = Key::Char('e');
    /// Show the threats.
    THREATS = Key::Char('t');
    /// Review the game.
    REVIEW = Key::Char('v');
    /// Open the analysis board here.
    ANALYSE = Key::Char('a');
    /// Play the computer from here.
    PLAY_ON = Key::Char('P');
    /// Train the repertoire from here.
    DRILL = Key::Char('D');
    /// Open a plan, or change sides in it.
    PLAN = Key::Char('z');
    /// Open a lesson's idea.
    LESSON = Key::Char('o');
    /// Go to a position or a puzzle of one's choice.
    GO_TO = Key::Char('g');
    /// One move back along a line.
    LINE_BACK = Key::Char('[');
    /// One move on along a line.
    LINE_ON = Key::Char(']');
    /// To the start of a line.
    LINE_START = Key::Char('{');
    /// To the end of a line.
    LINE_END = Key::Char('}');
    /// Make a variation the main line.
    PROMOTE = Key::Char('M');
    /// Delete what is selected.
    DELETE = Key::Char('d');
    /// Show the move string.
    MOVES = Key::Char('m');
    /// Copy to the clipboard.
    COPY = Key::Char('c');
    /// Write to a file.
    WRITE = Key::Char('w');
    /// Show all of the coach's words.
    FULL_TEXT = Key::Char('f');
    /// Show the help.
    HELP = Key::Char('?');
    /// End the program.
    QUIT = Key::Char('q'), Key::Char('Q');
}

/// The refusal of a key that has no use on the screen on show.
pub const STRAY: &str = "that key does nothing here";

/// One line of the help, which may be in the footer too.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct KeyRow {
    /// The shortcuts that it describes together, such as left and right.
    pub shortcuts: Vec<Shortcut>,
    pub help: &'static str,
    /// Its word in the footer, if it matters now.
    pub label: Option<&'static str>,
}

/// A screen's keys as they stand, each with an intention `I` of that screen's own.
pub struct Keys<I> {
    bindings: Vec<(Shortcut, I)>,
    rows: Vec<KeyRow>,
}

impl<I: Copy> Keys<I> {
    /// A table with no keys.
    pub const fn new() -> Self {
        Self {
            bindings: Vec::new(),
            rows: Vec::new(),
        }
    }

    /// Adds a shortcut, with a row of `help`.
    pub fn key(mut self, shortcut: Shortcut, intent: I, help: &'static str) -> Self {
        self.rows.push(KeyRow {
            shortcuts: Vec::new(),
            help,
            label: None,
        });
        self.and(shortcut, intent)
    }

    /// Adds a shortcut that shares the last row.
    pub fn and(mut self, shortcut: Shortcut, intent: I) -> Self {
        self.rows
            .last_mut()
            .into_iter()
            .for_each(|row| row.shortcuts.push(shortcut));
        self.also(shortcut, intent)
    }

    /// Adds a shortcut that goes without saying.
    pub fn also(mut self, shortcut: Shortcut, intent: I) -> Self {
        self.bindings.push((shortcut, intent));
        self
    }

    /// Offers the last row to the footer, under this `label`.
    pub fn shown(self, label: &'static str) -> Self {
        self.shown_if(true, label)
    }

    /// Offers the last row to the footer if it `matters` now.
    pub fn shown_if(mut self, matters: bool, label: &'static str) -> Self {
        self.rows
            .last_mut()
            .into_iter()
            .for_each(|row| row.label = matters.then_some(label));
        self
    }

    /// Lets `more` add its keys, if they `apply` now.
    pub fn when(self, apply: bool, more: impl FnOnce(Self) -> Self) -> Self {
        if apply { more(self) } else { self }
    }

    /// What `key` is bound to. The first binding counts.
    pub fn intent(&self, key: Key) -> Option<I> {
        self.bindings
            .iter()
            .find(|binding| binding.0.contains(&key))
            .map(|binding| binding.1)
    }

    /// What `input` is bound to. Any other key or paste is refused.
    pub fn press(&self, input: &Input, context: &mut Context) -> Option<I> {
        let intent = input.key().and_then(|key| self.intent(key));
        if intent.is_none() && matches!(input, Input::Key(_) | Input::Paste(_)) {
            context.refuse(STRAY);
        }
        intent
    }

    /// Its rows, the most useful first.
    pub fn rows(self) -> Vec<KeyRow> {
        self.rows
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn no_key_has_two_meanings() {
        let all = super::ALL.concat();
        assert!(
            all.iter()
                .all(|key| all.iter().filter(|it| *it == key).count() == 1)
        );
    }
}
