#include "calculator.h"

#include "orbit/kepler.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define USAGE "Usage: tern space orbit --mu M --r X,Y,Z --v X,Y,Z [--dt S] [--json]\n"

enum {
    BAD_INPUT = 1,
    WRONG_USAGE = 2,
};

typedef struct Option {
    const char *name;
    size_t count;
    double values[3];
    bool given;
} Option;

// No program of the engine sets a locale, so strtod takes a point.
static bool read_numbers(Option *option, const char *text)
{
    const char *at = text + strspn(text, " [(");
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
    option->given = true;
    return true;
}

static bool read_options(int argc, char **argv, Option *options, size_t count, bool *json)
{
    for (int i = 0; i < argc; i++) {
        const size_t length = strcspn(argv[i], "=");
        size_t k = 0;
        while (k < count && (strncmp(argv[i], options[k].name, length) != 0 || options[k].name[length])) {
            k++;
        }
        if (strcmp(argv[i], "--json") == 0) {
            *json = true;
        } else if (k == count) {
            return tern_set_error("unknown argument \"%s\"", argv[i]);
        } else if (!argv[i][length] && i + 1 == argc) {
            return tern_set_error("%s needs a value", argv[i]);
        } else if (!read_numbers(&options[k], argv[i][length] ? argv[i] + length + 1 : argv[i + 1])) {
            return false;
        } else {
            i += !argv[i][length];
        }
    }
    for (size_t k = 0; k < count; k++) {
        if (!options[k].given) {
            return tern_set_error("%s is missing", options[k].name);
        }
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
    for (int i = 0; i < argc; i++) {
        if (strcmp(argv[i], "--help") == 0) {
            fputs(USAGE "  The position, velocity and elements S seconds later, in the units of the arguments.\n",
                  stdout);
            return 0;
        }
    }
    Option options[] = {
        {"--mu", 1, {0}, false}, {"--r", 3, {0}, false}, {"--v", 3, {0}, false}, {"--dt", 1, {0}, true}};
    bool json = false;
    if (!read_options(argc, argv, options, TERN_COUNT(options), &json)) {
        tern_log(TERN_LOG_ERROR, "%s", tern_error());
        fputs(USAGE, stderr);
        return WRONG_USAGE;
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
