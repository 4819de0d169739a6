//! The words of the question before a saved game starts its outside program.

use crate::session::Program;
use crate::util::text;

/// The most characters across the words.
const WIDTH: u16 = 72;
/// The characters that the box adds to their width.
const SIDES: u16 = 4;
/// The other lines: the border, the key hints, a heading, a blank, the question and its buttons.
const OTHER_LINES: u16 = 7;

/// The width of the words in this `window`.
pub fn width(window: (u16, u16)) -> u16 {
    WIDTH.min(window.0.saturating_sub(SIDES))
}

/// The lines of the command, if this `window` can show them all. Only then does a yes count.
pub fn command_lines(program: &Program, window: (u16, u16)) -> Option<Vec<String>> {
    let lines = text::wrap(&program.to_string(), width(window).into());
    (lines.len() <= window.1.saturating_sub(OTHER_LINES).into()).then_some(lines)
}
