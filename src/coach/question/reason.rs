//! Chooses the question that speaks: for a hint, for a good move, or against an error.
//!
//! The caller says which moves are good. A question speaks only where it tells those from the others.

use super::survey::Idea;
use super::words::Wording;
use crate::coach::tactics::natural_moves;
use crate::coach::{Question, Remark, Survey};
use crate::rules::Move;

/// Why a move is right or wrong.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Reason {
    /// The question that tells it from the other moves, if one does.
    pub question: Option<Question>,
    /// The reason in words.
    pub remark: Remark,
    /// Of an error, as much as can be said without giving the better move away.
    pub warning: Remark,
}

impl Reason {
    /// One with no warning.
    pub fn new(question: Option<Question>, remark: Remark) -> Self {
        Self {
            question,
            remark,
            warning: Remark::default(),
        }
    }
}

impl Survey {
    /// The first question that points only to `good` moves, and to `including` if that is given.
    ///
    /// Where none does alone, it is the first that does so together with one that breaks its tie.
    pub fn idea(&mut self, good: &[Move], including: Option<Move>) -> Option<Idea> {
        let fits = |moves: &[Move]| {
            moves.iter().all(|it| good.contains(it))
                && including.is_none_or(|it| moves.contains(&it))
        };
        let (mut among, mut wide) = (natural_moves(&self.game), Vec::new());
        for question in Question::ALL {
            let Some(idea) = self.asked(question, &among, including) else {
                continue;
            };
            if fits(&idea.moves) {
                return Some(idea);
            }
            // A move that fails a tactical question is not asked about again, unless it is the one to speak of.
            match question.is_tactical() && including.is_none_or(|it| idea.moves.contains(&it)) {
                true => among = idea.moves,
                false => wide.push(idea),
            }
        }
        let mut narrowed = wide.iter().flat_map(|idea| self.tie_broken(idea));
        narrowed.find(|idea| fits(&idea.moves))
    }

    /// The words for `idea` as a hint, which marks no cell but those to play in.
    pub fn hint(&mut self, idea: &Idea) -> Remark {
        Wording::new(self).hint(idea)
    }

    /// The words for `played` in a position that is lost, where it is the move that does `best`.
    pub fn last_stand(&mut self, played: Move, best: &str) -> Remark {
        Wording::new(self).last_stand(played, best)
    }

    /// Why `played`, which is among the `good` moves, is right, if a question shows that.
    pub fn praise(&mut self, played: Move, good: &[Move]) -> Option<Reason> {
        let idea = self.idea(good, Some(played))?;
        let remark = Wording::new(self).praise(&idea);
        Some(Reason::new(Some(idea.question), remark))
    }

    /// The first question that rates `played` below every one of the `good` moves, in words.
    pub fn blame(&mut self, played: Move, good: &[Move]) -> Option<Reason> {
        // A difference of one line is hard to see, so any plainer cause comes before it.
        let question = [2, 1].into_iter().find_map(|lines| {
            Question::ALL.into_iter().find(|&question| {
                let gap = if question.counts_lines() { lines } else { 1 };
                let own = self.rating(question, played);
                let least = own.and_then(|it| it.checked_add(gap));
                least.is_some() && good.iter().all(|&it| self.rating(question, it) >= least)
            })
        })?;
        let later = Question::ALL.into_iter().filter(|&it| it >= question);
        let better = *self.narrowed(good.to_vec(), later).first()?;
        Some(Reason {
            question: Some(question),
            remark: Wording::new(self).blame(question, played, better),
            warning: Wording::new(self).warning(question, played),
        })
    }

    /// What `question` points to `among` these moves: the `first` that is given, or else those on the most lines, first.
    fn asked(&mut self, question: Question, among: &[Move], first: Option<Move>) -> Option<Idea> {
        let mut moves = self.points_to(question, among)?;
        moves.sort_by_cached_key(|&it| {
            let lines = self.rating(Question::OpenLines, it);
            std::cmp::Reverse((Some(it) == first, lines))
        });
        Some(Idea {
            question,
            moves,
            tie_break: None,
            among: among.to_vec(),
        })
    }

    /// `idea` as each later question that breaks ties would narrow it.
    fn tie_broken(&mut self, idea: &Idea) -> Vec<Idea> {
        let is_later = |it: &Question| {
            it.is_tie_break() && *it > idea.question && !idea.question.is_tactical()
        };
        let narrowed = |question: Question| {
            Some(Idea {
                moves: self.points_to(question, &idea.moves)?,
                tie_break: Some(question),
                ..idea.clone()
            })
        };
        let later = Question::ALL.into_iter().filter(is_later);
        later.filter_map(narrowed).collect()
    }
}
