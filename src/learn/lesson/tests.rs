//! Proves the course with the solver, and takes it as a learner would.

use std::collections::HashSet;

use super::syllabus::{SOURCE, Syllabus};
use super::*;
use crate::coach::{Coach, Question, Threat};
use crate::engine::{Cancel, Forecast, Limits, Solver};
use crate::learn::exercise::Text;
use crate::learn::{Course, Exercise, Goal, Learner, Phase};
use crate::notation;
use crate::rules::{Cell, Column, Game, Move};
use crate::testing::{column, game};

fn exercises() -> impl Iterator<Item = &'static Exercise> {
    Lesson::all().iter().flat_map(|it| &it.exercises)
}

/// Every text, with each position in which it can be shown.
fn texts() -> Vec<(&'static Text, Game)> {
    let mut all = Vec::from_iter(
        Lesson::all()
            .iter()
            .map(|it| (&it.idea, it.example.clone())),
    );
    for it in exercises() {
        all.push((&it.tip, it.start.clone()));
        all.extend(
            it.accepted
                .iter()
                .map(|&right| (&it.why, it.start.after(right).unwrap())),
        );
    }
    all
}

fn meets(goal: Goal, forecast: Forecast) -> bool {
    match (goal, forecast) {
        (Goal::WinIn(most), Forecast::Win(discs)) => discs <= most,
        (Goal::SafeFor(most), Forecast::Loss(discs)) => discs > most,
        (_, Forecast::Win(_)) => true,
        (Goal::SafeFor(_) | Goal::AvoidLoss | Goal::PlayToDraw, Forecast::Draw) => true,
        _ => false,
    }
}

fn is_true(claim: &str, cell: Cell, game: &Game) -> bool {
    let disc = game.grid().get(cell);
    let Some((side, kind)) = claim.split_once(' ') else {
        return claim == "empty" && disc.is_none() && cell.row < 6 && cell.column.index() < 7;
    };
    let mut threats = Threat::all(game).into_iter();
    let threat = threats.find(|it| it.cell == cell && it.side.to_string() == side);
    match kind {
        "disc" => disc.is_some_and(|it| it.to_string() == side),
        "threat" => threat.is_some(),
        "useless" => threat.is_some_and(|it| it.is_useless),
        parity => threat.is_some_and(|it| it.kind() == parity && !it.is_useless),
    }
}

fn consult(run: &mut LessonRun, coach: &mut Coach) {
    while let Some(request) = run.request() {
        coach.answer(&request, &Cancel::new(), |reply| run.receive(reply));
    }
    run.attempt_mut().unwrap().step();
}

#[test]
fn the_course_is_whole() {
    toml::from_str::<Syllabus>(SOURCE).unwrap();
    assert!(Lesson::all().len() >= 14 && exercises().count() >= 70);
    for lesson in Lesson::all() {
        assert!(std::ptr::eq(Lesson::find(&lesson.id).unwrap(), lesson));
        let starts: HashSet<_> = lesson.exercises.iter().map(|it| it.start.grid()).collect();
        assert_eq!(starts.len(), lesson.exercises.len(), "{}", lesson.id);
        let last = lesson.exercises.last().unwrap().goal;
        let is_strategy = lesson.number() >= Lesson::find("centre").unwrap().number();
        assert_eq!(
            matches!(last, Goal::PlayToWin | Goal::PlayToDraw),
            is_strategy
        );
    }
    let has_tip =
        |lesson: &Lesson, it: &Exercise| lesson.tip.words.is_empty() != it.tip.words.is_empty();
    assert!(
        Lesson::all()
            .iter()
            .all(|lesson| lesson.exercises.iter().all(|it| has_tip(lesson, it)))
    );
    assert!(Question::ALL.into_iter().all(|it| Lesson::on(it).is_some()));
    let middle = Lesson::all()[Lesson::find("their-plans").unwrap().number() - 1..].iter();
    let starts = middle.flat_map(|it| &it.exercises).map(|it| it.start.ply());
    assert!(starts.filter(|discs| (8..=20).contains(discs)).count() >= 50);
}

#[test]
fn each_exercise_accepts_exactly_the_moves_that_meet_its_goal() {
    let (mut solver, mut faults) = (Solver::new(), Vec::new());
    for Exercise {
        start,
        goal,
        accepted,
        ..
    } in exercises()
    {
        let all = solver.analyse(start, &Limits::none()).unwrap();
        let (mut right, mut loses) = (Vec::new(), false);
        for &(column, bounds) in &all {
            let score = bounds.exact().unwrap();
            let is_right = meets(*goal, score.forecast(start));
            assert_eq!(score >= goal.least_score(start), is_right);
            right.extend(column.column().filter(|_| is_right));
            loses |= is_right && score.value() < 0;
        }
        if right != *accepted || right.is_empty() || right.len() == all.len() || loses {
            let right = Vec::from_iter(right.iter().map(Column::to_string));
            faults.push(format!(
                "{}: {right:?}, loses: {loses}",
                notation::format(start)
            ));
        }
    }
    assert_eq!(faults, [""; 0]);
}

#[test]
fn every_cell_that_a_text_points_to_is_what_the_text_says() {
    let mut faults = Vec::new();
    for (text, game) in texts() {
        let holds = |(cell, claim): &(Cell, String)| is_true(claim, *cell, &game);
        let names = text.words.split("column ").skip(1);
        let named = names.filter(|it| it.starts_with(|c: char| c.is_ascii_digit()));
        if !text.claims.iter().all(holds) || named.count() != text.claims.len() {
            faults.push(format!("{}: {}", notation::format(&game), text.words));
        }
    }
    assert_eq!(faults, [""; 0]);
}

#[test]
fn a_miswritten_cell_is_refused() {
    for source in ["{empty 1,0}", "{empty 0,1}", "{1,1}", "{empty 1,1"] {
        assert!(Text::try_from(source.to_owned()).is_err(), "{source}");
    }
}

#[test]
fn the_shown_answers_finish_the_course() {
    let (mut coach, mut learner) = (Coach::default(), Learner::default());
    let mut run = LessonRun::new(learner.lessons.next_lesson().unwrap(), &learner);
    while learner.lessons.next_lesson().is_some() {
        while let Some(attempt) = run.attempt_mut().filter(|it| it.phase != Phase::Solved) {
            attempt.reveal();
            consult(&mut run, &mut coach);
            let column = run.page(&learner).remark.cells[0].column;
            run.attempt_mut().unwrap().play(column.into()).unwrap();
            consult(&mut run, &mut coach);
            assert!(!matches!(run.attempt().unwrap().phase, Phase::Wrong(_)));
        }
        let grade = run.take_grade(&learner).inspect(|it| learner.add(it));
        assert_eq!(grade.is_some(), run.attempt().is_some());
        run.go_on(&learner);
    }
    assert_eq!(
        (learner.lessons.done(), learner.lessons.next_lesson()),
        (Lesson::all().len(), None)
    );
}

#[test]
fn the_drill_sets_one_new_position_after_another_with_no_tip() {
    let (mut coach, mut learner) = (Coach::default(), Learner::default());
    let mut run = LessonRun::new(Lesson::find("drill").unwrap(), &learner);
    for solved in 1..4 {
        run.go_on(&learner);
        consult(&mut run, &mut coach);
        assert_eq!(run.page(&learner).remark.text, "");
        let right = run.attempt().unwrap().exercise.accepted[0];
        run.attempt_mut().unwrap().play(right.into()).unwrap();
        consult(&mut run, &mut coach);
        assert!(run.attempt().unwrap().question().is_some() && run.has_more(&learner));
        learner.add(&run.take_grade(&learner).unwrap());
        assert_eq!(
            (learner.lessons.drilled(), learner.lessons.done()),
            (solved, 0)
        );
    }
}

#[test]
fn the_tip_comes_after_a_wrong_try_or_when_it_is_asked_for() {
    let (mut coach, learner) = (Coach::default(), Learner::default());
    let mut run = LessonRun::new(Lesson::find("count-the-fill").unwrap(), &learner);
    run.go_on(&learner);
    let has_tip = |run: &LessonRun| {
        run.page(&learner)
            .remark
            .text
            .contains("Which of your pairs")
    };
    let mut asked = run.clone();
    asked.attempt_mut().unwrap().ask_for_hint().unwrap();
    assert!(!has_tip(&run) && has_tip(&asked));
    run.attempt_mut().unwrap().play(column(7).into()).unwrap();
    consult(&mut run, &mut coach);
    assert!(has_tip(&run));
}

#[test]
fn a_later_wrong_move_is_refused_and_only_it_is_taken_back() {
    let (mut coach, learner) = (Coach::default(), Learner::default());
    let mut run = LessonRun::new(Lesson::find("open-pair").unwrap(), &learner);
    assert!(run.attempt().is_none());
    run.go_on(&learner);
    for number in [3, 7] {
        run.attempt_mut()
            .unwrap()
            .play(column(number).into())
            .unwrap();
        consult(&mut run, &mut coach);
    }
    assert!(matches!(run.attempt().unwrap().phase, Phase::Wrong(_)));
    assert_eq!(run.take_grade(&learner), None);
    run.attempt_mut().unwrap().retry();
    let page = run.page(&learner);
    assert_eq!(
        (page.game.ply(), &*page.status),
        (6, "You are Red. Win with one move.")
    );
}

#[test]
fn an_error_leads_to_the_lesson_that_fits_it() {
    let mut coach = Coach::default();
    for (moves, played, id) in [
        ("112233", 7, Some("four-in-a-row")),
        ("112233", 4, None),
        ("11223", 7, Some("blocking")),
        ("454553443331", 2, Some("beneath-a-threat")),
        ("445", 5, Some("open-pair")),
        ("4364753345276455", 1, Some("double-threats")),
        ("425645445332", 1, Some("stacked-threats")),
        (
            "5443233454553443522235226666677",
            7,
            Some("keep-your-threat"),
        ),
    ] {
        let note = coach
            .judge(&game(moves), Move::Drop(column(played)), &Cancel::new())
            .unwrap();
        assert_eq!(
            Lesson::for_error(&note).map(|it| &*it.id),
            id,
            "{moves} {}",
            note.account().text
        );
    }
}
