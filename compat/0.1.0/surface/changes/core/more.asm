; A file beside the engine's own is one more module.
SECTION "game/names/more", ROM0
OneMoreModule::
	ret
