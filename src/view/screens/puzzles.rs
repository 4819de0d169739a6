//! The puzzle screen: the board, the task, and how the attempt stands.

use ratatui::layout::{Constraint, Layout, Rect};

use crate::app::App;
use crate::app::screens::puzzles::PuzzleScreen;
use crate::coach::puzzle::{Attempt, Phase, PuzzleRun};
use crate::view::board::Scene;
use crate::view::board::layout::{self, TextAreas};
use crate::view::painter::Painter;
use crate::view::widgets::{Flow, Phrase, key_hints};

/// The panel's lines above the keys, which stay put as the report changes.
const WORDS_HEIGHT: u16 = 14;

/// Draws the puzzle, with its words in a side panel where there is room.
pub fn draw(painter: &mut Painter, area: Rect, app: &App, puzzles: &PuzzleScreen) {
    let (run, input) = (puzzles.run(), puzzles.board());
    let attempt = &run.attempt;
    let solving = attempt.phase() == Phase::Solving;
    let scene = Scene::in_play(attempt.game(), input, app.now(), solving);
    let urgent = Phrase::notice(app).or_else(|| Phrase::typed_column(input.typed()));
    match layout::draw_board(painter, area, app, scene, 0) {
        TextAreas::Beside { panel, foot } => {
            draw_panel(painter, panel, app, run);
            urgent.into_iter().for_each(|it| foot.draw(painter, it));
        }
        TextAreas::Stacked { top, foot, .. } => {
            let theme = Phrase::plain(attempt.puzzle().theme().to_string());
            let heading = [goal(painter, attempt), theme];
            Flow::new(heading, top.width).draw_centred(painter, top);
            let words = urgent.map_or_else(|| summary(app, run), |urgent| vec![urgent]);
            Flow::new(words, foot.width).draw_centred(painter, foot);
        }
    }
}

/// Draws the puzzle's details, the player's rating, the report and the keys.
fn draw_panel(painter: &mut Painter, area: Rect, app: &App, run: &PuzzleRun) {
    let (attempt, progress) = (&run.attempt, app.progress());
    let line = |phrase| Flow::new([phrase], area.width);
    let plain = |words| line(Phrase::plain(words));
    let words = line(Phrase::bold(run.title()))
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
