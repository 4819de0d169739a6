//! The grid as text.

use crate::coach::plan::numbered::Numbered;
use crate::rules::{Cell, Disc, Grid};

/// The letters that stand for Red's and Yellow's discs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Marks([char; 2]);

impl Marks {
    /// The colours' initials.
    pub const COLOURS: Self = Self(['R', 'Y']);
    /// The classic game's, where the human is `O` and moves first.
    pub const CLASSIC: Self = Self(['O', 'X']);

    /// The letter for one side.
    pub const fn of(self, disc: Disc) -> char {
        self.0[disc as usize]
    }

    /// The letter in `cell` of `grid`, or a dot if it is empty.
    fn at(self, grid: &Grid, cell: Cell) -> char {
        grid.get(cell).map_or('.', |disc| self.of(disc))
    }
}

/// Each row of `grid` from the top: its number, and the `text` of its cells.
fn rows(grid: &Grid, text: impl Fn(Cell) -> String) -> impl Iterator<Item = (usize, String)> {
    let shape = grid.shape();
    (0..shape.rows()).rev().map(move |row| {
        let cells = shape.each_column().map(|column| text(Cell { column, row }));
        (row + 1, cells.collect())
    })
}

/// The discs of `grid`, with the `numbers` of a plan in its empty cells. Each line starts with a word, as in [`illustrated`].
pub fn numbered(grid: &Grid, numbers: &Numbered) -> String {
    let mark = |cell: Cell| match (grid.get(cell), numbers.number(cell)) {
        (None, number @ 1..) => format!(" {number}"),
        _ => format!(" {}", Marks::COLOURS.at(grid, cell)),
    };
    let lines = rows(grid, mark).map(|(row, cells)| format!("plan row {row}:{cells}"));
    Vec::from_iter(lines).join("\n")
}

/// The column numbers, then each row from the top, with every cell under its number's last digit.
pub fn draw(grid: &Grid, marks: Marks) -> String {
    let width = grid.shape().columns().to_string().len() + 1;
    let numbers = grid.shape().each_column().map(|it| format!("{it:>width$}"));
    let lines = rows(grid, |cell| format!("{:>width$}", marks.at(grid, cell)));
    String::from_iter(numbers.chain(lines.map(|(_, cells)| format!("\n{cells}"))))
}

/// The coach's `words`, and if they speak of any `cells`, a diagram with those in brackets.
///
/// Every line of the diagram starts with a word, so that a script cannot take it for the grid.
pub fn illustrated(words: &str, grid: &Grid, cells: &[Cell]) -> String {
    if cells.is_empty() {
        return words.to_owned();
    }
    let numbers = grid.shape().each_column().map(|it| format!("{it:>2} "));
    let heading = format!("column {}", String::from_iter(numbers));
    let mut lines = vec![words.to_owned(), heading];
    let hole = |cell| match cells.contains(&cell) {
        true => format!("[{}]", Marks::COLOURS.at(grid, cell)),
        false => format!(" {} ", Marks::COLOURS.at(grid, cell)),
    };
    lines.extend(rows(grid, hole).map(|(row, holes)| format!("row {row:<3}{holes}")));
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
