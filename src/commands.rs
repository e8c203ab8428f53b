//! Does what each command asks.

use parapet_autopilot::Routine;
use parapet_drive::{Autoplay, TrackingNoise};
use parapet_game::{Error, Game, Start};
use parapet_lobby::HIDEOUT;
use parapet_net::Invite;
use parapet_profile::{CoopFile, Profile, ProgressFile, SettingsFile};
use parapet_session::Session;
use parapet_snapshot::trace_to;
use parapet_storage::{folders, log};
use parapet_xr::{NoHeadset, Runtime};

use crate::{
    check,
    cli::{Cli, Command, Options},
    doctor, paths, play, replay,
};

pub fn run(Cli { command, options }: &Cli) -> Result<(), Error> {
    let is_solo = matches!(command, None | Some(Command::Drive { join: None, .. }));
    if options.record.is_some() && !is_solo {
        return Err(Error::Other("--record works in solo play only"));
    }
    let replayed = match command {
        Some(Command::Replay { file, .. }) => Some(file.as_path()),
        _ => None,
    };
    paths::refuse_clashes(options, replayed)?;
    paths::remove_leftovers(options);
    if matches!(command, None | Some(Command::Host | Command::Join { .. })) {
        log::open_file();
    }
    let mut session = Session::new((&options.hosting).into());
    match command {
        None => play::play(options.start(HIDEOUT)?, users_profile(options), session, options),
        Some(Command::Host) => {
            let mut profile = users_profile(options);
            let start = options.start(HIDEOUT)?.with_settings(&profile.settings.stored);
            let start = session.host_now(start, &profile.coop.identity())?;
            play::play(start, profile, session, options)
        }
        Some(Command::Join { invite }) => {
            let mut profile = users_profile(options);
            let start = join(&invite.join(" ").parse()?, &mut profile, options)?;
            play::play(start, profile, session, options)
        }
        Some(Command::Serve) => parapet_session::serve(options.start(HIDEOUT)?, &session.options),
        Some(Command::Drive { join, tracking_noise, autopilot }) => {
            drive(join.as_ref(), *tracking_noise, *autopilot, session, options)
        }
        Some(Command::Replay { file, headless: true }) => replay::print_end(file, options),
        Some(Command::Replay { file, .. }) => replay::watch(file, options),
        Some(Command::Doctor) => doctor::doctor(options),
        Some(Command::Gym) if options.level.is_some() => {
            Err(Error::Other("gym measures in its own level, so it takes no --level"))
        }
        Some(Command::Gym) => parapet_gym::print_figures(|| options.start("gym"), options.hz),
        Some(Command::ProbeRuntime) => match Runtime::connect(true) {
            Err(NoHeadset::Runtime) => Err(Error::Other("no OpenXR runtime answers")),
            _ => Ok(()),
        },
        Some(Command::Check) => check::check(options),
    }
}

fn users_profile(options: &Options) -> Profile {
    Profile::new(
        SettingsFile::kept_in(paths::settings(options)),
        ProgressFile::kept_in(paths::progress(options)),
        CoopFile::kept_in(
            folders::recent_games(),
            options.name.clone(),
            paths::player_key(options),
        ),
    )
}

fn join(invite: &Invite, profile: &mut Profile, options: &Options) -> Result<Start, Error> {
    let files = parapet_assets::load(options.assets.as_deref())?;
    parapet_session::join_now(invite, files, &profile.coop.identity())
}

fn drive(
    invite: Option<&Invite>,
    is_noisy: bool,
    routine: Option<Routine>,
    session: Session,
    options: &Options,
) -> Result<(), Error> {
    let mut profile = Profile::new(
        SettingsFile::kept_in(options.settings.clone()),
        ProgressFile::kept_in(options.progress.clone()),
        CoopFile::of_script(options.name.clone(), paths::player_key(options)),
    );
    let start = match invite {
        Some(invite) => join(invite, &mut profile, options)?,
        None => options.start("flat")?,
    };
    let noise = is_noisy.then(|| TrackingNoise::new(&start.files, options.seed)).transpose()?;
    let autoplay = routine.map(|it| Autoplay::new(it, &start.files, options.seed)).transpose()?;
    let start = start.with_settings(&profile.settings.stored);
    let recorded = start.to_record();
    let game = Game::new(start, |app| {
        play::add_menu_and_files(app, &recorded, profile, session, options)?;
        Ok(options.trace.iter().try_for_each(|path| trace_to(app, path))?)
    })?;
    parapet_drive::drive(game, options.hz, noise, autoplay)
}
