//! The classic game's generator: the numbers of glibc's `srand` and `rand`.

use std::fmt;
use std::num::NonZeroU32;
use std::str::FromStr;

use crate::util::text;

/// Each word is the sum of the word this far back and the word [`SHORT_LAG`] back.
const LONG_LAG: usize = 31;
/// The shorter of the two lags.
const SHORT_LAG: usize = 3;

/// The seed of a classic game: 1 to 4294967295.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ClassicSeed(NonZeroU32);

/// Text that is not a classic seed.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("\"{0}\" is not a seed: use a whole number from 1 to 4294967295")]
pub struct SeedError(String);

impl ClassicSeed {
    /// The seed for play mode, from a clock reading of any size.
    pub fn from_clock(reading: u64) -> Self {
        let folded = (reading % u64::from(u32::MAX)) as u32;
        Self(NonZeroU32::MIN.saturating_add(folded))
    }
}

impl FromStr for ClassicSeed {
    type Err = SeedError;

    fn from_str(value: &str) -> Result<Self, SeedError> {
        let seed = value.trim().parse().map(Self);
        seed.map_err(|_| SeedError(text::excerpt(value)))
    }
}

impl fmt::Display for ClassicSeed {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// An additive lagged Fibonacci generator, seeded as glibc seeds its own.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ClassicRng {
    ring: [u32; LONG_LAG],
    position: usize,
}

impl ClassicRng {
    /// The state that `srand(seed)` leaves.
    pub fn new(seed: ClassicSeed) -> Self {
        let mut ring = [seed.0.get(); LONG_LAG];
        for index in 1..LONG_LAG {
            // C reads the word as signed, which shows for seeds from 2^31 up.
            let previous = i64::from(ring[index - 1].cast_signed());
            ring[index] = (previous * 16807).rem_euclid(i64::from(i32::MAX)) as u32;
        }
        let mut rng = Self { ring, position: 0 };
        for _ in 0..10 * LONG_LAG {
            rng.rand();
        }
        rng
    }

    /// What `rand()` returns next: a new word, which takes the place of the oldest, without its lowest bit.
    pub fn rand(&mut self) -> u32 {
        let oldest = (self.position + SHORT_LAG) % LONG_LAG;
        self.ring[oldest] = self.ring[oldest].wrapping_add(self.ring[self.position]);
        self.position = (self.position + 1) % LONG_LAG;
        self.ring[oldest] >> 1
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The seed, the first `rand()` and the first 40 of `rand() % 7`, from a C program on glibc 2.36.
    #[test]
    fn numbers_equal_those_of_glibc() {
        for (seed, first, columns) in [
            (1, 1804289383, "1425133213256460312230522556155035321022"),
            (2, 1505335290, "4453026052215050335412244356322061351056"),
            (42, 71876166, "5234013340222664660026426120261014263531"),
            (
                127773,
                493846017,
                "0652020136461030543553332505263232242255",
            ),
            (
                2147483646,
                1320593690,
                "3022513105245603566120446061403563045155",
            ),
            (
                2147483647,
                1065668062,
                "4102500506624615262303005252652140401236",
            ),
            (
                2147483648,
                1336741213,
                "3236620244515224553665150405353464350104",
            ),
            (
                3000000000,
                2058147116,
                "4206064354006530555355234132554012661205",
            ),
            (
                4294967295,
                254925627,
                "5121235521323210525046663031023535556131",
            ),
        ] {
            let mut rng = ClassicRng::new(ClassicSeed(NonZeroU32::new(seed).unwrap()));
            assert_eq!(rng.clone().rand(), first, "seed {seed}");
            let drawn: String = (0..40).map(|_| (rng.rand() % 7).to_string()).collect();
            assert_eq!(drawn, columns, "seed {seed}");
        }
    }

    #[test]
    fn seeds_out_of_range_are_refused() {
        for value in ["0", "-1", "4294967296", "1.5", "", "seed"] {
            assert!(value.parse::<ClassicSeed>().is_err(), "{value}");
        }
        assert_eq!(ClassicSeed::from_clock(0).to_string(), "1");
    }
}
