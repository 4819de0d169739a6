//! The key table: what each key means, and how a hint names it. `assets/help.txt` describes them.

/// A key pressed with no modifier but Shift.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Key {
    Char(char),
    Left,
    Right,
    Up,
    Down,
    Home,
    End,
    Enter,
    Esc,
    Backspace,
    Tab,
    PageUp,
    PageDown,
    /// A key that no screen has a use for, such as Insert.
    Other,
}

/// What a key asks for. Each screen decides what that comes to there.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Command {
    Left,
    Right,
    Home,
    End,
    PageUp,
    PageDown,
    /// Up a list.
    Previous,
    /// Down a list.
    Next,
    /// Down a list, or a drop on the board.
    Down,
    /// Pop the cursor's column. Its key is that of `Previous`.
    Pop,
    /// Take the tie on a full board of Pop Out.
    Tie,
    Enter,
    /// As `Enter`, but never taken for the habitual end of a typed number.
    Space,
    Erase,
    Back,
    Yes,
    /// Also the next puzzle.
    No,
    Undo,
    Redo,
    Replay,
    /// Also discards a game in the history.
    Resign,
    Hint,
    Evaluate,
    Threats,
    Review,
    /// In a review, to the next key moment.
    Moment,
    /// One move back along a line.
    LineBack,
    /// One move on along a line.
    LineForward,
    LineStart,
    LineEnd,
    /// Open the analysis board at the position on show.
    Analyse,
    /// Make a variation the main line.
    Promote,
    /// Open the field for a position.
    Position,
    /// Show a plan, or change sides in it.
    Plan,
    /// In a review, open the lesson that fits an error.
    Lesson,
    Solution,
    Daily,
    /// Show the move string.
    Moves,
    /// Also the classic game, in the menu.
    Copy,
    Export,
    /// Show all of the coach's words.
    FullText,
    Help,
    Quit,
}

impl Command {
    /// Whether its key counts as a letter while a word is being typed for a column.
    pub(super) const fn yields_to_word(self) -> bool {
        matches!(
            self,
            Self::Threats
                | Self::Plan
                | Self::Analyse
                | Self::Promote
                | Self::Position
                | Self::FullText
        )
    }
}

/// Every key. A command's first key is the one that hints show.
#[rustfmt::skip]
const BINDINGS: &[(Key, Command)] = {
    use Command as C;
    use Key::*;
    &[
        (Left, C::Left), (Char('h'), C::Left), (Right, C::Right), (Char('l'), C::Right),
        (Up, C::Previous), (Char('k'), C::Previous), (Tab, C::Next), (Char('j'), C::Next),
        (Down, C::Down), (Home, C::Home), (End, C::End),
        (PageUp, C::PageUp), (PageDown, C::PageDown),
        (Enter, C::Enter), (Char(' '), C::Space), (Char('='), C::Tie), (Backspace, C::Erase),
        (Char('y'), C::Yes), (Char('Y'), C::Yes), (Char('n'), C::No), (Char('N'), C::No),
        (Char('u'), C::Undo), (Char('U'), C::Redo), (Char('r'), C::Replay), (Char('x'), C::Resign),
        (Char('i'), C::Hint), (Char('e'), C::Evaluate), (Char('t'), C::Threats),
        (Char('v'), C::Review), (Char('b'), C::Moment), (Char('p'), C::Plan),
        (Char('o'), C::Lesson), (Char('s'), C::Solution), (Char('d'), C::Daily),
        (Char('['), C::LineBack), (Char(']'), C::LineForward),
        (Char('{'), C::LineStart), (Char('}'), C::LineEnd),
        (Char('a'), C::Analyse), (Char('M'), C::Promote), (Char('g'), C::Position),
        (Char('m'), C::Moves), (Char('c'), C::Copy), (Char('w'), C::Export),
        (Char('f'), C::FullText), (Char('?'), C::Help), (Esc, C::Back),
        (Char('q'), C::Quit), (Char('Q'), C::Quit),
    ]
};

/// The refusal of a key that has no use on the screen on show.
pub(super) const STRAY: &str = "that key does nothing here";

/// A key that matters now, and a word for what it does on this screen.
pub type KeyHint = (Command, &'static str);

/// What `key` asks for, if the table has it.
pub(super) fn command(key: Key) -> Option<Command> {
    BINDINGS
        .iter()
        .find_map(|&(bound, command)| (bound == key).then_some(command))
}

/// A short name for the key of `command`. An arrow stands for its pair.
pub fn label(command: Command) -> String {
    match BINDINGS
        .iter()
        .find_map(|&(key, bound)| (bound == command).then_some(key))
    {
        Some(Key::Left | Key::Right) => "←→".to_owned(),
        Some(Key::Up | Key::Down) => "↑↓".to_owned(),
        Some(Key::Char(' ')) => "Space".to_owned(),
        Some(Key::Char(letter)) => letter.to_string(),
        Some(named) => format!("{named:?}"),
        None if command == Command::Pop => "↑".to_owned(),
        None => String::new(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_key_is_bound_twice() {
        for &(key, bound) in BINDINGS {
            assert_eq!(command(key), Some(bound), "{key:?}");
        }
    }
}
