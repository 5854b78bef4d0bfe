// Each thing that OpenCL C forbids a block fails the build at its line.
// run: --build-options=-DCASE=0 --global 1 --arg out=1:zeros --print out
// expect: buffers.out = [1]
// run: --build-options=-DCASE=1
// finding: compile-error 44
// run: --build-options=-DCASE=2
// finding: compile-error 46
// run: --build-options=-DCASE=3
// finding: compile-error 48
// run: --build-options=-DCASE=4
// finding: compile-error 51
// run: --build-options=-DCASE=5
// finding: compile-error 53
// run: --build-options=-DCASE=6
// finding: block-restriction 55
// run: --build-options=-DCASE=7
// finding: compile-error 57
// run: --build-options=-DCASE=8
// finding: compile-error 59
// run: --build-options=-DCASE=9
// finding: compile-error 61
// run: --build-options=-DCASE=10
// finding: block-restriction 63
// run: --build-options=-DCASE=11
// finding: compile-error 65
// run: --build-options=-DCASE=12
// finding: block-restriction 67
// run: --build-options=-DCASE=13
// finding: compile-error 69
// run: --build-options=-DCASE=14
// finding: block-restriction 71
// run: --build-options=-DCASE=15
// finding: block-restriction 73
// run: --build-options=-DCASE=16
// finding: block-restriction 79
// run: --build-options=-DCASE=17
// finding: compile-error 81
typedef int (^Source)(void);

kernel void root(global int *out) {
    int value = 1;
    Source first = ^{ return value; };
#if CASE == 1
    while (value) ^{ break; }();
#elif CASE == 2
    while (value) ^{ continue; }();
#elif CASE == 3
    ^{ goto end; }();
end:
#elif CASE == 4
    { Source inner = ^{ return 2; }; } inner();
#elif CASE == 5
    ^{ value = 2; }();
#elif CASE == 6
    __block int mutated = 0;
#elif CASE == 7
    int (^variadic)(int, ...) = ^(int count, ...) { return count; };
#elif CASE == 8
    Source both[2] = {first, first};
#elif CASE == 9
    struct Holder { Source source; };
#elif CASE == 10
    Source unset;
#elif CASE == 11
    first = ^{ return 2; };
#elif CASE == 12
    value = (out[0] ? first : first)();
#elif CASE == 13
    Source *pointer = &first;
#elif CASE == 14
    Source second = ^{ return first(); };
#elif CASE == 15
    enqueue_kernel(get_default_queue(), CLK_ENQUEUE_FLAGS_WAIT_KERNEL, ndrange_1D(1), ^{ return value; });
#endif
    out[0] = first();
}

#if CASE == 16
extern Source elsewhere;
#elif CASE == 17
int apply(Source source) { return source(); }
#endif
