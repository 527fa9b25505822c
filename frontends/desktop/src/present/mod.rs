//! Getting frames to a window: with `pixels` through a GPU, or with `softbuffer` without one.

mod blit;
mod cpu;
mod gpu;

use std::sync::Arc;

pub(crate) use blit::Fit;
pub(crate) use cpu::Cpu;
use gpu::Gpu;
use host::Error;
use render::Frame;
use winit::window::Window;

/// How frames reach the screen.
#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub(crate) enum Method {
    /// A hardware GPU for a window, if there is one; shared memory for a saver
    Auto,
    /// The GPU, even a software one
    Gpu,
    /// Shared memory, sending only what changed
    Cpu,
}

/// Shows frames in one window.
pub(crate) enum Presenter {
    Gpu(Box<Gpu>),
    Cpu(Box<Cpu<Arc<Window>>>),
}

impl Presenter {
    pub(crate) fn new(window: &Arc<Window>, method: Method) -> Result<Self, Error> {
        let gpu = match method {
            Method::Gpu => Some(Gpu::new(window)?),
            Method::Auto if gpu::has_hardware() => Gpu::new(window).ok(),
            Method::Auto | Method::Cpu => None,
        };
        Ok(match gpu {
            Some(gpu) => Self::Gpu(Box::new(gpu)),
            None => Self::Cpu(Box::new(Cpu::new(window.clone())?)),
        })
    }

    /// Shows the frame's damage, or with `whole` all of it.
    pub(crate) fn show(&mut self, frame: &Frame, fit: Fit, whole: bool) -> Result<(), Error> {
        match self {
            Self::Gpu(gpu) => gpu.show(frame, fit, whole),
            Self::Cpu(cpu) => cpu.show(frame, fit, whole),
        }
    }
}
