//! Turns the changes between two frames into as few bytes as may be, in the colour codes that the terminal knows.

use std::io::{self, Write};

use crossterm::cursor::MoveTo;
use crossterm::queue;
use crossterm::style::{
    Attribute, Color as Code, Print, SetAttribute, SetBackgroundColor, SetForegroundColor,
};
use ratatui::backend::IntoCrossterm;
use ratatui::buffer::{Buffer, Cell};
use ratatui::style::{Color, Modifier};

/// The 16 named colours, in the order of their codes.
const NAMED: [Color; 16] = [
    Color::Black,
    Color::Red,
    Color::Green,
    Color::Yellow,
    Color::Blue,
    Color::Magenta,
    Color::Cyan,
    Color::Gray,
    Color::DarkGray,
    Color::LightRed,
    Color::LightGreen,
    Color::LightYellow,
    Color::LightBlue,
    Color::LightMagenta,
    Color::LightCyan,
    Color::White,
];

/// The styles that the screens use.
const STYLES: [(Modifier, Attribute); 4] = [
    (Modifier::BOLD, Attribute::Bold),
    (Modifier::DIM, Attribute::Dim),
    (Modifier::UNDERLINED, Attribute::Underlined),
    (Modifier::REVERSED, Attribute::Reverse),
];

/// Writes the characters in which `frame` differs from the `last`, and leaves the terminal's own style in force.
pub fn write_changes(out: &mut impl Write, last: &Buffer, frame: &Buffer) -> io::Result<()> {
    let (mut pen, mut next) = (Cell::EMPTY, None);
    for (x, y, cell) in last.diff(frame) {
        if next.replace((x + 1, y)) != Some((x, y)) {
            queue!(out, MoveTo(x, y))?;
        }
        restyle(out, &mut pen, cell)?;
        queue!(out, Print(cell.symbol()))?;
    }
    queue!(out, SetAttribute(Attribute::Reset))
}

/// Changes the style in force, which `pen` has, in just those ways that would show in `cell`.
fn restyle(out: &mut impl Write, pen: &mut Cell, cell: &Cell) -> io::Result<()> {
    if pen.modifier != cell.modifier {
        queue!(out, SetAttribute(Attribute::Reset))?;
        let mut styles = STYLES.iter().filter(|it| cell.modifier.contains(it.0));
        styles.try_for_each(|it| queue!(out, SetAttribute(it.1)))?;
        (pen.modifier, pen.fg, pen.bg) = (cell.modifier, Color::Reset, Color::Reset);
    }
    if pen.fg != cell.fg && (cell.symbol() != " " || !cell.modifier.is_empty()) {
        pen.fg = set_colour(out, cell.fg, 30, SetForegroundColor)?;
    }
    if pen.bg != cell.bg {
        pen.bg = set_colour(out, cell.bg, 40, SetBackgroundColor)?;
    }
    Ok(())
}

/// Sends `colour` by its `command`, and returns it. A named one counts from `base`, since crossterm would need 256 colours for it.
fn set_colour<C: crossterm::Command>(
    out: &mut impl Write,
    colour: Color,
    base: usize,
    command: fn(Code) -> C,
) -> io::Result<Color> {
    match NAMED.iter().position(|&it| it == colour) {
        Some(index) => write!(out, "\x1b[{}m", base + index % 8 + 60 * (index / 8))?,
        None => queue!(out, command(colour.into_crossterm()))?,
    }
    Ok(colour)
}

#[cfg(test)]
mod tests {
    use ratatui::layout::Rect;
    use ratatui::style::Style;

    use super::*;

    #[test]
    fn only_what_shows_is_sent_and_the_named_colours_have_their_basic_codes() {
        let last = Buffer::empty(Rect::new(0, 0, 6, 2));
        let (mut frame, mut sent) = (last.clone(), Vec::new());
        frame.set_string(0, 0, "a b", Style::new().light_red().on_blue());
        frame.set_string(3, 0, " ", Style::new().green().on_blue());
        frame.set_string(1, 1, "c", Style::new().on_white().bold());
        write_changes(&mut sent, &last, &frame).unwrap();
        assert_eq!(
            String::from_utf8(sent).unwrap(),
            "\x1b[1;1H\x1b[91m\x1b[44ma b \x1b[2;2H\x1b[0m\x1b[1m\x1b[107mc\x1b[0m"
        );
    }
}
