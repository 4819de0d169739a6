//! Where a player stands on the steps of `adaptive`, from its results against them.
//!
//! It keeps the likelihood of each strength, in tenths of a step, under a logistic model.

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
}
