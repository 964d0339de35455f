#include "udf/resources.h"

#include <errno.h>
#include <limits.h>
#include <unistd.h>

#include "url/percent.h"

static bool holds(const ResourceList *list, Text typed) {
  for (size_t i = 0; i < list->count; i++)
    if (text_equal(list->items[i].typed, typed)) return true;
  return false;
}

// Links are not followed, as a file is known to queries by the last part of this path.
static void add_absolute_path(Buffer *path, Text typed) {
  if (text_starts_with(typed, TEXT("file:"))) {
    bool has_slashes = text_starts_with(typed, TEXT("file:///"));
    percent_decode(path, text_from(typed, strlen(has_slashes ? "file://" : "file:")), false);
    return;
  }
  char folder[PATH_MAX];
  if (!text_starts_with(typed, TEXT("/")) && getcwd(folder, sizeof folder))
    buffer_add_format(path, "%s/", folder);
  buffer_add(path, typed);
}

static bool check_path(Buffer *path, Text typed, Error *error) {
  Text quoted = typed.length < PATH_MAX ? typed : error_excerpt(typed);
  if (!text_starts_with(typed, TEXT("file:")) && text_find(typed, 0, TEXT("://")) != TEXT_NOWHERE)
    return error_set(error, ERROR_UNSUPPORTED, (Span){0},
                     "Hive can fetch %.*s, but hivesh reads only local files", TEXT_FORMAT(quoted));
  if (access(buffer_string(path), R_OK) == 0) return true;
  if (errno != ENOENT)
    return error_set(error, ERROR_COMMAND, (Span){0}, "%.*s cannot be read: %s",
                     TEXT_FORMAT(quoted), strerror(errno));
  error_set(error, ERROR_COMMAND, (Span){0}, "%.*s does not exist", TEXT_FORMAT(quoted));
  if (text_starts_with(typed, TEXT("'")) || text_starts_with(typed, TEXT("\"")))
    error_hint(error, "as in Hive, the path takes no quotes; write a space as in file:///a%%20b");
  return false;
}

bool resources_add(Resources *resources, ResourceKind kind, Text typed, Error *error) {
  Arena *arena = &resources->arena;
  ResourceList *list = &resources->lists[kind];
  Buffer path = {0};
  add_absolute_path(&path, typed);
  bool exists = check_path(&path, typed, error);
  if (exists && !holds(list, typed)) {
    Resource resource = {text_copy(arena, typed), text_copy(arena, buffer_text(&path))};
    ARENA_APPEND(arena, list->items, list->count, resource);
  }
  buffer_free(&path);
  return exists;
}

void resources_remove(Resources *resources, ResourceKind kind, size_t index) {
  ResourceList *list = &resources->lists[kind];
  list->count--;
  memmove(list->items + index, list->items + index + 1,
          (list->count - index) * sizeof *list->items);
}

void resources_free(Resources *resources) {
  arena_free(&resources->arena);
  *resources = (Resources){0};
}
