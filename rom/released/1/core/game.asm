; The main loop, and the state that scripts and saves see.

INCLUDE "engine.inc"

; Scripts name any of these with one byte, and the hero is the end of the same page. Unlike a module's own
; variables, they are written from wherever the game's rules call for it.
SECTION "engine/core/state", WRAM0[wHero]
wState::
wFlags::        ds 32
wCounters::     ds 64
wArea::         db
wCheckpointX::  db
wCheckpointY::  db
wSavedHealth::  db
wToolA::        db
wToolB::        db
wMaxHealth::    db
wAirJumps::     db
wSavedLockId::  dw
wSavedLockLength:: dw
wSaveNumber::   db
wSavedEnd::
wLocked::       db
wSignal::       db
wLight::        db
wShake::        db
wCooldown::     db
wHeld::         db
wPressed::      db
wSideView::     db
wShowStatus::   db
	; The status table reads the last byte where it needs a zero.
	ds $80 - (@ - wState)
wStateEnd::
wMovement::     ds MOVEMENT_SIZE

; Scanlines that the longest item of the status bar, and the rest of a tick after it, may take.
DEF STATUS_LINES EQU 16

SECTION "engine/core/Game", ROM0
; Starts the game afresh. Never returns.
Game_Restart::
	call Palette_FadeOut
	ld hl, wState
	ld b, wLight - wState
	call Memory_Clear
	ld [wHero + ACTOR_HEALTH], a
	ld [wCooldown], a
	inc a
	ld [wShowStatus], a
	ld l, LOW(wArea)
	ld a, START_AREA
	ld [hli], a
	ld a, START_X
	ld [hli], a
	ld [hl], START_Y
	call Area_ForgetMap
	call Hero_Revive
	ld [wMaxHealth], a
	IF USE_SCRIPT
		call Script_SendBootHook
	ENDC
	jp World_Enter

; One tick a frame. Anything that leaves the screen for good resets the stack and comes back here.
Game_Loop::
	call Frame_Next
	call Hero_Update
	call Camera_Follow
	call Actors_Update
	call_hook Tick
	call Game_Show
	jr Game_Loop

; Prepares what the next frame shows. It changes nothing that the game's rules depend on.
; Clobbers: all
Game_Show::
	call Sprites_Draw
	call Camera_Show
	; The status bar can wait for a frame that has time to spare.
	ldh a, [rLY]
	sub LCD_HEIGHT - STATUS_LINES
	cp STATUS_LINES
	call nc, Status_Update
	IF USE_ANIMATED_TILES
		call Tiles_Animate
	ENDC
	jp Palette_Update

SECTION "engine/core/Flag", ROM0
; In:       a = a flag's number
; Out:      hl = the byte that holds it, a = its mask
; Clobbers: b, flags
Flag_Find:
	ld b, a
	rrca
	rrca
	rrca
	and $1F
	ASSERT LOW(wFlags) == 0
	ld l, a
	ld h, HIGH(wFlags)
	ld a, b
	and 7
	inc a
	ld b, a
	ld a, $80
.shift
	rlca
	dec b
	jr nz, .shift
	ret

; In:       a = a flag's number
; Out:      z if it is false
; Clobbers: a, b, hl
Flag_Test::
	call Flag_Find
	and [hl]
	ret

; Flag 0 is what objects without a flag have, so it stays false.
; In:       a = a flag's number
; Clobbers: af, b, hl
Flag_Set::
	and a
	ret z
	call Flag_Find
	or [hl]
	ld [hl], a
	ret

; In:       a = a flag's number
; Clobbers: af, b, hl
Flag_Clear::
	call Flag_Find
	cpl
	and [hl]
	ld [hl], a
	ret
