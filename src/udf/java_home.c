#include "udf/java_home.h"

#include <glob.h>
#include <limits.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

static bool is_program(const char *path) {
  struct stat status;
  return stat(path, &status) == 0 && S_ISREG(status.st_mode) && access(path, X_OK) == 0;
}

// The folder above the one that really holds `java`; NULL bytes if it is not on PATH.
static Text home_from_path(Arena *arena) {
  const char *variable = getenv("PATH");
  Text folders = text_of(variable ? variable : "");
  char real[PATH_MAX];
  for (Text folder; text_next_piece(&folders, ':', &folder);) {
    Text program = text_format(arena, "%.*s/java", TEXT_FORMAT(folder));
    if (!is_program(program.bytes) || !realpath(program.bytes, real)) continue;
    Text bin = text_slice(text_of(real), 0, text_find_last_byte(text_of(real), '/'));
    return text_copy(arena, text_slice(bin, 0, LESSER(text_find_last_byte(bin, '/'), bin.length)));
  }
  return (Text){0};
}

static bool find_under(Arena *arena, Text home, Buffer *path) {
  Buffer *pattern = buffer_new(arena);
  for (size_t i = 0; i < home.length; i++) {
    if (strchr("\\*?[{", home.bytes[i])) buffer_add_byte(pattern, '\\');
    buffer_add_byte(pattern, home.bytes[i]);
  }
  // Java 8 has a folder for the processor, and its JDK has one for the JRE.
  buffer_add_string(pattern, "/{lib,lib/*,jre/lib/*}/server/libjvm.so");
  glob_t matches;
  bool found = glob(buffer_string(pattern), GLOB_BRACE, NULL, &matches) == 0;
  if (found) buffer_add_string(path, matches.gl_pathv[0]);
  globfree(&matches);
  return found;
}

bool java_home_find_library(Buffer *path, Error *error) {
  Arena arena = {0};
  const char *variable = getenv("JAVA_HOME");
  bool is_set = variable && variable[0];
  Text home = is_set ? text_of(variable) : home_from_path(&arena);
  bool found = home.bytes && find_under(&arena, home, path);
  if (!found) {
    if (home.bytes)
      error_set(error, ERROR_UNSUPPORTED, (Span){0},
                "this needs Java, and there is no libjvm.so under %s%s",
                is_set ? "JAVA_HOME, " : "", home.bytes);
    else
      error_set(error, ERROR_UNSUPPORTED, (Span){0}, "this needs Java, and none is on PATH");
    error_hint(error, "install Java 8 or later (Debian: default-jdk-headless), or set JAVA_HOME");
  }
  arena_free(&arena);
  return found;
}
