//! What a person's game and a script's are both set up with.

use bevy::prelude::*;
use parapet_assets::watch_for_edits;
use parapet_game::{Error, Start};
use parapet_net::Invite;
use parapet_profile::Profile;
use parapet_replay::{Recorded, Recorder};
use parapet_session::Session;

use crate::cli::Options;

pub fn add_menu_and_files(
    app: &mut App,
    start: &Recorded,
    profile: Profile,
    session: Session,
    options: &Options,
) -> Result<(), Error> {
    if let Some(path) = &options.record {
        app.insert_resource(Recorder::new(path, start)?);
    }
    if let Some(folder) = &options.assets {
        watch_for_edits(app, folder);
    }
    parapet_lobby::install(app, profile, session);
    Ok(())
}

pub fn join(invite: &Invite, profile: &mut Profile, options: &Options) -> Result<Start, Error> {
    let files = parapet_assets::load(options.assets.as_deref())?;
    parapet_session::join_now(invite, files, &profile.coop.identity())
}
