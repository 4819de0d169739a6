//! Shows a plan, and lets the player try to beat it or carry it out.

use crate::app::board_input::Gesture;
use crate::app::context::Context;
use crate::app::event::Input;
use crate::app::keys::KeyHint;
use crate::app::{BoardInput, Command, Target};
use crate::coach::{Plan, tactics};
use crate::rules::{Column, Disc, Game, Move};

/// What the player does with a plan.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    /// Looks at the filled board.
    Look,
    /// Plays against the plan.
    Beat,
    /// Plays the plan's side, and must follow its rule.
    CarryOut,
}

/// A plan, and the game in which it is being tried.
#[derive(Clone, Debug)]
pub struct PlanPlayer {
    plan: Plan,
    role: Role,
    game: Game,
    board: BoardInput,
}

impl PlanPlayer {
    /// Opens on the filled board.
    pub(in crate::app) fn new(plan: Plan, context: &Context) -> Self {
        let game = plan.start().clone();
        Self {
            board: BoardInput::new(game.shape(), context.choices.confirm),
            role: Role::Look,
            game,
            plan,
        }
    }

    /// The plan that is being tried.
    pub const fn plan(&self) -> &Plan {
        &self.plan
    }

    /// What the player is doing.
    pub const fn role(&self) -> Role {
        self.role
    }

    /// The position on show.
    pub const fn game(&self) -> &Game {
        &self.game
    }

    /// The cursor and the falling disc.
    pub const fn board(&self) -> &BoardInput {
        &self.board
    }

    /// The same, to be changed.
    pub(in crate::app) const fn board_mut(&mut self) -> &mut BoardInput {
        &mut self.board
    }

    /// The player's side, unless they are only looking.
    pub fn player(&self) -> Option<Disc> {
        match self.role {
            Role::Look => None,
            Role::Beat => Some(self.plan.side().other()),
            Role::CarryOut => Some(self.plan.side()),
        }
    }

    /// Handles one input, and returns any command that is not about the plan.
    pub(in crate::app) fn handle(
        &mut self,
        input: Input,
        context: &mut Context,
    ) -> Option<Command> {
        use Command as C;
        let names_column = matches!(
            input,
            Input::Char(_) | Input::Paste(_) | Input::Click(Target::Column(_))
        );
        match (self.board.handle(input, &self.game, context)?, self.role) {
            (Gesture::Play(Move::Drop(column)), Role::Look) => {
                self.begin(Role::Beat, context);
                if names_column && self.game == *self.plan.start() {
                    self.drop_in(column, context);
                }
            }
            (Gesture::Play(Move::Drop(column)), _) => self.drop_in(column, context),
            (Gesture::Play(_), _) => {}
            (Gesture::Command(C::Plan), Role::CarryOut) => self.begin(Role::Beat, context),
            (Gesture::Command(C::Plan), _) => self.begin(Role::CarryOut, context),
            (Gesture::Command(command), Role::Look) => return Some(command),
            (Gesture::Command(C::Back), _) => self.begin(Role::Look, context),
            (Gesture::Command(C::Replay), role) => self.begin(role, context),
            (Gesture::Command(command), _) => return Some(command),
        }
        None
    }

    /// Its keys, the most useful first.
    pub(in crate::app) fn key_hints(&self) -> Vec<KeyHint> {
        use Command as C;
        let (carry_out, restart) = ((C::Plan, "carry out"), (C::Replay, "restart"));
        match self.role {
            Role::Look => vec![(C::Enter, "beat it"), carry_out],
            Role::Beat => vec![restart, carry_out, (C::Enter, "drop")],
            Role::CarryOut => vec![restart, (C::Plan, "beat it"), (C::Enter, "drop")],
        }
    }

    /// Goes back to the plan's start, with the player in `role`.
    fn begin(&mut self, role: Role, context: &Context) {
        (self.role, self.game) = (role, self.plan.start().clone());
        self.board.show(&self.game);
        if self.player() == Some(self.game.turn().other()) {
            self.reply(context);
        }
    }

    /// Plays the player's disc and the reply, or says why not.
    fn drop_in(&mut self, column: Column, context: &mut Context) {
        let Some(next) = context.check(self.game.after(column)) else {
            return;
        };
        if self.role == Role::CarryOut && !self.plan.allowed(&self.game).contains(&column) {
            let allowed = self.plan.allowed(&self.game);
            let names = Vec::from_iter(allowed.iter().map(Column::to_string)).join(" or ");
            return context.refuse(format!("the rule plays column {names} here, not {column}"));
        }
        self.game = next;
        self.reply(context);
    }

    /// Plays the other side's move, unless the game is over, and lets the last disc fall.
    fn reply(&mut self, context: &Context) {
        if let Some(next) = self.choice().and_then(|it| self.game.after(it).ok()) {
            self.game = next;
        }
        self.board.let_fall(&self.game, context);
    }

    /// The plan's move; or for the defence, one that does not lose at once if there is one.
    fn choice(&self) -> Option<Column> {
        let columns = tactics::natural_order(&self.game);
        let first = *columns.first()?;
        if self.role == Role::Beat {
            let allowed = self.plan.allowed(&self.game);
            return columns.into_iter().find(|it| allowed.contains(it));
        }
        let is_safe = |&column: &Column| tactics::is_safe(&self.game, column);
        Some(columns.into_iter().find(is_safe).unwrap_or(first))
    }
}
