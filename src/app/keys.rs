//! The key table: what each key means, and how the help names it.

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
    /// A key that no screen has a use for, such as Page Up.
    Other,
}

/// What a key asks for. Each screen decides what that comes to there.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Command {
    Left,
    Right,
    Home,
    End,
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
    Help,
    Quit,
}

impl Command {
    /// Whether its key counts as a letter while a word is being typed for a column.
    pub(super) const fn yields_to_word(self) -> bool {
        matches!(
            self,
            Self::Threats | Self::Plan | Self::Analyse | Self::Promote | Self::Position
        )
    }
}

/// One line of the help, and the keys that it speaks of.
pub(super) struct Binding {
    /// The keys, as the help prints them.
    pub label: &'static str,
    pub help: &'static str,
    keys: &'static [(Key, Command)],
}

/// Every key, in the order of the help. A command's first key is the one that hints show.
#[rustfmt::skip]
pub(super) const BINDINGS: &[Binding] = {
    use Command as C;
    use Key::*;
    const fn bind(label: &'static str, help: &'static str, keys: &'static [(Key, C)]) -> Binding {
        Binding { label, help, keys }
    }
    &[
        bind("← → h l", "choose a column",
            &[(Left, C::Left), (Right, C::Right), (Char('h'), C::Left), (Char('l'), C::Right)]),
        bind("Home End", "first or last column", &[(Home, C::Home), (End, C::End)]),
        bind("Enter Space ↓", "drop the disc",
            &[(Enter, C::Enter), (Char(' '), C::Space), (Down, C::Down)]),
        bind("1 2 3 ...", "drop in that column; on a wide board Enter ends the number", &[]),
        bind("↑ p3 =", "in Pop Out: pop this column, or column 3; take the tie on a full board",
            &[(Char('='), C::Tie)]),
        bind("Backspace", "correct a number", &[(Backspace, C::Erase)]),
        bind("↑ ↓ k j", "move through a list",
            &[(Up, C::Previous), (Char('k'), C::Previous), (Tab, C::Next), (Char('j'), C::Next)]),
        bind("y n", "answer a question",
            &[(Char('y'), C::Yes), (Char('Y'), C::Yes), (Char('n'), C::No), (Char('N'), C::No)]),
        bind("u U", "undo and redo a turn", &[(Char('u'), C::Undo), (Char('U'), C::Redo)]),
        bind("r", "start a new game", &[(Char('r'), C::Replay)]),
        bind("x", "resign; in the history, discard an unfinished game", &[(Char('x'), C::Resign)]),
        bind("s n d r", "in a puzzle: solution, next, the day's puzzle, retry",
            &[(Char('s'), C::Solution), (Char('d'), C::Daily)]),
        bind("i", "a hint: first the idea, and pressed again, the column", &[(Char('i'), C::Hint)]),
        bind("e", "evaluation: W9 wins in 9, L3 loses in 3, ~ is an estimate",
            &[(Char('e'), C::Evaluate)]),
        bind("t", "both sides' threats: odd, even or useless", &[(Char('t'), C::Threats)]),
        bind("v", "review the game; the arrows step through it", &[(Char('v'), C::Review)]),
        bind("b s r", "in a review: next key moment, its answer, play on from here",
            &[(Char('b'), C::Moment)]),
        bind("[ ] Enter", "step through a move's line; jump to its pattern",
            &[(Char('['), C::LineBack), (Char(']'), C::LineForward)]),
        bind("p", "show the plan; Enter plays against it, p carries it out", &[(Char('p'), C::Plan)]),
        bind("o", "in a review: open the lesson that fits the error", &[(Char('o'), C::Lesson)]),
        bind("a", "analyse the position of a review, a puzzle or a past game", &[(Char('a'), C::Analyse)]),
        bind("[ ] { }", "in an analysis: back, on, to the start, to the end",
            &[(Char('{'), C::LineStart), (Char('}'), C::LineEnd)]),
        bind("Tab M x", "there: next variation, make it the main line, delete it", &[(Char('M'), C::Promote)]),
        bind("g i r", "there: go to a position, read the explanation, play on", &[(Char('g'), C::Position)]),
        bind("Space → ↑ ↓", "watching a match: pause, one move, faster, slower", &[]),
        bind("m c w", "show the moves; then copy them, or write them to a file",
            &[(Char('m'), C::Moves), (Char('c'), C::Copy), (Char('w'), C::Export)]),
        bind("? Esc", "help, and back", &[(Char('?'), C::Help), (Esc, C::Back)]),
        bind("q Ctrl-C", "quit at once", &[(Char('q'), C::Quit), (Char('Q'), C::Quit)]),
    ]
};

/// The refusal of a key that has no use on the screen on show.
pub(super) const STRAY: &str = "that key does nothing here: ? lists the keys";

/// A key that matters now, and a word for what it does on this screen.
pub type KeyHint = (Command, &'static str);

/// What `key` asks for, if the table has it.
pub(super) fn command(key: Key) -> Option<Command> {
    pairs().find_map(|(bound, command)| (bound == key).then_some(command))
}

/// A short name for the key of `command`. An arrow stands for its pair.
pub fn label(command: Command) -> String {
    match pairs().find_map(|(key, bound)| (bound == command).then_some(key)) {
        Some(Key::Left | Key::Right) => "←→".to_owned(),
        Some(Key::Up | Key::Down) => "↑↓".to_owned(),
        Some(Key::Char(letter)) => letter.to_string(),
        Some(named) => format!("{named:?}"),
        None if command == Command::Pop => "↑".to_owned(),
        None => String::new(),
    }
}

/// The table as one flat list.
fn pairs() -> impl Iterator<Item = (Key, Command)> {
    BINDINGS.iter().flat_map(|binding| binding.keys).copied()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_key_is_bound_twice() {
        for (key, bound) in pairs() {
            assert_eq!(command(key), Some(bound), "{key:?}");
        }
    }
}
