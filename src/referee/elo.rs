//! The Elo difference that a score stands for, with its 95% interval.

use std::fmt;

use serde::Serialize;

/// How many standard errors either way hold 95% of a normal distribution.
const Z: f64 = 1.96;

/// How many pairs of games, with the colours swapped, gave the first player each count of half points.
pub type Pairs = [u32; 5];

/// Points of Elo, for the first player. A figure that would be infinite is `None`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Elo {
    estimate: Option<i32>,
    low: Option<i32>,
    high: Option<i32>,
}

impl Elo {
    /// From the `share` of the points that were scored, the `pairs`, and how many games were `distinct`.
    ///
    /// A pair is one result, as in fastchess, since its games share an opening. Where all pairs
    /// are alike that interval would shrink to nothing, so Wilson's is given.
    pub fn of(share: f64, pairs: Pairs, distinct: usize) -> Self {
        let (all, n) = (f64::from(pairs.iter().sum::<u32>()), distinct as f64 / 2.0);
        let mean_of = |value: &dyn Fn(f64) -> f64| {
            let term = |(halves, count)| f64::from(count) * value(f64::from(halves) / 4.0);
            (0..).zip(pairs).map(term).sum::<f64>() / all
        };
        let mean = mean_of(&|score| score);
        let variance = mean_of(&|score| (score - mean).powi(2));
        let (centre, margin) = match variance > 0.0 {
            true => (share, Z * (variance / n).sqrt()),
            false => wilson(share, n),
        };
        Self {
            estimate: difference(share),
            low: difference(centre - margin).filter(|_| share > 0.0),
            high: difference(centre + margin).filter(|_| share < 1.0),
        }
    }
}

/// Writes `+35 (95% interval: -114 to +184)`, or as much of that as there is.
impl fmt::Display for Elo {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let interval = match (self.low, self.high) {
            (Some(low), Some(high)) => format!("{low:+} to {high:+}"),
            (Some(low), None) => format!("{low:+} or more"),
            (None, Some(high)) => format!("{high:+} or less"),
            (None, None) => return f.write_str("unknown"),
        };
        match self.estimate {
            Some(estimate) => write!(f, "{estimate:+} (95% interval: {interval})"),
            None => write!(f, "{interval} (95% interval)"),
        }
    }
}

/// The centre and the margin of Wilson's interval for a `share` of `n` results.
fn wilson(share: f64, n: f64) -> (f64, f64) {
    let correction = Z * Z / n;
    let margin = (correction * share * (1.0 - share) + correction * correction / 4.0).sqrt();
    let centre = (share + correction / 2.0) / (1.0 + correction);
    (centre, margin / (1.0 + correction))
}

/// The difference at which a player is expected to score this `share` of the points.
fn difference(share: f64) -> Option<i32> {
    let elo = 400.0 * (share / (1.0 - share)).log10();
    elo.is_finite().then(|| elo.round() as i32)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::util::rng::SeededRng;

    #[test]
    fn known_scores_have_their_differences_and_a_clean_sweep_has_one_bound() {
        for (share, pairs, distinct, words) in [
            // The variance is 1/16, so the margin is 1.96 × 0.25 / 4 of the points.
            (0.5, [1, 4, 6, 4, 1], 32, "+0 (95% interval: -87 to +87)"),
            (0.5, [2, 8, 12, 8, 2], 32, "+0 (95% interval: -87 to +87)"),
            (0.5, [0, 0, 20, 0, 0], 40, "+0 (95% interval: -148 to +148)"),
            (
                0.95,
                [0, 0, 0, 1, 4],
                10,
                "+512 (95% interval: +319 or more)",
            ),
            (1.0, [0, 0, 0, 0, 20], 40, "+287 or more (95% interval)"),
            (0.0, [20, 0, 0, 0, 0], 40, "-287 or less (95% interval)"),
            (f64::NAN, [0; 5], 0, "unknown"),
        ] {
            assert_eq!(Elo::of(share, pairs, distinct).to_string(), words);
        }
    }

    #[test]
    fn the_interval_holds_the_true_difference_in_about_19_of_20_matches() {
        let mut rng = SeededRng::new(1);
        let holds = |_: &usize| {
            let (mut pairs, mut wins) = ([0; 5], 0);
            for _ in 0..50 {
                let won = (0..2).filter(|_| rng.below(100) < 76).count();
                (pairs[2 * won], wins) = (pairs[2 * won] + 1, wins + won);
            }
            let Elo { low, high, .. } = Elo::of(wins as f64 / 100.0, pairs, 100);
            low.is_none_or(|it| it <= 200) && high.is_none_or(|it| it >= 200)
        };
        assert!((920..985).contains(&(0..1000).filter(holds).count()));
    }
}
