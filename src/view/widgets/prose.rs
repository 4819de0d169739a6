//! Fits the coach's sentences into the room that there is.

use super::{Flow, Phrase};
use crate::app::{Command, keys};

/// `words` if they fit in `room`, a width and a height; or else their first sentences, and always one.
pub fn shortened(words: &str, (width, lines): (u16, u16)) -> String {
    let mut forms = [words.to_owned()].into_iter().chain(sentence_cuts(words));
    let fitting = forms.find(|form| set(form, width).height() <= lines);
    fitting
        .or_else(|| sentence_cuts(words).last())
        .unwrap_or_else(|| words.to_owned())
}

/// Adds `paragraphs` under `flow`, spaced if they all fit in `lines`, and else as far as they go.
pub fn paragraphs(flow: Flow, paragraphs: &[String], (width, lines): (u16, u16)) -> Flow {
    let spaced = (paragraphs.iter()).fold(flow.clone(), |flow, words| match flow.height() {
        0 => set(words, width),
        _ => flow.then_blank().then(set(words, width)),
    });
    if spaced.height() <= lines {
        return spaced;
    }
    let (words, left) = (paragraphs.join("\n"), lines.saturating_sub(flow.height()));
    let forms = [words.clone()]
        .into_iter()
        .chain(sentence_cuts(&words))
        .chain(word_cuts(&words));
    let fitting = forms
        .map(|form| set(&form, width))
        .find(|it| it.height() <= left);
    flow.then(fitting.unwrap_or_else(|| set(&words, width)))
}

/// `words` in lines of `width`, with a new one for each paragraph.
fn set(words: &str, width: u16) -> Flow {
    Flow::stack(words.lines().map(Phrase::plain), width)
}

/// `words` up to the end of each sentence but the last, longest first.
fn sentence_cuts(words: &str) -> impl Iterator<Item = String> {
    let ends = words
        .rmatch_indices([' ', '\n'])
        .map(|(end, _)| &words[..end]);
    ends.filter(|it| it.ends_with('.')).map(with_key)
}

/// `words` up to each space, longest first.
fn word_cuts(words: &str) -> impl Iterator<Item = String> {
    let ends = words.rmatch_indices(' ').map(|(end, _)| &words[..end]);
    ends.map(|it| with_key(&format!("{}...", it.trim_end_matches(['.', ',', ':']))))
}

/// The `start` of a text, and the key that shows the rest.
fn with_key(start: &str) -> String {
    format!("{start} ({}: more)", keys::label(Command::FullText))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn whole_sentences_go_from_the_end_and_the_first_stays() {
        let words = "Red wins here. Yellow must block. Then it is over.";
        assert_eq!(shortened(words, (20, 3)), words);
        assert_eq!(
            shortened(words, (43, 1)),
            "Red wins here. Yellow must block. (f: more)"
        );
        assert_eq!(shortened(words, (5, 1)), "Red wins here. (f: more)");
    }
}
