#include "calculator.h"

#include "orbit/kepler.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <tern/app/tool.h>

#define USAGE                                                                \
    "Usage: tern space orbit --mu M --r X,Y,Z --v X,Y,Z [--dt S] [--json]\n" \
    "  The position, velocity and elements S seconds later, in the units of the arguments.\n"

enum {
    BAD_INPUT = 1,
    WRONG_USAGE = 2,
};

typedef struct Option {
    const char *name;
    size_t count;
    double values[3];
    const char *text;
} Option;

// No program of the engine sets a locale, so strtod takes a point.
static bool read_numbers(Option *option)
{
    const char *text = option->text, *at = text + strspn(text, " [(");
    for (size_t i = 0; i < option->count; i++) {
        char *end = NULL;
        option->values[i] = strtod(at, &end);
        const char *next = end + strspn(end, i + 1 < option->count ? " ," : " ])");
        if (end == at || !isfinite(option->values[i]) || (i + 1 < option->count ? next == end : *next != '\0')) {
            return tern_set_error("%s takes %s, not \"%s\"", option->name,
                                  option->count == 1 ? "a number" : "three numbers with commas between them", text);
        }
        at = next;
    }
    return true;
}

static void print(SpaceState state, double mu, bool json)
{
    const SpaceElements elements = space_elements(state, mu);
    const double degree = 180 / TERN_DPI;
    const struct {
        const char *key, *title;
        double value;
    } rows[] = {{"a", "semi-major axis", elements.semi_major_axis},
                {"e", "eccentricity", elements.eccentricity},
                {"i", "inclination, degrees", elements.inclination * degree},
                {"raan", "ascending node, degrees", elements.node * degree},
                {"argp", "argument of periapsis, degrees", elements.argument * degree},
                {"nu", "true anomaly, degrees", elements.anomaly * degree},
                {"periapsis", "periapsis", elements.periapsis},
                {"apoapsis", "apoapsis", elements.apoapsis},
                {"period", "period", elements.period}};
    const TernDVec3 r = state.position, v = state.velocity;
    if (json) {
        printf("{\"r\": [%.17g, %.17g, %.17g], \"v\": [%.17g, %.17g, %.17g]", r.x, r.y, r.z, v.x, v.y, v.z);
    } else {
        printf("%-32s%.12g, %.12g, %.12g\n%-32s%.12g, %.12g, %.12g\n", "position", r.x, r.y, r.z, "velocity", v.x, v.y,
               v.z);
    }
    for (size_t i = 0; i < TERN_COUNT(rows); i++) {
        char number[32];
        snprintf(number, sizeof number, "%.*g", json ? 17 : 12, rows[i].value);
        if (json) {
            printf(", \"%s\": %s", rows[i].key, isfinite(rows[i].value) ? number : "null");
        } else {
            printf("%-32s%s\n", rows[i].title, isfinite(rows[i].value) ? number : "none");
        }
    }
    fputs(json ? "}\n" : "", stdout);
}

static int refuse(const char *why)
{
    tern_log(TERN_LOG_ERROR, "%s", why);
    return BAD_INPUT;
}

int space_calculator(int argc, char **argv)
{
    Option options[] = {{"--mu", 1, {0}, NULL}, {"--r", 3, {0}, NULL}, {"--v", 3, {0}, NULL}, {"--dt", 1, {0}, "0"}};
    bool json = false;
    TernToolDesc desc = {argc, argv, USAGE, {{"--json", .given = &json}}};
    for (size_t i = 0; i < TERN_COUNT(options); i++) {
        desc.flags[1 + i] = (TernToolFlag){options[i].name, .value = &options[i].text, .required = !options[i].text};
    }
    int status = 0;
    if (!tern_tool_read(&desc, &status)) {
        return status;
    }
    for (size_t i = 0; i < TERN_COUNT(options); i++) {
        if (!read_numbers(&options[i])) {
            tern_log(TERN_LOG_ERROR, "%s", tern_error());
            fputs(USAGE, stderr);
            return WRONG_USAGE;
        }
    }
    const double mu = options[0].values[0], *r = options[1].values, *v = options[2].values;
    const SpaceState start = {{r[0], r[1], r[2]}, {v[0], v[1], v[2]}};
    if (mu <= 0) {
        return refuse("--mu must be above 0");
    }
    if (tern_dvec3_length(start.position) == 0) {
        return refuse("--r must not be the centre itself");
    }
    int steps = 0;
    const SpaceState end = space_kepler(start, mu, options[3].values[0], &steps);
    if (!isfinite(space_elements(end, mu).eccentricity) || !isfinite(tern_dvec3_length(end.position)) ||
        steps >= SPACE_KEPLER_MAX_STEPS) {
        return refuse(
            "there is no answer within the range of a double: the numbers are too large, or it hits the centre");
    }
    print(end, mu, json);
    return fflush(stdout) == 0 ? 0 : refuse("cannot write to standard output");
}
