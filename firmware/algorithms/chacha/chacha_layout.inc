/* Offsets in `struct chacha`. */
.equ INPUT, 0
.equ COUNTER, INPUT + 48
.equ CACHED, 64
