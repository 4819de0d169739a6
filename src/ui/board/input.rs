//! Input over a board: turns keys, pastes and the mouse into moves, and times the falling disc.

use std::mem;
use std::time::Duration;

use crate::notation::{self, Cause};
use crate::rules::{Column, Game, Move, Shape};
use crate::ui::keys::{self, KeyRow, Keys, Shortcut};
use crate::ui::widgets::list;
use crate::ui::{Context, Input, Key, Target};
use crate::util::text;

/// How long any disc takes to fall.
const FALL: Duration = Duration::from_millis(200);

/// The time between frames of a fall.
const FRAME: Duration = Duration::from_millis(22);

/// How long a result, a verdict or a question ignores the keys that were meant for the board.
pub const LATE_KEYS: Duration = Duration::from_millis(400);

/// An Enter this soon after a character that was dealt with at once is habit, not a drop.
pub const HABIT: Duration = Duration::from_millis(500);

/// The most characters kept of one entry.
const MAX_CHARS: usize = 12;
/// What makes a pop of the number after it.
const POP: char = 'p';

/// Shortcuts that are only letters in the middle of a word typed for a column, such as `left`.
const WORD_LETTERS: &str = "tafgMPdzo";

/// What an input leaves for the screen to do.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Gesture<I> {
    Play(Move),
    /// One of the screen's own keys.
    Intent(I),
}

/// What one of the board's keys asks for.
#[derive(Clone, Copy)]
enum Intent {
    Move(isize),
    Drop,
    Pop,
    Tie,
}

/// What a piece of typing comes to.
enum Typed {
    Play(Move),
    /// A number so far, which waits for Enter.
    Aim(Column),
    Refused(Cause),
    Nothing,
}

/// The cursor, the number being typed and the falling disc. None of it is part of the game.
#[derive(Clone, Debug)]
pub struct BoardInput {
    shape: Shape,
    /// The column that Enter would drop in.
    pub cursor: Column,
    /// What a scrolling board shows: what the player last looked at, and if it fits, the other of the cursor and the last move.
    pub(super) watched: [Column; 2],
    /// Whether a number waits for Enter, rather than dropping at its first digit.
    waits: bool,
    /// What waits for Enter, or the `p` that waits for its column.
    number: String,
    /// The latest characters that were dealt with at once, and when the last of them came.
    handled: Option<(String, Duration)>,
    /// When the last disc was let go, while it is still shown falling.
    fall: Option<Duration>,
}

impl BoardInput {
    /// Over the centre column of a board of this `shape`. Numbers wait for Enter on a wide board, or by choice.
    pub const fn new(shape: Shape, context: &Context) -> Self {
        Self {
            shape,
            cursor: shape.centre(),
            watched: [shape.centre(); 2],
            waits: context.choices.confirm || notation::is_wide(shape),
            number: String::new(),
            handled: None,
            fall: None,
        }
    }

    /// Whether `input` would drop or pop a disc at the cursor.
    pub fn is_move(input: &Input) -> bool {
        let is_key = |it: &Shortcut| input.key().is_some_and(|key| it.keys.contains(&key));
        matches!(input, Input::Click(Target::Column(_)))
            || [keys::ENTER, keys::DOWN, keys::UP].iter().any(is_key)
    }

    /// The number that waits for Enter, as a prompt; empty if there is none.
    pub fn prompt(&self) -> String {
        match self.number.as_str() {
            "" => String::new(),
            typed => format!("Column {typed}_ then Enter"),
        }
    }

    /// How far the last disc or a popped column has fallen, from 0 to 1, gathering speed as a real one does.
    pub fn fallen(&self, now: Duration) -> Option<f32> {
        self.fall.map(|start| {
            let share = now.saturating_sub(start).div_duration_f32(FALL).min(1.0);
            share.powi(2)
        })
    }

    /// Starts the fall that the last move of `game` causes, and brings it into view.
    pub fn let_fall(&mut self, game: &Game, context: &Context) {
        self.show(game);
        self.fall = context.choices.settings.animation.then_some(context.now);
    }

    /// Shows a position that no falling disc led to.
    pub fn show(&mut self, game: &Game) {
        self.land();
        self.watched = [game.last_column().unwrap_or(self.cursor), self.cursor];
    }

    /// Moves the cursor to the column of any `suggested` move, unless a number is being typed.
    pub fn suggest(&mut self, suggested: Option<Move>, game: &Game) {
        let aimed = suggested.and_then(Move::column);
        if let Some(column) = aimed.filter(|_| self.number.is_empty()) {
            self.aim(column, game);
        }
    }

    /// Moves the cursor to the nearest column of `game` that has room.
    pub fn leave_full_column(&mut self, game: &Game) {
        let distance = |column: &Column| column.index().abs_diff(self.cursor.index());
        if let Some(column) = game.open_columns().min_by_key(distance) {
            self.aim(column, game);
        }
    }

    /// Puts the cursor on `column` for a pop, and says whether the rules have pops.
    pub const fn aim_pop(&mut self, column: Column) -> bool {
        if self.shape.has_pops() {
            self.cursor = column;
        }
        self.shape.has_pops()
    }

    /// Whether the last disc is still falling.
    pub const fn is_falling(&self) -> bool {
        self.fall.is_some()
    }

    /// Ends a fall whose time is up.
    pub fn advance(&mut self, now: Duration) {
        self.fall.take_if(|start| now >= *start + FALL);
    }

    /// Ends a fall at once, as any key does.
    pub const fn land(&mut self) {
        self.fall = None;
    }

    /// When a falling disc next needs drawing.
    pub fn next_frame(&self, now: Duration) -> Option<Duration> {
        self.fall.map(|start| (now + FRAME).min(start + FALL))
    }

    /// Whether an Enter at `now` only ends, out of habit, a column that has been dealt with. It is so just once.
    pub fn ignores_enter(&mut self, now: Duration) -> bool {
        self.handled.take().is_some_and(|(_, at)| now <= at + HABIT)
    }

    /// Whether `key` at `now` only continues a word.
    pub fn is_in_word(&self, key: Key, now: Duration) -> bool {
        matches!(key, Key::Char(letter) if WORD_LETTERS.contains(letter)) && self.has_word(now)
    }

    /// The rows of the keys that make a move in `game`, and then those of the screen's `own` keys.
    pub fn rows<I: Copy>(game: &Game, own: Keys<I>) -> Vec<KeyRow> {
        let own = own.rows;
        let is_free = |row: &KeyRow| own.iter().all(|it| it.shortcuts != row.shortcuts);
        let board = Vec::from_iter(Self::keys(game).rows.into_iter().filter(is_free));
        [board, own].concat()
    }

    /// Handles one input over the board of `game`. The screen's `own` keys go before the board's.
    pub fn handle<I: Copy>(
        &mut self,
        input: &Input,
        game: &Game,
        own: &Keys<I>,
        context: &mut Context,
    ) -> Option<Gesture<I>> {
        let (now, is_typing) = (context.now, !self.number.is_empty());
        let typed = match *input {
            Input::Key(Key::Backspace) if is_typing => self.erase(),
            Input::Key(Key::Esc) if is_typing => self.end_typing(Typed::Nothing),
            Input::Key(key) => match own.intent(key).filter(|_| !self.is_in_word(key, now)) {
                Some(intent) => return self.end_typing(Some(Gesture::Intent(intent))),
                None => self.press(key, game, context),
            },
            Input::Paste(ref pasted) => self.paste(pasted, now),
            Input::Click(Target::Column(column)) => {
                self.end_typing(Typed::Play(Move::Drop(column)))
            }
            // The board does not scroll for the mouse, as it would slide away under it.
            Input::Hover(Target::Column(column)) if !is_typing => {
                self.cursor = column;
                Typed::Nothing
            }
            Input::Hover(_) | Input::Click(_) => Typed::Nothing,
        };
        self.follow(typed, game, context).map(Gesture::Play)
    }

    /// The keys that make a move in `game`. Those of Pop Out come first, as nobody would guess them.
    fn keys(game: &Game) -> Keys<Intent> {
        let is_full = game.grid().is_full();
        Keys::new()
            .when(game.shape().has_pops(), |it| {
                it.key(keys::UP, Intent::Pop)
                    .help("pop your disc out of the bottom of the column")
                    .shown("pop")
                    .key(keys::TIE, Intent::Tie)
                    .shown_if(is_full, "tie")
            })
            .key(keys::LEFT, Intent::Move(-1))
            .help("choose a column, or type its number")
            .and(keys::RIGHT, Intent::Move(1))
            .shown("move")
            .also(keys::FIRST, Intent::Move(isize::MIN))
            .also(keys::LAST, Intent::Move(isize::MAX))
            .key(keys::ENTER, Intent::Drop)
            .help("drop a disc; so does ↓, or a click")
            .shown_if(!is_full, "drop")
            .also(keys::DOWN, Intent::Drop)
    }

    /// Handles a key that the screen has no use for.
    fn press(&mut self, key: Key, game: &Game, context: &mut Context) -> Typed {
        let moved = |steps| list::moved(self.cursor.index(), steps, game.shape().columns());
        match (Self::keys(game).intent(key), key) {
            (Some(Intent::Move(steps)), _) => self.end_typing(Typed::Aim(Column::at(moved(steps)))),
            (Some(Intent::Drop), _) if !self.number.is_empty() => {
                self.end_typing(self.read(&self.number))
            }
            (Some(Intent::Drop), _) => self.end_typing(Typed::Play(Move::Drop(self.cursor))),
            (Some(Intent::Pop), _) => self.end_typing(Typed::Play(Move::Pop(self.cursor))),
            (Some(Intent::Tie), _) => self.end_typing(Typed::Play(Move::Tie)),
            (None, Key::Char(letter)) => self.type_char(letter, context.now),
            (None, _) => {
                context.refuse(keys::STRAY);
                self.end_typing(Typed::Nothing)
            }
        }
    }

    /// Forgets what was typed, and gives `result`.
    fn end_typing<T>(&mut self, result: T) -> T {
        self.number.clear();
        self.handled = None;
        result
    }

    /// Moves the cursor as `typed` says, or refuses it, and gives its move.
    fn follow(&mut self, typed: Typed, game: &Game, context: &mut Context) -> Option<Move> {
        match typed {
            Typed::Play(played) => {
                self.aim(played.column().unwrap_or(self.cursor), game);
                return Some(played);
            }
            Typed::Aim(column) => self.aim(column, game),
            Typed::Refused(cause) => context.refuse(cause),
            Typed::Nothing => {}
        }
        None
    }

    /// Moves the cursor to `column`, and brings it into view.
    fn aim(&mut self, column: Column, game: &Game) {
        (self.cursor, self.watched) = (column, [column, game.last_column().unwrap_or(column)]);
    }

    /// Takes one character.
    fn type_char(&mut self, key: char, now: Duration) -> Typed {
        let numeric = key.is_ascii_digit() || key == '-';
        if self.waits && (numeric || !self.number.is_empty()) {
            return self.hold(&format!("{}{key}", self.number));
        }
        if self.shape.has_pops() && key.eq_ignore_ascii_case(&POP) && !self.has_word(now) {
            return self.hold(&POP.to_string());
        }
        // Stray letters gather, so that the message can name the whole word.
        let start = match self.handled.take() {
            _ if !self.number.is_empty() => mem::take(&mut self.number),
            Some((word, _)) if word.ends_with('-') => word,
            Some((word, at)) if !numeric && now < at + HABIT && !is_number(&word) => word,
            _ => String::new(),
        };
        self.handle_now(&format!("{start}{key}"), now)
    }

    /// Takes pasted text as one entry.
    fn paste(&mut self, pasted: &str, now: Duration) -> Typed {
        self.number.clear();
        match self.handle_now(pasted.trim(), now) {
            Typed::Play(played) if self.waits => self.hold(&played.to_string()),
            typed => typed,
        }
    }

    /// Takes back the last character of a waiting number.
    fn erase(&mut self) -> Typed {
        self.number.pop();
        if self.number.is_empty() {
            return Typed::Nothing;
        }
        self.hold(&self.number.clone())
    }

    /// Whether a letter at `now` would continue a word.
    fn has_word(&self, now: Duration) -> bool {
        let recent = self.handled.as_ref().filter(|(_, at)| now < *at + HABIT);
        let word = recent.map_or(&self.number, |(word, _)| word);
        word.ends_with(char::is_alphabetic)
    }

    /// Keeps `number` until Enter.
    fn hold(&mut self, number: &str) -> Typed {
        self.handled = None;
        self.number = text::printable(number, MAX_CHARS);
        match self.read(&self.number) {
            Typed::Play(played) => played.column().map_or(Typed::Nothing, Typed::Aim),
            Typed::Refused(Cause::NoColumnToPop) => Typed::Nothing,
            other => other,
        }
    }

    /// Deals with `word` at once.
    fn handle_now(&mut self, word: &str, now: Duration) -> Typed {
        self.handled = Some((text::printable(word, MAX_CHARS), now));
        self.read(word)
    }

    /// Reads `word` as a move.
    fn read(&self, word: &str) -> Typed {
        notation::parse_move(word, self.shape).map_or_else(Typed::Refused, Typed::Play)
    }
}

/// Whether `word` ends as a number does, so that a letter after it starts something new.
fn is_number(word: &str) -> bool {
    word.ends_with(|c: char| c.is_ascii_digit())
}
