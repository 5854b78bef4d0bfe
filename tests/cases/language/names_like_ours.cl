// No name of the user's meets a generated one, a driver's macro or another of the user's.
// run: --kernel rotate --global 1 --arg enq=1:zeros --print enq
// expect: buffers.enq = [28]
#define ENQ_INLINE 1
typedef struct { int enq_state, u_x, größe; } enq_item;
constant int u_x = 2;
int enq_submit(int x) { static constant int u2_x = 3; return x + u2_x; }
int other(void) { static constant int u2_x = 4; return u2_x; }

kernel void rotate(global int *enq) {
    enq_item enq_captures = {5, 6, 7};
    int x = ENQ_INLINE;
    (void)enqueue_kernel(get_default_queue(), CLK_ENQUEUE_FLAGS_WAIT_KERNEL, ndrange_1D(1), ^{
        int sum = enq_submit(x) + u_x + other();
        {
            int x = enq_captures.enq_state + enq_captures.u_x + enq_captures.größe;
            sum += x;
        }
        *enq = sum;
    });
}
