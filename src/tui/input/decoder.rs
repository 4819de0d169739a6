//! Cuts a Unix terminal's bytes into keys, mouse reports and pastes, wherever the reads end.
//!
//! No pause ends an escape sequence, so its rest is never taken for typing. Ctrl-C and `q` get
//! through an unfinished one. Parsers of terminal output, such as `vte`, do not fit: they end
//! `Esc O`, `Esc [ [` and `Esc [ M` too early, and know of no pauses or pastes.

use std::mem;

use crossterm::event::Event as Input;

use super::sequence::{self, key};

const ESC: u8 = 0x1b;
const CTRL_C: u8 = 0x03;
const BELL: u8 = 0x07;
const PASTE_END: &[u8] = b"\x1b[201~";
/// The most bytes of a sequence's parameters that are kept. No known sequence has as many.
const MAX_PARAMETERS: usize = 64;
/// The most bytes of a paste that are kept.
const MAX_PASTE: usize = 1 << 20;

/// What the next byte belongs to.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
enum State {
    #[default]
    Typing,
    /// After an Esc, and whether that has been reported as the key.
    Escape {
        reported: bool,
    },
    /// After `Esc [` or `Esc O`; it holds that second byte.
    Control(u8),
    /// After `Esc [ [`, where the Linux console sends one more letter for F1 to F5.
    Function,
    /// After `Esc [ M`, where the oldest kind of mouse report has three more bytes.
    Mouse,
    /// In a reply that runs to a bell or to `Esc \`, such as one that an earlier program asked for.
    Reply,
    Paste,
}

/// Turns bytes and pauses into input.
#[derive(Debug, Default)]
pub struct Decoder {
    state: State,
    /// The unfinished character, parameters or paste.
    pending: Vec<u8>,
    /// Whether an Esc key was reported just before this sequence. The screen that the sequence
    /// was meant for may be gone, so it is dropped.
    stale: bool,
    /// The byte after a reported Esc, while it may yet be a key and not the start of a sequence.
    opener: Option<u8>,
    /// How many bytes have come since the last pause.
    since_pause: usize,
    /// Whether the last byte was a `q` that went into a sequence.
    swallowed_q: bool,
    inputs: Vec<Input>,
}

impl Decoder {
    /// Takes the bytes of one read, and gives the input that they complete.
    pub fn feed(&mut self, bytes: &[u8]) -> Vec<Input> {
        for &byte in bytes {
            self.opener = None;
            let before = self.inputs.len();
            self.advance(byte);
            self.swallowed_q = byte == b'q' && !self.inputs[before..].contains(&key('q'));
            self.since_pause = self.since_pause.saturating_add(1);
        }
        mem::take(&mut self.inputs)
    }

    /// Takes note that nothing has come for a moment, and gives the key that this shows was typed.
    pub fn pause(&mut self) -> Option<Input> {
        if mem::take(&mut self.since_pause) == 1 && self.swallowed_q {
            self.enter(State::Typing);
            return Some(key('q'));
        }
        if self.state == (State::Escape { reported: false }) {
            (self.state, self.stale) = (State::Escape { reported: true }, true);
            return Some(key(ESC.into()));
        }
        self.opener.take().map(|byte| key(byte.into()))
    }

    /// Takes one byte.
    fn advance(&mut self, byte: u8) {
        match (self.state, byte) {
            (_, CTRL_C) => self.restart(byte),
            (State::Paste, _) => self.paste(byte),
            (state, ESC) => {
                self.stale = state == State::Escape { reported: false };
                self.inputs.extend(self.stale.then(|| key(ESC.into())));
                self.enter(State::Escape { reported: false });
            }
            (State::Typing, _) => self.typing(byte),
            (State::Escape { reported }, _) => self.escape(byte, reported),
            (State::Reply, BELL) => self.enter(State::Typing),
            (State::Mouse, 0 | b' '..) => self.mouse(byte),
            (_, ..b' ' | 0x7f) => self.restart(byte),
            (State::Control(opener), _) => self.control(byte, opener),
            (State::Reply, _) => self.reply(byte),
            (State::Function, _) => self.enter(State::Typing),
        }
    }

    /// Moves to `state`, with nothing pending.
    fn enter(&mut self, state: State) {
        self.state = state;
        self.pending.clear();
    }

    /// Gives up the sequence, since `byte` cannot be part of it and so was typed.
    fn restart(&mut self, byte: u8) {
        self.enter(State::Typing);
        self.typing(byte);
    }

    /// Ends the sequence, which meant `input`.
    fn finish(&mut self, input: Option<Input>) {
        self.inputs.extend(input.filter(|_| !self.stale));
        self.enter(State::Typing);
    }

    /// Takes a byte of a character. Bytes that are not UTF-8 are dropped.
    fn typing(&mut self, byte: u8) {
        if !matches!(byte, 0x80..0xc0) {
            self.pending.clear();
        }
        self.pending.push(byte);
        match str::from_utf8(&self.pending) {
            Ok(text) => self.inputs.extend(text.chars().map(key)),
            Err(error) if error.error_len().is_none() => return,
            Err(_) => {}
        }
        self.pending.clear();
    }

    /// Takes the byte after an Esc.
    fn escape(&mut self, byte: u8, reported: bool) {
        match byte {
            b'[' | b'O' => self.enter(State::Control(byte)),
            b']' | b'P' | b'_' => self.enter(State::Reply),
            _ if reported => return self.restart(byte),
            b'q' => {
                self.inputs.push(key(ESC.into()));
                return self.restart(byte);
            }
            // Alt with a key, which means nothing.
            _ => return self.enter(State::Typing),
        }
        self.opener = reported.then_some(byte);
    }

    /// Takes a byte after `Esc [` or `Esc O`.
    fn control(&mut self, byte: u8, opener: u8) {
        match (opener, &self.pending[..], byte) {
            (b'[', [], b'[' | b']') if self.stale && self.since_pause == 0 => self.restart(byte),
            (b'[', [], b'[') => self.enter(State::Function),
            (b'[', [], b'M') => self.enter(State::Mouse),
            (b'[', b"200", b'~') => self.enter(State::Paste),
            (b'[', _, b'q') | (_, _, 0x80..) => self.restart(byte),
            // rxvt ends a key with Shift in `$`, which elsewhere is not a last byte.
            (_, [_] | [_, _], b'$') => self.finish(None),
            (_, parameters, ..b'@') if parameters.len() == MAX_PARAMETERS => {
                self.pending.fill(b'?')
            }
            (_, _, ..b'@') => self.pending.push(byte),
            (_, parameters, _) => self.finish(sequence::control(parameters, byte)),
        }
    }

    /// Takes one of the three bytes of a mouse report, each of which is 32 more than its value.
    fn mouse(&mut self, byte: u8) {
        self.pending.push(byte.saturating_sub(32));
        if let [button, x, y] = self.pending[..] {
            self.finish(sequence::mouse(button.into(), x.into(), y.into()));
        }
    }

    /// Passes over a byte of a reply. None starts with a small letter or a bracket.
    fn reply(&mut self, byte: u8) {
        match (self.pending.is_empty(), byte) {
            (true, b'['..=b'z') => self.restart(byte),
            (true, _) => self.pending.push(byte),
            (false, _) => {}
        }
    }

    /// Takes a byte of a paste. One that is too long gets a mark that no reader accepts.
    fn paste(&mut self, byte: u8) {
        self.pending.push(byte);
        if let Some(text) = self.pending.strip_suffix(PASTE_END) {
            let text = String::from_utf8_lossy(text).into_owned();
            self.inputs.push(Input::Paste(text));
            self.enter(State::Typing);
        } else if self.pending.len() > MAX_PASTE + PASTE_END.len() {
            self.pending.remove(MAX_PASTE);
            self.pending[0] = 0xff;
        }
    }
}
