//! SIMD lanes of bitboards, so that the same code works on one child or on eight at once.

use std::fmt::Debug;
use std::ops::{BitAnd, BitOr, BitXor, Not};

/// The most lanes that any implementation has.
pub const MAX_LANES: usize = 8;

/// A row of words that every operation treats alike. A plain word is a row of one.
pub trait Lanes:
    Copy + BitAnd<Output = Self> + BitOr<Output = Self> + BitXor<Output = Self> + Not<Output = Self>
{
    /// What each lane holds.
    type Word: Word;
    /// As many lanes of 64 bits.
    type Counts: Counts;
    /// How many lanes there are.
    const COUNT: usize;

    /// `word` in every lane.
    fn splat(word: Self::Word) -> Self;
    /// The first words of a slice, one to a lane.
    fn load(words: &[Self::Word]) -> Self;
    /// Writes the lanes to the start of a slice.
    fn store(self, words: &mut [Self::Word]);
    /// Shifts towards the high bits, by less than the width of a word.
    fn shl(self, bits: u64) -> Self;
    /// Shifts towards the low bits, by less than the width of a word.
    fn shr(self, bits: u64) -> Self;
    /// The wrapping difference.
    fn minus(self, other: Self) -> Self;
    /// The number of set bits in each lane.
    fn count(self) -> Self::Counts;
    /// Each lane cut down to 64 bits, which are zero only if all of it is.
    fn folded(self) -> Self::Counts;
    /// Each of `counts` in the low bits of its lane.
    fn of_counts(counts: Self::Counts) -> Self;
    /// Keeps the lanes in which `test` has a bit set, and clears the others.
    fn where_any(self, test: Self) -> Self;
    /// Keeps the lanes in which `test` is zero, and clears the others.
    fn where_none(self, test: Self) -> Self;
    /// Bit `i` says whether lane `i` has any bit set.
    fn occupied_lanes(self) -> u64;

    /// 1 in each lane that has a bit set, and 0 in the others.
    #[inline(always)]
    fn any(self) -> Self::Counts {
        Self::Counts::splat(1).where_any(self.folded())
    }

    /// The lowest set bit of each lane, which is `x & -x`.
    #[inline(always)]
    fn first(self) -> Self {
        self & Self::splat(Word::ZERO).minus(self)
    }
}

/// Lanes of 64 bits, which can also hold numbers.
pub trait Counts: Lanes<Word = u64, Counts = Self> {
    /// The wrapping sum.
    fn plus(self, other: Self) -> Self;
    /// The product of a count and a signed weight.
    fn times(self, weight: i64) -> Self;

    /// The lanes, and zeros after them.
    #[inline(always)]
    fn to_array(self) -> [u64; MAX_LANES] {
        let mut words = [0; MAX_LANES];
        self.store(&mut words);
        words
    }
}

#[rustfmt::skip]
impl Counts for u64 {
    #[inline(always)] fn plus(self, other: Self) -> Self { self.wrapping_add(other) }
    #[inline(always)] fn times(self, weight: i64) -> Self { (self as i64 * weight) as Self }
}

/// An integer that holds a whole board.
pub trait Word:
    Lanes<Word = Self, Counts = u64> + Debug + Eq + From<u64> + Into<u128> + Send + Sync + 'static
{
    /// No cells.
    const ZERO: Self;
    /// The bit at index 0.
    const ONE: Self;
    /// The width of the word.
    const BITS: usize;

    /// The low 64 bits.
    fn low(self) -> u64;
    /// The index of the lowest set bit.
    fn lowest(self) -> usize;
}

/// Makes an unsigned integer a word, and a row of one lane.
macro_rules! word {
    ($word:ty) => {
        #[rustfmt::skip]
        impl Lanes for $word {
            type Word = Self;
            type Counts = u64;
            const COUNT: usize = 1;

            #[inline(always)] fn splat(word: Self) -> Self { word }
            #[inline(always)] fn load(words: &[Self]) -> Self { words[0] }
            #[inline(always)] fn store(self, words: &mut [Self]) { words[0] = self }
            #[inline(always)] fn shl(self, bits: u64) -> Self { self.wrapping_shl(bits as u32) }
            #[inline(always)] fn shr(self, bits: u64) -> Self { self.wrapping_shr(bits as u32) }
            #[inline(always)] fn minus(self, other: Self) -> Self { self.wrapping_sub(other) }
            #[inline(always)] fn count(self) -> u64 { self.count_ones().into() }
            #[inline(always)] fn folded(self) -> u64 { self as u64 | (u128::from(self) >> 64) as u64 }
            #[inline(always)] fn of_counts(counts: u64) -> Self { counts.into() }
            #[inline(always)] fn where_any(self, test: Self) -> Self { if test != 0 { self } else { 0 } }
            #[inline(always)] fn where_none(self, test: Self) -> Self { if test == 0 { self } else { 0 } }
            #[inline(always)] fn occupied_lanes(self) -> u64 { (self != 0).into() }
        }

        #[rustfmt::skip]
        impl Word for $word {
            const ZERO: Self = 0;
            const ONE: Self = 1;
            const BITS: usize = <$word>::BITS as usize;

            #[inline(always)] fn low(self) -> u64 { self as u64 }
            #[inline(always)] fn lowest(self) -> usize { self.trailing_zeros() as usize }
        }
    };
}

word!(u64);
word!(u128);
