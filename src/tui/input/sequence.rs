//! What one character, or one whole escape sequence, from a Unix terminal means.

use crossterm::event::{
    Event as Input, KeyCode, KeyEvent, KeyModifiers, MouseButton, MouseEvent, MouseEventKind,
};

use crate::tui::message::Answer;

/// The key that sends `character`.
pub fn key(character: char) -> Input {
    modified_key(character, KeyModifiers::NONE)
}

/// The key that sends `character`, with `held` held down as well.
fn modified_key(character: char, held: KeyModifiers) -> Input {
    let (code, implied) = match character {
        '\r' => (KeyCode::Enter, KeyModifiers::NONE),
        '\t' => (KeyCode::Tab, KeyModifiers::NONE),
        '\x1b' => (KeyCode::Esc, KeyModifiers::NONE),
        '\x7f' => (KeyCode::Backspace, KeyModifiers::NONE),
        '\0'..' ' => {
            let letter = char::from(character as u8 | 0x60);
            (KeyCode::Char(letter), KeyModifiers::CONTROL)
        }
        _ if character.is_control() => (KeyCode::Null, KeyModifiers::NONE),
        _ => (KeyCode::Char(character), KeyModifiers::NONE),
    };
    Input::Key(KeyEvent::new(code, held | implied))
}

/// The meaning of `Esc [` or `Esc O`, then `parameters`, then `last`; `None` for one of no use here.
pub fn control(parameters: &[u8], last: u8) -> Option<Input> {
    let text = str::from_utf8(parameters).ok()?;
    let named = |code, held| Some(Input::Key(KeyEvent::new(code, modifiers(held))));
    let typed = |code, held| Some(modified_key(char::from_u32(code)?, modifiers(held)));
    let numbers = numbers(text.strip_prefix('<').unwrap_or(text))?;
    match (text.starts_with('<'), &numbers[..], last) {
        (true, &[button, x, y], b'M') => mouse(button, x, y),
        (true, ..) => None,
        (_, &[button, x, y], b'M') => mouse(button.checked_sub(32)?, x, y),
        (_, &[27, held, code], b'~') | (_, &[code, held], b'u') => typed(code, held),
        (_, &[code], b'u') => typed(code, 1),
        (_, &[number], _) => named(named_key(number, last)?, 1),
        (_, &[number, held], _) => named(named_key(number, last)?, held),
        _ => None,
    }
}

/// What the terminal says of itself with `Esc [`, then `parameters`, then `last`.
pub fn answer(parameters: &[u8], last: u8) -> Option<Answer> {
    let text = str::from_utf8(parameters).ok()?;
    let pixels = |number: u32| u16::try_from(number).ok();
    let numbers = numbers(text.trim_start_matches('?'))?;
    match (text.starts_with('?'), &numbers[..], last) {
        // A VT100 gives its options as one number, and only later models list their features.
        (true, [model, features @ ..], b'c') => Some(Answer::Attributes {
            has_sixels: *model > 60 && features.contains(&4),
        }),
        (false, &[6, height, width], b't') => Some(Answer::Cell(pixels(width)?, pixels(height)?)),
        (false, &[4, height, width], b't') => Some(Answer::Window(pixels(width)?, pixels(height)?)),
        _ => None,
    }
}

/// The key of the keypad that sends `Esc O` and then `last`, in application mode.
pub fn keypad(last: u8) -> Option<Input> {
    matches!(last, b'M' | b'j'..=b'y' | b'X').then(|| match last {
        b'X' => key('='),
        _ => key((last - 0x40).into()),
    })
}

/// The numbers between semicolons. One that is left out is 1.
fn numbers(text: &str) -> Option<Vec<u32>> {
    let number = |part: &str| match part {
        "" => Some(1),
        _ => part.parse().ok(),
    };
    text.split(';').map(number).collect()
}

/// An arrow, or one of the six keys above the arrows.
const fn named_key(number: u32, last: u8) -> Option<KeyCode> {
    Some(match (number, last) {
        (1, b'A') => KeyCode::Up,
        (1, b'B') => KeyCode::Down,
        (1, b'C') => KeyCode::Right,
        (1, b'D') => KeyCode::Left,
        (1, b'H') | (1 | 7, b'~') => KeyCode::Home,
        (1, b'F') | (4 | 8, b'~') => KeyCode::End,
        (2, b'~') => KeyCode::Insert,
        (3, b'~') => KeyCode::Delete,
        (5, b'~') => KeyCode::PageUp,
        (6, b'~') => KeyCode::PageDown,
        _ => return None,
    })
}

/// The keys held down, which are sent as 1 more than a set of bits. The two locks do not count.
fn modifiers(number: u32) -> KeyModifiers {
    let bits = number.saturating_sub(1);
    let mut held = KeyModifiers::NONE;
    held.set(KeyModifiers::SHIFT, bits & 1 != 0);
    held.set(KeyModifiers::ALT, bits & 0b11_1010 != 0);
    held.set(KeyModifiers::CONTROL, bits & 4 != 0);
    held
}

/// A press or a movement of the mouse, at a place counted from 1.
pub fn mouse(button: u32, x: u32, y: u32) -> Option<Input> {
    /// The bits for Shift, Alt and Control.
    const HELD: u32 = 0b1_1100;
    let kind = match button & !HELD {
        0 => MouseEventKind::Down(MouseButton::Left),
        1 => MouseEventKind::Down(MouseButton::Middle),
        2 => MouseEventKind::Down(MouseButton::Right),
        32..=35 => MouseEventKind::Moved,
        _ => return None,
    };
    let from_zero = |place: u32| u16::try_from(place.checked_sub(1)?).ok();
    Some(Input::Mouse(MouseEvent {
        kind,
        column: from_zero(x)?,
        row: from_zero(y)?,
        modifiers: KeyModifiers::NONE,
    }))
}
