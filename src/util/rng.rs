//! The generator behind every seeded choice outside the classic game.

use rand::rngs::Xoshiro256PlusPlus;
use rand::{Rng, SeedableRng};

/// A seeded source of choices.
///
/// `rand` promises that this generator's stream will not change, but not its range
/// sampling, so the step from a number to a choice is taken here.
#[derive(Clone, Debug)]
pub struct SeededRng(Xoshiro256PlusPlus);

impl SeededRng {
    /// The stream for `seed`.
    pub fn new(seed: u64) -> Self {
        Self(Xoshiro256PlusPlus::seed_from_u64(seed))
    }

    /// A stream of its own for each sequence of `parts`, such as a game's moves.
    pub fn keyed(seed: u64, parts: impl IntoIterator<Item = u64>) -> Self {
        let mix = |state: u64, part: u64| Self::new(state).bits().wrapping_add(part);
        Self::new(parts.into_iter().fold(seed, mix))
    }

    /// The next 64 random bits.
    pub fn bits(&mut self) -> u64 {
        self.0.next_u64()
    }

    /// A number from 0 up to but not including `bound`; 0 if `bound` is 0.
    pub fn below(&mut self, bound: usize) -> usize {
        ((u128::from(self.bits()) * bound as u128) >> 64) as usize
    }

    /// Puts `items` in a random order, each as likely as the next.
    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            items.swap(last, self.below(last + 1));
        }
    }

    /// One of `items`, each as likely as the next; `None` if there are none.
    pub fn pick<T: Copy>(&mut self, items: &[T]) -> Option<T> {
        items.get(self.below(items.len())).copied()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_stream_is_the_reference_xoshiro() {
        assert_eq!(SeededRng::new(0).bits(), 5987356902031041503);
    }

    #[test]
    fn choices_are_even() {
        let mut rng = SeededRng::new(3);
        let mut counts = [0; 7];
        (0..7000).for_each(|_| counts[rng.below(7)] += 1);
        assert!(counts.iter().all(|n| (900..1100).contains(n)), "{counts:?}");
        assert_eq!(rng.pick::<u8>(&[]), None);
    }

    #[test]
    fn the_order_of_the_parts_matters() {
        assert_ne!(
            SeededRng::keyed(1, [2, 3]).bits(),
            SeededRng::keyed(1, [3, 2]).bits()
        );
    }
}
