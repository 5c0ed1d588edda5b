; A game's frame loop under the ROM's own interrupt handler: 16 rows of scenery, a sprite over it, and a panel.
        include "v.inc"
        org $b000
        ld sp,$c000
        ld iy,$5c3a
        im 1
        ei
        ld a,16
        ld (V_ROW_COUNT_ADDRESS),a
        call V_INIT_ADDRESS
frame:  ld hl,cameras
        call V_DRAW_ADDRESS
        ld a,$aa
        ld ($4000),a
        ld ($5000),a
        call V_FLIP_ADDRESS
        jr frame
cameras:
        defw 250,6, 100,12, 470,18
