//! The builds of the kernel against each other, the size of the search, and the tables' hits.

use std::collections::HashMap;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use super::lanes::Word;
use super::tables::entry::Entry;
use super::tables::shared::{Format, SharedTable};
use super::*;
use crate::engine::limits::{Budget, Cancel};
use crate::testing::{quiet_game, shape};
use crate::util::rng::SeededRng;

fn budget<'a>(cancel: &'a Cancel, nodes: &'a AtomicU64) -> Budget<'a> {
    Budget {
        cancel,
        deadline: None,
        nodes,
        node_limit: u64::MAX,
    }
}

/// The bounds found for three targets in each of some seeded games, and the nodes that they took.
fn search(mut prover: Box<dyn NullWindow>, shape: Shape, free: usize) -> (Vec<i32>, u64) {
    let (cancel, nodes, mut rng) = (Cancel::new(), AtomicU64::new(0), SeededRng::new(9));
    let games = std::iter::repeat_with(|| quiet_game(shape, shape.cells() - free, &mut rng));
    let mut bounds = Vec::new();
    for game in games.take(30) {
        for target in [1, 0, 3] {
            bounds.push(
                prover
                    .test(&game, target, 1, &budget(&cancel, &nodes))
                    .unwrap(),
            );
        }
    }
    (bounds, nodes.load(Relaxed))
}

fn scalar_nodes<W: Word>(shape: Shape, free: usize) -> u64 {
    let (layout, lines) = (
        Layout::<W>::new(shape, &Weights::BUILT_IN).unwrap(),
        CacheLines::new(4 << 20).unwrap(),
    );
    let prover = BitboardProver::boxed(layout, Kernel::scalar::<ANY_SHAPE>(), lines, Wide, None);
    search(prover, shape, free).1
}

/// Any change to the order, the bounds or the tables shows here: measure it, then update the
/// counts.
#[test]
fn the_size_of_the_search_is_pinned() {
    let nodes = [
        scalar_nodes::<u64>(shape(7, 6, 4), 28),
        scalar_nodes::<u64>(shape(9, 5, 4), 28),
        scalar_nodes::<u64>(shape(10, 6, 4), 26),
        scalar_nodes::<u128>(shape(10, 8, 5), 24),
    ];
    assert_eq!(nodes, [228_935, 80_144, 16_490, 101_746]);
}

#[test]
fn every_build_of_the_kernel_searches_alike() {
    for (columns, rows, connect) in [(7, 6, 4), (9, 5, 4), (8, 7, 4), (12, 4, 4), (8, 6, 5)] {
        builds_search_alike::<u64>(shape(columns, rows, connect));
    }
    // The last has windows that span more than one half of the word.
    for (columns, rows, connect) in [(10, 7, 4), (9, 8, 4), (11, 6, 4), (10, 8, 5), (5, 24, 5)] {
        builds_search_alike::<u128>(shape(columns, rows, connect));
    }
}

/// Checks the bounds and the nodes of each build against those of the plainest.
fn builds_search_alike<W: VectorWord>(shape: Shape) {
    let layout = Layout::<W>::new(shape, &Weights::BUILT_IN).unwrap();
    let results = |kernel| {
        let lines = CacheLines::new(1 << 16).unwrap();
        search(
            BitboardProver::boxed(layout.clone(), kernel, lines, Wide, None),
            shape,
            22,
        )
    };
    let expected = results(Kernel::scalar::<ANY_SHAPE>());
    assert!(expected.1 > 1000, "{shape}: {}", expected.1);
    for kernel in kernels(&layout) {
        assert_eq!(results(kernel), expected, "{shape}");
    }
}

/// Stores keys that differ in a bit or two while the table doubles, and checks every hit.
fn hits_are_the_keys_own<F: Format>(format: F, key_bits: usize) {
    let (cancel, nodes, mut rng) = (Cancel::new(), AtomicU64::new(0), SeededRng::new(3));
    let mut table = SharedTable::new(CacheLines::new(4 << 20).unwrap(), format);
    let (mut stored, mut key) = (HashMap::new(), 1_u128);
    for round in 0..3 {
        for _ in 0..8000 {
            key ^= 1 << rng.below(key_bits);
            let score = *stored.entry(key).or_insert(rng.below(60) as i32 - 30);
            table.view().store(F::key(key), Entry::new(score, score, 1));
        }
        if round < 2 {
            table.grow(&budget(&cancel, &nodes)).unwrap();
        }
    }
    let find =
        |key| Some(table.view().find(F::key(key))).filter(|&entry| entry != Entry::default());
    let hits = stored.keys().filter(|&&key| find(key).is_some()).count();
    assert!(hits * 100 > stored.len() * 98, "{hits} of {}", stored.len());
    for near in stored
        .keys()
        .flat_map(|key| (0..key_bits).step_by(3).map(move |bit| key ^ 1 << bit))
    {
        assert!(find(near).is_none_or(|entry| Some(&entry.lower()) == stored.get(&near)));
    }
}

#[test]
fn a_hit_is_never_another_keys() {
    hits_are_the_keys_own(Compact::new(56, 14).unwrap(), 56);
    hits_are_the_keys_own(Wide, 128);
    assert!(Compact::new(57, 14).is_none());
}

#[test]
fn threads_that_contend_for_one_wide_line_never_mix_two_entries() {
    let table = SharedTable::new(CacheLines::new(1).unwrap(), Wide);
    let key = |score: i32| (score as u128) << 64 | score as u128;
    let contend = |seed| {
        let mut rng = SeededRng::new(seed);
        let mut hits = 0;
        for _ in 0..300_000 {
            let [written, read] = [(); 2].map(|()| 1 + rng.below(6) as i32);
            table
                .view()
                .store(key(written), Entry::new(written, written, rng.bits() % 64));
            let found = table.view().find(key(read));
            assert!(found == Entry::default() || found.lower() == read);
            hits += usize::from(found.lower() == read);
        }
        hits
    };
    let hits = std::thread::scope(|scope| {
        let other = scope.spawn(|| contend(1));
        contend(2) + other.join().unwrap()
    });
    assert!(hits > 1000);
}
