// The four readings of a URL. The input is a URL, a key, and a reference to resolve against it.
#include "support.h"
#include "teach/anatomy.h"
#include "url/browser.h"
#include "url/hive.h"
#include "url/rfc.h"

static void check_browser(Arena *arena, Text url, Text reference) {
  BrowserUrl first;
  BrowserUrl second;
  if (!browser_url_parse(arena, buffer_new(arena), url, NULL, &first)) return;
  browser_url_origin(arena, buffer_new(arena), &first);
  browser_url_parse(arena, buffer_new(arena), reference, &first, &second);
  fuzz_require(text_is_ascii(first.href), "a browser makes a URL of ASCII");
}

static void check_normal_form(Arena *arena, Text url) {
  Value once = rfc_url_normalize(arena, url);
  if (value_is_null(once)) return;
  UrlParts parts;
  fuzz_require(rfc_url_split(arena, value_as_text(once), &parts), "a normal form is a URL");
}

void fuzz_target(Arena *arena, Text input) {
  Text bytes = fuzz_take_bytes(arena, &(Text){input.bytes, input.length});
  Text url = fuzz_take_text(arena, &input);
  Text key = fuzz_take_text(arena, &input);
  Text reference = fuzz_take_text(arena, &input);
  for (HivePart part = 0; part < PART_UNKNOWN; part++) {
    FUZZ_CALL(arena, "parse_url", AS_STRING(url), AS_STRING(text_of(hive_part_name(part))));
    FUZZ_CALL(arena, "spark.parse_url", AS_STRING(url), AS_STRING(text_of(hive_part_name(part))));
  }
  FUZZ_CALL(arena, "parse_url", AS_STRING(url), AS_STRING(TEXT("QUERY")), AS_STRING(key));
  FUZZ_CALL(arena, "spark.parse_url", AS_STRING(url), AS_STRING(TEXT("QUERY")), AS_STRING(key));
  FUZZ_CALL(arena, "parse_url_tuple", AS_STRING(url), AS_STRING(key), AS_STRING(reference));
  FUZZ_CALL(arena, "url.param", AS_STRING(url), AS_STRING(key));
  FUZZ_CALL(arena, "url.params", AS_STRING(url));
  FUZZ_CALL(arena, "url.domain", AS_STRING(url));
  FUZZ_CALL(arena, "url.resolve", AS_STRING(url), AS_STRING(reference));
  hive_url_split(url, HIVE_3, &(UrlParts){0});
  check_browser(arena, url, reference);
  check_normal_form(arena, url);
  anatomy_render(buffer_new(arena), bytes, 40 + (int)key.length, reference.length % 2);
}
