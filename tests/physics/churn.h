// A scene in which bodies, colliders, joints and sensors come, change and go in every stage of the tick.
#ifndef TERN_TESTS_PHYSICS_CHURN_H
#define TERN_TESTS_PHYSICS_CHURN_H

#include <tern/physics.h>

// Begins with `boxes` boxes, which never sleep.
void add_churn(TernApp *app, int boxes);

#endif
