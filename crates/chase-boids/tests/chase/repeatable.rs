//! The same seed gives the same run.

use crate::{game, watch};

fn hash_after(settings: &str, seed: u64, ticks: u64) -> u64 {
    let mut chase = game(settings, seed);
    watch(&mut chase, ticks, |_| ());
    chase.state_hash()
}

#[test]
fn a_clone_is_a_rewind_point() {
    let mut chase = game("preset=deluxe moods=on", 9);
    watch(&mut chase, 400, |_| ());
    let mut rewound = chase.clone();
    watch(&mut chase, 900, |_| ());
    assert_ne!(rewound.state_hash(), chase.state_hash());
    watch(&mut rewound, 900, |_| ());
    assert_eq!(rewound.state_hash(), chase.state_hash());
    assert_ne!(hash_after("", 1, 0), hash_after("", 2, 0));
}

#[test]
fn the_thread_count_changes_nothing() {
    let [one, three] = [1, 3].map(|threads| {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        pool.install(|| hash_after("preset=swarm runners=33000 escapists=16", 1, 200))
    });
    assert_eq!(one, three);
}
