//! An OpenXR API layer that makes Monado stand in for other runtimes. `rig/layer.py` works it.
//!
//! This file is the loader's side. Nearly every OpenXR call takes at most six handles, pointers and
//! integers, so one signature can pass them on.

#![expect(unsafe_code, reason = "a layer is called through C's ABI")]

mod controller;
mod display;
mod orders;
mod stand_in;

use std::{
    ffi::{CStr, c_char},
    mem::transmute,
    sync::{Mutex, OnceLock},
};

use openxr_sys as xr;

type Arguments = [usize; 6];
type AnyCall = unsafe extern "system" fn(usize, usize, usize, usize, usize, usize) -> xr::Result;

/// The name and the next layer's function behind each thunk that has been handed out.
static CALLS: Mutex<Vec<(String, AnyCall)>> = Mutex::new(Vec::new());
static NEXT_LOOKUP: Mutex<Option<xr::pfn::GetInstanceProcAddr>> = Mutex::new(None);

unsafe extern "system" fn thunk<const ROW: usize, const COLUMN: usize>(
    a: usize,
    b: usize,
    c: usize,
    d: usize,
    e: usize,
    f: usize,
) -> xr::Result {
    let (name, next) = CALLS.lock().unwrap()[ROW * 12 + COLUMN].clone();
    // SAFETY: the arguments are those of the call of that name.
    let pass_on = |[a, b, c, d, e, f]: Arguments| unsafe { next(a, b, c, d, e, f) };
    unsafe { stand_in::call(&name, [a, b, c, d, e, f], &pass_on) }
}

fn thunks() -> &'static [AnyCall] {
    static THUNKS: OnceLock<Vec<AnyCall>> = OnceLock::new();
    macro_rules! table {
        ($($row:literal)*) => { [$(table!($row: 0 1 2 3 4 5 6 7 8 9 10 11)),*].concat() };
        ($row:literal: $($column:literal)*) => { [$(thunk::<$row, $column> as AnyCall),*] };
    }
    THUNKS.get_or_init(|| table!(0 1 2 3 4 5 6 7 8 9 10 11))
}

/// The next layer's function of that name, as type `F`.
unsafe fn next_function<F: Copy>(instance: xr::Instance, name: &CStr) -> F {
    let (lookup, mut found) = (NEXT_LOOKUP.lock().unwrap().unwrap(), None);
    unsafe {
        lookup(instance, name.as_ptr(), &mut found);
        std::mem::transmute_copy(&found.unwrap())
    }
}

unsafe extern "system" fn look_up(
    instance: xr::Instance,
    name: *const c_char,
    function: *mut Option<xr::pfn::VoidFunction>,
) -> xr::Result {
    let lookup = NEXT_LOOKUP.lock().unwrap().unwrap();
    // SAFETY: the loader passes a string, and somewhere to put a function.
    unsafe {
        let result = lookup(instance, name, function);
        let name = CStr::from_ptr(name).to_string_lossy().into_owned();
        if name == "xrRequestDisplayRefreshRateFB" {
            let own: xr::pfn::RequestDisplayRefreshRateFB = display::request_rate;
            *function =
                Some(transmute::<xr::pfn::RequestDisplayRefreshRateFB, xr::pfn::VoidFunction>(own));
        } else if let Some(next) = (*function).filter(|_| result == xr::Result::SUCCESS) {
            let mut calls = CALLS.lock().unwrap();
            let slot = calls.iter().position(|call| call.0 == name).unwrap_or(calls.len());
            let call = (name, transmute::<xr::pfn::VoidFunction, AnyCall>(next));
            match calls.get_mut(slot) {
                Some(known) => *known = call,
                None => calls.push(call),
            }
            *function = Some(transmute::<AnyCall, xr::pfn::VoidFunction>(thunks()[slot]));
        }
        result
    }
}

unsafe extern "system" fn create_instance(
    info: *const xr::InstanceCreateInfo,
    layers: *const xr::ApiLayerCreateInfo,
    instance: *mut xr::Instance,
) -> xr::Result {
    if let Some(failure) = orders::read().failure_of("xrCreateInstance") {
        return failure;
    }
    // SAFETY: the loader passes a chain in which this layer is the first.
    unsafe {
        let next = *(*layers).next_info;
        *NEXT_LOOKUP.lock().unwrap() = next.next_get_instance_proc_addr;
        let rest = xr::ApiLayerCreateInfo { next_info: next.next, ..*layers };
        let result = next.next_create_api_layer_instance.unwrap()(info, &rest, instance);
        stand_in::begin(*instance);
        result
    }
}

/// # Safety
/// Only the OpenXR loader may call it.
#[unsafe(no_mangle)]
pub unsafe extern "system" fn xrNegotiateLoaderApiLayerInterface(
    loader: &xr::NegotiateLoaderInfo,
    _name: *const c_char,
    request: &mut xr::NegotiateApiLayerRequest,
) -> xr::Result {
    request.layer_interface_version = 1;
    request.layer_api_version = loader.min_api_version;
    request.get_instance_proc_addr = Some(look_up);
    request.create_api_layer_instance = Some(create_instance);
    xr::Result::SUCCESS
}
