; SPDX-License-Identifier: 0BSD
; animate.asm, placed as the viewer and the playback model run it. beam-c64 fills in the table.

        * = $02b0
        lda #<table
        ldx #>table
        jmp animate.init
        jmp animate.step
table   .fill animate.TABLE_BYTES, 0

        .include "animate.asm"
        .cerror * > $0800, "the model has the buffer at $0800"
