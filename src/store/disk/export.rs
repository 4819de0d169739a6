//! A game's moves, written to a file of their own.

use super::file;
use super::home::{self, Home};
use crate::notation;
use crate::rules::Game;

impl Home {
    /// Writes the moves under a comment that names their board, and says where they went, or why not.
    pub(super) fn export(&self, game: &Game) -> String {
        let write = || {
            let (folder, lock) = (self.data("exports")?, self.lock()?);
            let day = home::now().date_naive();
            let path = file::unused(|n| folder.join(format!("{day}-{n}.txt")), &lock)?;
            let text = format!("# {}\n{}\n", game.shape(), notation::format(game));
            file::replace(&path, text.as_bytes(), &lock).map(|()| path)
        };
        match write() {
            Ok(path) => format!("Saved as {}", file::shown(&path)),
            Err(cause) => self.cannot_save(&cause),
        }
    }
}
