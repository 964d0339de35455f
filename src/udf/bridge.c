#include "udf/bridge.h"

#include "base/interrupt.h"
#include "udf/jvm.h"

void bridge_add_paths(Buffer *request, const Resources *resources, ResourceKind kind) {
  ResourceList list = resources ? resources->lists[kind] : (ResourceList){0};
  wire_add_count(request, list.count);
  for (size_t i = 0; i < list.count; i++) wire_add_text(request, list.items[i].path);
}

bool bridge_ask(Arena *arena, const Buffer *request, WireReader *reply, Error *error) {
  Text bytes = {0};
  if (!jvm_exchange(arena, buffer_text(request), &bytes, error)) return false;
  // What was stopped may have caught that, and returned anything.
  if (UNLIKELY(interrupt_requested()) && !interrupt_check(error)) return false;
  *reply = (WireReader){bytes.bytes, arena};
  JavaStatus status = (JavaStatus)wire_take_count(reply);
  if (LIKELY(status == JAVA_DONE)) return true;
  Text message = wire_take_text(reply);
  Text hint = wire_take_text(reply);
  error_set(error, status == JAVA_UNSUPPORTED ? ERROR_UNSUPPORTED : ERROR_FETCH, (Span){0}, "%.*s",
            TEXT_FORMAT(message));
  return error_hint(error, "%.*s", TEXT_FORMAT(hint));
}

static void close_site(void *site) {
  Arena arena = {0};
  Buffer *request = buffer_new(&arena);
  wire_add_count(request, JAVA_CLOSE);
  wire_add_count(request, ((JavaSite *)site)->number);
  bridge_ask(&arena, request, &(WireReader){0}, &(Error){0});
  arena_free(&arena);
}

JavaSite *bridge_take_site(Arena *owner, WireReader *reply) {
  JavaSite *site = ARENA_NEW(owner, JavaSite);
  site->number = wire_take_count(reply);
  arena_on_reset(owner, close_site, site);
  return site;
}
