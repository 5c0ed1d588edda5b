; SPDX-License-Identifier: 0BSD
; animate.asm, placed as the viewer and the playback model run it. beam-c64 fills in the table.

        * = $02aa
        lda #<table
        ldx #>table
        jmp animate.init
        jmp animate.step
table   .fill animate.TABLE_BYTES, 0

        .include "animate.asm"
        .cerror * > $0400, "a tune or the buffer may begin at $0400"
