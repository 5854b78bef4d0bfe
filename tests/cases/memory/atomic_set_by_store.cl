// Oclgrind thinks that an atomic store leaves its variable unset. That must not fail a correct kernel.
// run: --global 4 --local 4 --arg out=1:zeros --check-memory --print out
// expect: outcome = "ok"
// expect: buffers.out = [4]
kernel void root(global int *out) {
    local atomic_int count;
    if (get_local_id(0) == 0)
        atomic_store(&count, 0);
    barrier(CLK_LOCAL_MEM_FENCE);
    atomic_fetch_add(&count, 1);
    barrier(CLK_LOCAL_MEM_FENCE);
    if (get_local_id(0) == 0)
        *out = atomic_load(&count);
}
