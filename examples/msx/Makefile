# A level in two ASCII16 cartridges: Beamkit's own, build/valley.rom, and build/backdrop.rom, a program of ours that
# plays the sprites alone. They need pasmo. build/game.rom is a game in C for the MSX2+, and needs SDCC.
ART = ../../testdata/msx/art
MAPPER = ascii16

MSX_ASSETS = $(ART)/valley.tmx $(ART)/ridge.tmx
MSX_OPTIONS = --syntax pasmo
valley_OUTPUTS = bin rom
valley_BUDGET = --max-uploads 2
# Few PATs suffice for this level, and they make the jump to a checkpoint quick.
ridge_OPTIONS = --reversible --mapper $(MAPPER) --syntax sdasz80 --upper-pats 4 --lower-pats 4 \
    --gameplay $(ART)/hero.png --palette $(ART)/tiles.png
ridge_OUTPUTS = asm banks h
ridge_BUDGET = --max-uploads 2
include beamkit.mk

all: build/backdrop.rom build/valley.rom build/game.rom

# Bank 0 is the code. Its copy at the end brings the smallest level to 64 kB, below which openMSX expects no mapper.
build/backdrop.rom: build/backdrop.bank build/valley.bin
	cat $^ $< >$@

build/backdrop.bank: backdrop.asm build/valley.inc
	pasmo --bin -I build -I $(MSX_PLAYER) $< $@

build/game.rom: build/game.bank build/ridge.banks
	cat $^ >$@

# makebin fails if the code does not fit its bank.
build/game.bank: build/start.rel build/game.rel build/scenery.rel build/ridge.rel
	sdcc -mz80 --no-std-crt0 --code-loc 0x4000 --data-loc 0xc000 -o build/game.ihx $^
	makebin -s 32768 -o 16384 build/game.ihx $@

build/%.rel: %.c msx.h scenery.h build/ridge.h
	sdcc -mz80 -I build -c -o $@ $<

build/start.rel: start.s | build/ridge.json
	sdasz80 -o $@ $<

build/ridge.rel: build/ridge.asm
	sdasz80 -o $@ $<

.PHONY: all
.DELETE_ON_ERROR:
