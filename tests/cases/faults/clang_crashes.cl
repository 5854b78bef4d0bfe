// run: --global 1
// expect: outcome = "crashed"
// finding: compiler-crash
#pragma clang __debug crash
kernel void nothing(void) {}
