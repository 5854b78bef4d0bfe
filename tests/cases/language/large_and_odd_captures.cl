// Captures too large for a launch's record, and of types whose alignment the record does not have.
// run: --global 2 --arg out=2:zeros --print out
// expect: buffers.out = [341, 343]
// compare: --global 2 --arg out=2:zeros
enum Colour { Red = -2, Green };
typedef struct __attribute__((packed)) { char tag; int value; } Tight;
typedef struct { short cells[300]; } Big;

kernel void root(global int *out) {
    int i = get_global_id(0);
    Big big;
    for (int k = 0; k < 300; ++k)
        big.cells[k] = k + i;
    long16 wide = (long16)(20);
    char3 narrow = (char3)(1, 2, 3);
    bool truth = true;
    enum Colour colour = Green;
    Tight tight = {4, 10 + i};
    (void)enqueue_kernel(get_default_queue(), CLK_ENQUEUE_FLAGS_WAIT_KERNEL, ndrange_1D(1), ^{
        out[i] = big.cells[299] + wide.sF + narrow.z + truth + colour + tight.tag + tight.value + sizeof(Tight);
    });
}
