; Cartwright engine 2
; Songs, and effects that borrow their channels. The game only leaves requests here, and the VBlank interrupt does
; all the rest, so the two never race.

INCLUDE "engine.inc"

IF USE_SOUND
INCLUDE "unpack/banks.inc"
INCLUDE "sound/sound.inc"

; Where finding an asset takes longer or maps a bank, it is done once a frame for the effects and once for the song.
DEF KEEPS_ADDRESS EQU BANKED || DEF(PACK_IS_WIDE)

; Points hl at the asset of the voices that are being served. Clobbers af.
MACRO find_sound
	IF KEEPS_ADDRESS
		ld hl, wSoundAsset
		ld a, [hli]
		ld h, [hl]
		ld l, a
	ELSE
		ld a, [wSoundAsset]
		rst Find
	ENDC
ENDM

; Makes the asset at hl that one. Clobbers af.
MACRO keep_address
	ld a, l
	ld [wSoundAsset], a
	ld a, h
	ld [wSoundAsset + 1], a
ENDM

; A frame to silence the last song, and one for each voice to read its first note.
DEF LEAD_IN_FRAMES EQU 5

; Aligned so that no voice crosses a page.
SECTION "engine/sound/voices", WRAM0, ALIGN[7]
wSongVoices: ds 4 * SONG_VOICE_SIZE

SECTION "engine/sound/state", WRAM0, ALIGN[6]
wToneVoice:     ds EFFECT_VOICE_SIZE
wNoiseVoice:    ds EFFECT_VOICE_SIZE
wSongWanted::   db
wSongPlaying:   db
; Ticks that are due, in units of 1 / SOUND_TICK. While its high byte is negative, that counts the lead-in.
wSongClock:     dw
; The low byte of the voice that may read early next.
wEarlyVoice:    db
wLoadedWave:    db
; Two effects can be asked for in one frame. The second starts a frame later.
wEffectsWanted: ds 2
; The id or the address of the asset of the voices that are being served.
wSoundAsset:    ds 1 + KEEPS_ADDRESS

SECTION "engine/sound/Init", ROM0
; Clobbers: af
Sound_Init::
	ld a, $80
	ldh [rNR52], a
; Drops every address in the ROM's data, and starts the song again.
; Clobbers: af
Sound_Restart::
	xor a
	ld [wToneVoice + VOICE_WAIT], a
	ld [wNoiseVoice + VOICE_WAIT], a
	; No song has this id.
	dec a
	ld [wSongPlaying], a
	ret

SECTION "engine/sound/PlaySong", ROM0
; The song that is already playing plays on.
; In: a = the song's id, or 0 for silence
Sound_PlaySong::
	ld [wSongWanted], a
	ret

SECTION "engine/sound/PlayEffect", ROM0
; In:       a = the effect's id
; Clobbers: af
Sound_PlayEffect::
	IF SOUND_HAS_EFFECTS
		push hl
		push af
		; VBlank may come between any two of these, so the byte is read once and never holds a passing value.
		ld hl, wEffectsWanted
		ld a, [hl]
		and a
		jr z, .isFree
		inc l
	.isFree
		pop af
		ld [hl], a
		pop hl
	ENDC
	ret

SECTION "engine/sound/Update", ROM0
; Plays one frame. Effects go first, so that the song's voices know which channels are taken.
; Clobbers: all
Sound_Update::
	IF SOUND_HAS_EFFECTS
		IF KEEPS_ADDRESS
			find_asset SOUND_EFFECTS
			keep_address
			ld hl, wEffectsWanted + 1
		ELSE
			ld hl, wSoundAsset
			ld a, SOUND_EFFECTS
			ld [hld], a
			ASSERT wEffectsWanted + 2 == wSoundAsset
		ENDC
		ld c, [hl]
		xor a
		ld [hld], a
		or [hl]
		ld [hl], c
		call nz, Effect_Start
		FOR VOICE_INDEX, 2
			ld hl, wToneVoice + VOICE_INDEX * EFFECT_VOICE_SIZE + VOICE_WAIT
			ld a, [hl]
			and a
			call nz, Effect_Play
		ENDR
	ENDC

	IF KEEPS_ADDRESS
		; Silence starts its voices too, though it never reads on, so it is given the first song.
		ld a, [wSongWanted]
		ld c, a
		sub 1
		adc 0
		find_asset_after SOUND_FIRST_SONG
		keep_address
		ld hl, wSongPlaying
	ELSE
		ld hl, wSongWanted
		ld a, [hli]
		ld c, a
		add SOUND_FIRST_SONG - 1
		ld [wSoundAsset], a
	ENDC
	ld a, c
	cp [hl]
	jr z, .playsOn
	call Song_Start
	xor a
.playsOn
	and a
	call nz, Song_Advance
	ld h, HIGH(wSongVoices)
	FOR VOICE_INDEX, 4
		ld l, LOW(wSongVoices + VOICE_INDEX * SONG_VOICE_SIZE + VOICE_FLAGS)
		IF SOUND_HAS_TRACK_TABLES
			call Song_PlayVoice
		ELSE
			; Any wait in a table, which is below 128, or any flag but this one means work.
			ld a, [wSongVoices + VOICE_INDEX * SONG_VOICE_SIZE + VOICE_FRAMES]
			add a
			or [hl]
			and ~(1 << VOICE_RESTING_BIT)
			call nz, Song_PlayVoice
		ENDC
	ENDR
	ret

; In:       a = an entry in the directory of wSoundAsset
; Out:      hl = its data
; Clobbers: af, de
Sound_Find:
	ld e, a
	find_sound
	ld d, 0
	add hl, de
	add hl, de
	ld e, SOUND_DIRECTORY
	add hl, de
	ld a, [hli]
	ld d, [hl]
	ld e, a
	add hl, de
	ret

INCLUDE "sound/song.inc"
INCLUDE "sound/effect.inc"
INCLUDE "sound/track.inc"
INCLUDE "sound/table.inc"
INCLUDE "sound/channel.inc"
ENDC
