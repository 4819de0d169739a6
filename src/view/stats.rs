//! The statistics screen: a bar and the figures for each opponent and board.

use ratatui::layout::{Constraint, Layout, Rect};
use ratatui::style::{Style, Stylize};

use super::list::{self, Entry};
use super::phrase::Flow;
use super::{Painter, Phrase, key_hints, status};
use crate::app::{App, Stats};
use crate::record::{Against, Row, Statistics};
use crate::rules::Shape;

/// The width at which each line holds its figures too.
const WIDE: u16 = 80;
/// The characters for the opponent and the board, and for a bar, in a wide list and a narrow one.
const WIDTHS: [(usize, usize); 2] = [(20, 15), (19, 16)];
/// What a bar is made of, in the order of [`Row::HEADS`]. They differ without colour.
const SHADES: [char; 4] = ['█', '▓', '▒', '░'];

/// Draws the chart, its key, and the advice.
pub fn draw(painter: &mut Painter, area: Rect, app: &App, stats: &Stats) {
    let area = key_hints::draw_footer(painter, area, app);
    let area = area.centered_horizontally(Constraint::Length(if area.width < WIDE {
        40
    } else {
        WIDE
    }));
    let Some(counted) = &stats.counted else {
        let middle = area.centered_vertically(Constraint::Length(1));
        return Phrase::plain("Counting...").draw_centred(painter, middle);
    };
    let (wide, gap) = (area.width == WIDE, u16::from(area.height > 15));
    let rows: Vec<Entry> = counted.rows().map(|row| entry(row, wide)).collect();
    let key = key(
        counted.rows().nth(stats.selected).map(|row| row.2),
        wide,
        area.width,
    );
    let notes = notes(app, counted, area.width);
    let table = rows.len().min(area.height.into()) as u16 + u16::from(wide && !rows.is_empty());
    let heights = [
        Constraint::Length(1),
        Constraint::Max(table),
        Constraint::Min(key.height()),
        Constraint::Min(notes.height()),
    ];
    let whole = 1 + table + key.height() + notes.height() + 3 * gap;
    let area = area.centered_vertically(Constraint::Length(whole));
    let [top, body, middle, foot] = Layout::vertical(heights).spacing(gap).areas(area);
    Phrase::styled("Statistics", Style::new().bold()).draw_centred(painter, top);
    let body = if wide {
        draw_heads(painter, body)
    } else {
        body
    };
    list::draw(painter, body, &rows, stats.selected);
    key.draw_centred(painter, middle);
    notes.draw_centred(painter, foot);
}

/// Draws the heads of the figures on the first line of `area`, and returns the lines under it.
fn draw_heads(painter: &mut Painter, area: Rect) -> Rect {
    let [top, rest] = Layout::vertical([Constraint::Length(1), Constraint::Fill(1)]).areas(area);
    let (name, bar) = WIDTHS[0];
    let heads = format!("{:1$} {2}", "", 3 + name + 1 + bar, Row::HEADS.join(" "));
    painter.widget(heads.bold(), top);
    rest
}

/// One line: the opponent, the board, the bar and, where they fit, the figures.
fn entry((against, shape, row): (&Against, Shape, Row), wide: bool) -> Entry {
    let (name_width, bar_width) = WIDTHS[usize::from(!wide)];
    let board = shape.to_string().replace(" connect ", "/");
    let name = format!("{against} {board}");
    let mut label = format!("{name:name_width$.name_width$} {}", bar(row, bar_width));
    for (figure, head) in row.figures().into_iter().zip(Row::HEADS).filter(|_| wide) {
        label += &format!(" {figure:>0$}", head.len());
    }
    Entry { label, value: None }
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

/// What the shades mean. In a narrow window it carries the figures of the `marked` row.
fn key(marked: Option<Row>, wide: bool, width: u16) -> Flow {
    let Some(row) = marked else {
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

/// The sentences under the chart, or why the last key was refused.
fn notes(app: &App, counted: &Statistics, width: u16) -> Flow {
    let notes = counted.notes().into_iter().map(Phrase::plain);
    let lines = notes
        .chain(status::notice(app))
        .map(|note| Flow::new([note], width));
    lines.fold(Flow::default(), Flow::then)
}
