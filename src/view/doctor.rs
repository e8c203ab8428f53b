//! `parapet doctor`: looks at what playing needs, and says what to do about each thing that is missing.

use bevy::tasks::block_on;
use parapet_game::Error;
use parapet_lobby::HIDEOUT;
use parapet_profile::SettingsFile;
use parapet_xr::{NoHeadset, active_runtime};
use wgpu::{Backends, DeviceType, Instance, InstanceDescriptor};

use super::display::has_display;
use crate::{check::load_everything, cli::Options};

type Finding = Result<String, String>;

/// It fails only if the game cannot be played at all.
pub fn doctor(options: &Options) -> Result<(), Error> {
    let (headset, gpu) = (parapet_xr::probe(), gpu());
    let assets = options.start(HIDEOUT).and_then(|start| load_everything(&start));
    let ways = [(headset.is_ok(), "in the headset"), (has_display(), "with mouse and keyboard")];
    let ways: Vec<_> =
        ways.iter().filter(|way| way.0 && gpu.is_ok() && assets.is_ok()).map(|way| way.1).collect();
    let unreached = || Err("not looked for".into());
    let active = active_runtime();
    let (loader, runtime, headset) = match headset {
        Ok(it) => (Ok("found".into()), Ok(it.runtime.name), Ok(it.name)),
        Err(why @ NoHeadset::Loader) => (Err(why.to_string()), unreached(), unreached()),
        Err(NoHeadset::Headset) => {
            let why = format!("{}. Plug it in, and wake it", NoHeadset::Headset);
            (Ok("found".into()), Ok(active.unwrap_or("running".into())), Err(why))
        }
        Err(why) => {
            let why = format!("{why}. The active one is {}", active.unwrap_or("not set".into()));
            (Ok("found".into()), Err(why), unreached())
        }
    };
    let display = has_display().then(|| "found".into());
    let findings: [(&str, Finding); 8] = [
        ("OpenXR loader", loader),
        ("OpenXR runtime", runtime),
        ("Headset", headset),
        ("GPU", gpu),
        ("Display", display.ok_or("neither DISPLAY nor WAYLAND_DISPLAY is set. Start from a desktop".into())),
        ("Sound", parapet_audio::sound_device().ok_or("no output device, so the game will be silent. Plug one in, or choose one in the system's settings".into())),
        ("Settings", settings(options)),
        ("Assets", assets.map(|()| "no faults".into()).map_err(|why| why.to_string())),
    ];
    for (name, finding) in findings {
        let verdict = if finding.is_ok() { "ok" } else { "NO" };
        println!("{verdict}  {name:<16}{}", finding.unwrap_or_else(|why| why));
    }
    if let Some(path) = parapet_storage::folders::log() {
        println!("The log of play is kept in {}.", path.display());
    }
    if ways.is_empty() {
        return Err(Error::Other("the game cannot be played until that is put right"));
    }
    println!("You can play {}.", ways.join(", or "));
    Ok(())
}

fn gpu() -> Finding {
    let instance = Instance::new(InstanceDescriptor::new_without_display_handle());
    let adapters = block_on(instance.enumerate_adapters(Backends::PRIMARY));
    let best = adapters.iter().map(|it| it.get_info()).min_by_key(|it| {
        (it.device_type != DeviceType::DiscreteGpu, it.device_type == DeviceType::Cpu)
    });
    let best = best.ok_or("none was found. Install a Vulkan driver for yours")?;
    let warning = match best.device_type {
        DeviceType::Cpu => {
            ". It draws in software, too slowly to enjoy. Install a Vulkan driver for your GPU"
        }
        _ => "",
    };
    Ok(format!("{}, by {:?}{warning}", best.name, best.backend))
}

fn settings(options: &Options) -> Finding {
    let path = crate::paths::settings(options).ok_or("you have no config folder")?;
    let file = SettingsFile::kept_in(Some(path.clone()));
    match file.faults.is_empty() {
        true if file.is_new => Ok(format!("none yet. They will be kept in {}", path.display())),
        true => Ok(path.display().to_string()),
        false => Err(file.faults.join("\n")),
    }
}
