//! A transposition table entry, packed into 22 bits.

/// No score on a bitboard is further from zero.
const LIMIT: i32 = 64;
/// The bits of one bound.
const BOUND_BITS: u32 = 8;
/// Those bits as a mask.
const BOUND_MASK: u32 = (1 << BOUND_BITS) - 1;

/// Two bounds on a score and the work that they took. All zeros says nothing, so fresh memory
/// is a table of true entries.
///
/// ```text
///   | log2(nodes): 6 | LIMIT - upper: 8 | LIMIT + lower: 8 |      Each field only grows.
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Entry(u32);

impl Entry {
    /// The bits that an entry takes.
    pub const BITS: u32 = 2 * BOUND_BITS + 6;

    /// The result of a search for `target` that took `nodes`: a lower bound if it got there.
    #[inline(always)]
    pub fn new(score: i32, target: i32, nodes: u64) -> Self {
        let bound = match score >= target {
            true => LIMIT + score,
            false => (LIMIT - score) << BOUND_BITS,
        };
        Self((nodes | 1).ilog2() << (2 * BOUND_BITS) | bound as u32)
    }

    /// The entry in the low bits of `word`.
    #[inline(always)]
    pub const fn unpack(word: u64) -> Self {
        Self(word as u32 & ((1 << Self::BITS) - 1))
    }

    /// Its bits. Of two entries, the one that took more work has the greater.
    #[inline(always)]
    pub const fn pack(self) -> u64 {
        self.0 as u64
    }

    /// The score is at least this.
    #[inline(always)]
    pub const fn lower(self) -> i32 {
        (self.0 & BOUND_MASK) as i32 - LIMIT
    }

    /// The score is at most this.
    #[inline(always)]
    pub const fn upper(self) -> i32 {
        LIMIT - (self.0 >> BOUND_BITS & BOUND_MASK) as i32
    }

    /// The bound that says on which side of `target` the score is, if one does.
    #[inline(always)]
    pub fn settles(self, target: i32) -> Option<i32> {
        match (self.lower(), self.upper()) {
            (lower, _) if lower >= target => Some(lower),
            (_, upper) if upper < target => Some(upper),
            _ => None,
        }
    }

    /// This entry, with what a lower and an upper bound from elsewhere add to it.
    pub fn within(self, (lower, upper): (i32, i32)) -> Self {
        self.merge(Self::new(lower, lower, 0))
            .merge(Self::new(upper, upper + 1, 0))
    }

    /// All that either of two entries for one position says.
    #[inline(always)]
    pub fn merge(self, other: Self) -> Self {
        let field = |mask: u32| (self.0 & mask).max(other.0 & mask);
        Self(field(BOUND_MASK) | field(BOUND_MASK << BOUND_BITS) | field(!0 << (2 * BOUND_BITS)))
    }
}
