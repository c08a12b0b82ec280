; Cartwright engine 2
; The two voices that effects play in: one for a pulse channel, and one for noise.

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
	ld a, [de]
	inc de
	push af
	ld a, b
	add VOICE_CLAIM
	inc [hl]
	dec [hl]
	ld l, a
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
	jp z, Voice_Play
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
