//! Uses every public item of the release. A test here that needs an edit shows a broken promise.

use std::cmp::Ordering;
use std::error::Error;
use std::num::NonZeroUsize;
use std::time::Duration;

use connect_four::engine::{
    Bounds, Cancel, Choice, Engine, Forecast, Level, LevelError, Limits, Memory, MemoryError,
    Opponent, Score, SolveError, Solver,
};
use connect_four::notation::{self, ParseError};
use connect_four::rules::{
    Cell, Column, ColumnError, Disc, Game, Grid, Move, MoveError, Outcome, Rules, Shape, ShapeError,
};

fn column(number: usize) -> Column {
    Column::new(number).unwrap()
}

fn cell(number: usize, row: usize) -> Cell {
    let column = column(number);
    Cell { column, row }
}

fn game(moves: &str) -> Game {
    notation::parse(moves, Shape::STANDARD).unwrap()
}

#[test]
fn columns_and_discs() {
    assert_eq!((column(4).index(), column(4).number()), (3, 4));
    assert_eq!(column(99).to_string(), "99");
    let error: ColumnError = Column::new(100).unwrap_err();
    assert!(error.to_string().contains("100") && Column::new(0).is_err());
    assert!(cell(1, 5) < cell(2, 0) && cell(2, 0) < cell(2, 1));
    for (disc, name) in [(Disc::Red, "Yellow"), (Disc::Yellow, "Red")] {
        assert_eq!(disc.other().to_string(), name);
        // A match with no wildcard: the enum may not grow.
        let (Disc::Red | Disc::Yellow) = disc;
    }
}

#[test]
fn shapes() {
    let shape = Shape::new(9, 7, 5).unwrap();
    assert_eq!((shape.columns(), shape.rows()), (9, 7));
    assert_eq!((shape.connect(), shape.cells()), (5, 63));
    assert_eq!(shape.to_string(), "9x7 connect 5");
    assert_eq!(Shape::new(7, 6, 4), Ok(Shape::STANDARD));
    assert_eq!(Shape::default().to_string(), "7x6");
    assert_eq!(Shape::MAX_SIDE, 99_usize);
    assert_eq!(Shape::new(100, 6, 4), Err(ShapeError::Columns(100)));
    assert_eq!(Shape::new(7, 0, 4), Err(ShapeError::Rows(0)));
    assert_eq!(Shape::new(7, 6, 1), Err(ShapeError::Connect(1)));
}

#[test]
fn a_game_is_played_and_taken_back() {
    let mut game = Game::new(Shape::STANDARD);
    assert_eq!((game.undo(), game.turn()), (None, Disc::Red));
    assert_eq!(game.play(column(4)), Ok(cell(4, 0)));
    assert_eq!((game.shape(), game.turn()), (Shape::STANDARD, Disc::Yellow));
    assert_eq!(
        (game.moves(), game.outcome()),
        (&[Move::Drop(column(4))][..], None)
    );
    let grid: &Grid = game.grid();
    assert_eq!(grid.get(cell(4, 0)), Some(Disc::Red));
    assert_eq!(grid.get(cell(4, 1)), None);
    assert_eq!(grid.landing(column(4)), Some(cell(4, 1)));
    assert_eq!(game.undo(), Some(column(4).into()));
    assert_eq!(game, Game::new(Shape::STANDARD));
}

#[test]
fn moves_are_refused() {
    let mut full = game("444444");
    assert_eq!(full.play(column(4)), Err(MoveError::Full(column(4))));
    let legal: Vec<usize> = full.open_columns().map(Column::number).collect();
    assert_eq!(legal, [1, 2, 3, 5, 6, 7]);
    let off = full.play(column(8));
    assert!(
        matches!(off, Err(MoveError::OffBoard { column: c, columns: 7, .. }) if c == column(8))
    );
    assert_eq!(game("1212121").play(column(3)), Err(MoveError::GameOver));
}

#[test]
fn games_end() {
    let winner = |game: &Game| match game.outcome().unwrap() {
        Outcome::Win(disc) => Some(disc),
        Outcome::Tie => None,
    };
    let won = game("1212121");
    assert_eq!(winner(&won), Some(Disc::Red));
    let line: Vec<Cell> = (0..4).map(|row| cell(1, row)).collect();
    assert_eq!(won.winning_lines(), [line]);
    let tied = notation::parse("12", Shape::new(2, 1, 2).unwrap()).unwrap();
    assert_eq!(winner(&tied), None);
}

#[test]
fn move_strings() {
    assert_eq!(notation::format(&game("4, 4, 5, 3")), "4453");
    assert_eq!(notation::format(&game("-")), "-");
    let wide = notation::parse("10 4 12", Shape::new(12, 6, 4).unwrap());
    assert_eq!(notation::format(&wide.unwrap()), "10,4,12");
    let error: ParseError = notation::parse("4483", Shape::STANDARD).unwrap_err();
    assert_eq!(error.move_number(), 3);
    assert!(error.to_string().starts_with("move 3: "));
}

#[test]
fn levels() {
    use Level::{Easy, Hard, Medium, Perfect, Random};
    let named = [
        (Random, "random"),
        (Easy, "easy"),
        (Medium, "medium"),
        (Hard, "hard"),
        (Perfect, "perfect"),
    ];
    let all: &'static [Level] = Level::ALL;
    assert!(all.is_sorted() && named.is_sorted());
    for (level, name) in named {
        assert!(all.contains(&level));
        assert_eq!((level.name(), level.to_string().as_str()), (name, name));
        assert_eq!(name.to_uppercase().parse(), Ok(level));
    }
    assert_eq!(Level::default(), Medium);
    let error: LevelError = "best".parse::<Level>().unwrap_err();
    assert!(error.to_string().contains("best"));
}

#[test]
fn the_engine_chooses_until_it_is_cancelled() {
    let (cancel, game) = (Cancel::new(), game("121212"));
    let perfect = Opponent::new(Level::Perfect, 1).with_time(Duration::from_secs(1));
    let choice: Choice = Engine::new().choose(&game, perfect, &cancel).unwrap();
    assert_eq!((choice.column(), choice.is_proven()), (column(1), true));
    let medium = Opponent::new(Level::Medium, 1);
    let choice = Engine::default().choose(&game, medium, &cancel).unwrap();
    assert_eq!((choice.column(), choice.is_proven()), (column(1), false));
    assert!(!cancel.is_cancelled() && !Cancel::default().is_cancelled());
    cancel.clone().cancel();
    assert!(cancel.is_cancelled());
    assert_eq!(Engine::new().choose(&game, medium, &cancel), None);
}

#[test]
fn memory_sizes() {
    assert_eq!(Memory::from_mib(3).map(Memory::mib), Ok(3));
    assert_eq!(Memory::default().to_string(), "256 MiB");
    let error: MemoryError = Memory::from_mib(0).unwrap_err();
    assert!(error.to_string().contains("not 0"));
}

#[test]
fn scores() {
    let (game, none) = (game("4455"), Limits::none());
    let mut solver = Solver::new()
        .with_threads(NonZeroUsize::MIN)
        .with_memory(Memory::from_mib(1).unwrap())
        .with_book(false);
    let score: Score = solver.solve(&game, &none).unwrap();
    assert_eq!((score.value(), (-score).to_string()), (18, "-18".into()));
    assert!(score > Score::DRAW && Score::DRAW.value() == 0);
    let signed = |score: Score| match score.forecast(&game) {
        Forecast::Win(discs) => discs as isize,
        Forecast::Draw => 0,
        Forecast::Loss(discs) => -(discs as isize),
    };
    assert_eq!([score, Score::DRAW, -score].map(signed), [2, 0, -2]);
    assert_eq!(solver.solve_weak(&game, &none).unwrap(), Ordering::Greater);
}

#[test]
fn columns_are_analysed() {
    let game = notation::parse("1", Shape::new(4, 1, 2).unwrap()).unwrap();
    let (mut solver, none) = (Solver::default(), Limits::default());
    let exact: Vec<(Move, Bounds)> = solver.analyse(&game, &none).unwrap();
    let value = |&(played, bounds): &(Move, Bounds)| {
        (
            played.column().unwrap().number(),
            bounds.exact().map(Score::value),
        )
    };
    let values: Vec<_> = exact.iter().map(value).collect();
    assert_eq!(values, [(2, Some(0)), (3, Some(-1)), (4, Some(-1))]);
    let weak = solver.analyse_weak(&game, &none).unwrap();
    assert_eq!(weak[0].1.sign(), Some(Ordering::Equal));
    assert_eq!(weak[1].1.sign(), Some(Ordering::Less));
}

#[test]
fn each_limit_stops_a_search() {
    let (game, cancel) = (Game::new(Shape::new(9, 7, 4).unwrap()), Cancel::new());
    cancel.cancel();
    for limits in [
        Limits::none().with_cancel(&cancel),
        Limits::none().with_time(Duration::ZERO),
        Limits::none().with_nodes(1000),
    ] {
        let Err(SolveError::Stopped(bounds)) = Solver::new().solve(&game, &limits) else {
            panic!("{limits:?} did not stop the search");
        };
        let (lower, upper) = (bounds.lower(), bounds.upper());
        assert_eq!((bounds.exact(), bounds.sign()), (None, None));
        assert_eq!(((-bounds).lower(), (-bounds).upper()), (-upper, -lower));
        assert_eq!(bounds.to_string(), format!("{lower} to {upper}"));
    }
}

#[test]
fn solving_is_refused() {
    let over = Solver::new().solve(&game("1212121"), &Limits::none());
    assert!(matches!(over, Err(SolveError::Move(MoveError::GameOver))));
    let converted = SolveError::from(MoveError::GameOver);
    assert_eq!(converted.to_string(), MoveError::GameOver.to_string());
}

#[test]
#[cfg(target_pointer_width = "64")]
fn a_table_too_large_for_the_machine_is_refused() {
    let huge = Memory::from_mib(1 << 42).unwrap();
    let mut solver = Solver::new().with_memory(huge);
    let error = solver.solve(&game("4455"), &Limits::none()).unwrap_err();
    let SolveError::Memory { memory, cause, .. } = &error else {
        panic!("{error}");
    };
    let cause: &std::io::Error = cause;
    assert_eq!(*memory, huge);
    assert_eq!(error.source().unwrap().to_string(), cause.to_string());
}

#[test]
fn pop_out_is_played_solved_and_chosen_through_the_same_names() {
    let shape = Shape::new(4, 3, 3)
        .unwrap()
        .with_rules("Pop Out".parse().unwrap());
    let (mut game, pop) = (
        notation::parse("21311224", shape).unwrap(),
        Move::Pop(column(2)),
    );
    assert!(shape.rules() == Rules::PopOut && game.legal_moves().any(|it| it == pop));
    let score = Solver::new().solve(&game, &Limits::none()).unwrap();
    assert_eq!(score.forecast(&game).to_string(), "W1");
    let timed = Opponent::new(Level::Easy, 1).with_clock(Duration::from_secs(60), Duration::ZERO);
    let choice = Engine::new().choose(&game, timed, &Cancel::new()).unwrap();
    assert_eq!((choice.played(), choice.column()), (pop, column(2)));
    game.play(pop).unwrap();
    assert_eq!(notation::format(&game), "21311224p2");
    assert_eq!(
        (game.outcome(), game.undo()),
        (Some(Outcome::Win(Disc::Red)), Some(pop))
    );
}

#[test]
fn engines_and_games_can_move_to_another_thread() {
    let (mut engine, mut solver, game) = (Engine::new(), Solver::new(), game("121212"));
    let work = move || {
        let choice = engine.choose(&game, Opponent::new(Level::Easy, 1), &Cancel::new());
        (
            choice.map(Choice::column),
            solver.solve_weak(&game, &Limits::none()),
        )
    };
    let (chosen, sign) = std::thread::spawn(work).join().unwrap();
    assert_eq!(
        (chosen, sign.unwrap()),
        (Some(column(1)), Ordering::Greater)
    );
}
