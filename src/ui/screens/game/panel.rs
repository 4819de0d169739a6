//! What the game screen shows: the board with its marks, and beside it the score, the turn and the coach's words.

use super::phase::{Confirmation, Origin, Phase};
use super::series::GameScreen;
use crate::coach::choice_word;
use crate::net::{Role, Status};
use crate::referee;
use crate::rules::{Disc, Ending, Move};
use crate::session::{Player, Session, Terms, Turn, sentences};
use crate::ui::board::{Scene, classic_letter};
use crate::ui::widgets::{Answer, Buttons, Ink, Panel, Phrase, Rank, Room, big_text};
use crate::ui::{Context, Controller, View, keys};
use crate::util::text;

/// What is said in place of the question on a saved game's program, while its command cannot be shown.
const TOO_LONG: &str = "This saved game runs a command that is too long for the window. Enlarge the window to read it, or press Esc.";

/// What a host is told who listens on this machine alone.
const LOCAL_ONLY: &str = "Only this machine, or a tunnel to it, can join. The menu, or --listen 0.0.0.0, lets others in.";

/// How to read the labels over the columns.
const EVALUATION: &str = "W9 wins in 9 moves, and L9 loses.";

/// The current phase of the series.
pub fn view<'a>(screen: &'a GameScreen, context: &'a Context) -> View<'a> {
    let session = screen.session();
    let to_move = session.turn() == Turn::Person && screen.confirmation.is_none();
    let mut scene = Scene::in_play(session.game(), &screen.board, context.now, to_move);
    scene.is_classic = session.is_classic();
    scene.glint = screen.flourish_step(context.now).map(|step| step as usize);
    let top = heading(screen).lines(Rank::Main, 2, |room| score(screen, room));
    match &screen.phase {
        Phase::Waiting => View::page(waiting(&screen.controller).notice(context)),
        Phase::RunProgram(buttons) => {
            View::page(program_question(screen, buttons, context).notice(context))
        }
        Phase::WhoGoesFirst(buttons) => {
            let start = &session.setup().start;
            let words = match start.ply() {
                0 => " Red moves first.".to_owned(),
                _ => format!(" {} is to move.", start.turn()),
            };
            let first = Phrase::disc(start.turn()).then(Phrase::plain(words));
            let question = buttons.add_to(top, sentences::GO_FIRST).notice(context);
            View::new(Scene::still(start), question.phrases(Rank::Main, [first]))
        }
        Phase::Playing => {
            let panel = playing(screen, top, &mut scene, context);
            View::new(scene, panel)
        }
        Phase::GameOver(_) => View::new(scene, top.phrases(Rank::Urgent, headline(screen))),
        Phase::ReplayPrompt(buttons) => View {
            choices: buttons.row(),
            ..View::new(scene, ending(screen, top, context))
        },
    }
}

/// A panel that starts with whatever is unusual about the game.
fn heading(screen: &GameScreen) -> Panel<'_> {
    let setup = screen.session().setup();
    let kind = match (setup.opponent(), screen.origin) {
        (_, Origin::SecondTry) => Some("Second try".to_owned()),
        (Player::Classic(seed), _) => Some(format!("Classic game {seed}")),
        _ => None,
    };
    let terms = (setup.terms() != Terms::default()).then(|| setup.terms().to_string());
    Panel::new().phrases(Rank::Detail, kind.into_iter().chain(terms).map(Phrase::dim))
}

/// The score, with any clocks. A game counts once its last disc has landed.
fn score(screen: &GameScreen, room: Room) -> Vec<Phrase> {
    let (session, cast) = (screen.session(), screen.cast());
    let results = match screen.phase {
        Phase::Playing => session.earlier(),
        _ => session.results(),
    };
    let disc = |side| match session.is_classic() {
        true => Phrase::new(classic_letter(side), Ink::Disc(side)),
        false => Phrase::disc(side),
    };
    cast.score(results, room.width, disc, |side| clock(session, side))
}

/// The time of `side`. Brackets mark the clock that runs, and a `!` its last ten seconds, so neither needs colour.
fn clock(session: &Session, side: Disc) -> Option<Phrase> {
    let left = session.clocks()?.of(side);
    let is_running = session.time_to_move().is_some() && session.game().turn() == side;
    let (alarm, ink) = match is_running {
        _ if left.is_low() => ("!", Ink::Alarm),
        true => ("", Ink::Bold),
        false => ("", Ink::Plain),
    };
    let [open, close] = if is_running { ['[', ']'] } else { [' '; 2] };
    let time = Phrase::new(format!("{open}{left}{alarm}{close}"), ink);
    Some(Phrase::default().spread(time, "[0:00.0!]".len() as u16 + 1))
}

/// `panel` with whose turn it is, any question, the coach's words, whose cells are marked on `scene`, and the moves.
fn playing<'a>(
    screen: &'a GameScreen,
    panel: Panel<'a>,
    scene: &mut Scene,
    context: &Context,
) -> Panel<'a> {
    let panel = panel.phrases(Rank::Main, headline(screen).or(Some(Phrase::plain(" "))));
    if let Some((question, buttons)) = &screen.confirmation {
        let words = match question {
            Confirmation::Restart => "Start a new game?",
            Confirmation::Resign => "Resign this game?",
            Confirmation::Leave => "Leave this game?",
            Confirmation::TakeBack(_) => sentences::TAKE_BACK,
        };
        return buttons.add_to(panel, words).notice(context);
    }
    let is_open = !screen.session().is_over();
    scene.evaluation = screen.evaluation.clone().filter(|_| is_open);
    let threats = scene.mark_threats(screen.shows_threats && is_open);
    let advice = advice(screen, scene);
    let is_quiet = advice.is_empty() && threats.is_empty();
    let typed = Phrase::bold(screen.board.prompt());
    let prompt = usual_prompt(screen).filter(|_| is_quiet && typed.width() == 0);
    panel
        .phrases(Rank::Urgent, [typed])
        .phrases(Rank::Detail, prompt)
        .notice(context)
        .phrases(Rank::Urgent, link_news(&screen.controller))
        .prose(Rank::Main, advice)
        .prose(Rank::Detail, threats)
        .when(scene.evaluation.is_some(), |it| {
            it.prose(Rank::Extra, EVALUATION)
        })
        .phrases(Rank::Detail, [Phrase::plain(last_event(screen))])
        .when(is_quiet || context.window.1 >= 30, |it| {
            it.lines(Rank::Extra, 1, |room| moves(screen.session(), room))
        })
}

/// What a person who is to move is asked. Two people with no names swap colours, so it says which of them is meant.
fn usual_prompt(screen: &GameScreen) -> Option<Phrase> {
    let (session, game) = (screen.session(), screen.session().game());
    let range = format!("a column (1-{})", game.shape().columns());
    let is_shared = *session.setup().opponent() == Player::Person;
    let words = match is_shared && session.given_name(game.turn()).is_none() {
        true => format!("{}: Choose {range}", screen.cast().name(game.turn())),
        false => format!("Choose {range}"),
    };
    (session.turn() == Turn::Person).then(|| Phrase::plain(words))
}

/// The hint, whose cells are marked on `scene`; or else what the cursor's column is worth.
fn advice(screen: &GameScreen, scene: &mut Scene) -> String {
    let game = screen.session().game();
    let key = keys::HINT.keys[0];
    let again = format!(" Press {} again for the {}.", key, choice_word(game));
    let (evaluation, cursor) = (screen.evaluation.as_ref(), screen.board.cursor);
    let worth = || evaluation?.sentence(game, cursor);
    match screen.hint.remark(game) {
        _ if screen.session().turn() != Turn::Person => String::new(),
        Some(remark) if screen.hint.is_at_move() => scene.point_at(&remark),
        Some(remark) => scene.point_at(&remark) + &again,
        None if screen.hint.is_asked() => "Looking for a hint...".to_owned(),
        None if game.grid().is_full() => {
            "The board is full: pop a disc, or take the tie.".to_owned()
        }
        None => worth().unwrap_or_default(),
    }
}

/// Whose turn it is, or the result, which waits for the last disc to land.
fn headline(screen: &GameScreen) -> Option<Phrase> {
    let (session, mover) = (screen.session(), screen.session().game().turn());
    let given = session.given_name(mover);
    let is_shared = *session.setup().opponent() == Player::Person;
    let words = match session.turn() {
        Turn::Over(_) if screen.phase == Phase::Playing => return None,
        Turn::Over(ending) => return Some(result(session, ending)),
        Turn::Computer => format!("{} is thinking", given.unwrap_or("Computer")),
        Turn::Person if given.is_none() && is_shared => format!("{mover}'s turn"),
        Turn::Person if given.is_none() => "Your turn".to_owned(),
        Turn::Person | Turn::Remote => format!("{}'s turn", screen.cast().name(mover)),
    };
    Some(Phrase::banner(&words, Some(mover)))
}

/// The result, with the winner's name if one was given.
fn result(session: &Session, ending: Ending) -> Phrase {
    let winner = ending.winner().and_then(|side| session.given_name(side));
    let named = winner.map(|name| format!("{name} wins!"));
    let usual = sentences::result(session, ending);
    Phrase::banner(named.as_deref().unwrap_or(usual), ending.winner())
}

/// The last move; before the first, the aim of the game.
fn last_event(screen: &GameScreen) -> String {
    let (session, game) = (screen.session(), screen.session().game());
    let Some(&last) = game.moves()[session.setup().start.ply()..].last() else {
        let aim = || format!("Line up {} to win.", game.shape().connect());
        return (game.ply() == 0).then(aim).unwrap_or_default();
    };
    let mover = game.turn().other();
    let played = session.given_name(mover).map_or_else(
        || sentences::played(session, mover, last),
        |name| sentences::played_by(name, last),
    );
    match screen.choice.and_then(|it| sentences::basis(session, it)) {
        Some(basis) => format!("{played} {basis}"),
        None => played,
    }
}

/// The latest moves that `room` holds, a round on each line.
fn moves(session: &Session, room: Room) -> Vec<Phrase> {
    let given = session.setup().found;
    let one = |(ply, played): (usize, Move)| {
        Phrase::disc(Disc::after(ply))
            .then(Phrase::plain(format!(" {played}")))
            .padded(6)
    };
    let played = session.game().moves().iter().copied().enumerate();
    let all = Vec::from_iter(played.skip(given));
    let round = |pair: &[(usize, Move)]| {
        Phrase::dim(format!("{:>2}  ", pair[0].0 + 1))
            .then(Phrase::joined(pair.iter().copied().map(one), ""))
    };
    let earlier = all.len().div_ceil(2).saturating_sub(room.height.into());
    all.chunks(2).skip(earlier).map(round).collect()
}

/// `panel` with the result in large letters, its cause, and the most useful thing to say of the game.
fn ending<'a>(screen: &'a GameScreen, panel: Panel<'a>, context: &'a Context) -> Panel<'a> {
    let (session, cast) = (screen.session(), screen.cast());
    let cause = sentences::cause(session, |side| {
        session.given_name(side).unwrap_or(session.name(side))
    });
    let review = screen.review.as_ref().filter(|_| screen.forfeit.is_none());
    let finished = review.filter(|it| it.is_finished);
    let lesson = finished.map(|it| it.headline(cast.side, |side| cast.name(side)));
    let forfeit = screen.forfeit.iter().flat_map(|it| {
        std::iter::once(text::sentence(&it.to_string())).chain(referee::stderr_lines(&it.stderr))
    });
    let step = screen.flourish_step(context.now);
    let panel = panel
        .lines(Rank::Detail, 6, move |it| large_result(screen, it, step))
        .phrases(Rank::Urgent, headline(screen))
        .notice(context)
        .phrases(Rank::Urgent, link_news(&screen.controller))
        .phrases(Rank::Main, cause.map(Phrase::plain))
        .prose(Rank::Main, lesson.unwrap_or_default());
    forfeit.fold(panel, |panel, line| panel.tight().prose(Rank::Main, line))
}

/// The result in large letters, whose colours run at each `step` of the flourish.
fn large_result(screen: &GameScreen, room: Room, step: Option<u32>) -> Vec<Phrase> {
    let winner = screen.session().ending().and_then(Ending::winner);
    let words = match (winner, screen.cast().side) {
        (None, _) => "TIE",
        (Some(winner), Some(own)) if winner == own => "YOU WIN!",
        (Some(_), Some(_)) => "YOU LOSE",
        (Some(Disc::Red), None) => "RED WINS!",
        (Some(Disc::Yellow), None) => "YELLOW WINS!",
    };
    let running = |at: usize| step.map(|step| Disc::after(at + step as usize));
    let ink = |at| running(at).or(winner).map_or(Ink::Plain, Ink::Disc);
    big_text::lines(words, room, ink)
}

/// What is wrong with the link, or that the friend must act, if either is so.
fn link_news(controller: &Controller) -> Option<Phrase> {
    let peer = controller.peer()?;
    match &peer.status {
        Status::Connected if peer.is_waiting() => Some(Phrase::plain("Waiting for your friend")),
        Status::Connected => None,
        status => Some(Phrase::bold(status.sentence())),
    }
}

/// The wait before the first network game: for a host, with what its guest must be told.
fn waiting(controller: &Controller) -> Panel<'_> {
    let panel = Panel::titled("Waiting for your friend");
    let Some(peer) = controller.peer() else {
        return panel;
    };
    let (endpoint, shape) = (&peer.endpoint, controller.session().game().shape());
    let lead = match controller.is_resuming() {
        true => "To resume the game".to_owned(),
        false => format!("To play on {shape}"),
    };
    let words = match (peer.invitation(), &endpoint.address) {
        (Some(_), _) if endpoint.is_announced() => format!("{lead}, tell your friend this code:"),
        (Some(_), _) => format!("{lead}, your friend runs:"),
        (None, None) => "Looking on this network...".to_owned(),
        (None, Some(address)) if endpoint.role == Role::Host => format!("Opening {address}..."),
        (None, Some(address)) => format!("Calling {address}..."),
    };
    let panel = panel.phrases(Rank::Main, [Phrase::plain(words)]);
    let reach = "Anyone on this network who has it can choose \"Join a friend\".";
    let fallback = Phrase::plain("If that finds nothing, they can paste or run:");
    match peer.invitation() {
        Some(command) if endpoint.is_announced() => panel
            .phrases(Rank::Urgent, [Phrase::bold(endpoint.code.to_string())])
            .phrases(Rank::Main, [Phrase::plain(reach)])
            .phrases(Rank::Detail, [fallback, Phrase::plain(command)]),
        Some(command) => panel
            .phrases(Rank::Urgent, [Phrase::bold(command)])
            .phrases(Rank::Main, [Phrase::plain(LOCAL_ONLY)]),
        None => panel,
    }
}

/// The question before a saved game starts its outside program, under the whole command.
fn program_question<'a>(
    screen: &GameScreen,
    buttons: &Buttons<Answer>,
    context: &Context,
) -> Panel<'a> {
    let program = screen.controller.program_to_confirm();
    let Some(program) = program.filter(|_| screen.shows_whole_command(context)) else {
        return Panel::new().phrases(Rank::Main, [Phrase::plain(TOO_LONG)]);
    };
    let panel = Panel::new()
        .phrases(Rank::Detail, [Phrase::plain("This saved game is against:")])
        .tight()
        .phrases(Rank::Vital, [Phrase::bold(program.to_string())]);
    buttons.add_to(panel, sentences::RUN_PROGRAM)
}
