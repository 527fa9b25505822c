//! BlitzMan: finds the figures and the music, and puts them on stage or in the editor.

mod document;
mod editing;

use raster::{Frame, View};
use render::Painter;
use render::blitzman::{BlitzManPainter, Looks};
use sim_kit::settings::{Settings, Source};
use skeleton_tree::{Config, Dance, Figure, Input, Mode, Troupe};

use crate::outside::{LiveSound, Outside, Pulse, Tracking, Tune};
use crate::scene::{Steps, json};
use crate::stepper::stepper;
use crate::{Content, Error, Event, Json, Scene, SceneInfo, Setting, Start, Stored, Values};
use document::Document;
use editing::Editing;

pub(super) static INFO: SceneInfo = SceneInfo {
    name: "blitzman",
    title: "BlitzMan",
    about: "Figures dance, to music if there is any; an editor makes new ones.",
    poster: (402, 600),
    rules: Troupe::RULES_REVISION,
    keys: &[],
    opens: &[(Content::Figure, "figure"), (Content::Tune, "music")],
    editor: Some(("mode", "edit")),
    presets: &[],
    own_settings: || {
        [
            FigureSettings::describe(),
            Config::describe(),
            MusicSettings::describe(),
            Looks::describe(),
        ]
        .concat()
    },
    start: |start, outside| Ok(stepper(BlitzManScene::new(start, outside)?)),
};

/// Stands for all the built-in figures together.
const PARTY: &str = "party";
const FIGURES: [&str; Figure::BUILT_IN.len() + 1] = {
    let mut names = [PARTY; Figure::BUILT_IN.len() + 1];
    names.split_at_mut(Figure::BUILT_IN.len()).0.copy_from_slice(Figure::BUILT_IN);
    names
};

sim_kit::settings! {
    /// Who dances.
    struct FigureSettings {
        /// A built-in figure, a party of them, or a file: a saved figure or a classic table.
        #[label("Figure", first)]
        figure: Source = Source("man".into()), &FIGURES;
    }
}

sim_kit::settings! {
    /// What they dance to.
    struct MusicSettings {
        /// A music file, a folder or a playlist, to play and dance to.
        #[label("Music", first)]
        music: Source = Source("none".into()), &["none"];
        /// Whether to dance to what the microphone or line-in hears.
        #[label("Dance to the microphone")]
        listen: bool = false;
        /// Whether to dance to what the computer is playing. The microphone then stays shut.
        #[label("Dance to what is playing", first)]
        listen_to_computer: bool = false;
        /// How loud the music is played.
        #[label("Volume")]
        volume: f32 = 0.8, 0.0..=1.0;
    }
}

enum Shown {
    Dance(Box<BlitzManPainter>),
    Editor(Box<Editing>),
}

struct BlitzManScene {
    troupe: Troupe,
    /// What the next step is given.
    input: Input,
    tune: Option<Box<dyn Tune>>,
    shown: Shown,
}

impl BlitzManScene {
    fn new(start: &Start, outside: &mut dyn Outside) -> Result<Self, Error> {
        let (FigureSettings { figure: Source(name) }, sound) =
            (start.values.read()?, start.values.read()?);
        let MusicSettings { music: Source(music), listen, listen_to_computer, volume } = sound;
        let mut config: Config = start.values.read()?;
        let names = if name == PARTY { party(start.seed, config.mode) } else { vec![&*name] };

        let document = (config.mode == Mode::Edit).then(|| Document::open(names[0], outside));
        let document = document.transpose()?;
        config.figure = match (&document, Figure::built_in(names[0])) {
            (Some(document), _) => document.saved().clone(),
            (None, Some(figure)) => figure,
            (None, None) => outside.figure(&name)?,
        };
        if name == PARTY {
            config.guests = names[1..]
                .iter()
                .chain(&names[..1])
                .copied()
                .filter_map(Figure::built_in)
                .collect();
        }
        let troupe = Troupe::new(&config, start.seed)?;

        let tracking = match config.dance {
            Dance::Ensemble => Tracking::Learned,
            _ => Tracking::Comb,
        };
        let has_music = !matches!(&*music, "none" | "");
        let tune = has_music.then(|| outside.tune(&music, volume, tracking)).transpose()?;
        if listen_to_computer {
            outside.listen(LiveSound::Computer, tracking);
        } else if listen {
            outside.listen(LiveSound::Microphone, tracking);
        }
        let looks: Looks = start.values.read()?;
        let shown = match document {
            Some(document) => Shown::Editor(Box::new(Editing::new(
                document,
                &troupe.state(),
                start.view,
                looks.look,
            ))),
            None => Shown::Dance(Box::new(BlitzManPainter::new(
                &looks, &troupe, start.seed, start.view,
            ))),
        };
        Ok(Self { troupe, input: Input::default(), tune, shown })
    }

    fn hear(&mut self, Pulse { beat, loudness, in_bar }: Pulse) {
        if !self.input.beat {
            (self.input.beat, self.input.in_bar) = (beat, in_bar);
        }
        (self.input.loudness, self.input.has_source) = (loudness, true);
    }

    fn editor(&self) -> Option<&Editing> {
        match &self.shown {
            Shown::Editor(editor) => Some(editor),
            Shown::Dance(_) => None,
        }
    }
}

/// BlitzMan leads, and the seed decides who is next to him. Only he can be edited.
fn party(seed: u64, mode: Mode) -> Vec<&'static str> {
    let mut names = Figure::BUILT_IN.to_vec();
    let guests = &mut names[1..];
    guests.rotate_left((seed % guests.len() as u64) as usize);
    names.truncate(if mode == Mode::Edit { 1 } else { usize::MAX });
    names
}

impl Steps for BlitzManScene {
    type Input = Input;

    fn take_input(&mut self) -> Input {
        // A file's own beat is truer than its echo in the microphone.
        if let Some(tune) = &mut self.tune {
            let pulse = tune.pulse(self.troupe.state().tick);
            self.input.beat = false;
            self.hear(pulse);
        }
        std::mem::take(&mut self.input)
    }

    fn step(&mut self, input: &Input, outside: &mut dyn Outside) {
        self.troupe.step(input);
        if let Shown::Editor(editor) = &mut self.shown {
            editor.settle(&self.troupe.state(), outside);
        }
    }
}

impl Scene for BlitzManScene {
    fn handle(&mut self, event: &Event) {
        match (event, &mut self.shown) {
            (&Event::Heard(pulse), _) => self.hear(pulse),
            (_, Shown::Editor(editor)) => {
                editor.handle(event, &self.troupe.state(), &mut self.input.commands);
            }
            _ => {}
        }
    }

    fn resize(&mut self, view: View, _: &mut dyn Outside) {
        match &mut self.shown {
            Shown::Dance(painter) => painter.resize(view),
            Shown::Editor(editor) => {
                editor.resize(view, &self.troupe.state(), &mut self.input.commands)
            }
        }
    }

    fn advance(&mut self) {
        if let Shown::Dance(painter) = &mut self.shown {
            painter.advance(&self.troupe);
        }
    }

    fn draw(&self, frame: &mut Frame) {
        match &self.shown {
            Shown::Dance(painter) => painter.draw(&self.troupe, frame),
            Shown::Editor(editor) => editor.draw(&self.troupe.state(), frame),
        }
    }

    fn looks(&self) -> Vec<Setting> {
        if self.is_editor() { Vec::new() } else { Looks::describe() }
    }

    fn restyle(&mut self, values: &Values, seed: u64, view: View) -> Result<(), Error> {
        if let Shown::Dance(painter) = &mut self.shown {
            let looks = values.read()?;
            **painter = BlitzManPainter::new(&looks, &self.troupe, seed, view);
        }
        Ok(())
    }

    fn state(&self, brief: bool) -> Json {
        let state = self.troupe.state();
        let mut report = json(state);
        if state.phrase.is_some() && !brief {
            report["dancers"] = state.dancers().map(|dancer| json(dancer.on_floor)).collect();
        }
        if let Some(editor) = self.editor() {
            editor.report(&state, &mut report);
        }
        report
    }

    fn events(&self, _brief: bool) -> Vec<Json> {
        let mut events: Vec<_> = self.troupe.events().iter().map(json).collect();
        events.iter_mut().for_each(|beat| beat["in_bar"] = self.troupe.state().in_bar.into());
        events
    }

    fn hash(&self) -> u64 {
        self.troupe.state_hash()
    }

    /// Tab, F5 and Escape would throw the user out of their work, and P would seem to freeze it.
    fn claims(&self, key: &str) -> bool {
        self.editor().is_some() && !matches!(key, "f11" | "f12")
    }

    fn is_editor(&self) -> bool {
        self.editor().is_some()
    }

    fn is_attended(&self) -> bool {
        self.editor().is_some()
    }

    fn uses_pointer(&self) -> bool {
        self.editor().is_some()
    }

    fn wants_quit(&self) -> bool {
        self.editor().is_some_and(Editing::wants_quit)
    }

    fn finish(&mut self, outside: &mut dyn Outside) -> Result<(), Error> {
        match &mut self.shown {
            Shown::Editor(editor) => editor.finish(&self.troupe.state(), outside),
            Shown::Dance(_) => Ok(()),
        }
    }

    fn controls(&self) -> Option<Stored> {
        self.editor().map(Editing::controls)
    }

    fn restore(&mut self, controls: &Stored) -> Result<(), Error> {
        match &mut self.shown {
            Shown::Editor(editor) => editor.restore(controls, &self.troupe.state()),
            Shown::Dance(_) => Ok(()),
        }
    }
}
