# A Tiled map that scrolls as characters, and a sprite that walks through it: build/stroll.prg. Needs 64tass.
ART = ../../testdata/c64-level/art

C64_ASSETS = $(ART)/meadow.tmx $(ART)/walker.png

# The program sets the three registers of this mode. Where the map is empty it shows the sky, which is light blue.
meadow_COMMAND = characters
meadow_OPTIONS = --mode mixed --transparent 14
meadow_OUTPUTS = chr scr col

walker_COMMAND = sprites
walker_OPTIONS = --cell 24x21 --mirror
walker_OUTPUTS = bin
include beamkit.mk

build/stroll.prg: stroll.asm build/meadow.inc build/walker.inc
	64tass --quiet -Wall -I build $< -o $@
