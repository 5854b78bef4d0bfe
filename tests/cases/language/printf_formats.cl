// printf of vectors, strings, narrow and wide numbers.
// run: --global 1
// expect: output = "1,2,3,4|0.50,1.50|yes|  -7|ff|4294967296|x|100%|??/\n"
kernel void root(void) {
    constant char *answer = get_global_id(0) ? "no" : "yes";
    printf("%v4hld|%.2v2hlf|%s|%4hd|%hhx|%lu|%c|100%%|?\?/\n", (int4)(1, 2, 3, 4), (float2)(0.5f, 1.5f), answer, (short)-7,
           (uchar)255, 1UL << 32, 'x');
}
