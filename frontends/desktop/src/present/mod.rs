//! Getting frames to a window: with `pixels` through a GPU, or with `softbuffer` without one.

mod blit;
mod cpu;
#[cfg(free_desktop)]
mod foreign;
#[cfg(feature = "gpu")]
mod gpu;
#[cfg(free_desktop)]
mod repacked;

use std::sync::Arc;

pub(crate) use blit::Fit;
pub(crate) use cpu::Cpu;
#[cfg(free_desktop)]
pub(crate) use foreign::ForeignWindow;
use host::Error;
use raster::Frame;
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
    #[cfg(feature = "gpu")]
    Gpu(Box<gpu::Gpu>),
    Cpu(Box<Cpu<Arc<Window>>>),
}

impl Presenter {
    pub(crate) fn new(window: &Arc<Window>, method: Method) -> Result<Self, Error> {
        let cpu = || Ok(Self::Cpu(Box::new(Cpu::new(window.clone())?)));
        match method {
            Method::Gpu => Self::gpu(window),
            #[cfg(feature = "gpu")]
            Method::Auto if gpu::has_hardware() => Self::gpu(window).or_else(|_| cpu()),
            Method::Auto | Method::Cpu => cpu(),
        }
    }

    #[cfg(feature = "gpu")]
    fn gpu(window: &Arc<Window>) -> Result<Self, Error> {
        Ok(Self::Gpu(Box::new(gpu::Gpu::new(window)?)))
    }

    #[cfg(not(feature = "gpu"))]
    fn gpu(_: &Arc<Window>) -> Result<Self, Error> {
        Err(Error::failure("this program was built without its gpu feature; use --present cpu"))
    }

    /// Shows the frame's damage, or with `whole` all of it.
    pub(crate) fn show(&mut self, frame: &Frame, fit: Fit, whole: bool) -> Result<(), Error> {
        match self {
            #[cfg(feature = "gpu")]
            Self::Gpu(gpu) => gpu.show(frame, fit, whole),
            Self::Cpu(cpu) => cpu.show(frame, fit, whole),
        }
    }
}
