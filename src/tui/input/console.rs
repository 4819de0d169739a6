//! Corrects what the Windows console reports: a paste comes as keys, and AltGr as Control with Alt.

use crossterm::event::{Event as Input, KeyCode, KeyModifiers};

/// What the player did, given inputs that arrived with no time between them.
pub fn interpret(burst: Vec<Input>) -> Vec<Input> {
    let is_release = |input: &Input| matches!(input, Input::Key(key) if key.is_release());
    let presses = burst.into_iter().filter(|input| !is_release(input));
    let inputs: Vec<Input> = presses.map(without_alt_gr).collect();
    let runs = inputs.chunk_by(|one, next| character(one).and(character(next)).is_some());
    runs.map(|run| match run {
        [single] => single.clone(),
        _ => Input::Paste(pasted(run)),
    })
    .collect()
}

/// The text of a run of keys, without the marks that a terminal may put round a paste.
fn pasted(run: &[Input]) -> String {
    let text: String = run.iter().filter_map(character).collect();
    text.replace("\x1b[200~", "").replace("\x1b[201~", "")
}

/// Takes Control and Alt off a symbol. With a plain letter or digit they were really held down.
fn without_alt_gr(mut input: Input) -> Input {
    let alt_gr = KeyModifiers::CONTROL | KeyModifiers::ALT;
    let is_symbol = |typed: char| !typed.is_ascii_alphanumeric() && typed != ' ';
    if let Input::Key(key) = &mut input
        && key.modifiers.contains(alt_gr)
        && key.code.as_char().is_some_and(is_symbol)
    {
        key.modifiers -= alt_gr;
    }
    input
}

/// The character of pasted text that would arrive as `input`.
fn character(input: &Input) -> Option<char> {
    let key = input.as_key_event()?;
    match key.code {
        // A line feed arrives as Control with Enter.
        KeyCode::Enter => Some('\n'),
        _ if !(key.modifiers - KeyModifiers::SHIFT).is_empty() => None,
        KeyCode::Tab => Some('\t'),
        KeyCode::Esc => Some('\x1b'),
        code => code.as_char(),
    }
}

#[cfg(test)]
mod tests {
    use crossterm::event::{KeyEvent, KeyEventKind};

    use super::*;

    const NONE: KeyModifiers = KeyModifiers::NONE;
    const ALT_GR: KeyModifiers = KeyModifiers::CONTROL.union(KeyModifiers::ALT);

    /// A press and a release for each character.
    fn keys(text: &str, modifiers: KeyModifiers) -> Vec<Input> {
        let codes = text.chars().map(|typed| match typed {
            '\n' => KeyCode::Enter,
            '\x1b' => KeyCode::Esc,
            _ => KeyCode::Char(typed),
        });
        let kinds = [KeyEventKind::Press, KeyEventKind::Release];
        let both = |code| kinds.map(|kind| KeyEvent::new_with_kind(code, modifiers, kind));
        codes.flat_map(both).map(Input::Key).collect()
    }

    #[test]
    fn keys_that_come_at_once_are_a_paste() {
        for text in ["4453\n", "\x1b[200~4453\n\x1b[201~"] {
            assert_eq!(interpret(keys(text, NONE)), [Input::Paste("4453\n".into())]);
        }
        let brackets = [keys("[", ALT_GR), keys("4,4", NONE), keys("]", ALT_GR)];
        assert_eq!(interpret(brackets.concat()), [Input::Paste("[4,4]".into())]);
    }

    #[test]
    fn one_key_stays_a_key_and_so_does_ctrl_c_after_a_paste() {
        assert_eq!(interpret(keys("4", NONE)), keys("4", NONE)[..1]);
        let ctrl_c = keys("c", KeyModifiers::CONTROL);
        let burst = [keys("44", NONE), ctrl_c.clone()].concat();
        assert_eq!(interpret(burst)[1..], ctrl_c[..1]);
    }

    #[test]
    fn alt_gr_types_symbols_but_no_column() {
        for symbol in ["[", "@", "ł"] {
            assert_eq!(interpret(keys(symbol, ALT_GR)), keys(symbol, NONE)[..1]);
        }
        for held in ["4", " ", "\n"] {
            assert_eq!(interpret(keys(held, ALT_GR)), keys(held, ALT_GR)[..1]);
        }
    }
}
