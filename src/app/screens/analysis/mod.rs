//! The analysis board: moves for both sides in a saved tree, with the coach at work on the position.

mod dialog;

use std::sync::Arc;
use std::time::Duration;

use crate::app::board_input::Gesture;
use crate::app::context::Context;
use crate::app::event::Input;
use crate::app::keys::{self, KeyHint};
use crate::app::navigation::{Handler, Route, Transition};
use crate::app::popups::Section;
use crate::app::{Answer, BoardInput, Command, Target};
use crate::coach::{Analysis, CoachReply, CoachRequest, tactics};
use crate::notation;
use crate::notation::reader::{self, Export, Options};
use crate::rules::{Game, Move, MoveError, Shape};
use crate::session::{Edit, Tree, TreeAction};
use crate::store::record::Openings;
use crate::store::request::{StoreReply, StoreRequest};
use dialog::Progress;
pub use dialog::{Dialog, PlayOn};

/// The tree of one board, and what is known of the position on show.
#[derive(Clone, Debug)]
pub struct AnalysisScreen {
    tree: Tree,
    /// The edits so far, while the saved tree is on its way. They are repeated on it when it comes.
    early_edits: Option<Vec<Edit>>,
    analysis: Analysis,
    openings: Arc<Openings>,
    board: BoardInput,
    dialog: Option<Dialog>,
    /// How typed and pasted positions are read.
    options: Options,
    shows_threats: bool,
    /// Whether the coach's words take the room of the list of moves.
    is_reading: bool,
}

impl AnalysisScreen {
    /// Opens the tree at `start`, or else that of the options' usual board where it was left.
    pub(in crate::app) fn open(
        options: Options,
        start: Option<Export>,
        context: &mut Context,
    ) -> Self {
        let shape = start.as_ref().map_or(options.usual, |it| it.game.shape());
        context.send(StoreRequest::ReadTree(shape));
        context.send(StoreRequest::ReadOpenings(shape));
        let mut screen = Self {
            tree: Tree::new(shape),
            early_edits: Some(Vec::new()),
            analysis: Analysis::new(Game::new(shape)),
            openings: Arc::default(),
            board: BoardInput::new(shape, context.choices.confirm),
            dialog: None,
            options: Options {
                usual: shape,
                ..options
            },
            shows_threats: true,
            is_reading: false,
        };
        if let Some(Export { game, given }) = start {
            screen.act(TreeAction::Open(game, given), context);
        }
        screen
    }

    /// The moves, and the position on show.
    pub const fn tree(&self) -> &Tree {
        &self.tree
    }

    /// What the coach has found out about that position.
    pub const fn analysis(&self) -> &Analysis {
        &self.analysis
    }

    /// How the player's own games went.
    pub fn openings(&self) -> &Openings {
        &self.openings
    }

    /// The cursor and the falling disc.
    pub const fn board(&self) -> &BoardInput {
        &self.board
    }

    /// The legal moves under the cursor, which the coach explains.
    pub fn moves_at_cursor(&self) -> Vec<Move> {
        tactics::moves_at(self.tree.position(), self.board.cursor())
    }

    /// The open question, if there is one.
    pub const fn dialog(&self) -> Option<&Dialog> {
        self.dialog.as_ref()
    }

    /// Whether the threats are marked on the board.
    pub const fn shows_threats(&self) -> bool {
        self.shows_threats
    }

    /// Whether the coach's words take the room of the list of moves.
    pub const fn is_reading(&self) -> bool {
        self.is_reading
    }

    /// The board that the tree is of.
    const fn shape(&self) -> Shape {
        self.tree.position().shape()
    }

    /// Changes the tree and has the store do the same, or says why not.
    fn act(&mut self, action: TreeAction, context: &mut Context) {
        let plays = matches!(action, TreeAction::Play(_));
        let Some(edit) = context.check(self.tree.act(action)) else {
            return;
        };
        if let Some(early) = &mut self.early_edits {
            early.push(edit.clone());
        }
        context.send(StoreRequest::EditTree(self.shape(), vec![edit]));
        self.follow_tree();
        if plays {
            self.board.let_fall(self.tree.position(), context);
        }
    }

    /// Starts on the tree's position, if that has changed.
    fn follow_tree(&mut self) {
        if self.analysis.game() != self.tree.position() {
            self.analysis = Analysis::new(self.tree.position().clone());
            self.board.show(self.tree.position());
        }
    }

    /// Goes to the position that `text` gives. Text that cannot be read stays in the field.
    fn open_text(&mut self, text: String, context: &mut Context) {
        let read = reader::read(&text, &self.options).map_err(|cause| cause.on_screen());
        match context.check(read) {
            Some(it) if it.game.shape() == self.shape() => {
                self.act(TreeAction::Open(it.game, it.given), context)
            }
            Some(it) => *self = Self::open(self.options, Some(it.into()), context),
            None => self.dialog = Some(Dialog::Position(text)),
        }
    }

    /// Does what a dialog asked about.
    fn accept(&mut self, dialog: Dialog, context: &mut Context) -> Transition {
        match dialog {
            Dialog::Position(text) => self.open_text(text, context),
            Dialog::Delete(..) => self.act(TreeAction::Delete, context),
            Dialog::PlayOn(PlayOn { level, side, .. }) => {
                let setup = context.second_try(self.tree.position().clone(), level, side);
                return Transition::Push(Route::Retry(setup));
            }
        }
        Transition::Stay
    }

    /// Asks against whom and as which colour to play on, unless the game is over.
    fn offer_game(&mut self, context: &mut Context) {
        let game = self.tree.position();
        if game.outcome().is_some() {
            return context.refuse(MoveError::GameOver);
        }
        self.dialog = Some(Dialog::PlayOn(PlayOn {
            level: context.choices.level(),
            side: game.turn(),
            selected: 0,
        }));
    }

    /// Deletes one move at once, and asks first about more, or before the saved tree is there to count.
    fn offer_deletion(&mut self, context: &mut Context) {
        match self.tree.deletable() {
            _ if self.early_edits.is_some() => {
                context.refuse("the saved moves are still being read")
            }
            ..2 => self.act(TreeAction::Delete, context),
            moves => self.dialog = Some(Dialog::Delete(moves, Answer::No)),
        }
    }

    /// Handles a key that has nothing to do with choosing a column.
    fn command(&mut self, command: Command, context: &mut Context) -> Transition {
        use Command as C;
        match (command, tree_action(command)) {
            (_, Some(action)) => self.act(action, context),
            (C::Back, _) if self.is_reading => self.is_reading = false,
            (C::Back, _) => return Transition::Back,
            (C::Resign, _) => self.offer_deletion(context),
            (C::Replay, _) => self.offer_game(context),
            (C::Position, _) => self.dialog = Some(Dialog::Position(String::new())),
            (C::Threats, _) => self.shows_threats = !self.shows_threats,
            (C::Hint, _) => self.is_reading = !self.is_reading,
            (C::Copy, _) => context.copy(notation::format(self.tree.position())),
            (C::Export, _) => context.send(StoreRequest::Export(self.tree.export())),
            _ => context.refuse(keys::STRAY),
        }
        Transition::Stay
    }

    /// Handles one input while no dialog is open.
    fn handle_board(&mut self, input: Input, context: &mut Context) -> Transition {
        match input {
            Input::Paste(text) => self.open_text(text, context),
            Input::Click(Target::Variation(ply, variation)) => {
                self.act(TreeAction::Choose { ply, variation }, context)
            }
            input => match self.board.handle(input, self.tree.position(), context) {
                Some(Gesture::Play(played)) => self.act(TreeAction::Play(played), context),
                Some(Gesture::Command(command)) => return self.command(command, context),
                None => {}
            },
        }
        Transition::Stay
    }

    /// Takes the saved tree, and repeats on it what has been done meanwhile.
    fn receive_tree(&mut self, saved: &Tree) {
        if let Some(edits) = self.early_edits.take() {
            self.tree = saved.clone();
            // The store repeats them too, and warns of any for which there is no room.
            edits.iter().for_each(|edit| _ = self.tree.repeat(edit));
            self.follow_tree();
        }
    }
}

/// The change to the tree that a key asks for, if it needs no question.
const fn tree_action(command: Command) -> Option<TreeAction> {
    Some(match command {
        Command::LineBack | Command::Undo => TreeAction::Back,
        Command::LineForward | Command::Redo => TreeAction::Forward,
        Command::LineStart => TreeAction::ToStart,
        Command::LineEnd => TreeAction::ToEnd,
        Command::Next => TreeAction::NextVariation,
        Command::Previous => TreeAction::PreviousVariation,
        Command::Promote => TreeAction::Promote,
        _ => return None,
    })
}

impl Handler for AnalysisScreen {
    fn handle(&mut self, input: Input, context: &mut Context) -> Transition {
        let Some(mut dialog) = self.dialog.take() else {
            return self.handle_board(input, context);
        };
        match dialog.handle(input, context) {
            Progress::Open => self.dialog = Some(dialog),
            Progress::Accepted => return self.accept(dialog, context),
            Progress::Dismissed => {}
        }
        Transition::Stay
    }

    fn help_section(&self) -> Section {
        Section::Analysis
    }

    fn has_coach_text(&self) -> bool {
        self.dialog.is_none()
    }

    fn key_hints(&self) -> Vec<KeyHint> {
        use Command as C;
        if let Some(dialog) = &self.dialog {
            return dialog.key_hints();
        }
        let (has_moves, is_variation) = (self.tree.line_length() > 0, !self.tree.is_on_main_line());
        let has_branch =
            (0..self.tree.line_length()).any(|ply| self.tree.variations(ply).nth(1).is_some());
        let can = |played| self.tree.position().check(played).is_ok();
        let offers = [
            (self.is_reading, (C::Hint, "board")),
            (can(Move::Pop(self.board.cursor())), (C::Pop, "pop")),
            (can(Move::Tie), (C::Tie, "tie")),
            (has_moves, (C::LineBack, "prev")),
            (
                self.tree.ply() < self.tree.line_length(),
                (C::LineForward, "next"),
            ),
            (has_branch, (C::Next, "variation")),
            (is_variation, (C::Promote, "main")),
            (true, (C::Position, "position")),
            (!self.is_reading, (C::Hint, "why")),
            (true, (C::Replay, "play on")),
            (has_moves, (C::Resign, "delete")),
            (has_moves, (C::Moves, "moves")),
            (true, (C::Back, "back")),
        ];
        offers.iter().filter(|it| it.0).map(|it| it.1).collect()
    }

    fn advance(&mut self, context: &mut Context) -> Transition {
        self.board.advance(context.now);
        Transition::Stay
    }

    fn wake_at(&self, now: Duration) -> Option<Duration> {
        self.board.next_frame(now)
    }

    fn coach_request(&self) -> Option<CoachRequest> {
        let urgent = self.analysis.request(&self.moves_at_cursor());
        urgent.or_else(|| self.analysis.deeper())
    }

    fn receive_coach(&mut self, reply: CoachReply) {
        self.analysis.receive(reply);
    }

    fn receive_store(&mut self, reply: &StoreReply) {
        match reply {
            StoreReply::Tree(tree) if tree.position().shape() == self.shape() => {
                self.receive_tree(tree)
            }
            StoreReply::Openings(shape, openings) if *shape == self.shape() => {
                self.openings = Arc::clone(openings)
            }
            _ => {}
        }
    }

    fn export(&self) -> Option<Export> {
        Some(self.tree.export())
    }

    fn board_input(&mut self) -> Option<&mut BoardInput> {
        self.dialog.is_none().then_some(&mut self.board)
    }

    fn takes_text(&self) -> bool {
        matches!(self.dialog, Some(Dialog::Position(_)))
    }
}
