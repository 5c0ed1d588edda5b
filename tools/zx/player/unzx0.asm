; Unpacks ZX0 version 2, forwards, from HL to DE. It changes AF, BC, DE and HL, and writes to its own code.
; SPDX-License-Identifier: 0BSD

unzx0:
        ld bc,-1
        ld (unzx0_back+1),bc
        ld a,$80                        ; the control bits, above a 1 that marks their end
unzx0_literals:
        call unzx0_number
        ldir
        call unzx0_bit
        jr c,unzx0_offset
        call unzx0_number
unzx0_match:
        push hl
unzx0_back:
        ld hl,0
        add hl,de
        ldir
        pop hl
        call unzx0_bit
        jr nc,unzx0_literals
unzx0_offset:
        ld bc,-2                        ; the high part comes inverted, so this ends as -1 less its value
        call unzx0_bit
        call unzx0_digits
        inc c
        ret z                           ; 256 is the end
        ld b,c
        ld c,(hl)
        inc hl
        scf
        rr b
        rr c                            ; leaves the first bit of the length in the carry
        ld (unzx0_back+1),bc
        ld bc,1
        call unzx0_digits
        inc bc
        jr unzx0_match

unzx0_number:
        ld bc,1
unzx0_more:
        call unzx0_bit
unzx0_digits:
        ret c
        call unzx0_bit
        rl c
        rl b
        jr unzx0_more

unzx0_bit:
        add a,a
        ret nz
        ld a,(hl)
        inc hl
        adc a,a
        ret
