//! The list of lessons, each with how far it is done, beside the selected one's example.

use crate::learn::{Lesson, LessonRun};
use crate::ui::board::Scene;
use crate::ui::keys::{self, KeyRow};
use crate::ui::widgets::{Edit, Field, Form, Panel, Phrase, Rank, Value};
use crate::ui::{Context, Input, Screen, Transition, View};

/// The selected lesson, by its place in the syllabus.
pub struct LessonList {
    form: Form<usize>,
    /// How many lessons were done when the selection last moved by itself.
    done: usize,
}

impl LessonList {
    /// Opens on the first lesson that is not done, or else on the drill.
    pub fn open(context: &Context) -> Self {
        let progress = &context.learner.lessons;
        let next = progress.next_lesson();
        Self {
            form: Form::new(next.map_or(Lesson::all().len(), |it| it.number() - 1)),
            done: progress.done(),
        }
    }

    /// The selected lesson.
    fn lesson(&self) -> &'static Lesson {
        let listed = Lesson::listed().nth(self.form.selected());
        listed.unwrap_or(&Lesson::all()[0])
    }
}

impl Screen for LessonList {
    fn handle(&mut self, input: Input, context: &mut Context) -> Transition {
        match self.form.handle(input, &fields(context), context) {
            Some(Edit::Accept | Edit::ClickBoard) => {
                return Transition::course(LessonRun::new(self.lesson(), &context.learner));
            }
            Some(Edit::Leave) => return Transition::Back,
            Some(_) => context.refuse(keys::STRAY),
            None => {}
        }
        Transition::Stay
    }

    fn keys(&self, context: &Context) -> Vec<KeyRow> {
        self.form.rows(&fields(context), "open", Some("back"))
    }

    fn view<'a>(&'a self, context: &'a Context) -> View<'a> {
        let mut scene = Scene::picture(&self.lesson().example);
        let idea = scene.point_at(&self.lesson().idea.remark());
        let panel = Panel::titled("Lessons")
            .tight()
            .phrases(Rank::Detail, [Phrase::dim(context.learner.lessons.tally())]);
        let panel = self.form.add_to(panel, fields(context), context);
        let panel = panel.when(context.window.1 >= 30, |it| it.prose(Rank::Main, idea));
        View::new(scene, panel)
    }

    fn help_section(&self) -> &'static str {
        "Lessons and puzzles"
    }

    /// Moves on whenever another lesson has been done.
    fn advance(&mut self, context: &mut Context) -> Transition {
        if self.done != context.learner.lessons.done() {
            *self = Self::open(context);
        }
        Transition::Stay
    }
}

/// Every lesson, with a tick if it is done, or else how many of its exercises are.
fn fields(context: &Context) -> Vec<Field<usize>> {
    let field = |(index, lesson): (usize, &Lesson)| {
        let note = context.learner.lessons.label(lesson, "✓");
        Field::new(index, &lesson.title, Value::Button(note), "")
    };
    Lesson::listed().enumerate().map(field).collect()
}
