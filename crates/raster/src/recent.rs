/// What changed in each of the last few steps, so that any frame can catch up from its own.
pub struct Recent<T> {
    slots: Vec<T>,
    step: u64,
    /// All changes after this step are known.
    known_after: u64,
}

impl<T> Recent<T> {
    /// A frame that is more steps behind than this is drawn whole.
    const KEPT: u64 = 16;

    /// With no changes yet. `empty` makes the record of one step.
    pub fn new(empty: impl FnMut() -> T) -> Self {
        Self {
            slots: std::iter::repeat_with(empty).take(Self::KEPT as usize).collect(),
            step: 0,
            known_after: 0,
        }
    }

    /// The number of the latest step, for a frame to note.
    pub fn step(&self) -> u64 {
        self.step
    }

    /// Starts a step, and gives an old record to be emptied and filled.
    pub fn next_step(&mut self) -> &mut T {
        self.step += 1;
        self.known_after = self.known_after.max(self.step.saturating_sub(Self::KEPT));
        &mut self.slots[(self.step % Self::KEPT) as usize]
    }

    /// A step in which anything may have changed.
    pub fn change_all(&mut self) {
        self.step += 1;
        self.known_after = self.step;
    }

    /// The same, after which the records are of another kind, as for an image of another size.
    pub fn renew(&mut self, empty: impl FnMut() -> T) {
        self.slots.fill_with(empty);
        self.change_all();
    }

    /// The records of the steps after one, if they are all known.
    pub fn since(&self, step: u64) -> Option<impl Iterator<Item = &T>> {
        let records = (step + 1..=self.step).map(|step| &self.slots[(step % Self::KEPT) as usize]);
        (step >= self.known_after).then_some(records)
    }
}

#[test]
fn a_frame_catches_up_unless_it_is_too_far_behind() {
    let mut recent = Recent::new(|| 0);
    (1..=20).for_each(|step| *recent.next_step() = step);
    assert!(recent.since(4).unwrap().copied().eq(5..=20));
    assert!(recent.since(3).is_none());
    recent.change_all();
    assert!(recent.since(20).is_none() && recent.since(21).unwrap().eq(&[]));
    recent.renew(|| -1);
    assert!(recent.since(21).is_none() && *recent.next_step() == -1);
}
