//! How strong its results show a player to be, with a 95% interval: in Elo against another, or on the steps of `adaptive`.
//!
//! A rating keeps the likelihood of each strength, in tenths of a step, under a logistic model.

use std::fmt;

use serde::Serialize;

use crate::engine::{Level, Strength};

/// The log-odds of a point that one step is worth.
const SLOPE: f64 = 0.5;
/// The step at which each level plays on the standard board, as `rate` finds it.
const LEVELS: [(Level, f64); 6] = [
    (Level::Random, 1.0),
    (Level::Beginner, 6.7),
    (Level::Easy, 8.5),
    (Level::Medium, 11.7),
    (Level::Hard, 17.6),
    (Level::Perfect, 19.8),
];
/// How near to a level's step a strength must be to count as the same.
const NEAR: f64 = 0.9;

/// The log-likelihood of each strength from 1.0 to 20.0.
#[derive(Clone, Debug)]
pub struct Rating(Vec<(f64, f64)>);

/// A strength in steps, with its 95% interval.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Estimate {
    pub estimate: f64,
    pub low: f64,
    pub high: f64,
}

impl Default for Rating {
    /// Before any game, every strength is as likely.
    fn default() -> Self {
        let top = 10 * Strength::all().count() as u32;
        let steps = (10..=top).map(|tenths| (f64::from(tenths) / 10.0, 0.0));
        Self(steps.collect())
    }
}

impl Rating {
    /// Counts a game against `step` in which the player scored `points`: 1, a half or 0.
    pub fn count(&mut self, step: Strength, points: f64) {
        for (strength, likelihood) in &mut self.0 {
            let chance = 1.0 / (1.0 + (SLOPE * (f64::from(step.step()) - *strength)).exp());
            *likelihood += points * chance.ln() + (1.0 - points) * (1.0 - chance).ln();
        }
    }

    /// The step that the player is below with this `chance`.
    pub(super) fn step_at(&self, chance: f64) -> Strength {
        Strength::new(self.quantile(chance).round() as u8).unwrap_or_default()
    }

    /// The median, and the strengths that hold 95% of the likelihood between them.
    pub fn estimate(&self) -> Estimate {
        let [low, estimate, high] = [0.025, 0.5, 0.975].map(|chance| self.quantile(chance));
        Estimate {
            estimate,
            low,
            high,
        }
    }

    /// The strength that the player is below with this `chance`.
    fn quantile(&self, chance: f64) -> f64 {
        let most = self.0.iter().map(|it| it.1).fold(f64::MIN, f64::max);
        let weight = |likelihood: f64| (likelihood - most).exp();
        let mut left = chance * self.0.iter().map(|it| weight(it.1)).sum::<f64>();
        let reached = self.0.iter().find(|it| {
            left -= weight(it.1);
            left <= 0.0
        });
        reached.or(self.0.last()).map_or(1.0, |it| it.0)
    }
}

impl Estimate {
    /// Whether its interval is wider than the usual gap between two levels.
    pub fn is_rough(self) -> bool {
        self.high - self.low > 4.0
    }

    /// Its place among the levels, such as `between medium and hard`.
    pub fn words(self) -> String {
        let is_near = |it: &(Level, f64)| (it.1 - self.estimate).abs() <= NEAR;
        let above = LEVELS.iter().position(|it| it.1 > self.estimate);
        match (LEVELS.into_iter().find(is_near), above) {
            (None, Some(above @ 1..)) => {
                format!("between {} and {}", LEVELS[above - 1].0, LEVELS[above].0)
            }
            (Some((Level::Random, _)), _) => "about as strong as random, or weaker".to_owned(),
            (Some((level, _)), _) => format!("about as strong as {level}"),
            (None, _) => format!("about as strong as {}", Level::Perfect),
        }
    }
}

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
    fn a_hundred_games_find_a_player_that_follows_the_model() {
        let (mut rng, mut held) = (SeededRng::new(1), 0);
        for truth in (0..100).map(|it| 2.0 + f64::from(it) * 0.17) {
            let mut rating = Rating::default();
            for game in 0..100 {
                let step = rating.step_at(0.1 + 0.2 * f64::from(game % 5));
                let chance = 1.0 / (1.0 + (SLOPE * (f64::from(step.step()) - truth)).exp());
                rating.count(step, f64::from((rng.below(1000) as f64) < 1000.0 * chance));
            }
            let Estimate { low, high, .. } = rating.estimate();
            assert!(high - low < 2.5, "{low} to {high}");
            held += usize::from((low..=high).contains(&truth));
        }
        assert!(held >= 90, "{held}");
    }

    #[test]
    fn a_few_games_give_a_rough_estimate_and_many_do_not() {
        let (mut rating, step) = (Rating::default(), Strength::default());
        (0..4).for_each(|game| rating.count(step, f64::from(game % 2)));
        assert!(rating.estimate().is_rough());
        (0..60).for_each(|game| rating.count(step, f64::from(game % 2)));
        assert!(!rating.estimate().is_rough());
    }

    #[test]
    fn a_strength_is_put_among_the_levels() {
        for (estimate, words) in [
            (1.0, "about as strong as random, or weaker"),
            (3.0, "between random and beginner"),
            (12.4, "about as strong as medium"),
            (14.5, "between medium and hard"),
            (20.0, "about as strong as perfect"),
        ] {
            let (low, high) = (1.0, 20.0);
            assert_eq!(
                Estimate {
                    estimate,
                    low,
                    high
                }
                .words(),
                words
            );
        }
    }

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
