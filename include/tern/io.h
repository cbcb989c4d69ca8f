/// Paths, files and what is read from them.
#ifndef TERN_IO_H
#define TERN_IO_H

#include <tern/io/archive.h>
#include <tern/io/disk.h>
#include <tern/io/files.h>
#include <tern/io/import.h>
#include <tern/io/path.h>
#include <tern/io/translations.h>
#include <tern/io/yaml.h>

#endif
