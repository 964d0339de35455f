// gzip, on ISA-L.
#include <isa-l/igzip_lib.h>
#include <stdlib.h>

#include "base/memory.h"
#include "table/filter.h"

typedef struct GzipFilter {
  Filter filter;
  bool in_member;
  struct inflate_state state;
} GzipFilter;

// Gets ready for the next member; false if there is none yet. Zero bytes between are padding.
static bool begin_member(GzipFilter *gzip, Text *in) {
  while (in->length && in->bytes[0] == 0) *in = text_from(*in, 1);
  if (!in->length) return false;
  isal_inflate_init(&gzip->state);
  gzip->state.crc_flag = ISAL_GZIP;
  gzip->in_member = true;
  return true;
}

static const char *unpack(Filter *filter, Text *in, bool is_last, Buffer *out, size_t most) {
  GzipFilter *gzip = (GzipFilter *)filter;
  struct inflate_state *state = &gzip->state;
  while (gzip->in_member || begin_member(gzip, in)) {
    state->next_in = (uint8_t *)in->bytes;
    state->avail_in = (uint32_t)in->length;
    state->next_out = (uint8_t *)buffer_reserve(out, most);
    state->avail_out = (uint32_t)most;
    int outcome = isal_inflate(state);
    if (outcome == ISAL_INVALID_WRAPPER) return "it holds bytes that are not gzip data";
    if (outcome < 0) return "its gzip data is damaged";
    *in = text_from(*in, in->length - state->avail_in);
    out->length += most - state->avail_out;
    gzip->in_member = state->block_state != ISAL_BLOCK_FINISH;
    if (state->avail_out < most) break;
    if (gzip->in_member && !in->length) return is_last ? "its gzip data is cut short" : NULL;
  }
  return NULL;
}

static void close_filter(Filter *filter) {
  free(filter);
}

Filter *gzip_filter_open(void) {
  GzipFilter *gzip = memory_allocate(sizeof *gzip);
  gzip->filter = (Filter){unpack, close_filter};
  gzip->in_member = false;
  return &gzip->filter;
}
