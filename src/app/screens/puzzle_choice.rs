//! The screen on which puzzles are chosen by motif, length or id.

use crate::app::context::Context;
use crate::app::event::Input;
use crate::app::keys::KeyHint;
use crate::app::navigation::{Handler, Route, Transition};
use crate::app::popups::Section;
use crate::app::{Command, Step, Target};
use crate::coach::puzzle::{Filter, Puzzle, PuzzleId, PuzzleMotif, PuzzleRun};

/// One line of the screen.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Field {
    #[default]
    Motif,
    Length,
    Id,
}

impl Field {
    /// The lines from top to bottom.
    pub const ALL: &[Self] = &[Self::Motif, Self::Length, Self::Id];
}

/// What has been chosen so far.
#[derive(Clone, Debug, Default)]
pub struct PuzzleChoice {
    pub selected: Field,
    /// The motif and the length, which some puzzle always has together.
    pub filter: Filter,
    /// The id, as far as it has been typed.
    pub typed: String,
}

impl PuzzleChoice {
    /// Steps the selected value one way. A length that the new motif lacks is dropped.
    fn change(&mut self, step: Step, context: &mut Context) {
        let old = self.filter;
        let has = |motif, length| {
            Filter {
                motif,
                length,
                id: None,
            }
            .puzzles()
            .next()
            .is_some()
        };
        match self.selected {
            Field::Motif => {
                let motifs = [None].into_iter().chain(PuzzleMotif::ALL.map(Some));
                let motif = step.among(&motifs.collect::<Vec<_>>(), old.motif);
                self.filter.motif = motif;
                self.filter.length = old.length.filter(|_| has(motif, old.length));
            }
            Field::Length if old.motif == Some(PuzzleMotif::Defence) => {
                context.refuse("a defence has no length");
            }
            Field::Length => {
                let lengths = [None].into_iter().chain(Puzzle::LENGTHS.map(Some));
                let lengths: Vec<_> = lengths.filter(|&it| has(old.motif, it)).collect();
                self.filter.length = step.among(&lengths, old.length);
            }
            Field::Id => context.refuse("type the id, or paste it"),
        }
    }

    /// Makes `typed` the id, or says why it cannot be the start of one.
    fn set_id(&mut self, typed: String, context: &mut Context) {
        match PuzzleId::check_start(&typed) {
            Ok(()) => (self.typed, self.selected) = (typed, Field::Id),
            Err(cause) => context.refuse(cause),
        }
    }

    /// Opens the puzzle with the typed id while that is selected, and otherwise those of the filter.
    fn start(&self, context: &mut Context) -> Option<Route> {
        let mut filter = self.filter;
        if self.selected == Field::Id {
            filter = Filter::default();
            filter.id = Some(context.check(PuzzleId::read(&self.typed))?);
        }
        let run = PuzzleRun::chosen(filter, context.day, &context.progress);
        let run = context.check(run.ok_or_else(|| filter.refusal()))?;
        Some(Route::Puzzles(Box::new(run)))
    }
}

impl Handler for PuzzleChoice {
    fn handle(&mut self, input: Input, context: &mut Context) -> Transition {
        use Command as C;
        if let Input::Click(Target::Entry(index) | Target::Arrow(index, _)) = input {
            self.selected = Field::ALL.get(index).copied().unwrap_or_default();
        }
        let select = |step: Step| step.among(Field::ALL, self.selected);
        match input {
            Input::Command(C::Back) => return Transition::Back,
            Input::Command(C::Enter | C::Space) => {
                return self
                    .start(context)
                    .map_or(Transition::Stay, Transition::Push);
            }
            Input::Command(C::Previous) => self.selected = select(Step::Back),
            Input::Command(C::Down | C::Next) => self.selected = select(Step::Forward),
            Input::Click(Target::Arrow(_, step)) => self.change(step, context),
            Input::Command(C::Left) => self.change(Step::Back, context),
            Input::Command(C::Right) | Input::Click(_) => self.change(Step::Forward, context),
            Input::Command(C::Erase) if self.takes_text() => _ = self.typed.pop(),
            Input::Char(key) if self.takes_text() => {
                self.set_id(format!("{}{key}", self.typed), context);
            }
            Input::Paste(text) => self.set_id(text.trim().to_owned(), context),
            Input::Hover(_) => {}
            _ => context.refuse("use the arrow keys; Enter starts"),
        }
        Transition::Stay
    }

    fn help_section(&self) -> Section {
        Section::Puzzle
    }

    fn key_hints(&self) -> Vec<KeyHint> {
        use Command as C;
        let mut hints = vec![(C::Back, "back"), (C::Enter, "start")];
        hints.extend((!self.takes_text()).then_some((C::Right, "change")));
        hints.push((C::Previous, "move"));
        hints
    }

    fn takes_text(&self) -> bool {
        self.selected == Field::Id
    }
}
