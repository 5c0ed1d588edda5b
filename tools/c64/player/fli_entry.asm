; SPDX-License-Identifier: 0BSD
; show_fli.asm, placed for a viewer. The assertion also keeps 64tass from leaving out a routine that nothing calls.

FLI_BACKGROUNDS = $8f00

        * = $8000
        .include "show_fli.asm"
        .cerror show_fli != $8000 || * > FLI_BACKGROUNDS
