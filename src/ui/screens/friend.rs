//! The form that hosts a game for a friend, or joins one.

use crate::net::protocol::{Address, Code, Endpoint, Role};
use crate::rules::Game;
use crate::session::Terms;
use crate::store::{GameRecord, Save, StoreReply, StoreRequest};
use crate::ui::board::Scene;
use crate::ui::keys::KeyRow;
use crate::ui::widgets::{Edit, Field, Form, Panel, Value};
use crate::ui::{Context, Event, Input, Route, Screen, Task, Transition, View};
use crate::util::text;

/// The most characters that a field holds: the longest name, and a port.
const FIELD_CHARS: usize = 260;

/// Where a host listens once it is opened to the network.
const EVERYWHERE: &str = "0.0.0.0";

/// One line of the form.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Item {
    Code,
    Name,
    /// Whether other machines may connect.
    Reach,
    /// The host's port, or the address that a guest calls.
    Place,
}

/// All that has been chosen or typed.
pub struct FriendScreen {
    role: Role,
    form: Form<Item>,
    is_wide: bool,
    place: String,
    code: String,
    /// The saved games that a code may belong to, once the store has listed them.
    saved: Vec<GameRecord>,
}

impl FriendScreen {
    /// Opens the form for this `role`, and asks for a random code for a host.
    pub fn open(role: Role, context: &mut Context) -> Self {
        context.send(StoreRequest::ListUnfinished);
        let mut place = String::new();
        if role == Role::Host {
            place = Address::DEFAULT_PORT.to_string();
            context.start(Task::DrawCode);
        }
        Self {
            role,
            form: Form::new(Item::Code),
            is_wide: true,
            place,
            code: String::new(),
            saved: Vec::new(),
        }
    }

    /// The form from top to bottom.
    fn fields(&self, context: &Context) -> Vec<Field<Item>> {
        let (place, reach) = match (self.role, self.is_wide) {
            (Role::Guest, _) => ("Address", None),
            (Role::Host, true) => ("Port", Some("this network")),
            (Role::Host, false) => ("Port", Some("this machine")),
        };
        let field = |item, label, value| Field::new(item, label, value, self.about(item));
        let code = field(Item::Code, "Code", Value::Text(self.code.clone()));
        let name = Value::Text(context.choices.name(0));
        let mut fields = vec![code, field(Item::Name, "Your name", name)];
        fields.extend(reach.map(|it| field(Item::Reach, "Open to", Value::Choice(it.to_owned()))));
        fields.push(field(Item::Place, place, Value::Text(self.place.clone())));
        fields
    }

    /// A sentence on `item`.
    const fn about(&self, item: Item) -> &'static str {
        match (item, self.role) {
            (Item::Code, Role::Host) => "Tell it to your friend, and to nobody else.",
            (Item::Code, _) => "The code on your friend's screen. You can paste their command.",
            (Item::Name, _) => "Your friend sees this.",
            (Item::Reach, _) if self.is_wide => "Anyone on this network who has the code can join.",
            (Item::Reach, _) => "Only this machine, or a tunnel to it, can join.",
            (_, Role::Host) => "0 picks a free port.",
            _ => "Not needed on the same network. Elsewhere, as in 192.168.1.5:7644.",
        }
    }

    /// Takes a host's whole command on any line, and other text in place of the selected field's.
    fn enter(&mut self, typed: &str, context: &mut Context) {
        let clean = |word: &str| text::printable(word, FIELD_CHARS);
        match (Endpoint::read_invitation(typed), self.form.selected()) {
            _ if typed.chars().count() > 2 * FIELD_CHARS => context.refuse("that is too long"),
            (Some((address, code)), _) => {
                (self.role, self.form) = (Role::Guest, Form::new(Item::Code));
                (self.place, self.code) = (clean(&address), clean(&code));
            }
            _ if typed.chars().count() > FIELD_CHARS => context.refuse("that is too long"),
            (None, Item::Reach) => context.refuse("this line takes no text"),
            (None, Item::Name) => {
                let is_valid = context.set_name(0, typed);
                return self.form.keep_if(is_valid, typed.to_owned());
            }
            (None, Item::Place) => self.place = clean(typed),
            (None, Item::Code) => self.code = clean(typed),
        }
        self.form.keep(None);
    }

    /// Opens the link, or else marks the first line that is empty or wrong.
    fn start(&mut self, context: &mut Context) -> Transition {
        match self.endpoint(context) {
            Ok(endpoint) => {
                let saved = self.saved_series(&endpoint, context);
                let controller = context.connect(endpoint, context.choices.terms(), saved);
                let route = controller.map(Route::Series);
                return route.map_or(Transition::Stay, Transition::Push);
            }
            // Enter leads on to an empty field, as it does in any form.
            Err((Item::Code, _)) if self.code.is_empty() && self.form.selected() != Item::Code => {
                self.form.select(Item::Code)
            }
            Err((item, cause)) => {
                self.form.select(item);
                context.refuse(cause);
            }
        }
        Transition::Stay
    }

    /// The series that was saved with the code of `endpoint`.
    ///
    /// A host whose options show neither that game's terms nor the usual ones wants a new game.
    fn saved_series(&self, endpoint: &Endpoint, context: &Context) -> Option<Save> {
        let terms = Some(context.choices.terms())
            .filter(|&shown| self.role == Role::Host && shown != Terms::default());
        let latest = context.latest.iter().cloned();
        let mut all = latest.chain(self.saved.iter().cloned().map(Save::from));
        all.find(|saved| saved.belongs_to(endpoint, terms))
    }

    /// The place that the form describes, or the line at fault and why.
    fn endpoint(&self, context: &Context) -> Result<Endpoint, (Item, String)> {
        let parsed = self.code.parse::<Code>();
        let code = parsed.map_err(|cause| (Item::Code, cause.to_string()))?;
        let place = self.place.trim();
        let host = match self.is_wide {
            true => EVERYWHERE,
            false => Address::LOOPBACK,
        };
        let bad_port = (Item::Place, "a port is a whole number up to 65535".into());
        let address = match self.role {
            Role::Host => Some(Address::new(host, place.parse().or(Err(bad_port))?)),
            Role::Guest => (!place.is_empty()).then(|| place.parse()),
        };
        Ok(Endpoint {
            role: self.role,
            address: address
                .transpose()
                .map_err(|cause| (Item::Place, cause.to_string()))?,
            code,
            name: context.choices.settings.names[0].clone(),
        })
    }
}

impl Screen for FriendScreen {
    fn handle(&mut self, input: Input, context: &mut Context) -> Transition {
        match self.form.handle(input, &self.fields(context), context) {
            Some(Edit::Accept) => return self.start(context),
            Some(Edit::Leave) => return Transition::Back,
            Some(Edit::Step(_)) => self.is_wide ^= true,
            Some(Edit::Type(typed) | Edit::Paste(typed)) => self.enter(&typed, context),
            Some(Edit::ClickBoard) | None => {}
        }
        Transition::Stay
    }

    fn keys(&self, context: &Context) -> Vec<KeyRow> {
        let is_host = self.role == Role::Host;
        let accept = if is_host { "invite" } else { "join" };
        self.form.rows(&self.fields(context), accept, Some("back"))
    }

    fn view<'a>(&'a self, context: &'a Context) -> View<'a> {
        let panel = Panel::titled(match self.role {
            Role::Host => "Invite a friend",
            Role::Guest => "Join a friend",
        });
        let form = self.form.add_to(panel, self.fields(context), context);
        View::new(Scene::still(&Game::new(context.choices.shape())), form)
    }

    /// Fills in the random code, unless the player was quicker.
    fn receive(&mut self, event: Event, _: &mut Context) {
        if let (Event::Code(code), Role::Host, "") = (event, self.role, self.code.as_str()) {
            self.code = code.to_string();
        }
    }

    fn receive_store(&mut self, reply: &StoreReply) {
        if let StoreReply::Unfinished(games) = reply {
            self.saved.clone_from(games);
        }
    }

    fn takes_text(&self, _: &Context) -> bool {
        self.form.selected() != Item::Reach
    }
}
