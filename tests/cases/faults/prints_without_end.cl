// run: --global 1 --timeout 3
// expect: outcome = "timed-out"
// finding: timeout
kernel void chatter(void) {
    for (;;)
        printf("%4000d\n", 1);
}
