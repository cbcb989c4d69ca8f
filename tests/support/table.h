// Reads a tab-separated table with a header row from the folder of outside test files.
#ifndef TERN_TESTS_TABLE_H
#define TERN_TESTS_TABLE_H

#include "test.h"

#include <stdlib.h>
#include <tern/io.h>

typedef struct Table {
    char *text;
    TERN_ARRAY(const char *) cells; // Row by row, the header first.
    size_t columns, rows;           // The header is not counted.
} Table;

// Skips the test if the file is not there.
static inline Table table_read(const char *path)
{
    Table table = {.text = tern_files_read(NULL, path, 1 << 20, NULL)};
    if (!table.text) {
        skip();
        abort();
    }
    for (char *at = table.text; *at;) {
        tern_array_push(&table.cells, at);
        at += strcspn(at, "\t\n");
        table.columns = !table.columns && *at == '\n' ? table.cells.count : table.columns;
        if (*at) {
            *at++ = '\0';
        }
    }
    table.rows = table.columns ? table.cells.count / table.columns - 1 : 0;
    assert_true(table.rows > 0);
    return table;
}

static inline const char *table_text(const Table *table, size_t row, const char *column)
{
    for (size_t i = 0; i < table->columns; i++) {
        if (strcmp(table->cells.items[i], column) == 0) {
            return table->cells.items[(row + 1) * table->columns + i];
        }
    }
    fail_msg("the table has no column %s", column);
    return "";
}

static inline double table_number(const Table *table, size_t row, const char *column)
{
    return strtod(table_text(table, row, column), NULL);
}

// A thousandth of the longest side of the row's bounds.
static inline double table_bounds_tolerance(const Table *table, size_t row)
{
    const double x = table_number(table, row, "max_x") - table_number(table, row, "min_x");
    const double y = table_number(table, row, "max_y") - table_number(table, row, "min_y");
    const double z = table_number(table, row, "max_z") - table_number(table, row, "min_z");
    return fmax(x, fmax(y, z)) / 1000;
}

static inline void table_free(Table *table)
{
    tern_free(table->text);
    tern_array_free(&table->cells);
}

#endif
