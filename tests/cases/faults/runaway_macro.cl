// run: --global 1
// expect: outcome = "build-failed"
// expect: findings.0.title = "with its macros expanded, the source is longer than the limit of 2000000 tokens"
// finding: compile-error 11
#define A ;;;;;;;;;;;;;;;;;;;;;;;;;;;;;;;;
#define B A A A A A A A A A A A A A A A A A A A A A A A A A A A A A A A A
#define C B B B B B B B B B B B B B B B B B B B B B B B B B B B B B B B B
#define D C C C C C C C C C C C C C C C C C C C C C C C C C C C C C C C C
#define E D D D D D D D D D D D D D D D D D D D D D D D D D D D D D D D D
#define F E E E E E E E E E E E E E E E E E E E E E E E E E E E E E E E E
kernel void k(void) { F F F F }
