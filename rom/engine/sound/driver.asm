; Songs, and effects that borrow their channels. The game only leaves requests here, and the VBlank interrupt does
; all the rest, so the two never race.

INCLUDE "engine.inc"

IF USE_SOUND
INCLUDE "sound/sound.inc"

; Aligned so that no voice crosses a page.
SECTION "engine/sound/voices", WRAM0, ALIGN[7]
wSongVoices: ds 4 * SONG_VOICE_SIZE

SECTION "engine/sound/state", WRAM0, ALIGN[6]
wToneVoice:     ds EFFECT_VOICE_SIZE
wNoiseVoice:    ds EFFECT_VOICE_SIZE
wSongWanted::   db
wSongPlaying:   db
; Ticks that are due, in units of 1 / SOUND_TICK.
wSongClock:     dw
wLoadedWave:    db
; Two effects can be asked for in one frame. The second starts a frame later.
wEffectsWanted: ds 2
; The asset of the voices that are being served.
wSoundAsset:    db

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
		ld hl, wEffectsWanted
		inc [hl]
		dec [hl]
		jr z, .isFree
		inc l
	.isFree
		ld [hl], a
		pop hl
	ENDC
	ret

SECTION "engine/sound/Update", ROM0
; Plays one frame. Effects go first, so that the song's voices know which channels are taken.
; Clobbers: all
Sound_Update::
	IF SOUND_HAS_EFFECTS
		ld hl, wSoundAsset
		ld a, SOUND_EFFECTS
		ld [hld], a
		ASSERT wEffectsWanted + 2 == wSoundAsset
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

	ld hl, wSongWanted
	ld a, [hli]
	ld c, a
	add SOUND_FIRST_SONG - 1
	ld [wSoundAsset], a
	ld a, c
	cp [hl]
	call nz, Song_Start
	ld a, [wSongPlaying]
	and a
	jr z, .play

	ld a, [wSoundAsset]
	rst Find
	ld de, SOUND_RATE
	add hl, de
	ld de, wSongClock
	ld a, [de]
	add [hl]
	ld [de], a
	inc hl
	inc e
	ld a, [de]
	adc [hl]
.tick
	ld [wSongClock + 1], a
	sub HIGH(SOUND_TICK)
	jr c, .play
	ld [wSongClock + 1], a
	FOR VOICE_INDEX, 4
		ld hl, wSongVoices + VOICE_INDEX * SONG_VOICE_SIZE + VOICE_WAIT
		dec [hl]
		call z, Voice_Read
	ENDR
	ld a, [wSongClock + 1]
	jr .tick

.play
	ld h, HIGH(wSongVoices)
	ld b, LOW(wSongVoices)
.voice
	IF SOUND_HAS_TRACK_TABLES
		voice_field VOICE_TRACK_FRAMES
		ld a, [hl]
		and a
		call nz, Table_Play
	ENDC
	call Voice_Play
	ld a, b
	add SONG_VOICE_SIZE
	ld b, a
	cp LOW(wSongVoices + 4 * SONG_VOICE_SIZE)
	jr nz, .voice
	ret

; In:       a = the song's id, hl = wSongPlaying
; Clobbers: all
Song_Start:
	ld [hli], a
	; Just short of a tick, so that the first notes sound in this frame.
	ASSERT wSongClock == wSongPlaying + 1 && wLoadedWave == wSongClock + 2
	ld a, LOW(SOUND_TICK - 1)
	ld [hli], a
	ldh [rNR51], a
	ld a, HIGH(SOUND_TICK - 1)
	ld [hli], a
	ld [hl], 0
	ld a, $77
	ldh [rNR50], a
	ld bc, LOW(wSongVoices) << 8 | 0
.voice
	inc c
	ld a, c
	call Sound_Find
	ld d, h
	ld e, l
	ld h, HIGH(wSongVoices)
	ld a, c
	dec a
	call Voice_Start
	IF SOUND_HAS_TRACK_TABLES
		voice_field VOICE_TRACK_FRAMES
		ld [hl], 0
	ENDC
	ld a, b
	add SONG_VOICE_SIZE
	ld b, a
	bit 2, c
	jr z, .voice
	ret

	IF SOUND_HAS_EFFECTS
; Gives each of an effect's tracks a voice, unless a more important effect has it.
; In:       a = the effect's id
; Clobbers: all
Effect_Start:
	call Sound_Find
	ld d, h
	ld e, l
.track
	ld a, [de]
	inc de
	ld c, a
	ld hl, wToneVoice + VOICE_WAIT
	; Of the channels that effects use, only noise has this bit.
	bit 1, c
	jr z, .voiceIsChosen
	ld l, LOW(wNoiseVoice + VOICE_WAIT)
.voiceIsChosen
	ld b, l
	voice_field VOICE_CLAIM
	ld a, [de]
	inc de
	push af
	push hl
	ld l, b
	ld a, [hl]
	pop hl
	and a
	jr z, .take
	ld a, c
	or %11
	cp [hl]
	jr c, .next
.take
	ld [hl], c
	ld a, c
	and %11
	call Voice_Start
.next
	; The track's size, if another follows it.
	pop af
	and a
	ret z
	add e
	ld e, a
	jr nc, .track
	inc d
	jr .track

; Plays a frame of an effect, and keeps the song off its channel for that frame.
; In:       hl = the voice
; Clobbers: all
Effect_Play:
	ld b, l
	dec [hl]
	call z, Voice_Read
	ld l, b
	ld a, [hl]
	and a
	ret z
	voice_field VOICE_CLAIM
	ld a, [hl]
	push hl
	ld hl, wSongVoices + VOICE_FLAGS
	rra
	jr nc, .isLent
	ld l, LOW(wSongVoices + SONG_VOICE_SIZE + VOICE_FLAGS)
	rra
	jr nc, .isLent
	ld l, LOW(wSongVoices + 3 * SONG_VOICE_SIZE + VOICE_FLAGS)
.isLent
	set VOICE_BORROWED_BIT, [hl]
	pop hl
	jp Voice_Play
	ENDC

; In:       a = an entry in the directory of wSoundAsset
; Out:      hl = its data
; Clobbers: af, de
Sound_Find:
	ld e, a
	ld a, [wSoundAsset]
	rst Find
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

INCLUDE "sound/track.inc"
INCLUDE "sound/table.inc"
INCLUDE "sound/channel.inc"
ENDC
