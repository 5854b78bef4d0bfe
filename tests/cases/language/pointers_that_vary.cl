// Each work-item points into another address space, through members, arrays, casts, components and built-ins.
// run: --global 3 --local 3 --arg memory=24:zeros --arg out=24:zeros --print out
// expect: buffers.out = [1, 8, 3, 9, 75, 14, 2, 0, 10, 8, 3, 9, 75, 14, 2, 1, 100, 8, 3, 9, 75, 14, 2, 0]
typedef struct { float4 vector; int count; float parts[3]; } Record;
typedef struct { Record *record; } Holder;

int *countOf(Holder *holder) { return &holder->record->count; }

kernel void root(global float *memory, global int *out) {
    local Record ours;
    Record mine;
    int i = get_global_id(0);
    Record *choices[3] = {&mine, &ours, (global Record *)memory};
    Holder holder = {choices[i]};
    Record *record = holder.record;
    out += 8 * i;

    out[0] = (to_private(record) != NULL) + 10 * (to_local(record) != NULL) + 100 * (to_global(record) != NULL);
    *record = (Record){(float4)(1, 2, 3, 4), 5};
    *countOf(&holder) += 2;
    record->count++;
    out[1] = record->count;
    record->vector.xy = record->vector.zz;
    out[2] = (*record).vector.y;
    vstore3((float3)(2, 3, 4), 0, record->parts);
    float3 parts = vload3(0, record->parts);
    out[3] = parts.x + parts.y + parts.z;
    out[4] = 100 * fract(14.75f, &record->parts[1]);
    out[5] = record->parts[1];
    void *erased = record->parts;
    uintptr_t address = (uintptr_t)erased;
    out[6] = *(float *)address;
    out[7] = get_fence(erased) == CLK_LOCAL_MEM_FENCE;
}
