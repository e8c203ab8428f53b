//! The commands that need a window, a headset or a sound device.

mod device;
mod display;
mod doctor;
mod play;
mod watch;

use parapet_game::Error;
use parapet_lobby::HIDEOUT;
use parapet_profile::{CoopFile, Profile, ProgressFile, SettingsFile};
use parapet_session::Session;
use parapet_storage::{folders, log};
use parapet_xr::{NoHeadset, Runtime};

use crate::{
    cli::{Command, Options},
    paths,
    setup::join,
};

pub fn run(
    command: Option<&Command>,
    mut session: Session,
    options: &Options,
) -> Result<(), Error> {
    match command {
        Some(Command::Replay { file, .. }) => watch::watch(file, options),
        Some(Command::Doctor) => doctor::doctor(options),
        Some(Command::ProbeRuntime) => match Runtime::connect(true) {
            Err(NoHeadset::Runtime) => Err(Error::Other("no OpenXR runtime answers")),
            _ => Ok(()),
        },
        _ => {
            log::open_file();
            let mut profile = users_profile(options);
            let start = match command {
                Some(Command::Host) => {
                    let start = options.start(HIDEOUT)?.with_settings(&profile.settings.stored);
                    session.host_now(start, &profile.coop.identity())?
                }
                Some(Command::Join { invite }) => {
                    join(&invite.join(" ").parse()?, &mut profile, options)?
                }
                _ => options.start(HIDEOUT)?,
            };
            play::play(start, profile, session, options)
        }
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
