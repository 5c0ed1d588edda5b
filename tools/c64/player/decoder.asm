; SPDX-License-Identifier: 0BSD
; A pixel packer's decoder, placed as the playback model runs it. The assertions also keep 64tass from leaving
; out a routine that nothing calls.

        * = $0200
        .if QUICK != 0
UNPIXEL_QUICK_WORK = $1000
        .include "unpixel_quick.asm"
        .cerror unpixel_quick != $0200
        .else
UNPIXEL_WORK = $1000
        .include "unpixel.asm"
        .cerror unpixel != $0200
        .endif
