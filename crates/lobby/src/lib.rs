//! The menu's pages: contracts, settings, and hosting, joining and leaving a game.

mod choices;
mod clipboard;
mod contracts;
mod keyboard;
mod news;
mod page;
mod pages;
mod state;

use bevy::prelude::*;
use parapet_profile::{Profile, ProfileSystems};
use parapet_session::{Session, SessionSystems};

pub use state::HIDEOUT;

/// Adds the menu, with the files that it saves to and the games that it hosts and joins.
pub fn install(app: &mut App, profile: Profile, session: Session) {
    // A press is read before the page that it was made on is replaced.
    let choose = (keyboard::close_on_escape, keyboard::take_key, choices::apply_presses).chain();
    let show = (news::report_clip, news::follow_session, news::follow_results, pages::show).chain();
    app.insert_resource(profile)
        .insert_resource(session)
        .init_resource::<state::Lobby>()
        .add_plugins((parapet_session::plugin, parapet_profile::plugin))
        .add_systems(Startup, news::begin_first_run)
        .configure_sets(PostUpdate, SessionSystems.before(ProfileSystems))
        .add_systems(PostUpdate, (choose.before(SessionSystems), show.after(ProfileSystems)));
}
