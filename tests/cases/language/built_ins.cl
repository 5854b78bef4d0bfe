// OpenCL 1.2's built-ins, each in the overload that the types of its arguments choose.
// run: --global 1 --arg out=18:zeros --print out
// expect: buffers.out = [7, 31, 63, 255, 256, -1, 1, 3, 30, 2, 4, 25, 5, 3, 20, 9, 1, 6]
// compare: --global 1 --arg out=18:zeros
constant int table[4] = {10, 20, 30, 40};

int second(const int *list) { return vload2(0, list).y; }

kernel void root(global int *out) {
    int one = get_global_size(0);
    out[0] = clz((uchar)one);
    out[1] = clz(one);
    out[2] = clz((long)one);
    out[3] = add_sat((uchar)255, (uchar)one);
    out[4] = add_sat((ushort)255, (ushort)one);
    out[5] = min(-one, one);
    out[6] = min((uint)-one, (uint)one);
    out[7] = ctz((short)(8 * one));
    out[8] = vload4(0, table).z;

    local float whole;
    fract(2.5f * one, &whole);
    out[9] = convert_int_rte(whole);
    int exponent;
    frexp(8.0f * one, &exponent);
    out[10] = exponent;
    out[11] = dot((float2)(3, 4 * one), (float2)(3, 4));
    out[12] = rint(sqrt(25.0f * one) + acos(1.0f * one));

    int pair[2] = {2, 3 * one};
    out[13] = second(pair);
    out[14] = 20;
    out[14] = second(out + 13);
    ushort bits;
    vstore_half(9.0f * one, 0, (half *)&bits);
    out[15] = vload_half(0, (half *)&bits);
    out[16] = __builtin_expect(one, 1);
    atomic_add(out + 17, 6);
}
