//! The form that hosts a game for a friend, or joins one.

use crate::app::context::Context;
use crate::app::event::Input;
use crate::app::keys::KeyHint;
use crate::app::navigation::{Handler, Route, Transition};
use crate::app::{Command, Step, Target, Task};
use crate::net::protocol::{Address, Code, Endpoint, Role};
use crate::session::Terms;
use crate::store::record::SavedGame;
use crate::store::request::{StoreReply, StoreRequest};
use crate::store::resumable::Resumable;
use crate::util::text;

/// The most characters that a field holds: the longest name, and a port.
const FIELD_CHARS: usize = 260;
/// Where a host listens once it is opened to the network.
const EVERYWHERE: &str = "0.0.0.0";

/// One line of the form.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Field {
    Role,
    /// Whether other machines may connect.
    Reach,
    Port,
    Address,
    Code,
}

/// The selected line, and all that has been chosen or typed. Each role keeps its own code.
#[derive(Clone, Debug)]
pub struct FriendMenu {
    role: Role,
    selected: Field,
    wide: bool,
    port: String,
    address: String,
    own_code: String,
    their_code: String,
    /// The saved games that a code may belong to, once the store has listed them.
    saved: Vec<SavedGame>,
}

impl FriendMenu {
    /// Opens the form ready to host, and asks for a random code to put in it.
    pub(in crate::app) fn open(context: &mut Context) -> Self {
        context.start(Task::DrawCode);
        context.send(StoreRequest::ListUnfinished);
        Self {
            role: Role::Host,
            selected: Field::Role,
            wide: false,
            port: Address::DEFAULT_PORT.to_string(),
            address: String::new(),
            own_code: String::new(),
            their_code: String::new(),
            saved: Vec::new(),
        }
    }

    /// Whether the form hosts or joins.
    pub const fn role(&self) -> Role {
        self.role
    }

    /// The line that has the keyboard.
    pub const fn selected(&self) -> Field {
        self.selected
    }

    /// Whether a host would let other machines in.
    pub const fn is_wide(&self) -> bool {
        self.wide
    }

    /// The form from top to bottom.
    pub const fn fields(&self) -> &'static [Field] {
        match self.role {
            Role::Host => &[Field::Role, Field::Reach, Field::Port, Field::Code],
            Role::Guest => &[Field::Role, Field::Address, Field::Code],
        }
    }

    /// What is typed in `field`, if it is one that takes text.
    pub fn text(&self, field: Field) -> Option<&str> {
        Some(match (field, self.role) {
            (Field::Role | Field::Reach, _) => return None,
            (Field::Port, _) => &self.port,
            (Field::Address, _) => &self.address,
            (Field::Code, Role::Host) => &self.own_code,
            (Field::Code, Role::Guest) => &self.their_code,
        })
    }

    /// Fills in the random code, unless the player was quicker.
    pub(in crate::app) fn suggest(&mut self, code: &Code) {
        if self.own_code.is_empty() {
            self.own_code = code.to_string();
        }
    }

    /// Moves the selection one line.
    fn step(&mut self, step: Step) {
        self.selected = step.among(self.fields(), self.selected);
    }

    /// Swaps the selected line's two values.
    fn toggle(&mut self) {
        match self.selected {
            Field::Reach => self.wide = !self.wide,
            _ => self.role = self.role.other(),
        }
    }

    /// Takes a host's whole command on any line, and other text in place of the selected field's.
    fn paste(&mut self, pasted: &str, context: &mut Context) {
        let Some((address, code)) = Endpoint::read_invitation(pasted) else {
            return self.edit(pasted, context);
        };
        self.role = Role::Guest;
        for (field, word) in [(Field::Address, address), (Field::Code, code)] {
            self.selected = field;
            self.edit(&word, context);
        }
    }

    /// Puts `typed` in the selected field, if that takes text and has room.
    fn edit(&mut self, typed: &str, context: &mut Context) {
        let field = match (self.selected, self.role) {
            _ if typed.chars().count() > FIELD_CHARS => return context.refuse("that is too long"),
            (Field::Role | Field::Reach, _) => return context.refuse("this line takes no text"),
            (Field::Port, _) => &mut self.port,
            (Field::Address, _) => &mut self.address,
            (Field::Code, Role::Host) => &mut self.own_code,
            (Field::Code, Role::Guest) => &mut self.their_code,
        };
        *field = text::printable(typed, FIELD_CHARS);
    }

    /// Opens the link, or else marks the first line that is empty or wrong.
    fn start(&mut self, context: &mut Context) -> Transition {
        match self.endpoint() {
            Ok(endpoint) => {
                let saved = self.saved_series(&endpoint, context);
                let controller = context.connect(endpoint, context.choices.terms(), saved);
                return controller
                    .map(Route::Series)
                    .map_or(Transition::Stay, Transition::Push);
            }
            // Enter leads on to an empty field, as it does in any form.
            Err((field, _)) if field != self.selected && self.text(field) == Some("") => {
                self.selected = field;
            }
            Err((field, cause)) => {
                self.selected = field;
                context.refuse(cause);
            }
        }
        Transition::Stay
    }

    /// The series that was saved with the code of `endpoint`.
    ///
    /// A host whose menu shows neither that game's terms nor the usual ones wants a new game.
    fn saved_series(&self, endpoint: &Endpoint, context: &Context) -> Option<Resumable> {
        let terms = Some(context.choices.terms())
            .filter(|&shown| endpoint.role == Role::Host && shown != Terms::default());
        let files = self.saved.iter().cloned().map(Resumable::from);
        let mut all = context.latest.iter().cloned().chain(files);
        all.find(|saved| saved.belongs_to(endpoint, terms))
    }

    /// The place that the form describes, or the line at fault and why.
    fn endpoint(&self) -> Result<Endpoint, (Field, String)> {
        let role = self.role;
        let address = match role {
            Role::Host => {
                let bad_port = (Field::Port, "a port is a whole number up to 65535".into());
                let host = if self.wide {
                    EVERYWHERE
                } else {
                    Address::LOOPBACK
                };
                Address::new(host, self.port.trim().parse().or(Err(bad_port))?)
            }
            Role::Guest => self.address.parse(),
        };
        let address = address.map_err(|cause| (Field::Address, cause.to_string()))?;
        let code = self.text(Field::Code).unwrap_or_default().parse::<Code>();
        let code = code.map_err(|cause| (Field::Code, cause.to_string()))?;
        Ok(Endpoint {
            role,
            address,
            code,
        })
    }
}

impl Handler for FriendMenu {
    fn handle(&mut self, input: Input, context: &mut Context) -> Transition {
        use Command as C;
        if let Input::Click(Target::Entry(index) | Target::Arrow(index, _)) = input {
            self.selected = self.fields().get(index).copied().unwrap_or(Field::Role);
        }
        let typed = self.text(self.selected).map(str::to_owned);
        match (input, typed) {
            (Input::Command(C::Enter), _) => return self.start(context),
            (Input::Command(C::Back), _) => return Transition::Back,
            (Input::Command(C::Previous), _) => self.step(Step::Back),
            (Input::Command(C::Down | C::Next), _) => self.step(Step::Forward),
            (Input::Command(C::Left | C::Right | C::Space) | Input::Click(_), None) => {
                self.toggle()
            }
            (Input::Command(C::Erase), Some(mut typed)) if !typed.is_empty() => {
                typed.pop();
                self.edit(&typed, context);
            }
            (Input::Char(key), Some(typed)) => self.edit(&format!("{typed}{key}"), context),
            (Input::Paste(pasted), _) => self.paste(pasted.trim(), context),
            (Input::Hover(_) | Input::Click(_), _) => {}
            (_, Some(_)) => context.refuse("type here, or correct with Backspace"),
            (_, None) => context.refuse("use the arrow keys, then press Enter"),
        }
        Transition::Stay
    }

    fn key_hints(&self) -> Vec<KeyHint> {
        let start = match self.role {
            Role::Host => "host",
            Role::Guest => "join",
        };
        let mut hints = vec![(Command::Enter, start), (Command::Back, "back")];
        hints.push((Command::Previous, "move"));
        hints.extend((!self.takes_text()).then_some((Command::Right, "change")));
        hints
    }

    fn takes_text(&self) -> bool {
        self.text(self.selected).is_some()
    }

    fn receive_store(&mut self, reply: &StoreReply) {
        if let StoreReply::Unfinished(games) = reply {
            self.saved.clone_from(games);
        }
    }
}
