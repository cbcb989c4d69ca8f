// Quantities as a pilot reads them. What is not finite is a dash.
#ifndef SPACE_WORDS_H
#define SPACE_WORDS_H

typedef struct SpaceWords {
    char text[48];
} SpaceWords;

/// With commas between thousands, and then a space and `unit` unless that is empty.
SpaceWords space_say_number(double value, int decimals, const char *unit);
SpaceWords space_say_length(double metres);
SpaceWords space_say_speed(double metres_per_second);
/// Its two largest parts, such as "4m 05s" or "2d 03h", rounded down.
SpaceWords space_say_duration(double seconds);
/// "01:02:03", after the days if there are any.
SpaceWords space_say_clock(double seconds);

/// A body's name in a sentence: "the Moon", but "Mars". `name` has up to 15 bytes, and need not end.
SpaceWords space_say_body(const char *name);

#endif
