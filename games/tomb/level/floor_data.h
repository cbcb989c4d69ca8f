// The header word of a floor data record, as the builder writes it and the checks and the world read it.
#ifndef TOMB_LEVEL_FLOOR_DATA_H
#define TOMB_LEVEL_FLOOR_DATA_H

enum {
    TOMB_RECORD_DOORWAY = 1,
    TOMB_RECORD_FLOOR_SLOPE,
    TOMB_RECORD_CEILING_SLOPE,
    TOMB_RECORD_TRIGGER,
    TOMB_RECORD_DEATH,
    TOMB_LAST_BIT = 0x8000, ///< Marks a sector's last record, and a trigger's last action.
};

#endif
