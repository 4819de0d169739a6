//! A board and the words that go with it.

use crate::view::board::Scene;

/// What a study shows, apart from where it is drawn.
pub struct Page<'a> {
    pub scene: Scene<'a>,
    /// Whether the board keeps a line for the cursor's disc.
    pub is_playable: bool,
    pub heading: String,
    /// Where the player stands, in a sentence or two.
    pub status: String,
    /// The coach's paragraphs, the most important first.
    pub text: Vec<String>,
}

impl Page<'_> {
    /// All of its words, as paragraphs.
    pub fn into_words(self) -> Vec<String> {
        [vec![self.heading, self.status], self.text].concat()
    }
}
