//! Presents Monado's simulated Index controllers as another kind.

use std::ffi::{CStr, CString};

use openxr_sys as xr;

use crate::next_function;

pub const INDEX: &str = "/interaction_profiles/valve/index_controller";

/// The Index input that stands in for an input of that profile, if one does.
pub fn on_index(profile: &str, input: &str) -> Option<String> {
    // SteamVR keeps Touch's menu button for its dashboard.
    if profile.contains("touch") && input.contains("/menu/") {
        return None;
    }
    let stand_ins = [
        ("/aim/", "/grip/"),
        ("/x/", "/a/"),
        ("/y/", "/b/"),
        ("/menu/", "/b/"),
        ("/trackpad", "/thumbstick"),
        ("/squeeze/click", "/squeeze/value"),
    ];
    Some(stand_ins.iter().fold(input.into(), |path: String, (from, to)| path.replace(from, to)))
}

/// From the grip pose, it is ahead, and pitched by that many degrees.
pub fn aim_in_grip(pitch: f32) -> xr::Posef {
    let (x, w) = (pitch.to_radians() / 2.0).sin_cos();
    xr::Posef {
        orientation: xr::Quaternionf { x, y: 0.0, z: 0.0, w },
        position: xr::Vector3f { x: 0.0, y: 0.0, z: -0.05 },
    }
}

#[derive(Clone, Copy)]
pub struct Paths(pub xr::Instance);

impl Paths {
    pub fn path(self, text: &str) -> xr::Path {
        let (text, mut path) = (CString::new(text).unwrap(), xr::Path::NULL);
        // SAFETY: that is the function's type, and the instance is live.
        unsafe {
            let convert: xr::pfn::StringToPath = next_function(self.0, c"xrStringToPath");
            convert(self.0, text.as_ptr(), &mut path);
        }
        path
    }

    pub fn text(self, path: xr::Path) -> String {
        let (mut text, mut length) = ([0; xr::MAX_PATH_LENGTH], 0);
        // SAFETY: as above, and no path is longer than the buffer.
        unsafe {
            let convert: xr::pfn::PathToString = next_function(self.0, c"xrPathToString");
            convert(self.0, path, text.len() as u32, &mut length, text.as_mut_ptr());
            CStr::from_ptr(text.as_ptr()).to_string_lossy().into_owned()
        }
    }
}
