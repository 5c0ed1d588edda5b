; Loads the banks from tape or from a TR-DOS disk, and starts the program. It sits in a line of BASIC, wherever
; that may be, so it first moves itself. USR leaves its address in BC.
; SPDX-License-Identifier: 0BSD
;
; A table follows the code. Each block has a page, where to load it, its length, and where to unpack it or 0.
; A page of 0 ends the table.

BANKM           equ $5b5c               ; the 128's ROMs keep the page here
FLAGS           equ $5c3b
LD_BYTES        equ $0556
TR_DOS          equ $3d13
NEXT_SECTOR     equ $5cf4
READ_SECTORS    equ 5
MOVER_BYTES     equ 19

        org LOADER_ADDRESS-MOVER_BYTES
        di
        ld sp,LOADER_ADDRESS
        ld hl,MOVER_BYTES
        add hl,bc
        ld de,LOADER_ADDRESS
        ld bc,LOADER_BYTES
        push de
        ldir
        xor a
        ret

        out ($fe),a                     ; black on black hides the block that passes through the screen
        ld hl,$5800
        ld de,$5801
        ld bc,767
        ld (hl),a
        ldir
        if 1-FROM_DISK
        ld hl,FLAGS                     ; in 128 mode, the +3's interrupt counts down a byte in bank 7
        ld a,(hl)
        and $ef
        ld (hl),a
        endif
        ld hl,blocks
next_block:
        ld a,(hl)
        or a
        jp z,DEMO_ADDRESS
        ld (BANKM),a
        ld bc,$7ffd
        out (c),a
        inc hl
        ld c,(hl)
        inc hl
        ld b,(hl)
        inc hl
        ld e,(hl)
        inc hl
        ld d,(hl)
        inc hl
        push hl
        push bc
        if FROM_DISK
        ld h,b
        ld l,c
        dec de
        ld b,d
        inc b
        ld de,(NEXT_SECTOR)
        ld c,READ_SECTORS
        call TR_DOS
        else
        pop ix
        push bc
        ld a,$ff
        scf
        call LD_BYTES
        jr nc,failed
        endif
        di
        pop bc
        pop hl
        ld e,(hl)
        inc hl
        ld d,(hl)
        inc hl
        push hl
        ld h,b
        ld l,c
        ld a,d
        or a
        call nz,unzx0
        pop hl
        jr next_block

        if 1-FROM_DISK
failed:
        di                              ; BASIC's stack may be gone by now, so a red border has to say it
        ld a,2
        out ($fe),a
        halt
        endif
