// Requests to the Java side. Each starts with its operation; the Java class that an operation
// names says which fields follow, and what comes back.
#pragma once

#include "udf/resources.h"
#include "udf/wire.h"

// Bridge.java lists these too. A site is one call in a statement, and the reply to each
// JAVA_OPEN_ ends with its number.
typedef enum JavaOperation {
  JAVA_RUN,           // a site's number and its arguments
  JAVA_CLOSE,         // a site's number
  JAVA_DESCRIBE_UDF,  // Udf.describe
  JAVA_LIST_METHODS,  // Udf.listMethods
  JAVA_OPEN_UDF,      // Udf
  JAVA_OPEN_REFLECT,  // Reflect
  JAVA_OPEN_REFLECT2, // Reflect2
  JAVA_OPEN_XML,      // Saxon's path, and XmlQuery
} JavaOperation;

// What a reply starts with. After a failure, a message and a hint follow.
typedef enum JavaStatus { JAVA_DONE, JAVA_FAILED, JAVA_UNSUPPORTED } JavaStatus;

// Adds a count and the paths. `resources` may be NULL.
void bridge_add_paths(Buffer *request, const Resources *resources, ResourceKind kind);

// A failure is ERROR_UNSUPPORTED, ERROR_INTERRUPTED, or else ERROR_FETCH, and has no span.
bool bridge_ask(Arena *arena, const Buffer *request, WireReader *reply, Error *error);

typedef struct JavaSite {
  size_t number;
} JavaSite;

// Takes the number off a reply. The site is closed when `owner` is reset.
JavaSite *bridge_take_site(Arena *owner, WireReader *reply);
