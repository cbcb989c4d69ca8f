// Quantities: the compiler checks a rocket's sums. Swap any two of them and this file no longer builds.
#include <stdio.h>
#include <tern/core.h>

TERN_QUANTITY(Mass);
TERN_QUANTITY(Force);
#define TERN_GAME_PRODUCTS (Force, Mass, TernAcceleration)

TERN_STRUCT(Rocket, (Mass, mass), (TernLength3, position), (TernVelocity3, velocity));

static void push(Rocket *rocket, Force3 thrust, TernDuration time)
{
    const TernAcceleration3 gravity = {{0, -9.8f, 0}};
    const TernAcceleration3 acceleration = tern_unit_add(tern_unit_div(thrust, rocket->mass), gravity);
    const TernVelocity3 gain = tern_unit_mul(acceleration, time);
    const TernVelocity3 average = tern_unit_add(rocket->velocity, tern_unit_scale(gain, 0.5f));
    rocket->position = tern_unit_add(rocket->position, tern_unit_mul(average, time));
    rocket->velocity = tern_unit_add(rocket->velocity, gain);
}

int main(void)
{
    Rocket rocket = {.mass = {1000}};
    push(&rocket, (Force3){{0, 14800, 0}}, (TernDuration){10});

    const TernVelocity speed = tern_unit_magnitude(TernVelocity, rocket.velocity);
    printf("%.0f m up at %.0f m/s\n", rocket.position.value.y, speed.value);
    return 0;
}
