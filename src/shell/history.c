#include "shell/history.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <readline/history.h>

#include "shell/stream.h"

enum { KEPT_ENTRIES = 5000, OWNER_ONLY = 0600 };

static void add_encoded(Buffer *out, const char *entry) {
  for (; *entry; entry++) {
    if (*entry == '\n' || *entry == '\\') buffer_add_byte(out, '\\');
    buffer_add_byte(out, *entry == '\n' ? 'n' : *entry);
  }
  buffer_add_byte(out, '\n');
}

static void decode(char *line) {
  char *out = line;
  for (; *line && *line != '\n'; line++) {
    bool escaped = line[0] == '\\' && (line[1] == 'n' || line[1] == '\\');
    if (escaped) line++;
    *out++ = escaped && *line == 'n' ? '\n' : *line;
  }
  *out = '\0';
}

// The descriptor holds a lock against other shells until it is closed. -1 on failure.
static int open_locked(HistoryFile *file, int flags) {
  int descriptor = open(buffer_string(&file->path), flags | O_CLOEXEC, OWNER_ONLY);
  if (descriptor >= 0) flock(descriptor, LOCK_EX);
  return descriptor;
}

// Returns 0 or an errno.
static int append(int descriptor, const Buffer *lines) {
  struct stat status;
  Stream stream = {.descriptor = descriptor};
  if (fstat(descriptor, &status) != 0) return errno;
  bool exposed = S_ISREG(status.st_mode) && (status.st_mode & (S_IRWXG | S_IRWXO));
  if (exposed && fchmod(descriptor, OWNER_ONLY) != 0) return errno;
  stream_write(&stream, buffer_text(lines));
  return stream.failure;
}

// Cuts the file down to the entries that readline has kept. The caller holds the lock.
static void rewrite(HistoryFile *file) {
  int descriptor = open(buffer_string(&file->path), O_WRONLY | O_TRUNC | O_CLOEXEC);
  if (descriptor < 0) return;
  Buffer lines = {0};
  for (int i = 0; i < history_length; i++) add_encoded(&lines, history_get(history_base + i)->line);
  append(descriptor, &lines);
  buffer_free(&lines);
  close(descriptor);
}

static void read_entries(HistoryFile *file, FILE *input) {
  char *line = NULL;
  size_t capacity = 0;
  size_t count = 0;
  for (; getline(&line, &capacity, input) > 0; count++) {
    decode(line);
    add_history(line);
  }
  free(line);
  if (count > (size_t)2 * KEPT_ENTRIES) rewrite(file);
}

void history_file_load(HistoryFile *file) {
  const char *chosen = getenv("HIVESH_HISTORY");
  const char *home = getenv("HOME");
  *file = (HistoryFile){0};
  stifle_history(KEPT_ENTRIES);
  if (chosen)
    buffer_add_string(&file->path, chosen);
  else if (home && home[0])
    buffer_add_format(&file->path, "%s/.hivesh_history", home);

  struct stat status;
  if (stat(buffer_string(&file->path), &status) != 0 || !S_ISREG(status.st_mode)) return;
  int descriptor = open_locked(file, O_RDONLY);
  FILE *input = descriptor < 0 ? NULL : fdopen(descriptor, "r");
  if (!input) return;
  read_entries(file, input);
  (void)fclose(input);
}

bool history_file_add(HistoryFile *file, const char *entry, Error *error) {
  const HIST_ENTRY *last = history_get(history_base + history_length - 1);
  if (last && strcmp(last->line, entry) == 0) return true;
  add_history(entry);
  if (!file->path.length) return true;

  Buffer line = {0};
  add_encoded(&line, entry);
  int descriptor = open_locked(file, O_WRONLY | O_APPEND | O_CREAT);
  int failure = descriptor < 0 ? errno : append(descriptor, &line);
  if (descriptor >= 0) close(descriptor);
  buffer_free(&line);
  if (!failure) return true;
  error_set(error, ERROR_COMMAND, (Span){0}, "History is not kept: cannot write %s: %s",
            buffer_string(&file->path), strerror(failure));
  file->path.length = 0;
  return false;
}

void history_file_free(HistoryFile *file) {
  buffer_free(&file->path);
}
