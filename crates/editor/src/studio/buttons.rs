//! All that can be done in the studio: what each thing is called, its key, and what it does.

use raster::Colour;
use raster::colour::hexes;
use serde::{Deserialize, Serialize};
use skeleton_tree::{Easing, Scope};

/// What dragging a joint does. Recordings store these names.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(super) enum Tool {
    #[default]
    Pose,
    Turn,
    Stretch,
    Draw,
    Move,
    Place,
}

/// The colours that follow the usual one, which is no colour at all.
pub(super) const SWATCHES: [Colour; 9] = hexes([
    0xe5_484d, 0xf0_7cb6, 0x9b_7bea, 0x3e_8ef0, 0x2b_bfb3, 0x5c_b85c, 0xf5_d547, 0xf4_f4f0,
    0x14_151a,
]);

pub(super) const EASINGS: [(Easing, &str, &str); 5] = [
    (Easing::Smooth, "Smooth", "Smooth: it starts and ends at rest."),
    (Easing::Linear, "Linear", "Linear: it keeps one speed, as in a walk."),
    (Easing::In, "In", "In: it gathers speed, as in a fall."),
    (Easing::Out, "Out", "Out: it sets off fast and comes to rest, as in a jump."),
    (Easing::Step, "Step", "Step: the next frame is there at once."),
];

/// Something to click, or to do with a key. [`Button::hint`] says what each does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Button {
    New,
    Open,
    Save,
    SaveAs,
    Export,
    Undo,
    Redo,
    Help,
    Quit,
    Restore,
    Discard,
    Tool(Tool),
    Onion,
    ZoomOut,
    Fit,
    ZoomIn,
    Pin,
    Bend,
    Swap,
    Mirror,
    Flip,
    SpinLeft,
    SpinRight,
    Copy,
    Paste,
    AddLimb,
    Twin,
    DeleteLimb,
    Longer,
    Shorter,
    Shape,
    Scope(Scope),
    /// 0 is the usual colour, and the rest are [`SWATCHES`].
    Swatch(usize),
    Colour,
    Thicker,
    Thinner,
    Front,
    Back,
    Fill,
    Figure(usize),
    AddFigure,
    CloneFigure,
    RemoveFigure,
    Play,
    Slower,
    Faster,
    InsertFrame,
    DuplicateFrame,
    DeleteFrame,
    HoldLess,
    HoldMore,
    Ease,
    EaseAll,
}

/// A button, its label, its keys with the best known first, and what it does.
type Entry = (Button, &'static str, &'static str, &'static str);

#[rustfmt::skip]
const ENTRIES: &[Entry] = &[
    (Button::New, "New", "Shift+N Ctrl+N", "Start afresh, from blank or from a built-in figure"),
    (Button::Open, "Open", "Ctrl+O", "Open a saved figure or a classic table"),
    (Button::Save, "Save", "Ctrl+S", "Save the animation"),
    (Button::SaveAs, "Save as", "Shift+S Ctrl+Shift+S", "Save it under another name"),
    (Button::Export, "Export", "Ctrl+E", "Make a GIF, an animated PNG or a sprite sheet"),
    (Button::Undo, "Undo", "Ctrl+Z", "Take back the last edit"),
    (Button::Redo, "Redo", "Ctrl+Y Ctrl+Shift+Z", "Make the edit again"),
    (Button::Help, "Help", "F1 ?", "List the keys"),
    (Button::Quit, "Quit", "Ctrl+Q", "Quit; unsaved work is kept for next time"),
    (Button::Restore, "Restore", "R", "Bring back the work that was not saved"),
    (Button::Discard, "Discard", "Shift+R", "Throw away the work that was not saved"),
    (Button::Tool(Tool::Pose), "Pose", "P", "Drag a hand, a foot or the body"),
    (Button::Tool(Tool::Turn), "Turn", "T", "Drag a joint to turn one segment"),
    (Button::Tool(Tool::Stretch), "Stretch", "E", "Drag a joint to any angle and length"),
    (Button::Tool(Tool::Draw), "Draw", "D", "Drag a new limb out of a joint"),
    (Button::Tool(Tool::Move), "Move", "M", "Drag the figure, in this frame"),
    (Button::Tool(Tool::Place), "Place", "L", "Drag the figure, in all frames"),
    (Button::Onion, "Onion", "/", "Show 1, 2 or no frames before (red) and after (green)"),
    (Button::ZoomOut, "-", "Shift+Z", "Zoom out; drag the background to pan"),
    (Button::Fit, "Fit", "F", "Fit the animation in the view"),
    (Button::ZoomIn, "+", "Z", "Zoom in; drag the background to pan"),
    (Button::Pin, "Pin", "K", "Keep this joint put while the body moves, or free it"),
    (Button::Bend, "Bend", "B", "Bend this knee or elbow the other way"),
    (Button::Swap, "Swap", "S", "Have left and right limbs trade poses, for the other step"),
    (Button::Mirror, "Mirror", "Y", "Mirror the limb from this segment on, in this frame"),
    (Button::Flip, "Flip", "Shift+Y", "Mirror the whole pose, in this frame"),
    (Button::SpinLeft, "Spin <", "Shift+Q", "Add a full turn anticlockwise on the way to the next frame"),
    (Button::SpinRight, "Spin >", "Q", "Add a full turn clockwise on the way to the next frame"),
    (Button::Copy, "Copy", "C Ctrl+C", "Copy this figure's pose"),
    (Button::Paste, "Paste", "V Ctrl+V", "Give this figure the copied pose"),
    (Button::AddLimb, "Add", "A Insert", "Add a limb at the selected joint"),
    (Button::Twin, "Twin", "W", "Add a mirrored copy of the limb from this segment on"),
    (Button::DeleteLimb, "Delete", "Delete Backspace", "Delete the segment and all that hangs from it"),
    (Button::Longer, "Longer", "+ =", "Lengthen the segment in all frames"),
    (Button::Shorter, "Shorter", "-", "Shorten the segment in all frames"),
    (Button::Shape, "Circle", "O", "Switch between line and circle"),
    (Button::Scope(Scope::Segment), "Segment", "J", "Style only the selected segment"),
    (Button::Scope(Scope::Limb), "Limb", "J", "Style the segment and all that hangs from it"),
    (Button::Scope(Scope::Figure), "Figure", "J", "Style the whole figure"),
    (Button::Colour, "Colour", "# Shift+C", "Type any colour"),
    (Button::Thicker, "Thicker", ")", "Make lines thicker"),
    (Button::Thinner, "Thinner", "(", "Make lines thinner; the thinnest is not seen at all"),
    (Button::Front, "Front", "}", "Bring it to the front"),
    (Button::Back, "Back", "{", "Send it to the back"),
    (Button::Fill, "Fill", "Shift+O", "Make circles solid or hollow"),
    (Button::AddFigure, "Add", "Shift+A", "Add a figure: blank, or a built-in one"),
    (Button::CloneFigure, "Clone", "Shift+W", "Add a copy of this figure, with all its poses"),
    (Button::RemoveFigure, "Remove", "Shift+X", "Remove this figure from all frames"),
    (Button::Play, "Play", "Space", "Play from this frame, or stop"),
    (Button::Slower, "-", "[", "Play more slowly"),
    (Button::Faster, "+", "]", "Play faster"),
    (Button::InsertFrame, "Insert", "I", "Add a frame half way to the next"),
    (Button::DuplicateFrame, "Duplicate", "N Enter", "Add a copy of this frame after it"),
    (Button::DeleteFrame, "Delete", "X", "Delete this frame"),
    (Button::HoldLess, "-", "Shift+H", "Hold this frame for half a beat less"),
    (Button::HoldMore, "+", "H", "Hold this frame for half a beat more"),
    (Button::Ease, "Smooth", "G", "Change how the way to the next frame is paced"),
    (Button::EaseAll, "All", "Shift+G", "Give every frame this easing"),
];

impl Button {
    fn entry(self) -> Option<&'static Entry> {
        ENTRIES.iter().find(|entry| entry.0 == self)
    }

    /// The button of a chord such as `ctrl+s`.
    pub(super) fn of_key(chord: &str) -> Option<Self> {
        if let Ok(digit @ 0..=9) = chord.parse::<usize>() {
            return Some(Self::Swatch((digit + 9) % 10));
        }
        let has_key =
            |entry: &&Entry| entry.2.split(' ').any(|key| key.eq_ignore_ascii_case(chord));
        ENTRIES.iter().find(has_key).map(|entry| entry.0)
    }

    /// What is usually written on it.
    pub(super) fn label(self) -> &'static str {
        self.entry().map_or("", |entry| entry.1)
    }

    /// What it does, and its key.
    pub(super) fn hint(self) -> String {
        match (self, self.entry()) {
            (_, Some((_, _, keys, hint))) => {
                format!("{hint} ({})", keys.split(' ').next().unwrap_or_default())
            }
            (Self::Swatch(place), _) => format!("Give it this colour ({})", (place + 1) % 10),
            _ => "Select this figure (Tab)".into(),
        }
    }
}

/// The keys for the help, in two columns.
pub(super) const KEYS: [(&str, &str); 40] = [
    ("P T E D", "pose, turn, stretch, draw"),
    ("M L", "move in a frame, in all"),
    ("Up Down", "select a joint"),
    ("Shift+arrow", "drag it with the tool"),
    (", .", "turn it a little"),
    ("K B", "pin; bend the other way"),
    ("Y Shift+Y", "mirror the limb, the pose"),
    ("S", "swap left and right"),
    ("Q Shift+Q", "spin a full turn"),
    ("C V", "copy, paste the pose"),
    ("A W Delete", "add, twin, delete a limb"),
    ("+ - O", "longer, shorter, circle"),
    ("J", "style segment, limb, figure"),
    ("1 to 0, #", "colours; type a colour"),
    ("( ) Shift+O", "thinner, thicker, fill"),
    ("{ }", "to the back, to the front"),
    ("Tab", "select the next figure"),
    ("Shift+A W X", "add, clone, remove a figure"),
    ("Ctrl+Z Y", "undo, redo"),
    ("Escape", "cancel a drag, stop, close"),
    ("Left Right", "pick a frame"),
    ("PgUp PgDn", "ten frames back, on"),
    ("Home End", "the first, the last frame"),
    ("N I X", "duplicate, insert, delete"),
    ("< >", "move it back, on"),
    ("H Shift+H", "hold it more, less"),
    ("G Shift+G", "easing; the same for all"),
    ("Space [ ]", "play, slower, faster"),
    ("Z Shift+Z", "zoom in, out; or the wheel"),
    ("Ctrl+arrow", "pan, or drag the background"),
    ("F", "fit it all in the view"),
    ("/", "onion skins: 1, 2, none"),
    ("U Shift+U", "raise, lower the floor"),
    ("Shift+N", "new"),
    ("Ctrl+O", "open"),
    ("Ctrl+S", "save"),
    ("Shift+S", "save as"),
    ("Ctrl+E", "export"),
    ("Ctrl+Q", "quit; unsaved work is kept"),
    ("F1 ?", "this help"),
];

#[test]
fn no_key_has_two_buttons() {
    for &(button, _, keys, _) in ENTRIES.iter().filter(|entry| entry.2 != "J") {
        keys.split(' ').for_each(|key| assert_eq!(Button::of_key(key), Some(button), "{key}"));
    }
}
