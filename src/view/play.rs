//! Plays with a view: in the headset, or in a window.

use std::{
    env, panic,
    process::{self, Command},
    time::Duration,
};

use bevy::{
    app::{PluginGroupBuilder, ScheduleRunnerPlugin, TerminalCtrlCHandlerPlugin},
    prelude::*,
    render::RenderPlugin,
    window::ExitCondition,
    winit::{WinitPlugin, WinitSettings},
};
use parapet_core::{
    frame::Frame,
    input::{Action, Controls},
    level::Loading,
    math::Side,
    notice::Notice,
};
use parapet_game::{Error, Start, run_frames};
use parapet_graphics::{GraphicsPlugin, ViewOptions, serve_assets_from_memory};
use parapet_profile::Profile;
use parapet_render::engine_plugins;
use parapet_session::{Session, on_stop_signal};
use parapet_snapshot::{events, trace_to};
use parapet_storage::log;
use parapet_xr::{Headset, HeadsetLink, NoHeadset};

use super::{device, display::has_display};
use crate::{cli::Options, fatal, setup::add_menu_and_files};

/// What the game is shown on.
pub enum Screen<'a> {
    /// A window, with nobody playing.
    Viewer,
    Flat,
    /// A headset, now or when one comes, and a window meanwhile.
    Either(Option<Result<&'a Headset, &'a NoHeadset>>),
}

pub fn play(
    start: Start,
    profile: Profile,
    session: Session,
    options: &Options,
) -> Result<(), Error> {
    let start = start.with_settings(&profile.settings.stored);
    let mut app;
    if options.flat {
        log::say("Playing with mouse and keyboard, because --flat was given.");
        app = open_view(&start, options, Screen::Flat)?;
    } else {
        let found = start.settings().use_headset.then(parapet_xr::probe);
        app = open_view(&start, options, Screen::Either(found.as_ref().map(Result::as_ref)))?;
        app.insert_resource(HeadsetLink::new(found, probe_command))
            .add_plugins((parapet_xr::plugin, device::plugin));
    }
    app.add_plugins(parapet_flat::plugin);
    add_menu_and_files(&mut app, &start.to_record(), profile, session, options)?;
    // The wall clock gives the duration, unless the headset has a better one or --hz fixes it.
    app.add_plugins(run_frames).add_systems(First, time_frame.after(bevy::time::TimeSystems));
    let fixed = options.hz.map(|hz| 1.0 / f64::from(hz));
    let fix_duration =
        move |mut frame: ResMut<Frame>| frame.duration = fixed.unwrap_or(frame.duration);
    app.add_systems(RunFixedMainLoop, (fix_duration, wait_for_level).chain());
    run(app, start)
}

fn probe_command() -> Command {
    let mut command = Command::new(env::current_exe().unwrap_or_default());
    command.arg("probe-runtime");
    command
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

pub fn open_view(start: &Start, options: &Options, screen: Screen) -> Result<App, Error> {
    // Faults in the data come first, since they are the ones that a player can put right.
    crate::check::load_everything(start)?;
    let found = if let Screen::Either(found) = screen { found } else { None };
    if !has_display() && !matches!(found, Some(Ok(_) | Err(NoHeadset::Headset))) {
        return Err(Error::Other("there is no display to open a window on"));
    }
    // The engine panics where there is no GPU or display.
    panic::set_hook(Box::new(|fault| {
        if env::var_os("RUST_BACKTRACE").is_some() {
            log::say(format_args!("{fault}\n{}", std::backtrace::Backtrace::capture()));
        }
        fatal::say(in_plain_words(fault.payload_as_str().unwrap_or_default()));
        process::exit(1);
    }));
    let headset = found.and_then(Result::ok);
    let renderer = match screen {
        Screen::Either(Some(Err(NoHeadset::Loader))) | Screen::Viewer | Screen::Flat => default(),
        Screen::Either(_) => parapet_xr::render_plugin(headset),
    };
    let view = ViewOptions {
        graphics: options.graphics,
        is_deterministic: options.hz.is_some(),
        in_headset: headset.is_some(),
        on_keyboard: headset.is_none() && !matches!(screen, Screen::Viewer),
        debug_view: options.debug_view,
    };
    let mut window = Window { title: "Parapet".into(), ..default() };
    view.fit_window(&start.settings(), &mut window);
    let mut app = App::new();
    serve_assets_from_memory(&mut app, &start.files);
    app.add_plugins(engine(renderer, has_display().then_some(window)))
        .insert_resource(WinitSettings::continuous())
        .add_message::<Notice>()
        .add_plugins((GraphicsPlugin(view), parapet_ui::plugin, parapet_audio::plugin));
    if let Some(path) = &options.trace {
        app.add_plugins(events::plugin).add_systems(Last, events::drop_events);
        trace_to(&mut app, path)?;
    }
    Ok(app)
}

fn in_plain_words(fault: &str) -> String {
    let known = [
        ("event loop", "the display does not answer, so no window can be opened"),
        ("find a GPU", "no GPU was found. Install a Vulkan driver for yours"),
    ];
    let cause = known.into_iter().find(|(sign, _)| fault.contains(sign));
    cause.map_or(format!("stopped: {fault}"), |(_, words)| words.into())
}

fn engine(renderer: RenderPlugin, window: Option<Window>) -> PluginGroupBuilder {
    let plugins =
        engine_plugins(renderer).set(log::plugin()).disable::<TerminalCtrlCHandlerPlugin>();
    if window.is_some() {
        return plugins.set(WindowPlugin { primary_window: window, ..default() });
    }
    let no_window =
        WindowPlugin { primary_window: None, exit_condition: ExitCondition::DontExit, ..default() };
    // The headset paces the frames. The wait keeps the loop from spinning while there is none.
    let runner = ScheduleRunnerPlugin::run_loop(Duration::from_millis(2));
    plugins.set(no_window).disable::<WinitPlugin>().add(runner)
}

pub fn run(mut app: App, start: Start) -> Result<(), Error> {
    on_stop_signal(TerminalCtrlCHandlerPlugin::gracefully_exit)?;
    app.add_systems(Update, TerminalCtrlCHandlerPlugin::exit_on_flag);
    start.install(&mut app)?;
    match app.run() {
        // Bevy gives 130 for Ctrl-C.
        AppExit::Error(code) if code.get() == 130 => Ok(()),
        AppExit::Success => Ok(()),
        AppExit::Error(_) => Err(Error::Other("the game has ended early")),
    }
}
