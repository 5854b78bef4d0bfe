// The corners of C and of vectors come through the lowering unchanged.
// run: --global 1 --arg out=20:zeros --print out
// expect: buffers.out = [1, -1, 3, 5, 1, 6, 4, 16, 36, 1, 9, 21, -128, 2, 33, 1, 11, 97, 7, 1]
// compare: --global 1 --arg out=20:zeros
struct Outer { int head; union { int whole; short halves[2]; }; struct { int deep; } inner[2]; };
#pragma pack(push, 2)
struct Packed { char a; int b; };
#pragma pack(pop)
typedef int Aligned __attribute__((aligned(16)));
struct Spaced { char a; Aligned b; };
constant float third = 1.0f / 3;
constant int4 steps = (int4)(1, 2, 3, 4);

int rowSum(int (*row)[3]) { return (*row)[0] + (*row)[1] + (*row)[2]; }

kernel void root(global int *out) {
    int one = out[0] + 1;
    out[0] = - -one;
    out[1] = ((int4)true).w;
    out[2] = ctz(8 * one);
    out[3] = (one - 1) ?: 5;
    out[4] = 0.1f * one == as_float(0x3dcccccd);
    out[5] = sizeof(struct Packed);
    out[6] = vec_step(int3);
    out[7] = __builtin_offsetof(struct Spaced, b);
    int8 eight = (int8)(steps, steps.xy + 4, 7, 8);
    int4 folded = eight.lo + eight.hi;
    out[8] = folded.even.x + folded.even.y + folded.odd.x + folded.odd.y;
    out[9] = isinf(INFINITY * one) && isnan(NAN) && third < 0.34f;
    struct Outer outer = {.inner[1].deep = 8, .halves = {1}};
    out[10] = outer.whole + outer.inner[1].deep + outer.head;
    int grid[2][3] = {1, 2, 3, 6, 7, 8};
    out[11] = rowSum(grid + 1);
    out[12] = (char)(127 + one);
    out[13] = (steps > 2 ? steps : steps + 1).x;
    switch (one) {
    case -1: out[14] = 1;
    case 1: out[14] += 3;
    default: out[14] += 30;
    }
    out[15] = 4294967296 > 1u && -2147483648 < 0;
#pragma unroll 2
    for (int i = 0, *p = out + 16; i < 4; ++i) {
        if (i == 1)
            continue;
        *p += i * 2;
    }
    do {
        out[16]++;
        goto done;
    } while (1);
done:
    out[17] = 'a';
    out[18] = ({ int t = 3; t + 4; });
    out[19] = min(get_global_size(0), sizeof(long));
}
