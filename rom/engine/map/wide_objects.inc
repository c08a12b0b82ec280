; Cartwright engine 2
; The extensions of an area's objects, which lie just before its description. Included by objects.asm.
; Each routine is given e = an object's number, and keeps de.

DEF EVENT_MARKS EQU 1 << EVENT_AT_A_PLACE_BIT | 1 << EVENT_IN_CUTSCENES_BIT

; In:       a = the offset of a field
; Out:      bc = that field, or 0 if the area's objects have no extensions
; Clobbers: af, hl
ReadExtension:
	ld bc, 0
	ld hl, hArea + AREA_FLAGS
	bit AREA_WIDE_OBJECTS_BIT, [hl]
	ret z
	; wObjectList is past the head, and past an empty list of tile sets.
	sub AREA_SIZE + 1
	ld c, a
	dec b
	ld hl, wObjectList
	ld a, [hli]
	ld h, [hl]
	ld l, a
	add hl, bc
	xor a
	sub e
	ld c, a
	REPT WIDE_OBJECT_SIZE
		add hl, bc
	ENDR
	ld a, [hli]
	ld b, [hl]
	ld c, a
	ret

; Out:      a = the byte that stands for its kind in the next spawn
; Clobbers: bc, hl, flags
ReadWideKind:
	ld a, WIDE_OBJECT_KIND
	call ReadExtension
	ld a, b
	and ~EVENT_MARKS
	ld b, a
	jp Kind_Narrow

IF ENGINE_SCRIPT_PAGES
; Out:      a = a byte with the marks of its event
; Clobbers: bc, hl, flags
ReadMarks:
	ld a, WIDE_OBJECT_KIND
	call ReadExtension
	ld a, b
	ret
ENDC

; Out:      z unless it has a wide flag, and that is true
; Clobbers: a, bc, hl
TestWideFlag:
	ld a, WIDE_OBJECT_FLAG
	call ReadExtension
	jp Flag_TestWide

; The same for the object that has become actor h, which is given the flag. It needs no e, and clobbers only af and l.
TakeWideFlag:
	push bc
	push de
	push hl
	ld l, ACTOR_OBJECT
	ld e, [hl]
	ld a, WIDE_OBJECT_FLAG
	call ReadExtension
	pop hl
	push hl
	point_to_extension h, l, FLAG
	ld [hl], c
	inc l
	ld [hl], b
	call Flag_TestWide
	pop hl
	pop de
	pop bc
	ret
