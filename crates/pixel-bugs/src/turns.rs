//! Inherited odds of turning. Turns are eighths of a circle, clockwise from straight on.

use sim_kit::Rng;

/// The headings of [`Bug`](crate::bug::Bug), clockwise from north; and the way back from those.
const CLOCKWISE: [u8; 8] = [1, 2, 4, 7, 6, 5, 3, 0];
const EIGHTHS: [u8; 8] = [7, 0, 1, 6, 2, 5, 4, 3];

/// Four bits for each turn. Each one more doubles that turn's odds.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Genes(pub(crate) u32);

impl Genes {
    /// Every turn is as likely, so the bug jitters as any wanderer does.
    pub(crate) const EVEN: Self = Self(0x6666_6666);

    #[inline]
    fn weights(self) -> [u32; 8] {
        core::array::from_fn(|turn| 1 << (self.0 >> (4 * turn) & 15))
    }

    pub(crate) fn odds(self) -> [f32; 8] {
        let weights = self.weights();
        let total: u32 = weights.iter().sum();
        weights.map(|weight| weight as f32 / total as f32)
    }

    /// The heading after a turn that is drawn by these odds.
    #[inline]
    pub(crate) fn turn(self, heading: u8, rng: &mut Rng) -> u8 {
        let (weights, mut sum) = (self.weights(), 0);
        let dice = rng.below(weights.iter().sum());
        let passed = weights.into_iter().filter(|weight| {
            sum += weight;
            sum <= dice
        });
        CLOCKWISE[(usize::from(EIGHTHS[usize::from(heading)]) + passed.count()) % 8]
    }

    /// With the odds of one turn made four times as high or as low.
    pub(crate) fn mutated(self, rng: &mut Rng) -> Self {
        let place = 4 * rng.below(8);
        let gene = self.0 >> place & 15;
        let changed = if rng.chance(0.5) { (gene + 2).min(14) } else { gene.saturating_sub(2) };
        Self(self.0 ^ (gene ^ changed) << place)
    }
}

/// The moves of each tick of the last second, and how many of them kept their direction.
#[derive(Clone)]
pub(crate) struct Straightness([[u64; 2]; sim_kit::TICKS_PER_SECOND as usize]);

impl Straightness {
    pub(crate) fn new() -> Self {
        Self([[0; 2]; _])
    }

    pub(crate) fn note(&mut self, tick: u32, moves: u64, straight: u64) {
        self.0[tick as usize % self.0.len()] = [moves, straight];
    }

    pub(crate) fn share(&self) -> f64 {
        let [moves, straight] = [0, 1].map(|part| self.0.iter().map(|it| it[part]).sum::<u64>());
        straight as f64 / moves.max(1) as f64
    }
}

#[test]
fn turns_come_by_their_odds_and_go_clockwise() {
    // Four times the odds for a quarter turn to the right, which takes north to east.
    let (genes, mut rng, mut counts) = (Genes(0x6666_6866), Rng::new(1, 0), [0_u32; 8]);
    (0..11_000).for_each(|_| counts[usize::from(genes.turn(1, &mut rng))] += 1);
    for (heading, count) in counts.into_iter().enumerate() {
        assert!(count.abs_diff(if heading == 4 { 4000 } else { 1000 }) < 150, "{counts:?}");
    }
    assert!((0..8).all(|eighths| EIGHTHS[usize::from(CLOCKWISE[eighths])] == eighths as u8));
}
