//! The `host` and `join` commands.

use clap::Args;

use super::options::{BoardArgs, ClockArgs};
use super::screen::ScreenArgs;
use super::system;
use super::values::{self, by};
use crate::net::protocol::{Address, Code, Endpoint, Role};
use crate::net::socket;
use crate::plain;
use crate::runtime::warnings;
use crate::session::{Name, Terms};
use crate::store::autosave::{Save, SeriesKey};
use crate::store::disk::{self, Claim, Home};
use crate::ui::{Controller, Start};

/// Where to wait, and on what board to play.
#[derive(Debug, Args)]
#[command(after_help = "\
Examples:
  connect_four host
  connect_four host --listen 0.0.0.0 --size 9x7
  connect_four host --rules popout --clock 3+2")]
pub struct HostArgs {
    /// The port to listen on; 0 picks a free one
    #[arg(long, value_name = "N", default_value_t = Address::DEFAULT_PORT)]
    #[arg(value_parser = by(|text| values::whole(text, 0..=u16::MAX)), allow_negative_numbers = true)]
    port: u16,
    /// The address to listen on; 0.0.0.0 lets other machines in, and announces the game on the local network
    #[arg(long, value_name = "ADDRESS", default_value = Address::LOOPBACK)]
    #[arg(value_parser = by(|text| Address::new(text.trim(), 0)))]
    listen: Address,
    /// The code that the guest must give; three random words if there is none
    #[arg(long, value_parser = by(str::parse::<Code>))]
    code: Option<Code>,
    #[command(flatten)]
    board: BoardArgs,
    #[command(flatten)]
    clock: ClockArgs,
    #[command(flatten)]
    player: PlayerArgs,
}

/// Whom to call.
#[derive(Debug, Args)]
#[command(after_help = "\
Examples:
  connect_four join --code tiger-lemon-piano
  connect_four join 127.0.0.1:7644 --code tiger-lemon-piano --name Ann")]
pub struct JoinArgs {
    /// Where the host is waiting, such as 192.168.1.5:7644; without it, the local network is searched
    #[arg(value_name = "HOST:PORT", value_parser = by(str::parse::<Address>))]
    address: Option<Address>,
    /// The code on the host's screen
    #[arg(long, value_parser = by(str::parse::<Code>))]
    code: Code,
    #[command(flatten)]
    player: PlayerArgs,
}

/// The options of both sides.
#[derive(Debug, Args)]
struct PlayerArgs {
    /// What your friend sees you as; the default is the name in the settings
    #[arg(long, value_parser = by(Name::optional))]
    name: Option<std::option::Option<Name>>,
    /// Play line by line; automatic in a pipe, or when TERM is dumb
    #[arg(long)]
    plain: bool,
    #[command(flatten)]
    screen: ScreenArgs,
}

impl HostArgs {
    /// Waits for a guest, and plays.
    pub fn run(self) -> anyhow::Result<()> {
        let code = self.code.map_or_else(socket::random_code, Ok);
        let endpoint = Endpoint {
            role: Role::Host,
            address: Some(Address::new(self.listen.host(), self.port)?),
            name: self.player.name(),
            code: code.map_err(anyhow::Error::msg)?,
        };
        let (shape, clock) = (self.board.shape()?, self.clock.clock);
        let is_given = self.board.is_given() || clock.is_some();
        let terms = is_given.then_some(Terms { shape, clock });
        play(endpoint, terms, &self.player)
    }
}

impl JoinArgs {
    /// Calls the host, and plays on its board.
    pub fn run(self) -> anyhow::Result<()> {
        let endpoint = Endpoint {
            role: Role::Guest,
            address: self.address,
            name: self.player.name(),
            code: self.code,
        };
        play(endpoint, None, &self.player)
    }
}

impl PlayerArgs {
    /// The name that was given, which is none if it is blank, or else the one in the settings.
    fn name(&self) -> Option<Name> {
        let stored = || disk::read_settings(&Home::locate(), &mut Vec::new()).names[0].clone();
        self.name.clone().unwrap_or_else(stored)
    }
}

/// Plays the series that was saved with this code, on the `given` terms if there are any, or else a new one.
fn play(endpoint: Endpoint, given: Option<Terms>, player: &PlayerArgs) -> anyhow::Result<()> {
    let terms = given.unwrap_or_default();
    let games = warnings::read_and_warn(disk::resumable_games);
    let _claim = Claim::of_endpoint(&Home::locate(), &endpoint);
    let belongs = |saved: &Save| saved.belongs_to(&endpoint, given);
    let saved = games.into_iter().map(Save::from).find(belongs);
    if system::is_line_mode(player.plain) {
        let controller = Controller::connect(endpoint, terms, saved, SeriesKey::default())?;
        plain::converse(|console| plain::play(console, controller))
    } else {
        let start = Start::Friend(endpoint, terms, saved.map(Box::new));
        player.screen.open(start)
    }
}
