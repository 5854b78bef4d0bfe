#ifndef STARTING_H
#define STARTING_H

#define START(call) enqueue_kernel(get_default_queue(), CLK_ENQUEUE_FLAGS_WAIT_KERNEL, ndrange_1D(1), ^{ call; })
#define REPEAT(count, statement) _Pragma("unroll 2") for (int turn = 0; turn < count; ++turn) statement;

int startNothing(void);
int startNothing(void) {
    return START();
}

#endif
