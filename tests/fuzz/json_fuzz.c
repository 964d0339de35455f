// JSON documents and paths. The input is a document, a path and a key.
#include "support.h"

void fuzz_target(Arena *arena, Text input) {
  Text document = fuzz_take_text(arena, &input);
  Text path = fuzz_take_text(arena, &input);
  Text key = fuzz_take_text(arena, &input);
  FUZZ_CALL(arena, "get_json_object", AS_STRING(document), AS_STRING(path));
  FUZZ_CALL(arena, "get_json_object", AS_STRING(document), AS_STRING(TEXT("$")));
  FUZZ_CALL(arena, "json_tuple", AS_STRING(document), AS_STRING(key), AS_STRING(path));
}
