//! The files through which a test and the layer talk, in the folder `PARAPET_LAYER_FOLDER`.

use std::{collections::BTreeMap, env, fs, io::Write, path::PathBuf};

use openxr_sys as xr;
use serde::Deserialize;

#[derive(Default, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Orders {
    /// The interaction profile to present.
    pub profile: String,
    /// Degrees from the grip pose's forward up to the aim pose's.
    pub aim_pitch: f32,
    pub is_focused: bool,
    /// Each rise announces a recentre, as having already happened.
    pub recentres: u32,
    /// Hertz. With none, the runtime's own are offered.
    pub rates: Vec<f32>,
    /// The corners of triangles. With none, the runtime's own are given.
    pub hidden: Vec<[f32; 2]>,
    pub refuses_depth: bool,
    /// Calls, and the result that each gives.
    failing: BTreeMap<String, i32>,
}

impl Orders {
    pub fn failure_of(&self, call: &str) -> Option<xr::Result> {
        self.failing.get(call).copied().map(xr::Result::from_raw)
    }
}

fn path(file: &str) -> PathBuf {
    PathBuf::from(env::var_os("PARAPET_LAYER_FOLDER").unwrap()).join(file)
}

pub fn read() -> Orders {
    serde_json::from_slice(&fs::read(path("orders.json")).unwrap()).unwrap()
}

pub fn record(name: &str, entry: &serde_json::Value) {
    let mut file =
        fs::File::options().create(true).append(true).open(path(&format!("{name}.jsonl"))).unwrap();
    file.write_all(format!("{entry}\n").as_bytes()).unwrap();
}
