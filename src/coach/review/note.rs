//! What a review says of one move, and its verdict: best, good, an inaccuracy, a mistake or a blunder.

use std::fmt;

use crate::coach::assessment::PERCENT;
use crate::coach::consequence::Consequence;
use crate::coach::question::Reason;
use crate::coach::timed_solver::Best;
use crate::coach::{Assessment, Comment, ErrorKind, Judgement, Line, Plan, Question, Remark};
use crate::engine::Score;
use crate::rules::{Disc, Game, Move, Rules};
use crate::util::text::sentence;

/// The points by which an unproven move must fall short of the best to be an inaccuracy.
const INACCURACY: i32 = 20 * PERCENT;

/// How a move compares with the best.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    /// Proven to get the top score.
    Best,
    /// It keeps the outcome, or where that is not proven, seems to.
    Good,
    /// Not proven, but its estimate is well short of the best.
    Inaccuracy,
    /// Proven to turn a win into a draw.
    Mistake,
    /// Proven to turn a win or a draw into a loss.
    Blunder,
}

impl Verdict {
    /// Whether the move worsened the outcome, or is estimated to have.
    pub const fn is_error(self) -> bool {
        !matches!(self, Self::Best | Self::Good)
    }

    /// The verdict on a move that gets `score`, where `best` could be had.
    fn proven(score: Score, best: Score) -> Self {
        match score.value().signum() {
            _ if score == best => Self::Best,
            sign if sign == best.value().signum() => Self::Good,
            0 => Self::Mistake,
            _ => Self::Blunder,
        }
    }
}

/// Writes its name in lower case, as the report and the JSON have it.
impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Best => "best",
            Self::Good => "good",
            Self::Inaccuracy => "inaccuracy",
            Self::Mistake => "mistake",
            Self::Blunder => "blunder",
        })
    }
}

/// What the review says of one move.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Note {
    /// The move's number, counted from 1.
    pub ply: usize,
    pub rules: Rules,
    pub played: Comment,
    /// A better move, if one is proven or its estimate is clearly higher.
    pub better: Option<Comment>,
    /// The drops from left to right, and then any pops; an estimate unless the note is proven.
    pub best_moves: Vec<Move>,
    /// The move's score and the best one, for the mover, where both are proven.
    pub scores: Option<(Score, Score)>,
    /// The best score, where that is proven, even if the move's own is not.
    pub best_score: Option<Score>,
    pub verdict: Verdict,
    /// Of a move whose scores are not both proven, it holds only an oversight.
    pub judgement: Judgement,
    /// A best answer to the move. It is looked for only where one move is judged alone.
    pub reply: Option<Move>,
    /// The moves that keep the result, or seem to, where this one does not.
    pub(super) keeping: Vec<Move>,
    /// Why the move is right or wrong, where that has been looked for.
    pub reason: Option<Reason>,
    /// Best play after the move, or after a better one that wins.
    pub line: Option<Line>,
}

impl Note {
    /// The note on `subject`, which is proven to get `score` in `game`.
    pub(super) fn proven(
        game: &Game,
        subject: Move,
        score: Score,
        best: &Best,
        judgement: Judgement,
    ) -> Self {
        let top = Comment::on_best(game, best);
        let played = top.clone().filter(|top| top.subject == subject);
        let mut best_moves = best.moves.clone();
        best_moves.sort();
        let accepted = judgement.mistake.iter().flat_map(|it| it.accepted.clone());
        Self {
            ply: game.ply() + 1,
            rules: game.shape().rules(),
            played: played
                .unwrap_or_else(|| Comment::tactical(game, subject, Assessment::Exact(score))),
            better: top.filter(|_| score < best.score),
            best_moves,
            scores: Some((score, best.score)),
            best_score: Some(best.score),
            verdict: Verdict::proven(score, best.score),
            keeping: accepted.collect(),
            judgement,
            reply: None,
            reason: None,
            line: None,
        }
    }

    /// The note on `subject`, given each legal move's assessment, best first.
    pub(super) fn estimated(
        game: &Game,
        subject: Move,
        all: &[(Move, Assessment)],
    ) -> Option<Self> {
        let &(top_move, top) = all.first()?;
        let &(_, assessment) = all.iter().find(|rated| rated.0 == subject)?;
        let is_near = |it: Assessment| top.points() - it.points() < INACCURACY;
        let is_inaccuracy = !is_near(assessment);
        let tied = all.iter().filter(|rated| rated.1 == top);
        let mut best_moves: Vec<Move> = tied.map(|rated| rated.0).collect();
        best_moves.sort();
        let kept = all.iter().filter(|rated| is_inaccuracy && is_near(rated.1));
        Some(Self {
            ply: game.ply() + 1,
            rules: game.shape().rules(),
            played: Comment::tactical(game, subject, assessment),
            better: is_inaccuracy.then(|| Comment::tactical(game, top_move, top)),
            best_moves,
            scores: None,
            best_score: None,
            judgement: Judgement::default(),
            reply: None,
            keeping: kept.map(|rated| rated.0).collect(),
            reason: None,
            line: None,
            verdict: match is_inaccuracy {
                true => Verdict::Inaccuracy,
                false => Verdict::Good,
            },
        })
    }

    /// The side that made the move.
    pub const fn player(&self) -> Disc {
        Disc::after(self.ply - 1)
    }

    /// The win or the defence within two moves that it overlooks, if there is one.
    pub fn oversight(&self) -> Option<ErrorKind> {
        let kinds = [ErrorKind::MissedWin, ErrorKind::MissedDefence];
        self.judgement.error.filter(|kind| kinds.contains(kind))
    }

    /// Whether the move worsened the outcome, is estimated to have, or is an oversight.
    pub const fn is_error(&self) -> bool {
        self.verdict.is_error() || self.judgement.error.is_some()
    }

    /// The verdict or the oversight, with a `~` before what is not proven.
    pub fn label(&self) -> String {
        match (self.verdict, self.oversight()) {
            (Verdict::Mistake | Verdict::Blunder, _) => self.verdict.to_string(),
            (_, Some(oversight)) => oversight.label().to_owned(),
            (verdict, None) if self.scores.is_some() => verdict.to_string(),
            (verdict, None) => format!("~{verdict}"),
        }
    }

    /// The question that an error got wrong, if one shows it.
    pub fn cause(&self) -> Option<Question> {
        self.reason.as_ref().filter(|_| self.is_error())?.question
    }

    /// The plan that wins from some position of its line, if one was found.
    pub fn plan(&self) -> Option<&Plan> {
        self.line.as_ref()?.plan.as_ref()
    }

    /// Why the move is right or wrong, or else what it does and what a better one would have done.
    pub fn remark(&self) -> Remark {
        match (&self.reason, &self.better) {
            (Some(reason), _) => reason.remark.clone(),
            (None, Some(better)) => self.played.remark().then(&format!("Better: {better}")),
            (None, None) => self.played.remark(),
        }
    }

    /// The same, after what the move is worth.
    pub fn account(&self) -> Remark {
        let Remark { text, cells } = self.remark();
        let worth = self.reason.as_ref().map(|_| match self.played.consequence {
            Some(Consequence::Ties(_)) => self.played.to_string(),
            _ => sentence(&self.played.brief()),
        });
        let text = Remark::plain(worth.unwrap_or_default()).then(&text).text;
        Remark { text, cells }
    }

    /// What can be said against the move without giving a better one away.
    pub fn warning(&self) -> Remark {
        let reason = self.reason.as_ref().filter(|_| self.is_error());
        reason.map(|it| it.warning.clone()).unwrap_or_default()
    }
}
