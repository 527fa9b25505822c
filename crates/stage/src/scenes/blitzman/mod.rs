//! BlitzMan: finds the figures and the music, and puts them on stage or in the editor.

mod document;
mod editing;
mod studio;

use editor::Gesture;
use raster::{Frame, View};
use render::Painter;
use render::blitzman::{BlitzManPainter, Looks};
use sim_kit::settings::{Settings, Source};
use skeleton_tree::{Config, Dance, EditorKind, Figure, Input, Mode, Troupe};

use crate::outside::{LiveSound, Outside, Pulse, Tracking, Tune, find_figure};
use crate::scene::{Steps, json};
use crate::stepper::stepper;
use crate::{Content, Error, Event, Json, Scene, SceneInfo, Setting, Start, Stored, Values};
use document::Document;
use editing::Editing;
use studio::InStudio;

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
    Studio(Box<InStudio>),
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
        let animation = match &document {
            Some(document) => document.saved().clone(),
            None => find_figure(names[0], outside)?,
        };
        let is_classic = config.mode == Mode::Edit && config.editor == EditorKind::Classic;
        match animation.to_figure() {
            Some(figure) => config.figure = figure,
            None if is_classic => {
                let cause = "it has more than the classic editor can hold; add --set editor=studio";
                return Err(Error::input(cause).at(&name));
            }
            None => config.animation = Some(animation),
        }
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
            Some(document) if !is_classic => Shown::Studio(Box::new(InStudio::new(
                document,
                &troupe.state(),
                (start.view, looks.look),
                outside,
            ))),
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

    fn edit(&mut self, gesture: Gesture<'_>) {
        let commands = &mut self.input.commands;
        match &mut self.shown {
            Shown::Editor(editor) => editor.handle(gesture, &self.troupe.state(), commands),
            Shown::Studio(studio) => studio.handle(gesture, &self.troupe, commands),
            Shown::Dance(_) => {}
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
        match &mut self.shown {
            Shown::Editor(editor) => editor.settle(&self.troupe.state(), outside),
            Shown::Studio(studio) => {
                studio.settle(&self.troupe.state(), &mut self.input.commands, outside);
            }
            Shown::Dance(_) => {}
        }
    }
}

impl Scene for BlitzManScene {
    fn handle(&mut self, event: &Event) {
        match event {
            Event::KeyDown(key) => self.edit(Gesture::KeyDown(key.name())),
            Event::KeyUp(key) => self.edit(Gesture::KeyUp(key.name())),
            &Event::PointerMove(x, y) => self.edit(Gesture::PointerMove([x, y])),
            Event::PointerDown => self.edit(Gesture::PointerDown),
            Event::PointerUp => self.edit(Gesture::PointerUp),
            &Event::Heard(pulse) => self.hear(pulse),
            Event::Resize(..) => {}
        }
    }

    fn resize(&mut self, view: View, _: &mut dyn Outside) {
        match &mut self.shown {
            Shown::Dance(painter) => painter.resize(view),
            _ => self.edit(Gesture::Resize(view)),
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
            Shown::Studio(studio) => studio.draw(&self.troupe.state(), frame),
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
        let own = match &self.shown {
            Shown::Editor(editor) => editor.report(&state),
            Shown::Studio(studio) => studio.report(&state),
            Shown::Dance(_) => Json::Null,
        };
        if let (Json::Object(report), Json::Object(own)) = (&mut report, own) {
            report.extend(own);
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
        self.is_editor() && !matches!(key, "f11" | "f12")
    }

    fn is_editor(&self) -> bool {
        !matches!(self.shown, Shown::Dance(_))
    }

    fn is_attended(&self) -> bool {
        self.is_editor()
    }

    fn uses_pointer(&self) -> bool {
        self.is_editor()
    }

    fn wants_quit(&self) -> bool {
        match &self.shown {
            Shown::Editor(editor) => editor.wants_quit(),
            Shown::Studio(studio) => studio.wants_quit(),
            Shown::Dance(_) => false,
        }
    }

    fn finish(&mut self, outside: &mut dyn Outside) -> Result<(), Error> {
        match &mut self.shown {
            Shown::Editor(editor) => editor.finish(&self.troupe.state(), outside),
            Shown::Studio(studio) => studio.finish(&self.troupe.state(), outside),
            Shown::Dance(_) => Ok(()),
        }
    }

    fn controls(&self) -> Option<Stored> {
        match &self.shown {
            Shown::Editor(editor) => Some(editor.controls()),
            Shown::Studio(studio) => Some(studio.controls(&self.troupe.state())),
            Shown::Dance(_) => None,
        }
    }

    fn restore(&mut self, controls: &Stored) -> Result<(), Error> {
        match &mut self.shown {
            Shown::Editor(editor) => editor.restore(controls, &self.troupe.state()),
            Shown::Studio(studio) => studio.restore(controls, &self.troupe.state()),
            Shown::Dance(_) => Ok(()),
        }
    }
}
