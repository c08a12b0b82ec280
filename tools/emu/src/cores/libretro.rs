//! A libretro core, loaded at run time.
#![allow(unsafe_code)]

use std::cell::{Cell, UnsafeCell};
use std::ffi::{CStr, c_char, c_int, c_uint, c_void};
use std::path::Path;
use std::ptr::{null, null_mut};

use libloading::Library;
use tempfile::TempDir;

use super::resample::Resampler;
use crate::Screen;

const SET_PIXEL_FORMAT: c_uint = 10;
const GET_VARIABLE: c_uint = 15;
const GET_VARIABLE_UPDATE: c_uint = 17;
const GET_LOG_INTERFACE: c_uint = 27;
const SET_SYSTEM_AV_INFO: c_uint = 32;
const SET_MEMORY_MAPS: c_uint = 36 | 0x10000;
const RGB565: c_uint = 2;
const SAVE_RAM: c_uint = 0;

#[repr(C)]
struct GameInfo {
    path: *const c_char,
    data: *const u8,
    size: usize,
    meta: *const c_char,
}

#[repr(C)]
#[derive(Default)]
struct AvInfo {
    sizes: [c_uint; 4],
    aspect_ratio: f32,
    frame_rate: f64,
    sample_rate: f64,
}

#[repr(C)]
struct Variable {
    key: *const c_char,
    value: *const c_char,
}

#[repr(C)]
#[derive(Clone, Copy)]
struct MemoryDescriptor {
    flags: u64,
    pointer: *mut u8,
    offset: usize,
    start: usize,
    select: usize,
    disconnect: usize,
    length: usize,
    address_space: *const c_char,
}

#[repr(C)]
struct MemoryMap {
    descriptors: *const MemoryDescriptor,
    count: c_uint,
}

/// mGBA's `mLogger`, followed by the one that it replaces.
#[repr(C)]
struct Logger {
    log: unsafe extern "C" fn(*mut Logger, c_int, c_uint, *const c_char, *mut c_void),
    filter: *mut c_void,
    replaced: *mut Logger,
}

/// What the core's callbacks read and write.
#[derive(Default)]
pub struct Frontend {
    options: Vec<(&'static CStr, &'static CStr)>,
    has_new_options: bool,
    maps: Vec<MemoryDescriptor>,
    /// A bit for each of libretro's joypad buttons.
    pub joypad: u16,
    /// RGB565.
    pub picture: Vec<u16>,
    pub audio: Option<Resampler>,
    /// As the core last stated it. It differs between releases of mGBA.
    sample_rate: f64,
    /// Warnings and errors since this was last emptied.
    pub log: Vec<String>,
}

thread_local! {
    /// libretro's callbacks carry no user data, so they find the frontend of the call in progress here.
    static CURRENT: Cell<*mut Frontend> = const { Cell::new(null_mut()) };
}

/// SAFETY, for every block in this file: the signatures and structs are those of `libretro.h`, version 1,
/// and the core calls back only from inside `call!`, on the same thread.
pub struct Libretro {
    library: Library,
    frontend: Box<UnsafeCell<Frontend>>,
    logger: Box<Logger>,
    has_game: bool,
    /// Dropped after the library that was loaded from it.
    _folder: TempDir,
}

// SAFETY: each instance has its own copy of the library, and so its own globals.
unsafe impl Send for Libretro {}

macro_rules! call {
    ($core:expr, $name:literal ($($argument:expr => $type:ty),*) $(-> $result:ty)?) => {{
        CURRENT.set($core.frontend.get());
        unsafe {
            let function = $core.library.get::<unsafe extern "C" fn($($type),*) $(-> $result)?>($name.as_bytes());
            function.expect(concat!("every libretro core has ", $name))($($argument),*)
        }
    }};
}

impl Libretro {
    pub fn open(path: &Path, options: Vec<(&'static CStr, &'static CStr)>) -> Result<Self, String> {
        // A core keeps its console in globals, and a process loads one path only once.
        let folder = tempfile::tempdir().map_err(|error| error.to_string())?;
        let copy = folder.path().join(libloading::library_filename("core"));
        std::fs::copy(path, &copy).map_err(|error| error.to_string())?;
        let library = unsafe { Library::new(&copy) }
            .map_err(|error| error.to_string().replace(&format!("{}: ", copy.display()), ""))?;
        let describe =
            unsafe { library.get::<unsafe extern "C" fn(*mut [*const c_char; 4])>(b"retro_get_system_info") };
        let mut info = [null(); 4];
        unsafe { describe.map_err(|_| "it is not a libretro core")?(&mut info) };
        if info[0].is_null() || unsafe { CStr::from_ptr(info[0]) } != c"mGBA" {
            return Err("it is the core of another emulator".to_owned());
        }
        let frontend = Box::new(UnsafeCell::new(Frontend { options, ..Frontend::default() }));
        let logger = Box::new(Logger { log: on_game_error, filter: null_mut(), replaced: null_mut() });
        let mut core = Self { library, frontend, logger, has_game: false, _folder: folder };
        call!(core, "retro_set_environment"(on_environment as _ => *const c_void));
        call!(core, "retro_set_video_refresh"(on_picture as _ => *const c_void));
        call!(core, "retro_set_audio_sample_batch"(on_audio as _ => *const c_void));
        call!(core, "retro_set_input_poll"(on_poll as _ => *const c_void));
        call!(core, "retro_set_input_state"(on_input as _ => *const c_void));
        call!(core, "retro_init"());
        core.hear_game_errors();
        Ok(core)
    }

    /// libretro's log drops mGBA's `GAME_ERROR` level, or mixes it with debugging output. Builds that
    /// export mGBA's own logging calls, as Debian's does, let a logger in front raise it to a warning.
    fn hear_game_errors(&mut self) {
        unsafe {
            let get = self.library.get::<unsafe extern "C" fn() -> *mut Logger>(b"mLogGetContext");
            let set = self.library.get::<unsafe extern "C" fn(*mut Logger)>(b"mLogSetDefaultLogger");
            if let (Ok(get), Ok(set)) = (get, set)
                && !get().is_null()
            {
                self.logger.replaced = get();
                set(&raw mut *self.logger);
            }
        }
    }

    pub fn load_game(&mut self, rom: &[u8]) -> bool {
        let game = GameInfo { path: null(), data: rom.as_ptr(), size: rom.len(), meta: null() };
        self.has_game = call!(self, "retro_load_game"(&game => *const GameInfo) -> bool);
        if self.has_game {
            let mut info = AvInfo::default();
            call!(self, "retro_get_system_av_info"(&mut info => *mut AvInfo));
            self.frontend_mut().sample_rate = info.sample_rate;
        }
        self.has_game
    }

    pub fn frontend(&self) -> &Frontend {
        unsafe { &*self.frontend.get() }
    }

    pub fn frontend_mut(&mut self) -> &mut Frontend {
        self.frontend.get_mut()
    }

    /// The core takes it up with its next frame.
    pub fn set_option(&mut self, key: &'static CStr, value: &'static CStr) {
        let frontend = self.frontend_mut();
        frontend.options.retain(|option| option.0 != key);
        frontend.options.push((key, value));
        frontend.has_new_options = true;
    }

    pub fn run(&mut self) {
        call!(self, "retro_run"());
    }

    pub fn serialize(&self) -> Vec<u8> {
        let mut state = vec![0; call!(self, "retro_serialize_size"() -> usize)];
        call!(self, "retro_serialize"(state.as_mut_ptr() => *mut u8, state.len() => usize) -> bool);
        state
    }

    pub fn unserialize(&mut self, state: &[u8]) -> bool {
        call!(self, "retro_unserialize"(state.as_ptr() => *const u8, state.len() => usize) -> bool)
    }

    /// `length` bytes from where the core maps `start`, or all that it maps there. mGBA maps only the
    /// first banks of a memory but keeps the others right behind them.
    fn span(&self, start: usize, length: Option<usize>) -> *mut [u8] {
        let (pointer, length) = match self.frontend().maps.iter().find(|map| map.start == start) {
            _ if start == 0xA000 => (
                call!(self, "retro_get_memory_data"(SAVE_RAM => c_uint) -> *mut u8),
                call!(self, "retro_get_memory_size"(SAVE_RAM => c_uint) -> usize),
            ),
            Some(map) => (map.pointer.wrapping_add(map.offset), length.unwrap_or(map.length)),
            None => (null_mut(), 0),
        };
        if pointer.is_null() { &mut [] } else { std::ptr::slice_from_raw_parts_mut(pointer, length) }
    }

    pub fn memory(&self, start: usize, length: Option<usize>) -> &[u8] {
        unsafe { &*self.span(start, length) }
    }

    pub fn memory_mut(&mut self, start: usize, length: Option<usize>) -> &mut [u8] {
        unsafe { &mut *self.span(start, length) }
    }
}

impl Drop for Libretro {
    fn drop(&mut self) {
        if self.has_game {
            call!(self, "retro_unload_game"());
        }
        call!(self, "retro_deinit"());
    }
}

unsafe extern "C" fn on_environment(command: c_uint, data: *mut c_void) -> bool {
    unsafe {
        match command {
            SET_PIXEL_FORMAT => return *data.cast::<c_uint>() == RGB565,
            GET_LOG_INTERFACE => *data.cast::<*const c_void>() = on_log as _,
            GET_VARIABLE => {
                let variable = &mut *data.cast::<Variable>();
                let options = &(*CURRENT.get()).options;
                let Some((_, value)) = options.iter().find(|(key, _)| *key == CStr::from_ptr(variable.key))
                else {
                    return false;
                };
                variable.value = value.as_ptr();
            }
            GET_VARIABLE_UPDATE => *data.cast() = std::mem::take(&mut (*CURRENT.get()).has_new_options),
            SET_SYSTEM_AV_INFO => (*CURRENT.get()).sample_rate = (*data.cast::<AvInfo>()).sample_rate,
            SET_MEMORY_MAPS => {
                let map = &*data.cast::<MemoryMap>();
                (*CURRENT.get()).maps =
                    std::slice::from_raw_parts(map.descriptors, map.count as usize).to_vec();
            }
            _ => return false,
        }
    }
    true
}

unsafe extern "C" fn on_game_error(
    logger: *mut Logger,
    category: c_int,
    level: c_uint,
    format: *const c_char,
    arguments: *mut c_void,
) {
    const WARNING: c_uint = 0x04;
    const GAME_ERROR: c_uint = 0x40;
    if level <= WARNING || level == GAME_ERROR {
        unsafe { ((*(*logger).replaced).log)((*logger).replaced, category, WARNING, format, arguments) }
    }
}

/// The real callback is variadic, which stable Rust cannot define. mGBA always passes two strings, and
/// those arrive as ordinary arguments do, except on Apple's ARM, where they follow the eight registers.
unsafe extern "C" fn on_log(
    level: c_uint,
    format: *const c_char,
    #[cfg(all(target_vendor = "apple", target_arch = "aarch64"))] _: u128,
    #[cfg(all(target_vendor = "apple", target_arch = "aarch64"))] _: u128,
    #[cfg(all(target_vendor = "apple", target_arch = "aarch64"))] _: u128,
    category: *const c_char,
    message: *const c_char,
) {
    const WARNING: c_uint = 2;
    const MOST_KEPT: usize = 64;
    unsafe {
        let log = &mut (*CURRENT.get()).log;
        if level >= WARNING
            && log.len() < MOST_KEPT
            && CStr::from_ptr(format) == c"%s: %s\n"
            && !category.is_null()
        {
            let [category, message] = [category, message].map(|text| CStr::from_ptr(text).to_string_lossy());
            log.push(format!("{category}: {message}"));
        }
    }
}

unsafe extern "C" fn on_picture(data: *const u16, width: c_uint, height: c_uint, pitch: usize) {
    if data.is_null() || (width as usize, height as usize) != (Screen::WIDTH, Screen::HEIGHT) {
        return;
    }
    unsafe {
        let picture = &mut (*CURRENT.get()).picture;
        picture.clear();
        for row in 0..Screen::HEIGHT {
            picture.extend_from_slice(std::slice::from_raw_parts(data.byte_add(row * pitch), Screen::WIDTH));
        }
    }
}

unsafe extern "C" fn on_audio(data: *const [i16; 2], count: usize) -> usize {
    let frontend = unsafe { &mut *CURRENT.get() };
    if let Some(audio) = &mut frontend.audio
        && frontend.sample_rate >= 1.0
    {
        audio.extend(unsafe { std::slice::from_raw_parts(data, count) }, frontend.sample_rate);
    }
    count
}

unsafe extern "C" fn on_poll() {}

unsafe extern "C" fn on_input(port: c_uint, _device: c_uint, _index: c_uint, button: c_uint) -> i16 {
    (port == 0 && button < 16 && unsafe { (*CURRENT.get()).joypad } >> button & 1 == 1).into()
}
