//! The selection in a list that stops at its ends.

use super::event::Input;
use super::{Command, Step, Target};

/// How many entries Page Up and Page Down move by.
const PAGE: usize = 10;

/// Where `input` puts a selection that is at `index` of `count`; `None` if it is not about the selection, or the list is empty.
///
/// The list scrolls with its selection, so a selection that followed a hovering mouse would run away from it.
pub(super) fn moved(input: &Input, index: usize, count: usize) -> Option<usize> {
    let last = count.checked_sub(1)?;
    Some(match *input {
        Input::Command(Command::Previous) => Step::Back.within(index, 0, last),
        Input::Command(Command::Down | Command::Next) => Step::Forward.within(index, 0, last),
        Input::Command(Command::PageUp) => index.saturating_sub(PAGE),
        Input::Command(Command::PageDown) => last.min(index + PAGE),
        Input::Command(Command::Home) => 0,
        Input::Command(Command::End) => last,
        Input::Click(Target::Entry(clicked)) => clicked.min(last),
        _ => return None,
    })
}
