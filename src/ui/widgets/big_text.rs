//! Words in letters three lines tall, for the game's name and for a result.

use super::{Ink, Phrase, Room};

/// A line of letters, and under each its five rows of pixels.
const FONT: &str = include_str!("../../../assets/big_letters.txt");

/// `words` with each letter in the `ink` for its place; none if `room` has no blocks, or a word is wider.
pub fn lines(words: &str, room: Room, ink: impl Fn(usize) -> Ink) -> Vec<Phrase> {
    let line = |words: &str, line: usize| {
        let letter = |(at, it)| Phrase::new(slice(it, line), ink(at));
        Phrase::joined(words.chars().enumerate().map(letter), " ")
    };
    let set = |words: &str| [0, 1, 2].map(|index| line(words, index));
    let fits = |lines: &Vec<Phrase>| lines.iter().all(|it| it.width() <= room.width);
    let forms = [set(words).into(), words.split(' ').flat_map(set).collect()];
    let found = forms.into_iter().find(fits);
    found.filter(|_| room.has_blocks).unwrap_or_default()
}

/// One of the three lines of a `letter`, in half blocks. A letter that the font lacks is a space.
fn slice(letter: char, line: usize) -> String {
    let place = FONT.lines().next().and_then(|names| names.find(letter));
    let start = place.filter(|_| letter != ' ');
    let pixels = |row: usize| {
        let found = FONT.lines().nth(row + 1).zip(start);
        let own = found.and_then(|(all, start)| all[start..].split(' ').next());
        own.unwrap_or("")
    };
    let (upper, lower) = (pixels(2 * line), pixels(2 * line + 1));
    let block = |(at, pixel): (usize, char)| {
        let (top, bottom) = (pixel == '#', lower.get(at..=at) == Some("#"));
        [' ', '▄', '▀', '█'][2 * usize::from(top) + usize::from(bottom)]
    };
    upper.char_indices().map(block).collect()
}
