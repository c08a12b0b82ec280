; Cartwright engine 2
; An area's objects become actors when the camera nears them.

INCLUDE "cartwright-private.inc"

DEF SCANS_PER_TICK EQU 6
DEF SHORT_LIST     EQU 32

SECTION "engine/map/objects", WRAM0
; The area's count of objects, followed by their records.
wObjectList::  dw
wNextRecord:   dw
wNextObject:   db
IF BANKED
wObjectBank::  dw
ENDC

SECTION "engine/map/Objects", ROM0
; Spawns all the objects of a new screen.
; Clobbers: all
Objects_ScanAll::
	map_bank [wObjectBank], [wObjectBank + 1]
	ld hl, wObjectStates
	ld b, MOST_OBJECTS + 1
	call Memory_Clear
	IF ENGINE_HAS_SCROLLING
		ld [wNextObject], a
		jr ScanObjects

; Looks at the next few. The margin round the screen is wide enough for all to have their turn in time.
; Clobbers: all
Objects_ScanSome::
		map_bank [wObjectBank], [wObjectBank + 1]
		ld b, SCANS_PER_TICK
		ld hl, wNextObject
		ld a, [hld]
		IF ENGINE_HAS_TURNS
			; A crowd needs the time, and a short list is soon gone through at half the pace.
			ld c, a
			cp SHORT_LIST
			jr nc, .paceKnown
			load_setting SCRIPTS_PER_TICK
			jr z, .paceKnown
			ld b, SCANS_PER_TICK / 2
.paceKnown
			ld a, c
		ENDC
		ld c, [hl]
		dec hl
		ld l, [hl]
		ld h, c
		and a
		jr nz, ScanObjects.numbered
	ENDC
; In: b = the most objects to look at, 0 for 256; the end of the list also stops it
ScanObjects:
	ld hl, wObjectList
	ld a, [hli]
	ld h, [hl]
	ld l, a
	ld a, [hli]
	and a
	ret z
.numbered
	; Objects are numbered down to 1.
	ld e, a
	ld d, HIGH(wObjectStates)
.object
	push bc
	call ScanObject
	pop bc
	dec e
	IF ENGINE_HAS_SCROLLING
		jr z, .pause
		dec b
		jr nz, .object
.pause
		ld a, l
		ld b, h
		ld hl, wNextRecord
		ld [hli], a
		ld a, b
		ld [hli], a
		ld [hl], e
	ELSE
		jr nz, .object
	ENDC
	ret

; In:       hl = an object's record, de = its state
; Out:      hl = the next record
; Clobbers: af, bc
ScanObject:
	ldh a, [hReachLeft]
	add [hl]
	ld b, a
	inc hl
	ld c, [hl]
	res 7, c
	ldh a, [hReachTop]
	add c
	ld c, a
	cp REACH_ROWS
	jr nc, .outOfReach
	ld a, b
	cp REACH_COLUMNS
	jr nc, .outOfReach
	IF ENGINE_HAS_SLIDING
		test_panning jr nz, .near
	ENDC
	jump_if_scrolling .near
	IF ENGINE_HAS_SLIDING
		ld a, b
		sub REACH_MARGIN
		cp SCREEN_COLUMNS
		jr nc, .nextScreen
		ld a, c
		sub REACH_MARGIN
		cp SCREEN_ROWS
		jr c, .near
.nextScreen
		; One that has been finished leaves its mark already, or an opened gate would bar the way to its own screen.
		IF ENGINE_IS_WIDE
			push hl
			call TestWideFlag
			pop hl
			jr nz, .near
		ENDC
		push hl
		inc hl
		ld a, [hli]
		add a
		sbc a
		and [hl]
		call Flag_Test
		pop hl
		jr z, .outOfReach
	ENDC
.near
	ld a, [de]
	and 1 << OBJECT_LIVE_BIT | 1 << OBJECT_GONE_BIT
	jr nz, .inReach
	push de
	push hl
	dec hl
	call SpawnObject
	pop hl
	pop de
.inReach
	or 1 << OBJECT_IN_REACH_BIT
	jr .store
.outOfReach
	IF ENGINE_HAS_CUTSCENE_ACTORS
		; While the hero is locked, an object that a cutscene waits for appears however far away it is.
		ld a, [wLocked]
		and a
		jr z, .away
		bit MORE_FOLLOWS_BIT, [hl]
		jr z, .away
		push hl
		IF ENGINE_SCRIPT_PAGES
			call ReadMarks
			bit EVENT_IN_CUTSCENES_BIT, a
		ELSE
			inc hl
			bit MORE_FOLLOWS_BIT, [hl]
			jr z, .pastItsFlag
			inc hl
.pastItsFlag
			inc hl
			inc hl
			bit EVENT_IN_CUTSCENES_BIT, [hl]
		ENDC
		pop hl
		jr nz, .near
.away
	ENDC
	ld a, [de]
	and 1 << OBJECT_LIVE_BIT
.store
	ld [de], a
; In: hl = the row in an object's record
.skip
	ASSERT MORE_FOLLOWS_BIT == 7
	; The top bits of the row and the kind say whether a script and a flag follow.
	ld a, [hli]
	bit 7, [hl]
	inc hl
	jr z, .pastFlag
	inc hl
.pastFlag
	add a
	ret nc
	inc hl
	inc hl
	ret

; In:       hl = an object's record, e = its number
; Out:      a = its new state
; Clobbers: bc, de, hl
SpawnObject:
	push hl
	push de
	inc hl
	inc hl
	ld a, [hl]
	and $7F
	IF ENGINE_IS_WIDE
		call z, ReadWideKind
	ENDC
	ld de, SPAWN_NEEDED
	call Actor_Allocate
	pop bc
	pop de
	; With no room, it tries again at its next turn.
	ld a, 0
	ret c
	ld l, ACTOR_OBJECT
	ld [hl], c
	ld l, ACTOR_SUB_X
	ld [hl], $80
	inc l
	ld a, [de]
	inc de
	ld [hl], a
	ld l, ACTOR_SUB_Y
	ld [hl], $80
	IF ENGINE_HAS_BETWEEN_CELLS
		push de
		ld b, c
		ld d, BETWEEN_CELLS_OBJECT
		call Area_FindWithinCell
		ld [hl], e
		ld l, ACTOR_SUB_X
		ld [hl], c
		ld l, ACTOR_SUB_Y
		pop de
	ENDC
	inc l
	ld a, [de]
	inc de
	ld c, a
	and $7F
	ld [hl], a
	ld a, [de]
	inc de
	add a
	IF ENGINE_IS_WIDE
		jr c, .narrowFlag
		call TakeWideFlag
		jr .tested
.narrowFlag
	ELSE
		jr nc, .flagged
	ENDC
	ld a, [de]
	inc de
	ld l, ACTOR_FLAG
	ld [hl], a
	push hl
	call Flag_Test
	pop hl
.tested
	jr z, .flagged
	; It has been finished before, and only its mark on the map remains.
	ld l, ACTOR_KIND
	ld [hl], 0
	test_trait TILE
	call nz, Actor_ChangeCell
	ld a, 1 << OBJECT_GONE_BIT
	ret
.flagged
	bit 7, c
	jr z, .begin
	ld l, ACTOR_EVENT
	ld b, 2
	copy_memory
	IF (ENGINE_HAS_DOORSTEPS || ENGINE_HAS_CUTSCENE_ACTORS) && !ENGINE_SCRIPT_PAGES
		dec l
		res EVENT_IN_CUTSCENES_BIT, [hl]
	ENDC
	IF ENGINE_HAS_DOORSTEPS
		IF ENGINE_SCRIPT_PAGES
			ld l, ACTOR_OBJECT
			ld e, [hl]
			push hl
			call ReadMarks
			pop hl
			bit EVENT_AT_A_PLACE_BIT, a
		ELSE
			bit EVENT_AT_A_PLACE_BIT, [hl]
			res EVENT_AT_A_PLACE_BIT, [hl]
		ENDC
		jr z, .begin
		; A hero who has not been drawn since World_Show has just arrived, and may be standing on this door.
		ld a, [wHero + ACTOR_SHOWN_SPRITE]
		and a
		jr nz, .begin
		ld l, ACTOR_TRIGGER
		set TRIGGER_SPENT_BIT, [hl]
	ENDC
.begin
	call Actor_Begin
	ld a, 1 << OBJECT_LIVE_BIT
	ret

IF ENGINE_HAS_NAMED_ACTORS
SECTION "engine/map/Summon", ROM0
; Spawns an object wherever it is, unless it has an actor or is gone.
; In:       e = its number
; Clobbers: all
Objects_Summon::
	ld d, HIGH(wObjectStates)
	ld a, [de]
	and 1 << OBJECT_LIVE_BIT | 1 << OBJECT_GONE_BIT
	ret nz
	keep_bank
	map_bank [wObjectBank], [wObjectBank + 1]
	ld hl, wObjectList
	ld a, [hli]
	ld h, [hl]
	ld l, a
	ld a, [hli]
	sub e
	ld b, a
	jr z, .found
.earlier
	inc hl
	call ScanObject.skip
	dec b
	jr nz, .earlier
.found
	push de
	call SpawnObject
	pop de
	; It counts as near until the next look at it, so that it is not taken away in this very tick.
	or 1 << OBJECT_IN_REACH_BIT
	ld [de], a
	ret
ENDC

IF ENGINE_IS_WIDE
	INCLUDE "map/wide_objects.inc"
ENDC
