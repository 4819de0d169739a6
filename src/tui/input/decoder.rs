//! Cuts a Unix terminal's bytes into keys, mouse reports and pastes, wherever the reads end.
//!
//! One pause never ends an escape sequence, so its rest is not taken for typing. It takes two: one
//! straight after its opening, which a person can type, and a long one before its end. Ctrl-C and `q` get
//! through an unfinished one. Parsers of terminal output, such as `vte`, do not fit: they end
//! `Esc O`, `Esc [ [` and `Esc [ M` too early, and know of no pauses or pastes.

use std::mem;

use crossterm::event::Event as Input;

use super::sequence::{self, key};
use crate::tui::message::Answer;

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

/// How long nothing came after the opening of a sequence.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
enum Gap {
    #[default]
    None,
    Short,
    Long,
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
    /// Whether one more Esc came before this sequence. It is the key, unless this is a key with Alt.
    after_escape: bool,
    gap: Gap,
    /// The byte after a reported Esc, while it may yet be a key and not the start of a sequence.
    opener: Option<u8>,
    /// How many bytes have come since the last pause.
    since_pause: usize,
    /// Whether the last byte was a `q` that went into a sequence.
    swallowed_q: bool,
    inputs: Vec<Input>,
    /// What the terminal has said of itself, until it is taken from here.
    pub answers: Vec<Answer>,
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

    /// Takes note that nothing has come for a moment, and gives the keys that this shows were typed.
    pub fn pause(&mut self) -> Vec<Input> {
        if mem::take(&mut self.since_pause) == 1 && self.swallowed_q {
            self.restart(b'q');
        } else if self.state == (State::Escape { reported: false }) {
            self.release_escape();
            (self.state, self.stale) = (State::Escape { reported: true }, true);
            self.inputs.push(key(ESC.into()));
        } else if self.is_just_opened() {
            self.gap = Gap::Short;
        }
        let opener = self.opener.take();
        self.inputs.extend(opener.map(|byte| key(byte.into())));
        mem::take(&mut self.inputs)
    }

    /// Takes note that the pause has gone on, and gives the keys that this shows were typed.
    pub fn long_pause(&mut self) -> Vec<Input> {
        let could_be_typed = |byte: &u8| !b";<:".contains(byte);
        if self.is_just_opened() {
            self.gap = Gap::Long;
        } else if self.gap != Gap::None && self.pending.iter().all(could_be_typed) {
            for byte in mem::take(&mut self.pending) {
                self.restart(byte);
            }
        }
        mem::take(&mut self.inputs)
    }

    /// Whether a sequence has only its opening so far.
    fn is_just_opened(&self) -> bool {
        matches!(self.state, State::Control(_) | State::Reply) && self.pending.is_empty()
    }

    /// Reports the Esc that came before this sequence, which has proved to be the key.
    fn release_escape(&mut self) {
        let is_held = mem::take(&mut self.after_escape);
        self.inputs.extend(is_held.then(|| key(ESC.into())));
    }

    /// Takes one byte.
    fn advance(&mut self, byte: u8) {
        match (self.state, byte) {
            (_, CTRL_C) => self.restart(byte),
            (State::Paste, _) => self.paste(byte),
            (state, ESC) => {
                let has_kitty = state == State::Reply && self.pending == b"Gi=31;OK";
                self.answers.extend(has_kitty.then_some(Answer::Kitty));
                self.enter(State::Escape { reported: false });
                self.stale = state == State::Escape { reported: false };
                self.after_escape = self.stale;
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
        if !matches!(state, State::Control(_)) {
            self.release_escape();
        }
        (self.state, self.gap) = (state, Gap::None);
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
                self.release_escape();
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
            (_, [], b'q') if self.gap != Gap::None => self.restart(byte),
            (_, [], b'a'..) if self.gap == Gap::Long => self.restart(byte),
            (b'O', [], _) if sequence::keypad(byte).is_some() => {
                self.finish_key(sequence::keypad(byte))
            }
            // rxvt ends a key with Shift in `$`, which elsewhere is not a last byte.
            (_, [_] | [_, _], b'$') => self.finish(None),
            (_, parameters, ..b'@') if parameters.len() == MAX_PARAMETERS => {
                self.pending.fill(b':')
            }
            (_, _, ..b'@') => self.pending.push(byte),
            (b'[', parameters @ [_, _, _, _, ..] | parameters @ [b'?', ..], b'c' | b't') => {
                self.answers.extend(sequence::answer(parameters, byte));
                self.finish(None);
            }
            (_, parameters, b'M' | b'm') => self.finish(sequence::control(parameters, byte)),
            (_, parameters, _) => self.finish_key(sequence::control(parameters, byte)),
        }
    }

    /// Ends the sequence of a key. With one more Esc before it, that is the key with Alt, which means nothing.
    fn finish_key(&mut self, input: Option<Input>) {
        self.after_escape = false;
        self.finish(input);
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
            _ if self.pending.len() < MAX_PARAMETERS => self.pending.push(byte),
            _ => self.pending.fill(b';'),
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
