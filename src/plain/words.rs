//! The words that line mode understands. One table gives both their spellings and `help`.

/// An answer that is a word, whichever way it was spelt.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Word {
    Yes,
    No,
    Test,
    Play,
    Undo,
    Redo,
    Hint,
    Eval,
    Threats,
    Review,
    Moves,
    Resign,
    Retry,
    Solution,
    Next,
    Daily,
    Idea,
    Cards,
    Back,
    Forward,
    Start,
    End,
    Variation,
    Main,
    Delete,
    Why,
    Deeper,
    Position,
    Against,
    Export,
    Help,
    Quit,
}

/// Each word, its spellings, and what `help` says of it.
const TABLE: &[(Word, &[&str], &str)] = &[
    (Word::Yes, &["y", "yes"], "answer yes"),
    (Word::No, &["n", "no"], "answer no"),
    (Word::Test, &["t", "test"], "give a seed, to repeat a game"),
    (Word::Play, &["p", "play"], "take the seed from the clock"),
    (Word::Undo, &["u", "undo"], "take back your last turn"),
    (Word::Redo, &["redo"], "play again what undo took back"),
    (Word::Hint, &["hint"], "give a hint; asked again, say more"),
    (Word::Eval, &["eval"], "say what each column is worth"),
    (Word::Threats, &["threats"], "list both sides' threats"),
    (Word::Review, &["review"], "judge every move of this game"),
    (Word::Moves, &["moves"], "print the moves so far"),
    (Word::Resign, &["resign"], "give up this game"),
    (
        Word::Retry,
        &["retry"],
        "take back a wrong move, or start again",
    ),
    (Word::Solution, &["solution"], "see the solution"),
    (Word::Next, &["next"], "go on to what comes next"),
    (Word::Daily, &["daily"], "go to the puzzle of the day"),
    (Word::Idea, &["idea"], "show the lesson's idea again"),
    (
        Word::Cards,
        &["cards"],
        "show every card, or only the new ones",
    ),
    (Word::Back, &["back", "["], "step back one move"),
    (Word::Forward, &["forward", "]"], "step on one move"),
    (Word::Start, &["start"], "go to the empty board"),
    (Word::End, &["end"], "go to the end of the line"),
    (
        Word::Variation,
        &["variation"],
        "change to the next variation",
    ),
    (Word::Main, &["main"], "make this variation the main line"),
    (
        Word::Delete,
        &["delete"],
        "delete the last move, and all that follows it",
    ),
    (Word::Why, &["why"], "explain a column, as in: why 4"),
    (
        Word::Deeper,
        &["deeper"],
        "search for longer, where a column is not proven",
    ),
    (
        Word::Position,
        &["position"],
        "open a position, as in: position 4453",
    ),
    (
        Word::Against,
        &["against"],
        "play on from here, as in: against hard yellow",
    ),
    (Word::Export, &["export"], "write the moves to a file"),
    (Word::Help, &["?", "help"], "list these answers"),
    (Word::Quit, &["q", "quit"], "leave the program"),
];

impl Word {
    /// The word that `text` spells, in any letter case.
    pub fn find(text: &str) -> Option<Self> {
        let spelt = |spelling: &&str| spelling.eq_ignore_ascii_case(text);
        let mut rows = TABLE.iter();
        rows.find_map(|(word, spellings, _)| spellings.iter().any(spelt).then_some(*word))
    }
}

/// The lines of help: what a `number` does if one is expected, the `offered` words, and those that always work.
pub fn help(number: Option<&str>, offered: &[Word]) -> Vec<String> {
    let line = |answer: &str, meaning: &str| format!("  {answer:<9} {meaning}");
    let mut lines = vec!["You can type:".to_owned()];
    lines.extend(number.map(|meaning| line("a number", meaning)));
    for (word, spellings, meaning) in TABLE {
        if offered.contains(word) || matches!(word, Word::Help | Word::Quit) {
            lines.push(line(&spellings.join(", "), meaning));
        }
    }
    lines
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_spelling_finds_its_own_word_in_any_case() {
        for (word, spellings, _) in TABLE {
            for spelling in *spellings {
                assert_eq!(Word::find(&spelling.to_uppercase()), Some(*word));
            }
        }
        assert_eq!(Word::find("yess"), None);
    }
}
