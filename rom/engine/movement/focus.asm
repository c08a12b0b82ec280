; Cartwright engine 2
; The point that a scrolling camera keeps in the middle of the screen: the hero's dead zone and looking ahead, and an
; area that scrolls by itself, with its waves.

INCLUDE "cartwright-private.inc"

IF ENGINE_HAS_FOCUS
SECTION "engine/movement/focus", WRAM0
; While this is 0 the camera keeps to the hero, as it does on arriving.
wHasFocus:: db
wFocus::    ds 4
; The signed pixels by which it leads the hero along x and y.
wLead:      ds 2

	movement_section "engine/movement/Focus"
; Clobbers: all
Focus_Move::
	ld hl, wHasFocus
	ld a, [wSettings + SETTING_DEAD_ZONE_WIDTH]
	ld b, a
	ld a, [wSettings + SETTING_DEAD_ZONE_HEIGHT]
	or b
	ld b, a
	ld a, [wSettings + SETTING_LOOK_AHEAD]
	or b
	jr z, .atHero
	bit 0, [hl]
	jr nz, .follow
.atHero
	ld a, 1
	ld [hli], a
	ld de, wHero + ACTOR_SUB_X
	call .startAtHero
	ld e, ACTOR_SUB_Y
	call .startAtHero
	xor a
	ld [hli], a
	ld [hl], a
	jr .followed
.follow
	; The hero's way of facing is right, down, left or up, from 0.
	ld a, [wHero + ACTOR_FACE]
	ld c, a
	ld a, [wSettings + SETTING_LOOK_AHEAD]
	ld hl, wLead
	push af
	call .ease
	pop af
	; The screen is less tall than wide.
	srl a
	dec c
	inc hl
	call .ease
	ld a, [wLead]
	ld c, a
	ld a, [wSettings + SETTING_DEAD_ZONE_WIDTH]
	ld hl, wHero + ACTOR_SUB_X
	ld de, wFocus
	call .keepInZone
	ld a, [wLead + 1]
	ld c, a
	ld a, [wSettings + SETTING_DEAD_ZONE_HEIGHT]
	ld l, ACTOR_SUB_Y
	ld de, wFocus + 2
	call .keepInZone
.followed
	IF ENGINE_HAS_AUTO_SCROLL
		test_mode MODE_AUTO_SCROLL
		jp nz, Scroll_Advance
	ENDC
	ret

; In: hl = a position of the hero, de = that of the focus, a = the zone's size, c = the lead. Keeps h.
.keepInZone
	srl a
	ld b, a
	push bc
	ld a, c
	sub b
	call .compare
	call c, .store
	pop bc
	ld a, c
	add b
	call .compare
	ret c
.store
	ld a, c
	ld [de], a
	inc de
	ld a, b
	ld [de], a
	dec de
	ret
; Out: bc = the position a pixels from the hero, c if the focus is before it
.compare
	call Actor_Offset
	; No zone reaches further than this many cells before the map begins.
	ld a, b
	cp -5
	jr c, .isOnMap
	inc l
	ld a, [hld]
	add a
	jr c, .isOnMap
	ld bc, 0
.isOnMap
	ld a, [de]
	sub c
	inc de
	ld a, [de]
	dec de
	sbc b
	ret

; Moves the lead at hl a pixel nearer to a, to -a, or to 0, as c is 0, 2 or odd. Keeps c.
.ease
	bit 1, c
	jr z, .signed
	negate
.signed
	bit 0, c
	jr z, .wanted
	xor a
.wanted
	sub [hl]
	ret z
	add a
	sbc a
	or 1
	add [hl]
	ld [hl], a
	ret

.startAtHero
	ld a, [de]
	ld [hli], a
	inc e
	ld a, [de]
	ld [hli], a
	ret

IF ENGINE_HAS_AUTO_SCROLL
	INCLUDE "movement/scroll.inc"
ENDC
ENDC
