//! Fits the coach's sentences into the room that there is.

use super::{Flow, Phrase};
use crate::util::text;

/// As many leading sentences of `words` as fit in `lines` of `width`, and always the first.
///
/// Three dots stand for the rest.
pub fn shortened(words: &str, (width, lines): (u16, u16)) -> String {
    let ends = words.rmatch_indices(". ").map(|(end, _)| end);
    let cuts = ends.map(|end| format!("{}. ...", &words[..end]));
    let mut shortest = String::new();
    for form in [words.to_owned()].into_iter().chain(cuts) {
        if text::wrap(&form, width.into()).len() <= lines.into() {
            return form;
        }
        shortest = form;
    }
    shortest.trim_end_matches(" ...").to_owned()
}

/// Adds `paragraphs` under `flow`, spaced if they all fit in `lines`, and else as far as they go.
pub fn paragraphs(flow: Flow, paragraphs: &[String], (width, lines): (u16, u16)) -> Flow {
    let set = |words: &str| Flow::new([Phrase::plain(words)], width);
    let spaced = (paragraphs.iter()).fold(flow.clone(), |flow, words| match flow.height() {
        0 => set(words),
        _ => flow.then_blank().then(set(words)),
    });
    if spaced.height() <= lines {
        return spaced;
    }
    let mut flow = flow;
    for (index, words) in paragraphs.iter().enumerate() {
        let left = lines.saturating_sub(flow.height());
        let short = shortened(words, (width, left));
        if index == 0 || set(&short).height() <= left {
            flow = flow.then(set(&short));
        }
        if short != *words {
            break;
        }
    }
    flow
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn whole_sentences_go_from_the_end_and_the_first_stays() {
        let words = "Red wins here. Yellow must block. Then it is over.";
        assert_eq!(shortened(words, (20, 3)), words);
        assert_eq!(
            shortened(words, (40, 1)),
            "Red wins here. Yellow must block. ..."
        );
        assert_eq!(shortened(words, (5, 1)), "Red wins here.");
    }
}
