typedef struct {
    char tag;
    long wide;
} Pair;
