/// Rigid bodies: `tern_spawn(w, (TernModel, .asset = TERN_CUBE), (TernBody), (TernCollider))` is a crate that falls.
#ifndef TERN_PHYSICS_H
#define TERN_PHYSICS_H

#include <tern/physics/body.h>
#include <tern/physics/character.h>
#include <tern/physics/collider.h>
#include <tern/physics/contact.h>
#include <tern/physics/joint.h>
#include <tern/physics/query.h>
#include <tern/physics/world.h>

#endif
