use sim_kit::Rng;

/// One of the items, at random.
pub(super) fn pick<T: Copy>(items: &[T], rng: &mut Rng) -> T {
    items[rng.below(items.len() as u32) as usize]
}
