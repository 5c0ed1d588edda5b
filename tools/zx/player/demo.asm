; A demonstration of the renderer. It plays a path's frames, or the cameras that follow this code, in a loop.
; SPDX-License-Identifier: 0BSD

VECTORS         equ $be00               ; any byte may be on the bus in an interrupt, so all 257 lead to HANDLER
HANDLER         equ $bfbf

        org DEMO_ADDRESS
        di
        ld sp,HANDLER
        ld hl,VECTORS
        ld de,VECTORS+1
        ld bc,256
        ld a,h
        ld i,a
        ld (hl),HANDLER/256
        ldir
        ld hl,$c9fb                     ; ei, ret
        ld (HANDLER),hl
        im 2
        ld a,BORDER
        out ($fe),a
        call INIT_ADDRESS
        ei

        ld hl,0
next_picture:
        push hl
        if CAMERA_TABLE
        add hl,hl                       ; twelve bytes a picture
        add hl,hl
        ld d,h
        ld e,l
        add hl,hl
        add hl,de
        ld de,cameras
        add hl,de
        endif
        call DRAW_ADDRESS
        ; A game draws its sprites and panels here.
        call FLIP_ADDRESS
        pop hl
        inc hl
        ld a,l
        cp PICTURES & 255
        jr nz,next_picture
        ld a,h
        cp PICTURES/256
        jr nz,next_picture
        if PICTURES-1
        ld hl,LOOP_FRAME
        jr next_picture
        else
stay:
        halt
        jr stay
        endif
cameras:
