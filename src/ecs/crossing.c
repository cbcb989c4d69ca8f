#include "ecs/crossing.h"

void tern_crossing_plan(Table *from, Table *to, const TernType *type)
{
    const bool adds = table_column(to, type) != NULL;
    const Table *narrow = adds ? from : to, *wide = adds ? to : from;
    const Column *odd = table_column(wide, type);
    if (!from->plain || !to->plain || !odd || table_column(narrow, type) || wide->key_count != narrow->key_count + 1 ||
        (adds && type->bring_count)) {
        return;
    }
    while (from->crossings.count <= type->id) {
        tern_array_push(&from->crossings, NULL);
    }
    Crossing **plan = &from->crossings.items[type->id];
    *plan = *plan ? *plan : tern_alloc(sizeof(Crossing) + narrow->key_count * sizeof(Carry));
    Carry *next = (*plan)->carries;
    for (size_t i = 0; i < narrow->key_count; i++) {
        const Column *column = &narrow->columns[i];
        if (column->size) {
            *next++ = (Carry){to->by_type[column->type->id]->data, from->by_type[column->type->id]->data, column->size};
        }
    }
    (*plan)->stamp = crossing_stamp(from->store, adds);
    (*plan)->to = to;
    (*plan)->odd = odd->data;
    (*plan)->odd_size = odd->size;
    (*plan)->end = next;
}
