# An example: `make` turns each picture in art/ into an asset and a program, and `make verify` checks them.

BEAM_C64 ?= beam-c64
C64_FLAGS ?=
ART ?= art
MAX_BLOCKS ?= 20

names := $(basename $(notdir $(wildcard $(ART)/*.png)))

all: $(names:%=build/%.prg)

# One run makes all of a pattern rule's targets. $* is the stem, as % is to Beamkit.
build/%.json build/%.inc build/%.prg: $(ART)/%.png
	$(BEAM_C64) convert $< $(C64_FLAGS) -o build/$*.json -o build/$*.inc -o build/$*.prg -o build/$*.d

verify: $(names:%=build/%.json)
	$(BEAM_C64) verify $^ --max-blocks $(MAX_BLOCKS)

-include $(names:%=build/%.d)
.PHONY: all verify
