// The run goes on past the limit on output.
// run: --global 1 --timeout 120 --arg out=1:zeros --print out
// expect: outputCut = true
// expect: buffers.out = [6000]
kernel void chatter(global int *out) {
    for (; *out < 6000; ++*out)
        printf("%4000d\n", *out);
}
