#ifndef TERN_CORE_TYPE_NAMES_H
#define TERN_CORE_TYPE_NAMES_H

// Visits every name that tern_type_find knows, some more than once. The visitor must not use the registry.
void tern_type_names(void (*visit)(void *user, const char *name), void *user);

#endif
