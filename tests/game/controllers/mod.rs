//! From a controller's inputs to the game's controls.

mod layout;
mod names;
mod registry;

use parapet::{Game, Start};

fn game_with_controller_data() -> Game {
    let with_data = |app: &mut bevy::app::App| {
        app.add_plugins(parapet_xr::data);
        Ok(())
    };
    Game::new(Start::new("flat", None).unwrap(), with_data).unwrap()
}
