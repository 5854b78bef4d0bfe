// Valid loops with barriers. PoCL 3 gets each of them wrong, without a word, if its guard is taken away.
#define MEET barrier(CLK_LOCAL_MEM_FENCE)

// A branch on the work-item ends where the loop's body does.
// both: --kernel branch_ends_the_turn --global 8 --local 4 --arg out=8:zeros --arg limit=2 --print out
// expect: buffers.out = [7, 226, 437, 655, 39, 14, 468, 686]
kernel void branch_ends_the_turn(global uint *out, int limit) {
    int me = get_local_id(0), group = get_group_id(0), first = 0;
    global uint *mine = out + get_global_id(0);
    uint hash = me * 7 + group;
    do {
        hash = hash * 31 + me + 1;
        MEET;
        if (limit > 0 && me < 2)
            *mine += 7;
    } while (++first < group % 2);
    for (int second = group % 2; second > 0; second >>= 1) {
        MEET;
        if (group % 3 == 0 || me == 1)
            *mine += 7;
    }
    if (me == group)
        return;
    *mine += hash;
}

// A branch on the work-item, whose test the compiler has moved out of the loop, directly follows a barrier.
// both: --kernel branch_follows_barrier --global 8 --local 4 --arg out=8:zeros --arg limit=2 --print out
// expect: buffers.out = [0, 0, 28, 2, 0, 0, 32, 0]
kernel void branch_follows_barrier(global uint *out, int limit) {
    int me = get_local_id(0), group = get_group_id(0);
    global uint *mine = out + get_global_id(0);
    uint hash = me * 7 + group;
    for (int turn = limit + group; turn > 0; turn >>= 1) {
        for (int inner = 0; inner < 2; ++inner)
            MEET;
        if (me >= limit) {
            if (hash % 3 == 0)
                *mine += 1;
        } else if (me == 1) {
            hash = hash * 31 + 3;
        }
        MEET;
        if (me == 2)
            atomic_add(mine, hash);
    }
}
