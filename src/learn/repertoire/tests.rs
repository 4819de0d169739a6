//! Proves the repertoire against every reply with no solver, and takes the trainer as a learner would.

use super::*;
use crate::coach::plan::numbered::{Numbered, STANDARD, landing, playout};
use crate::coach::plan::{Check, Playout, Step};
use crate::coach::repertoire::{Repertoire, SOURCE};
use crate::coach::{Basis, Coach};
use crate::engine::Cancel;
use crate::learn::{Course, Day, Learner, Phase};
use crate::rules::{Disc, Outcome};
use crate::testing::{column, game};

/// Whether Red wins from the card at `index` against every reply, as far as the next cards.
fn wins(all: &Repertoire, index: usize) -> bool {
    let start = playout(&all.cards[index].game());
    let card = all.lookup(&start).unwrap();
    let last = all.cards.iter().map(|it| it.moves.len()).max().unwrap() as u32;
    let rule = |position: &Playout| {
        let step = card.plan.unwrap_or(Numbered::BLANK).step(position);
        match card.column {
            Some(column) if position.discs() == start.discs() && step != Step::Won => {
                Step::Play(landing(position, column))
            }
            _ if position.discs() == start.discs() => step,
            _ if 2 * position.own.discs.count_ones() <= last && all.lookup(position).is_some() => {
                Step::Won
            }
            _ => step,
        }
    };
    Check::new(&STANDARD, usize::MAX, 0, rule).wins_by_rule(start)
}

#[test]
fn the_repertoire_wins_against_every_reply() {
    let all: Repertoire = SOURCE.parse().unwrap();
    assert_eq!(
        (all.cards[0].moves.as_str(), all.to_string().as_str()),
        ("", SOURCE)
    );
    assert!((0..all.cards.len()).all(|index| wins(&all, index)));
}

#[test]
fn the_proof_fails_without_a_card_or_with_a_wrong_plan() {
    let all = Repertoire::built_in();
    let fewer = all
        .cards
        .iter()
        .filter(|it| it.moves != "44")
        .cloned()
        .collect();
    assert!(!wins(&Repertoire::new(fewer, all.plans.to_vec()), 0));
    let planned = all.cards.iter().position(|it| it.column.is_none()).unwrap();
    let odd_rows = Numbered(std::array::from_fn(|bit| {
        1 + (bit % 2 * 4 + bit / 12) as u8
    }));
    assert!(!wins(
        &Repertoire::new(all.cards.to_vec(), vec![odd_rows; all.plans.len()]),
        planned
    ));
}

#[test]
fn each_card_is_reached_by_its_moves_after_those_on_the_way() {
    let all = Repertoire::built_in();
    for (index, card) in all.cards.iter().enumerate() {
        let way = all.cards_in(&card.game());
        assert!(
            all.advice(&card.game()).is_some() && way.last() == Some(&index),
            "{card:?}"
        );
    }
    let first = all.cards.iter().enumerate().take(100);
    assert!(
        first
            .into_iter()
            .all(|(index, it)| all.cards_in(&it.game()).iter().all(|&it| it <= index))
    );
}

struct Session {
    trainer: Trainer,
    learner: Learner,
    coach: Coach,
}

impl Session {
    fn new() -> Self {
        let learner = Learner::default();
        let mut session = Self {
            trainer: Trainer::new(&learner),
            learner,
            coach: Coach::default(),
        };
        assert!(session.trainer.attempt().is_none());
        session.go_on();
        assert!(session.trainer.page(&session.learner).numbers.is_some());
        session.go_on();
        session
    }

    fn go_on(&mut self) {
        self.trainer.go_on(&self.learner);
        self.settle();
    }

    fn settle(&mut self) {
        for _ in 0..3 {
            while let Some(grade) = self.trainer.take_grade(&self.learner) {
                self.learner.add(&grade);
            }
            while let Some(request) = self.trainer.request() {
                self.coach.answer(&request, &Cancel::new(), |reply| {
                    self.trainer.receive(reply)
                });
            }
            self.trainer
                .attempt_mut()
                .into_iter()
                .for_each(|it| it.step());
        }
    }

    fn play(&mut self, number: usize) -> String {
        self.trainer
            .attempt_mut()
            .unwrap()
            .play(column(number).into())
            .unwrap();
        self.settle();
        self.trainer.page(&self.learner).status
    }

    fn play_out_from(&mut self, number: usize) {
        self.play(number);
        self.play_out();
    }

    /// Plays the repertoire's moves to the end, and gives the last status and how many moves were marked.
    fn play_out(&mut self) -> (String, usize) {
        let mut marked = 0;
        loop {
            let (page, attempt) = (
                self.trainer.page(&self.learner),
                self.trainer.attempt().unwrap(),
            );
            if attempt.phase == Phase::Solved {
                assert_eq!(page.game.outcome(), Some(Outcome::Win(Disc::Red)));
                return (page.status, marked);
            }
            let right = Repertoire::built_in().advice(&page.game).unwrap().column;
            marked += usize::from(page.remark.cells.iter().any(|it| it.column == right));
            self.play(right.number());
        }
    }
}

#[test]
fn the_first_game_beats_perfect_play_with_each_move_on_show_and_the_second_asks_for_them() {
    let mut session = Session::new();
    let (status, marked) = session.play_out();
    let moves = session.trainer.attempt().unwrap().game.ply();
    assert_eq!(
        (&*status, marked),
        (
            "You beat perfect play, with the cards on show!",
            moves.div_ceil(2)
        )
    );
    let met = session.learner.cards.due(Day(0)).len();
    assert!(met >= 3 && session.learner.cards.known() == 0);
    session.trainer = Trainer::towards(&session.trainer.attempt().unwrap().game);
    session.settle();
    assert_eq!(
        session.play_out(),
        ("You win, all from memory!".to_owned(), 0)
    );
    assert_eq!(
        (
            session.learner.cards.known(),
            session.learner.cards.due(Day(0)).len()
        ),
        (met, 0)
    );
    assert_eq!(session.learner.cards.due(Day(1)).len(), met);
    session.go_on();
    assert!(session.play_out().1 > 0 && !session.learner.cards.due(Day(0)).is_empty());
}

#[test]
fn another_winning_move_is_no_failure_and_a_losing_one_is() {
    let mut session = Session::new();
    for index in 0..Repertoire::built_in().cards.len() {
        session
            .learner
            .cards
            .add(CardResult::new(index, true, Day(0)));
    }
    let all = session.learner.cards.known();
    assert!(
        session
            .learner
            .cards
            .tally()
            .ends_with("cards, enough for 10 games in 10")
    );
    session.trainer = Trainer::towards(&game("41"));
    session.settle();
    session.play(4);
    assert_eq!(
        session.play(4),
        "Column 4 wins too, but the card has another move."
    );
    session.play_out_from(5);
    assert_eq!(session.learner.cards.known(), all);
    session.trainer = Trainer::towards(&game("41"));
    assert_eq!(session.play(1), "Column 1 gives the win away.");
    session.play_out_from(4);
    assert_eq!(session.learner.cards.known(), all - 1);
}

#[test]
fn a_hint_that_no_question_decides_says_what_the_repertoire_plays() {
    let (all, mut coach) = (Repertoire::built_in(), Coach::default());
    let hints = all
        .cards
        .iter()
        .take(60)
        .filter_map(|it| coach.hint(&it.game(), None, &Cancel::new()));
    let undecided = Vec::from_iter(hints.filter(|it| it.basis == Basis::Search));
    assert!(
        !undecided.is_empty()
            && undecided
                .iter()
                .all(|it| it.remark.text.contains("Win as Red plays"))
    );
}
