use serde::{Deserialize, Serialize};
use sim_kit::{StateHasher, TICKS_PER_SECOND, math};

use crate::Picture;

sim_kit::choices! {
    /// What follows a round.
    #[derive(Serialize, Deserialize)]
    #[serde(rename_all = "snake_case")]
    pub enum After {
        /// Another round.
        Restart = "restart",
        /// Nothing: [`State::fade`](crate::State::fade) stays at 1, and the bugs keep still.
        Blank = "blank",
    }
}

sim_kit::choices! {
    /// Where a bug appears that has no parent.
    #[derive(Serialize, Deserialize)]
    #[serde(rename_all = "snake_case")]
    pub enum Seeding {
        /// On a cell that still has its colour.
        OnFood = "on_food",
        /// On any cell, black ones too.
        Anywhere = "anywhere",
        /// As on food, but a lone first bug starts near the middle, far from the edges that wrap.
        Middle = "middle",
    }
}

sim_kit::settings! {
    /// The rules of a colony, and its picture.
    #[derive(Serialize, Deserialize)]
    #[serde(default, deny_unknown_fields)]
    pub struct Config {
        /// How nourishing red is, in percent.
        #[label("Food in red" in "%")]
        red: u32 = 100, 0..=200;
        /// How nourishing green is, in percent.
        #[label("Food in green" in "%")]
        green: u32 = 100, 0..=200;
        /// How nourishing blue is, in percent.
        #[label("Food in blue" in "%")]
        blue: u32 = 100, 0..=200;
        /// The calories that a move costs.
        #[label("Cost of a move" in "calories")]
        sustenance: u32 = 64, 0..=100_000_000 => { Original: 64 };
        /// The reserve of calories that brings a birth.
        #[label("Reserve for a birth" in "calories")]
        reproduction: u32 = 2000, 1..=1_000_000_000 => { Original: 500 };
        /// The most bugs alive at once.
        #[label("Most bugs", first)]
        max_bugs: u32 = 1000, 1..=10_000_000 => { Original: 1000 };
        /// The bugs that start a round, if max_bugs allows so many.
        #[label("Bugs at the start")]
        start_bugs: u32 = 1, 1..=10_000_000;
        /// The chance that a new bug seeks food and does not just wander, in percent.
        #[label("Scouts" in "%", first)]
        scouts: u32 = 10, 0..=100 => { Modern: 4 };
        /// The moves that a bug makes each tick; automatic aims at a round of about four minutes.
        #[label("Speed" in "moves a tick")]
        speed: Option<f32> = None, 0.0..=1000.0 => { Original: Some(0.25) };
        /// What follows a round.
        #[label("After a round")]
        after: After = After::Restart => { Original: After::Blank };
        /// Where the first bugs appear, and the next after all have died.
        #[label("Where bugs start")]
        seeding: Seeding = Seeding::OnFood => { Original: Seeding::Anywhere, Modern: Seeding::Middle };
        /// Whether a round lasts until the last cell is eaten. Otherwise the last hundredth fades out, as does all that is left at ten minutes.
        #[label("Eat every last cell")]
        eat_all: bool = false => { Original: true };
        /// Whether a new bug appears when the last has died.
        #[label("Start again if all die")]
        reseed: bool = true;
        /// Whether the bugs that ate least die from time to time, if the colony is at least 80% full.
        #[label("Cull the hungriest")]
        cull: bool = true;
        /// The seconds from one cull to the next.
        #[label("Time between culls" in "s")]
        cull_every: f32 = 15.0, 0.1..=3600.0;
        /// How many of the bugs a cull takes, in percent.
        #[label("Size of a cull" in "%")]
        cull_share: u32 = 20, 1..=100;
        /// How many of the cells get their food back in a minute, in percent. With any, a round never ends.
        #[label("Food grows back" in "% a minute")]
        regrow: f32 = 0.0, 0.0..=10_000.0;
        /// How many times as fast food regrows in a round patch in the middle.
        #[label("Growth in the garden" in "×")]
        garden: f32 = 1.0, 1.0..=100.0;
        /// Whether each wanderer has odds for its eight turns, which its babies inherit.
        #[label("Babies inherit habits")]
        heredity: bool = false;
        /// With heredity, the chance that the odds of one of a baby's turns differ from its parent's.
        #[label("Chance of a mutation")]
        mutation: f32 = 0.5, 0.0..=1.0;
        /// The pointer scatters bugs, and a drag paints food back.
        #[label("Play with the pointer")]
        pointer: bool = false => { Modern: true };
    }
    content {
        /// What the bugs eat.
        picture: Picture = Picture::default();
    }
}

sim_kit::editions!(Config);

// The most that `suit_picture` chooses, which is what suits a bright picture.
const USUAL_SUSTENANCE: u32 = 64;
const USUAL_REPRODUCTION: u32 = 2000;
/// White, with all three colours at 200%.
const MOST_CALORIES: usize = 1530;

impl Config {
    /// An endless world in which bugs evolve, after Michael Palmiter's (Scientific American, May
    /// 1989). It suits a picture of about 240 by 135 cells that are worth some 400 calories each.
    pub fn evolution() -> Self {
        Self {
            sustenance: 20,
            reproduction: 4000,
            max_bugs: 400,
            start_bugs: 60,
            scouts: 0,
            speed: Some(0.3),
            cull: false,
            regrow: 14.0,
            garden: 16.0,
            heredity: true,
            mutation: 0.9,
            ..Self::default()
        }
    }

    /// Whether bugs carry odds and remember their headings, which costs time and four bytes each.
    pub(crate) fn has_turns(&self) -> bool {
        self.heredity || self.regrow > 0.0
    }

    pub(crate) fn cull_ticks(&self) -> u32 {
        math::round(self.cull_every * TICKS_PER_SECOND as f32) as u32
    }

    /// Sets `sustenance`, `reproduction` and `max_bugs` to suit the picture and the nutrition:
    /// living is cheaper on a dark picture, and a larger picture has room for more bugs.
    pub fn suit_picture(&mut self) {
        let mut cells_with = [0_usize; MOST_CALORIES + 1];
        for &colour in self.picture.colours.iter() {
            cells_with[(self.calories(colour) as usize).min(MOST_CALORIES)] += 1;
        }
        let nourishing: usize = cells_with[1..].iter().sum();
        let mut poorer = 0;
        let lower_quartile = (1..=MOST_CALORIES).find(|&calories| {
            poorer += cells_with[calories];
            poorer * 4 >= nourishing
        });
        let quartile_calories = lower_quartile.unwrap_or(1) as u32;
        self.sustenance = (quartile_calories / 6).min(USUAL_SUSTENANCE);
        self.reproduction = (quartile_calories * 6).min(USUAL_REPRODUCTION);

        let scale = math::sqrt(self.picture.colours.len() as f32 / (960.0 * 540.0));
        self.max_bugs = (math::round(1000.0 * scale) as u32).max(self.start_bugs);
    }

    #[inline]
    pub(crate) fn calories(&self, [red, green, blue]: [u8; 3]) -> u32 {
        // `suit_picture` may come before the config is checked.
        let part = |amount: u8, nutrition: u32| u32::from(amount) * nutrition.min(200);
        (part(red, self.red) + part(green, self.green) + part(blue, self.blue)) / 100
    }

    pub(crate) fn hash(&self, hasher: &mut StateHasher) {
        let nutrition = [self.red, self.green, self.blue];
        let living = [self.sustenance, self.reproduction];
        let numbers = [self.max_bugs, self.start_bugs, self.scouts];
        nutrition.into_iter().chain(living).chain(numbers).for_each(|n| hasher.unsigned(n));
        hasher.float(self.speed.unwrap_or(-1.0));
        hasher.unsigned(self.after == After::Blank);
        hasher.unsigned(self.picture.digest);
        // Settings that are newer than the first release add nothing at their defaults.
        let newer = [self.seeding as u8, self.eat_all.into()];
        if newer != [0; 2] {
            hasher.bytes(&newer);
        }
        let switches = [!self.reseed, !self.cull, self.heredity, self.pointer].map(u8::from);
        let numbers =
            [self.cull_every, self.cull_share as f32, self.regrow, self.garden, self.mutation];
        if (switches, numbers) != ([0; 4], [15.0, 20.0, 0.0, 1.0, 0.5]) {
            hasher.bytes(&switches);
            hasher.floats(&numbers);
        }
    }
}
