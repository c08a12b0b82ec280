; Cartwright engine 2
; The song's clock, and its four voices.

; In:       hl = a song voice's VOICE_FLAGS
; Clobbers: af, bc, de, l
Song_PlayVoice:
	bit VOICE_EARLY_BIT, [hl]
	jr nz, .isEarly
	ld a, l
	sub VOICE_FLAGS
	ld b, a
	IF SOUND_HAS_TRACK_TABLES
		voice_field VOICE_TRACK_FRAMES
		ld a, [hl]
		and a
		call nz, Table_Play
	ENDC
	jp Voice_Play
.isEarly
	res VOICE_BORROWED_BIT, [hl]
	ret

; Runs the song's clock for a frame.
; Clobbers: all
Song_Advance:
	find_sound
	ld a, SOUND_RATE
	rst AddToHL
	ld a, [hli]
	ld b, [hl]
	ld hl, wSongClock + 1
	bit 7, [hl]
	jr z, .isRunning
	inc [hl]
	jr nz, Song_ReadEarly
	; Just short of a tick, so that the first notes sound now.
	ld [hl], HIGH(SOUND_TICK - 1)
.isRunning
	dec l
	add [hl]
	ld [hli], a
	ld a, b
	adc [hl]
	ld [hl], a
	sub HIGH(SOUND_TICK)
	jr c, Song_ReadEarly
.tick
	ld [hli], a
	ASSERT wEarlyVoice == wSongClock + 2
	ld [hl], LOW(wSongVoices)
	ld h, HIGH(wSongVoices)
	FOR VOICE_INDEX, 4
		ld l, LOW(wSongVoices + VOICE_INDEX * SONG_VOICE_SIZE + VOICE_WAIT)
		dec [hl]
		call z, Song_NextNote
	ENDR
	ld hl, wSongClock + 1
	ld a, [hl]
	sub HIGH(SOUND_TICK)
	jr nc, .tick
	ret

; Four notes on one beat would make a long frame. So the frames after a tick go to one voice each: if that has
; nothing to play until the next tick, it reads its next note now, and keeps it from the hardware until then.
Song_ReadEarly:
	ld hl, wEarlyVoice
	ld a, [hl]
	cp LOW(wSongVoices + 4 * SONG_VOICE_SIZE)
	ret z
	ld b, a
	add SONG_VOICE_SIZE
	ld [hl], a
	ld h, HIGH(wSongVoices)
	ld l, b
	ASSERT VOICE_WAIT == 0 && VOICE_FRAMES == 1
	ld a, [hli]
	dec a
	or [hl]
	ret nz
	voice_field VOICE_FLAGS
	ld a, [hl]
	and ~(1 << VOICE_RESTING_BIT)
	ret nz
	set VOICE_EARLY_BIT, [hl]
	ld l, b
	ld [hl], a
	call Voice_Read
	ld l, b
	ld c, [hl]
	ld [hl], 1
	voice_field VOICE_EARLY_WAIT
	ld [hl], c
	ret

; In:       hl = a song voice whose wait is over
; Clobbers: af, bc, de, l
Song_NextNote:
	ld b, l
	voice_field VOICE_FLAGS
	bit VOICE_EARLY_BIT, [hl]
	res VOICE_EARLY_BIT, [hl]
	ld l, b
	jp z, Voice_Read
	voice_field VOICE_EARLY_WAIT
	ld a, [hl]
	ld l, b
	ld [hl], a
	ret

; In:       a = the song's id, hl = wSongPlaying
; Clobbers: all
Song_Start:
	ld [hli], a
	ASSERT wSongClock == wSongPlaying + 1 && wLoadedWave == wEarlyVoice + 1
	ld a, LOW(SOUND_TICK - 1)
	ld [hli], a
	ldh [rNR51], a
	ld a, -LEAD_IN_FRAMES
	ld [hli], a
	ld a, LOW(wSongVoices)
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
