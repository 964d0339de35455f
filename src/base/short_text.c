#include "base/short_text.h"

ShortText short_text_load_slowly(Text text) {
  ShortText loaded = {0};
  if (text.length) memcpy(&loaded, text.bytes, text.length);
  return loaded;
}
