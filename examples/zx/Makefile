# Three layers that scroll at three speeds, in a program of our own for a Spectrum 128: build/ride.tap. Needs pasmo.
ART = ../../testdata/zx/art

ZX_ASSETS = viaduct
viaduct_ART = --back $(ART)/viaduct-back.png --middle $(ART)/viaduct-middle.png --front $(ART)/viaduct-front.png
viaduct_OPTIONS = --wrap all:x --double-buffer --attributes blue,cyan,bright --syntax pasmo
viaduct_BUDGET = --max-tstates 330000
include beamkit.mk

build/ride.tap: ride.asm build/viaduct.inc
	pasmo --tapbas --name ride -I build -I $(ZX_PLAYER) $< $@

.DELETE_ON_ERROR:
