// Program-scope variables that hold addresses, strings, unions and sparse lists.
// run: --global 1 --arg out=8:zeros --repeat 2 --print out
// expect: buffers.out = [31, 98, 7, 0, 1065353216, 119, 12, 3]
typedef struct Node { struct Node *next; int value; } Node;
extern Node second;
Node first = {&second, 1};
Node second = {&first, 30};
char word[8] = "abc";
int sparse[100000] = {[99999] = 7};
union { int bits; float number; } pun = {.number = 1.0f};
constant char *constant names[] = {"one", "two"};
constant int twelve = 12;
constant int *pointer = &twelve;
const int count = 3;

kernel void root(global int *out) {
    first.value += first.next->value;
    (void)enqueue_kernel(get_default_queue(), CLK_ENQUEUE_FLAGS_WAIT_KERNEL, ndrange_1D(1), ^{
        out[0] = second.next->value;
        out[1] = word[1] + word[7];
        out[2] = sparse[99999];
        out[3] = sparse[5]++;
        out[4] = pun.bits;
        out[5] = names[1][1];
        out[6] = *pointer;
        out[7] = count;
    });
}
