//! Lanes of 128 bits, made of two rows of 64-bit lanes.

use std::array;
use std::ops::{BitAnd, BitOr, BitXor, Not};

use super::lanes::{Counts, Lanes, MAX_LANES, Word};

/// A word that can be held in vector registers.
#[cfg_attr(not(target_arch = "x86_64"), allow(dead_code))]
pub trait VectorWord: Word {
    /// A row of such words, in registers `C`.
    type In<C: Counts>: Lanes<Word = Self>;
}

impl VectorWord for u64 {
    type In<C: Counts> = C;
}

impl VectorWord for u128 {
    type In<C: Counts> = Halves<C>;
}

/// The low and the high half of each word, in a register each.
#[derive(Clone, Copy)]
pub struct Halves<C> {
    low: C,
    high: C,
}

/// Implements the bit operators, half by half.
macro_rules! operators {
    ($($name:ident $method:ident),*) => {
        $(impl<C: Counts> $name for Halves<C> {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                Self::new(self.low.$method(other.low), self.high.$method(other.high))
            }
        })*
    };
}

operators!(BitAnd bitand, BitOr bitor, BitXor bitxor);

impl<C: Counts> Not for Halves<C> {
    type Output = Self;

    #[inline(always)]
    fn not(self) -> Self {
        Self::new(!self.low, !self.high)
    }
}

impl<C> Halves<C> {
    /// Joins two halves.
    #[inline(always)]
    const fn new(low: C, high: C) -> Self {
        Self { low, high }
    }
}

impl<C: Counts> Lanes for Halves<C> {
    type Word = u128;
    type Counts = C;
    const COUNT: usize = C::COUNT;

    #[inline(always)]
    fn splat(word: u128) -> Self {
        Self::new(C::splat(word as u64), C::splat((word >> 64) as u64))
    }

    #[inline(always)]
    fn load(words: &[u128]) -> Self {
        let half = |shift: u32| -> [u64; MAX_LANES] {
            array::from_fn(|lane| (words[lane % C::COUNT] >> shift) as u64)
        };
        Self::new(C::load(&half(0)), C::load(&half(64)))
    }

    #[inline(always)]
    fn store(self, words: &mut [u128]) {
        let (low, high) = (self.low.to_array(), self.high.to_array());
        for (lane, word) in words[..C::COUNT].iter_mut().enumerate() {
            *word = u128::from(low[lane]) | u128::from(high[lane]) << 64;
        }
    }

    #[inline(always)]
    fn shl(self, bits: u64) -> Self {
        if bits >= 64 {
            return Self::new(C::splat(0), self.low.shl(bits - 64));
        }
        // Two shifts, since one by 64 would do nothing.
        let crossing = self.low.shr(1).shr(63 - bits);
        Self::new(self.low.shl(bits), self.high.shl(bits) | crossing)
    }

    #[inline(always)]
    fn shr(self, bits: u64) -> Self {
        if bits >= 64 {
            return Self::new(self.high.shr(bits - 64), C::splat(0));
        }
        let crossing = self.high.shl(1).shl(63 - bits);
        Self::new(self.low.shr(bits) | crossing, self.high.shr(bits))
    }

    #[inline(always)]
    fn minus(self, other: Self) -> Self {
        let low = self.low.minus(other.low);
        let borrow = (!self.low & other.low | !(self.low ^ other.low) & low).shr(63);
        Self::new(low, self.high.minus(other.high).minus(borrow))
    }

    #[inline(always)]
    fn count(self) -> C {
        self.low.count().plus(self.high.count())
    }

    #[inline(always)]
    fn folded(self) -> C {
        self.low | self.high
    }

    #[inline(always)]
    fn of_counts(counts: C) -> Self {
        Self::new(counts, C::splat(0))
    }

    #[inline(always)]
    fn where_any(self, test: Self) -> Self {
        let test = test.folded();
        Self::new(self.low.where_any(test), self.high.where_any(test))
    }

    #[inline(always)]
    fn where_none(self, test: Self) -> Self {
        let test = test.folded();
        Self::new(self.low.where_none(test), self.high.where_none(test))
    }

    #[inline(always)]
    fn occupied_lanes(self) -> u64 {
        self.folded().occupied_lanes()
    }
}
