//! What is known of one position on the analysis board, and what to ask the coach next.

use std::collections::BTreeMap;

use super::evaluation::{BestLine, Replies};
use super::{CoachReply, CoachRequest, Comment, Evaluation, Note, Remark, choice_word};
use crate::rules::{Column, Game, Move, Outcome};

/// A position with fewer discs than this is in the opening.
pub const OPENING_DISCS: usize = 8;
/// The most moves of the best line that are put into words.
const SHOWN_MOVES: usize = 42;

/// The coach's answers so far about one position.
#[derive(Clone, Debug)]
pub struct Analysis {
    /// The position.
    pub game: Game,
    /// What each move is worth.
    pub evaluation: Evaluation,
    notes: BTreeMap<Move, Note>,
    best_line: Option<BestLine>,
    /// Whether the best line was found since the evaluation last changed.
    is_line_current: bool,
    replies: Option<Vec<Replies>>,
}

impl Analysis {
    /// Nothing known yet of `game`.
    pub fn new(game: Game) -> Self {
        Self {
            game,
            evaluation: Evaluation::default(),
            notes: BTreeMap::new(),
            best_line: None,
            is_line_current: false,
            replies: None,
        }
    }

    /// The most urgent question that is still open, where these `moves` are to be explained.
    pub fn request(&self, moves: &[Move]) -> Option<CoachRequest> {
        let (game, known) = (|| self.game.clone(), || self.evaluation.clone());
        let is_exact = |played: &Move| self.evaluation.score(*played).is_some();
        let unexplained = (moves.iter()).find(|it| is_exact(it) && !self.notes.contains_key(it));
        let is_opening = self.game.ply() < OPENING_DISCS && self.game.shape().has_parity();
        Some(match unexplained {
            _ if self.game.outcome().is_some() => return None,
            _ if !self.evaluation.is_finished => CoachRequest::Evaluation(game()),
            _ if is_opening && self.replies.is_none() => CoachRequest::Replies(game(), known()),
            Some(&played) => CoachRequest::Judge(game(), played),
            None if !self.is_line_current => CoachRequest::BestLine(game(), known()),
            None => return None,
        })
    }

    /// The request for a longer search, while some move is not proven.
    pub fn deeper(&self) -> Option<CoachRequest> {
        let request = || CoachRequest::Deepen(self.game.clone(), self.evaluation.clone());
        self.evaluation.can_deepen(&self.game).then(request)
    }

    /// Takes an answer to one of those requests.
    pub fn receive(&mut self, reply: CoachReply) {
        match reply {
            CoachReply::Evaluation(evaluation) => {
                (self.evaluation, self.is_line_current, self.replies) = (evaluation, false, None);
                self.notes.retain(|_, note| note.scores.is_some());
            }
            CoachReply::Note(note) => _ = self.notes.insert(note.played.subject, *note),
            CoachReply::BestLine(line) => {
                (self.best_line, self.is_line_current) = (Some(line), true)
            }
            CoachReply::Replies(replies) => self.replies = Some(replies),
            _ => {}
        }
    }

    /// The verdict on `played`, once it has been judged.
    pub fn note(&self, played: Move) -> Option<&Note> {
        self.notes.get(&played)
    }

    /// What `played` is worth and why, as far as that is known.
    pub fn explanation(&self, played: Move) -> Option<Remark> {
        let plain =
            || Some(Comment::tactical(&self.game, played, self.evaluation.of(played)?).remark());
        let note = self.note(played).filter(|it| it.scores.is_some());
        note.map(Note::account).or_else(plain)
    }

    /// How many replies to `column` are right, once that is proven.
    pub fn replies(&self, column: Column) -> Option<Replies> {
        let mut all = self.replies.iter().flatten().copied();
        all.find(|replies| replies.column == column)
    }

    /// Whose move it is, or how the game ended.
    pub fn turn(&self) -> String {
        match self.game.outcome() {
            None => format!("{} to move.", self.game.turn()),
            Some(Outcome::Win(side)) => format!("{side} has won."),
            Some(Outcome::Tie) => "The game is tied.".to_owned(),
        }
    }

    /// How many moves are proven, while some is only estimated.
    pub fn progress(&self) -> Option<String> {
        let moves = || self.game.legal_moves();
        let known = moves().filter_map(|it| self.evaluation.of(it));
        let proven = known.filter(|it| !it.is_estimate()).count();
        let legal = moves().count();
        let choice = choice_word(&self.game);
        (proven < legal).then(|| format!("Proven: {proven} of {legal} {choice}s."))
    }

    /// The best line in words, once it is known, with at most this many `moves`.
    pub fn best_line(&self, moves: usize) -> Option<String> {
        let (line, moves) = (self.best_line.as_ref()?, moves.min(SHOWN_MOVES));
        let mut words = Vec::from_iter(line.moves.iter().take(moves).map(Move::to_string));
        words.extend((line.moves.len() > moves).then(|| "...".to_owned()));
        let kind = if line.is_proven { "" } else { " (estimate)" };
        Some(format!("Best line{kind}: {}", words.join(" ")))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::coach::Coach;
    use crate::engine::{Cancel, Limits, Solver};
    use crate::testing::{column, game_on, quiet_game, shape};
    use crate::util::rng::SeededRng;

    fn analysed(game: &Game) -> Analysis {
        let (mut coach, mut analysis) = (Coach::default(), Analysis::new(game.clone()));
        while let Some(request) = analysis.request(&[]) {
            coach.answer(&request, &Cancel::new(), |reply| analysis.receive(reply));
        }
        analysis
    }

    #[test]
    fn the_replies_and_the_best_line_agree_with_the_solver() {
        let (mut rng, mut solver) = (SeededRng::new(3), Solver::new());
        let mut scores = |game: &Game| {
            let all = solver.analyse(game, &Limits::none()).unwrap().into_iter();
            BTreeMap::from_iter(
                all.map(|(played, it)| (played.column().unwrap(), it.exact().unwrap().value())),
            )
        };
        for discs in 2..OPENING_DISCS {
            let mut game = quiet_game(shape(5, 4, 4), discs, &mut rng);
            let analysis = analysed(&game);
            for column in game.open_columns() {
                let signs = Vec::from_iter(
                    scores(&game.after(column).unwrap())
                        .into_values()
                        .map(i32::signum),
                );
                let kept = signs.iter().max().unwrap().max(&0);
                let right = signs.iter().filter(|&sign| sign == kept).count();
                assert_eq!(
                    analysis.replies(column).map(|it| (it.right, it.legal)),
                    Some((right, signs.len()))
                );
            }
            for played in analysis.best_line.unwrap().moves {
                let column = played.column().unwrap();
                let all = scores(&game);
                assert_eq!(all.get(&column), all.values().max());
                game.play(column).unwrap();
            }
            assert!(game.outcome().is_some());
        }
    }

    #[test]
    fn a_large_board_says_what_is_estimated_and_can_be_searched_further() {
        let analysis = analysed(&game_on(shape(12, 10, 5), "6,7"));
        assert!(
            analysis
                .best_line(9)
                .unwrap()
                .starts_with("Best line (estimate): ")
        );
        assert!(
            analysis
                .explanation(Move::Drop(column(1)))
                .unwrap()
                .text
                .contains("(estimate)")
        );
        assert_eq!(analysis.progress().unwrap(), "Proven: 0 of 12 columns.");
        assert!(analysis.deeper().is_some() && analysis.replies(column(6)).is_none());
    }
}
