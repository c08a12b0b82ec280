; Cartwright engine 2
; What the parts of the sound driver share. docs/sound-driver.md gives the format that they read.

ASSERT SOUND_VERSION == 1, "this driver reads version 1 of the sound format"

INCLUDE "cartwright-interface/sound.inc"

; A voice follows one track. Reading it only changes these fields; Voice_Play then tells the hardware.
RSRESET
DEF VOICE_WAIT     RB   ; Ticks until the next note. In an effect's voice, 0 when it is free.
DEF VOICE_FRAMES   RB   ; Until the next step of the instrument's table, or 0 for none. Its address follows.
RSSET _RS + 2
DEF VOICE_FLAGS    RB
DEF VOICE_REGISTER RB   ; The low byte of the channel's NRx0.
DEF VOICE_NOTE     RB
DEF VOICE_SOURCE   RB   ; NR10, or the wave's entry in the directory. An instrument is this field and four more.
DEF VOICE_SHAPE    RB   ; NRx1
DEF VOICE_ENVELOPE RB   ; NRx2
DEF VOICE_MODE     RB   ; MODE_*
DEF VOICE_TABLE    RB
DEF VOICE_PERIOD   RW   ; For noise, still a note.
DEF VOICE_LEFT     RB   ; One more than the commands left in this repeat, or 0 outside any.
DEF VOICE_NEXT     RW
DEF VOICE_COMMON_SIZE EQU _RS
DEF INSTRUMENT_SIZE   EQU VOICE_PERIOD - VOICE_SOURCE

; Only in a song's voices.
DEF VOICE_REPEATS      RB REPEAT_SIZE * REPEAT_DEPTH ; Earlier values of VOICE_LEFT and VOICE_NEXT.
DEF VOICE_TRACK_FRAMES RB 3 * SOUND_HAS_TRACK_TABLES ; As VOICE_FRAMES, for a table that outlasts notes.
DEF VOICE_EARLY_WAIT   RB ; The length of a note that was read early.
DEF SONG_VOICE_SIZE    EQU _RS

; Only in an effect's voice.
RSSET VOICE_COMMON_SIZE
DEF VOICE_CLAIM       RB ; The priority times four, plus the channel.
DEF EFFECT_VOICE_SIZE EQU _RS

; VOICE_FLAGS. All but the first last until Voice_Play has seen them.
DEF VOICE_RESTING_BIT  EQU 0
DEF VOICE_SLURRED_BIT  EQU 1
DEF VOICE_BORROWED_BIT EQU 2
DEF VOICE_EARLY_BIT    EQU 3
DEF NEW_PITCH_BIT      EQU 4
DEF NEW_SHAPE_BIT      EQU 5
DEF NEW_ENVELOPE_BIT   EQU 6
DEF NEW_NOTE_BIT       EQU 7
DEF VOICE_FALLS_SILENT EQU 1 << VOICE_RESTING_BIT | 1 << NEW_ENVELOPE_BIT

; Each is at its place in NRx4 or NR43.
DEF MODE_TIMED    EQU $40
DEF MODE_METALLIC EQU $08

; Points hl at a field of the voice at h and b. Clobbers af.
MACRO voice_field
	ld a, b
	add \1
	ld l, a
ENDM
