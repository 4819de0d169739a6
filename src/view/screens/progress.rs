//! The screen of the player's progress: the fullest form of the report that fits, and the suggestion.

use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Rect};

use crate::app::screens::progress::ProgressScreen;
use crate::app::{App, Command};
use crate::store::progress::Progress;
use crate::store::progress::report::{self, Form};
use crate::util::text::Chart;
use crate::view::painter::Painter;
use crate::view::widgets::{Flow, Phrase, key_hints};

/// The width at which each game has a bar and a gap.
const WIDTH: u16 = 68;
/// The least width at which the errors are listed.
const LIST_WIDTH: u16 = 38;
/// The forms to try, fullest first: the height of a chart, and whether there is room to list and to space.
const FORMS: [(usize, bool); 7] = [
    (6, true),
    (4, true),
    (3, true),
    (3, false),
    (2, false),
    (1, false),
    (0, false),
];

/// Draws the title, the report and the suggestion. The report gives way first.
pub fn draw(painter: &mut Painter, area: Rect, app: &App, screen: &ProgressScreen) {
    let area = key_hints::draw_footer(painter, area, app).centered_horizontally(Length(WIDTH));
    let Some(progress) = &screen.progress else {
        let middle = area.centered_vertically(Length(1));
        return Phrase::plain("Counting...").draw_centred(painter, middle);
    };
    let next = Phrase::styled(progress.suggestion().to_string(), painter.selected());
    let next = Flow::stack([next.clickable(Command::Enter)], area.width);
    let room = area.height.saturating_sub(1 + next.height());
    let forms = FORMS.map(|form| body(progress, form, area.width));
    let fullest = forms.iter().position(|body| body.height() <= room);
    let body = forms[fullest.unwrap_or(FORMS.len() - 1)].clone();
    let area = area.centered_vertically(Length(1 + body.height() + next.height()));
    let [top, middle, foot] =
        Layout::vertical([Length(1), Fill(1), Length(next.height())]).areas(area);
    (Phrase::notice(app).unwrap_or_else(|| title(progress))).draw_centred(painter, top);
    body.draw(painter, middle);
    next.draw(painter, foot);
}

/// The title, which counts down the games that wait to be judged.
fn title(progress: &Progress) -> Phrase {
    Phrase::bold(match progress.unjudged() {
        0 => "Your progress".to_owned(),
        count => format!("Your progress ({} to judge)", report::games(count)),
    })
}

/// The report in one of the [`FORMS`].
fn body(progress: &Progress, (height, is_roomy): (usize, bool), width: u16) -> Flow {
    let chart = Chart {
        width: width.into(),
        height,
        marks: ['│', '▄', '█'],
    };
    let form = Form {
        chart,
        lists_errors: is_roomy && width >= LIST_WIDTH,
    };
    let spaced = |flow: Flow| if is_roomy { flow.then_blank() } else { flow };
    let mut flow = spaced(Flow::default());
    for (heading, lines) in report::sections(progress, form) {
        let phrases = lines.into_iter().map(Phrase::plain);
        let phrases = [Phrase::bold(heading)].into_iter().chain(phrases);
        flow = spaced(flow.then(Flow::stack(phrases, width)));
    }
    flow
}
