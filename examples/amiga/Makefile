# Bobs over a scrolling foreground and a scrolling layer, at 50 Hz: build/swarm.adf. Needs m68k binutils and Python.
ART = ../../testdata/amiga/art
BINUTILS = m68k-linux-gnu-
BOBS = 12

# The tiles, the bobs and the panel go in as the foreground, which gives their planes and one palette for all.
AMIGA_ASSETS = range
range_ART = $(ART)/range.png
range_OPTIONS = --scroll --window 288,240 --foreground $(ART)/sheet.png --packer none
range_BUDGET = --max-lines 40 --call-line 268 --max-chip 65536
include beamkit.mk

build/swarm.adf: build/boot.bin build/swarm.bin
	python3 $(AMIGA_PLAYER)/make_disk.py $^ $@

build/swarm.o: swarm.s build/range.inc $(ART)/level.txt build/bobs-$(BOBS)
	$(BINUTILS)as --mri -m68000 --defsym BOBS=$(BOBS) -I build -I $(ART) -I $(AMIGA_PLAYER) $< -o $@

build/boot.o:
	mkdir -p build
	$(BINUTILS)as --mri -m68000 $(AMIGA_PLAYER)/boot.s -o $@

build/%.bin: build/%.o
	$(BINUTILS)objcopy -O binary $< $@

# Its name changes with the number.
build/bobs-$(BOBS):
	mkdir -p build
	rm -f build/bobs-*
	touch $@
