# Two pictures in a program of our own, build/slides.prg, and both in Beamkit's scroller, build/tower.prg. Needs 64tass.
ART = ../../testdata/c64/art

C64_ASSETS = $(ART)/lighthouse.png $(ART)/planet.png tower
C64_OPTIONS = --effort fast
lighthouse_BUDGET = --max-blocks 18
planet_BUDGET = --max-blocks 14

tower_COMMAND = stream
tower_ART = $(ART)/planet.png $(ART)/lighthouse.png
tower_OUTPUTS = prg
include beamkit.mk

all: build/slides.prg build/tower.prg

build/slides.prg: slides.asm build/lighthouse.inc build/planet.inc
	64tass --quiet -Wall -I build -I $(C64_PLAYER) $< -o $@

.PHONY: all
