//! A dance for a troupe that shares a floor, in three dimensions.
//!
//! [`bars`] counts the music out, and [`passages`] hears how it swells. From those, [`plan`] says
//! what each phrase is to be: a style from the [`repertoire`], and who does what where. Each
//! [`performer`] follows its keys through springs, puts its [`feet`] down, and has its [`body`]
//! fitted between the two.
//!
//! Lengths are in heights of a dancer. The x axis points right, y up and z to the audience.

mod bars;
mod body;
mod build;
mod feet;
mod floor;
mod key;
mod passages;
mod performer;
mod plan;
mod repertoire;
mod turning;
mod view;

use alloc::vec::Vec;

use sim_kit::{Rng, StateHasher};

use crate::anatomy::Anatomy;
use crate::clock::Clock;
use crate::{Figure, Input};
use bars::Bars;
use floor::Floor;
use passages::Passages;
use performer::Cue;
pub(crate) use performer::Performer;
use plan::Plan;
pub use view::{OnFloor, Passage, Phrase, Style};

#[derive(Clone, Debug)]
pub(crate) struct Ensemble {
    rng: Rng,
    bars: Bars,
    passages: Passages,
    floor: Floor,
    /// This phrase, and the next, which a dancer must set off towards before it begins.
    plans: [Plan; 2],
    /// The ticks for which there has been sound with no beat in it.
    swayed: u32,
    pub(crate) performers: Vec<Performer>,
}

impl Ensemble {
    pub(crate) fn new<'a>(
        seed: u64,
        cast: impl Iterator<Item = (&'a Figure, &'a Anatomy)>,
    ) -> Self {
        let mut rng = Rng::new(seed, 3);
        let builds: Vec<_> =
            cast.map(|(figure, anatomy)| build::Build::of(figure, anatomy)).collect();
        let mut floor =
            Floor::new(builds.len(), builds.iter().map(|it| it.radius).fold(0.0, f32::max));
        let first = Plan::first(&mut rng);
        let plans = [first, first.next(Passage::Steady, &floor, &mut rng)];
        floor.begin(first.travel);
        let performer = |(place, build)| Performer::new(build, floor.spot(place), seed, place);
        let performers = builds.into_iter().enumerate().map(performer).collect();
        Self {
            rng,
            bars: Bars::new(),
            passages: Passages::new(),
            floor,
            plans,
            swayed: 0,
            performers,
        }
    }

    /// Moves on by the tick that the clock has just taken.
    pub(crate) fn step(&mut self, clock: &Clock, heard: bool, input: &Input) {
        let has_source = input.has_source || !clock.is_silent();
        let sways = has_source && !clock.is_following();
        self.swayed = if sways { self.swayed.wrapping_add(1).max(1) } else { 0 };
        let began_bar = self.bars.follow(clock, if heard { input.in_bar } else { 0 });
        self.passages.hear(has_source.then_some(input.loudness), heard, began_bar);
        if !sways {
            self.follow_plans(began_bar);
        }
        let time = self.bars.time(clock.phase());
        self.floor.advance(if sways { 0.0 } else { clock.bpm() / 3600.0 });
        for (place, performer) in self.performers.iter_mut().enumerate() {
            let cue = match sways {
                true => Cue::sway(self.swayed, place),
                false => plan::cue(&self.plans, &self.floor, time, place),
            };
            performer.step(&cue, self.floor.spot(place), self.passages.vigour, clock.bpm());
        }
    }

    fn follow_plans(&mut self, began_bar: bool) {
        let passage = self.passages.passage;
        // A drop is not kept waiting for the phrase to end.
        let is_cut_short = passage == Passage::Drop && self.plans[0].passage != Passage::Drop;
        let coming = if is_cut_short { passage } else { self.passages.coming() };
        if self.plans[1].passage != coming {
            self.plans[1] = self.plans[0].next(coming, &self.floor, &mut self.rng);
        }
        let is_due = began_bar && self.bars.bar >= plan::BARS;
        if is_due || is_cut_short && self.bars.beat == 0 {
            self.bars.bar = 0;
            self.passages.begin_phrase();
            self.plans[0] = self.plans[1];
            self.plans[0].passage = self.passages.passage;
            self.plans[0].travel = self.floor.begin(self.plans[0].travel);
            self.plans[1] = self.plans[0].next(self.passages.coming(), &self.floor, &mut self.rng);
        }
    }

    pub(crate) fn sways(&self) -> bool {
        self.swayed > 0
    }

    /// The place in its bar of the beat that is nearest, from 1.
    pub(crate) fn in_bar(&self, clock: &Clock) -> u8 {
        self.bars.nearest(clock.phase()) + 1
    }

    pub(crate) fn phrase(&self) -> Phrase {
        let plan = &self.plans[0];
        Phrase {
            style: if self.sways() { Style::Sway } else { plan.style },
            passage: self.passages.passage,
            bar: self.bars.bar.min(plan::BARS - 1) + 1,
            soloist: plan.soloist(&self.floor).filter(|_| !self.sways()),
            floor: self.floor.extent(),
        }
    }

    pub(crate) fn hash_into(&self, hasher: &mut StateHasher) {
        hasher.rng(&self.rng);
        hasher.unsigned(self.swayed);
        self.bars.hash_into(hasher);
        self.passages.hash_into(hasher);
        self.floor.hash_into(hasher);
        self.plans.iter().for_each(|plan| plan.hash_into(hasher));
        self.performers.iter().for_each(|performer| performer.hash_into(hasher));
    }
}
