//! Asks the router, by UPnP, to forward the game's port.

use std::{
    net::{IpAddr, SocketAddr},
    sync::{
        Arc, Mutex,
        mpsc::{self, RecvTimeoutError},
    },
    thread,
    time::Duration,
};

use igd_next::{AddPortError, Gateway, PortMappingProtocol::UDP, SearchOptions, search_gateway};

use crate::addresses;

const SEARCH_TIME: Duration = Duration::from_secs(4);
/// It is renewed halfway, so a game that is killed leaves the port open for no longer than this.
const LEASE: Duration = Duration::from_secs(1200);
/// How long closing waits for the router to hear that the port is no longer wanted.
const CLOSE_TIMEOUT: Duration = Duration::from_secs(2);

/// How it stands with the port on the router.
#[derive(Clone, Debug, Default, PartialEq)]
pub enum PortForwarding {
    #[default]
    NotAsked,
    Asking,
    /// Friends on the internet reach the game here.
    Open(SocketAddr),
    /// Why not, and what else to do.
    Failed(String),
}

/// The port is forwarded for as long as this is kept.
pub struct PortMapping {
    state: Arc<Mutex<PortForwarding>>,
    stop: mpsc::Sender<()>,
    /// It hangs up when the thread has finished.
    finished: Mutex<mpsc::Receiver<()>>,
}

impl PortMapping {
    pub fn start(bound: SocketAddr) -> Self {
        let state = Arc::new(Mutex::new(PortForwarding::Asking));
        let ((stop, stopped), (working, finished)) = (mpsc::channel(), mpsc::channel::<()>());
        let shared = state.clone();
        thread::spawn(move || {
            let tell = |news| shared.lock().map(|mut state| *state = news).unwrap_or_default();
            if let Err(why) =
                keep_open(bound, &stopped, |address| tell(PortForwarding::Open(address)))
            {
                tell(PortForwarding::Failed(format!(
                    "The port was not opened: {why}. Forward UDP port {} to this machine in your router's \
                     settings and host with --advertise, let a friend host, or play over a VPN.",
                    bound.port()
                )));
            }
            drop(working);
        });
        Self { state, stop, finished: Mutex::new(finished) }
    }

    pub fn state(&self) -> PortForwarding {
        self.state.lock().map(|state| state.clone()).unwrap_or_default()
    }
}

impl Drop for PortMapping {
    fn drop(&mut self) {
        self.stop.send(()).ok();
        if let Ok(finished) = self.finished.lock() {
            finished.recv_timeout(CLOSE_TIMEOUT).ok();
        }
    }
}

fn keep_open(
    bound: SocketAddr,
    stopped: &mpsc::Receiver<()>,
    opened: impl Fn(SocketAddr),
) -> Result<(), String> {
    if bound.ip().is_loopback() {
        return Err("the game listens only to this machine".into());
    }
    let mut search = SearchOptions::default();
    search.timeout = Some(SEARCH_TIME);
    let router = search_gateway(search).or(Err("no router answered, so UPnP may be turned off"))?;
    let public = router
        .get_external_ip()
        .map_err(|error| format!("the router gave no address ({error})"))?;
    if addresses::is_local(public) || is_shared_by_provider(public) {
        return Err(format!(
            "the router is itself behind another, at {public}, which must forward the port too"
        ));
    }
    let own = addresses::toward(router.addr.ip()).ok_or("there is no route to the router")?;
    let own = if bound.is_ipv4() && !bound.ip().is_unspecified() {
        bound
    } else {
        (own, bound.port()).into()
    };
    loop {
        forward(&router, own).map_err(|error| format!("the router refused ({error})"))?;
        opened((public, bound.port()).into());
        if stopped.recv_timeout(LEASE / 2) != Err(RecvTimeoutError::Timeout) {
            router.remove_port(UDP, bound.port()).ok();
            return Ok(());
        }
    }
}

fn forward(router: &Gateway, own: SocketAddr) -> Result<(), AddPortError> {
    match router.add_port(UDP, own.port(), own, LEASE.as_secs() as u32, "Parapet") {
        Err(AddPortError::OnlyPermanentLeasesSupported) => {
            router.add_port(UDP, own.port(), own, 0, "Parapet")
        }
        outcome => outcome,
    }
}

/// In 100.64.0.0/10.
fn is_shared_by_provider(ip: IpAddr) -> bool {
    matches!(ip, IpAddr::V4(ip) if matches!(ip.octets(), [100, 64..128, ..]))
}
