//! Sets of cells as bits: a machine word where the board fits in one, and else an array of words.

use std::array;
use std::ops::{BitAnd, BitOr, Not};

/// A set of cells.
pub trait Bits:
    Copy
    + Ord
    + Send
    + Sync
    + BitAnd<Output = Self>
    + BitOr<Output = Self>
    + Not<Output = Self>
    + 'static
{
    /// The empty set.
    const NONE: Self;
    /// Its size in 64-bit words, which is also a measure of what an operation costs.
    const WORDS: usize;

    /// The set of the cell at `index` alone.
    fn bit(index: usize) -> Self;
    /// Shifted towards the higher bits, by any distance.
    fn up(self, by: usize) -> Self;
    /// Shifted towards the lower bits, by any distance.
    fn down(self, by: usize) -> Self;
    /// Removes its lowest cell, and gives that cell's index.
    fn take_lowest(&mut self) -> Option<u32>;
    /// Its words, lowest first.
    fn words(self) -> impl Iterator<Item = u64>;

    /// Whether it has any cell.
    #[inline(always)]
    fn any(self) -> bool {
        self != Self::NONE
    }

    /// How many cells it has.
    #[inline(always)]
    fn count(self) -> u32 {
        self.words().map(u64::count_ones).sum()
    }

    /// Two words that stand for it. The first alone identifies a set of one word.
    #[inline(always)]
    fn hash(self) -> [u64; 2] {
        // Each step of `mix` can be undone, so it maps no two words to one.
        let mix = |word: u64, factor: u64| {
            let word = (word ^ word >> 32).wrapping_mul(factor);
            (word ^ word >> 29).wrapping_mul(factor)
        };
        self.words().fold([0, 0], |[first, second], word| {
            let mixed = mix(second.wrapping_add(word), 0xd6e8_feb8_6659_fd93);
            [mix(first ^ word, 0x9e37_79b9_7f4a_7c15), mixed]
        })
    }
}

/// Implements [`Bits`] for an integer type.
macro_rules! integer_bits {
    ($integer:ty) => {
        impl Bits for $integer {
            const NONE: Self = 0;
            const WORDS: usize = size_of::<Self>() / 8;

            #[inline(always)]
            fn bit(index: usize) -> Self {
                1 << index
            }

            #[inline(always)]
            fn up(self, by: usize) -> Self {
                self.unbounded_shl(by as u32)
            }

            #[inline(always)]
            fn down(self, by: usize) -> Self {
                self.unbounded_shr(by as u32)
            }

            #[inline(always)]
            fn take_lowest(&mut self) -> Option<u32> {
                let index = (*self != 0).then(|| self.trailing_zeros())?;
                *self &= *self - 1;
                Some(index)
            }

            #[inline(always)]
            fn words(self) -> impl Iterator<Item = u64> {
                (0..Self::WORDS).map(move |word| (self >> (64 * word)) as u64)
            }
        }
    };
}

integer_bits!(u64);
integer_bits!(u128);

/// A set of `N` words, lowest first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Wide<const N: usize>([u64; N]);

impl<const N: usize> Wide<N> {
    /// The word at `index`, or 0 past either end.
    #[inline(always)]
    fn word(&self, index: usize) -> u64 {
        self.0.get(index).copied().unwrap_or(0)
    }
}

impl<const N: usize> Bits for Wide<N> {
    const NONE: Self = Self([0; N]);
    const WORDS: usize = N;

    fn bit(index: usize) -> Self {
        let mut words = [0; N];
        words[index / 64] = 1 << (index % 64);
        Self(words)
    }

    fn up(self, by: usize) -> Self {
        let (words, bits) = (by / 64, (by % 64) as u32);
        Self(array::from_fn(|index| {
            let from = index.wrapping_sub(words);
            self.word(from) << bits | self.word(from.wrapping_sub(1)).unbounded_shr(64 - bits)
        }))
    }

    fn down(self, by: usize) -> Self {
        let (words, bits) = (by / 64, (by % 64) as u32);
        Self(array::from_fn(|index| {
            self.word(index + words) >> bits | self.word(index + words + 1).unbounded_shl(64 - bits)
        }))
    }

    fn take_lowest(&mut self) -> Option<u32> {
        let mut words = self.0.iter_mut().zip(0..);
        words.find_map(|(word, place)| Some(64 * place + word.take_lowest()?))
    }

    fn words(self) -> impl Iterator<Item = u64> {
        self.0.into_iter()
    }
}

impl<const N: usize> BitAnd for Wide<N> {
    type Output = Self;

    fn bitand(self, other: Self) -> Self {
        Self(array::from_fn(|index| self.0[index] & other.0[index]))
    }
}

impl<const N: usize> BitOr for Wide<N> {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(array::from_fn(|index| self.0[index] | other.0[index]))
    }
}

impl<const N: usize> Not for Wide<N> {
    type Output = Self;

    fn not(self) -> Self {
        Self(self.0.map(|word| !word))
    }
}

/// Calls a generic function with the smallest [`Bits`] that holds a shape and a spare row.
macro_rules! with_bits {
    ($shape:expr, $function:ident($($argument:expr),*)) => {{
        use $crate::engine::pop_out::bits::Wide;
        match $shape.cells() + $shape.columns() {
            ..=64 => $function::<u64>($($argument),*),
            65..=128 => $function::<u128>($($argument),*),
            129..=192 => $function::<Wide<3>>($($argument),*),
            193..=1024 => $function::<Wide<16>>($($argument),*),
            _ => $function::<Wide<155>>($($argument),*),
        }
    }};
}
pub(super) use with_bits;
