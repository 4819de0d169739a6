//! The file that `match --out` writes, with a game on each line.

use std::fs::File;
use std::io::{self, Read, Write};
use std::path::Path;

use anyhow::Context;

use crate::notation::reader;
use crate::referee::{Match, MatchGame, report};

/// What the second line of the file starts with.
const PLAYERS: &str = "# Players: ";

/// The file of `--out`. It is emptied only once there is a game for it.
pub struct GamesFile<'a> {
    path: &'a Path,
    file: File,
    /// The comments that are yet to be written at its top.
    heading: Option<String>,
}

impl<'a> GamesFile<'a> {
    /// Opens the file now, so that a bad path is known before any game is played.
    pub fn new(path: &'a Path, settings: &Match) -> anyhow::Result<Self> {
        let opened = File::options().append(true).create(true).open(path);
        let file = opened.with_context(|| cannot_write(path))?;
        let is_free = is_free(path, &file).with_context(|| cannot_write(path))?;
        let refusal = "it holds something other than the games of a match, which would be lost";
        anyhow::ensure!(is_free, "{}: {refusal}", cannot_write(path));
        let names = Vec::from_iter(settings.named().map(ToString::to_string)).join(" and ");
        let players = format!("{PLAYERS}{names}, with seed {}", settings.seed);
        let heading = Some(format!("{}\n{players}\n", reader::header(settings.shape)));
        Ok(Self {
            path,
            file,
            heading,
        })
    }

    /// Adds a game.
    pub fn write(&mut self, played: &MatchGame) -> anyhow::Result<()> {
        let written = self.write_line(&report::game_line(played));
        written.with_context(|| cannot_write(self.path))
    }

    /// Writes `line`. Before the first, it empties the file and writes the heading.
    fn write_line(&mut self, line: &str) -> io::Result<()> {
        if let Some(heading) = self.heading.take() {
            if self.file.metadata()?.is_file() {
                self.file = File::create(self.path)?;
            }
            self.file.write_all(heading.as_bytes())?;
        }
        self.file.write_all(format!("{line}\n").as_bytes())
    }
}

/// Whether `file`, at `path`, may be replaced: it is empty or no ordinary file, or starts as a match's does.
fn is_free(path: &Path, file: &File) -> io::Result<bool> {
    let mut start = Vec::new();
    if file.metadata()?.is_file() {
        File::open(path)?.take(4096).read_to_end(&mut start)?;
    }
    let text = String::from_utf8_lossy(&start);
    let is_ours = matches!(Vec::from_iter(text.lines())[..], [board, players, ..]
        if board.trim_start_matches("# ").starts_with(|c: char| c.is_ascii_digit())
            && players.starts_with(PLAYERS) && players.contains(", with seed "));
    Ok(start.is_empty() || is_ours)
}

/// How a message about the file at `path` starts.
fn cannot_write(path: &Path) -> String {
    format!("cannot write '{}'", path.display())
}
