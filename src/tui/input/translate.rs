//! Turns a key, a mouse report or a paste into a message, if it means anything to the game.

use crossterm::event::{
    Event as Input, KeyCode, KeyModifiers, MouseButton, MouseEvent, MouseEventKind,
};

use crate::tui::message::Message;
use crate::ui::{Event, Key};

/// `None` for input that should not even wake the event loop.
pub fn translate(input: Input) -> Option<Message> {
    match input {
        // Windows reports the release of each key as well.
        Input::Key(key) if key.is_release() => None,
        // The modifiers come first: Ctrl with `4` must not drop a disc.
        Input::Key(key) => match key.modifiers - KeyModifiers::SHIFT {
            KeyModifiers::NONE => plain_key(key.code).map(key_message),
            KeyModifiers::CONTROL => control_key(key.code.as_char()?),
            _ => None,
        },
        Input::Mouse(mouse) => translate_mouse(mouse),
        Input::Paste(text) => Some(Message::App(Event::Paste(text))),
        Input::Resize(..) => Some(Message::Repaint),
        Input::FocusGained | Input::FocusLost => None,
    }
}

/// The app's name for a key pressed alone, if it has one.
fn plain_key(code: KeyCode) -> Option<Key> {
    Some(match code {
        KeyCode::Char(character) => Key::Char(character),
        KeyCode::Left => Key::Left,
        KeyCode::Right => Key::Right,
        KeyCode::Up => Key::Up,
        KeyCode::Down => Key::Down,
        KeyCode::Home => Key::Home,
        KeyCode::End => Key::End,
        KeyCode::Enter => Key::Enter,
        KeyCode::Esc => Key::Esc,
        KeyCode::Backspace => Key::Backspace,
        KeyCode::Tab => Key::Tab,
        KeyCode::PageUp => Key::PageUp,
        KeyCode::PageDown => Key::PageDown,
        KeyCode::Insert | KeyCode::Delete => Key::Other,
        _ => return None,
    })
}

/// Gives control keys their usual meanings, which raw mode takes away.
fn control_key(letter: char) -> Option<Message> {
    match letter.to_ascii_lowercase() {
        'c' => Some(Message::App(Event::Interrupt)),
        'h' => Some(key_message(Key::Backspace)),
        'j' | 'm' => Some(key_message(Key::Enter)),
        'l' => Some(Message::Repaint),
        #[cfg(unix)]
        'z' => Some(Message::Job(crate::tui::message::JobControl::SuspendKey)),
        _ => None,
    }
}

/// The message that hands `key` to the app.
fn key_message(key: Key) -> Message {
    Message::App(Event::Key(key))
}

/// A click counts once, as its button goes down. The wheel and the middle button mean nothing.
fn translate_mouse(mouse: MouseEvent) -> Option<Message> {
    let (x, y) = (mouse.column, mouse.row);
    match mouse.kind {
        MouseEventKind::Down(MouseButton::Left) => Some(Message::Click(x, y)),
        MouseEventKind::Down(MouseButton::Right) => Some(Message::RightClick(x, y)),
        MouseEventKind::Moved | MouseEventKind::Drag(_) => Some(Message::Hover(x, y)),
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use crossterm::event::{KeyEvent, KeyEventKind};

    use super::*;

    fn key(character: char, modifiers: KeyModifiers) -> Option<Key> {
        match translate(Input::Key(KeyEvent::new(
            KeyCode::Char(character),
            modifiers,
        ))) {
            Some(Message::App(Event::Key(key))) => Some(key),
            _ => None,
        }
    }

    fn mouse(kind: MouseEventKind) -> Option<Message> {
        let modifiers = KeyModifiers::NONE;
        translate(Input::Mouse(MouseEvent {
            kind,
            column: 3,
            row: 9,
            modifiers,
        }))
    }

    #[test]
    fn only_shift_may_go_with_a_character() {
        assert_eq!(key('4', KeyModifiers::NONE), Some(Key::Char('4')));
        assert_eq!(key('U', KeyModifiers::SHIFT), Some(Key::Char('U')));
        assert_eq!(key('4', KeyModifiers::CONTROL), None);
        assert_eq!(key('4', KeyModifiers::ALT), None);
    }

    #[test]
    fn control_codes_stand_for_enter_and_backspace() {
        assert_eq!(key('j', KeyModifiers::CONTROL), Some(Key::Enter));
        assert_eq!(key('m', KeyModifiers::CONTROL), Some(Key::Enter));
        assert_eq!(key('h', KeyModifiers::CONTROL), Some(Key::Backspace));
    }

    #[test]
    fn a_release_is_not_a_second_press() {
        let (code, modifiers) = (KeyCode::Enter, KeyModifiers::NONE);
        let release = KeyEvent::new_with_kind(code, modifiers, KeyEventKind::Release);
        assert!(translate(Input::Key(release)).is_none());
    }

    #[test]
    fn a_click_counts_once_and_the_wheel_not_at_all() {
        use MouseEventKind::{Down, Moved, ScrollDown, Up};
        assert!(matches!(
            mouse(Down(MouseButton::Left)),
            Some(Message::Click(3, 9))
        ));
        assert!(matches!(mouse(Moved), Some(Message::Hover(3, 9))));
        let right = mouse(Down(MouseButton::Right));
        assert!(matches!(right, Some(Message::RightClick(3, 9))));
        for kind in [Up(MouseButton::Left), Down(MouseButton::Middle), ScrollDown] {
            assert!(mouse(kind).is_none(), "{kind:?}");
        }
    }
}
