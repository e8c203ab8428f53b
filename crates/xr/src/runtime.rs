//! Connects to the OpenXR runtime and asks it for a headset, or finds out why there is none.

use bevy_mod_openxr::{graphics::GraphicsBackend, resources::OxrInstance, types::AppInfo};
use openxr::{ApplicationInfo, Entry, FormFactor, SystemId, Version, sys};

#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum NoHeadset {
    #[error("the OpenXR loader is not installed (on Debian and Ubuntu it is libopenxr-dev)")]
    Loader,
    #[error("no OpenXR runtime is running (start SteamVR, Monado or your headset's own)")]
    Runtime,
    #[error("the OpenXR runtime does not support Vulkan")]
    Vulkan,
    #[error("the OpenXR runtime sees no headset")]
    Headset,
    #[error("the headset is asleep, or is not being worn")]
    NotWorn,
    #[error("the OpenXR runtime has stopped, or has lost the headset")]
    Lost,
    #[error("the headset's session was closed")]
    Closed,
    #[error("the OpenXR runtime failed in {call}: {cause}")]
    Failed { call: &'static str, cause: String },
    #[error("the headset needs {0}. Start Parapet again while the runtime is running")]
    Gpu(String),
}

/// Only one can exist at a time.
#[derive(Clone)]
pub struct Runtime {
    pub(crate) instance: OxrInstance,
    /// With its version.
    pub name: String,
}

pub struct Headset {
    pub name: String,
    pub runtime: Runtime,
    pub(crate) system: SystemId,
}

/// For a game that has no Vulkan device yet.
pub fn probe() -> Result<Headset, NoHeadset> {
    Runtime::connect(false)?.headset()
}

impl Runtime {
    /// A runtime makes the Vulkan device itself under `XR_KHR_vulkan_enable2`, and takes one that
    /// the game already has under `XR_KHR_vulkan_enable`.
    #[expect(unsafe_code, reason = "bevy_mod_openxr makes instances only for the newer extension")]
    pub fn connect(has_device: bool) -> Result<Self, NoHeadset> {
        let entry = load()?;
        let offered = entry.enumerate_extensions().or(Err(NoHeadset::Runtime))?;
        let mut wanted = crate::extensions::wanted_of(&offered);
        wanted.khr_vulkan_enable =
            offered.khr_vulkan_enable && (has_device || !offered.khr_vulkan_enable2);
        wanted.khr_vulkan_enable2 = offered.khr_vulkan_enable2 && !wanted.khr_vulkan_enable;
        let application = ApplicationInfo {
            application_name: "Parapet",
            engine_name: "Bevy",
            api_version: Version::new(1, 0, 34),
            ..Default::default()
        };
        let instance = match entry.create_instance(&application, &wanted, &[]) {
            // Runtimes differ in which of these they give when their service is not running.
            Err(sys::Result::ERROR_RUNTIME_UNAVAILABLE | sys::Result::ERROR_RUNTIME_FAILURE) => {
                Err(NoHeadset::Runtime)
            }
            other => other.map_err(NoHeadset::of("xrCreateInstance")),
        }?;
        if !wanted.khr_vulkan_enable && !wanted.khr_vulkan_enable2 {
            return Err(NoHeadset::Vulkan);
        }
        let about = instance.properties().map_err(NoHeadset::of("xrGetInstanceProperties"))?;
        // SAFETY: the instance has one of the two Vulkan extensions.
        let instance =
            unsafe { OxrInstance::from_inner(instance, GraphicsBackend::Vulkan(()), app_info()) };
        Ok(Self { instance, name: format!("{} {}", about.runtime_name, about.runtime_version) })
    }

    pub fn headset(&self) -> Result<Headset, NoHeadset> {
        let system = match self.instance.system(FormFactor::HEAD_MOUNTED_DISPLAY) {
            Err(sys::Result::ERROR_FORM_FACTOR_UNAVAILABLE) => Err(NoHeadset::Headset),
            other => other.map_err(NoHeadset::of("xrGetSystem")),
        }?;
        let about = self.instance.system_properties(system);
        let name = about.map_err(NoHeadset::of("xrGetSystemProperties"))?.system_name;
        Ok(Headset { name, runtime: self.clone(), system })
    }
}

pub fn app_info() -> AppInfo {
    AppInfo { name: "Parapet".into(), ..Default::default() }
}

#[cfg(windows)]
fn load() -> Result<Entry, NoHeadset> {
    Ok(Entry::linked())
}

#[cfg(not(windows))]
#[expect(unsafe_code, reason = "opening a shared library cannot be checked")]
fn load() -> Result<Entry, NoHeadset> {
    // SAFETY: the system's library of that name is trusted to be an OpenXR loader.
    unsafe { Entry::load() }.or(Err(NoHeadset::Loader))
}
