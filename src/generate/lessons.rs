//! Finds exercises for `assets/lessons.toml`: positions of the middle game that one question decides.

use anyhow::{Context, Result};

use crate::coach::{Coach, Question};
use crate::engine::Cancel;
use crate::notation;

/// So many exercises on the question whose hints have this `idea`, in the form of the file, each under its hint.
pub fn exercises(idea: &str, count: u64) -> Result<String> {
    let question = Question::ALL.into_iter().find(|it| it.idea() == idea);
    let question = question.with_context(|| format!("no question is called {idea}"))?;
    let (mut coach, cancel) = (Coach::default(), Cancel::new());
    let exercise = |seed| {
        let drill = coach.drill(question, seed, &cancel);
        let drill = drill.context("no position was found")?;
        let hint = coach.hint(&drill.game, None, &cancel);
        let hint = hint.context("there is no hint")?;
        let accepted = Vec::from_iter(drill.accepted.iter().map(ToString::to_string));
        let goal = match drill.is_won {
            true => "keep_win",
            false => "avoid_loss",
        };
        Ok(format!(
            "# {}\n[[lesson.exercise]]\nmoves = \"{}\"\ngoal = \"{goal}\"\naccepted = [{}]\n",
            hint.remark.text,
            notation::format(&drill.game),
            accepted.join(", "),
        ))
    };
    let exercises = (0..count).map(exercise).collect::<Result<Vec<String>>>()?;
    Ok(exercises.join("\n"))
}
