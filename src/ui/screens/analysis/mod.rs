//! The analysis board: moves for both sides in a saved tree, with the coach at work on the position.

mod dialog;
mod tables;

use std::sync::Arc;
use std::time::Duration;

use crate::coach::{Analysis, CoachReply, CoachRequest, Remark, tactics};
use crate::notation::reader::{self, Export, Options};
use crate::rules::{Game, Move, MoveError, Shape};
use crate::session::{Edit, Tree, TreeAction};
use crate::store::{OpeningResults, StoreReply, StoreRequest};
use crate::ui::board::{BoardInput, Gesture, Scene};
use crate::ui::keys::{self, KeyRow, Keys};
use crate::ui::widgets::{Panel, Phrase, Rank};
use crate::ui::{Context, Input, Route, Screen, Target, Transition, View};
use dialog::Dialog;

/// What a key asks for.
#[derive(Clone, Copy)]
enum Intent {
    Act(&'static TreeAction),
    Delete,
    GoTo,
    Explain,
    Threats,
    PlayOn,
    Leave,
}

/// The tree of one board, and what is known of the position on show.
pub struct AnalysisScreen {
    /// The moves, and the position on show.
    pub tree: Tree,
    /// The edits so far, while the saved tree is on its way. They are repeated on it when it comes.
    early_edits: Option<Vec<Edit>>,
    analysis: Analysis,
    openings: Arc<OpeningResults>,
    board: BoardInput,
    dialog: Option<Dialog>,
    /// How typed and pasted positions are read.
    options: Options,
    shows_threats: bool,
    /// Whether the coach's words take the room of the tables.
    is_reading: bool,
}

impl AnalysisScreen {
    /// Opens the tree at `start`, or else that of the options' usual board where it was left.
    pub fn open(options: Options, start: Option<Export>, context: &mut Context) -> Self {
        let shape = start.as_ref().map_or(options.usual, |it| it.game.shape());
        context.send(StoreRequest::ReadTree(shape));
        context.send(StoreRequest::ReadOpenings(shape));
        let mut screen = Self {
            tree: Tree::new(shape),
            early_edits: Some(Vec::new()),
            analysis: Analysis::new(Game::new(shape)),
            openings: Arc::default(),
            board: BoardInput::new(shape, context),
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

    /// The board that the tree is of.
    const fn shape(&self) -> Shape {
        self.tree.position().shape()
    }

    /// The legal moves under the cursor, which the coach explains.
    fn moves_at_cursor(&self) -> Vec<Move> {
        tactics::moves_at(self.tree.position(), self.board.cursor)
    }

    /// Its keys, beside the board's.
    fn table(&self) -> Keys<Intent> {
        use TreeAction::*;
        let has_branch =
            (0..self.tree.line_length()).any(|ply| self.tree.variations(ply).nth(1).is_some());
        Keys::new()
            .key(keys::LINE_BACK, Intent::Act(&Back))
            .and(keys::LINE_ON, Intent::Act(&Forward))
            .shown_if(self.tree.line_length() > 0, "step")
            .also(keys::UNDO, Intent::Act(&Back))
            .also(keys::REDO, Intent::Act(&Forward))
            .key(keys::HINT, Intent::Explain)
            .help("give all the room to the coach's words")
            .shown(if self.is_reading { "moves" } else { "why" })
            .key(keys::LINE_START, Intent::Act(&ToStart))
            .and(keys::LINE_END, Intent::Act(&ToEnd))
            .key(keys::NEXT, Intent::Act(&NextVariation))
            .help("to another variation")
            .shown_if(has_branch, "variation")
            .when(!self.shape().has_pops(), |it| {
                it.also(keys::UP, Intent::Act(&PreviousVariation))
            })
            .key(keys::PROMOTE, Intent::Act(&Promote))
            .key(keys::DELETE, Intent::Delete)
            .offer(keys::GO_TO, Intent::GoTo)
            .key(keys::PLAY_ON, Intent::PlayOn)
            .key(keys::THREATS, Intent::Threats)
            .offer(keys::BACK, Intent::Leave)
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
        if self.analysis.game != *self.tree.position() {
            self.analysis = Analysis::new(self.tree.position().clone());
            self.board.show(self.tree.position());
        }
    }

    /// Goes to the position that `text` gives. Text that cannot be read stays in the field.
    fn open_text(&mut self, text: String, context: &mut Context) {
        match context.check(reader::read(&text, &self.options).map_err(|cause| cause.on_screen())) {
            Some(it) if it.game.shape() == self.shape() => {
                self.act(TreeAction::Open(it.game, it.given), context)
            }
            Some(it) => *self = Self::open(self.options, Some(it.into()), context),
            None => self.dialog = Some(Dialog::Position(text)),
        }
    }

    /// Handles one input in `dialog`, which stays open unless that answers it.
    fn handle_dialog(
        &mut self,
        mut dialog: Dialog,
        input: Input,
        context: &mut Context,
    ) -> Transition {
        match (dialog.handle(input, context), dialog) {
            (None, dialog) => self.dialog = Some(dialog),
            (Some(false), _) => {}
            (Some(true), Dialog::Position(text)) => self.open_text(text, context),
            (Some(true), Dialog::Delete(..)) => self.act(TreeAction::Delete, context),
            (Some(true), Dialog::PlayOn(_, level, side)) => {
                let setup = context.second_try(self.tree.position().clone(), level, side);
                return Transition::Push(Route::SecondTry(setup));
            }
        }
        Transition::Stay
    }

    /// Does what a key asks for. One move is deleted at once, and more only after a question.
    fn carry_out(&mut self, intent: Intent, context: &mut Context) -> Transition {
        let game = self.tree.position();
        match intent {
            Intent::Act(action) => self.act(action.clone(), context),
            Intent::Delete if self.early_edits.is_some() => {
                context.refuse("the saved moves are still being read")
            }
            Intent::Delete if self.tree.deletable() < 2 => self.act(TreeAction::Delete, context),
            Intent::Delete => self.dialog = Some(Dialog::delete(self.tree.deletable())),
            Intent::GoTo => self.dialog = Some(Dialog::Position(String::new())),
            Intent::PlayOn if game.outcome().is_some() => context.refuse(MoveError::GameOver),
            Intent::PlayOn => {
                self.dialog = Some(Dialog::play_on(context.choices.settings.level, game.turn()))
            }
            Intent::Threats => self.shows_threats ^= true,
            Intent::Leave if !self.is_reading => return Transition::Back,
            Intent::Explain | Intent::Leave => self.is_reading ^= true,
        }
        Transition::Stay
    }

    /// The explanation for each move under the cursor. Its cells are marked on `scene`.
    fn words(&self, scene: &mut Scene) -> String {
        let game = self.tree.position();
        let (column, moves) = (self.board.cursor, self.moves_at_cursor());
        let remarks = Vec::from_iter(moves.iter().filter_map(|&it| self.analysis.explanation(it)));
        let text = Vec::from_iter(remarks.iter().map(|it| it.text.as_str())).join(" ");
        let cells = remarks.into_iter().flat_map(|it| it.cells).collect();
        match text.is_empty() {
            _ if game.outcome().is_some() => {
                format!("{} Press [ to step back.", self.analysis.turn())
            }
            true if moves.is_empty() => format!("Column {column} is full."),
            true => format!("Looking at column {column}."),
            false => scene.point_at(&Remark { text, cells }),
        }
    }
}

impl Screen for AnalysisScreen {
    fn handle(&mut self, input: Input, context: &mut Context) -> Transition {
        match (self.dialog.take(), input) {
            (Some(dialog), input) => return self.handle_dialog(dialog, input, context),
            (None, Input::Paste(text)) => self.open_text(text, context),
            (None, Input::Click(Target::Variation(ply, variation))) => {
                self.act(TreeAction::Choose { ply, variation }, context)
            }
            (None, input) => {
                let game = self.tree.position();
                match self.board.handle(&input, game, &self.table(), context) {
                    Some(Gesture::Play(played)) => self.act(TreeAction::Play(played), context),
                    Some(Gesture::Intent(intent)) => return self.carry_out(intent, context),
                    None => {}
                }
            }
        }
        Transition::Stay
    }

    fn keys(&self, _: &Context) -> Vec<KeyRow> {
        let own = || BoardInput::rows(self.tree.position(), self.table());
        self.dialog.as_ref().map_or_else(own, Dialog::rows)
    }

    fn view<'a>(&'a self, context: &'a Context) -> View<'a> {
        let (game, analysis) = (self.tree.position(), &self.analysis);
        let to_move = game.outcome().is_none() && self.dialog.is_none();
        let mut scene = Scene::in_play(game, &self.board, context.now, to_move);
        if let Some(dialog) = &self.dialog {
            return View::new(scene, dialog.panel(context));
        }
        scene.evaluation = Some(analysis.evaluation.clone()).filter(|_| game.outcome().is_none());
        let threats = scene.mark_threats(self.shows_threats && game.outcome().is_none());
        let is_main = self.tree.is_on_main_line();
        let kind = if is_main { "Analysis" } else { "Variation" };
        let title = format!("{}: {}", kind, analysis.turn());
        let typed = Some(self.board.prompt()).filter(|it| !it.is_empty());
        let status = typed.or(context.notice.clone()).map(Phrase::bold);
        let best_line = analysis.best_line(if self.is_reading { usize::MAX } else { 7 });
        let panel = Panel::new()
            .phrases(Rank::Main, [Phrase::bold(title)])
            .tight()
            .phrases(Rank::Urgent, status)
            .tight()
            .phrases(Rank::Detail, analysis.progress().map(Phrase::dim))
            .when(!self.is_reading, |it| {
                it.lines(Rank::Main, context.window.1 / 6, |room| {
                    tables::moves(&self.tree, room, context.window.1 / 6)
                })
                .lines(Rank::Detail, 5, |room| {
                    tables::opening(analysis, &self.openings, self.board.cursor, room)
                })
            })
            .prose(Rank::Main, self.words(&mut scene))
            .prose(Rank::Detail, best_line.unwrap_or_default());
        View::new(scene, panel.prose(Rank::Extra, threats))
    }

    fn help_section(&self) -> &'static str {
        "The analysis board"
    }

    fn wake_at(&self, now: Duration) -> Option<Duration> {
        self.board.next_frame(now)
    }

    fn coach_request(&self) -> Option<CoachRequest> {
        let at_cursor = self.analysis.request(&self.moves_at_cursor());
        at_cursor.or_else(|| self.analysis.deeper())
    }

    fn receive_coach(&mut self, reply: CoachReply) {
        self.analysis.receive(reply);
    }

    /// Takes the saved tree, and repeats on it what has been done meanwhile.
    fn receive_store(&mut self, reply: &StoreReply) {
        match reply {
            StoreReply::Tree(saved)
                if saved.position().shape() == self.shape() && self.early_edits.is_some() =>
            {
                self.tree = (**saved).clone();
                // The store repeats them too, and warns of any for which there is no room.
                for edit in self.early_edits.take().unwrap_or_default() {
                    let _ = self.tree.repeat(&edit);
                }
                self.follow_tree();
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
        Some(&mut self.board)
    }

    fn takes_text(&self, _: &Context) -> bool {
        matches!(self.dialog, Some(Dialog::Position(..)))
    }
}
