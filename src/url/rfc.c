#include "url/rfc.h"

#include <uriparser/Uri.h>

#include "base/ascii.h"
#include "url/percent.h"
#include "url/plain.h"

typedef enum Fault { FAULT_CHARACTER, FAULT_ESCAPE, FAULT_SYNTAX, FAULT_LENGTH, FAULT_COUNT } Fault;

#define FAULTS(subject, argument)                                                                  \
  {                                                                                                \
    [FAULT_CHARACTER] = {subject " holds a character that RFC 3986 allows nowhere",                \
                         "percent-encode it", argument},                                           \
    [FAULT_ESCAPE] = {subject " holds a % that two hex digits do not follow",                      \
                      "write a percent sign as %25", argument},                                    \
    [FAULT_SYNTAX] = {subject " breaks the grammar of RFC 3986", NULL, argument},                  \
    [FAULT_LENGTH] = {subject " is longer than hivesh's limit of 64 KiB", NULL, argument},         \
  }

static const NullReason url_faults[FAULT_COUNT] = FAULTS("the URL", 0);
static const NullReason base_faults[FAULT_COUNT] = FAULTS("the base", 0);
static const NullReason reference_faults[FAULT_COUNT] = FAULTS("the reference", 1);
static const NullReason relative_base = {"the base has no scheme",
                                         "start it with http:// or https://"};

// uriparser's memory comes from the arena, so nothing is freed. It never resizes a block.

static void *allocate(UriMemoryManager *memory, size_t size) {
  return arena_allocate(memory->userData, size);
}

static void release(UriMemoryManager *memory, void *block) {
}

static void *refuse_to_resize(UriMemoryManager *memory, void *block, size_t size) {
  return NULL;
}

static UriMemoryManager memory_of(Arena *arena) {
  return (UriMemoryManager){
      allocate, uriEmulateCalloc, refuse_to_resize, uriEmulateReallocarray, release, arena};
}

static bool is_allowed_somewhere(char byte) {
  return ascii_is_alphanumeric(byte) || (byte && strchr("-._~:/?#[]@!$&'()*+,;=%", byte));
}

// uriparser points at a bad escape's % or just behind it, and past a character that it could not
// judge until it had read on, as the space in `//a b`.
static Value refusal_at(Text url, size_t offset, const NullReason *faults) {
  for (size_t at = 0; at <= offset && at < url.length; at++) {
    if (!is_allowed_somewhere(url.bytes[at])) return value_null_at(&faults[FAULT_CHARACTER], at);
    if (url.bytes[at] == '%' && percent_escape_at(url, at) < 0)
      return value_null_at(&faults[FAULT_ESCAPE], at);
  }
  return value_null_at(&faults[FAULT_SYNTAX], offset);
}

// True, or NULL with one of `faults`.
static Value parse(UriMemoryManager *memory, Text url, const NullReason *faults, UriUriA *uri) {
  if (url.length > RFC_URL_MAX_BYTES) return value_null(&faults[FAULT_LENGTH]);
  const char *start = url.length ? url.bytes : "";
  const char *fault = NULL;
  if (uriParseSingleUriExMmA(uri, start, start + url.length, &fault, memory) != URI_SUCCESS)
    return refusal_at(url, fault ? (size_t)(fault - start) : 0, faults);
  // As an address of a future kind, IPv6 is written back as it was given, not with all its zeros.
  if (uri->hostData.ip6) uri->hostData = (UriHostDataA){.ipFuture = uri->hostText};
  return value_boolean(true);
}

// uriparser's empty ranges point outside the URL, so parts are placed by their lengths.
static Text take_front(Text *rest, UriTextRangeA range, size_t more, size_t delimiter) {
  if (!range.first) return (Text){0};
  Text part = text_slice(*rest, 0, (size_t)(range.afterLast - range.first) + more);
  *rest = text_from(*rest, part.length + delimiter);
  return part;
}

static Text take_back(Text *rest, UriTextRangeA range) {
  if (!range.first) return (Text){0};
  Text part = text_from(*rest, rest->length - (size_t)(range.afterLast - range.first));
  rest->length -= part.length + 1;
  return part;
}

static void take_authority(Text *rest, const UriUriA *uri, UrlParts *parts) {
  const char *start = rest->bytes;
  if (uri->userInfo.first) url_set_userinfo(parts, take_front(rest, uri->userInfo, 0, 1));
  size_t brackets = uri->hostData.ipFuture.first ? 2 : 0;
  parts->host =
      uri->hostText.first ? take_front(rest, uri->hostText, brackets, 0) : text_slice(*rest, 0, 0);
  if (text_starts_with(*rest, TEXT(":"))) {
    size_t slash = text_find_byte(*rest, 0, '/');
    parts->port = text_slice(*rest, 1, LESSER(slash, rest->length));
    *rest = text_from(*rest, parts->port.length + 1);
  }
  parts->authority = (Text){start, (size_t)(rest->bytes - start)};
}

// Whether the RFC allows all that follows a plain URL's authority, and at most one `#` there.
static bool has_valid_tail(Text url, size_t at) {
  size_t hashes = 0;
  for (; at < url.length; at += BLOCK_SIZE) {
    Block block = block_load_partial(url.bytes + at, url.length - at);
    BlockMatches usual = block_within(block, '&', ';') | block_within(block, '?', 'Z') |
                         block_within(block, 'a', 'z') | (block == '=') | (block == '_');
    for (uint32_t odd = ~block_mask(usual) & block_first(url.length - at); odd; odd &= odd - 1) {
      size_t index = at + mask_first(odd);
      char byte = url.bytes[index];
      bool is_valid = byte == '%'   ? percent_escape_at(url, index) >= 0
                      : byte == '#' ? ++hashes == 1
                                    : byte == '!' || byte == '$' || byte == '~';
      if (!is_valid) return false;
    }
  }
  return true;
}

// The fast path, for the URLs that fill logs. False leaves the URL to uriparser.
static bool split_plain(Text url, UrlParts *parts) {
  PlainUrl plain;
  if (!plain_url_open(url, &plain) || !has_valid_tail(url, plain.path_start)) return false;
  size_t path_end = plain_path_end(url);
  size_t query_end = scan_for_either(url, path_end, '#', '#');
  *parts = (UrlParts){.scheme = text_slice(url, 0, plain.host_start - TEXT("://").length),
                      .authority = text_slice(url, plain.host_start, plain.path_start),
                      .host = text_slice(url, plain.host_start, plain.host_end),
                      .path = text_slice(url, plain.path_start, path_end)};
  if (plain.host_end < plain.path_start)
    parts->port = text_slice(url, plain.host_end + 1, plain.path_start);
  if (path_end < query_end) parts->query = text_slice(url, path_end + 1, query_end);
  if (query_end < url.length) parts->fragment = text_from(url, query_end + 1);
  return true;
}

bool rfc_url_split(Arena *arena, Text url, UrlParts *parts) {
  if (url.length <= RFC_URL_MAX_BYTES && split_plain(url, parts)) return true;
  UriMemoryManager memory = memory_of(arena);
  UriUriA uri;
  Value parsed = parse(&memory, url, url_faults, &uri);
  if (value_is_null(parsed)) return url_refuse(parts, parsed.reason, parsed.offset);
  Text rest = url.bytes ? url : TEXT("");
  *parts = (UrlParts){.scheme = take_front(&rest, uri.scheme, 0, 1)};
  parts->fragment = take_back(&rest, uri.fragment);
  parts->query = take_back(&rest, uri.query);
  if (text_starts_with(rest, TEXT("//"))) {
    rest = text_from(rest, 2);
    take_authority(&rest, &uri, parts);
  }
  parts->path = rest;
  return true;
}

// Without a host, a path that starts with // would be read back as one. A dot segment prevents it.
static void keep_path_from_host(Arena *arena, UriUriA *uri) {
  const UriPathSegmentA *first = uri->pathHead;
  if (uri->hostText.first || !uri->absolutePath || !first || !first->next ||
      first->text.first != first->text.afterLast)
    return;
  static const char dot[] = ".";
  UriPathSegmentA *segment = ARENA_NEW(arena, UriPathSegmentA);
  *segment = (UriPathSegmentA){{dot, dot + 1}, uri->pathHead};
  uri->pathHead = segment;
}

static char *write_url(Arena *arena, UriUriA *uri, size_t *length) {
  keep_path_from_host(arena, uri);
  int needed = 0;
  uriToStringCharsRequiredA(uri, &needed);
  char *written = arena_allocate(arena, (size_t)needed + 1);
  uriToStringA(written, uri, needed + 1, NULL);
  *length = (size_t)needed;
  return written;
}

static bool has_relative_path(const UriUriA *uri) {
  return !uri->scheme.first && !uri->hostText.first && !uri->absolutePath && uri->pathHead;
}

// With its dot segments gone, a relative path may start like something else: see section 4.2.
static Text keep_path_relative(Arena *arena, Text url) {
  size_t end = 0;
  while (end < url.length && !strchr(":/?#", url.bytes[end])) end++;
  bool is_clear = end > 0 && (end == url.length || url.bytes[end] != ':');
  return is_clear ? url : text_format(arena, "./%.*s", TEXT_FORMAT(url));
}

Value rfc_url_normalize(Arena *arena, Text url) {
  UriMemoryManager memory = memory_of(arena);
  UriUriA uri;
  Value parsed = parse(&memory, url, url_faults, &uri);
  if (value_is_null(parsed)) return parsed;
  bool is_relative = has_relative_path(&uri);
  uriNormalizeSyntaxExMmA(&uri, (unsigned)-1, &memory);
  size_t length = 0;
  char *normal = write_url(arena, &uri, &length);
  // uriparser puts a host's escapes in lower case along with the host.
  for (size_t at = 0; at + 2 < length; at++) {
    if (normal[at] != '%') continue;
    normal[at + 1] = ascii_upper(normal[at + 1]);
    normal[at + 2] = ascii_upper(normal[at + 2]);
  }
  Text text = {normal, length};
  return value_text(is_relative ? keep_path_relative(arena, text) : text);
}

Value rfc_url_resolve(Arena *arena, Text base, Text reference) {
  UriMemoryManager memory = memory_of(arena);
  UriUriA base_uri;
  UriUriA reference_uri;
  UriUriA target;
  Value parsed = parse(&memory, base, base_faults, &base_uri);
  if (!value_is_null(parsed)) parsed = parse(&memory, reference, reference_faults, &reference_uri);
  if (value_is_null(parsed)) return parsed;
  if (uriAddBaseUriExMmA(&target, &reference_uri, &base_uri, URI_RESOLVE_STRICTLY, &memory) !=
      URI_SUCCESS)
    return value_null_at(&relative_base, 0);
  size_t length = 0;
  const char *written = write_url(arena, &target, &length);
  return value_text((Text){written, length});
}
