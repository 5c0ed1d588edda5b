# Saves each of $FRAMES as N.png in $HOME, or the reason why not as `error`.

proc fail {text} {
	set file [open $::env(HOME)/error a]
	puts $file $text
	close $file
	exit
}
proc guarded {script} { if {[catch {uplevel #0 $script} message]} { fail $message } }
proc too_fast {} { fail "VRAM was accessed too fast near [format %04X [reg PC]]h" }

proc began {} {
	if {[info exists ::base]} return
	set ::base [expr {[machine_info VDP_frame_count] + 1}]
	set ::VDP.too_fast_vram_access_callback too_fast
	guarded poll
}

proc hold_keys {frame} {
	if {![dict exists $::env(KEYS) $frame]} return
	foreach row {6 8} { keymatrixup $row 0xFF }
	foreach {row column} [dict get $::env(KEYS) $frame] { keymatrixdown $row $column }
}

# The picture of frame N is complete, and is the one a screenshot sees, during frame N+1.
proc poll {} {
	set done [expr {[machine_info VDP_frame_count] - $::base - 1}]
	# In mid-picture, well away from the blank, after which a game reads them.
	after time 0.008 [list hold_keys [expr {$done + 1}]]
	set next [lindex $::frames 0]
	# openMSX leaves frames undrawn when it is late, whatever maxframeskip says, and a
	# screenshot is then stale. Only a running video recording makes it draw them all.
	if {$done >= $next - 4 && ![info exists ::recording]} {
		set ::recording [record start -videoonly $::env(HOME)/unused.avi]
	}
	if {$done > $next} { return [fail "frame $next was missed"] }
	if {$done == $next} {
		screenshot -raw $::env(HOME)/$next.png
		set ::frames [lrange $::frames 1 end]
		if {![llength $::frames]} { return [exit] }
	}
	# Sleep to just after the next frame starts (1368 VDP clocks per line).
	set lines [expr {[debug read "VDP regs" 9] & 2 ? 313 : 262}]
	set left [expr {$lines * 1368 - [machine_info VDP_cycle_in_frame]}]
	after time [expr {(($left > 0 ? $left : 0) + 200) / 21477270.0}] {guarded poll}
}

guarded {
	set frames $env(FRAMES)
	set throttle off
	set auto_enable_reverse off
	set gamma 1.0
	debug set_watchpoint write_io 0x2E {} began
	after time 30 { if {![info exists base]} { fail "the program did not write to port 2Eh in 30 emulated seconds" } }
}
