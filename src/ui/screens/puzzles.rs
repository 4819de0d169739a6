//! The two ways into puzzles that need a screen: the choice of a kind, and the wait for the player's mistakes.

use crate::learn::{Course, Filter, Puzzle, PuzzleMotif, PuzzleRun};
use crate::rules::{Game, Shape};
use crate::store::{StoreReply, StoreRequest};
use crate::ui::board::Scene;
use crate::ui::keys::{self, KeyRow, Keys};
use crate::ui::widgets::{Edit, Field, Form, Panel, Rank, Value};
use crate::ui::{Context, Input, Refresh, Route, Screen, Step, Transition, View};

/// What is said while there is no mistake to set.
const NO_MISTAKE: &str = "No mistake has been found yet. Your finished games are judged in the background, and each move that gave away a win or a tie becomes a puzzle here.";

/// One line of the choice.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
enum Item {
    #[default]
    Idea,
    Length,
    Daily,
}

/// What has been chosen so far. Some puzzle always has that idea and that length together.
#[derive(Default)]
pub struct PuzzleChoice {
    form: Form<Item>,
    filter: Filter,
}

impl PuzzleChoice {
    /// The form from top to bottom.
    fn fields(&self) -> [Field<Item>; 3] {
        let Filter { motif, length, .. } = self.filter;
        let choice = |value: Option<String>| Value::Choice(value.unwrap_or("any".to_owned()));
        let meaning = motif.map_or("The idea is kept secret until the end.", describe);
        let about = format!("{meaning} {} puzzles.", self.filter.puzzles().count());
        let idea = choice(motif.map(|it| it.to_string()));
        let length = choice(length.map(|discs| format!("win in {discs}")));
        let daily = "The same one for everybody today.";
        [
            Field::new(Item::Idea, "Idea", idea, &about),
            Field::new(Item::Length, "Length", length, about),
            Field::button(Item::Daily, "Puzzle of the day", daily),
        ]
    }

    /// Steps the selected value one way. A length that the new idea lacks is dropped.
    fn step(&mut self, step: Step, context: &mut Context) {
        let old = self.filter;
        let exists = |filter: Filter| filter.puzzles().next().is_some();
        if self.form.selected() == Item::Idea {
            let motifs = Vec::from_iter([None].into_iter().chain(PuzzleMotif::ALL.map(Some)));
            self.filter.motif = step.among(&motifs, old.motif);
            self.filter.length = old.length.filter(|_| exists(self.filter));
        } else if old.motif == Some(PuzzleMotif::Defence) {
            context.refuse("a defence has no length");
        } else {
            let all = [None].into_iter().chain(Puzzle::LENGTHS.map(Some));
            let lengths = all.filter(|&length| exists(Filter { length, ..old }));
            self.filter.length = step.among(&Vec::from_iter(lengths), old.length);
        }
    }

    /// The puzzles that Enter would open.
    fn run(&self, context: &Context) -> Option<PuzzleRun> {
        match self.form.selected() {
            Item::Daily => Some(PuzzleRun::at(Puzzle::of_the_day(context.learner.today))),
            Item::Idea | Item::Length => PuzzleRun::chosen(self.filter, &context.learner),
        }
    }
}

impl Screen for PuzzleChoice {
    fn handle(&mut self, input: Input, context: &mut Context) -> Transition {
        match self.form.handle(input, &self.fields(), context) {
            // They take the place of the puzzles beneath this screen too.
            Some(Edit::Accept | Edit::ClickBoard) => {
                let route = self.run(context).map(Route::course);
                return route.map_or(Transition::Stay, |it| Transition::Swap(2, it));
            }
            Some(Edit::Leave) => return Transition::Back,
            Some(Edit::Step(step)) => self.step(step, context),
            Some(_) => context.refuse(keys::STRAY),
            None => {}
        }
        Transition::Stay
    }

    fn keys(&self, _: &Context) -> Vec<KeyRow> {
        self.form.rows(&self.fields(), "start", Some("back"))
    }

    fn view<'a>(&'a self, context: &'a Context) -> View<'a> {
        let (run, empty) = (self.run(context), Game::new(Shape::STANDARD));
        let first = run.as_ref().and_then(Course::attempt);
        let scene = Scene::still(first.map_or(&empty, |it| &it.game));
        let title = Panel::titled("Choose puzzles");
        let fields = self.fields().into();
        View::new(scene, self.form.add_to(title, fields, context))
    }

    fn help_section(&self) -> &'static str {
        "Lessons and puzzles"
    }
}

/// What the puzzles with an idea ask for.
const fn describe(motif: PuzzleMotif) -> &'static str {
    match motif {
        PuzzleMotif::DoubleThreat => "Threaten to win in two columns at once.",
        PuzzleMotif::StackedThreats => "Stack two threats: a block of the lower opens the upper.",
        PuzzleMotif::ForcingLine => "Threaten to win with every move.",
        PuzzleMotif::QuietMove => "Start with a move that neither blocks nor threatens.",
        PuzzleMotif::Zugzwang => "Leave the other side no safe move.",
        PuzzleMotif::OddThreat => "Win by a threat in row 3 or 5, once the safe moves run out.",
        PuzzleMotif::EvenThreat => "Win by a threat in row 2, 4 or 6, once the safe moves run out.",
        PuzzleMotif::Defence => "Find the one move that does not lose.",
    }
}

/// Asks the store for the player's mistakes, and again whenever more games have been judged.
#[derive(Default)]
pub struct MistakeList {
    refresh: Refresh,
    /// The last answer, until it is taken.
    arrived: Option<Vec<Puzzle>>,
}

impl MistakeList {
    /// Notes an answer, or that there may be more to ask for.
    pub fn receive(&mut self, reply: &StoreReply) {
        match reply {
            StoreReply::Judged => self.refresh.invalidate(),
            StoreReply::Mistakes(mistakes) if self.refresh.answered() => {
                self.arrived = Some(Puzzle::of_mistakes(mistakes))
            }
            _ => {}
        }
    }

    /// Asks if there is need, and gives any answer that has come, once.
    pub fn poll(&mut self, context: &mut Context) -> Option<Vec<Puzzle>> {
        self.refresh.ask(StoreRequest::ListMistakes, context);
        self.arrived.take()
    }
}

/// The wait for the player's mistakes, which lasts for as long as none is known.
#[derive(Default)]
pub struct MistakesScreen {
    list: MistakeList,
    /// Whether the store has answered that there are none so far.
    has_none: bool,
}

impl MistakesScreen {
    /// Its one key.
    fn table() -> Keys<()> {
        Keys::new().offer(keys::BACK, ()).also(keys::ENTER, ())
    }
}

impl Screen for MistakesScreen {
    fn handle(&mut self, input: Input, context: &mut Context) -> Transition {
        let pressed = Self::table().press(&input, context);
        pressed.map_or(Transition::Stay, |()| Transition::Back)
    }

    fn keys(&self, _: &Context) -> Vec<KeyRow> {
        Self::table().rows
    }

    fn view<'a>(&'a self, context: &'a Context) -> View<'a> {
        let words = match self.has_none {
            true => NO_MISTAKE,
            false => "Reading your games...",
        };
        let panel = Panel::titled("Your mistakes").prose(Rank::Main, words);
        let scene = Scene::still(&Game::new(Shape::STANDARD));
        View::new(scene, panel.notice(context))
    }

    fn help_section(&self) -> &'static str {
        "Lessons and puzzles"
    }

    fn advance(&mut self, context: &mut Context) -> Transition {
        let Some(mistakes) = self.list.poll(context) else {
            return Transition::Stay;
        };
        self.has_none = true;
        let route = PuzzleRun::of_mistakes(mistakes, None, &context.learner).map(Route::course);
        route.map_or(Transition::Stay, |it| Transition::Swap(1, it))
    }

    fn receive_store(&mut self, reply: &StoreReply) {
        self.list.receive(reply);
    }
}
