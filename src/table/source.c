#include "table/source.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/memory.h"

static Source source_new(SourceKind kind, const char *name) {
  size_t size = strlen(name) + 1;
  return (Source){
      .kind = kind, .name = memcpy(memory_allocate(size), name, size), .descriptor = -1};
}

Source source_of_rows(Buffer rows) {
  Source source = source_new(SOURCE_MEMORY, "the inserted rows");
  source.kept = rows;
  source.inserted = true;
  return source;
}

Source source_of_spilled_rows(int descriptor) {
  Source source = source_of_rows((Buffer){0});
  source.kind = SOURCE_OPEN;
  source.descriptor = descriptor;
  return source;
}

Source source_of_path(const char *path) {
  struct stat status;
  bool is_pipe = stat(path, &status) == 0 && !S_ISREG(status.st_mode) && !S_ISDIR(status.st_mode);
  Source source = source_new(is_pipe ? SOURCE_PIPE : SOURCE_PATH, path);
  source.gzipped = text_ends_with(text_of(path), TEXT(".gz"));
  return source;
}

bool source_of_standard_input(Source *source, Error *error) {
  int descriptor = fcntl(STDIN_FILENO, F_DUPFD_CLOEXEC, 0);
  if (descriptor < 0)
    return error_set(error, ERROR_COMMAND, (Span){0}, "cannot read standard input: %s",
                     strerror(errno));
  struct stat status;
  off_t start = lseek(descriptor, 0, SEEK_CUR);
  bool is_file = start >= 0 && fstat(descriptor, &status) == 0 && S_ISREG(status.st_mode);
  *source = source_new(is_file ? SOURCE_OPEN : SOURCE_PIPE, "standard input");
  source->descriptor = descriptor;
  source->start = is_file ? (uint64_t)start : 0;
  return true;
}

void source_free(Source *source) {
  if (source->descriptor >= 0) close(source->descriptor);
  buffer_free(&source->kept);
  free(source->name);
}

void source_list_add(SourceList *list, Source source) {
  bool is_full = (list->count & (list->count - 1)) == 0; // the capacity is a power of two
  if (is_full)
    list->items = memory_resize(list->items, GREATER(list->count * 2, 1) * sizeof *list->items);
  list->items[list->count++] = source;
}

void source_list_free(SourceList *list) {
  for (size_t i = 0; i < list->count; i++) source_free(&list->items[i]);
  free(list->items);
  *list = (SourceList){0};
}

void source_list_move(SourceList *list, SourceList *emptied) {
  for (size_t i = 0; i < emptied->count; i++) source_list_add(list, emptied->items[i]);
  emptied->count = 0;
  source_list_free(emptied);
}

bool source_path_is_hidden(const char *path) {
  const char *slash = strrchr(path, '/');
  const char *name = slash ? slash + 1 : path;
  return name[0] == '.' || name[0] == '_';
}

static int is_visible(const struct dirent *entry) {
  return !source_path_is_hidden(entry->d_name);
}

static int by_name(const struct dirent **a, const struct dirent **b) {
  return strcmp((*a)->d_name, (*b)->d_name);
}

static bool add_folder(SourceList *list, const char *folder) {
  struct dirent **entries = NULL;
  int count = scandir(folder, &entries, is_visible, by_name);
  if (count < 0) return false;
  const char *slash = text_ends_with(text_of(folder), TEXT("/")) ? "" : "/";
  Buffer path = {0};
  for (int i = 0; i < count; i++) {
    path.length = 0;
    buffer_add_format(&path, "%s%s%s", folder, slash, entries[i]->d_name);
    source_list_add(list, source_of_path(buffer_string(&path)));
    free(entries[i]);
  }
  buffer_free(&path);
  free((void *)entries);
  return true;
}

bool source_list_add_path(SourceList *list, const char *path) {
  struct stat status;
  if (stat(path, &status) != 0 || access(path, R_OK) != 0) return false;
  if (S_ISDIR(status.st_mode)) return add_folder(list, path);
  source_list_add(list, source_of_path(path));
  return true;
}
