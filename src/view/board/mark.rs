//! The coach's marks on a cell, and the labels that make them readable without colour.

use crate::coach::Threat;
use crate::rules::Disc;

/// What the coach says of one cell.
#[derive(Clone, Debug)]
pub enum Mark {
    /// A disc of this side, which is this move of a line, counted from 1.
    Number(Disc, usize),
    /// An empty cell in which this side's disc is to be imagined.
    Future(Disc),
    /// The threats in one cell: one side's, or both sides'.
    Threats(Vec<Threat>),
    /// A bottom disc of this side, and what its pop is worth, from the fullest label to the shortest.
    Pop(Disc, Vec<String>),
}

impl Mark {
    /// Explains the labels of threats. The first sentence can stand alone.
    pub const THREAT_LEGEND: &str = "Threats: R Red, Y Yellow, o odd row, e even row, x useless. \
        A useless threat wins only after a mistake.";
    /// The same in Pop Out.
    pub const POP_OUT_LEGEND: &str =
        "Threats: R Red, Y Yellow, d a drop here wins, p this pop wins.";

    /// The side whose colour the cell takes, if there is just one.
    pub fn side(&self) -> Option<Disc> {
        match self {
            Self::Number(disc, _) | Self::Future(disc) | Self::Pop(disc, _) => Some(*disc),
            Self::Threats(threats) => match live(threats)[..] {
                [threat] => Some(threat.side),
                _ => None,
            },
        }
    }

    /// Its labels, from the fullest to the shortest. A disc that `is_drawn` needs no letter.
    pub fn labels(&self, is_drawn: bool) -> Vec<String> {
        match self {
            Self::Number(_, number) if is_drawn => vec![number.to_string()],
            Self::Number(disc, number) => vec![format!("{disc:.1}{number}")],
            Self::Future(disc) => vec![Self::future_label(*disc)],
            Self::Threats(threats) => threat_labels(threats),
            Self::Pop(_, labels) if is_drawn => labels.clone(),
            Self::Pop(disc, labels) => {
                let forms = |it| [format!("{disc:.1} {it}"), format!("{disc:.1}{it}")];
                labels
                    .iter()
                    .flat_map(forms)
                    .chain([format!("{disc:.1}")])
                    .collect()
            }
        }
    }

    /// The label of a cell that `disc` is to get.
    pub fn future_label(disc: Disc) -> String {
        format!("{disc:.1}").to_lowercase()
    }
}

/// The threats that are not useless.
fn live(threats: &[Threat]) -> Vec<&Threat> {
    threats.iter().filter(|it| !it.is_useless).collect()
}

/// Labels such as `Ro Yx`. Where that is too wide, a useless threat gives way to one that is not.
fn threat_labels(threats: &[Threat]) -> Vec<String> {
    let kind = |threat: &Threat| match threat.is_useless {
        true => "x".to_owned(),
        false => format!("{:.1}", threat.kind()),
    };
    let each = threats
        .iter()
        .map(|it| format!("{:.1}{}", it.side, kind(it)));
    let mut main = live(threats);
    let sign = if main.is_empty() { "x" } else { "!" };
    if main.is_empty() {
        main.extend(threats);
    }
    let sides = main.iter().map(|it| format!("{:.1}", it.side));
    let joint = sides.chain(main.first().map(|it| kind(it))).collect();
    vec![Vec::from_iter(each).join(" "), joint, sign.to_owned()]
}
