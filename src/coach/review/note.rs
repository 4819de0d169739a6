//! What a review says of one move.

use crate::coach::assessment::PERCENT;
use crate::coach::timed_solver::Best;
use crate::coach::{Assessment, Comment, ErrorKind, Explanation, Judgement, Line, Verdict};
use crate::engine::Score;
use crate::rules::{Disc, Game, Move};
use crate::util::text::sentence;

/// The points by which an unproven move must fall short of the best to be an inaccuracy.
const INACCURACY: i32 = 20 * PERCENT;

/// What the review says of one move.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Note {
    /// The move's number, counted from 1.
    pub ply: usize,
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
    /// Never in Pop Out, where its patterns, causes and plans do not hold.
    pub explanation: Option<Explanation>,
    /// In Pop Out, best play after the move or after a better one.
    pub pop_out_line: Option<Line>,
}

impl Note {
    /// The note on `subject`, which is proven to get `score` in `game`.
    pub(super) fn proven(
        game: &Game,
        subject: Move,
        score: Score,
        best: Best,
        judgement: Judgement,
    ) -> Self {
        let top = Comment::on_best(game, &best);
        let played = top.clone().filter(|top| top.subject == subject);
        let mut best_moves = best.moves;
        best_moves.sort();
        Self {
            ply: game.ply() + 1,
            played: played
                .unwrap_or_else(|| Comment::tactical(game, subject, Assessment::Exact(score))),
            better: top.filter(|_| score < best.score),
            best_moves,
            scores: Some((score, best.score)),
            best_score: Some(best.score),
            verdict: Verdict::proven(score, best.score),
            judgement,
            reply: None,
            explanation: None,
            pop_out_line: None,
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
        let is_inaccuracy = top.points() - assessment.points() >= INACCURACY;
        let tied = all.iter().filter(|rated| rated.1 == top);
        let mut best_moves: Vec<Move> = tied.map(|rated| rated.0).collect();
        best_moves.sort();
        Some(Self {
            ply: game.ply() + 1,
            played: Comment::tactical(game, subject, assessment),
            better: is_inaccuracy.then(|| Comment::tactical(game, top_move, top)),
            best_moves,
            scores: None,
            best_score: None,
            judgement: Judgement::default(),
            reply: None,
            explanation: None,
            pop_out_line: None,
            verdict: if is_inaccuracy {
                Verdict::Inaccuracy
            } else {
                Verdict::Good
            },
        })
    }

    /// The side that made the move.
    pub const fn player(&self) -> Disc {
        Disc::after(self.ply - 1)
    }

    /// The win or the defence within two moves that it overlooks, if there is one.
    pub fn oversight(&self) -> Option<ErrorKind> {
        self.judgement.error.filter(|kind| kind.is_oversight())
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

    /// The line of best play that shows what the move allows or misses, if there is one.
    pub fn line(&self) -> Option<Line> {
        let standard = self.explanation.as_ref().map(Explanation::to_line);
        standard.or_else(|| self.pop_out_line.clone())
    }

    /// Whether [`Self::line`] has one.
    pub const fn has_line(&self) -> bool {
        self.explanation.is_some() || self.pop_out_line.is_some()
    }

    /// What the move is worth and why, and what a better one would have done.
    pub fn reason(&self) -> String {
        match (&self.explanation, &self.better) {
            (Some(explanation), _) if self.is_error() => {
                format!("{} {}", sentence(&self.played.brief()), explanation.text())
            }
            (Some(explanation), _) if explanation.line.len() > 3 => {
                format!("{} {}", self.played, explanation.text())
            }
            (_, Some(better)) => {
                let [played, better] = [&self.played, better].map(|it| self.followed(it));
                format!("{played} Better: {better}")
            }
            (_, None) => self.followed(&self.played),
        }
    }

    /// The sentence of `comment`, and how a line of Pop Out goes on from its move, if that says more.
    pub(in crate::coach) fn followed(&self, comment: &Comment) -> String {
        let follows = |line: &&Line| line.moves.len() > 2 && line.moves[0] == comment.subject;
        match self.pop_out_line.as_ref().filter(follows) {
            // The text of a line this short names the threats that the comment would.
            Some(line) if line.moves.len() == 3 && comment.names_own_threat() => {
                format!("{} {}", sentence(&comment.brief()), line.text)
            }
            Some(line) => format!("{comment} {}", line.text),
            None => comment.to_string(),
        }
    }
}
