//! The puzzle screen: the board, the task, and how the attempt stands.

use ratatui::layout::Rect;

use crate::app::App;
use crate::app::screens::puzzles::PuzzleScreen;
use crate::coach::puzzle::{Attempt, Phase, PuzzleRun};
use crate::view::board::Scene;
use crate::view::board::layout::{self, TextAreas};
use crate::view::painter::Painter;
use crate::view::widgets::{Flow, Phrase, key_hints, prose};

/// The panel's lines above the keys, which stay put as the report changes.
const WORDS_HEIGHT: u16 = 14;

/// Draws the puzzle, with its words in a side panel where there is room.
pub fn draw(painter: &mut Painter, area: Rect, app: &App, puzzles: &PuzzleScreen) {
    let (run, input) = (puzzles.run(), puzzles.board());
    let attempt = &run.attempt;
    let remark = attempt.remark().map(|remark| remark.text.as_str());
    let words = remark.map(|_| coach_text(app, run).join(" "));
    let words = words.map(|it| Phrase::plain(prose::shortened(&it, (area.width, area.height / 3))));
    let lines = Flow::new(words.clone(), area.width).height();
    let urgent = Phrase::notice(app).or_else(|| Phrase::typed_column(input.typed()));
    match layout::draw_board(painter, area, app, scene(app, puzzles), lines) {
        TextAreas::Beside {
            panel,
            large_panel,
            foot,
        } => {
            match remark {
                Some(text) => draw_remark(painter, large_panel, app, run, text),
                None => draw_panel(painter, panel, app, run),
            }
            urgent.into_iter().for_each(|it| foot.draw(painter, it));
        }
        TextAreas::Stacked { top, foot, .. } => {
            let heading = heading(painter, run, top.width);
            Flow::new(heading, top.width).draw_centred(painter, top);
            let words = urgent
                .or(words)
                .map_or_else(|| summary(app, run), |it| vec![it]);
            Flow::new(words, foot.width).draw_centred(painter, foot);
        }
    }
}

/// The report, and what the coach says of it.
pub fn coach_text(app: &App, run: &PuzzleRun) -> Vec<String> {
    let remark = run.attempt.remark().map(|it| it.text.clone());
    [sentence(app, run)].into_iter().chain(remark).collect()
}

/// The position, with a shown solution's discs numbered and the cells that the coach speaks of.
fn scene<'a>(app: &App, puzzles: &'a PuzzleScreen) -> Scene<'a> {
    let attempt = &puzzles.run().attempt;
    let solving = attempt.phase() == Phase::Solving;
    let mut scene = Scene::in_play(attempt.game(), puzzles.board(), app.now(), solving);
    if matches!(attempt.phase(), Phase::Showing | Phase::Shown) {
        scene.number_moves_after(attempt.puzzle().start().ply());
    }
    if let Some(remark) = attempt.remark() {
        scene.point_at(&remark.cells);
    }
    scene
}

/// The report with a full stop, which the list of a solution's moves lacks.
fn sentence(app: &App, run: &PuzzleRun) -> String {
    format!("{}.", run.report(app.progress()).trim_end_matches('.'))
}

/// The task and the motifs that may be told, or only the main one if that is all that fits `width`.
fn heading(painter: &Painter, run: &PuzzleRun, width: u16) -> Vec<Phrase> {
    let line = |motifs: Option<&str>| {
        let motifs = motifs.map(|it| Phrase::plain(it.to_owned()));
        Vec::from_iter([goal(painter, &run.attempt)].into_iter().chain(motifs))
    };
    let motifs = run.motifs();
    match Flow::new(line(motifs.as_deref()), width).height() {
        ..=1 => line(motifs.as_deref()),
        _ => line(motifs.as_deref().and_then(|it| it.split(',').next())),
    }
}

/// Draws the task, the report, the coach's `text` and the keys, with no room for the details.
fn draw_remark(painter: &mut Painter, area: Rect, app: &App, run: &PuzzleRun, text: &str) {
    let motifs = run.motifs().map(|it| Phrase::plain(format!("Motif: {it}")));
    let goal =
        Flow::new([goal(painter, &run.attempt)], area.width).then(Flow::new(motifs, area.width));
    let room = (
        area.width,
        area.height.saturating_sub(key_hints::LIST_HEIGHT),
    );
    let words = prose::paragraphs(goal, &[run.report(app.progress()), text.to_owned()], room);
    let height = room.1.min(words.height() + 1);
    key_hints::draw_panel(painter, area, app, words, height);
}

/// Draws the puzzle's details, the player's rating, the report and the keys.
fn draw_panel(painter: &mut Painter, area: Rect, app: &App, run: &PuzzleRun) {
    let (attempt, progress) = (&run.attempt, app.progress());
    let line = |phrase| Flow::new([phrase], area.width);
    let plain = |words| line(Phrase::plain(words));
    let rated = attempt.puzzle().rating().map(|it| format!("Rated {it}"));
    let motifs = run.motifs().map(|it| format!("Motif: {it}"));
    let details = rated.into_iter().chain(motifs).map(plain);
    let [standing, tally] = run.standing(progress);
    let words = details
        .fold(line(Phrase::bold(run.title())), Flow::then)
        .then_blank()
        .then(plain(standing))
        .then(plain(tally))
        .then_blank()
        .then(line(goal(painter, attempt)))
        .then_blank()
        .then(plain(run.report(progress)));
    key_hints::draw_panel(painter, area, app, words, WORDS_HEIGHT);
}

/// The task, in the player's colour.
fn goal(painter: &Painter, attempt: &Attempt) -> Phrase {
    Phrase::banner(
        painter,
        &attempt.goal().to_string(),
        Some(attempt.puzzle().start().turn()),
    )
}

/// The report, and after a short one, whichever rating is of interest.
fn summary(app: &App, run: &PuzzleRun) -> Vec<Phrase> {
    let attempt = &run.attempt;
    let puzzle = attempt.puzzle();
    let rating = match attempt.phase() {
        Phase::Solving if attempt.game() == puzzle.start() => puzzle
            .rating()
            .map(|it| format!("{}, rated {it}.", run.title())),
        Phase::Solved => Some(format!("{}.", run.standing(app.progress())[0])),
        _ => None,
    };
    let sentences = [run.report(app.progress())].into_iter().chain(rating);
    sentences.map(Phrase::plain).collect()
}
