// Each fault is found at its line, and nothing else is.
// run: --global 1 --arg out=8:zeros --arg fault=0 --check-memory
// run: --global 1 --arg out=8:zeros --arg fault=1 --check-memory
// expect: outcome = "memory-error"
// finding: out-of-bounds 26
// absent: uninitialised-value
// run: --global 1 --arg out=8:zeros --arg fault=2 --check-memory
// finding: out-of-bounds 27
// run: --global 1 --arg out=8:zeros --arg fault=3 --check-memory
// finding: out-of-bounds 28
// run: --global 1 --arg out=8:zeros --arg fault=4 --check-memory
// finding: misaligned-access 29
// run: --global 1 --arg out=8:zeros --arg fault=5 --check-memory
// finding: uninitialised-value 30
// run: --global 1 --arg out=8:zeros --arg fault=6 --check-memory
// finding: data-race 31
// run: --global 1 --arg out=8:zeros --arg fault=7 --check-memory
// finding: barrier-divergence 32
// run: --global 1 --arg out=8:zeros --arg fault=8 --check-memory
// finding: out-of-bounds
void work(global int *out, local int *shared, int fault) {
    int id = get_global_id(0), own[2] = {0, 1};
    shared[id] = id;
    barrier(CLK_LOCAL_MEM_FENCE);
    switch (fault) {
    case 1: out[id] = out[-1 - id]; break;
    case 2: shared[id + 5] = 0; break;
    case 3: out[id] = own[id]; break;
    case 4: *(global int *)((global char *)out + 1) = 1; break;
    case 5: out[id] = shared[id + 4]; break;
    case 6: out[0] = id; break;
    case 7: if (id < 2) barrier(CLK_LOCAL_MEM_FENCE); break;
    case 8: atomic_fetch_add((global atomic_int *)out + 8, 1); break;
    default: out[id] = shared[3 - id];
    }
}

kernel void root(global int *out, int fault) {
    enqueue_kernel(get_default_queue(), CLK_ENQUEUE_FLAGS_WAIT_KERNEL, ndrange_1D(4, 4),
                   ^(local void *shared) { work(out, shared, fault); }, 32u);
}
