// Co-op: the players of one room who are in the same level see each other as ghosts.
#ifndef TOMB_COMPANY_H
#define TOMB_COMPANY_H

#include <tern/app.h>

/// Adds the engine's "net" feature, with its flags. Call it before the view is added.
bool tomb_company_allow(TernApp *app);
/// Adds the systems, if it has been allowed.
bool tomb_company_setup(TernApp *app);

#endif
