// What `tern new`, `tern dev` and `tern pack` share.
#ifndef TERN_CLI_PROJECT_H
#define TERN_CLI_PROJECT_H

// The install or build folder that this program belongs to; free it with tern_free. Null, with an error, if unknown.
char *engine_prefix(void);

#endif
