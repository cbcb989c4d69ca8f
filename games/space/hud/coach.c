#include "coach.h"

#include "words.h"

#include <math.h>
#include <stdarg.h>
#include <stdio.h>

#define PARKING_ALTITUDE 200e3

TERN_PRINTF(1, 2) static SpaceAdvice say(const char *format, ...)
{
    SpaceAdvice advice = {.steering = false};
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(advice.text, sizeof advice.text, format, arguments);
    va_end(arguments);
    return advice;
}

// In the air it leans over with height. Above, it points up only as far as it must to level off at the parking orbit.
static double ascent_pitch(const SpaceReadings *now)
{
    const double top = 92e3, share = tern_dclamp((now->altitude - 200) / top, 1e-9, 1);
    if (now->altitude < top) {
        return 90 - 65 * tern_dexp(0.47 * tern_dln(share));
    }
    const double lift = now->drift * now->drift / (now->altitude + now->body->shape.radius);
    const double wanted = now->gravity - lift + 0.0004 * (PARKING_ALTITUDE - now->altitude) - 0.04 * now->climb;
    const double sine = tern_dclamp(wanted * now->craft->mass / now->craft->full_thrust, -0.5, 0.7);
    return tern_datan2(sine, tern_dsqrt(1 - sine * sine)) * 180 / TERN_DPI;
}

static SpaceAdvice advise_ascent(const SpaceReadings *now)
{
    const double pitch = ascent_pitch(now);
    SpaceAdvice advice =
        say("Lean east with {+yaw}, and keep the nose on the ball's ◇ at %s°\nBurn until the periapsis is above %s",
            space_say_number(pitch, 0, "").text,
            space_say_number((space_body_ceiling(now->body) - now->body->shape.radius) / 1e3, 0, "km").text);
    advice.steering = true;
    advice.pitch = pitch;
    return advice;
}

static SpaceAdvice advise_maneuver(const SpaceReadings *now)
{
    const TernDVec3 nose = tern_dquat_rotate(now->flight->attitude, tern_dvec3(0, 1, 0));
    const bool aligned = tern_dvec3_dot(nose, now->maneuver->left) > 0.995 * now->burn_left;
    const bool begun = now->burn_left < 0.9 * tern_dvec3_length(now->maneuver->plan);
    if (begun && now->burn_left < SPACE_BURN_DONE) {
        return now->craft->thrust > 0 ? say("{throttle_cut} Cut the engine")
                                      : say("The burn is done.  {drop_manoeuvre} clears it");
    }
    if (now->craft->thrust > 0) {
        return now->burn_seconds < 5 ? say("Ease off with {-throttle}, and cut with {throttle_cut} at 0 m/s")
                                     : say("%s", "");
    }
    if (!aligned && now->controls->hold != SPACE_HOLD_MANEUVER) {
        return say("Point at the blue marker: press {next_hold} until the hold is Manoeuvre");
    }
    if (now->burn_in > 45) {
        return say("{warp_faster} warps time, which stops before the burn");
    }
    return now->burn_in > 0
               ? say("{throttle_full} for full throttle in %s", space_say_duration(ceil(now->burn_in)).text)
           : begun ? say("{+throttle} finishes the burn, and {drop_manoeuvre} clears it")
                   : say("{throttle_full} Burn now");
}

static SpaceAdvice advise_landing(const SpaceReadings *now)
{
    if (now->controls->hold != SPACE_HOLD_RETROGRADE && now->speed > 10) {
        return say("To land, press {next_hold} until the hold is Retrograde");
    }
    const double braking = now->craft->full_thrust / now->craft->mass - now->gravity;
    if (!(braking > 0)) {
        return say("The engine cannot hold this weight");
    }
    // Against its motion it slows along a straight line, so its fall ends when its drift does.
    const double needed = -now->climb * now->speed / (2 * braking);
    if (now->speed > 40) {
        const bool late = now->height < (now->craft->thrust > 0 ? 3 : 1.3) * needed + 50;
        return late ? say("{throttle_full} Brake at full throttle")
                    : say("%sStopping takes %s of height", now->craft->thrust > 0 ? "{throttle_cut} Not yet.  " : "",
                          space_say_length(fmax(needed, 0)).text);
    }
    // It judges by the speed that the present throttle leads to in a second.
    const double wanted = fmin(1.5 + now->height / 10, 30);
    const double soon = -now->climb + now->gravity - now->craft->thrust / now->craft->mass;
    const char *what = now->height < 0.3 && now->controls->throttle > 0     ? "{throttle_cut} Cut the engine"
                       : soon > wanted + 0.7                                ? "{+throttle} More throttle"
                       : soon < wanted - 0.7 && now->controls->throttle > 0 ? "{-throttle} Less throttle"
                                                                            : "Keep it so";
    return say("Sink at %s, and touch down below 3 m/s\n%s", space_say_number(wanted, 0, "m/s").text, what);
}

static bool could_orbit(const SpaceReadings *now)
{
    return now->speed + now->stages.delta_v > 0.85 * space_circular_speed(now->body->mu, now->body->shape.radius);
}

static SpaceAdvice advise_in_air(const SpaceReadings *now, bool more_stages)
{
    const bool rising = now->climb > 0 || now->craft->thrust > 0;
    if (rising && now->craft->full_thrust > 0 && could_orbit(now)) {
        return now->craft->thrust > 0 ? advise_ascent(now)
                                      : say("This is not an orbit yet.  {throttle_full} Full throttle");
    }
    const SpaceStage *last = &now->stages.stages[now->stages.count ? now->stages.count - 1 : 0];
    return more_stages && last->parachutes > 0 && !rising ? say("Press {stage} until the parachute is armed")
                                                          : say("%s", "");
}

static SpaceAdvice advise_coasting(const SpaceReadings *now)
{
    const bool parked = now->body->air.density == 0 && now->orbit.apoapsis < 1.5 * now->body->shape.radius;
    if (now->craft->thrust > 0) {
        return say("%s", "");
    }
    return parked ? say("To land, hold Retrograde and burn until the periapsis is below the ground")
                  : say("{map} opens the map, where you plan burns");
}

SpaceAdvice space_advise(const SpaceReadings *now)
{
    const SpaceStages *stages = &now->stages;
    const bool more_stages = stages->count > 0 && stages->stages[stages->count - 1].number > now->craft->stage;
    const double ceiling = space_body_ceiling(now->body);
    if (!now->craft->crewed || now->pilot->warp >= SPACE_FIRST_RAILS_LEVEL) {
        return say("%s", now->craft->crewed ? "{warp_slower} {warp_faster} Warp     {warp_stop} Real time" : "");
    }
    if (now->flight->clamped) {
        const char *launch = now->craft->full_thrust > 0 ? "{+throttle} or {throttle_full} opens the throttle"
                             : now->controls->throttle > 0
                                 ? "{stage} Launch"
                                 : "First {throttle_full} for full throttle, then {stage} to launch";
        return say("%s\n%s\n"
                   "{pitch} {yaw} Steer     {map} Map     {pause} Menu",
                   launch,
                   could_orbit(now) ? "Climb, lean east as you rise, and gain 7,800 m/s above the air"
                                    : "This craft has too little Δv for an orbit");
    }
    if (now->landed) {
        return say("%s", "");
    }
    if (now->craft->full_thrust == 0 && more_stages && stages->delta_v > 0) {
        return say("{stage} fires the next stage");
    }
    if (now->maneuver) {
        return advise_maneuver(now);
    }
    if (now->orbit.periapsis > ceiling) {
        const bool just_there = now->craft->thrust > 0 && now->orbit.apoapsis < ceiling + 4 * PARKING_ALTITUDE &&
                                now->body->air.density > 0;
        return just_there ? say("You are in orbit.  {throttle_cut} cuts the engine") : advise_coasting(now);
    }
    if (now->body->air.density > 0) {
        return now->altitude < 3 * PARKING_ALTITUDE ? advise_in_air(now, more_stages) : say("%s", "");
    }
    return now->climb < 5 && now->altitude < PARKING_ALTITUDE ? advise_landing(now) : say("%s", "");
}
