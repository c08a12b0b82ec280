// What page/emulator.js calls. The settings that bear on a game are those of cartwright-emu, so that it plays on the
// page as it does in its tests.
#include "gb.h"

#define EXPORT(name) __attribute__((export_name(#name))) name

// SameBoy counts time in ticks of 8 MHz.
enum { TICKS_PER_FRAME = 140448, LONGEST_FRAME = 5 * TICKS_PER_FRAME, MOST_SAMPLES = 8192, PIXELS = 160 * 144 };

static GB_gameboy_t *gb;
static uint32_t drawing[PIXELS], finished[PIXELS];
static GB_sample_t sample_buffer[MOST_SAMPLES];
static unsigned samples_made;
static bool frame_ended;

static uint32_t on_colour(GB_gameboy_t *gb, uint8_t red, uint8_t green, uint8_t blue) {
    return red | green << 8 | blue << 16 | 0xFFu << 24;
}

static void on_vblank(GB_gameboy_t *gb, GB_vblank_type_t type) {
    frame_ended = true;
    if (type != GB_VBLANK_TYPE_REPEAT) memcpy(finished, drawing, sizeof finished);
}

static void on_sample(GB_gameboy_t *gb, GB_sample_t *sample) {
    if (samples_made < MOST_SAMPLES) sample_buffer[samples_made++] = *sample;
}

void *EXPORT(allocate)(size_t size) { return malloc(size); }

// The state is that of a console about to run the cartridge's first instruction. It stands in for a boot ROM.
bool EXPORT(power_on)(bool colour, const uint8_t *rom, size_t rom_size, const uint8_t *state, size_t state_size,
                      unsigned sample_rate) {
    extern void __wasm_call_ctors(void);
    __wasm_call_ctors();
    GB_random_set_enabled(false);
    gb = GB_init(GB_alloc(), colour ? GB_MODEL_CGB_E : GB_MODEL_DMG_B);
    GB_set_border_mode(gb, GB_BORDER_NEVER);
    GB_set_pixels_output(gb, drawing);
    GB_set_rgb_encode_callback(gb, on_colour);
    GB_set_color_correction_mode(gb, GB_COLOR_CORRECTION_DISABLED);
    GB_set_vblank_callback(gb, on_vblank);
    GB_apu_set_sample_callback(gb, on_sample);
    GB_set_highpass_filter_mode(gb, GB_HIGHPASS_ACCURATE);
    GB_set_sample_rate(gb, sample_rate);
    GB_set_turbo_mode(gb, true, true);
    GB_set_emulate_joypad_bouncing(gb, false);
    GB_load_rom_from_buffer(gb, rom, rom_size);
    return GB_load_state_from_buffer(gb, state, state_size) == 0;
}

// Returns the ticks that the frame took. The limit ends the frame of a ROM that never reaches VBlank.
unsigned EXPORT(run_frame)(unsigned buttons) {
    unsigned ticks = 0;
    GB_set_key_mask(gb, buttons);
    samples_made = 0;
    frame_ended = false;
    while (!frame_ended && ticks <= LONGEST_FRAME) ticks += GB_run(gb);
    return ticks;
}

uint32_t *EXPORT(screen)(void) { return finished; }
GB_sample_t *EXPORT(samples)(void) { return sample_buffer; }
unsigned EXPORT(sample_count)(void) { return samples_made; }
void EXPORT(set_sample_rate)(unsigned rate) { GB_set_sample_rate(gb, rate); }

void *EXPORT(region)(GB_direct_access_t which) { return GB_get_direct_access(gb, which, NULL, NULL); }

size_t EXPORT(region_size)(GB_direct_access_t which) {
    size_t size;
    GB_get_direct_access(gb, which, &size, NULL);
    return size;
}

size_t EXPORT(battery_size)(void) { return GB_save_battery_size(gb); }
void EXPORT(save_battery)(uint8_t *to, size_t size) { GB_save_battery_to_buffer(gb, to, size); }
void EXPORT(load_battery)(const uint8_t *from, size_t size) { GB_load_battery_from_buffer(gb, from, size); }
