// The jars and files that ADD has given a session. `Resources resources = {0}` has none.
#pragma once

#include "base/error.h"

typedef enum ResourceKind { RESOURCE_JAR, RESOURCE_FILE, RESOURCE_KIND_COUNT } ResourceKind;

typedef struct Resource {
  Text typed;
  Text path; // absolute
} Resource;

typedef struct ResourceList {
  Resource *items; // in the order added
  size_t count;
} ResourceList;

typedef struct Resources {
  ResourceList lists[RESOURCE_KIND_COUNT];
  Arena arena;
} Resources;

// Takes a path or a file: URI, and checks only that it exists. Adding one twice changes nothing.
bool resources_add(Resources *resources, ResourceKind kind, Text typed, Error *error);

void resources_remove(Resources *resources, ResourceKind kind, size_t index);
void resources_free(Resources *resources);
