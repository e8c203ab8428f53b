//! What the layer does to each call.

use std::{ptr, slice, sync::Mutex};

use openxr_sys::{self as xr, Handle};
use serde_json::json;

use crate::{
    Arguments,
    controller::{INDEX, Paths, aim_in_grip, on_index},
    display, next_function,
    orders::{self, Orders},
};

type PassOn<'a> = &'a dyn Fn(Arguments) -> xr::Result;

static STATE: Mutex<Option<State>> = Mutex::new(None);

struct State {
    paths: Paths,
    session: xr::Session,
    /// Each action's space, and how it was made.
    spaces: Vec<(xr::Space, xr::Action, xr::Path)>,
    /// What is located in place of each space of an aim pose.
    aims: Vec<(xr::Space, xr::Space)>,
    /// What the runtime last said, and what the game was last told.
    has_focus: bool,
    was_given_focus: bool,
    recentres: u32,
    hidden: Vec<[f32; 2]>,
}

pub fn begin(instance: xr::Instance) {
    *STATE.lock().unwrap() = Some(State {
        paths: Paths(instance),
        session: xr::Session::NULL,
        spaces: Vec::new(),
        aims: Vec::new(),
        has_focus: false,
        was_given_focus: false,
        recentres: orders::read().recentres,
        hidden: orders::read().hidden,
    });
}

/// # Safety
/// The arguments must be those of the OpenXR call of that name.
pub unsafe fn call(name: &str, mut arguments: Arguments, pass_on: PassOn) -> xr::Result {
    let orders = orders::read();
    if let Some(failure) = orders.failure_of(name) {
        return failure;
    }
    // SAFETY: the caller has vouched for the arguments.
    if let Some(result) = unsafe { display::answer(name, arguments, &orders) } {
        return result;
    }
    let mut state = STATE.lock().unwrap();
    let state = state.as_mut().unwrap();
    let [first, second, third, fourth, ..] = arguments;
    if name == "xrLocateSpace"
        && let Some((_, aim)) = state.aims.iter().find(|it| it.0.into_raw() == first as u64)
    {
        arguments[0] = aim.into_raw() as usize;
    }
    let result = pass_on(arguments);
    // SAFETY: each argument is cast to its type in the specification.
    unsafe {
        match name {
            "xrPollEvent" => return state.edit_event(second as _, result, &orders),
            _ if result.into_raw() < 0 => {}
            "xrCreateSession" => state.session = *(third as *const xr::Session),
            "xrCreateActionSpace" => {
                let info = *(second as *const xr::ActionSpaceCreateInfo);
                state.spaces.push((*(third as *const xr::Space), info.action, info.subaction_path));
            }
            "xrSuggestInteractionProfileBindings" => state.rebind(*(second as *const _), &orders),
            "xrGetCurrentInteractionProfile" => {
                let profile =
                    &mut (*(third as *mut xr::InteractionProfileState)).interaction_profile;
                if *profile != xr::Path::NULL {
                    *profile = state.paths.path(&orders.profile);
                }
            }
            "xrApplyHapticFeedback" => {
                let hand = (*(second as *const xr::HapticActionInfo)).subaction_path;
                let pulse = *(third as *const xr::HapticVibration);
                orders::record(
                    "haptics",
                    &json!({
                        "hand": state.paths.text(hand).rsplit('/').next(),
                        "strength": pulse.amplitude,
                        "seconds": pulse.duration.as_nanos() as f64 / 1e9,
                    }),
                );
            }
            // Behind a dashboard, the controllers are not the game's.
            _ if orders.is_focused => {}
            "xrSyncActions" => return xr::Result::SESSION_NOT_FOCUSED,
            "xrGetActionStateBoolean" => {
                (*(third as *mut xr::ActionStateBoolean)).is_active = xr::FALSE
            }
            "xrGetActionStateFloat" => {
                (*(third as *mut xr::ActionStateFloat)).is_active = xr::FALSE
            }
            "xrGetActionStateVector2f" => {
                (*(third as *mut xr::ActionStateVector2f)).is_active = xr::FALSE
            }
            "xrLocateSpace" if state.spaces.iter().any(|it| it.0.into_raw() == first as u64) => {
                (*(fourth as *mut xr::SpaceLocation)).location_flags =
                    xr::SpaceLocationFlags::EMPTY;
            }
            _ => {}
        }
    }
    result
}

/// The bindings for the presented profile, put on Index inputs.
static REBOUND: Mutex<Vec<xr::ActionSuggestedBinding>> = Mutex::new(Vec::new());

impl State {
    /// Monado has just checked the bindings. A later suggestion replaces an earlier one, so Index
    /// is given the presented profile's after every call.
    unsafe fn rebind(&mut self, given: xr::InteractionProfileSuggestedBinding, orders: &Orders) {
        let (paths, mut rebound) = (self.paths, REBOUND.lock().unwrap());
        if paths.text(given.interaction_profile) == orders.profile {
            let count = given.count_suggested_bindings as usize;
            rebound.clear();
            for binding in unsafe { slice::from_raw_parts(given.suggested_bindings, count) } {
                let input = paths.text(binding.binding);
                if input.ends_with("/aim/pose") {
                    self.make_aims(binding.action, orders.aim_pitch);
                }
                let path = on_index(&orders.profile, &input).map(|it| paths.path(&it));
                rebound.extend(
                    path.map(|path| xr::ActionSuggestedBinding { binding: path, ..*binding }),
                );
            }
        }
        if !self.aims.is_empty() {
            let for_index = xr::InteractionProfileSuggestedBinding {
                interaction_profile: paths.path(INDEX),
                count_suggested_bindings: rebound.len() as u32,
                suggested_bindings: rebound.as_ptr(),
                ..given
            };
            let suggest: xr::pfn::SuggestInteractionProfileBindings =
                unsafe { next_function(paths.0, c"xrSuggestInteractionProfileBindings") };
            assert_eq!(unsafe { suggest(paths.0, &for_index) }, xr::Result::SUCCESS);
        }
    }

    /// The action is bound to the grip pose, so its spaces need an offset.
    fn make_aims(&mut self, aim: xr::Action, pitch: f32) {
        for &(space, action, subaction_path) in self.spaces.iter().filter(|it| it.1 == aim) {
            let info = xr::ActionSpaceCreateInfo {
                ty: xr::ActionSpaceCreateInfo::TYPE,
                next: ptr::null(),
                action,
                subaction_path,
                pose_in_action_space: aim_in_grip(pitch),
            };
            let mut offset = xr::Space::NULL;
            // SAFETY: that is the function's type, and the session is live.
            unsafe {
                let create: xr::pfn::CreateActionSpace =
                    next_function(self.paths.0, c"xrCreateActionSpace");
                create(self.session, &info, &mut offset);
            }
            self.aims.push((space, offset));
        }
    }

    /// Adds the events that have been ordered, once the runtime has no more of its own.
    unsafe fn edit_event(
        &mut self,
        event: *mut xr::EventDataBuffer,
        result: xr::Result,
        orders: &Orders,
    ) -> xr::Result {
        let (session, next, long_ago) = (self.session, ptr::null(), xr::Time::from_nanos(1));
        let change = event.cast::<xr::EventDataSessionStateChanged>();
        unsafe {
            if result != xr::Result::EVENT_UNAVAILABLE {
                if (*event).ty == xr::EventDataSessionStateChanged::TYPE {
                    self.has_focus = (*change).state == xr::SessionState::FOCUSED;
                    self.was_given_focus = self.has_focus && orders.is_focused;
                    if self.has_focus && !orders.is_focused {
                        (*change).state = xr::SessionState::VISIBLE;
                    }
                }
                return result;
            } else if self.has_focus && self.was_given_focus != orders.is_focused {
                self.was_given_focus = orders.is_focused;
                let state = match orders.is_focused {
                    true => xr::SessionState::FOCUSED,
                    false => xr::SessionState::VISIBLE,
                };
                let ty = xr::EventDataSessionStateChanged::TYPE;
                change.write(xr::EventDataSessionStateChanged {
                    ty,
                    next,
                    session,
                    state,
                    time: long_ago,
                });
            } else if std::mem::replace(&mut self.recentres, orders.recentres) < orders.recentres {
                event.cast::<xr::EventDataReferenceSpaceChangePending>().write(
                    xr::EventDataReferenceSpaceChangePending {
                        ty: xr::EventDataReferenceSpaceChangePending::TYPE,
                        next,
                        session,
                        reference_space_type: xr::ReferenceSpaceType::STAGE,
                        change_time: long_ago,
                        pose_valid: xr::FALSE,
                        pose_in_previous_space: xr::Posef::IDENTITY,
                    },
                );
            } else if std::mem::replace(&mut self.hidden, orders.hidden.clone()) != orders.hidden {
                event.cast::<xr::EventDataVisibilityMaskChangedKHR>().write(
                    xr::EventDataVisibilityMaskChangedKHR {
                        ty: xr::EventDataVisibilityMaskChangedKHR::TYPE,
                        next,
                        session,
                        view_configuration_type: xr::ViewConfigurationType::PRIMARY_STEREO,
                        view_index: 0,
                    },
                );
            } else {
                return result;
            }
        }
        xr::Result::SUCCESS
    }
}
