// Files in other encodings than UTF-8, on ICU.
#include <stdlib.h>
#include <unicode/ucnv.h>

#include "base/memory.h"
#include "table/filter.h"

enum { PIVOT_LENGTH = 4096 };

typedef struct EncodingFilter {
  Filter filter;
  UConverter *from;
  UConverter *to;
  UChar pivot[PIVOT_LENGTH]; // ICU converts by way of UTF-16
  UChar *pivot_source;
  UChar *pivot_target;
} EncodingFilter;

static const char *convert(Filter *filter, Text *in, bool is_last, Buffer *out, size_t most) {
  EncodingFilter *encoding = (EncodingFilter *)filter;
  char *start = buffer_reserve(out, most);
  char *target = start;
  const char *source = in->bytes;
  UErrorCode status = U_ZERO_ERROR;
  ucnv_convertEx(encoding->to, encoding->from, &target, start + most, &source, source + in->length,
                 encoding->pivot, &encoding->pivot_source, &encoding->pivot_target,
                 encoding->pivot + PIVOT_LENGTH, false, (UBool)is_last, &status);
  *in = text_from(*in, (size_t)(source - in->bytes));
  out->length += (size_t)(target - start);
  bool failed = U_FAILURE(status) && status != U_BUFFER_OVERFLOW_ERROR;
  return failed ? "it holds bytes that are not of the encoding given" : NULL;
}

static void close_filter(Filter *filter) {
  EncodingFilter *encoding = (EncodingFilter *)filter;
  ucnv_close(encoding->from);
  ucnv_close(encoding->to);
  free(encoding);
}

Filter *encoding_filter_open(const char *encoding, bool strict) {
  if (!*encoding) return NULL; // to ICU that means the locale's
  EncodingFilter *made = memory_allocate(sizeof *made);
  UErrorCode status = U_ZERO_ERROR;
  made->filter = (Filter){convert, close_filter};
  made->from = ucnv_open(encoding, &status);
  made->to = ucnv_open("UTF-8", &status);
  made->pivot_source = made->pivot_target = made->pivot;
  if (strict) ucnv_setToUCallBack(made->from, UCNV_TO_U_CALLBACK_STOP, NULL, NULL, NULL, &status);
  if (U_SUCCESS(status)) return &made->filter;
  close_filter(&made->filter);
  return NULL;
}

bool encoding_is_known(const char *encoding) {
  Filter *filter = encoding_filter_open(encoding, false);
  if (filter) filter->close(filter);
  return filter != NULL;
}

bool encoding_is_utf8(const char *encoding) {
  return ucnv_compareNames(encoding, "UTF-8") == 0;
}
