//! Marks the trees of transforms that have changed, without leaving the game's thread.

use bevy::{
    ecs::schedule::ScheduleCleanupPolicy,
    prelude::*,
    transform::systems::{mark_dirty_trees, propagate_parent_transforms},
};

pub fn plugin(app: &mut App) {
    app.remove_systems_in_set(
        PostUpdate,
        mark_dirty_trees,
        ScheduleCleanupPolicy::RemoveSystemsOnly,
    )
    .expect("the transform plugin has added it");
    let mark = mark_changed_trees.in_set(TransformSystems::Propagate);
    app.add_systems(PostUpdate, mark.before(propagate_parent_transforms));
}

/// Takes the place of Bevy's, which hands every moved entity to other threads through channels.
fn mark_changed_trees(
    moved: Query<Entity, Or<(Changed<Transform>, Changed<ChildOf>, Added<GlobalTransform>)>>,
    mut orphans: RemovedComponents<ChildOf>,
    mut nodes: Query<(&mut TransformTreeChanged, Option<&ChildOf>)>,
) {
    for entity in moved.iter().chain(orphans.read()) {
        let mut next = Some(entity);
        while let Some((mut tree, parent)) = next.and_then(|it| nodes.get_mut(it).ok()) {
            // One that is new counts as changed, though its ancestors have not been marked.
            let is_marked = tree.is_changed() && !tree.is_added();
            tree.set_changed();
            next = parent.map(ChildOf::parent).filter(|_| !is_marked);
        }
    }
}
