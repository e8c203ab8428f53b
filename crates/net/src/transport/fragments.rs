//! lightyear allocates whatever size the first fragment of a message claims. The game sends
//! nothing that needs fragments, so this runs before lightyear, on what has been decrypted.

use bevy::prelude::*;
use lightyear::prelude::*;

/// lightyear's packets of whole messages, and of acknowledgements.
const UNFRAGMENTED: [u8; 2] = [0, 4];

pub fn refuse_all(mut links: Query<&mut Link>) {
    let is_whole = |packet: &[u8]| packet.first().is_some_and(|kind| UNFRAGMENTED.contains(kind));
    for mut link in &mut links {
        for _ in 0..link.recv.len() {
            if let Some(packet) = link.recv.pop().filter(|packet| is_whole(packet)) {
                link.recv.push_raw(packet);
            }
        }
    }
}
