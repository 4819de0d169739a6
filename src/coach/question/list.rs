//! The list of questions, with their names and kinds.

/// One question. Each rates the moves, and points to those that it rates highest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Question {
    /// A move wins at once.
    Win,
    /// The opponent threatens to win at once, and a move stops that.
    Block,
    /// A move lets the opponent win at once.
    Beneath,
    /// A move starts a forcing win. The shorter is the better.
    Force,
    /// A move leaves the opponent a forcing win.
    Defend,
    /// A move is straight beneath a threat on the mover's own rows.
    KeepThreat,
    /// After a move, answering on top wins.
    OnTop,
    /// After a move, some reply lets the opponent win by answering on top.
    StopOnTop,
    /// A move makes a threat that improves the count of the fill, whatever the reply.
    MakeThreat,
    /// The count of the fill after a move and the opponent's best reply.
    StopThreat,
    /// After a move and any reply, the mover can make a threat on its own rows.
    StartThreat,
    /// A move opens a cell that is on many more useful lines than its own.
    CellAbove,
    /// The useful lines of a move's cell, less those of the best cell that it leaves.
    BestCell,
    /// The opponent's pairs that a move cuts. A pair is a useful line that holds two discs or more.
    CutPair,
    /// The useful lines of a move's cell.
    OpenLines,
    /// A move opens a cell that a pair of either side needs.
    PairAbove,
}

/// What a question is called: as a hint's idea, as an error's cause, as a player asks it, and as a fault.
struct Names(&'static str, &'static str, &'static str, &'static str);

impl Question {
    /// Every question, in the order in which they are asked.
    pub const ALL: [Self; 16] = [
        Self::Win,
        Self::Block,
        Self::Beneath,
        Self::Force,
        Self::Defend,
        Self::KeepThreat,
        Self::OnTop,
        Self::StopOnTop,
        Self::MakeThreat,
        Self::StopThreat,
        Self::StartThreat,
        Self::CellAbove,
        Self::BestCell,
        Self::CutPair,
        Self::OpenLines,
        Self::PairAbove,
    ];

    /// Its name as the idea of a hint.
    pub const fn idea(self) -> &'static str {
        self.names().0
    }

    /// Its name as the cause of an error.
    pub const fn cause(self) -> &'static str {
        self.names().1
    }

    /// The question as a player asks it.
    pub const fn words(self) -> &'static str {
        self.names().2
    }

    /// What a player did who got it wrong, as in `missed a block`.
    pub const fn fault(self) -> &'static str {
        self.names().3
    }

    /// Whether it is about wins that need no plan. A move that passes all of these is called safe.
    pub fn is_tactical(self) -> bool {
        self <= Self::Defend
    }

    /// Whether it only breaks the ties that the others leave, and so is offered as a rule of thumb.
    pub fn is_tie_break(self) -> bool {
        self > Self::BestCell
    }

    /// Whether its rating is a number of lines.
    pub(super) const fn counts_lines(self) -> bool {
        matches!(self, Self::BestCell | Self::OpenLines)
    }

    /// Whether it rules moves out for what they allow. The others pick moves for what they do.
    pub(super) const fn rules_out(self) -> bool {
        matches!(
            self,
            Self::Beneath
                | Self::Defend
                | Self::StopOnTop
                | Self::KeepThreat
                | Self::StopThreat
                | Self::CellAbove
                | Self::PairAbove
        )
    }

    /// All of its names.
    #[rustfmt::skip]
    const fn names(self) -> Names {
        match self {
            Self::Win => Names("win", "missed_win", "Can I win now?", "missed a win"),
            Self::Block => Names("block", "missed_block", "Must I block?", "missed a block"),
            Self::Beneath => Names("beneath", "beneath_their_threat", "Would my move let them win?", "opened the way to a win"),
            Self::Force => Names("force", "missed_win", "Can I force a win?", "missed a forced win"),
            Self::Defend => Names("defend", "missed_defence", "Can they force a win?", "allowed a forced win"),
            Self::KeepThreat => Names("keep_threat", "wasted_threat", "Would I spoil my threat?", "spoilt a threat"),
            Self::OnTop => Names("on_top", "missed_on_top", "Do I win by answering on top?", "missed a win by answering on top"),
            Self::StopOnTop => Names("stop_on_top", "allowed_on_top", "Do they win by answering on top?", "allowed a win by answering on top"),
            Self::MakeThreat => Names("make_threat", "missed_threat", "Can I make a threat that counts?", "missed a strong threat"),
            Self::StopThreat => Names("stop_threat", "allowed_threat", "Who wins the fill after their reply?", "gave away the fill"),
            Self::StartThreat => Names("start_threat", "missed_start", "Can I start a threat on my rows?", "missed the start of a threat"),
            Self::CellAbove => Names("cell_above", "gave_cell_above", "Is the cell above better than mine?", "gave away a good cell"),
            Self::BestCell => Names("best_cell", "left_best_cell", "Which cell do I leave them?", "left a better cell open"),
            Self::CutPair => Names("cut_pair", "left_pair", "Can I cut a pair of theirs?", "left a pair uncut"),
            Self::OpenLines => Names("open_lines", "fewer_lines", "Which cell is on the most lines?", "chose a cell on too few lines"),
            Self::PairAbove => Names("pair_above", "opened_pair", "Does a pair need the cell above?", "opened a cell that a pair needs"),
        }
    }
}
