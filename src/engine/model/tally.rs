//! What one side could still build through a cell: a count of its open windows, by kind.

use crate::engine::board::windows::CellId;

/// The kinds of window that a side has begun and has to itself.
#[derive(Clone, Copy)]
enum Kind {
    /// It lacks one disc.
    Threat,
    /// It lacks two, in rows of the same parity.
    LevelPair,
    /// It lacks two, in an odd row and an even one.
    MixedPair,
    /// It lacks three.
    Triple,
    /// It lacks four or more.
    Distant,
    /// It is vertical, and lacks two.
    VerticalPair,
    /// It is vertical, and lacks three or more.
    VerticalDistant,
}

/// A byte for each [`Kind`]. At most 150 windows of a kind pass through a cell, so none overflows.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Tally(pub u64);

impl Tally {
    /// How many values [`level`](Self::level) has.
    pub const LEVELS: usize = 41;
    /// How many values [`grade`](Self::grade) has.
    pub const GRADES: usize = 4;
    /// How many values [`vertical`](Self::vertical) has.
    pub const VERTICALS: usize = 3;

    /// One window that lacks `missing` discs, given the XOR of its `empty_cells`.
    #[inline(always)]
    pub const fn of_window(missing: usize, empty_cells: CellId, vertical: bool) -> Self {
        let kind = match (missing, vertical) {
            (..=1, _) => Kind::Threat,
            (2, true) => Kind::VerticalPair,
            (_, true) => Kind::VerticalDistant,
            (2, false) if empty_cells & 1 == 0 => Kind::LevelPair,
            (2, false) => Kind::MixedPair,
            (3, false) => Kind::Triple,
            (_, false) => Kind::Distant,
        };
        Self(1 << (8 * kind as u32))
    }

    /// Whether a disc in the cell would complete a line.
    #[inline(always)]
    pub const fn is_threat(self) -> bool {
        self.count(Kind::Threat) > 0
    }

    /// The counts in brief, without the vertical windows; 0 if there are no others.
    #[inline(always)]
    pub fn level(self) -> usize {
        let pairs = 3 * self.count(Kind::LevelPair).min(2) + self.count(Kind::MixedPair).min(2);
        let triples = self.count(Kind::Triple);
        match pairs {
            _ if self.is_threat() => Self::LEVELS - 1,
            0 => 4 * triples.min(3) + self.count(Kind::Distant).div_ceil(2).min(3),
            _ => 16 + 3 * (pairs - 1) + triples.min(2),
        }
    }

    /// How near the best window of a `level` is to a line: 3 for a threat, down to 0 if it lacks four.
    #[inline(always)]
    pub const fn grade(level: usize) -> usize {
        (level >= 4) as usize + (level >= 16) as usize + (level == Self::LEVELS - 1) as usize
    }

    /// 2 if a vertical window lacks two discs, 1 if it lacks more, and 0 if there is none.
    #[inline(always)]
    pub fn vertical(self) -> usize {
        (2 * self.count(Kind::VerticalPair).min(1)).max(self.count(Kind::VerticalDistant).min(1))
    }

    /// How many windows of one `kind` there are.
    #[inline(always)]
    const fn count(self, kind: Kind) -> usize {
        (self.0 >> (8 * kind as u32)) as u8 as usize
    }
}
