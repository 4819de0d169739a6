//! Input over a board: turns keys, pastes and the mouse into moves, on any screen.

mod cursor;
mod fall;
mod typing;

use std::time::Duration;

use crate::app::context::Context;
use crate::app::event::Input;
use crate::app::{Command, Target};
use crate::rules::{Column, Game, Move, Shape};
use cursor::Cursor;
use fall::Fall;
use typing::{Typed, Typing};

/// What an input leaves for the screen to do.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::app) enum Gesture {
    Play(Move),
    /// A key that has nothing to do with choosing a column.
    Command(Command),
}

/// The cursor, the number being typed and the falling disc. None of it is part of the game.
#[derive(Clone, Debug)]
pub struct BoardInput {
    cursor: Cursor,
    typing: Typing,
    fall: Option<Fall>,
    has_pops: bool,
}

impl BoardInput {
    /// Over the centre column. With `confirm`, a typed column waits for Enter on any board.
    pub(in crate::app) const fn new(shape: Shape, confirm: bool) -> Self {
        Self {
            cursor: Cursor::new(shape),
            typing: Typing::new(shape, confirm),
            fall: None,
            has_pops: shape.has_pops(),
        }
    }

    /// The column that Enter would drop in.
    pub const fn cursor(&self) -> Column {
        self.cursor.column()
    }

    /// The columns that a scrolling board should show: the first for certain, the second if it fits.
    pub const fn watched(&self) -> [Column; 2] {
        self.cursor.watched()
    }

    /// The number that waits for Enter.
    pub fn typed(&self) -> &str {
        self.typing.text()
    }

    /// How far the last disc or a popped column has fallen, from 0 to 1; `None` once it lies still.
    pub fn fallen(&self, now: Duration) -> Option<f32> {
        self.fall.map(|fall| fall.distance(now))
    }

    /// Starts the fall that the last move of `game` causes, and brings it into view.
    pub(in crate::app) fn let_fall(&mut self, game: &Game, context: &Context) {
        self.fall = context.choices.animation.then(|| Fall::new(context.now));
        self.cursor.follow(game);
    }

    /// Shows a position that no falling disc led to.
    pub(in crate::app) fn show(&mut self, game: &Game) {
        self.land();
        self.cursor.follow(game);
    }

    /// Moves the cursor to `column`, unless a number is being typed.
    pub(in crate::app) fn suggest(&mut self, column: Column, game: &Game) {
        if self.typed().is_empty() {
            self.cursor.aim(column, game);
        }
    }

    /// Puts the cursor on `column` for a pop, and says whether the rules have pops.
    pub(in crate::app) const fn aim_pop(&mut self, column: Column) -> bool {
        if self.has_pops {
            self.cursor.hover(column);
        }
        self.has_pops
    }

    /// Whether the last disc is still falling.
    pub(in crate::app) const fn is_falling(&self) -> bool {
        self.fall.is_some()
    }

    /// Ends a fall whose time is up.
    pub(in crate::app) fn advance(&mut self, now: Duration) {
        self.fall.take_if(|fall| fall.is_over(now));
    }

    /// Ends a fall at once, as any key does.
    pub(in crate::app) const fn land(&mut self) {
        self.fall = None;
    }

    /// Whether an Enter at `now` only ends, out of habit, a column that has been dealt with.
    pub(in crate::app) fn ignores_enter(&mut self, now: Duration) -> bool {
        self.typing.ignores_enter(now)
    }

    /// Whether a letter at `now` would continue a word.
    pub(in crate::app) fn is_in_word(&self, now: Duration) -> bool {
        self.typing.is_in_word(now)
    }

    /// When a falling disc next needs drawing.
    pub(in crate::app) fn next_frame(&self, now: Duration) -> Option<Duration> {
        self.fall.map(|fall| fall.next_frame(now))
    }

    /// Handles one input over the board of `game`, and returns what it cannot deal with itself.
    pub(in crate::app) fn handle(
        &mut self,
        input: Input,
        game: &Game,
        context: &mut Context,
    ) -> Option<Gesture> {
        let typed = match input {
            Input::Command(command) => match self.edit(command, context.now) {
                Some(typed) => typed,
                None => return self.steer(command, game),
            },
            Input::Char(key) => self.typing.type_char(key, context.now),
            Input::Paste(pasted) => self.typing.paste(&pasted, context.now),
            Input::Hover(target) | Input::Click(target) => self.point(target, &input),
        };
        match typed {
            Typed::Play(played) => {
                self.cursor
                    .aim(played.column().unwrap_or(self.cursor()), game);
                return Some(Gesture::Play(played));
            }
            Typed::Aim(column) => self.cursor.aim(column, game),
            Typed::Refused(cause) => context.refuse(cause),
            Typed::Nothing => {}
        }
        None
    }

    /// Handles the keys that make a move or work on a typed one; `None` for any other.
    fn edit(&mut self, command: Command, now: Duration) -> Option<Typed> {
        Some(match command {
            Command::Enter | Command::Space | Command::Down => self.typing.submit(self.cursor()),
            Command::Previous | Command::Pop if self.has_pops => {
                self.play(Move::Pop(self.cursor()))
            }
            Command::Tie if self.has_pops => self.play(Move::Tie),
            Command::Plan if self.has_pops => self.typing.type_char('p', now),
            Command::Erase if !self.typed().is_empty() => self.typing.erase(),
            Command::Back if !self.typed().is_empty() => {
                self.typing.clear();
                Typed::Nothing
            }
            _ => return None,
        })
    }

    /// Ends any typing, and asks for this move.
    fn play(&mut self, played: Move) -> Typed {
        self.typing.clear();
        Typed::Play(played)
    }

    /// Ends any typing, and moves the cursor or passes the key on.
    fn steer(&mut self, command: Command, game: &Game) -> Option<Gesture> {
        use Command as C;
        self.typing.clear();
        if !matches!(command, C::Left | C::Right | C::Home | C::End) {
            return Some(Gesture::Command(command));
        }
        self.cursor.steer(command, game);
        None
    }

    /// Follows the mouse; a click on a column asks for a drop there.
    fn point(&mut self, target: Target, input: &Input) -> Typed {
        match (target, input) {
            (Target::Column(column), Input::Click(_)) => return self.play(Move::Drop(column)),
            (Target::Column(column), _) if self.typed().is_empty() => self.cursor.hover(column),
            _ => {}
        }
        Typed::Nothing
    }
}
