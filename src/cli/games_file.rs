//! The file that `match --out` writes, with a game on each line.

use std::fs::File;
use std::io::{self, Write};
use std::path::Path;

use anyhow::Context;

use crate::notation;
use crate::referee::{Match, MatchGame, report};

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
        let file = opened.with_context(|| format!("cannot write '{}'", path.display()))?;
        let second = settings
            .second
            .as_ref()
            .map(ToString::to_string)
            .unwrap_or_default();
        let players = format!(
            "# Players: {} and {second}, with seed {}",
            settings.first, settings.seed
        );
        let heading = Some(format!("{}\n{players}\n", notation::header(settings.shape)));
        Ok(Self {
            path,
            file,
            heading,
        })
    }

    /// Adds a game.
    pub fn write(&mut self, played: &MatchGame) -> anyhow::Result<()> {
        let heading = self.heading.take();
        let mut write = || {
            if heading.is_some() && self.file.metadata()?.is_file() {
                self.file = File::create(self.path)?;
            }
            let text = format!(
                "{}{}\n",
                heading.as_deref().unwrap_or_default(),
                report::game_line(played)
            );
            self.file.write_all(text.as_bytes())
        };
        let written: io::Result<()> = write();
        written.with_context(|| format!("cannot write '{}'", self.path.display()))
    }
}
