; Cartwright engine 2
; Choosing and stepping an actor's animation.

INCLUDE "cartwright-private.inc"

SECTION "engine/actor/Animation", ROM0
; Brings ACTOR_STEP, ACTOR_SHAPE and ACTOR_MIRROR up to date.
; In:       h = an actor, b = its sprite
; Clobbers: af, bc, de, l
Animation_Advance::
	test_field POSE
	jr z, .followMovement
	dec a
	jr .posed
.followMovement
	IF USE_SIDEVIEW
		test_field GRAVITY
		jr z, .notFalling
		test_field GROUNDED
		ld a, MOTION_JUMP
		jr z, .posed
.notFalling
	ENDC
	ld l, ACTOR_TARGET_VX
	ld a, [hl]
	ld l, ACTOR_TARGET_VY
	or [hl]
	ASSERT MOTION_IDLE == 0
	jr z, .posed
	ld a, MOTION_WALK
.posed
	ld c, a
	; One byte tells whether anything has changed: the pose, the facing, and the side last turned to.
	ASSERT ACTOR_LOOKS_LEFT == ACTOR_FACE + 1 && OBJECT_MIRRORED == $20
	ld l, ACTOR_LOOKS_LEFT
	xor [hl]
	add a
	add a
	dec l
	or [hl]
	ld l, ACTOR_SHOWN_POSE
	cp [hl]
	ld [hli], a
	jr nz, .restart
	ld a, b
	cp [hl]
	jr nz, .restart

	ld l, ACTOR_STEP_TICKS
	dec [hl]
	ret nz
; In: hl = ACTOR_STEP_TICKS of an actor whose step has ended
.nextStep::
	ASSERT ACTOR_FIRST_STEP == ACTOR_STEP_TICKS + 1 && ACTOR_STEP == ACTOR_FIRST_STEP + 1
	inc l
	ld a, [hli]
	ld c, a
	ld a, [hli]
	ld e, a
	ld d, [hl]
	inc de
	inc de
	ld a, [de]
	inc de
	bit STEP_LAST_BIT, a
	jr z, .show
	ASSERT STEP_HOLD_BIT == 7
	add a
	ret c
	; A sprite is at most 256 bytes, so the low byte of its first step is enough to find it again.
	dec de
	ld a, e
	cp c
	ld e, c
	jr nc, .show
	dec d
	jr .show

.restart
	ld [hl], b
	push hl
	IF BANKED
		ld a, b
		dec a
		and (1 << ENGINE_SPRITE_PAGE_BITS) - 1
		ld b, a
		ld hl, wSpriteTable
	ELSE
		ld a, ASSET_SPRITES
		dec b
	ENDC
	call .lookUp
	ld d, h
	ld e, l
	pop hl
	; b = the views, c = the pose
	ld a, [de]
	and %11
	ld b, a
	ld a, [de]
	rrca
	rrca
	and %11_1111
	inc c
	cp c
	jr nc, .hasPose
	ld c, MOTION_IDLE + 1
.hasPose
	ld l, ACTOR_LOOKS_LEFT
	ld a, b
	and a
	jr z, .mirror
	ld a, [hld]
	dec b
	jr z, .mirror
	; Three views: facing right or left shows the first, down the second, and up the third.
	ld a, c
	add a
	add c
	sub 2
	ld c, a
	ld a, [hl]
	rrca
	jr c, .upOrDown
	ASSERT OBJECT_MIRRORED == 1 << 5
	swap a
	add a
	jr .mirror
.upOrDown
	rrca
	ld a, c
	adc 1
	ld c, a
	xor a
.mirror
	ld l, ACTOR_MIRROR
	ld [hl], a
	push hl
	ld h, d
	ld l, e
	ld b, 0
	add hl, bc
	ld l, [hl]
	ld h, b
	add hl, de
	ld d, h
	ld e, l
	pop hl
	ld l, ACTOR_FIRST_STEP
	ld [hl], e

; In: de = the step
.show
	push hl
	ld a, [de]
	ld b, a
	IF BANKED
		ld hl, wShapeTable
	ELSE
		ld a, ASSET_SHAPES
	ENDC
	call .lookUp
	ld b, h
	ld c, l
	pop hl
	ld l, ACTOR_STEP
	ld a, e
	ld [hli], a
	ld a, d
	ld [hli], a
	ASSERT ACTOR_SHAPE == ACTOR_STEP + 2
	ld a, c
	ld [hli], a
	ld [hl], b
	IF ENGINE_HAS_FRAME_BOXES
		call Boxes_Note
	ENDC
	inc de
	inc de
	ld a, [de]
	and STEP_TICKS
	ld l, ACTOR_STEP_TICKS
	ld [hl], a
	ret

; In:       a = an asset that starts with a table of offsets or, with banks, hl = where the table's address is; b = an index
; Out:      hl = that entry
; Clobbers: af
.lookUp
	IF BANKED
		ld a, [hli]
		ld h, [hl]
		ld l, a
	ELSE
		rst Find
	ENDC
	push bc
	push hl
	ld c, b
	ld b, 0
	add hl, bc
	add hl, bc
	ld a, [hli]
	ld b, [hl]
	ld c, a
	pop hl
	add hl, bc
	pop bc
	ret

IF BANKED
SECTION "engine/actor/sprite page", WRAM0
wSpritePage:: db
wSpriteTable: dw
wShapeTable:  dw

SECTION "engine/actor/MapSprites", ROM0
; Maps a page of sprites. It holds their shapes too, so that drawing an actor needs only one bank.
; In:       a = the page
; Clobbers: af, c, hl
Animation_MapPage::
	IF ENGINE_SPRITE_PAGE_BITS < 8
		ld [wSpritePage], a
		find_asset_after ENGINE_SPRITE_PAGES
	ELSE
		find_asset ENGINE_SPRITE_PAGES
	ENDC
	; It starts with the length of the sprites, which the shapes follow.
	ld a, [hli]
	ld c, a
	ld a, [hli]
	push af
	ld a, l
	ld [wSpriteTable], a
	add c
	ld [wShapeTable], a
	ld a, h
	ld [wSpriteTable + 1], a
	pop hl
	adc h
	ld [wShapeTable + 1], a
	ret
ENDC
