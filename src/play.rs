//! Plays with a view: in the headset, or in a window.

use std::{env, panic, process, time::Duration};

use bevy::{
    app::{PluginGroupBuilder, ScheduleRunnerPlugin},
    log::LogPlugin,
    prelude::*,
    render::pipelined_rendering::PipelinedRenderingPlugin,
    window::{ExitCondition, PresentMode},
    winit::{WinitPlugin, WinitSettings},
};
use parapet_core::{Action, Controls, Frame, Graphics, Notice, Side};
use parapet_view::{Loading, ViewPlugin, serve_assets_from_memory};
use parapet_xr::Headset;

use crate::{
    Error, Start,
    cli::Options,
    events::{self, EventLog},
    game::run_frames,
    lobby::Lobby,
    recording::recorder,
    reload::watch_for_edits,
    trace::trace_to,
};

/// `RUST_LOG` replaces it.
pub const LOG_FILTER: &str = "warn,parapet_net=info,wgpu=error,lightyear=off";

pub fn play(start: Start, lobby: Lobby, options: &Options) -> Result<(), Error> {
    let start = start.with_settings(&lobby.settings.stored);
    let headset = if options.flat {
        Err("--flat was given".into())
    } else {
        parapet_xr::probe().map_err(|why| why.to_string())
    };
    if let Err(why) = &headset {
        eprintln!("Playing with mouse and keyboard, because {why}.");
    }
    let mut app = open_view(&start, options, headset.as_ref().ok(), headset.is_err())?;
    match headset {
        Ok(_) => app.add_plugins(parapet_xr::plugin),
        Err(_) => app.add_plugins(parapet_flat::plugin),
    };
    if let Some(path) = &options.record {
        app.insert_resource(recorder(path, &start)?);
    }
    if let Some(folder) = &options.assets {
        watch_for_edits(&mut app, folder);
    }
    lobby.install(&mut app);
    // The wall clock gives the duration, unless the headset has a better one or --hz fixes it.
    app.add_plugins(run_frames).add_systems(First, time_frame.after(bevy::time::TimeSystems));
    let fixed = options.hz.map(|hz| 1.0 / f64::from(hz));
    let fix_duration =
        move |mut frame: ResMut<Frame>| frame.duration = fixed.unwrap_or(frame.duration);
    app.add_systems(RunFixedMainLoop, (fix_duration, wait_for_level).chain());
    run(app, start)
}

fn time_frame(time: Res<Time<Real>>, mut frame: ResMut<Frame>) {
    frame.duration = time.delta_secs_f64();
}

/// No time passes, and buttons stay as they were, so that nothing unseen is pressed or fired.
fn wait_for_level(loading: Res<Loading>, mut frame: ResMut<Frame>, mut before: Local<Controls>) {
    if !loading.is_on() {
        return before.clone_from(&frame.controls);
    }
    let Frame { duration, controls, .. } = &mut *frame;
    (*duration, controls.turn) = (0.0, before.turn);
    controls.held.retain(|action| *action == Action::Recentre);
    controls.held.extend(before.held.iter().filter(|action| **action != Action::Recentre));
    for side in Side::BOTH {
        controls.hands[side].trigger = before.hands[side].trigger;
    }
}

pub fn open_view(
    start: &Start,
    options: &Options,
    headset: Option<&Headset>,
    on_keyboard: bool,
) -> Result<App, Error> {
    // Faults in the data come first, since they are the ones that a player can put right.
    crate::check::load_everything(start)?;
    let (has_display, in_headset) = (has_display(), headset.is_some());
    if !has_display && !in_headset {
        return Err(Error::Other("there is no display to open a window on"));
    }
    // The engine panics where there is no GPU, or when the headset's runtime dies.
    panic::set_hook(Box::new(|fault| {
        eprintln!("parapet: {}", in_plain_words(fault.payload_as_str().unwrap_or_default()));
        if env::var_os("RUST_BACKTRACE").is_some() {
            eprintln!("{fault}\n{}", std::backtrace::Backtrace::capture());
        }
        process::exit(1);
    }));
    let mut app = App::new();
    serve_assets_from_memory(&mut app, &start.files);
    let is_minimal = options.graphics.unwrap_or(start.settings.graphics) == Graphics::Minimal;
    let has_window = has_display && (!in_headset || (start.settings.spectator && !is_minimal));
    app.add_plugins(engine(headset, has_window))
        .insert_resource(WinitSettings::continuous())
        .add_message::<Notice>()
        .add_plugins(ViewPlugin {
            graphics: options.graphics,
            is_patient: options.hz.is_some(),
            has_sound: true,
            in_headset,
            on_keyboard,
            debug_view: options.debug_view,
        });
    if let Some(path) = &options.trace {
        app.add_plugins(events::plugin)
            .add_systems(Last, |mut log: ResMut<EventLog>| drop(log.take()));
        trace_to(&mut app, path)?;
    }
    Ok(app)
}

pub fn has_display() -> bool {
    let is_set = |name| env::var_os(name).is_some_and(|value| !value.is_empty());
    !cfg!(target_os = "linux") || is_set("DISPLAY") || is_set("WAYLAND_DISPLAY")
}

fn in_plain_words(fault: &str) -> String {
    let known = [
        ("event loop", "the display does not answer, so no window can be opened"),
        ("find a GPU", "no GPU was found. Install a Vulkan driver for yours"),
        ("_LOST", "the OpenXR runtime has stopped. Your progress and settings are saved"),
    ];
    let cause = known.into_iter().find(|(sign, _)| fault.contains(sign));
    cause.map_or(format!("stopped: {fault}"), |(_, words)| words.into())
}

fn engine(headset: Option<&Headset>, has_window: bool) -> PluginGroupBuilder {
    let mut plugins = DefaultPlugins.set(LogPlugin { filter: LOG_FILTER.into(), ..default() });
    plugins = match headset {
        Some(headset) => parapet_xr::headset_plugins(plugins, headset),
        // It would put a frame between the mouse and the screen.
        None => plugins.disable::<PipelinedRenderingPlugin>(),
    };
    if !has_window {
        let no_window = WindowPlugin {
            primary_window: None,
            exit_condition: ExitCondition::DontExit,
            ..default()
        };
        // The headset paces the frames. The wait keeps the loop from spinning before it starts.
        return plugins
            .set(no_window)
            .disable::<WinitPlugin>()
            .add(ScheduleRunnerPlugin::run_loop(Duration::from_millis(2)));
    }
    // Waiting for the monitor would hold the headset back.
    let present_mode =
        if headset.is_some() { PresentMode::AutoNoVsync } else { PresentMode::AutoVsync };
    let window = Window { title: "Parapet".into(), present_mode, ..default() };
    plugins.set(WindowPlugin { primary_window: Some(window), ..default() })
}

pub fn run(mut app: App, start: Start) -> Result<(), Error> {
    start.install(&mut app)?;
    match app.run() {
        // Bevy gives 130 for Ctrl-C.
        AppExit::Error(code) if code.get() == 130 => Ok(()),
        AppExit::Success => Ok(()),
        AppExit::Error(_) => Err(Error::Other("the game has ended early")),
    }
}
