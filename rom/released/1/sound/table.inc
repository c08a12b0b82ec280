; Tables change a voice from frame to frame: arpeggios, vibrato, slides and shaped drums are all tables.

IF SOUND_HAS_TABLES
; In:       c = the table's entry in the directory or 0 for none, hl = VOICE_FRAMES or VOICE_TRACK_FRAMES
; Clobbers: af, de, l
Table_Start:
	ld a, c
	ld [hl], a
	and a
	ret z
	push hl
	call Sound_Find
	ld d, h
	ld e, l
	jr Table_Play.oneFrame

; In:       hl = VOICE_FRAMES or VOICE_TRACK_FRAMES, which is not 0
; Clobbers: af, c, de, l
Table_Play:
	dec [hl]
	ret nz
	push hl
	inc l
	ld a, [hli]
	ld d, [hl]
	ld e, a
.next
	ld a, [de]
	inc de
	ld c, a
	cp TABLE_BEND
	jr c, .note
	sub TABLE_WAIT
	jr c, .bend
	inc a
	cp TRACK_SET - TABLE_WAIT + 1
	jr c, .wait
	ld a, c
	sub TABLE_WIDE_BEND
	jr nc, .command
	call Voice_Set
	jr .next
.command
	IF SOUND_HAS_WIDE_BENDS
		; These two take no time, so that one frame can have both a note and a bend of any size.
		ASSERT TABLE_PASSING_NOTE == TABLE_WIDE_BEND + 1
		cp 2
		jr nc, .ends
		rra
		ld a, [de]
		inc de
		jr c, .passingNote
		call Voice_Bend
		jr .next
	.passingNote
		ld c, a
		voice_field VOICE_NOTE
		ld a, c
		add [hl]
		call Voice_Tune
		jr .next
	.ends
	ENDC
	inc c
	ld a, c
	jr z, .wait
	ld a, [de]
	add e
	ld e, a
	jr c, .next
	dec d
	jr .next

.note
	voice_field VOICE_NOTE
	ld a, c
	sub TABLE_SAME_NOTE
	add [hl]
	call Voice_Tune
	jr .oneFrame
.bend
	add TABLE_WAIT - TABLE_NO_BEND
	call Voice_Bend
.oneFrame
	ld a, 1
.wait
	pop hl
	ld [hli], a
	ld a, e
	ld [hli], a
	ld [hl], d
	ret

; In:       a = a signed change to the period
; Clobbers: af, c, l
Voice_Bend:
	ld c, a
	voice_field VOICE_PERIOD
	ld a, c
	add [hl]
	ld [hli], a
	ld a, 0
	adc [hl]
	rl c
	sbc 0
	ld [hl], a
	jp Voice_NewPitch
ENDC
