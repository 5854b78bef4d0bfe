// Counters reach enqueues in macros and headers, and a slider's value wins over the source's own.
// both: --global 1 --arg out=4:zeros --print out
// expect: buffers.out = [3, 2, 11, 1]
// expect: enqueues.accepted = 8
// expect: generations = 3
// both: --global 1 --arg out=4:zeros --print out --fan-out 5 '--build-options=-D STEP=2'
// expect: buffers.out = [10, 2, 11, 1]
// native: --global 1 --arg out=4:zeros --print out --fan-out 4 --no-counters
// expect: buffers.out = [4, 2, 11, 1]
#include "starting.h"
#include "starting.h" /* Its guard keeps
                         this one out. */
#define FAN_OUT \
    3 // Two lines.
#ifndef STEP
#define STEP 1
#endif
#define TWICE(statement) statement statement
#define DEFINE_SETTER(name, cell) void name(global int *out, int value) { START(out[cell] = value); }

DEFINE_SETTER(setThird, 2)

kernel void root(global int *out) {
    const int ten = 10;
#define ten (ten + 1)
    REPEAT(FAN_OUT, START(atomic_add(out, STEP)))
    TWICE(START(atomic_inc(out + 1));)
    START(setThird(out, ten));
    out[3] = startNothing() == CLK_SUCCESS;
}
