// A game's first file of any kind finds the user's folder missing.
#ifndef TERN_IO_FOLDER_H
#define TERN_IO_FOLDER_H

#include <stdbool.h>

// Makes the folder that a file is to be written in. The error names the file.
bool tern_make_folder_for(const char *path);

#endif
