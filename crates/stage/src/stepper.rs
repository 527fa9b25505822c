use crate::outside::Outside;
use crate::scene::Steps;
use crate::{Error, Scene, Stored};

/// A scene with its core's input, whatever type that has. The input holds until it is replaced.
pub(crate) trait Stepper: Send {
    fn scene(&self) -> &dyn Scene;

    fn scene_mut(&mut self) -> &mut dyn Scene;

    /// Replaces the input with what the scene has gathered. Returns whether that is a change.
    fn take_input(&mut self) -> bool;

    /// Drops what the scene has gathered, which keeps its music in time.
    fn drop_input(&mut self);

    fn input(&self) -> Stored;

    fn set_input(&mut self, input: &Stored) -> Result<(), Error>;

    fn step(&mut self, outside: &mut dyn Outside);
}

struct WithInput<S: Steps> {
    scene: S,
    input: S::Input,
}

/// A scene that has just been made, with no input yet.
pub(crate) fn stepper<S: Steps + 'static>(scene: S) -> Box<dyn Stepper> {
    Box::new(WithInput { scene, input: S::Input::default() })
}

impl<S: Steps> Stepper for WithInput<S> {
    fn scene(&self) -> &dyn Scene {
        &self.scene
    }

    fn scene_mut(&mut self) -> &mut dyn Scene {
        &mut self.scene
    }

    fn take_input(&mut self) -> bool {
        let gathered = self.scene.take_input();
        let differs = gathered != self.input;
        if differs {
            self.input = gathered;
        }
        differs
    }

    fn drop_input(&mut self) {
        self.scene.take_input();
    }

    fn input(&self) -> Stored {
        Stored::of(&self.input)
    }

    fn set_input(&mut self, input: &Stored) -> Result<(), Error> {
        self.input = input.read()?;
        Ok(())
    }

    fn step(&mut self, outside: &mut dyn Outside) {
        self.scene.step(&self.input, outside);
    }
}
