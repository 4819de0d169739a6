//! The puzzle screen: the board, the task, and how the attempt stands.

use ratatui::layout::{Constraint, Layout, Rect};
use ratatui::style::Style;

use super::board::Scene;
use super::phrase::Flow;
use super::stage::{self, Stage};
use super::{Painter, Phrase, key_hints, status};
use crate::app::{App, Puzzles};
use crate::coach::puzzle::{Attempt, Phase, PuzzleRun};

/// The panel's lines above the keys, which stay put as the report changes.
const WORDS_HEIGHT: u16 = 14;

/// Draws the puzzle, with its words in a side panel where there is room.
pub fn draw(painter: &mut Painter, area: Rect, app: &App, puzzles: &Puzzles) {
    let (run, hand) = (puzzles.run(), puzzles.hand());
    let attempt = &run.attempt;
    let solving = attempt.phase() == Phase::Solving;
    let scene = Scene::in_play(attempt.game(), hand, app.now(), solving);
    let urgent = status::notice(app).or_else(|| status::typed(hand.typed()));
    match stage::set(painter, area, app, scene, 0) {
        Stage::Beside { panel, foot } => {
            draw_panel(painter, panel, app, run);
            urgent.into_iter().for_each(|it| foot.draw(painter, it));
        }
        Stage::Stacked { top, foot, .. } => {
            let theme = Phrase::plain(attempt.puzzle().theme().to_string());
            let heading = [goal(painter, attempt), theme];
            Flow::new(heading, top.width).draw_centred(painter, top);
            let words = urgent.map_or_else(|| summary(app, run), |urgent| vec![urgent]);
            Flow::new(words, foot.width).draw_centred(painter, foot);
        }
    }
}

/// Draws the puzzle's particulars, the player's standing, the report and the keys.
fn draw_panel(painter: &mut Painter, area: Rect, app: &App, run: &PuzzleRun) {
    let (attempt, progress) = (&run.attempt, app.progress());
    let line = |phrase| Flow::new([phrase], area.width);
    let plain = |words| line(Phrase::plain(words));
    let words = line(Phrase::styled(run.title(), Style::new().bold()))
        .then(plain(format!("Theme: {}", attempt.puzzle().theme())))
        .then(plain(format!("Rated {}", attempt.puzzle().rating())))
        .then_blank()
        .then(plain(format!("Your rating: {}", progress.rating())))
        .then(plain(progress.tally()))
        .then_blank()
        .then(line(goal(painter, attempt)))
        .then_blank()
        .then(plain(attempt.report()));
    let layout = Layout::vertical([Constraint::Length(WORDS_HEIGHT), Constraint::Fill(1)]);
    let [above, below] = layout.areas(area);
    words.draw(painter, above);
    key_hints::draw_list(painter, below, app);
}

/// The task, in the player's colour.
fn goal(painter: &Painter, attempt: &Attempt) -> Phrase {
    let style = painter.banner(attempt.puzzle().start().turn());
    Phrase::styled(format!(" {} ", attempt.goal()), style)
}

/// The report, and after a short one, whichever rating is of interest.
fn summary(app: &App, run: &PuzzleRun) -> Vec<Phrase> {
    let attempt = &run.attempt;
    let puzzle = attempt.puzzle();
    let rating = match attempt.phase() {
        Phase::Solving if attempt.game() == puzzle.start() => {
            Some(format!("{}, rated {}.", run.title(), puzzle.rating()))
        }
        Phase::Solved => Some(format!("Your rating: {}.", app.progress().rating())),
        _ => None,
    };
    let sentences = [attempt.report()].into_iter().chain(rating);
    sentences.map(Phrase::plain).collect()
}
