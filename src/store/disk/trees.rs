//! The analysis board's trees, a file for each board and set of rules.
//!
//! A save repeats the player's edits on the tree that is in the file, so two copies keep each other's moves.

use std::io;
use std::path::PathBuf;

use super::{Home, Warnings, damaged, file};
use crate::rules::Shape;
use crate::session::{Edit, Tree};
use crate::store::record::{self, SavedTree, Unreadable};

/// The saved tree of this board, or else an empty one. A damaged file is set aside.
pub fn read_tree(home: &Home, shape: Shape, warnings: &mut Warnings) -> Tree {
    let read = |path| damaged::read_or_set_aside(home, path, |it| decode(it, shape), warnings);
    let saved = path(home, shape).as_deref().ok().and_then(read);
    saved.unwrap_or_else(|| Tree::new(shape))
}

/// Saves the edits to trees, and keeps those that could not be saved for another try.
#[derive(Default)]
pub struct TreeSaver {
    unsaved: Vec<(Shape, Vec<Edit>)>,
}

impl TreeSaver {
    /// Saves `edits`, after any earlier ones. It returns a warning when saving starts to fail.
    pub fn save(&mut self, home: &Home, shape: Shape, edits: Vec<Edit>) -> Warnings {
        let earlier = self.unsaved.extract_if(.., |it| it.0 == shape).next();
        let has_warned = earlier.is_some();
        let mut all = earlier.map_or_else(Vec::new, |it| it.1);
        all.extend(edits);
        let mut warnings = Warnings::new();
        if let Err(cause) = write(home, shape, &all, &mut warnings) {
            warnings.extend((!has_warned).then(|| not_saved(shape, &cause)));
            self.unsaved.push((shape, all));
        }
        warnings
    }

    /// The saved tree of this board, with the edits that could not be written.
    pub fn read(&self, home: &Home, shape: Shape, warnings: &mut Warnings) -> Tree {
        let mut tree = read_tree(home, shape, warnings);
        let unsaved = self.unsaved.iter().filter(|it| it.0 == shape);
        for edit in unsaved.flat_map(|it| &it.1) {
            let _ = tree.repeat(edit);
        }
        tree
    }

    /// Tries the unsaved edits a last time, and returns a warning for each tree that still fails.
    pub fn finish(&mut self, home: &Home) -> Warnings {
        let mut warnings = Warnings::new();
        for (shape, edits) in self.unsaved.drain(..) {
            let failure = write(home, shape, &edits, &mut warnings).err();
            warnings.extend(failure.map(|cause| not_saved(shape, &cause)));
        }
        warnings
    }
}

/// Repeats `edits` on the tree in the file. A file from a newer version is left alone.
fn write(home: &Home, shape: Shape, edits: &[Edit], warnings: &mut Warnings) -> io::Result<()> {
    let (path, lock) = (path(home, shape)?, home.lock()?);
    let mut tree = match file::read(&path, |bytes| decode(bytes, shape))? {
        Some(Ok(tree)) => tree,
        Some(Err(fault @ Unreadable::Newer)) => {
            return Err(io::Error::other(format!("its file {fault}")));
        }
        Some(Err(fault)) => {
            warnings.push(damaged::set_aside(&path, &fault, &lock)?);
            Tree::new(shape)
        }
        None => Tree::new(shape),
    };
    // Only another copy can have filled the tree, and a later edit may still fit.
    let refusals = edits.iter().filter_map(|edit| tree.repeat(edit).err());
    let refusal = refusals.reduce(|first, _| first);
    warnings.extend(refusal.map(|cause| format!("Some moves were not saved: {cause}.")));
    let text = record::encode(&SavedTree(tree))?;
    file::replace(&path, &text, file::Readers::AsBefore, &lock)
}

/// The sentence for a tree that could not be written.
fn not_saved(shape: Shape, cause: &io::Error) -> String {
    format!("The analysis on {shape} is not saved: {cause}.")
}

/// Reads a file that should hold a tree of this board.
fn decode(bytes: &[u8], shape: Shape) -> Result<Tree, Unreadable> {
    let SavedTree(tree) = record::decode(bytes)?;
    let tree = Some(tree).filter(|tree| tree.position().shape() == shape);
    tree.ok_or_else(|| Unreadable::damaged("it is of another board"))
}

/// The path of this board's file.
fn path(home: &Home, shape: Shape) -> io::Result<PathBuf> {
    let (columns, rows, connect) = (shape.columns(), shape.rows(), shape.connect());
    let rules = if shape.has_pops() { "-popout" } else { "" };
    let name = format!("{columns}x{rows}-connect-{connect}{rules}.json");
    Ok(home.data("analysis")?.join(name))
}

#[cfg(test)]
mod tests {
    use std::fs;

    use super::*;
    use crate::session::{TreeAction, tree};
    use crate::testing::{game, game_on, pop_out};

    const SAMPLE: &str = include_str!("../../../tests/formats/1/analysis/7x6-connect-4.json");

    /// The file and the warnings after a copy that has not read `text` opens `moves`.
    fn saved_over(text: &str, moves: &str) -> (String, String) {
        let folder = tempfile::tempdir().unwrap();
        let (home, shape) = (Home::at(folder.path()), Shape::STANDARD);
        let path = path(&home, shape).unwrap();
        file::make_folder_of(&path)
            .and_then(|()| fs::write(&path, text))
            .unwrap();
        let edit = Tree::new(shape)
            .act(TreeAction::Open(game(moves), 0))
            .unwrap();
        let warnings = TreeSaver::default().save(&home, shape, vec![edit]);
        (fs::read_to_string(path).unwrap(), warnings.concat())
    }

    #[test]
    fn a_copy_deletes_only_the_moves_that_it_showed() {
        let folder = tempfile::tempdir().unwrap();
        let (home, shape) = (Home::at(folder.path()), Shape::STANDARD);
        let edit = |tree: &mut Tree, action| {
            TreeSaver::default().save(&home, shape, vec![tree.act(action).unwrap()])
        };
        let saved = || {
            Vec::from_iter(
                read_tree(&home, shape, &mut Vec::new())
                    .walk()
                    .map(|it| it.1.to_string()),
            )
            .concat()
        };
        for start in ["4", "-"] {
            let [mut first, mut second] = [(); 2].map(|()| Tree::new(shape));
            edit(&mut first, TreeAction::Open(game("4411"), 0));
            edit(&mut first, TreeAction::Open(game(start), 0));
            edit(&mut second, TreeAction::Open(game("4453"), 0));
            edit(&mut first, TreeAction::Delete);
            assert_eq!((first.line_length(), saved()), (0, "4453".to_owned()));
        }
    }

    #[test]
    fn the_moves_found_for_a_board_stay_given() {
        let folder = tempfile::tempdir().unwrap();
        let (home, shape) = (Home::at(folder.path()), Shape::STANDARD);
        let mut tree = Tree::new(shape);
        let actions = [
            TreeAction::Open(game("445"), 3),
            TreeAction::Open(game("44533"), 0),
        ];
        TreeSaver::default().save(&home, shape, actions.map(|it| tree.act(it).unwrap()).into());
        let export = read_tree(&home, shape, &mut Vec::new()).export();
        assert_eq!(export.to_string(), "# 7x6 connect 4 given 3\n44533\n");
    }

    #[test]
    fn the_sample_is_written_back_as_it_was_and_new_moves_join_it() {
        assert_eq!(
            saved_over(SAMPLE, "443"),
            (SAMPLE.to_owned(), String::new())
        );
        assert!(
            saved_over(SAMPLE, "77")
                .0
                .contains("4 4 5 3 <<3 <<3 2 <<<1 <7 7")
        );
    }

    #[test]
    fn a_tree_of_pop_out_has_a_file_of_its_own() {
        let folder = tempfile::tempdir().unwrap();
        let (home, shape) = (Home::at(folder.path()), pop_out(2, 2, 3));
        let mut tree = Tree::new(shape);
        let open = |moves| {
            tree.act(TreeAction::Open(game_on(shape, moves), 0))
                .unwrap()
        };
        let edits = ["1212=", "12p1", "1212p1"].map(open).into();
        assert!(TreeSaver::default().save(&home, shape, edits).is_empty());
        let name = "analysis/2x2-connect-3-popout.json";
        let sample = include_str!("../../../tests/formats/1/analysis/2x2-connect-3-popout.json");
        assert_eq!(
            fs::read_to_string(folder.path().join(name)).unwrap(),
            sample
        );
        let mut warnings = Warnings::new();
        let read = read_tree(&home, shape, &mut warnings);
        assert!(read.walk().eq(tree.walk()) && read.position() == tree.position());
        let standard = read_tree(&home, crate::testing::shape(2, 2, 3), &mut warnings);
        assert!(standard.line_length() == 0 && warnings.is_empty());
    }

    #[test]
    fn a_damaged_file_is_set_aside_and_a_newer_one_is_left_alone() {
        for (old, new) in [
            ("<<<1", "<<<<1"),
            ("5 3", "5 8"),
            ("5 3", "4 4 4 4 4"),
            (":6", ":7"),
            ("}", ""),
        ] {
            let (text, warning) = saved_over(&SAMPLE.replace(old, new), "7");
            assert!(
                warning.contains("damaged-1") && text.contains(r#""tree":"7""#),
                "{new}"
            );
        }
        let newer = SAMPLE.replace(":1,", ":2,");
        let (text, warning) = saved_over(&newer, "7");
        assert!(text == newer && warning.contains("newer version"));
    }

    #[test]
    fn a_full_tree_fits_in_a_file_and_reads_back() {
        let mut tree = tree::tests::full();
        tree.act(TreeAction::ToEnd).unwrap();
        let bytes = record::encode(&SavedTree(tree.clone())).unwrap();
        let read = decode(&bytes, tree.position().shape()).unwrap();
        assert!(bytes.len() < file::MAX_BYTES);
        assert!(read.walk().eq(tree.walk()) && read.position() == tree.position());
    }
}
