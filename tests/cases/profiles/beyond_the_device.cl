// The real device's limits are reported as that, for the root as for a child.
// run: --global 1 --arg out=1:zeros --arg spare=100000000
// expect: hostError.code = -5
// finding: local-memory-too-large 7
// run: --global 1048576 --local 1048576 --arg out=1:zeros --arg spare=1
// finding: group-too-large 7
kernel void root(global int *out, local int *spare) {
    *spare = 1;
    *out = *spare;
}
