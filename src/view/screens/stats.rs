//! The statistics screen: a bar and the figures for each opponent and board.

use ratatui::layout::Constraint::{Fill, Length, Max, Min};
use ratatui::layout::{Layout, Rect};
use ratatui::style::{Style, Stylize};

use crate::app::App;
use crate::app::screens::stats::StatsScreen;
use crate::rules::Shape;
use crate::store::record::{Against, Row};
use crate::view::painter::Painter;
use crate::view::widgets::{Entry, Flow, Phrase, key_hints, list};

/// The width at which each line holds its figures too.
const WIDE: u16 = 80;
/// The width of a list without them.
const NARROW: u16 = 40;
/// The characters for the opponent and the board.
const NAME_WIDTH: usize = 19;
/// Where a bar starts: after the list's pointer, the name and a space.
const BAR_X: u16 = NAME_WIDTH as u16 + 4;
/// What a bar is made of, in the order of [`Row::HEADS`]. They differ without colour.
const SHADES: [char; 4] = ['█', '▓', '▒', '░'];

/// Draws the chart, its legend, and the advice.
pub fn draw(painter: &mut Painter, area: Rect, app: &App, stats: &StatsScreen) {
    let area = key_hints::draw_footer(painter, area, app);
    let wide = area.width >= WIDE;
    let area = area.centered_horizontally(Length(if wide { WIDE } else { NARROW }));
    let Some(counted) = &stats.counted else {
        let middle = area.centered_vertically(Length(1));
        return Phrase::plain("Counting...").draw_centred(painter, middle);
    };
    let rows: Vec<String> = counted.rows().map(|row| line(row, wide)).collect();
    let selected = counted.rows().nth(stats.selected).map(|row| row.2);
    let legend = legend(selected, wide, area.width);
    let notes = counted.notes().into_iter().map(Phrase::plain);
    let notes = Flow::stack(notes.chain(Phrase::notice(app)), area.width);
    let table = rows.len().min(area.height.into()) as u16 + u16::from(wide && !rows.is_empty());
    let [top, body, middle, foot] = layout(area, table, legend.height(), notes.height());
    Phrase::bold("Statistics").draw_centred(painter, top);
    draw_table(painter, body, &rows, stats.selected);
    legend.draw_centred(painter, middle);
    notes.draw_centred(painter, foot);
}

/// The places of the title and of three parts with these heights. The table gives way first.
fn layout(area: Rect, table: u16, legend: u16, notes: u16) -> [Rect; 4] {
    let gap = u16::from(area.height > 15);
    let area = area.centered_vertically(Length(1 + table + legend + notes + 3 * gap));
    let heights = [Length(1), Max(table), Min(legend), Min(notes)];
    Layout::vertical(heights).spacing(gap).areas(area)
}

/// Draws the rows, under their headings if `area` is wide enough for the figures.
fn draw_table(painter: &mut Painter, mut area: Rect, rows: &[String], selected: usize) {
    let wide = area.width == WIDE;
    if wide {
        area = draw_headings(painter, area);
    }
    let entry = |index| rows.get(index).cloned().map(Entry::plain);
    list::draw(painter, area, rows.len(), entry, selected);
    // The selection's colours would invert the shades, and make losses look like wins.
    let bars = Rect::new(area.x + BAR_X, area.y, bar_width(wide) as u16, area.height);
    painter.fill(bars.intersection(area), Style::reset());
}

/// The characters across a bar, which gives some up to the figures of a `wide` list.
const fn bar_width(wide: bool) -> usize {
    if wide { 12 } else { 17 }
}

/// Draws the headings of the figures on the first line of `area`, and returns the lines under it.
fn draw_headings(painter: &mut Painter, area: Rect) -> Rect {
    let [top, rest] = Layout::vertical([Length(1), Fill(1)]).areas(area);
    let indent = usize::from(BAR_X) + bar_width(true);
    let heads = format!("{:indent$}  {}", "", Row::HEADS.join("  "));
    painter.widget(heads.bold(), top);
    rest
}

/// One line: the opponent, the board, the bar and, where they fit, the figures.
fn line((against, shape, row): (&Against, Shape, Row), wide: bool) -> String {
    let board = shape.to_string().replace(" connect ", "/");
    // The board is kept whole, since it tells one opponent's rows apart.
    let board = board.replace("Pop Out", "Pop");
    let room = NAME_WIDTH.saturating_sub(board.len() + 1).max(4);
    let name = format!("{:.room$} {board}", against.to_string());
    let mut label = format!(
        "{name:NAME_WIDTH$.NAME_WIDTH$} {}",
        bar(row, bar_width(wide))
    );
    for (figure, head) in row.figures().into_iter().zip(Row::HEADS).filter(|_| wide) {
        label += &format!("  {figure:>0$}", head.len());
    }
    label
}

/// A row's games as a bar of `width` characters, shared among the four kinds of result.
fn bar(row: Row, width: usize) -> String {
    let (mut bar, mut so_far) = (Vec::new(), 0);
    let games = u64::from(row.games.max(1));
    for (count, shade) in row.figures().into_iter().zip(SHADES) {
        so_far += u64::from(count);
        bar.resize(
            ((so_far * width as u64 + games / 2) / games) as usize,
            shade,
        );
    }
    bar.into_iter().collect()
}

/// What the shades mean. In a narrow window it carries the figures of the `selected` row.
fn legend(selected: Option<Row>, wide: bool, width: u16) -> Flow {
    let Some(row) = selected else {
        return Flow::default();
    };
    let part = |(index, (head, figure)): (usize, (&str, u32))| match (SHADES.get(index), wide) {
        (Some(shade), true) => Some(format!("{shade} {head}")),
        (Some(shade), false) => Some(format!("{shade} {head} {figure}")),
        (None, true) => None,
        (None, false) => Some(format!("{head} {figure}")),
    };
    let parts = Row::HEADS.into_iter().zip(row.figures()).enumerate();
    Flow::new(parts.filter_map(part).map(Phrase::plain), width)
}
