//! Plays kira's mix on the default sound device, whichever that is and whenever there is one.
//!
//! kira's own backend panics if a device cannot be opened again, and stays silent for good if
//! there is briefly none.

use std::{
    convert::Infallible,
    sync::{
        Arc, Mutex, PoisonError,
        atomic::{AtomicBool, Ordering},
        mpsc::{self, Receiver, RecvTimeoutError, Sender},
    },
    thread::{self, JoinHandle},
    time::{Duration, Instant},
};

use cpal::{
    DeviceId, ErrorKind, Stream,
    traits::{DeviceTrait, HostTrait, StreamTrait},
};
use kira::backend::{Backend, Renderer};

/// Between two looks at the devices.
const CHECK: Duration = Duration::from_millis(500);
/// A device that asks for no sound in this long has gone, whatever it says.
const STALL: Duration = Duration::from_secs(3);
/// Enough for a healthy driver to close a stream.
const CLOSE: Duration = Duration::from_millis(200);
/// With no device, the mix is made this often and thrown away, so that sounds still end.
const IDLE: Duration = Duration::from_millis(20);
const IDLE_RATE: u32 = 8000;

/// What it plays, if there is one.
pub fn sound_device() -> Option<String> {
    let config = cpal::default_host().default_output_device()?.default_output_config().ok()?;
    Some(format!("{} channels at {} Hz", config.channels(), config.sample_rate()))
}

pub struct DeviceBackend {
    has_device: Arc<Mutex<Option<bool>>>,
    /// Dropping it ends the thread.
    _stop: Option<Sender<Infallible>>,
}

impl DeviceBackend {
    /// None until the first try is over.
    pub fn has_device(&self) -> Option<bool> {
        *self.has_device.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Backend for DeviceBackend {
    type Settings = ();
    type Error = Infallible;

    fn setup((): (), _: usize) -> Result<(Self, u32), Infallible> {
        Ok((Self { has_device: Arc::default(), _stop: None }, IDLE_RATE))
    }

    fn start(&mut self, renderer: Renderer) -> Result<(), Infallible> {
        let ((stop, stopped), has_device) = (mpsc::channel(), self.has_device.clone());
        self._stop = Some(stop);
        thread::spawn(move || {
            follow_devices(&SharedRenderer(Arc::new(renderer.into())), &has_device, &stopped)
        });
        Ok(())
    }
}

/// Only one stream, or the idle loop, uses it at a time, so the lock is almost never waited for.
#[derive(Clone)]
struct SharedRenderer(Arc<Mutex<Renderer>>);

impl SharedRenderer {
    fn set_rate(&self, rate: u32) {
        self.0.lock().unwrap_or_else(PoisonError::into_inner).on_change_sample_rate(rate);
    }

    fn fill(&self, samples: &mut [f32], channels: u16) {
        let mut renderer = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        renderer.on_start_processing();
        renderer.process(samples, channels);
    }
}

fn follow_devices(
    shared: &SharedRenderer,
    has_device: &Mutex<Option<bool>>,
    stop: &Receiver<Infallible>,
) {
    let goes_on_after = |wait| stop.recv_timeout(wait) == Err(RecvTimeoutError::Timeout);
    // Closing a stream waits for its driver, which may have hung.
    let mut closing: Vec<(Option<DeviceId>, JoinHandle<()>)> = Vec::new();
    loop {
        closing.retain(|(_, closer)| !closer.is_finished());
        let is_hung = closing.iter().any(|(device, _)| *device == default_device());
        let open = if is_hung { None } else { OpenStream::open(shared) };
        *has_device.lock().unwrap_or_else(PoisonError::into_inner) = Some(open.is_some());
        if let Some(mut open) = open {
            while goes_on_after(CHECK) && open.is_healthy() {}
            closing.push((open.device.clone(), thread::spawn(move || drop(open))));
            goes_on_after(CLOSE);
        } else {
            shared.set_rate(IDLE_RATE);
            let (since, mut made) = (Instant::now(), 0);
            while since.elapsed() < CHECK && goes_on_after(IDLE) {
                let due = (since.elapsed().min(STALL).as_secs_f32() * IDLE_RATE as f32) as usize;
                shared.fill(&mut vec![0.0; due - std::mem::replace(&mut made, due)], 1);
            }
        }
        if !goes_on_after(Duration::ZERO) {
            return;
        }
    }
}

fn default_device() -> Option<DeviceId> {
    cpal::default_host().default_output_device()?.id().ok()
}

struct OpenStream {
    _stream: Stream,
    device: Option<DeviceId>,
    has_failed: Arc<AtomicBool>,
    has_asked: Arc<AtomicBool>,
    last_asked: Instant,
}

impl OpenStream {
    fn open(shared: &SharedRenderer) -> Option<Self> {
        // ALSA would print its errors at every try.
        #[cfg(target_os = "linux")]
        let _quiet = alsa::Output::local_error_handler();
        let device = cpal::default_host().default_output_device()?;
        let config = device.default_output_config().ok()?.config();
        shared.set_rate(config.sample_rate);
        let [has_failed, has_asked]: [Arc<AtomicBool>; 2] = Default::default();
        let (shared, failed, asked) = (shared.clone(), has_failed.clone(), has_asked.clone());
        let fill = move |samples: &mut [f32], _: &_| {
            asked.store(true, Ordering::Relaxed);
            shared.fill(samples, config.channels);
        };
        let fail = move |error: cpal::Error| {
            let is_harmless = matches!(error.kind(), ErrorKind::Xrun | ErrorKind::RealtimeDenied);
            failed.fetch_or(!is_harmless, Ordering::Relaxed);
        };
        let stream = device.build_output_stream(config, fill, fail, None).ok()?;
        stream.play().ok()?;
        let (device, last_asked) = (device.id().ok(), Instant::now());
        Some(Self { _stream: stream, device, has_failed, has_asked, last_asked })
    }

    fn is_healthy(&mut self) -> bool {
        if self.has_asked.swap(false, Ordering::Relaxed) {
            self.last_asked = Instant::now();
        }
        !self.has_failed.load(Ordering::Relaxed)
            && self.last_asked.elapsed() < STALL
            && default_device() == self.device
    }
}
