//! The Elo difference that a score stands for, with its 95% interval.

use std::fmt;

use serde::Serialize;

/// How many standard errors either way hold 95% of a normal distribution.
const Z: f64 = 1.96;

/// Points of Elo, for the first player. A figure that would be infinite is `None`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Elo {
    estimate: Option<i32>,
    low: Option<i32>,
    high: Option<i32>,
}

impl Elo {
    /// From the `points` that were scored in so many `games`.
    ///
    /// The interval is Wilson's. It takes no account of ties, which makes it a little wide, but
    /// unlike the usual one it does not shrink to nothing when every game has the same result.
    pub fn of(points: f64, games: u32) -> Self {
        let n = f64::from(games);
        let (share, correction) = (points / n, Z * Z / n);
        let centre = (share + correction / 2.0) / (1.0 + correction);
        let margin = (correction * share * (1.0 - share) + correction * correction / 4.0).sqrt()
            / (1.0 + correction);
        Self {
            estimate: difference(share),
            low: difference(centre - margin).filter(|_| points > 0.0),
            high: difference(centre + margin).filter(|_| points < n),
        }
    }
}

/// Writes `+35 (95% interval: -114 to +184)`, or the one bound that there is.
impl fmt::Display for Elo {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.estimate, self.low, self.high) {
            (Some(it), Some(low), Some(high)) => {
                write!(f, "{it:+} (95% interval: {low:+} to {high:+})")
            }
            (_, Some(low), _) => write!(f, "{low:+} or more (95% interval)"),
            (_, _, Some(high)) => write!(f, "{high:+} or less (95% interval)"),
            _ => f.write_str("unknown"),
        }
    }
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
        for (points, games, words) in [
            (10.0, 20, "+0 (95% interval: -148 to +148)"),
            (75.0, 100, "+191 (95% interval: +113 to +269)"),
            (20.0, 20, "+287 or more (95% interval)"),
            (0.0, 20, "-287 or less (95% interval)"),
            (0.0, 0, "unknown"),
        ] {
            assert_eq!(Elo::of(points, games).to_string(), words);
        }
    }

    #[test]
    fn the_interval_holds_the_true_difference_in_about_19_of_20_matches() {
        let mut rng = SeededRng::new(1);
        let holds = |_: &usize| {
            let wins = (0..60).filter(|_| rng.below(100) < 76).count();
            let Elo { low, high, .. } = Elo::of(wins as f64, 60);
            low.is_none_or(|it| it <= 200) && high.is_none_or(|it| it >= 200)
        };
        assert!((920..985).contains(&(0..1000).filter(holds).count()));
    }
}
