use alloc::vec::Vec;

use sim_kit::settings::Settings;
use sim_kit::{ConfigError, StateHasher};

use crate::boogie::Routine;
use crate::clock::Clock;
use crate::dancer::DancerState;
use crate::editor::{Boxes, Editor, Limbs, Sheet};
use crate::ensemble::Ensemble;
use crate::{
    Animation, Command, Config, Dance, Editing, EditorKind, Event, Figure, Input, Mode, State,
    Studio,
};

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
    editor: Option<Editor<Boxes>>,
    studio: Option<Editor<Sheet>>,
    /// The animation that is played, with its hash.
    played: Option<(Animation, u64)>,
}

impl Troupe {
    /// Raised whenever the same config, seed and inputs come to give a different run.
    pub const RULES_REVISION: u32 = 1;

    /// Starts a run, or says what is wrong with the config. The seed picks the dance.
    pub fn new(config: &Config, seed: u64) -> Result<Self, ConfigError> {
        config.check()?;
        let mode = config.mode;
        let editor = (mode == Mode::Edit).then_some(config.editor);
        let dancers = cast(config);
        let studio = (editor == Some(EditorKind::Studio)).then(|| {
            let animation =
                config.animation.clone().unwrap_or_else(|| config.figure.clone().into());
            Editor::new(|next_id| Sheet::new(animation, next_id))
        });
        let played = config.animation.clone().filter(|_| mode == Mode::Play).map(|animation| {
            let mut hasher = StateHasher::new();
            animation.hash_into(&mut hasher);
            (animation, hasher.finish())
        });
        let mut troupe = Self {
            tick: 0,
            seed,
            mode,
            bpm: config.bpm,
            tweens: config.tween,
            clock: Clock::new(Figure::USUAL_TEMPO),
            on_beat: false,
            in_bar: 1,
            ensemble: None,
            editor: (editor == Some(EditorKind::Classic))
                .then(|| Editor::new(|next_id| Boxes::new(dancers[0].figure.clone(), next_id))),
            dancers,
            studio,
            played,
        };
        troupe.clock = Clock::new(troupe.silent_bpm());
        troupe.follow_editor();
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
        let bpm = self.silent_bpm();
        let beat = self.clock.tick(input.beat, input.loudness, bpm);
        self.on_beat = beat && self.editing().is_none_or(|editing| editing.playing);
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
            editing: self.editing(),
            studio: self.studio.as_ref().map(|Editor { draft, .. }| Studio {
                animation: &draft.animation,
                actor: draft.actor,
                pinned: draft.pinned(),
                seconds: self.beats_played() * 60.0 / f64::from(draft.animation.tempo),
            }),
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
        self.studio.iter().for_each(|studio| studio.hash_into(&mut hasher));
        self.played.iter().for_each(|played| hasher.unsigned(played.1));
        hasher.finish()
    }

    fn editing(&self) -> Option<Editing> {
        self.editor.as_ref().map(Editor::view).or_else(|| self.studio.as_ref().map(Editor::view))
    }

    /// The animation that is played or edited.
    fn animation(&self) -> Option<&Animation> {
        let edited = self.studio.as_ref().map(|studio| &studio.draft.animation);
        edited.or(self.played.as_ref().map(|played| &played.0))
    }

    fn silent_bpm(&self) -> f32 {
        let own = self.animation().map_or(self.dancers[0].figure.tempo, Animation::tempo);
        let plays_frames = matches!(self.mode, Mode::Play | Mode::Edit);
        self.bpm.unwrap_or(if plays_frames { own } else { Figure::USUAL_TEMPO })
    }

    /// The beats from an animation's start to what is on show. The studio plays from the picked frame.
    fn beats_played(&self) -> f64 {
        let running = self.clock.beats as f64 + f64::from(self.clock.phase());
        self.studio.as_ref().map_or(running, |Editor { draft, playing, .. }| {
            draft.animation.beats_before(draft.frame) + if *playing { running } else { 0.0 }
        })
    }

    fn edit(&mut self, commands: &[Command]) {
        let mark = |troupe: &Self| {
            (
                troupe.editing().map(|it| it.revision),
                troupe.studio.as_ref().map(|it| it.draft.actor),
            )
        };
        let before = mark(self);
        for command in commands {
            let is_obeyed = self.editor.as_mut().is_some_and(|editor| editor.obey(command))
                || self.studio.as_mut().is_some_and(|studio| studio.obey(command));
            match command {
                Command::TogglePlay if is_obeyed => self.clock.restart(),
                Command::Tempo(_) if is_obeyed => self.bpm = None,
                _ => {}
            }
        }
        if mark(self) != before {
            self.follow_editor();
        }
    }

    /// Makes the lead the figure that is being edited.
    fn follow_editor(&mut self) {
        let in_studio = self.studio.as_ref().map(|it| it.draft.animation.figure_of(it.draft.actor));
        if let Some(figure) = in_studio.as_ref().or(self.editor.as_ref().map(|it| &it.draft.figure))
        {
            self.dancers[0] = DancerState::new(figure, self.mode);
        }
    }

    fn pose(&mut self) {
        if let Some(animation) = self.animation().cloned() {
            let (frame, progress) = animation.locate(self.beats_played());
            let first = self.studio.as_ref().map_or(0, |studio| studio.draft.actor);
            for (actor, dancer) in (first..).zip(&mut self.dancers) {
                let moment = (frame, if self.tweens { progress } else { 0.0 });
                dancer.act(&animation, actor % animation.actors.len(), moment);
            }
            return;
        }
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

/// Those who come on stage.
fn cast(config: &Config) -> Vec<DancerState> {
    let (mode, wanted) = (config.mode, config.dancers as usize);
    let Some(animation) = &config.animation else {
        let guests = config.guests.iter().cycle().chain(core::iter::repeat(&config.figure));
        let figures = core::iter::once(&config.figure).chain(guests);
        let count = if mode == Mode::Edit { 1 } else { wanted };
        return figures.take(count).map(|figure| DancerState::new(figure, mode)).collect();
    };
    let count = match (mode, animation.actors.len()) {
        (Mode::Edit, _) => 1,
        (Mode::Boogie, actors) | (_, actors @ 1) => wanted.max(actors),
        (_, actors) => actors,
    };
    DancerState::cast_of(animation, mode).into_iter().cycle().take(count).collect()
}
