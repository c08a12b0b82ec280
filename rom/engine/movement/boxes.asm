; Cartwright engine 2
; The boxes `hit` and `hurt` of the frame that an actor shows.

INCLUDE "cartwright-private.inc"

IF ENGINE_HAS_FRAME_BOXES
DEF BOXES_SIZE EQU 2 * FRAME_BOX_SIZE

SECTION "engine/movement/boxes", WRAM0
wFrameBoxes: ds (HERO + 1 - FIRST_ACTOR) * BOXES_SIZE

; Points de a bytes into the boxes of actor h. Clobbers af.
MACRO point_to_boxes
	ld e, a
	ld a, h
	sub FIRST_ACTOR
	ASSERT BOXES_SIZE == 8
	add a
	add a
	add a
	add e
	; No free part of WRAM crosses a page, since an actor ends each.
	add LOW(wFrameBoxes)
	ld e, a
	ld d, HIGH(wFrameBoxes)
ENDM

SECTION "engine/movement/NoteBoxes", ROM0
; In:       h = an actor, de = the step that it now shows, bc = the shape of that step, whose bank is mapped
; Clobbers: af, bc, l
Boxes_Note::
	push de
	push hl
	inc de
	inc de
	ld a, [de]
	ld l, ACTOR_MIRROR
	xor [hl]
	push af
	xor a
	point_to_boxes
	ld h, b
	ld l, c
	ld a, [hli]
	add a
	add a
	rst AddToHL
	ld a, [hli]
	and a
	jr nz, .hasBoxes
	ld hl, .body
.hasBoxes
	pop bc
	call .copy
	call .copy
	pop hl
	pop de
	ret
.copy
	ld a, [hli]
	ld [de], a
	inc e
	ld c, a
	ld a, [hli]
	bit STEP_MIRRORED_BIT, b
	jr z, .leftKnown
	add c
	negate
.leftKnown
	REPT 2
		ld [de], a
		inc e
		ld a, [hli]
	ENDR
	ld [de], a
	inc e
	ret
.body
	ds BOXES_SIZE, BODY_BOX, 0, 0, 0
ENDC

IF ENGINE_HAS_FRAME_BOXES || ENGINE_HAS_LIGHT_SHOTS
	movement_section "engine/movement/Boxes"
; In:       h = an actor
; Out:      b and c = the left and the top edge of its `hurt` box on the screen, d and e = its width and height;
;           z if it has none
; Clobbers: a, l
Boxes_FindHurt::
	IF ENGINE_HAS_FRAME_BOXES
		ld b, FRAME_BOX_SIZE
; The same, with b = 0 for its `hit` box.
.either
		test_field SPRITE
		jr z, .body
		; Until it has been drawn it has no frame.
		test_field SHOWN_SPRITE
		ret z
		ld a, b
		point_to_boxes
		ld a, [de]
		and a
		ret z
		cp BODY_BOX
		jr z, .body
		push af
		inc e
		ld a, [de]
		ld l, ACTOR_SCREEN_X
		add [hl]
		ld b, a
		inc e
		inc e
		ld a, [de]
		ld l, ACTOR_SCREEN_Y
		add [hl]
		ld c, a
		dec e
		ld a, [de]
		ld e, a
		pop af
		ld d, a
		ret
.body
	ENDC
	ld l, ACTOR_HALF_WIDTH
	ld a, [hli]
	ld d, a
	ld e, [hl]
	ld l, ACTOR_SCREEN_X
	ld a, [hl]
	sub d
	ld b, a
	ld l, ACTOR_SCREEN_Y
	ld a, [hl]
	sub e
	ld c, a
	sla e
	sla d
	ret
ENDC

IF ENGINE_HAS_FRAME_BOXES
; Sets c unless the spans that begin at the first two registers and have the lengths in the next two overlap.
MACRO compare_spans
	ld a, \1
	sub \2
	add \3
	dec a
	ld \1, a
	ld a, \3
	dec a
	add \4
	dec a
	cp \1
ENDM

; In:       h and d = two actors
; Out:      c unless the `hit` box of h overlaps the `hurt` box of d
; Clobbers: af, bc, e, l
Boxes_Overlap::
	push hl
	push de
	call .test
	pop de
	pop hl
	ret
.test
	push de
	ld b, 0
	call Boxes_FindHurt.either
	pop hl
	scf
	ret z
	push bc
	push de
	call Boxes_FindHurt
	pop hl
	jr z, .hasNone
	; The sizes of the hit box are in hl, and its corner is on the stack.
	ld a, c
	ldh [hScratch], a
	ld a, b
	pop bc
	push hl
	ld l, a
	compare_spans b, l, h, d
	pop hl
	ret c
	ldh a, [hScratch]
	ld h, a
	compare_spans c, h, l, e
	ret
.hasNone
	pop bc
	scf
	ret
ENDC
