; Cartwright engine 2
; What scripts do with the objects that they name. The commands get what those in script/commands.asm get, and the
; operators what those in script/words.asm get.

INCLUDE "cartwright-private.inc"

IF ENGINE_HAS_WORDS
	word_operator Own
	ldh a, [hSelf]
	ld l, a
	ld h, 0
	ret

	word_operator Cell
	ld a, c
	and (1 << CELL_BESIDE_BIT) - 1
	ld h, a
; In: h and l = a row and a column
StoredCell:
	ld a, h
	cpl
	ld h, a
	ld a, l
	cpl
	ld l, a
	ret

	word_operator CellOf
	call Script_ReadActor
	ret z
	ld l, ACTOR_X
	ld a, [hl]
	ld l, ACTOR_Y
	ld h, [hl]
	set CELL_BESIDE_BIT, h
	ld l, a
	jp StoredCell

SECTION "engine/cutscene/ReadActor", ROM0
; Out:      h = the actor that the word value at de gives, or z set and hl = 0 if it is not there
; Clobbers: af, bc, l
Script_ReadActor::
	call Script_Word
	ld a, l
	ld h, a
	and a
	ret

SECTION "engine/cutscene/ReadCell", ROM0
; Out:      l and h = the column and the row that the word value at de gives, or z set if it gives none
; Clobbers: af, bc
Script_ReadCell::
	call Script_Word
	call StoredCell
	inc a
	ret

SECTION "engine/script/command/For", ROM0
; The next command is for the actor that its operand gives. The script has made sure that there is one.
Command_For::
	call Script_ReadActor
	pop bc
	jp Script_NextFor
ENDC

IF ENGINE_HAS_NAMED_ACTORS
; Gives the actor of an object, or 0 if it is gone. One that is too far away to have an actor gets one now.
	word_operator Actor
	call Word_Here
	ld a, l
	and a
	ret z
	push de
	ld e, a
	call .search
	jr z, .found
	push de
	call Objects_Summon
	pop de
	call .search
	jr z, .found
	ld h, 0
.found
	ld l, h
	ld h, 0
	pop de
	ret

; Out: z and h = the actor of object e, if it has one
.search
	ld h, HERO - 1
.actor
	test_field KIND
	jr z, .next
	ld l, ACTOR_OBJECT
	ld a, [hl]
	cp e
	ret z
.next
	next_actor h, .actor
	ret
ENDC

IF HAS_ROLES
SECTION "engine/cutscene/Role", ROM0
; In:       h = an actor
; Out:      de = its ROLE_WALK, a = what that holds, z if that is 0
Role_Find::
	ld a, h
	and %11
	ASSERT FIRST_ACTOR % 4 == 0 && FIRST_ACTOR + 4 == HIGH(SCRATCH_END)
	or FIRST_ACTOR
	ld d, a
	ld a, h
	and %11100
	add a
	or $80
	ld e, a
	ld a, [de]
	and a
	ret

; In:       h = an actor
; Clobbers: af, de
Role_Clear::
	call Role_Find
	xor a
	ld [de], a
	ASSERT ROLE_HIDDEN_SPRITE == ROLE_WALK + 1
	inc e
	ld [de], a
	ret

; In:       h = an actor
; Out:      z unless it or the hero is hidden or walking to a cell, and so meets nothing
; Clobbers: af, de
Role_KeepsApart::
	call Role_Find
	ret nz
	inc e
	ld a, [de]
	and a
	ret nz
	ld de, wHeroRole
	ld a, [de]
	and a
	ret nz
	inc e
	ld a, [de]
	and a
	ret
ENDC

IF ENGINE_HAS_WALKS || ENGINE_HAS_PANS
SECTION "engine/cutscene/KeepsAwake", ROM0
; A walk or a pan may take the screen far from an actor whose script has more to do.
; In:       h = an actor
; Out:      z if it may sleep
; Clobbers: af, de, l
Cutscene_KeepsAwake::
	ld l, ACTOR_DEPTH
	bit IN_EVENT_BIT, [hl]
	ret nz
	test_panning ret nz
	IF ENGINE_HAS_WALKS
		jp Role_Find
	ELSE
		ret
	ENDC
ENDC

IF ENGINE_HAS_HIDING
SECTION "engine/script/command/Show", ROM0
; Its operands are an actor, and a byte that is 0 to hide it.
Command_Show::
	call Script_ReadActor
	ld a, [de]
	inc de
	ret z
	push de
	ld b, a
	call Role_Find
	inc e
	ld l, ACTOR_SPRITE
	ld a, [hl]
	and a
	jr nz, .spriteKnown
	ld a, [de]
.spriteKnown
	dec b
	ld b, 0
	jr z, .show
	ld [de], a
	ld [hl], b
	pop de
	ret
.show
	ld [hl], a
	ld a, b
	ld [de], a
	pop de
	ret
ENDC

IF ENGINE_HAS_SCENES
SECTION "engine/cutscene/Scene", ROM0
; Begins to skip a scene when Start goes down. A scene is over once the hero is no longer locked.
; In, Out:  a = the buttons that have just gone down
; Clobbers: b, hl, flags
Scene_Watch::
	ld b, a
	ld hl, wHero + STATE_SCENE
	ld a, [wLocked]
	and a
	jr nz, .isLocked
	ld [hl], a
.isLocked
	ld a, [hl]
	cp SCENE_PLAYING
	ld a, b
	ret nz
	bit BUTTON_START_BIT, a
	ret z
	ld [hl], SCENE_SKIPPING
	ret

; Ends a wait of the scene's script in this tick, unless the wait measures how far it or the hero walks.
; In:       hl = an actor's ACTOR_WAIT
; Clobbers: af, bc
Scene_ShortenWait::
	ld a, [wHero + STATE_SCENE_ACTOR]
	cp h
	ret nz
	ld b, h
	call .isSteering
	ret nz
	ld b, HERO
	call .isSteering
	ret nz
	ld [hl], 1
	ret
.isSteering
	ld c, ACTOR_TARGET_VX
	ld a, [bc]
	and a
	ret nz
	ld c, ACTOR_TARGET_VY
	ld a, [bc]
	and a
	ret
ENDC
