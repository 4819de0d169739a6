//! Words in letters three lines tall, for the game's name and for a result.

use super::phrase::{Ink, Phrase};

/// A line of letters, and under each its five rows of pixels.
const FONT: &str = include_str!("../../../assets/big_letters.txt");

/// `words` in lines of at most `width`, with each letter in the `ink` for its place; none if a word is wider.
pub fn lines(words: &str, width: u16, ink: impl Fn(usize) -> Ink) -> Vec<Phrase> {
    let set = |words: &str| {
        [0, 1, 2].map(|line| {
            Phrase::joined(
                words
                    .chars()
                    .enumerate()
                    .map(|(at, it)| Phrase::new(slice(it, line), ink(at))),
                " ",
            )
        })
    };
    let forms = [
        Vec::from(set(words)),
        words.split(' ').flat_map(set).collect(),
    ];
    forms
        .into_iter()
        .find(|lines| lines.iter().all(|it| it.width() <= width))
        .unwrap_or_default()
}

/// One of the three lines of a `letter`, in half blocks. A letter that the font lacks is a space.
fn slice(letter: char, line: usize) -> String {
    let start = FONT
        .lines()
        .next()
        .and_then(|names| names.find(letter))
        .filter(|_| letter != ' ');
    let pixels = |row: usize| {
        FONT.lines()
            .nth(row + 1)
            .zip(start)
            .map_or("", |(all, start)| {
                all[start..].split(' ').next().unwrap_or("")
            })
    };
    let (upper, lower) = (pixels(2 * line), pixels(2 * line + 1));
    let block = |(at, pixel): (usize, char)| {
        [' ', '▄', '▀', '█']
            [2 * usize::from(pixel == '#') + usize::from(lower.get(at..=at) == Some("#"))]
    };
    upper.char_indices().map(block).collect()
}
