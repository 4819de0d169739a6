//! Warnings about files, for stderr, where there is no screen to show them on.

use std::io::{self, Write};

use crate::store::StoreReply;
use crate::store::disk::{Home, Warnings};
use crate::ui::Event;

/// Does a `reading` of the player's files, and prints its warnings.
pub fn read_and_warn<T>(reading: impl FnOnce(&Home, &mut Warnings) -> T) -> T {
    let mut warnings = Warnings::new();
    let read = reading(&Home::locate(), &mut warnings);
    warnings.iter().for_each(|text| print(text));
    read
}

/// Prints the warning in `event`, if it is one.
pub fn print_event(event: &Event) {
    if let Event::Stored(StoreReply::Warning(text) | StoreReply::CannotSave(text)) = event {
        print(text);
    }
}

/// Writes a warning on stderr, if that is still open.
pub fn print(text: &str) {
    let _ = writeln!(io::stderr(), "warning: {text}");
}
