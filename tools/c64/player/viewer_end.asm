; SPDX-License-Identifier: 0BSD
; How a viewer ends: space resets the machine.

        lda #$7f                ; the keyboard row that holds space
        sta $dc00
        lda #$10
-       bit $dc01
        bne -
        jmp ($fffc)

        .include "unzx0.asm"
