//! The list of lessons.

use crate::app::context::Context;
use crate::app::event::Input;
use crate::app::keys::{self, KeyHint};
use crate::app::navigation::{Handler, Route, Transition};
use crate::app::popups::Section;
use crate::app::{Command, selection};
use crate::coach::lesson::Lesson;

/// The lesson that Enter opens.
#[derive(Clone, Debug, Default)]
pub struct LessonList {
    selected: usize,
    /// How many lessons were done when it was last on show.
    done: usize,
}

impl LessonList {
    /// The index of the selected lesson.
    pub const fn selected(&self) -> usize {
        self.selected
    }
}

impl Handler for LessonList {
    fn handle(&mut self, input: Input, context: &mut Context) -> Transition {
        let moved = selection::moved(&input, self.selected, Lesson::all().len());
        self.selected = moved.unwrap_or(self.selected);
        match (input, moved) {
            (Input::Command(Command::Enter | Command::Space), _) | (Input::Click(_), Some(_)) => {
                let route = Lesson::all().get(self.selected).map(Route::Lesson);
                return route.map_or(Transition::Stay, Transition::Push);
            }
            (Input::Command(Command::Back), _) => return Transition::Back,
            (Input::Hover(_), _) | (_, Some(_)) => {}
            (_, None) => context.refuse(keys::STRAY),
        }
        Transition::Stay
    }

    fn help_section(&self) -> Section {
        Section::Lesson
    }

    fn key_hints(&self) -> Vec<KeyHint> {
        use Command as C;
        let (open, back) = ((C::Enter, "open"), (C::Back, "back"));
        vec![open, back, (C::Previous, "move")]
    }

    /// Selects the first lesson that is not done, as it opens and whenever another has been done.
    fn advance(&mut self, context: &mut Context) -> Transition {
        if self.done != context.lessons.done() {
            self.done = context.lessons.done();
            self.selected = context
                .lessons
                .next_lesson()
                .map_or(0, |it| it.number() - 1);
        }
        Transition::Stay
    }
}
