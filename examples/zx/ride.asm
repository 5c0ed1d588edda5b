; Unpacks a scene into its banks, and scrolls its layers to the right for ever. Licence: 0BSD.

        include "viaduct.inc"

VECTORS equ $be00                       ; 257 bytes that all lead to HANDLER
HANDLER equ $bfbf

unpack  macro bank,packed,address
        ld a,$10+bank
        ld bc,$7ffd
        out (c),a
        ld hl,packed
        ld de,address
        call unzx0
        endm

; Adds a step to the x at `camera`, which wraps after `last`.
advance macro camera,step,last
        local within
        ld hl,(camera)
        ld de,step-(last+2)
        add hl,de
        jr c,within
        ld de,last+2
        add hl,de
within: ld (camera),hl
        endm

        org $6000
start:  di
        ld sp,HANDLER
        unpack 0,bank0,VIADUCT_BANK0_ADDRESS
        unpack 1,bank1,VIADUCT_BANK1_ADDRESS
        unpack 3,bank3,VIADUCT_BANK3_ADDRESS
        unpack 4,bank4,VIADUCT_BANK4_ADDRESS
        unpack 6,bank6,VIADUCT_BANK6_ADDRESS
        unpack 0,bank2,VIADUCT_BANK2_ADDRESS ; last, because it goes over the others' packed data

        ld hl,VECTORS
        ld de,VECTORS+1
        ld bc,256
        ld (hl),HANDLER/256
        ld a,h
        ld i,a
        ldir
        ld hl,$c9fb                     ; ei, ret
        ld (HANDLER),hl
        im 2
        ld a,VIADUCT_BORDER
        out ($fe),a
        call VIADUCT_INIT_ADDRESS
        ei

frame:  ld hl,back
        call VIADUCT_DRAW_ADDRESS
        call VIADUCT_FLIP_ADDRESS
        advance back,2,VIADUCT_BACK_MAX_X
        advance middle,4,VIADUCT_MIDDLE_MAX_X
        advance front,8,VIADUCT_FRONT_MAX_X
        jr frame

back:   defw 0,VIADUCT_BACK_MAX_Y
middle: defw 0,VIADUCT_MIDDLE_MAX_Y
front:  defw 0,VIADUCT_FRONT_MAX_Y

        include "unzx0.asm"

bank2:  incbin "viaduct.bank2.zx0"
bank0:  incbin "viaduct.bank0.zx0"
bank1:  incbin "viaduct.bank1.zx0"
bank3:  incbin "viaduct.bank3.zx0"
bank4:  incbin "viaduct.bank4.zx0"
bank6:  incbin "viaduct.bank6.zx0"
        if $ > VECTORS || defined VIADUCT_BANK7_ADDRESS
        .error "the scene has outgrown this loader"
        endif

        end start
