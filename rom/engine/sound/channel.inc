; Cartwright engine 2
; The only code that writes to a channel's registers.

; Silent, with the channel's converter left on: switching that off clicks. NR32 reads it as silence too.
DEF ENVELOPE_SILENT EQU $08
DEF ENVELOPE_PACE   EQU $07
DEF WAVE_RAM        EQU $FF30
DEF WAVE_SIZE       EQU 16
DEF MIXER_WAVE      EQU $44

; Plays a frame of the instrument's table, then passes on whatever has changed in the voice.
; In:       h and b = the voice
; Clobbers: af, c, de, l
Voice_Play:
	IF SOUND_HAS_TABLES
		ld l, b
		inc l
		ASSERT VOICE_FRAMES == 1
		ld a, [hl]
		and a
		call nz, Table_Play
	ENDC
	voice_field VOICE_FLAGS
	ld a, [hl]
	ASSERT VOICE_RESTING_BIT == 0
	cp 2
	ret c
	ld d, a
	and 1 << VOICE_RESTING_BIT
	ld [hli], a
	IF SOUND_HAS_EFFECTS
		bit VOICE_BORROWED_BIT, d
		jr z, .isOurs
		; When the channel comes back, a steady note sounds again. One that fades has had its time.
		or 1 << NEW_NOTE_BIT
		ld d, a
		voice_field VOICE_MODE
		ld a, [hld]
		and MODE_TIMED
		ld e, a
		ld a, [hl]
		and ENVELOPE_PACE
		or e
		jr z, .isSteady
		set VOICE_RESTING_BIT, d
	.isSteady
		voice_field VOICE_FLAGS
		ld [hl], d
		ret
	.isOurs
	ENDC

	; From here, hl and c walk through the fields and the registers together.
	ld a, [hli]
	ld c, a
	inc l
	cp LOW(rNR30)
	jr z, .wave
	; These channels take a new envelope only when they are started.
	bit NEW_ENVELOPE_BIT, d
	jr z, .sweep
	set NEW_NOTE_BIT, d
.sweep
	cp LOW(rNR10)
	jr nz, .shape
	ld a, [hl]
	ldh [c], a
	IF SOUND_HAS_WAVE
		jr .shape
	ENDC
.wave
	IF SOUND_HAS_WAVE
		bit NEW_NOTE_BIT, d
		jr z, .shape
		; Starting the channel while it plays would damage the wave on a DMG.
		xor a
		ldh [c], a
		ld a, [wLoadedWave]
		cp [hl]
		jr z, .isLoaded
		ld a, [hl]
		ld [wLoadedWave], a
		push hl
		push de
		call Sound_Find
		; The AGB clicks if the channel is in the mix meanwhile.
		ldh a, [rNR51]
		ld d, a
		and ~MIXER_WAVE
		ldh [rNR51], a
		ld c, LOW(WAVE_RAM)
	.copy
		ld a, [hli]
		ldh [c], a
		inc c
		ASSERT LOW(WAVE_RAM + WAVE_SIZE) == 1 << 6
		bit 6, c
		jr z, .copy
		ld a, d
		ldh [rNR51], a
		pop de
		pop hl
		ld c, LOW(rNR30)
	.isLoaded
		ld a, $80
		ldh [c], a
	ENDC

.shape
	inc l
	inc c
	ld a, d
	and 1 << NEW_NOTE_BIT | 1 << NEW_SHAPE_BIT
	ld a, [hli]
	jr z, .envelope
	ldh [c], a
.envelope
	inc c
	ld a, d
	and 1 << NEW_NOTE_BIT | 1 << NEW_ENVELOPE_BIT
	ld a, [hli]
	jr z, .period
	bit VOICE_RESTING_BIT, d
	jr z, .isHeard
	ld a, ENVELOPE_SILENT
.isHeard
	ldh [c], a
.period
	inc c
	ld a, [hli]
	ld e, a
	inc l
	IF SOUND_HAS_NOISE
		ld a, c
		cp LOW(rNR43)
		ld a, [hli]
		call z, Noise_Divider
	ELSE
		ld a, [hli]
	ENDC
	ldh [c], a
	inc c
	ld a, d
	ASSERT NEW_NOTE_BIT == 7
	and 1 << NEW_NOTE_BIT
	or e
	xor [hl]
	and ~%111
	xor [hl]
	ldh [c], a
	ret

IF SOUND_HAS_NOISE
DEF HIGHEST_NOISE EQU 63

; There are four notes to an octave, which is one step of NR43's shift.
; In:       a = a note, [hl] = its high byte, e = VOICE_MODE
; Out:      a = the value for NR43
Noise_Divider:
	bit 7, [hl]
	jr z, .notTooLow
	xor a
.notTooLow
	cpl
	add HIGHEST_NOISE + 1
	jr c, .notTooHigh
	xor a
.notTooHigh
	cp 8
	jr c, .addMode
	push bc
	ld c, a
	sub 4
	add a
	add a
	xor c
	and $F0
	xor c
	and ~%1100
	or %100
	pop bc
.addMode
	xor e
	and ~MODE_METALLIC
	xor e
	ret
ENDC
