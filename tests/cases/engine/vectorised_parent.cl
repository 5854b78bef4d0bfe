// Intel's vectoriser misread the private arrays that this kernel gives ndrange_2D, when the portable engine ran there.
// native: --engine portable --kernel subdivide --global 128,2 --local 64,1 --arg image=1048576:zeros --arg side=1024 --arg left=0 --arg top=0 --arg tile=512
// expect: engine = "portable"
// expect: enqueues.accepted = 868
#include "../../benchmarks/kernels/mandelbrot.cl"
