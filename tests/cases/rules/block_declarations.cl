// Block types can be named, and a literal may leave out its result type and an empty parameter list.
// both: --global 1 --arg out=5:zeros --print out
// expect: buffers.out = [12, 7, 5, -1, 9]
typedef int (^Combine)(int, int);

kernel void root(global int *out) {
    Combine product = ^int(int a, int b) { return a * b; };
    int (^seven)(void) = ^{ return 7; };
    float (^halve)(float) = ^(float x) { return x / 2; };
    int (^signOf)(int) = ^(int x) {
        if (x < 0)
            return -1;
        return 1;
    };
    void (^store)(void) = ^(void) { out[4] = 9; };
    out[0] = product(3, 4);
    out[1] = seven();
    out[2] = halve(2.5f) * 4;
    out[3] = signOf(-8);
    store();
}
