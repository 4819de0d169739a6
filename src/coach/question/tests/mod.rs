//! Checks each kind of sentence against naive references that share no code with the questions.

pub(in crate::coach) mod naive;

use std::collections::BTreeMap;

use super::words::Wording;
use super::*;
use crate::coach::tests::{after, fills, landing};
use crate::rules::{Cell, Column, Game, Move, Outcome};
use crate::testing::{game, game_on, pop_out, shape};
use crate::util::rng::SeededRng;
use naive::{count, forces, gets, holding, lines, open_wins, safe, threats, up, wins_on_top};

/// Positions of games that are careful but for a slip now and then, full enough for the naive count.
fn positions(games: u64) -> Vec<Game> {
    let boards = [
        (7, 6, 4, 22),
        (6, 5, 4, 12),
        (5, 6, 4, 8),
        (5, 4, 4, 2),
        (6, 5, 5, 16),
        (5, 3, 3, 1),
    ];
    let mut all = Vec::new();
    for ((columns, rows, connect, least), seed) in boards
        .into_iter()
        .flat_map(|it| (0..games).map(move |seed| (it, seed)))
    {
        let (mut game, mut rng) = (
            Game::new(shape(columns, rows, connect)),
            SeededRng::new(seed),
        );
        while game.outcome().is_none() {
            all.extend((game.ply() >= least).then(|| game.clone()));
            let last = if rng.below(8) == 0 {
                Question::Win
            } else {
                Question::Defend
            };
            game.play(rng.pick(&Survey::new(&game).passing(last)).unwrap())
                .unwrap();
        }
    }
    all
}

/// Some words of a kind of sentence, and a test of what it says.
type Claim<'a> = (&'static str, Box<dyn Fn() -> bool + 'a>);

/// One remark on a move that was played and a better one.
struct Case<'a> {
    game: &'a Game,
    played: Column,
    better: Column,
    text: String,
}

impl Case<'_> {
    fn number_after(&self, words: &str) -> usize {
        let rest = self
            .text
            .split_once(words)
            .unwrap_or_else(|| panic!("{words}: {}", self.text))
            .1;
        String::from_iter(rest.chars().take_while(char::is_ascii_digit))
            .parse()
            .unwrap()
    }

    fn cell_after(&self, words: &str) -> Cell {
        let column = self.number_after(&format!("{words}column "));
        let row = self.number_after(&format!("{words}column {column}, row "));
        Cell {
            column: Column::at(column - 1),
            row: row - 1,
        }
    }

    /// The position after the move that was played, and the reply that the text names after `words`.
    fn replied(&self, words: &str) -> Game {
        let (next, reply) = (after(self.game, self.played), self.cell_after(words));
        assert_eq!(landing(&next, reply.column), reply);
        after(&next, reply.column)
    }

    fn has_parity(&self, threat: Cell) -> bool {
        self.text
            .contains(["odd threat", "even threat"][threat.row % 2])
    }

    /// The fewest moves in which `first` wins by force in `game`.
    fn forcing(game: &Game, first: Column) -> usize {
        (1..=6).find(|&moves| forces(game, first, moves)).unwrap()
    }

    /// Whether the count can end as `fits` says, after at most so many `replies` that are safe, all but the last forcing.
    fn can_count(game: &Game, replies: usize, fits: &dyn Fn(&Game) -> bool) -> bool {
        let goes_on = |next: &Game| {
            let block = open_wins(next, game.turn()).pop().filter(|_| replies > 1);
            block.is_some_and(|it| Self::can_count(&after(next, it.column), replies - 1, fits))
        };
        safe(game)
            .into_iter()
            .map(|it| after(game, it))
            .any(|next| fits(&next) || goes_on(&next))
    }

    /// Each kind of sentence, by some words of it, with a test of what it says.
    #[rustfmt::skip]
    fn claims(&self) -> Vec<Claim<'_>> {
        let (game, mover, rival) = (self.game, self.game.turn(), self.game.turn().other());
        let (cell, best) = (landing(game, self.played), landing(game, self.better));
        let (next, instead) = (move || after(game, cell.column), move || after(game, best.column));
        let reply = move || self.cell_after("play ");
        let left = move |game: &Game| safe(game).into_iter().map(|it| lines(game, landing(game, it))).max().unwrap_or(0);
        let is_lasting = move |game: &Game, it: Cell| gets(game, it) == mover && landing(game, it.column) != it;
        vec![
            ("could have won at", Box::new(move || instead().outcome() == Some(Outcome::Win(mover)))),
            ("one disc from a line", Box::new(move || open_wins(game, rival) == [best] && open_wins(&next(), rival).contains(&best))),
            ("disc from a line straight up", Box::new(move || (1..game.shape().connect()).all(|down| game.grid().get(Cell { row: best.row - down, ..best }) == Some(rival)))),
            ("win on top of it", Box::new(move || self.cell_after("at ") == up(cell) && fills(game, up(cell), rival))),
            ("makes two threats", Box::new(move || open_wins(&instead(), mover).len() > 1 && forces(game, best.column, 2))),
            ("on top of that block", Box::new(move || matches!(open_wins(&instead(), mover)[..], [it] if fills(&instead(), up(it), mover)))),
            ("starts a win in", Box::new(move || Self::forcing(game, best.column) == self.number_after("win in "))),
            ("and make two threats", Box::new(move || open_wins(&self.replied("play "), rival).len() > 1 && forces(&next(), reply().column, 2))),
            ("beneath a second threat", Box::new(move || matches!(open_wins(&self.replied("play "), rival)[..], [it] if fills(&self.replied("play "), up(it), rival)))),
            ("a threat at every move", Box::new(move || Self::forcing(&next(), reply().column) == self.number_after("win in "))),
            ("then answer on top of", Box::new(move || wins_on_top(&instead()))),
            ("answering on top of you", Box::new(move || wins_on_top(&self.replied("play ")))),
            ("a line in row", Box::new(move || {
                let (game, side) = if self.text.contains("top of you") { (self.replied("play "), rival) } else { (instead(), mover) };
                let row = self.number_after("line in row ") - 1;
                game.shape().each_cell().any(|it| naive::useful(&game, it, side).iter().any(|line| line.0.iter().all(|it| it.row == row)))
            })),
            ("gives you an", Box::new(move || {
                let threat = self.cell_after(["you an odd threat at ", "you an even threat at "][usize::from(self.text.contains("you an even"))]);
                fills(&instead(), threat, mover) && !fills(game, threat, mover) && self.text.contains(["you an odd", "you an even"][threat.row % 2])
            })),
            ("better, and cuts", Box::new(move || holding(game, best, rival, 2) == self.number_after("and cuts "))),
            ("better, and is on", Box::new(move || lines(game, best) == self.number_after("and is on "))),
            ("spoils your", Box::new(move || self.cell_after("at ") == up(cell) && fills(game, up(cell), mover) && self.has_parity(up(cell)))),
            (" makes an ", Box::new(move || {
                let threat = self.cell_after("threat at ");
                fills(&instead(), threat, mover) && !fills(game, threat, mover) && self.has_parity(threat)
            })),
            ("shares", Box::new(move || fills(&instead(), self.cell_after("threat at "), rival))),
            (", beneath ", Box::new(move || {
                let threat = self.cell_after("threat at ");
                threats(&instead(), rival).iter().any(|it| it.column == threat.column && it.row > threat.row)
            })),
            ("fills, you win", Box::new(move || count(&instead()) == -1)),
            ("no longer wins", Box::new(move || count(game) == -1 && count(&instead()) <= 0)),
            ("and make an ", Box::new(move || {
                let threat = self.cell_after("threat at ");
                let is_made = self.text.contains("force a block") || fills(&self.replied("play "), threat, rival);
                is_made && !fills(game, threat, rival) && self.has_parity(threat)
            })),
            ("force a block", Box::new(move || {
                let is_made = |end: &Game| fills(end, self.cell_after("threat at "), rival) && end.grid().get(self.cell_after("then play ")) == Some(rival);
                !open_wins(&self.replied("play "), rival).is_empty() && Self::can_count(&next(), 3, &is_made)
            })),
            ("too little against", Box::new(move || fills(game, self.cell_after("threat at "), rival))),
            ("fills, Red wins", Box::new(move || Self::can_count(&next(), 3, &|end| count(end) == -1))),
            ("fills, Yellow wins", Box::new(move || Self::can_count(&next(), 3, &|end| count(end) == -1))),
            ("you do not win", Box::new(move || Self::can_count(&next(), 3, &|end| count(end) <= 0))),
            ("prepares a threat", Box::new(move || safe(&instead()).into_iter().map(|it| after(&instead(), it)).all(|game| {
                let is_new = |end: &Game, it: Cell| !fills(&game, it, mover) && is_lasting(end, it) && self.text.contains(["odd rows", "even rows"][it.row % 2]);
                safe(&game).into_iter().map(|it| after(&game, it)).any(|end| threats(&end, mover).into_iter().any(|it| is_new(&end, it)))
            }))),
            ("for a cell on only", Box::new(move || lines(&next(), up(cell)) == self.number_after("is on ") && lines(game, cell) == self.number_after("on only "))),
            ("adds to a pair", Box::new(move || holding(&next(), up(cell), rival, 2) > 0)),
            ("cuts a pair of yours", Box::new(move || holding(&next(), up(cell), mover, 2) > 0)),
            ("Your cell is on", Box::new(move || lines(game, cell) == self.number_after("cell is on "))),
            ("You left", Box::new(move || self.cell_after(&format!("{rival} ")) == best && lines(&next(), best) == self.number_after("which is on "))),
            ("leaves at most", Box::new(move || {
                let numbers = ["which is on ", &format!(". Column {}, row {} is on ", best.column, best.row + 1), "at most "].map(|it| self.number_after(it));
                left(&next()) == lines(&next(), self.cell_after(&format!("leaves {rival} "))) && [left(&next()), lines(game, best), left(&instead())] == numbers
            })),
            ("on more lines", Box::new(move || lines(game, best) == self.number_after(&format!("row {} is on ", best.row + 1)) && lines(game, best) > lines(game, cell))),
            ("cut pairs before", Box::new(move || holding(game, best, rival, 2) == self.number_after(" cuts "))),
        ]
    }
}

#[test]
fn every_kind_of_sentence_on_an_error_is_true() {
    let (all, mut seen) = (positions(70), BTreeMap::new());
    for (game, question) in all
        .iter()
        .flat_map(|game| Question::ALL.map(|it| (game, it)))
    {
        let mut survey = Survey::new(game);
        let before = Question::ALL
            .into_iter()
            .filter(|&it| it < question && it.is_tactical())
            .max();
        let mut left = before.map_or(game.legal_moves().collect(), |it| survey.passing(it));
        left.sort_by_key(|&it| survey.rating(question, it));
        let (played, better) = (left[0], left[left.len() - 1]);
        if survey.points_to(question, &left).is_none() || survey.rating(question, played).is_none()
        {
            continue;
        }
        let remark = Wording::new(&mut survey).blame(question, played, better);
        assert!(
            remark.with_letters().0.split_whitespace().count() < 36,
            "{remark:?}"
        );
        let case = Case {
            game,
            played: played.column().unwrap(),
            better: better.column().unwrap(),
            text: remark.text,
        };
        let (claims, moves) = (case.claims(), crate::notation::format(game));
        for (words, holds) in &claims {
            let is_said = case.text.contains(words);
            *seen.entry(*words).or_insert(0) += usize::from(is_said);
            assert!(
                !is_said || holds(),
                "{words}: {} ({moves}+{played} on {})",
                case.text,
                game.shape()
            );
        }
        assert!(
            claims.iter().any(|it| case.text.contains(it.0)),
            "{}",
            case.text
        );
    }
    assert!(
        all.len() > 3000 && seen.values().all(|&it| it > 0),
        "{} {seen:?}",
        all.len()
    );
}

#[test]
fn the_count_and_the_wins_on_top_agree_with_trying_every_order() {
    let mut on_top = 0;
    for game in positions(30) {
        let mut look = look::Look::new(&game);
        assert_eq!(count::now(&mut look) as i32, count(&game), "{game:?}");
        if open_wins(&game, game.turn()).is_empty() && on_top::find(&mut look).is_some() {
            assert!(wins_on_top(&game), "{game:?}");
            on_top += 1;
        }
    }
    assert!(on_top > 50, "{on_top}");
}

#[test]
fn a_hint_points_only_to_good_moves_and_a_cause_is_false_of_all_of_them() {
    let (mut rng, mut hints) = (SeededRng::new(1), 0);
    for game in positions(25) {
        let mut survey = Survey::new(&game);
        let (good, bad): (Vec<Move>, Vec<Move>) = survey
            .passing(Question::Defend)
            .iter()
            .partition(|_| rng.below(2) == 0);
        if let Some(idea) = survey.idea(&good, None) {
            let (text, marks) = survey.hint(&idea).with_letters();
            let is_good = |cell: &Cell| {
                good.contains(&Move::Drop(cell.column)) && *cell == landing(&game, cell.column)
            };
            assert!(
                idea.moves.iter().all(|it| good.contains(it)) && marks.iter().all(is_good),
                "{text}"
            );
            assert!(
                !marks.is_empty() && text.split_whitespace().count() < 39,
                "{text}"
            );
            hints += 1;
        }
        for played in bad {
            let Some(question) = survey.blame(played, &good).and_then(|it| it.question) else {
                continue;
            };
            assert!(
                good.iter()
                    .all(|&it| survey.points_to(question, &[played, it]) == Some(vec![it]))
            );
        }
    }
    assert!(hints > 500, "{hints}");
}

#[test]
fn the_numbers_in_a_hint_on_the_best_cell_and_the_words_on_a_lost_position_are_true() {
    let mut seen = BTreeMap::new();
    for game in positions(25)
        .iter()
        .filter(|it| open_wins(it, it.turn()).is_empty())
    {
        let (mut survey, rival) = (Survey::new(game), game.turn().other());
        let played = pupil_move(game).unwrap();
        let (column, mut text) = (
            played.column().unwrap(),
            survey.last_stand(played, "tries").text,
        );
        let among = Vec::from_iter(safe(game).into_iter().map(Move::Drop));
        if among.contains(&played) {
            let idea = survey::Idea {
                question: Question::BestCell,
                moves: vec![played],
                tie_break: None,
                among,
            };
            text += &survey.hint(&idea).text;
        }
        let (case, next) = (
            Case {
                game,
                played: column,
                better: column,
                text,
            },
            after(game, column),
        );
        let most = |game: &Game, but| {
            safe(game)
                .into_iter()
                .filter(|&it| Some(it) != but)
                .map(|it| lines(game, landing(game, it)))
                .max()
                .unwrap_or(0)
        };
        let in_row = |game: &Game, side, words| {
            threats(game, side)
                .iter()
                .any(|it| it.row + 1 == case.number_after(words))
        };
        let claims: [(&str, &dyn Fn() -> bool); 8] = [
            ("two threats at once", &|| open_wins(game, rival).len() > 1),
            ("by a line of threats", &|| {
                next.open_columns().any(|it| forces(&next, it, 6))
            }),
            ("for the fill", &|| {
                count(game) == -1 && in_row(game, rival, "threat in row ")
            }),
            ("blocks a threat", &|| {
                open_wins(game, rival).contains(&landing(game, column))
            }),
            ("gives you an", &|| {
                threats(&next, game.turn()).iter().any(|it| {
                    !fills(game, *it, game.turn())
                        && case
                            .text
                            .contains(&format!("threat in row {}.", it.row + 1))
                })
            }),
            ("next best on", &|| {
                most(game, Some(column)) == case.number_after("next best on ")
            }),
            ("no cell on more than", &|| {
                most(&next, None) == case.number_after("more than ")
            }),
            ("would leave one", &|| {
                most(
                    &after(
                        game,
                        Column::at(
                            case.text.rsplit_once(". Column ").unwrap().1[..1]
                                .parse::<usize>()
                                .unwrap()
                                - 1,
                        ),
                    ),
                    None,
                ) == case.number_after("one on ")
            }),
        ];
        for (words, holds) in claims {
            *seen.entry(words).or_insert(0) += usize::from(case.text.contains(words));
            assert!(
                !case.text.contains(words) || holds(),
                "{words}: {} {game:?}",
                case.text
            );
        }
    }
    assert!(seen.values().all(|&it| it > 0), "{seen:?}");
}

#[test]
fn the_pupil_wins_blocks_and_takes_the_middle() {
    for (moves, column) in [("112233", 4), ("17171", 1), ("4452", 6), ("445", 3)] {
        assert_eq!(
            pupil_move(&game(moves))
                .and_then(Move::column)
                .map(Column::number),
            Some(column),
            "{moves}"
        );
    }
    assert_eq!(pupil_move(&game("1212121")), None);
}

#[test]
fn pop_out_is_asked_only_the_tactical_questions() {
    let game = game_on(pop_out(7, 6, 4), "445");
    let (mut survey, all) = (Survey::new(&game), Vec::from_iter(game.legal_moves()));
    let asked = Question::ALL
        .into_iter()
        .filter(|&it| survey.points_to(it, &all).is_some());
    assert_eq!(Vec::from_iter(asked), [Question::Defend]);
}

#[test]
fn the_largest_board_is_answered_within_the_bound_on_work() {
    let game = game_on(shape(99, 99, 4), "50,50,51");
    assert!([49, 52].contains(&pupil_move(&game).unwrap().column().unwrap().number()));
}
