; Uses the hooks and the macros, for tests/assembly.scenario.

INCLUDE "engine.inc"

EXPORT ASSET_WAVES, ASSET_KNIGHT_FRAMES, SIZEOF_WAVES, TERRAIN_SOLID, LIGHT_BLACK

SECTION "game/uses/state", WRAM0
wDigits::  ds DIGITS_SIZE
wCopy::    ds 8
wScreens:: db
wTicks::   db
wVBlanks:: db

SECTION "game/uses/hooks", ROM0
Hook_Boot::
	xor a
	ld [wScreens], a
	ld a, ASSET_DIGITS
	ld de, wDigits
	jp Asset_Unpack
Hook_Screen::
	ld hl, wScreens
	inc [hl]
	ret
Hook_Tick::
	ld hl, wTicks
	inc [hl]
	ret
Hook_VBlank::
	ld hl, wVBlanks
	inc [hl]
	ret

SECTION "game/names/macros", ROM0
Double::
	ld l, ACTOR_A
	sla [hl]
	ret

; Out: c = how many actors are solid
CountSolid::
	ld c, 0
	ld h, HERO - 1
.actor
	test_field KIND
	jr z, .next
	test_trait SOLID
	jr z, .next
	inc c
.next
	next_actor h, .actor
	ret

; Out: a = minus the hero's x in pixels
MinusHeroX::
	ld hl, wHeroX
	load_pixel
	fall_through Minus
Minus:
	negate
	ret

Chime:
	play_effect COIN
	call_hook Tick
	wait_for_video
	reti

; In: a = an asset, b = a record, c = their size. Out: wCopy = 8 bytes from there
CopyRecord::
	call Asset_FindRecord
	ld hl, wCopy
	ld b, 8
	jp Memory_Copy
