; Cartwright engine 2
; Finding the shortest way round walls, by a breadth-first search of the cells near an actor.

INCLUDE "cartwright-private.inc"

IF ENGINE_HAS_WALKS
; The search looks this many cells each way. Its marks and its queue are the first halves of the pages of four actors.
DEF RADIUS      EQU 15
DEF MARKS_PAGE  EQU FIRST_ACTOR
DEF QUEUE_PAGE  EQU FIRST_ACTOR + 2
DEF HALF_A_PAGE EQU $80
DEF MOST_STEPS  EQU 15

SECTION "engine/cutscene/path", WRAM0
wStartColumn: db
wStartRow:    db
wWalls:       db
wGoalColumn:  db
wGoalRow:     db
; How far from the goal the nearest cell so far is, and that cell.
wNearest:     ds 3
wQueueHead:   db
wQueueTail:   db
; A cell that has been reached is marked 1, 2 or 3: its distance from the start, counted round and round.
wMark:        db

; Plans the first steps towards an actor's cell or, if there is no way to it, towards the nearest that there is a way to.
; In:       h = the actor, de = its role
; Out:      a = how many steps, which are in its role
; Clobbers: bc, de, hl, flags
	routine_outside_bank_0 Path_Find, "engine/cutscene/Path"
	call Frame_Loading
	push de
	ld l, ACTOR_X
	ld b, [hl]
	ld l, ACTOR_Y
	ld c, [hl]
	ld l, ACTOR_BLOCKED_BY
	ld a, [hl]
	or TERRAIN_OUTSIDE | TERRAIN_HAZARD | TERRAIN_PIT
	ld hl, wStartColumn
	ld [hl], b
	inc hl
	ld [hl], c
	inc hl
	ld [hli], a
	push bc
	inc e
	inc e
	ld b, 2
	copy_memory
	ld a, $FF
	ld [hli], a
	ld b, 4
	call Memory_Clear
	ld [hl], 1
	FOR PAGE, MARKS_PAGE, QUEUE_PAGE
		ld hl, PAGE << 8
		ld b, HALF_A_PAGE
		call Memory_Clear
	ENDR
	pop bc
	ld d, c
	call Visit
	call Search

	; Back from the nearest cell to the start, so that the first step is the last to be shifted in.
	ld hl, wNearest + 1
	ld b, [hl]
	inc hl
	ld d, [hl]
	pop hl
	set 2, l
	ld e, 0
.back
	ld a, [wStartColumn]
	cp b
	jr nz, .step
	ld a, [wStartRow]
	cp d
	ld a, e
	ret z
.step
	push hl
	call ReadMark
	dec a
	jr nz, .markKnown
	ld a, 3
.markKnown
	ld [wMark], a
	ld c, -1
.neighbour
	inc c
	call Step
	call ReadMark
	ld hl, wMark
	cp [hl]
	call nz, StepBack
	jr nz, .neighbour
	pop hl
	ld a, c
	xor 2
	rrca
	rrca
	ld c, 2
.shift
	push hl
	add a
	REPT 4
		rl [hl]
		inc hl
	ENDR
	pop hl
	dec c
	jr nz, .shift
	ld a, e
	cp MOST_STEPS
	adc 0
	ld e, a
	jr .back

; Takes cells from the queue until one is the goal, or none is left.
Search:
	ld hl, wQueueHead
	ld a, [hli]
	cp [hl]
	ret z
	dec hl
	inc [hl]
	and HALF_A_PAGE - 1
	ld l, a
	ld h, QUEUE_PAGE
	ld b, [hl]
	inc h
	ld d, [hl]

	ld hl, wGoalColumn
	ld a, [hli]
	sub b
	call c, .negate
	ld c, a
	ld a, [hl]
	and (1 << CELL_BESIDE_BIT) - 1
	sub d
	call c, .negate
	add c
	; The start must count as nearer than no cell at all.
	jr c, .furthest
	cp $FF
	jr c, .distanceKnown
.furthest
	ld a, $FE
.distanceKnown
	inc hl
	cp [hl]
	jr nc, .expand
	ld [hli], a
	ld [hl], b
	inc hl
	ld [hl], d
	and a
	ret z
	dec a
	jr nz, .expand
	ld a, [wGoalRow]
	bit CELL_BESIDE_BIT, a
	ret nz
.expand
	call ReadMark
	cp 3
	jr c, .markKnown
	xor a
.markKnown
	inc a
	ld [wMark], a
	ld c, 3
.neighbour
	call Step
	call ReadMark
	jr c, .next
	call z, VisitIfOpen
.next
	call StepBack
	dec c
	bit 7, c
	jr z, .neighbour
	jr Search
.negate
	negate
	ret

; Moves the cell in b and d against direction 4 * c. It keeps the flags.
StepBack:
	push af
	ld a, c
	xor 2
	call Step.along
	pop af
	ret

; Moves the cell in b and d in direction 4 * c.
Step:
	ld a, c
.along
	inc b
	and a
	ret z
	dec b
	inc d
	dec a
	ret z
	dec d
	dec b
	dec a
	ret z
	inc b
	dec d
	ret

; In:  b and d = a cell
; Out: a = its mark and z if that is 0; or a = 0 and c if the cell is too far away. hl = the byte that holds the mark
ReadMark:
	ld hl, wStartColumn
	ld a, [hli]
	sub b
	add RADIUS
	cp 2 * RADIUS + 1
	jr nc, .tooFar
	ld a, [hl]
	sub d
	add RADIUS
	cp 2 * RADIUS + 1
	jr nc, .tooFar
	; A byte holds two rows of two columns, and the page and the low byte are the rest of the row and the column.
	ld a, d
	rra
	swap a
	ld l, a
	rlca
	and 1
	add MARKS_PAGE
	ld h, a
	ld a, b
	rra
	xor l
	and $0F
	xor l
	and HALF_A_PAGE - 1
	ld l, a
	ld a, [hl]
	bit 0, d
	jr z, .rowKnown
	swap a
.rowKnown
	bit 0, b
	jr z, .columnKnown
	rrca
	rrca
.columnKnown
	and %11
	ret
.tooFar
	xor a
	scf
	ret

VisitIfOpen:
	call Map_Cell
	ret c
	IF ENGINE_HAS_ROM_MAPS
		test_form MAP_IN_ROM
	ENDC
	ld a, [hl]
	IF ENGINE_HAS_ROM_MAPS
		call nz, Map_ReadFromRom
	ENDC
	ld l, a
	ld h, HIGH(wMetatileTerrain)
	ld a, [wWalls]
	and [hl]
	ret nz
; Marks the cell in b and d with wMark, and adds it to the queue if that has room.
Visit:
	ld hl, wQueueTail
	ld a, [hld]
	sub [hl]
	ASSERT HALF_A_PAGE == 1 << 7
	add a
	ret c
	inc hl
	ld a, [hl]
	inc [hl]
	and HALF_A_PAGE - 1
	ld l, a
	ld h, QUEUE_PAGE
	ld [hl], b
	inc h
	ld [hl], d
	call ReadMark
	ld a, [wMark]
	bit 0, b
	jr z, .columnKnown
	rlca
	rlca
.columnKnown
	bit 0, d
	jr z, .rowKnown
	swap a
.rowKnown
	or [hl]
	ld [hl], a
	ret
ENDC
