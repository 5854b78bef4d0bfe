// CLK_NULL_EVENT is not valid.
// Not native: Intel's compiler crashes on this.
// run: --global 1 --arg out=1:fill=9 --print out
// expect: buffers.out = [0]
kernel void root(global int *out) { *out = is_valid_event(CLK_NULL_EVENT); }
