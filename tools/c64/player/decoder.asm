; SPDX-License-Identifier: 0BSD
; A pixel packer's decoder, placed as the playback model runs it or, with IN_SHOW, for a viewer with a tune. The
; assertions also keep 64tass from leaving out a routine that nothing calls.

START   = IN_SHOW != 0 ? $0400 : $0200
WORK    = IN_SHOW != 0 ? $4000 : $1000
ZERO_PAGE = IN_SHOW != 0 ? $90 : $40

        * = START
        .if QUICK != 0
UNPIXEL_QUICK_WORK = WORK
UNPIXEL_QUICK_ZERO_PAGE = ZERO_PAGE
        .include "unpixel_quick.asm"
        .cerror unpixel_quick != START
        .else
UNPIXEL_WORK = WORK
UNPIXEL_ZERO_PAGE = ZERO_PAGE
        .include "unpixel.asm"
        .cerror unpixel != START
        .endif
