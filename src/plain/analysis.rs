//! The analysis board in line mode.

use std::io;

use anyhow::{Context, bail};

use super::console::{Answer, Console, Query, Stop};
use super::grid::{self, Marks};
use super::inbox::Arrival;
use super::questions::{column_prompt, number_help, yes_or_no};
use super::words::Word;
use super::{coaching, new_series};
use crate::coach::{Analysis, Coach, CoachRequest};
use crate::engine::Level;
use crate::notation;
use crate::notation::reader::{self, Options, Position};
use crate::rules::{Column, Disc, Game, Move, MoveError};
use crate::session::{Setup, Tree, TreeAction};
use crate::store::{OpeningResults, StoreReply, StoreRequest};
use crate::ui::Event;

/// The words that the prompt takes.
const WORDS: &[Word] = {
    use Word::*;
    &[
        Back, Forward, Start, End, Variation, Main, Delete, Why, Deeper, Position, Against,
        Threats, Moves, Export,
    ]
};

/// What an answer asks for.
enum Request {
    Edit(TreeAction),
    Why(Move),
    Deeper(CoachRequest),
    Say(String),
    Export,
    PlayOn(Level, Disc),
}

/// Analyses from `start`, or from where `tree` was left, until the player quits or plays on with this `seed`.
pub fn analyse(
    console: &mut Console,
    tree: Tree,
    start: Option<Position>,
    openings: OpeningResults,
    options: Options,
    seed: u64,
) -> Result<(), Stop> {
    console.say("Type help for the answers, or q to quit.")?;
    let mut board = AnalysisLoop {
        console,
        coach: Coach::default(),
        analysis: Analysis::new(tree.position().clone()),
        tree,
        openings,
        options,
    };
    match start {
        Some(it) => board.edit(TreeAction::Open(it.game, it.given))?,
        None => board.show()?,
    }
    let (level, side) = board.run()?;
    let setup = Setup::playing_on(board.tree.position().clone(), level, side, seed);
    drop(board);
    new_series(console, setup)
}

/// A tree, and what its analysis runs on.
struct AnalysisLoop<'a> {
    console: &'a mut Console,
    coach: Coach,
    tree: Tree,
    analysis: Analysis,
    openings: OpeningResults,
    /// How typed positions are read.
    options: Options,
}

impl AnalysisLoop<'_> {
    /// Does what each answer asks, until one asks for a game against this level as this colour.
    fn run(&mut self) -> Result<(Level, Disc), Stop> {
        loop {
            match self.ask()? {
                Request::Edit(action) => self.edit(action)?,
                Request::Why(played) => {
                    self.complete(&[played]);
                    let explanation = self.analysis.explanation(played);
                    self.console.say_each(explanation.map(|it| it.text))?;
                }
                Request::Deeper(request) => {
                    self.consult(&request);
                    self.show()?;
                }
                Request::Say(words) => self.console.say(words)?,
                Request::Export => self.export()?,
                Request::PlayOn(level, side) => return Ok((level, side)),
            }
        }
    }

    /// Asks until an answer can be read.
    fn ask(&mut self) -> Result<Request, Stop> {
        let game = self.tree.position();
        let prompt = match game.outcome() {
            None => column_prompt(game.turn(), game.shape()),
            Some(_) => "Type back, or q to quit:".to_owned(),
        };
        let question = Query {
            prompt: &prompt,
            number: Some(number_help(game.shape())),
            words: WORDS,
        };
        let accept = |answer: Answer| read(answer, &self.analysis, &self.options);
        self.console.ask(&question, accept)
    }

    /// Changes the tree, saves it and shows the position; or says why not.
    fn edit(&mut self, action: TreeAction) -> Result<(), Stop> {
        if action == TreeAction::Delete && !self.may_delete()? {
            return Ok(());
        }
        let edit = match self.tree.act(action) {
            Ok(edit) => edit,
            Err(cause) => return Ok(self.console.refuse(cause)?),
        };
        let game = self.tree.position();
        let request = StoreRequest::EditTree(game.shape(), vec![edit]);
        self.console.store(request)?;
        self.analysis = Analysis::new(game.clone());
        Ok(self.show()?)
    }

    /// Asks before more than one move is deleted.
    fn may_delete(&mut self) -> Result<bool, Stop> {
        let moves = self.tree.deletable();
        let question = format!("Delete the {moves} moves from here on?");
        Ok(moves < 2 || yes_or_no(self.console, &question)?)
    }

    /// Prints the grid and the line, and then waits for what the coach says of each move.
    fn show(&mut self) -> io::Result<()> {
        let game = self.tree.position().clone();
        (self.console).paragraph(grid::draw(game.grid(), Marks::COLOURS))?;
        self.console.say(line(&self.tree))?;
        self.console.say(self.analysis.turn())?;
        if let Some(request @ CoachRequest::Evaluation(_)) = self.analysis.request(&[]) {
            self.consult(&request);
        }
        let sentences = self.analysis.evaluation.sentences(&game);
        self.console.say_each(sentences)?;
        self.complete(&[]);
        let mut lines = Vec::from_iter(game.open_columns().filter_map(|it| self.opening(it)));
        lines.extend(self.analysis.best_line(usize::MAX));
        lines.extend(self.analysis.progress());
        self.console.say_each(lines)
    }

    /// The right replies to `column` and the player's results after it, where either is known.
    fn opening(&self, column: Column) -> Option<String> {
        let replies = self.analysis.replies(column);
        let replies = replies.map(|it| format!("right replies {} of {}", it.right, it.legal));
        let results = self.openings.after(self.tree.position(), column);
        let own = results.map(|it| format!("your games {it}"));
        let facts = Vec::from_iter(replies.into_iter().chain(own));
        (!facts.is_empty()).then(|| format!("After column {column}: {}.", facts.join("; ")))
    }

    /// Waits until the coach has answered every open question.
    fn complete(&mut self, moves: &[Move]) {
        while let Some(request) = self.analysis.request(moves)
            && self.console.inbox.signal().is_none()
        {
            self.consult(&request);
        }
    }

    /// Waits for the coach's answer to `request`.
    fn consult(&mut self, request: &CoachRequest) {
        let (coach, cancel) = (&mut self.coach, &self.console.inbox.interrupt);
        coach.answer(request, cancel, |reply| self.analysis.receive(reply));
    }

    /// Writes the moves to a file, and says where they went.
    fn export(&mut self) -> io::Result<()> {
        let request = StoreRequest::Export(self.tree.export());
        self.console.store(request)?;
        while let Arrival::Event(event) = self.console.inbox.wait(false, None) {
            if let Event::Stored(StoreReply::Exported(words)) = event {
                return self.console.say(words);
            }
        }
        Ok(())
    }
}

/// The line on show: a star after the last move played, and the other moves that were tried in brackets.
fn line(tree: &Tree) -> String {
    let is_main = tree.is_on_main_line();
    let mut words = vec![if is_main { "Main line:" } else { "Variation:" }.to_owned()];
    words.extend((tree.ply() == 0).then(|| "*".to_owned()));
    for ply in 0..tree.line_length() {
        let named = |taken| {
            let moves = tree.variations(ply).filter(|it| it.1 == taken);
            Vec::from_iter(moves.map(|(played, _)| played.to_string())).join(", ")
        };
        words.push(named(true) + if ply + 1 == tree.ply() { "*" } else { "" });
        let others = Some(named(false)).filter(|it| !it.is_empty());
        words.extend(others.map(|it| format!("(or {it})")));
    }
    words.join(" ")
}

/// What `answer` asks for in the position of `analysis`.
fn read(answer: Answer, analysis: &Analysis, options: &Options) -> anyhow::Result<Request> {
    let (game, shape) = (&analysis.game, analysis.game.shape());
    let split = answer.text.split_once(char::is_whitespace);
    let (first, rest) = split.unwrap_or((answer.text, ""));
    Ok(match (Word::find(first), rest.trim()) {
        (Some(Word::Why | Word::Position), "") => {
            bail!("say which, as in: why 4, or: position 4453")
        }
        (Some(Word::Why), text) => {
            let played = notation::parse_move(text, shape)?;
            game.check(played).map(|()| Request::Why(played))?
        }
        (Some(Word::Position), text) => {
            let opened = reader::read(text, options)?;
            let fits = opened.game.shape() == shape;
            anyhow::ensure!(fits, "that position is not on {shape}");
            Request::Edit(TreeAction::Open(opened.game, opened.given))
        }
        (Some(Word::Against), text) => read_opponent(text, game)?,
        (Some(Word::Deeper), "") => {
            let request = analysis.deeper();
            Request::Deeper(request.context("there is no more to find out here")?)
        }
        (Some(Word::Threats), "") => Request::Say(coaching::threats(game)),
        (Some(Word::Moves), "") => Request::Say(format!("Moves: {}", notation::format(game))),
        (Some(Word::Export), "") => Request::Export,
        (Some(Word::Back | Word::Undo), "") => Request::Edit(TreeAction::Back),
        (Some(Word::Forward | Word::Redo), "") => Request::Edit(TreeAction::Forward),
        (Some(Word::Start), "") => Request::Edit(TreeAction::ToStart),
        (Some(Word::End), "") => Request::Edit(TreeAction::ToEnd),
        (Some(Word::Variation), "") => Request::Edit(TreeAction::NextVariation),
        (Some(Word::Main), "") => Request::Edit(TreeAction::Promote),
        (Some(Word::Delete), "") => Request::Edit(TreeAction::Delete),
        _ => Request::Edit(TreeAction::Play(notation::parse_move(answer.text, shape)?)),
    })
}

/// Reads a level, and then perhaps the player's colour. Without one the player has the move.
fn read_opponent(text: &str, game: &Game) -> anyhow::Result<Request> {
    anyhow::ensure!(game.outcome().is_none(), MoveError::GameOver);
    let text = text.to_lowercase();
    let (level, side) = match Vec::from_iter(text.split_whitespace())[..] {
        [level] => (level, game.turn()),
        [level, "red"] => (level, Disc::Red),
        [level, "yellow"] => (level, Disc::Yellow),
        _ => bail!("name a level, and perhaps your colour, as in: against hard yellow"),
    };
    Ok(Request::PlayOn(level.parse()?, side))
}
