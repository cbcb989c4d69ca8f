// Co-op: the players of one room who are in the same level see each other as ghosts.
#ifndef TOMB_COMPANY_H
#define TOMB_COMPANY_H

#include <tern/app.h>

/// Adds the engine's "net" feature, with its flags, and the systems.
bool tomb_company_setup(TernApp *app);

#endif
