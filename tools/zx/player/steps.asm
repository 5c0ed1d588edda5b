; Two runs of code that are entered at a computed address.
; SPDX-License-Identifier: 0BSD

; The low byte of the entry that copies n words is -4n.
        defs $807c-$
        ldi
        ldi
copy_32_words:
        rept 64
        ldi
        endm
steps:
        exx
        ret

; The code at steps+8n moves the screen address n cells to the right.
        defs steps+8-$
        inc l
        next_word
        defs steps+16-$
        inc l
        inc l
        next_word
        defs steps+24-$
        inc l
        inc l
        inc l
        next_word
        defs steps+32-$
        rept 28
        ld a,l
        add a,$/8 & 31
        ld l,a
        next_word
        defs 3-2*DATA_TILES
        endm
