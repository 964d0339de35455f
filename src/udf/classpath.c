#include "udf/classpath.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#include "udf/jvm.h"

// The path, with the folders above it made; NULL bytes if the user has no home.
static Text prepare_path(Arena *arena) {
  const char *cache = getenv("XDG_CACHE_HOME");
  const char *home = getenv("HOME");
  if (!cache || cache[0] != '/') {
    if (!home || !home[0]) return (Text){0};
    cache = text_format(arena, "%s/.cache", home).bytes;
  }
  // If these fail, so does the writing, which reports it.
  mkdir(cache, S_IRWXU);
  mkdir(text_format(arena, "%s/hivesh", cache).bytes, S_IRWXU);
  return text_format(arena, "%s/hivesh/hive-api.jar", cache);
}

// By renaming, so that a compiler that is reading the old file is not disturbed.
static bool replace_file(Arena *arena, Text path, Text content) {
  char *temporary = (char *)text_format(arena, "%s.XXXXXX", path.bytes).bytes;
  int file = mkstemp(temporary);
  if (file < 0) return false;
  errno = ENOSPC; // what a short write means
  bool written = write(file, content.bytes, content.length) == (ssize_t)content.length;
  if (close(file) == 0 && written && rename(temporary, path.bytes) == 0) return true;
  int cause = errno;
  unlink(temporary);
  errno = cause;
  return false;
}

bool classpath_write(Arena *arena, Text *path, Error *error) {
  Text jar = {0};
  if (!jvm_carried_jar(&jar, error)) return false;
  *path = prepare_path(arena);
  if (path->bytes && replace_file(arena, *path, jar)) return true;
  error_set(error, ERROR_COMMAND, (Span){0}, "cannot write %s: %s",
            path->bytes ? path->bytes : "the jar",
            path->bytes ? strerror(errno) : "HOME is not set");
  return error_hint(error, "set XDG_CACHE_HOME to a folder that you can write to");
}
