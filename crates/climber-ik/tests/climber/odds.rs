//! How climbs turn out, over many seeds.

use climber_ik::{Climber, Config, Event, FallCause, Input};

/// Totals over the first crag of each seed.
#[derive(Debug, Default)]
struct Survey {
    crags: u32,
    topped: u32,
    dynos: u32,
    exhausted: u32,
    stuck: u32,
    moves: u32,
    gain: f32,
    seconds: Vec<u64>,
    longest_silence: u64,
}

impl Survey {
    fn of(config: &Config, seeds: u64) -> Self {
        let mut survey = Self::default();
        for seed in 0..seeds {
            survey.climb(Climber::new(config, seed).unwrap());
        }
        survey.seconds.sort_unstable();
        survey
    }

    fn at(difficulty: f32, seeds: u64) -> Self {
        let mut config = Config::default();
        config.difficulty = difficulty;
        Self::of(&config, seeds)
    }

    fn climb(&mut self, mut climber: Climber) {
        let mut last_event = 0;
        for tick in 1..20 * 3600 {
            climber.step(&Input::default());
            for event in climber.events() {
                self.longest_silence = self.longest_silence.max(tick - last_event);
                last_event = tick;
                match event {
                    Event::Top => self.topped += 1,
                    Event::Dyno { .. } => self.dynos += 1,
                    Event::Fall { cause: FallCause::Exhausted, .. } => self.exhausted += 1,
                    Event::Fall { .. } => self.stuck += 1,
                    Event::Move { gain, .. } => {
                        self.moves += 1;
                        self.gain += gain;
                    }
                    _ => {
                        self.crags += 1;
                        self.seconds.push(tick / 60);
                        return;
                    }
                }
            }
        }
        panic!("a crag went on for 20 minutes");
    }

    fn share_topped(&self) -> f32 {
        self.topped as f32 / self.crags as f32
    }
}

#[test]
fn the_default_is_a_fair_fight() {
    let survey = Survey::at(0.5, 200);
    assert!((0.6..=0.9).contains(&survey.share_topped()), "{survey:?}");
    assert!(survey.seconds.iter().all(|time| (60..=300).contains(time)), "{survey:?}");
    assert!(survey.dynos >= survey.crags, "{survey:?}");
    assert!(survey.exhausted >= 20 && survey.stuck >= 20, "{survey:?}");
    assert!(survey.longest_silence < 20 * 60, "{survey:?}");
}

#[test]
fn difficulty_runs_from_nearly_always_to_seldom() {
    assert!(Survey::at(0.0, 40).share_topped() >= 0.95);
    assert!(Survey::at(1.0, 40).share_topped() <= 0.2);
}

#[test]
fn without_leaps_the_blank_bands_end_the_climb() {
    let mut config = Config::default();
    config.dyno_reach = 0.0;
    let survey = Survey::of(&config, 5);
    assert_eq!((survey.dynos, survey.topped, survey.stuck + survey.exhausted), (0, 0, 15));
}

#[test]
#[ignore = "prints the manual's table, and asserts little"]
fn table() {
    for difficulty in [0.0, 0.25, 0.5, 0.75, 1.0] {
        let survey = Survey::at(difficulty, 200);
        let each = |count: u32| count as f32 / survey.crags as f32;
        println!(
            "{difficulty}: topped {:.1}%, seconds {}/{}/{}, a crag: {:.2} dynos, {:.2} exhausted, \
             {:.2} stuck, {:.0} moves of {:.0}; longest silence {:.1} s",
            100.0 * survey.share_topped(),
            survey.seconds[0],
            survey.seconds[100],
            survey.seconds[199],
            each(survey.dynos),
            each(survey.exhausted),
            each(survey.stuck),
            each(survey.moves),
            survey.gain / survey.moves as f32,
            survey.longest_silence as f32 / 60.0,
        );
        assert_eq!(survey.crags, 200);
    }
}

#[test]
fn the_original_climber_tops_some_crags_falls_off_others_and_is_never_idle_for_long() {
    let survey = Survey::of(&Config::original(), 100);
    assert!((20..=80).contains(&survey.topped), "{survey:?}");
    assert!(survey.dynos > 0 && survey.exhausted > 0 && survey.stuck > 0, "{survey:?}");
    assert!(survey.longest_silence < 20 * 60, "{survey:?}");
}
