//! Makes the pictures in `screenshots/` by playing the real program in a pseudo-terminal.
//!
//! ```text
//! cargo run --release --example screenshots
//! cargo run --release --example screenshots -- --out look.png --size 40x12 --keys "4 4 left" -- 2 7 6
//! ```

mod files;
mod glyphs;
mod graphics;
mod paint;
#[path = "../../tests/e2e/pty.rs"]
pub mod pty;
mod scenes;

use std::env;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, ensure};
use clap::Parser;

use scenes::{SCENES, Scene};

/// With no options, remakes every picture in screenshots/. With --out, makes one of any scene.
#[derive(Parser)]
struct Options {
    /// Where to write the one picture: a .png of the last frame, or a .gif of them all
    #[arg(long)]
    out: Option<PathBuf>,
    #[command(flatten)]
    scene: Scene,
}

/// Makes the one picture asked for, or all of `SCENES`.
fn main() -> Result<()> {
    let options = Options::parse();
    let game = build_game()?;
    if let Some(path) = options.out {
        return make_picture(&game, &options.scene, &path);
    }
    ensure!(env::args().len() == 1, "a scene of your own needs --out");
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("screenshots");
    for (name, words) in SCENES {
        let scene = Scene::try_parse_from([name].into_iter().chain(*words))?;
        make_picture(&game, &scene, &folder.join(name))?;
    }
    Ok(())
}

/// Builds the game with this example's own profile, so that no picture shows an old binary.
fn build_game() -> Result<PathBuf> {
    let example = env::current_exe()?;
    let folder = example.ancestors().nth(2).context("no build folder")?;
    let mut cargo = Command::new(env!("CARGO"));
    cargo.current_dir(env!("CARGO_MANIFEST_DIR"));
    cargo.args(["build", "--quiet", "--bin", "connect_four"]);
    cargo.args(folder.ends_with("release").then_some("--release"));
    ensure!(cargo.status()?.success(), "the game did not build");
    Ok(folder.join(format!("connect_four{}", env::consts::EXE_SUFFIX)))
}

/// Plays `scene`, writes its picture to `path`, and prints the path.
fn make_picture(game: &Path, scene: &Scene, path: &Path) -> Result<()> {
    let written = scene
        .play(game)
        .and_then(|frames| files::write(path, &frames, scene.default_colours()));
    written.with_context(|| format!("cannot make {}", path.display()))?;
    Ok(writeln!(io::stdout(), "{}", path.display())?)
}
