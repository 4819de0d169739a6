//! Plans against a naive checker, which reads a rule's words and follows them on a plain grid.

use std::collections::{BTreeSet, HashSet};
use std::time::Duration;

use super::*;
use crate::coach::timed_solver::TimedSolver;
use crate::engine::{Limits, Score, Solver};
use crate::rules::{Grid, Outcome, Shape};
use crate::testing::{column, game, quiet_game, shape};
use crate::util::rng::SeededRng;

/// Whether `disc` in `cell` would make a line, by counting its neighbours.
fn wins_in(game: &Game, cell: Cell, disc: Disc) -> bool {
    let holds = |x: isize, y: isize| {
        let row = y as usize;
        Column::new(x as usize)
            .is_ok_and(|column| game.grid().get(Cell { column, row }) == Some(disc))
    };
    let (x, y) = (cell.column.number() as isize, cell.row as isize);
    let run = |dx: isize, dy: isize| (1..).take_while(|i| holds(x + i * dx, y + i * dy)).count();
    let is_long =
        |(dx, dy): (isize, isize)| run(dx, dy) + 1 + run(-dx, -dy) >= game.shape().connect();
    cell.row < game.shape().rows() && [(1, 0), (0, 1), (1, 1), (1, -1)].into_iter().any(is_long)
}

/// A rule as it was read from its words alone.
struct Reading {
    side: Disc,
    /// The places to play, the first choice first.
    places: Vec<String>,
    never_below: Vec<Disc>,
}

impl Reading {
    fn of(words: &str) -> Self {
        let (name, rest) = words
            .split_once(": win if possible, else block. Otherwise play ")
            .unwrap();
        let side = if name == "Red" {
            Disc::Red
        } else {
            Disc::Yellow
        };
        let rest = rest.replace(&side.other().to_string(), "the opponent");
        let rest = rest.strip_suffix('.').unwrap();
        let (places, never_below) = match rest.split_once(", but never directly below ") {
            None => (rest, vec![]),
            Some((places, "the opponent's winning cells")) => (places, vec![side.other()]),
            Some((places, "either colour's winning cells")) => (places, vec![side, side.other()]),
            Some(_) => panic!("unknown words: {words}"),
        };
        let places = places.split(", else ").map(str::to_owned).collect();
        Self {
            side,
            places,
            never_below,
        }
    }

    /// Those of `cells` that are in `place`.
    fn select(place: &str, game: &Game, cells: &[Cell]) -> Vec<Cell> {
        if let Some((place, preferred)) = place.split_once(" (preferably ") {
            let cells = Self::select(place, game, cells);
            let preferred = Self::select(preferred.trim_end_matches(')'), game, &cells);
            return if preferred.is_empty() {
                cells
            } else {
                preferred
            };
        }
        let fits = |cell: &Cell| match place {
            "anywhere" => true,
            "in an even row" => (cell.row + 1).is_multiple_of(2),
            "in an odd row" => !(cell.row + 1).is_multiple_of(2),
            "on top of the opponent's last disc" => game.last_column() == Some(cell.column),
            _ => panic!("unknown place: {place}"),
        };
        cells.iter().copied().filter(fits).collect()
    }

    fn moves(&self, game: &Game) -> Vec<Column> {
        let keep = |test: &dyn Fn(Cell) -> bool| {
            game.landings()
                .filter(|&cell| test(cell))
                .collect::<Vec<_>>()
        };
        let open = keep(&|cell| {
            let above = Cell {
                row: cell.row + 1,
                ..cell
            };
            !self
                .never_below
                .iter()
                .any(|&disc| wins_in(game, above, disc))
        });
        let urgent =
            [self.side, self.side.other()].map(|disc| keep(&|cell| wins_in(game, cell, disc)));
        let quiet = self
            .places
            .iter()
            .map(|place| Self::select(place, game, &open));
        let first = urgent
            .into_iter()
            .chain(quiet)
            .find(|cells| !cells.is_empty());
        first.iter().flatten().map(|cell| cell.column).collect()
    }
}

/// What happened in all the games that a rule's words lead to.
#[derive(Default)]
struct Playout {
    seen: HashSet<Grid>,
    own: BTreeSet<Cell>,
    opponent: BTreeSet<Cell>,
    lines: BTreeSet<Vec<Cell>>,
    /// Some positions with the winner to move.
    samples: Vec<Game>,
}

impl Playout {
    /// `None` unless `words` win every game from `start`.
    fn of(words: &str, start: &Game) -> Option<Self> {
        let mut playout = Self::default();
        playout
            .wins(&Reading::of(words), &mut start.clone())
            .then_some(playout)
    }

    fn wins(&mut self, reading: &Reading, game: &mut Game) -> bool {
        if let Some(outcome) = game.outcome() {
            for line in game.winning_lines() {
                self.lines
                    .extend(line.windows(game.shape().connect()).map(<[Cell]>::to_vec));
            }
            return outcome == Outcome::Win(reading.side);
        }
        let own_turn = game.turn() == reading.side;
        if !own_turn && !self.seen.insert(game.grid().clone()) {
            return true;
        }
        if own_turn && self.samples.len() < 40 {
            self.samples.push(game.clone());
        }
        let moves = if own_turn {
            reading.moves(game)
        } else {
            game.open_columns().collect()
        };
        !moves.is_empty()
            && moves.into_iter().all(|column| {
                let filled = if own_turn {
                    &mut self.own
                } else {
                    &mut self.opponent
                };
                filled.insert(game.play(column).unwrap());
                let wins = self.wins(reading, game);
                game.undo();
                wins
            })
    }
}

/// The plan along best play from `before`; `None` for a draw or a win at once.
fn plan_from(before: &Game, solver: &mut Solver) -> Option<Plan> {
    let cancel = Cancel::new();
    let score = solver.solve(before, &Limits::none()).unwrap();
    let line = TimedSolver::new(solver, Duration::MAX, &cancel)
        .line(before, score)
        .unwrap();
    let line = Vec::from_iter(line.iter().filter_map(|played| played.column()));
    let side = if score > Score::DRAW {
        before.turn()
    } else {
        before.turn().other()
    };
    let plan = Plan::find(before, &line, side, &cancel);
    assert_eq!(
        plan.is_some(),
        score != Score::DRAW && line.len() > 1,
        "{before:?}"
    );
    plan
}

/// Checks all that `plan` says against the games that its words lead to.
fn check_claims(plan: &Plan) {
    let playout = Playout::of(&plan.rule(), &plan.start).unwrap_or_else(|| panic!("{plan:?}"));
    let sure: Vec<Cell> = playout.own.difference(&playout.opponent).copied().collect();
    assert_eq!(plan.cells, sure, "{plan:?}");
    assert!(playout.lines.contains(&plan.line), "{plan:?}");
    let is_ours =
        |cell: &Cell| sure.contains(cell) || plan.start.grid().get(*cell) == Some(plan.side);
    let has_sure_line = playout.lines.iter().any(|line| line.iter().all(is_ours));
    assert_eq!(plan.line.iter().all(is_ours), has_sure_line, "{plan:?}");
    let reading = Reading::of(&plan.rule());
    for game in &playout.samples {
        assert_eq!(plan.allowed(game), reading.moves(game), "{game:?}");
    }
}

/// Checks that no simpler rule wins from the start of `plan`, and no rule at all from an earlier position.
fn check_is_first(plan: &Plan, before: &Game) {
    let fails = |rule: Rule, game: &Game| Playout::of(&rule.words(plan.side), game).is_none();
    let mut simpler = Rule::all().take_while(|&rule| rule != plan.rule);
    assert!(simpler.all(|rule| fails(rule, &plan.start)), "{plan:?}");
    for moves in before.ply() + 1..plan.start.ply() {
        let earlier = plan.start.opening(moves);
        assert!(Rule::all().all(|rule| fails(rule, &earlier)), "{plan:?}");
    }
}

#[test]
fn the_words_of_each_plan_win_against_every_reply() {
    let (mut rng, mut solver) = (SeededRng::new(1), Solver::new());
    let mut rules = HashSet::new();
    for (shape, discs) in [
        (Shape::STANDARD, 22),
        (shape(6, 5, 4), 12),
        (shape(7, 5, 4), 18),
        (shape(5, 7, 4), 17),
        (shape(5, 4, 4), 4),
        (shape(4, 4, 3), 2),
        (shape(9, 8, 6), 58),
    ] {
        let mut plans = 0;
        for extra in 0..120 {
            let before = quiet_game(shape, discs + extra % 2, &mut rng);
            if let Some(plan) = plan_from(&before, &mut solver) {
                check_claims(&plan);
                check_is_first(&plan, &before);
                rules.extend(Rule::all().position(|it| it == plan.rule));
                plans += 1;
            }
        }
        assert!(plans >= 10, "{plans} plans on {shape}");
    }
    assert!(rules.len() >= 15, "{rules:?}");
}

#[test]
fn every_rule_has_short_words_of_its_own() {
    let all: HashSet<String> = Rule::all().map(|rule| rule.words(Disc::Yellow)).collect();
    assert_eq!(all.len(), Rule::all().count());
    assert!(all.iter().all(|words| words.split(' ').count() <= 35));
}

#[test]
fn an_open_three_needs_only_the_simplest_rule() {
    let (before, line) = (game("4455"), [3, 2, 6].map(column));
    let plan = Plan::find(&before, &line, Disc::Red, &Cancel::new()).unwrap();
    assert_eq!(plan.start, game("44553"));
    assert_eq!(
        plan.rule(),
        "Red: win if possible, else block. Otherwise play anywhere."
    );
    assert_eq!(plan.allowed(&plan.start), []);
    assert_eq!(plan.allowed(&game("445532")), [column(6)]);
    assert_eq!(plan.allowed(&game("4455326")), []);
}

#[test]
fn there_is_no_plan_for_the_loser_or_once_cancelled() {
    let (before, line, cancel) = (game("4455"), [3, 2, 6].map(column), Cancel::new());
    assert_eq!(Plan::find(&before, &line, Disc::Yellow, &cancel), None);
    cancel.cancel();
    assert_eq!(Plan::find(&before, &line, Disc::Red, &cancel), None);
}

#[test]
fn there_is_no_plan_on_a_large_empty_board() {
    let line = [4, 4, 5, 5, 3, 2, 6].map(column);
    let before = Game::new(shape(99, 99, 4));
    assert_eq!(Plan::find(&before, &line, Disc::Red, &Cancel::new()), None);
}
