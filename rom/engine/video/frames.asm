; Cartwright engine 2
; Streamed sprites, whose frames are loaded as they are shown.
;
; Such a sprite has room for two frames in VRAM. The next is loaded into the half that is not on the screen, and is
; drawn only once it is whole. So no frame is ever torn, and a load may be spread over several ticks.

INCLUDE "cartwright-private.inc"

IF ENGINE_FRAME_STREAMS
; From this scanline on, the rest of the frame is left to the other actors and the camera.
DEF LAST_LOADING_LINE EQU 80
; A game that is always later than that still loads a pair after this many tries, so that its sprites never freeze.
DEF LONGEST_WAIT      EQU 8
DEF FRAME_BYTES       EQU 4

SECTION "engine/video/frames", WRAM0
; Counts the times that the actors have been drawn.
wFramesClock:: db
; Set if the next drawing must show every actor's own frame, however long that takes.
wFramesAreDue:: db
wSprite:       db
wFirstTile:    db
wHalfTiles:    db
wMustFinish:   db
wLateTries:    db
; A frame as an actor shows it. Its first byte is the step's second, which is odd, or 0 for no frame.
wWanted:       db
.mirror:       db
.shape:        dw

; A copy of the entry of wStreams that is being worked on.
wStream:
wDrawnAt:      db
; 0 or wHalfTiles: where the frame that is shown lies.
wShownHalf:    db
wStreamedFrame:: db
.mirror:       db
.shape::       dw
wLoading:      ds FRAME_BYTES
wPairsLoaded:  db
	DEF STREAM_SIZE EQU @ - wStream
	ASSERT wPairsLoaded == wLoading + FRAME_BYTES

SECTION "engine/video/streams", WRAM0
wStreams: ds ENGINE_FRAME_STREAMS * STREAM_SIZE

SECTION "engine/video/Frames", ROM0
; For when tile sets have been unpacked over the frames.
; Clobbers: af, b, hl
Frames_Forget::
	ld hl, wStreams
	ld b, ENGINE_FRAME_STREAMS * STREAM_SIZE
	jp Memory_Clear

; Works towards the frame that an actor wants, and says which to draw meanwhile.
; In:       h = the actor, a = the second byte of its step, b = OBJECT_MIRRORED or 0
; Out:      a = the first tile plus 1, which the console ignores; b = OBJECT_MIRRORED or 0; wStreamedFrame.shape
; Clobbers: c, flags
Frames_Stream::
	push de
	push hl
	ld [wWanted], a
	ld l, ACTOR_SPRITE
	ld a, [hl]
	ld [wSprite], a
	ld d, h
	ld e, ACTOR_SHAPE
	ld hl, wWanted.mirror
	ld a, b
	ld [hli], a
	ld b, 2
	copy_memory

	save_bank
	call FindSprite
	ld a, [hli]
	ld [wFirstTile], a
	ld a, [hli]
	ld [wHalfTiles], a
	ld b, [hl]
	ld hl, wStreams - STREAM_SIZE
	ld de, STREAM_SIZE
.entry
	add hl, de
	dec b
	jr nz, .entry
	push hl
	ld b, e
	ld d, h
	ld e, l
	ld hl, wStream
	copy_memory
	call Advance
	pop hl
	ld de, wStream
	ld b, STREAM_SIZE
	copy_memory
	restore_bank

	ld a, [wStreamedFrame.mirror]
	ld b, a
	ld a, [wShownHalf]
	ld hl, wFirstTile
	add [hl]
	inc a
	pop hl
	pop de
	ret

; Clobbers: all
Advance:
	ld hl, wDrawnAt
	ld a, [wFramesClock]
	ld b, [hl]
	ld [hl], a
	sub b
	ld b, a
	ld a, [wStreamedFrame]
	and a
	jr z, .appears
	; Another actor has drawn this sprite already, and this one shows the same.
	ld a, b
	and a
	ret z
	dec a
	ld hl, wFramesAreDue
	or [hl]
	jr z, .goesOn
.appears
	; There is no frame on the screen to keep in the meantime, or no later tick to wait for.
	xor a
	ld [wLoading], a
	inc a
.goesOn
	ld [wMustFinish], a
	; A load that has begun is finished first, or a quick animation might never show at all.
	ld a, [wLoading]
	and a
	jr nz, .load
	ld de, wWanted
	ld hl, wStreamedFrame
	ld b, FRAME_BYTES
	ld a, [de]
	cp [hl]
	jp z, Memory_Copy
	ld hl, wLoading
	copy_memory
	ld [hl], 0

.load
	ld hl, wLateTries
	ld a, [wMustFinish]
	and a
	jr nz, .pair
	ldh a, [rLY]
	sub LAST_LOADING_LINE
	cp LCD_HEIGHT - LAST_LOADING_LINE
	jr nc, .pair
	inc [hl]
	ld a, [hl]
	cp LONGEST_WAIT
	ret c
.pair
	ld [hl], 0
	call FindSprite
	REPT 3
		inc hl
	ENDR
	ld a, [wLoading]
	srl a
	call LookUp
	ld a, [wPairsLoaded]
	ld c, a
	inc a
	ld [wPairsLoaded], a
	cp [hl]
	push af
	call LoadPair
	pop af
	jr nz, .load

	ld hl, wShownHalf
	ld a, [wHalfTiles]
	xor [hl]
	ld [hli], a
	ASSERT wStreamedFrame == wShownHalf + 1
	ld de, wLoading
	ld b, FRAME_BYTES
	copy_memory
	ASSERT wLoading == wStreamedFrame + FRAME_BYTES
	ld [hl], 0
	ret

; In:       hl = a frame's list of pairs, c = which to load into the hidden half
; Clobbers: all
LoadPair:
	inc hl
	ld b, 0
	add hl, bc
	add hl, bc
	ld a, [hli]
	ld d, [hl]
	ld l, a
	ld h, b
	REPT 5
		add hl, hl
	ENDR
	push hl
	ld a, d
	find_asset_after ENGINE_FRAME_ASSETS
	pop de
	add hl, de
	ld d, h
	ld e, l
	ld a, [wShownHalf]
	ld hl, wHalfTiles
	xor [hl]
	ASSERT wFirstTile == wHalfTiles - 1
	dec hl
	add [hl]
	add c
	add c
	ld l, a
	ld h, HIGH(VIDEO_TILES / TILE_BYTES)
	REPT 4
		add hl, hl
	ENDR
.rows
	read_word
	wait_for_video
	ld [hl], c
	inc l
	ld [hl], b
	inc l
	ld a, [de]
	ld [hli], a
	inc de
	ld a, [de]
	ld [hli], a
	ei
	inc de
	ld a, l
	and 2 * TILE_BYTES - 1
	jr nz, .rows
	ret

; Out:      hl = the entry of wSprite, whose bank is mapped
; Clobbers: af, bc
FindSprite:
	find_asset ENGINE_FRAME_ASSETS
	ld a, [wSprite]
	dec a
; In:       hl = a table of offsets, a = an index
; Out:      hl = that entry
; Clobbers: af, bc
LookUp:
	push hl
	ld c, a
	ld b, 0
	add hl, bc
	add hl, bc
	ld a, [hli]
	ld b, [hl]
	ld c, a
	pop hl
	add hl, bc
	ret
ENDC
