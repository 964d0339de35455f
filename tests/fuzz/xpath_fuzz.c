// XPath, which is rewritten for libxml2. The input is a document and a path.
#include "support.h"

void fuzz_target(Arena *arena, Text input) {
  Text document = fuzz_take_text(arena, &input);
  Text path = fuzz_take_text(arena, &input);
  FUZZ_CALL(arena, "xpath", AS_STRING(document), AS_STRING(path));
  FUZZ_CALL(arena, "xpath_string", AS_STRING(document), AS_STRING(path));
  FUZZ_CALL(arena, "xpath_int", AS_STRING(document), AS_STRING(path));
}
