; Tiles that there was no room to compile: a call to one of these, and then their bytes.
; SPDX-License-Identifier: 0BSD

copy_opaque:
        pop de
        rept 7
        ld a,(de)
        ld (hl),a
        inc de
        inc h
        endm
        ld a,(de)
        ld (hl),a
        ld h,b
        inc l
        ld d,255
        ret

; Each line has a mask, whose set bits keep the screen, and then its pixels.
copy_masked:
        ex de,hl
        pop hl
        rept 7
        ld a,(de)
        and (hl)
        inc hl
        xor (hl)
        inc hl
        ld (de),a
        inc d
        endm
        ld a,(de)
        and (hl)
        inc hl
        xor (hl)
        ld (de),a
        ex de,hl
        ld h,b
        inc l
        ld d,255
        ret
