// Blocks in loop heads, conditions, switches and initialisers, with structs and pointers as parameters and results.
// run: --global 1 --arg out=10:zeros --print out
// expect: buffers.out = [9, 2, 14, 30, 7, 5, 41, 12, 3, 8]
// compare: --global 1 --arg out=10:zeros
typedef struct { int low, high; } Span;
typedef Span (^Widen)(Span, int);
constant int table[] = {3, 5, 7};
int (^lookUp)(int) = ^(int i) { return table[i]; };

int scaled(int value, int by) {
    int (^scale)(void) = ^{ return value * by; };
    return scale();
}

kernel void root(global int *out) {
    int step = 2;
    for (int i = ^{ return 1; }(); ^(int n) { return n < 6; }(i); i += ^{ return step; }())
        out[0] += i;
    if (^{ return step > 1; }())
        out[1] = ^{ return step; }();
    Widen widen = ^(Span span, int by) { return (Span){span.low - by, span.high + by * step}; };
    Span wide = widen((Span){4, 9}, 3);
    out[2] = wide.high - wide.low;
    switch (lookUp(0)) {
    case 3: {
        int (^same)(int) = ^int(int x) { return scaled(x, 10); };
        int (^alias)(int) = same;
        out[3] = alias(3);
        break;
    }
    default: out[3] = -1;
    }
    out[4] = lookUp(step);
    int mine = 4;
    int *(^bump)(int *) = ^(int *cell) { ++*cell; return cell; };
    out[5] = *bump(&mine);
    out[6] = 40;
    bump(out + 6);
    int list[2] = {^{ return mine; }(), lookUp(2)};
    out[7] = list[0] + list[1];
    out[8] = (out[9] = 8, ^{ return table[0]; }());
}
