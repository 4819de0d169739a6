//! The screen that shows the games of a match, as fast as the viewer wants them.

use std::time::Duration;

use crate::coach::{CoachReply, CoachRequest, Evaluation};
use crate::notation::reader::Export;
use crate::referee::{Match, MatchGame};
use crate::rules::{Disc, Game, Outcome};
use crate::session::{Name, Results, sentences};
use crate::ui::board::{BoardInput, Scene};
use crate::ui::keys::{self, KeyRow, Keys};
use crate::ui::widgets::{Cast, Panel, Phrase, Rank};
use crate::ui::{Context, Event, Exit, Input, Screen, Step, Task, Transition, View};
use crate::util::text;

/// Each speed, slowest first: its name, and the milliseconds for which it shows a move.
const SPEEDS: [(&str, u64); 4] = [
    ("slow", 2000),
    ("normal", 800),
    ("fast", 250),
    ("fastest", 20),
];

/// The speed at the start.
const NORMAL: usize = 1;

/// How many times as long as a move a result is shown.
const RESULT_FACTOR: u32 = 3;

/// What a key asks for.
#[derive(Clone, Copy)]
enum Intent {
    Pause,
    Next,
    Speed(Step),
    Evaluate,
    Report,
}

/// The game on show, the results so far, and how the viewer is going through them.
pub struct WatchScreen {
    settings: Match,
    current: Option<MatchGame>,
    results: Results,
    /// Only its falling disc is used.
    board: BoardInput,
    /// What is known of each column, while that is on show.
    evaluation: Option<Evaluation>,
    speed: usize,
    is_paused: bool,
    /// When the position on show appeared.
    shown_at: Duration,
    /// Whether the next position has been asked for.
    is_waiting: bool,
}

impl WatchScreen {
    /// Before the first game.
    pub fn open(settings: Match, context: &Context) -> Self {
        Self {
            board: BoardInput::new(settings.shape, context),
            settings,
            current: None,
            results: Results::default(),
            evaluation: Some(Evaluation::default()),
            speed: NORMAL,
            is_paused: false,
            shown_at: context.now,
            is_waiting: false,
        }
    }

    /// Whether the last game has been shown to its end.
    const fn is_over(&self) -> bool {
        self.results.games() == self.settings.games
    }

    /// Its keys.
    fn table(&self) -> Keys<Intent> {
        Keys::new()
            .when(!self.is_over(), |it| {
                it.key(keys::ENTER, Intent::Pause)
                    .help("pause, or go on")
                    .shown(if self.is_paused { "go on" } else { "pause" })
                    .offer(keys::RIGHT, Intent::Next)
                    .also(keys::LINE_ON, Intent::Next)
                    .key(keys::UP, Intent::Speed(Step::Forward))
                    .help("faster or slower")
                    .and(keys::DOWN, Intent::Speed(Step::Back))
                    .shown("speed")
            })
            .key(keys::EVALUATE, Intent::Evaluate)
            .shown_if(!self.is_over(), "evaluate")
            .key(keys::BACK, Intent::Report)
            .help("end the match, and print its report")
            .shown("report")
            .also(keys::ENTER, Intent::Report)
    }

    /// When the next position is due; `None` while it is paused, waiting or over.
    fn due(&self) -> Option<Duration> {
        let factor = match &self.current {
            Some(game) if game.outcome().is_some() => RESULT_FACTOR,
            game => game.is_some().into(),
        };
        let goes_on = !(self.is_paused || self.is_waiting || self.is_over());
        goes_on.then(|| self.shown_at + Duration::from_millis(SPEEDS[self.speed].1) * factor)
    }

    /// Asks for the next position, unless that has been done or there is none.
    fn step(&mut self, context: &mut Context) {
        if !self.is_over() && !std::mem::replace(&mut self.is_waiting, true) {
            context.start(Task::NextPosition);
        }
    }

    /// The two players, in the seats of the game on show.
    fn cast(&self) -> Cast {
        let both = [Some(&self.settings.first), self.settings.second.as_ref()];
        let names = both.map(|player| {
            let name = player.map(|it| it.short_name()).unwrap_or_default();
            text::clipped(&name, Name::MAX_WIDTH)
        });
        let seat = self.current.as_ref().map_or(Disc::Red, |it| it.seats()[0]);
        Cast::named(names, seat)
    }

    /// The game's number, and the speed.
    fn progress(&self) -> String {
        let number = self.current.as_ref().map_or(1, |it| it.pairing.number);
        let games = self.settings.games;
        match self.is_paused {
            _ if self.is_over() => "The match is over".to_owned(),
            true => format!("Game {number} of {games}, paused"),
            false => format!("Game {number} of {games}, {}", SPEEDS[self.speed].0),
        }
    }
}

impl Screen for WatchScreen {
    fn handle(&mut self, input: Input, context: &mut Context) -> Transition {
        match self.table().press(&input, context) {
            Some(Intent::Report) => context.exit = Some(Exit::Chosen),
            Some(Intent::Pause) => self.is_paused ^= true,
            Some(Intent::Next) => {
                self.is_paused = true;
                self.step(context);
            }
            Some(Intent::Speed(step)) => self.speed = step.within(self.speed, 0, SPEEDS.len() - 1),
            Some(Intent::Evaluate) => {
                self.evaluation = self.evaluation.take().xor(Some(Evaluation::default()))
            }
            None => {}
        }
        Transition::Stay
    }

    fn keys(&self, _: &Context) -> Vec<KeyRow> {
        self.table().rows
    }

    fn view<'a>(&'a self, context: &'a Context) -> View<'a> {
        let current = self.current.as_ref();
        let game = current.map_or_else(|| Game::new(self.settings.shape), |it| it.game.clone());
        let mut scene = Scene::in_play(&game, &self.board, context.now, false);
        scene.evaluation = self.evaluation.clone().filter(|_| game.outcome().is_none());
        let (cast, starting) = (self.cast(), Phrase::banner("Starting", None));
        let [headline, event] = current.map_or([starting, Phrase::default()], |it| news(it, &cast));
        let panel = Panel::titled(&format!("Match on {}", self.settings.shape))
            .tight()
            .phrases(Rank::Main, [Phrase::plain(self.progress())])
            .lines(Rank::Main, 2, move |room| {
                cast.score(self.results, room.width, Phrase::disc, |_| None)
            });
        let panel = panel.phrases(Rank::Main, [headline]).notice(context);
        View::new(scene, panel.phrases(Rank::Detail, [event]))
    }

    fn advance(&mut self, context: &mut Context) -> Transition {
        self.board.advance(context.now);
        if self.due().is_some_and(|due| due <= context.now) {
            self.step(context);
        }
        Transition::Stay
    }

    fn wake_at(&self, now: Duration) -> Option<Duration> {
        let times = self.board.next_frame(now).into_iter().chain(self.due());
        times.min()
    }

    /// Shows the next position. A match that ends early has failed, and its report says why.
    fn receive(&mut self, event: Event, context: &mut Context) {
        let Event::Match(played) = event else {
            context.exit = Some(Exit::Chosen);
            return;
        };
        match played.forfeit.is_none() && played.game.ply() > played.pairing.opening.ply() {
            true => self.board.let_fall(&played.game, context),
            false => self.board.show(&played.game),
        }
        self.results.count(played.outcome(), played.pairing.seat);
        self.evaluation = self.evaluation.take().and(Some(Evaluation::default()));
        (self.current, self.shown_at, self.is_waiting) = (Some(*played), context.now, false);
    }

    fn coach_request(&self) -> Option<CoachRequest> {
        self.evaluation.as_ref().filter(|it| !it.is_finished)?;
        let open = self.current.as_ref().filter(|it| it.outcome().is_none())?;
        Some(CoachRequest::Evaluation(open.game.clone()))
    }

    fn receive_coach(&mut self, reply: CoachReply) {
        if let (CoachReply::Evaluation(known), Some(shown)) = (reply, &mut self.evaluation) {
            *shown = known;
        }
    }

    fn export(&self) -> Option<Export> {
        self.current.as_ref().map(|played| Export {
            game: played.game.clone(),
            given: played.pairing.opening.ply(),
        })
    }
}

/// Whose turn it is or the result; and the last move, a forfeit, or that the game is at its opening.
fn news(played: &MatchGame, cast: &Cast) -> [Phrase; 2] {
    let turn = played.game.turn();
    let (headline, side) = match played.outcome() {
        None => (format!("{} to move", cast.name(turn)), Some(turn)),
        Some(Outcome::Win(side)) => (format!("{} wins!", cast.name(side)), Some(side)),
        Some(Outcome::Tie) => ("It's a tie!".to_owned(), None),
    };
    let last = played.game.moves()[played.pairing.opening.ply()..].last();
    let event = match (&played.forfeit, last) {
        (Some((loser, forfeit)), _) => format!("{} forfeits: {forfeit}.", cast.name(*loser)),
        (None, Some(&last)) => sentences::played_by(cast.name(turn.other()), last),
        (None, None) => "The game starts from this opening.".to_owned(),
    };
    [Phrase::banner(&headline, side), Phrase::plain(event)]
}
