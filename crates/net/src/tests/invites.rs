//! Pasted text that is not taken for an invite.

use crate::invite::{Invite, InviteError};

fn invite_to(addresses: usize) -> String {
    Invite { addresses: vec![([127, 0, 0, 1], 1).into(); addresses], secret: [7; 16] }.to_string()
}

#[test]
fn an_invite_has_from_one_to_four_addresses() {
    let is_read = [0, 1, 4, 5].map(|count| invite_to(count).parse::<Invite>().is_ok());
    assert_eq!(is_read, [false, true, true, false]);
}

#[test]
fn a_mistyped_secret_is_told_from_another_games() {
    let mut text = invite_to(1);
    let nth = text.len() - 10;
    text.replace_range(nth..=nth, if &text[nth..=nth] == "a" { "b" } else { "a" });
    assert!(matches!(text.parse::<Invite>(), Err(InviteError::Damaged)));
}

#[test]
fn an_invite_is_sought_only_in_the_first_200_words() {
    let is_found = |words| ("a ".repeat(words) + &invite_to(1)).parse::<Invite>().is_ok();
    assert_eq!([199, 200].map(is_found), [true, false]);
}
