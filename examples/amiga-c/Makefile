# Mountains that drift behind a bridge, under a sky gradient, in C: build/journey.adf. Needs m68k gcc and Python.
# For vbcc instead: make COMPILER=vbcc
ART = ../../testdata/amiga/art
BINUTILS = m68k-linux-gnu-
VBCC = vbccm68k
VASM = vasmm68k_mot

AMIGA_ASSETS = $(ART)/range.png
range_OPTIONS = --scroll --speed 1 --colour-writes 1 --foreground $(ART)/bridge.png --packer none
range_OUTPUTS = c h
range_BUDGET = --max-lines 50 --max-chip 70000
include beamkit.mk

ifeq ($(COMPILER),vbcc)
COMPILE = $(VBCC) -quiet -c99 -O=1 -I$(AMIGA_PLAYER) -Ibuild $< -o=$@.s && $(VASM) -quiet -Felf $@.s -o $@
ASSEMBLE = $(VASM) -quiet -Felf -I $(AMIGA_PLAYER)
else
COMPILE = $(BINUTILS)gcc -m68000 -O2 -Wall -ffreestanding -fleading-underscore -I $(AMIGA_PLAYER) -I build -c $< -o $@
ASSEMBLE = $(BINUTILS)as --mri -m68000 -I $(AMIGA_PLAYER)
endif

build/journey.adf: build/boot.bin build/journey.bin
	python3 $(AMIGA_PLAYER)/make_disk.py $^ $@

build/journey.bin: journey.ld build/start.o build/journey.o build/range.o build/sprite_layer.o
	$(BINUTILS)ld -z noexecstack -T $^ -o $@

build/journey.o: journey.c build/range.h
	$(COMPILE)

build/range.o: build/range.c
	$(COMPILE)

build/start.o: start.s
	mkdir -p build
	$(ASSEMBLE) $< -o $@

build/boot.o build/sprite_layer.o: build/%.o:
	mkdir -p build
	$(ASSEMBLE) $(AMIGA_PLAYER)/$*.s -o $@

build/boot.bin: build/boot.o
	$(BINUTILS)objcopy -O binary $< $@
