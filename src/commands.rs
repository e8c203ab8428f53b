//! Does what each command asks.

use parapet_autopilot::Routine;
use parapet_drive::{Autoplay, TrackingNoise};
use parapet_game::{Error, Game};
use parapet_lobby::HIDEOUT;
use parapet_net::Invite;
use parapet_profile::{CoopFile, Profile, ProgressFile, SettingsFile};
use parapet_session::Session;
use parapet_snapshot::trace_to;

use crate::{
    check,
    cli::{Cli, Command, Options},
    paths, replay,
    setup::{add_menu_and_files, join},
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
    let session = Session::new((&options.hosting).into());
    match command {
        Some(Command::Serve) => parapet_session::serve(options.start(HIDEOUT)?, &session.options),
        Some(Command::Drive { join, tracking_noise, autopilot }) => {
            drive(join.as_ref(), *tracking_noise, *autopilot, session, options)
        }
        Some(Command::Replay { file, headless: true }) => replay::print_end(file, options),
        Some(Command::Gym) if options.level.is_some() => {
            Err(Error::Other("gym measures in its own level, so it takes no --level"))
        }
        Some(Command::Gym) => parapet_gym::print_figures(|| options.start("gym"), options.hz),
        Some(Command::Check) => check::check(options),
        #[cfg(feature = "view")]
        _ => crate::view::run(command.as_ref(), session, options),
        #[cfg(not(feature = "view"))]
        _ => Err(Error::Other("this build has no view. Build with the default features to play")),
    }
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
        add_menu_and_files(app, &recorded, profile, session, options)?;
        Ok(options.trace.iter().try_for_each(|path| trace_to(app, path))?)
    })?;
    parapet_drive::drive(game, options.hz, noise, autoplay)
}
