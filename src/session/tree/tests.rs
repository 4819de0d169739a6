//! The tree against a plain set of lines, and at its limits.

use std::collections::BTreeSet;

use super::{TreeAction as A, *};
use crate::notation;
use crate::rules::Column;
use crate::testing::{column, game, shape};
use crate::util::rng::SeededRng;

/// A tree that is full, of moves with two digits, and nearly as deep as any can be.
pub fn full() -> Tree {
    let drop_in = |index| Move::Drop(Column::at(index));
    let deep = (0..99 * 99).map(|ply| (ply, drop_in(ply % 99)));
    let wide = (0..MAX_MOVES - 99 * 99).rev();
    let wide = wide.map(|n| (n / 50, drop_in((n / 50 + 1 + n % 50) % 99)));
    Tree::from_walk(shape(99, 99, 100), deep.chain(wide)).unwrap()
}

fn lines(tree: &Tree) -> BTreeSet<Vec<Move>> {
    let mut line = Vec::new();
    let each = tree.walk().map(|(ply, played)| {
        line.truncate(ply);
        line.push(played);
        line.clone()
    });
    each.collect()
}

#[test]
fn random_actions_keep_the_same_lines_as_a_plain_set_and_repeat_on_a_copy() {
    let (mut rng, board) = (SeededRng::new(5), shape(3, 3, 3));
    let (mut tree, mut copy, mut set) = (Tree::new(board), Tree::new(board), BTreeSet::new());
    for _ in 0..5000 {
        let (before, ply, variation) = (tree.clone(), rng.below(10), rng.below(3));
        let rare = [
            A::ToStart,
            A::ToEnd,
            A::NextVariation,
            A::PreviousVariation,
            A::Promote,
            A::Delete,
        ];
        let action = match rng.below(20) {
            index @ ..6 => rare[index].clone(),
            6 => A::Choose { ply, variation },
            7 => A::Forward,
            8..11 => A::Back,
            _ => A::Play(Move::Drop(column(1 + rng.below(4)))),
        };
        let Ok(edit) = tree.act(action.clone()) else {
            assert_eq!(tree, before);
            continue;
        };
        match action {
            A::Play(_) => _ = set.insert(tree.position().moves().to_vec()),
            A::Delete => set.retain(|line| !line.starts_with(before.position().moves())),
            A::Promote => assert!(tree.is_on_main_line()),
            _ => {}
        }
        copy.repeat(&edit).unwrap();
        assert_eq!((lines(&tree), tree.nodes.count()), (set.clone(), set.len()));
        assert!(copy.walk().eq(tree.walk()) && copy.position() == tree.position());
    }
}

#[test]
fn stepping_keeps_to_the_variation_that_was_chosen() {
    let mut tree = Tree::new(Shape::STANDARD);
    let mut after = |action| {
        tree.act(action).unwrap();
        notation::format(tree.position())
    };
    after(A::Open(game("4453"), 0));
    after(A::Open(game("4321"), 0));
    assert_eq!([A::ToStart, A::ToEnd].map(&mut after), ["-", "4321"]);
    assert_eq!([A::NextVariation, A::ToEnd].map(&mut after), ["44", "4453"]);
}

#[test]
fn a_full_tree_refuses_new_moves_until_some_are_deleted() {
    let mut tree = full();
    let new = A::Play(Move::Drop(column(99)));
    assert_eq!(tree.act(new.clone()), Err(TreeRefusal::Full));
    tree.act(A::ToEnd).unwrap();
    assert_eq!(tree.ply(), 99 * 99);
    tree.act(A::Delete).unwrap();
    tree.act(A::ToStart).unwrap();
    assert_eq!(tree.deletable(), MAX_MOVES - 1);
    assert!(tree.act(new).is_ok());
}
