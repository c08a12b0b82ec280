; Cartwright engine 2
; Reads tracks into voices. Throughout, h is the voice's page and b its place there.

; In:       a = the channel, de = the track
; Clobbers: af, l
Voice_Start:
	ld l, a
	add a
	add a
	add l
	add LOW(rNR10)
	push af
	ld l, b
	ASSERT VOICE_WAIT == 0 && VOICE_FRAMES == 1
	ld a, 1
	ld [hli], a
	ld [hl], 0
	voice_field VOICE_FLAGS
	ld a, [hl]
	and 1 << VOICE_BORROWED_BIT
	or VOICE_FALLS_SILENT
	ld [hli], a
	pop af
	ld [hl], a
	voice_field VOICE_LEFT
	ld [hl], 0
; In:       de = where the track goes on
; Clobbers: af, l
Voice_Bookmark:
	voice_field VOICE_NEXT
	ld a, e
	ld [hli], a
	ld [hl], d
	ret

; Plays some earlier bytes again. A repeat that reaches past the end of the one that it is in needs no way back,
; so a repeat may include itself.
; In: a = the high byte of the distance, which is negative, hl = VOICE_LEFT, de = its low byte, from which it
;     counts, and then the new VOICE_LEFT
Voice_Repeat:
	push af
	inc de
	ld a, [de]
	inc de
	ld c, a
	ld a, [hl]
	dec a
	cp c
	jr c, .goBack
	inc a
	jr z, .remember
	sub c
	inc a
.remember
	ld [hli], a
	ld a, e
	ld [hli], a
	ld [hl], d
	push de
	voice_field VOICE_REPEATS + REPEAT_SIZE * (REPEAT_DEPTH - 1) - 1
	ld d, h
	add REPEAT_SIZE
	ld e, a
.push
	ld a, [hld]
	ld [de], a
	dec e
	ld a, e
	sub b
	cp VOICE_REPEATS - 1
	jr nz, .push
	pop de
	inc l
	ld [hl], c
.goBack
	dec de
	dec de
	ld a, [de]
	add e
	ld e, a
	ld c, d
	jr nc, .noCarry
	inc c
.noCarry
	pop af
	add c
	ld d, a
	jr Voice_Read.next

Voice_EndRepeat:
	ld d, h
	ld a, l
	add REPEAT_SIZE
	ld e, a
	ld c, REPEAT_SIZE * REPEAT_DEPTH
.pop
	ld a, [de]
	inc e
	ld [hli], a
	dec c
	jr nz, .pop
	ld l, b
; Obeys commands as far as the next note, rest or hold.
; In:       hl = the voice
; Out:      b = l
; Clobbers: af, c, de, l
Voice_Read:
	ld b, l
	voice_field VOICE_NEXT
	ld a, [hli]
	ld d, [hl]
	ld e, a
.next
	voice_field VOICE_LEFT
	ld a, [hl]
	dec a
	jr z, Voice_EndRepeat
	ld a, [de]
	inc de
	ld c, a
	sub TRACK_SET
	cp LOW(TRACK_REPEAT - TRACK_SET)
	jr nc, Voice_Repeat
	ld a, [hl]
	and a
	jr z, .isCounted
	dec [hl]
.isCounted
	ld a, c
	sub TRACK_INSTRUMENT
	jr c, .step
	cp TRACK_REPEAT - TRACK_INSTRUMENT
	jr c, .instrument
	ld a, c
	sub TRACK_TABLE
	jr nc, .command
	call Voice_Set
	jr .next

.instrument
	ld c, a
	add a
	add a
	add c
	ASSERT INSTRUMENT_SIZE == 5
	ld c, a
	call Voice_Bookmark
	push hl
	xor a
	call Sound_Find
	ld a, c
	rst AddToHL
	pop de
	ld a, b
	add VOICE_SOURCE
	ld e, a
	ld c, INSTRUMENT_SIZE
.copy
	ld a, [hli]
	ld [de], a
	inc e
	dec c
	jr nz, .copy
	ld h, d
.resume
	ld l, b
	jr Voice_Read

.command
	IF SOUND_HAS_TRACK_TABLES
		jr nz, .notTable
		ld a, [de]
		inc de
		ld c, a
		call Voice_Bookmark
		voice_field VOICE_TRACK_FRAMES
		call Table_Start
		jr .resume
	.notTable
	ENDC
	voice_field VOICE_FLAGS
	inc c
	ASSERT TRACK_STOP == $FF && TRACK_LOOP == $FE
	jr nz, .goesOn
	; VOICE_WAIT stays 0. A song's voice comes back to this byte every 256 ticks.
	ld a, [hl]
	or VOICE_FALLS_SILENT
	ld [hl], a
	dec de
	jp Voice_Bookmark
.goesOn
	IF SOUND_HAS_SLURS
		inc c
		jr z, .loop
		set VOICE_SLURRED_BIT, [hl]
		jr .readOn
	.loop
	ENDC
	ld c, h
	ld h, d
	ld l, e
	ld a, [hli]
	ld d, [hl]
	ld e, a
	add hl, de
	ld d, h
	ld e, l
	ld h, c
.readOn
	jp .next

.step
	ld a, c
	cp TRACK_OWN_LENGTH
	jr c, .commonLength
	ld a, [de]
	inc de
	jr .lengthIsKnown
.commonLength
	push hl
	find_sound
	ld a, c
	swap a
	rra
	and %111
	ASSERT SOUND_LENGTHS == 0
	rst AddToHL
	ld a, [hl]
	pop hl
.lengthIsKnown
	ld l, b
	ld [hl], a
	call Voice_Bookmark
	voice_field VOICE_FLAGS
	ld a, c
	and %1_1111
	ASSERT STEP_REST == 0 && STEP_HOLD == 1
	jr nz, .notRest
	ld a, [hl]
	or VOICE_FALLS_SILENT
	ld [hl], a
	ret
.notRest
	dec a
	ret z
	sub STEP_SAME_NOTE - 1
	ASSERT VOICE_NOTE == VOICE_FLAGS + 2
	inc l
	inc l
	add [hl]
	ld [hl], a
	call Voice_Tune
	IF SOUND_HAS_SLURS
		bit VOICE_SLURRED_BIT, [hl]
		res VOICE_SLURRED_BIT, [hl]
		ret nz
	ENDC
	res VOICE_RESTING_BIT, [hl]
	set NEW_NOTE_BIT, [hl]
	IF SOUND_HAS_TABLES
		voice_field VOICE_TABLE
		ld c, [hl]
		ld l, b
		inc l
		ASSERT VOICE_FRAMES == 1
		jp Table_Start
	ELSE
		ret
	ENDC

; Changes one of a voice's fields, or of the mixer's registers.
; In:       c = the command, de = its value
; Out:      de past that
; Clobbers: af, c, l
Voice_Set:
	ld a, c
	IF SOUND_HAS_MIXER
		cp TRACK_MIXER
		jr c, .field
		add LOW(rNR50 - TRACK_MIXER)
		ld c, a
		ld a, [de]
		inc de
		ldh [c], a
		ret
	.field
	ENDC
	add LOW(VOICE_NOTE - TRACK_SET)
	ld c, a
	add b
	ld l, a
	ld a, [de]
	inc de
	ld [hl], a
	voice_field VOICE_FLAGS
	ld a, c
	sub VOICE_SOURCE
	jr nz, .notSource
	set NEW_NOTE_BIT, [hl]
.notSource
	dec a
	jr nz, .notShape
	set NEW_SHAPE_BIT, [hl]
.notShape
	dec a
	ret nz
	set NEW_ENVELOPE_BIT, [hl]
	ret

; In:       a = a note, in semitones above C2
; Out:      hl = VOICE_FLAGS
; Clobbers: af, c
Voice_Tune:
	ld c, a
	IF SOUND_HAS_NOISE
		voice_field VOICE_REGISTER
		ld a, [hl]
		cp LOW(rNR41 - 1)
		jr nz, .isTone
		voice_field VOICE_PERIOD
		ld a, c
		add a
		sbc a
		ld [hl], c
		ld c, a
		jr .storeHigh
	.isTone
	ENDC
	voice_field VOICE_PERIOD
	push hl
	ld a, c
	ld c, 0
.divide
	inc c
	sub 12
	jr nc, .divide
	; The remainder has gone 12 below zero, and AddToHL takes it as unsigned.
	add a
	ld hl, Wavelengths + 2 * 12 - $100
	rst AddToHL
	ld a, [hli]
	ld h, [hl]
.halve
	srl h
	rra
	dec c
	jr nz, .halve
	; The period is the wavelength negated. The last bit shifted out rounds it.
	ld l, a
	ld a, c
	sbc l
	ld l, a
	ld a, c
	sbc h
	ld c, a
	ld a, l
	pop hl
	ld [hl], a
.storeHigh
	inc l
	ld [hl], c
; Out:      hl = VOICE_FLAGS
; Clobbers: af
Voice_NewPitch:
	voice_field VOICE_FLAGS
	set NEW_PITCH_BIT, [hl]
	ret

; Twice 131,072 Hz over the frequency of each note from C2.
Wavelengths:
	dw 4007, 3782, 3570, 3370, 3181, 3002, 2834, 2674, 2524, 2383, 2249, 2123
