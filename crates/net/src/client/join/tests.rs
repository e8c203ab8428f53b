//! What a host can learn of a newcomer, and put on their screen.

use super::*;

fn named(paths: &[&str]) -> String {
    let Err(JoinError::OtherRules(named)) = refuse_differences(paths) else { panic!("let in") };
    named
}

#[test]
fn a_hosts_file_names_are_shown_few_short_and_plain() {
    assert_eq!(named(&["a"; 9]), "a, a, a, a, a, a, and 3 more");
    assert_eq!(named(&[&"a".repeat(61)]), "a".repeat(60));
    assert_eq!(named(&["\u{1b}[2Ja\n"]), "[2Ja");
}

#[test]
fn a_player_has_another_key_in_each_game() {
    let me = Identity { secret: Some([7; 32]), ..Default::default() };
    assert_eq!(me.key_for([1; 32]), me.key_for([1; 32]));
    assert_ne!(me.key_for([1; 32]), me.key_for([2; 32]));
}
