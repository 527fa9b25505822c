//! One bug, and how a group of them makes a move.

use sim_kit::Rng;

use crate::field::Plane;

/// The eight headings, clockwise from the right.
const STEPS: [[i16; 2]; 8] = [[1, 0], [1, 1], [0, 1], [-1, 1], [-1, 0], [-1, -1], [0, -1], [1, -1]];

/// Bugs take their turns in this many shifts, so that slow ones do not all step together.
pub(crate) const SHIFTS: u32 = 16;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Bug {
    pub(crate) at: [u16; 2],
    pub(crate) reserve: i32,
    /// Calories eaten since the last check for a cull.
    pub(crate) eaten: u32,
    pub(crate) heading: u8,
    pub(crate) shift: u8,
    pub(crate) scout: bool,
    /// Whether a scout's last meal was a good one.
    pub(crate) content: bool,
}

impl Bug {
    pub(crate) fn hatch(at: [u16; 2], reserve: i32, scouts_percent: u32, rng: &mut Rng) -> Self {
        let bits = rng.next_u32();
        let (heading, shift) = ((bits % 8) as u8, (bits / 8 % SHIFTS) as u8);
        let scout = rng.below(100) < scouts_percent;
        Self { at, reserve, eaten: 0, heading, shift, scout, content: false }
    }

    /// Whether its shift is one of the set bits.
    #[inline]
    pub(crate) fn is_on(&self, shifts: u16) -> bool {
        shifts >> (u32::from(self.shift) % SHIFTS) & 1 == 1
    }

    /// A scout's next heading, given 32 random bits.
    #[inline]
    fn seek(&self, plane: Plane<'_>, dice: u32) -> u8 {
        let [x, y] = self.at;
        let (columns, rows) = (around(x, plane.width), around(y, plane.height));
        // Calories, then three random bits to break ties, then the heading: the greatest wins.
        let mut best = 0;
        for (heading, [dx, dy]) in (0..).zip(STEPS) {
            let calories = plane.calories([columns[(dx + 1) as usize], rows[(dy + 1) as usize]]);
            best = u32::max(
                best,
                u32::from(calories) << 6 | (dice >> (3 * heading) & 7) << 3 | heading,
            );
        }
        let no_food = best >> 6 == 0;
        let keeps_on = (self.content | no_food) & (dice >> 29 != 0);
        core::hint::select_unpredictable(keeps_on, self.heading, (best & 7) as u8)
    }
}

/// The coordinates before, at and after one, with wrapping.
#[inline]
fn around(at: u16, size: u16) -> [u16; 3] {
    [if at == 0 { size - 1 } else { at - 1 }, at, if at + 1 == size { 0 } else { at + 1 }]
}

#[inline]
fn neighbour(plane: Plane<'_>, [x, y]: [u16; 2], heading: u8) -> [u16; 2] {
    let [dx, dy] = STEPS[usize::from(heading % 8)];
    let [x, y] = [x.wrapping_add_signed(dx), y.wrapping_add_signed(dy)];
    if x < plane.width && y < plane.height {
        [x, y]
    } else {
        wrapped(plane.width, plane.height, [x, y])
    }
}

#[cold]
fn wrapped(width: u16, height: u16, [x, y]: [u16; 2]) -> [u16; 2] {
    [x.wrapping_add(width) % width, y.wrapping_add(height) % height]
}

/// One move for every bug whose shift is on.
#[derive(Clone, Copy)]
pub(crate) struct Sweep<'a> {
    pub(crate) plane: Plane<'a>,
    pub(crate) shifts: u16,
    pub(crate) sustenance: i32,
    pub(crate) good_meal: u32,
}

/// What a sweep came to.
#[derive(Clone, Copy, Default)]
pub(crate) struct Tally {
    pub(crate) moves: u64,
    pub(crate) calories: u64,
    pub(crate) cells: usize,
    pub(crate) starved: usize,
}

impl core::ops::AddAssign for Tally {
    fn add_assign(&mut self, other: Self) {
        self.moves += other.moves;
        self.calories += other.calories;
        self.cells += other.cells;
        self.starved += other.starved;
    }
}

impl Sweep<'_> {
    /// Moves bugs that are all scouts or all wanderers, and puts those that starve last.
    ///
    /// The cells that lose their colour are noted in `bites`, as far as it has room.
    pub(crate) fn run(self, bugs: &mut [Bug], rng: &mut Rng, bites: &mut [[u16; 2]]) -> Tally {
        let scouts = bugs.first().is_some_and(|bug| bug.scout);
        let (mut tally, any_starved) = match (scouts, self.shifts == u16::MAX) {
            (false, true) => self.move_all::<false, true>(bugs, rng, bites),
            (false, false) => self.move_all::<false, false>(bugs, rng, bites),
            (true, true) => self.move_all::<true, true>(bugs, rng, bites),
            (true, false) => self.move_all::<true, false>(bugs, rng, bites),
        };
        if any_starved {
            tally.starved = put_last(bugs, |bug| bug.reserve < 0);
        }
        tally
    }

    /// No branch here depends on the food, so the processor can wait for many cells at once.
    #[inline(never)]
    fn move_all<const SCOUTS: bool, const EVERY_SHIFT: bool>(
        self,
        bugs: &mut [Bug],
        rng: &mut Rng,
        bites: &mut [[u16; 2]],
    ) -> (Tally, bool) {
        let mut tally = Tally::default();
        let mut signs = 0;
        // A wanderer needs three random bits, so one draw serves twenty-one.
        for batch in bugs.chunks_mut(21) {
            let mut dice = rng.next_u64();
            for bug in batch {
                if !EVERY_SHIFT && !bug.is_on(self.shifts) {
                    continue;
                }
                let heading =
                    if SCOUTS { bug.seek(self.plane, rng.next_u32()) } else { dice as u8 };
                dice >>= 3;
                let at = neighbour(self.plane, bug.at, heading);
                let (meal, had_colour) = self.plane.eat(at);
                bug.at = at;
                bug.reserve = (bug.reserve + i32::from(meal) - self.sustenance).min(MOST_RESERVE);
                bug.eaten += u32::from(meal);
                if SCOUTS {
                    (bug.heading, bug.content) = (heading, u32::from(meal) >= self.good_meal);
                }
                signs |= bug.reserve;
                if let Some(bite) = bites.get_mut(tally.cells) {
                    *bite = at;
                }
                tally.moves += 1;
                tally.calories += u64::from(meal);
                tally.cells += usize::from(had_colour);
            }
        }
        (tally, signs < 0)
    }
}

/// A reserve stops growing here, short of overflow and above any `reproduction`.
const MOST_RESERVE: i32 = 2_000_000_000;

/// Moves the bugs that `is_dead` picks to the end, asking once about each. Returns how many.
pub(crate) fn put_last(bugs: &mut [Bug], mut is_dead: impl FnMut(&Bug) -> bool) -> usize {
    let mut alive = bugs.len();
    for index in (0..bugs.len()).rev() {
        if is_dead(&bugs[index]) {
            alive -= 1;
            bugs.swap(index, alive);
        }
    }
    bugs.len() - alive
}
