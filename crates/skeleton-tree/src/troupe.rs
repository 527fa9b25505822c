use alloc::vec::Vec;

use sim_kit::settings::Settings;
use sim_kit::{ConfigError, StateHasher};

use crate::boogie::Routine;
use crate::clock::Clock;
use crate::dancer::DancerState;
use crate::editor::Editor;
use crate::ensemble::Ensemble;
use crate::{Command, Config, Dance, Event, Figure, Input, Mode, State};

/// Figures on a stage, dancing, playing their frames or being edited.
#[derive(Clone, Debug)]
pub struct Troupe {
    tick: u64,
    seed: u64,
    mode: Mode,
    /// The tempo in silence, where the config overrides the usual one.
    bpm: Option<f32>,
    tweens: bool,
    clock: Clock,
    on_beat: bool,
    in_bar: u8,
    ensemble: Option<Ensemble>,
    dancers: Vec<DancerState>,
    editor: Option<Editor>,
}

impl Troupe {
    /// Raised whenever the same config, seed and inputs come to give a different run.
    pub const RULES_REVISION: u32 = 1;

    /// Starts a run, or says what is wrong with the config. The seed picks the dance.
    pub fn new(config: &Config, seed: u64) -> Result<Self, ConfigError> {
        config.check()?;
        let (mode, editing) = (config.mode, config.mode == Mode::Edit);
        let guests = config.guests.iter().cycle().chain(core::iter::repeat(&config.figure));
        let figures = core::iter::once(&config.figure).chain(guests);
        let count = if editing { 1 } else { config.dancers as usize };
        let mut troupe = Self {
            tick: 0,
            seed,
            mode,
            bpm: config.bpm,
            tweens: config.tween,
            clock: Clock::new(silent_bpm(config.bpm, mode, &config.figure)),
            on_beat: false,
            in_bar: 1,
            ensemble: None,
            dancers: figures.take(count).map(|figure| DancerState::new(figure, mode)).collect(),
            editor: editing.then(|| Editor::new(config.figure.clone())),
        };
        if (mode, config.dance) == (Mode::Boogie, Dance::Ensemble) {
            let cast = troupe.dancers.iter().map(|it| (&it.figure, &it.anatomy));
            troupe.ensemble = Some(Ensemble::new(seed, cast));
        }
        troupe.pose();
        Ok(troupe)
    }

    /// Moves on by one tick, a sixtieth of a second.
    pub fn step(&mut self, input: &Input) {
        self.tick += 1;
        self.edit(&input.commands);
        let bpm = silent_bpm(self.bpm, self.mode, &self.dancers[0].figure);
        let beat = self.clock.tick(input.beat, input.loudness, bpm);
        self.on_beat = beat && self.editor.as_ref().is_none_or(|editor| editor.playing);
        let is_heard = beat && self.clock.is_following();
        if let Some(ensemble) = &mut self.ensemble {
            ensemble.step(&self.clock, is_heard, input);
            self.on_beat &= !ensemble.sways();
        }
        if self.on_beat {
            self.in_bar = match (input.in_bar, &self.ensemble) {
                (told @ 1..=4, _) if is_heard => told,
                (_, Some(ensemble)) => ensemble.in_bar(&self.clock),
                _ => ((self.clock.beats + u64::from(self.clock.phase() >= 0.5)) % 4) as u8 + 1,
            };
        }
        self.pose();
    }

    /// The troupe as it is now.
    pub fn state(&self) -> State<'_> {
        let lead = &self.dancers[0];
        State {
            tick: self.tick,
            joints: &lead.skeleton.joints,
            angles: &lead.pose.angles,
            frame: lead.frame,
            bpm: self.clock.bpm(),
            in_bar: self.in_bar,
            phrase: self.ensemble.as_ref().map(Ensemble::phrase),
            mode: self.mode,
            beats: self.clock.beats,
            beat_phase: self.clock.phase(),
            vigour: self.clock.vigour,
            editing: self.editor.as_ref().map(Editor::view),
            dancers: &self.dancers,
            performers: self.ensemble.as_ref().map_or(&[], |it| &it.performers),
        }
    }

    /// What happened during the last step.
    pub fn events(&self) -> &[Event] {
        if self.on_beat { &[Event::Beat] } else { &[] }
    }

    /// A hash of everything that decides the future, the same on every platform.
    pub fn state_hash(&self) -> u64 {
        let mut hasher = StateHasher::new();
        hasher.unsigned(self.tick);
        hasher.unsigned(self.seed);
        hasher.unsigned(self.mode as u8);
        hasher.float(self.bpm.unwrap_or(0.0));
        // A setting that is newer than the first release adds nothing at its default.
        if !self.tweens {
            hasher.bytes(b"stepping");
        }
        self.clock.hash_into(&mut hasher);
        hasher.unsigned(self.dancers.len() as u64);
        for dancer in &self.dancers {
            dancer.figure.hash_into(&mut hasher);
            dancer.anatomy.parts.iter().for_each(|&part| hasher.unsigned(part as u8));
            hasher.floats(&dancer.pose.angles);
            hasher.floats(&dancer.pose.shift);
        }
        self.ensemble.iter().for_each(|ensemble| ensemble.hash_into(&mut hasher));
        self.editor.iter().for_each(|editor| editor.hash_into(&mut hasher));
        hasher.finish()
    }

    fn edit(&mut self, commands: &[Command]) {
        let Some(editor) = &mut self.editor else { return };
        let revision = editor.revision;
        for command in commands {
            if !editor.accepts(command) {
                continue;
            }
            editor.apply(command);
            match command {
                Command::TogglePlay => self.clock.restart(),
                Command::Tempo(_) => self.bpm = None,
                _ => {}
            }
        }
        if editor.revision != revision {
            self.dancers[0] = DancerState::new(&editor.draft.figure, self.mode);
        }
    }

    fn pose(&mut self) {
        if let Some(ensemble) = &self.ensemble {
            let pairs = self.dancers.iter_mut().zip(&ensemble.performers);
            return pairs.for_each(|(dancer, performer)| dancer.follow(performer));
        }
        for (place, dancer) in self.dancers.iter_mut().enumerate() {
            match (self.mode, &self.editor) {
                (Mode::Boogie, _) => dancer.dance(&Routine::new(self.seed, place, &self.clock)),
                (Mode::Still, _) => {}
                (_, Some(editor)) if !editor.playing => {
                    dancer.hold(editor.draft.frame, editor.draft.pose());
                }
                _ => dancer.play(&self.clock, self.tweens),
            }
        }
    }
}

sim_kit::forward_simulation!(Troupe);

fn silent_bpm(chosen: Option<f32>, mode: Mode, figure: &Figure) -> f32 {
    let plays_frames = matches!(mode, Mode::Play | Mode::Edit);
    chosen.unwrap_or(if plays_frames { figure.tempo } else { Figure::USUAL_TEMPO })
}
