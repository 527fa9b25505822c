use crate::ConfigError;

/// A world that moves in fixed steps and depends only on its config, seed and inputs.
///
/// A clone is a rewind point: given the same inputs, it goes where its original goes.
/// Every core also has these methods as its own, so the trait need not be in scope.
pub trait Simulation: Clone + Send + Sync {
    /// The rules and content that a run starts from.
    type Config: Default;
    /// What the outside does during one tick. The default means "unattended".
    type Input: Default;
    /// Something that happened during a tick.
    type Event: serde::Serialize;
    /// A read-only view of the world.
    type State<'a>: serde::Serialize
    where
        Self: 'a;

    /// Raised whenever the same config, seed and inputs come to give a different run.
    const RULES_REVISION: u32;

    /// Starts a run, or says what is wrong with the config.
    fn new(config: &Self::Config, seed: u64) -> Result<Self, ConfigError>;

    /// Moves on by one tick, a sixtieth of a second.
    fn step(&mut self, input: &Self::Input);

    /// The world as it is now.
    fn state(&self) -> Self::State<'_>;

    /// What happened during the last step, or at the start if there has been none.
    fn events(&self) -> &[Self::Event];

    /// A hash of everything that decides the future, the same on every platform.
    fn state_hash(&self) -> u64;
}

/// Implements [`Simulation`] by calling a core's own methods of the same names. It expects
/// `Config`, `Input`, `Event` and `State` in scope.
#[doc(hidden)]
#[macro_export]
macro_rules! forward_simulation {
    ($core:ty) => {
        #[deny(unconditional_recursion)]
        impl $crate::Simulation for $core {
            type Config = Config;
            type Input = Input;
            type Event = Event;
            type State<'a> = State<'a>;

            const RULES_REVISION: u32 = <$core>::RULES_REVISION;

            fn new(config: &Config, seed: u64) -> Result<Self, $crate::ConfigError> {
                <$core>::new(config, seed)
            }

            fn step(&mut self, input: &Input) {
                <$core>::step(self, input)
            }

            fn state(&self) -> State<'_> {
                <$core>::state(self)
            }

            fn events(&self) -> &[Event] {
                <$core>::events(self)
            }

            fn state_hash(&self) -> u64 {
                <$core>::state_hash(self)
            }
        }
    };
}
