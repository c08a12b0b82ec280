; Cartwright engine 2
; The dash, wall slides and jumps, dropping through platforms, and swimming. Included by sideview.asm.

PUSHS "engine/sideview/abilities", WRAM0
wAbilities:
; The ticks that are left of each.
wDashTicks:     db
wDashCooldown:  db
wDropTicks:     db
; After a wall jump, the pad does not steer.
wKickTicks:     db
; A jump off the wall that was last touched is still allowed.
wWallTicks:     db
; The way that leads off that wall.
wWallDirection: db
wIsOnWall:      db
; Set from a dash until the hero has a footing again.
wHasDashed:     db
wIsSwimming:    db
; Set if an actor that the hero can drop through has carried it since it last moved.
wRidesPlatform: db
; As ACTOR_POSE. A script's own pose is left alone.
wAbilityPose:   db
wAbilitiesEnd:
POPS

; Clobbers: af, b, hl
Abilities_Begin::
	ld hl, wAbilities
	ld b, wAbilitiesEnd - wAbilities
	jp Memory_Clear

; Counts a byte down to 0. Sets z if it was there already. Clobbers a.
MACRO count_down
	ld a, [\1]
	and a
	jr z, .counted\@
	dec a
	ld [\1], a
	or 1
.counted\@
ENDM

; Out: c if one of them has taken this tick's buttons
UseAbilities:
	IF ENGINE_HAS_DASH
		call Dash
		ret c
	ENDC
	ld a, [wPressed]
	ASSERT BUTTON_A_BIT == 0
	rrca
	jr nc, .notPressed
	IF ENGINE_HAS_DROPPING
		call Drop
		ret c
	ENDC
	IF ENGINE_HAS_SWIMMING
		ld a, [wIsSwimming]
		and a
		jp nz, Stroke
	ENDC
	IF ENGINE_HAS_WALL_MOVES
		call JumpOffWall
		ret c
	ENDC
.notPressed
	IF ENGINE_HAS_WALL_MOVES
		count_down wKickTicks
		ret z
		call Jump
		scf
	ELSE
		and a
	ENDC
	ret

IF ENGINE_HAS_DASH || ENGINE_HAS_WALL_MOVES
; Sends the hero at once the way that it looks.
; In: a = the speed
Launch:
	ld l, ACTOR_LOOKS_LEFT
	bit BITWIDTH(OBJECT_MIRRORED) - 1, [hl]
	jr z, .signed
	negate
.signed
	ld l, ACTOR_VX
	ld [hli], a
	ld [hl], a
	ret
ENDC

IF ENGINE_HAS_DASH
; Out: c while the hero dashes
Dash:
	ld a, [wDashTicks]
	and a
	jr nz, .dashing
	ld a, [wPressed]
	and 1 << BUTTON_B_BIT
	ret z
	; B alone is for the tool, if the hero has one.
	ld a, [wToolB]
	and a
	jr z, .asked
	ld a, [wHeld]
	and 1 << BUTTON_DOWN_BIT
	ret z
.asked
	load_setting DASH_SPEED, DASH
	ret z
	ld a, [wDashCooldown]
	and a
	ret nz
	ld l, ACTOR_GROUNDED
	ld a, [wHasDashed]
	dec a
	or [hl]
	ret z
	; This turns the hero, if the pad has only just been pressed.
	call Run
	ld a, [wSettings + SETTING_DASH_TICKS]
	ld [wDashTicks], a
	ld a, 1
	ld [wHasDashed], a
	ld l, LOW(wPressed)
	res BUTTON_B_BIT, [hl]
.dashing
	ld a, [wSettings + SETTING_DASH_SPEED]
	call Launch
	ld l, ACTOR_VY
	ld [hl], 0
	scf
	ret
ENDC

IF ENGINE_HAS_DROPPING
; Out: c if the hero starts to drop
Drop:
	ld a, [wHeld]
	and 1 << BUTTON_DOWN_BIT
	ret z
	test_field GROUNDED
	ret z
	load_setting DROP_TICKS, DROP
	ret z
	ld a, [wRidesPlatform]
	and a
	jr nz, .drop
	ld l, ACTOR_HALF_WIDTH
	sub [hl]
	ld d, a
	call Actor_ProbeFloor
	push af
	ld l, ACTOR_HALF_WIDTH
	ld d, [hl]
	dec d
	call Actor_ProbeFloor
	pop bc
	or b
	ld b, a
	and TERRAIN_SOLID
	ret nz
	ld a, b
	and TERRAIN_PLATFORM
	ret z
.drop
	ld a, [wSettings + SETTING_DROP_TICKS]
	ld [wDropTicks], a
	xor a
	ld [wLedgeTicks], a
	scf
	ret
ENDC

IF ENGINE_HAS_SWIMMING
; Actor_Go, at the speed of swimming.
Swim:
	call Actor_Face
	ld a, [wSettings + SETTING_SWIM_SPEED]
	ld b, a
	ld l, ACTOR_DIR
	ld a, [hl]
	call Direction_Velocity
	jp Actor_Steer

; With its head out of the water, the hero jumps.
; Out: c
Stroke:
	call Run
	ld l, ACTOR_HALF_HEIGHT
	ld a, [hl]
	cpl
	ld e, a
	ld d, 0
	call Actor_Probe
	and TERRAIN_WATER | TERRAIN_SOLID | TERRAIN_OUTSIDE
	jr nz, .isUnder
	call Jump.leap
	scf
	ret
.isUnder
	xor a
	ld [wIsJumping], a
	ld a, [wSettings + SETTING_STROKE_SPEED]
	call Actor_Jump
	scf
	ret
ENDC

IF ENGINE_HAS_WALL_MOVES
; Out: c if the hero jumps
JumpOffWall:
	test_field GROUNDED
	ret nz
	ld a, [wWallTicks]
	and a
	ret z
	load_setting WALL_JUMP_SPEED, WALL_JUMP
	ret z
	push af
	ld a, [wWallDirection]
	ld l, ACTOR_DIR
	ld [hl], a
	call Actor_Face
	pop af
	call Launch
	ld a, [wSettings + SETTING_WALL_JUMP_TICKS]
	ld [wKickTicks], a
	xor a
	ld [wWallTicks], a
	ld [wIsOnWall], a
	call Jump.leap
	scf
	ret

; Notes whether the hero has just run into a wall in the air. The edge of the map is none.
FeelForWall:
	count_down wWallTicks
	xor a
	ld [wIsOnWall], a
	test_field GROUNDED
	jr nz, .isOnGround
	ld l, ACTOR_BUMPED
	bit BUMPED_X_BIT, [hl]
	ret z
	ld l, ACTOR_HALF_WIDTH
	ld d, [hl]
	ld l, ACTOR_LOOKS_LEFT
	ld a, [hl]
	and a
	ld a, DIR_LEFT
	jr z, .sideKnown
	ld a, d
	cpl
	ld d, a
	ld a, DIR_RIGHT
.sideKnown
	push af
	ld e, 0
	call Actor_Probe
	pop bc
	ld l, ACTOR_BLOCKED_BY
	and [hl]
	ret z
	ld [wIsOnWall], a
	ld a, b
	ld [wWallDirection], a
	ld a, [wMovement + MOVEMENT_LEDGE_TICKS]
	ld [wWallTicks], a
	ret
.isOnGround
	xor a
	ld [wWallTicks], a
	ld [wKickTicks], a
	ret
ENDC

; Leaves in e the pose of this name, as ACTOR_POSE has it, if the hero's sprite may have one.
MACRO choose_pose
	IF DEF(POSE_ID_\1)
		ld e, POSE_ID_\1 + 1
	ENDC
ENDM

; Actor_Move, with the gravity and the fastest fall that the hero's state calls for. Scripts see the usual ones.
MoveWithAbilities:
	ld a, [wLocked]
	ld l, ACTOR_BUSY
	or [hl]
	jr z, .isSteered
	xor a
	ld [wKickTicks], a
	ld [wDashTicks], a
.isSteered
	IF ENGINE_HAS_DROPPING
		xor a
		ld [wRidesPlatform], a
		ld a, [wDropTicks]
		and a
		jr z, .notDropping
		xor a
		ld [wHeroFloors], a
.notDropping
	ENDC
	ld l, ACTOR_GRAVITY
	ld b, [hl]
	ld a, [wMovement + MOVEMENT_FALL_SPEED]
	ld c, a
	push bc
	ld e, 0
	ld a, b
	and a
	jr z, .pullKnown
	IF ENGINE_HAS_WALL_MOVES
		ld a, [wIsOnWall]
		and a
		jr z, .notSliding
		load_setting WALL_SLIDE_SPEED, WALL_SLIDE
		jr z, .notSliding
		ld c, a
		choose_pose WALL_SLIDE
.notSliding
	ENDC
	IF ENGINE_HAS_SWIMMING
		ld a, [wIsSwimming]
		and a
		jr z, .notSwimming
		ld a, [wSettings + SETTING_SWIM_GRAVITY]
		ld b, a
		ld a, [wSettings + SETTING_SINK_SPEED]
		ld c, a
		choose_pose SWIM
.notSwimming
	ENDC
	IF ENGINE_HAS_DASH
		ld a, [wDashTicks]
		and a
		jr z, .pullKnown
		; It follows a slope, and otherwise goes on level.
		ld c, 0
		choose_pose DASH
	ENDC
.pullKnown
	ld l, ACTOR_GRAVITY
	ld [hl], b
	ld a, c
	ld [wMovement + MOVEMENT_FALL_SPEED], a
	ld l, ACTOR_POSE
	ld a, [hl]
	and a
	jr z, .pose
	ld a, [wAbilityPose]
	cp [hl]
	jr nz, .posed
.pose
	ld [hl], e
.posed
	ld a, e
	ld [wAbilityPose], a
	call Actor_Move
	pop bc
	ld l, ACTOR_GRAVITY
	ld [hl], b
	ld a, c
	ld [wMovement + MOVEMENT_FALL_SPEED], a

	IF ENGINE_HAS_DROPPING
		count_down wDropTicks
	ENDC
	IF ENGINE_HAS_WALL_MOVES
		call FeelForWall
	ENDC
	IF ENGINE_HAS_SWIMMING
		load_setting SWIM_SPEED, SWIM
		call nz, Actor_Terrain
		and TERRAIN_WATER
		ld [wIsSwimming], a
	ENDC
	IF ENGINE_HAS_DASH
		count_down wDashCooldown
		count_down wDashTicks
		jr z, .notDashing
		ld a, [wSettings + SETTING_DASH_COOLDOWN]
		ld [wDashCooldown], a
		ld a, [wDashTicks]
		and a
		ret nz
		ld l, ACTOR_SPEED
		ld a, [hl]
		jp Launch
.notDashing
		ld l, ACTOR_GROUNDED
		ld a, [wIsSwimming]
		or [hl]
		ld b, a
		ld a, [wIsOnWall]
		or b
		ld b, a
		ldh a, [hIsClimbing]
		or b
		ret z
		xor a
		ld [wHasDashed], a
	ENDC
	ret
