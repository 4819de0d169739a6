//! Moves as letters, with or without rows: `d1 d2 e1 c1` or `ddec`.

use super::error::{LetterFault, ReadError};
use super::line;
use crate::rules::{Game, Shape};
use crate::util::text::excerpt;

/// The columns that have a letter.
const ALPHABET: &str = "abcdefghijklmnopqrstuvwxyz";

/// Plays the moves in `text`; `None` if it does not start with a letter.
pub fn read(text: &str, shape: Shape) -> Option<Result<Game, ReadError>> {
    let words = line::fields(text).flat_map(|field| field.split_terminator('-'));
    let words = Vec::from_iter(words);
    words
        .first()
        .filter(|word| word.starts_with(|c: char| c.is_ascii_alphabetic()))?;
    let mut game = Game::new(shape);
    let played = words
        .iter()
        .try_for_each(|word| play_word(word, words.len() == 1, &mut game));
    Some(match played {
        Ok(()) => Ok(game),
        Err(fault) => Err(ReadError::Letters(game.moves().len() + 1, fault)),
    })
}

/// Plays the moves of one word. Letters without rows may run together only if it stands `alone`.
fn play_word(word: &str, alone: bool, game: &mut Game) -> Result<(), LetterFault> {
    if !alone && word.len() > 1 && word.bytes().all(|byte| byte.is_ascii_alphabetic()) {
        return Err(LetterFault::Mixed(excerpt(word)));
    }
    let mut rest = word;
    loop {
        let next = rest
            .char_indices()
            .skip(1)
            .find(|(_, c)| !c.is_ascii_digit());
        let (name, after) = rest.split_at(next.map_or(rest.len(), |(at, _)| at));
        play(name, game)?;
        if after.is_empty() {
            return Ok(());
        }
        rest = after;
    }
}

/// Plays one letter, and checks the row after it if there is one.
fn play(name: &str, game: &mut Game) -> Result<(), LetterFault> {
    let mut columns = ALPHABET.chars().zip(game.shape().each_column());
    let last = columns.clone().last().map_or('a', |(letter, _)| letter);
    let (_, column) = columns
        .find(|(letter, _)| name.starts_with([*letter, letter.to_ascii_uppercase()]))
        .ok_or_else(|| LetterFault::NotAColumn(excerpt(name), last))?;
    let (row, landed) = (&name[1..], game.play(column)?.row + 1);
    if !row.is_empty() && row.parse() != Ok(landed) {
        game.undo();
        return Err(LetterFault::WrongRow(excerpt(name), landed));
    }
    Ok(())
}
