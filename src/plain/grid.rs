//! The grid as text.

use crate::coach::plan::numbered::Numbered;
use crate::rules::{Cell, Disc, Grid};

/// The letters that stand for the two sides' discs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Marks {
    red: char,
    yellow: char,
}

impl Marks {
    /// The colours' initials.
    pub const COLOURS: Self = Self {
        red: 'R',
        yellow: 'Y',
    };
    /// The classic game's, where the human is `O` and moves first.
    pub const CLASSIC: Self = Self {
        red: 'O',
        yellow: 'X',
    };

    /// The letter for one side.
    pub const fn of(self, disc: Disc) -> char {
        match disc {
            Disc::Red => self.red,
            Disc::Yellow => self.yellow,
        }
    }
}

/// The discs of `grid`, with the `numbers` of a plan in its empty cells. Each line starts with a word, as in [`illustrated`].
pub fn numbered(grid: &Grid, numbers: &Numbered) -> String {
    let mark = |cell: Cell| match (grid.get(cell), numbers.number(cell)) {
        (Some(disc), _) => format!(" {}", Marks::COLOURS.of(disc)),
        (None, 0) => " .".to_owned(),
        (None, number) => format!(" {number}"),
    };
    let line = |row: usize| {
        let columns = grid.shape().each_column();
        let cells = columns.map(|column| mark(Cell { column, row }));
        format!("plan row {}:{}", row + 1, String::from_iter(cells))
    };
    Vec::from_iter((0..grid.shape().rows()).rev().map(line)).join("\n")
}

/// The column numbers, then each row from the top, with every cell under its number's last digit.
pub fn draw(grid: &Grid, marks: Marks) -> String {
    let shape = grid.shape();
    let width = shape.columns().to_string().len() + 1;
    let numbers = shape
        .each_column()
        .map(|column| format!("{column:>width$}"));
    let mut lines: Vec<String> = vec![numbers.collect()];
    for row in (0..shape.rows()).rev() {
        let discs = shape
            .each_column()
            .map(|column| grid.get(Cell { column, row }));
        let cells = discs.map(|disc| disc.map_or('.', |disc| marks.of(disc)));
        lines.push(cells.map(|mark| format!("{mark:>width$}")).collect());
    }
    lines.join("\n")
}

/// The coach's `words`, and if they speak of any `cells`, a diagram with those in brackets.
///
/// Every line of the diagram starts with a word, so that a script cannot take it for the grid.
pub fn illustrated(words: &str, grid: &Grid, cells: &[Cell]) -> String {
    if cells.is_empty() {
        return words.to_owned();
    }
    let shape = grid.shape();
    let numbers = shape.each_column().map(|column| format!("{column:>2} "));
    let heading = format!("column {}", String::from_iter(numbers));
    let mut lines = vec![words.to_owned(), heading];
    for row in (0..shape.rows()).rev() {
        let holes = shape.each_column().map(|column| {
            let cell = Cell { column, row };
            let mark = grid.get(cell).map_or('.', |disc| Marks::COLOURS.of(disc));
            match cells.contains(&cell) {
                true => format!("[{mark}]"),
                false => format!(" {mark} "),
            }
        });
        lines.push(format!("row {:<3}{}", row + 1, String::from_iter(holes)));
    }
    Vec::from_iter(lines.iter().map(|line| line.trim_end())).join("\n")
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::{game_on, shape};

    #[test]
    fn discs_stack_from_the_bottom() {
        let game = game_on(shape(3, 2, 4), "223");
        assert_eq!(draw(game.grid(), Marks::COLOURS), " 1 2 3\n . Y .\n . R R");
    }

    #[test]
    fn a_diagram_numbers_the_rows_and_brackets_the_cells() {
        let game = game_on(shape(3, 2, 4), "223");
        let cells = Vec::from_iter(game.landings().take(1));
        let expected = "Here.\ncolumn  1  2  3\nrow 2   .  Y  .\nrow 1  [.] R  R";
        assert_eq!(illustrated("Here.", game.grid(), &cells), expected);
        assert_eq!(illustrated("Here.", game.grid(), &[]), "Here.");
    }

    #[test]
    fn cells_line_up_under_two_digit_numbers() {
        let game = game_on(shape(11, 1, 4), "10,1");
        let expected = "  1  2  3  4  5  6  7  8  9 10 11\n  X  .  .  .  .  .  .  .  .  O  .";
        assert_eq!(draw(game.grid(), Marks::CLASSIC), expected);
    }
}
