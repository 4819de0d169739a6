//! The keys, each with its one meaning, and the table in which a screen binds them.
//!
//! A screen's table handles its keys, and also makes its footer and its help.

use super::{Context, Input, Key};

/// The keys that share one meaning, and the words for it unless a screen has closer ones.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shortcut {
    /// The footer shows the first.
    pub keys: &'static [Key],
    label: &'static str,
    help: &'static str,
}

/// Defines each shortcut, and a list of them all for the test that no key has two meanings.
macro_rules! shortcuts {
    ($($name:ident = $keys:expr, $label:literal, $help:literal;)*) => {
        $(#[doc = $help] pub const $name: Shortcut = Shortcut { keys: &$keys, label: $label, help: $help };)*
        #[cfg(test)]
        const ALL: &[&[Key]] = &[$($name.keys),*];
    };
}

shortcuts! {
    LEFT = [Key::Left, Key::Char('h')], "step", "one move back or on";
    RIGHT = [Key::Right, Key::Char('l')], "step", "one move, and pause";
    UP = [Key::Up, Key::Char('k')], "move", "move through the list";
    DOWN = [Key::Down, Key::Char('j')], "", "down a list; on a board, a drop";
    FIRST = [Key::Home], "", "to the start or the end";
    LAST = [Key::End], "", "to the last";
    PAGE_UP = [Key::PageUp], "", "up by a page";
    PAGE_DOWN = [Key::PageDown], "", "down by a page";
    NEXT = [Key::Tab], "", "skip to the next";
    ENTER = [Key::Enter, Key::Char(' ')], "", "go on";
    ERASE = [Key::Backspace], "", "correct what is being typed";
    BACK = [Key::Esc], "back", "go back";
    YES = [Key::Char('y'), Key::Char('Y')], "", "answer yes";
    NO = [Key::Char('n'), Key::Char('N')], "", "answer no";
    UNDO = [Key::Char('u')], "undo", "take your move back";
    REDO = [Key::Char('U')], "", "make it again";
    RESTART = [Key::Char('r')], "restart", "start again";
    RESIGN = [Key::Char('x')], "resign", "resign";
    TIE = [Key::Char('=')], "tie", "take the tie, once the board is full";
    LEVEL_UP = [Key::Char('+')], "", "play the next level";
    HINT = [Key::Char('i')], "hint", "a hint; again for the move";
    SOLUTION = [Key::Char('s')], "solution", "show the solution";
    EVALUATE = [Key::Char('e')], "evaluate", "show or hide what each column is worth";
    THREATS = [Key::Char('t')], "", "show or hide the threats";
    REVIEW = [Key::Char('v')], "review", "review the game so far";
    ANALYSE = [Key::Char('a')], "analyse", "open the analysis board here";
    PLAY_ON = [Key::Char('P')], "play on", "play the computer from here";
    DRILL = [Key::Char('D')], "train", "train Win as Red along this game, up to where you left it";
    PLAN = [Key::Char('z')], "plan", "show the plan that wins";
    LESSON = [Key::Char('o')], "lesson", "open the lesson on this error";
    GO_TO = [Key::Char('g')], "go to", "type a position to go to; or just paste one";
    LINE_BACK = [Key::Char('[')], "step", "one move back or on; so do u and U";
    LINE_ON = [Key::Char(']')], "line", "step through best play from here";
    LINE_START = [Key::Char('{')], "", "to the start or the end of the line";
    LINE_END = [Key::Char('}')], "", "to the end of a line";
    PROMOTE = [Key::Char('M')], "", "make this variation the main line";
    DELETE = [Key::Char('d')], "", "delete this move and all after it";
    MOVES = [Key::Char('m')], "", "show the moves, to copy or save them";
    COPY = [Key::Char('c')], "copy", "copy to the clipboard";
    WRITE = [Key::Char('w')], "write a file", "write to a file";
    FULL_TEXT = [Key::Char('f')], "", "read all of the text beside the board";
    HELP = [Key::Char('?')], "more", "this help";
    QUIT = [Key::Char('q'), Key::Char('Q')], "quit", "quit at once; so does Ctrl-C";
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
    /// The rows for the footer and the help.
    pub rows: Vec<KeyRow>,
}

impl<I: Copy> Keys<I> {
    /// A table with no keys.
    pub const fn new() -> Self {
        Self {
            bindings: Vec::new(),
            rows: Vec::new(),
        }
    }

    /// Adds a shortcut, with a row in the help.
    pub fn key(mut self, shortcut: Shortcut, intent: I) -> Self {
        self.rows.push(KeyRow {
            shortcuts: Vec::new(),
            help: shortcut.help,
            label: None,
        });
        self.and(shortcut, intent)
    }

    /// Adds a shortcut with a row in the help, which it offers to the footer too.
    pub fn offer(self, shortcut: Shortcut, intent: I) -> Self {
        self.key(shortcut, intent).shown(shortcut.label)
    }

    /// Gives the last row this `help` in place of its shortcut's.
    pub fn help(self, help: &'static str) -> Self {
        self.with_last(|row| row.help = help)
    }

    /// Adds a shortcut that shares the last row.
    pub fn and(self, shortcut: Shortcut, intent: I) -> Self {
        let table = self.with_last(|row| row.shortcuts.push(shortcut));
        table.also(shortcut, intent)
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
    pub fn shown_if(self, matters: bool, label: &'static str) -> Self {
        self.with_last(|row| row.label = matters.then_some(label))
    }

    /// Makes a `change` to the last row.
    fn with_last(mut self, change: impl FnOnce(&mut KeyRow)) -> Self {
        if let Some(row) = self.rows.last_mut() {
            change(row);
        }
        self
    }

    /// Lets `more` add its keys, if they `apply` now.
    pub fn when(self, apply: bool, more: impl FnOnce(Self) -> Self) -> Self {
        if apply { more(self) } else { self }
    }

    /// What `key` is bound to. The first binding counts.
    pub fn intent(&self, key: Key) -> Option<I> {
        let has_key = |(shortcut, _): &&(Shortcut, I)| shortcut.keys.contains(&key);
        self.bindings.iter().find(has_key).map(|binding| binding.1)
    }

    /// What `input` is bound to. Any other key or paste is refused.
    pub fn press(&self, input: &Input, context: &mut Context) -> Option<I> {
        let intent = input.key().and_then(|key| self.intent(key));
        if intent.is_none() && matches!(input, Input::Key(_) | Input::Paste(_)) {
            context.refuse(STRAY);
        }
        intent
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
