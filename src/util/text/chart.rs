//! A bar chart made of characters.

use std::ops::RangeInclusive;

/// The characters for the label of the scale, and the line beside it.
const MARGIN: usize = 7;

/// How a chart is drawn.
#[derive(Clone, Copy, Debug)]
pub struct Chart {
    /// The most characters across, with the scale.
    pub width: usize,
    pub height: usize,
    /// The characters for the axis, for half of a line of a bar, and for all of it.
    pub marks: [char; 3],
}

impl Chart {
    /// A bar for each value, as lines from the top. The least of `scale` still has half a line.
    ///
    /// Where the bars do not all fit, the last ones are drawn. `unit` follows the ends of the scale.
    pub fn lines(self, values: &[u32], scale: RangeInclusive<u32>, unit: &str) -> Vec<String> {
        let (low, high) = (*scale.start(), *scale.end());
        let room = self.width.saturating_sub(MARGIN);
        let values = &values[values.len().saturating_sub(room)..];
        let gap = if 2 * values.len() <= room { " " } else { "" };
        let (steps, span) = ((2 * self.height).saturating_sub(1), (high - low).max(1));
        let halves = |value: u32| 1 + (value - low) as usize * steps / span as usize;
        let line = |row: usize| {
            let label = match row {
                _ if self.height == 1 => String::new(),
                0 => format!("{low}{unit}"),
                _ if row + 1 == self.height => format!("{high}{unit}"),
                _ => String::new(),
            };
            let mark = |&value: &u32| match halves(value).saturating_sub(2 * row) {
                0 => format!(" {gap}"),
                filled => format!("{}{gap}", self.marks[filled.min(2)]),
            };
            let bars: String = values.iter().map(mark).collect();
            let line = format!("{label:>5} {}{bars}", self.marks[0]);
            line.trim_end().to_owned()
        };
        let rows = 0..if values.is_empty() { 0 } else { self.height };
        rows.rev().map(line).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn bars_rise_by_half_lines_and_the_oldest_give_way() {
        let chart = |width| Chart {
            width,
            height: 2,
            marks: ['|', '.', '#'],
        };
        let lines = |width| chart(width).lines(&[0, 34, 99, 100], 0..=100, "%");
        assert_eq!(lines(15), [" 100% |    . #", "   0% |. # # #"]);
        assert_eq!(lines(10), [" 100% | .#", "   0% |###"]);
        assert!(chart(15).lines(&[], 0..=100, "%").is_empty());
    }
}
