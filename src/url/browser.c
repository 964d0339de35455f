// The standard's basic URL parser (section 4.4), as a descent that writes the new URL from left to
// right. Its states are named where a function stands for them.
#include "url/browser.h"

#include "base/ascii.h"
#include "jdk/integer.h"
#include "url/browser_host.h"
#include "url/percent.h"

static const NullReason no_scheme = {"the URL has no scheme, and no base to take one from",
                                     "start it with http:// or https://"};
static const NullReason opaque_base = {"nothing but a #fragment can be relative to this base", NULL,
                                       1};
static const NullReason no_host = {"the host is missing"};
static const NullReason bad_port = {"the port is not a number from 0 to 65535"};

// The percent-encode sets. Each also holds the controls and all that is not ASCII.
typedef enum EncodeSet {
  SET_CONTROLS = 0,
  SET_FRAGMENT = 1,
  SET_QUERY = 2,
  SET_SPECIAL_QUERY = 4,
  SET_PATH = 8,
  SET_USERINFO = 16,
  SETS_FROM_PATH = SET_PATH | SET_USERINFO,
  SETS_ALL = SET_FRAGMENT | SET_QUERY | SET_SPECIAL_QUERY | SETS_FROM_PATH,
} EncodeSet;

// `?` and `#` are left out, as they end the parts that would encode them.
static const unsigned char sets_holding[128] = {
    [' '] = SETS_ALL,       ['"'] = SETS_ALL,           ['<'] = SETS_ALL,
    ['>'] = SETS_ALL,       ['\''] = SET_SPECIAL_QUERY, ['`'] = SET_FRAGMENT | SETS_FROM_PATH,
    ['^'] = SETS_FROM_PATH, ['{'] = SETS_FROM_PATH,     ['}'] = SETS_FROM_PATH,
    [':'] = SET_USERINFO,   [';'] = SET_USERINFO,       ['='] = SET_USERINFO,
    ['@'] = SET_USERINFO,   ['['] = SET_USERINFO,       ['\\'] = SET_USERINFO,
    [']'] = SET_USERINFO,   ['|'] = SET_USERINFO,
};

static void add_encoded(Buffer *out, Text text, EncodeSet set) {
  size_t added = 0;
  for (size_t at = 0; at < text.length; at++) {
    unsigned char byte = (unsigned char)text.bytes[at];
    if (byte >= ' ' && byte <= '~' && !(sets_holding[byte] & set)) continue;
    buffer_add(out, text_slice(text, added, at));
    percent_add_escape(out, (char)byte);
    added = at + 1;
  }
  buffer_add(out, text_from(text, added));
}

int browser_default_port(Text scheme) {
  static const struct {
    char name[6];
    int port;
  } schemes[] = {{"https", 443}, {"http", 80}, {"wss", 443}, {"ws", 80}, {"ftp", 21}};
  for (size_t i = 0; i < COUNT_OF(schemes); i++)
    if (text_equal_ignoring_case(scheme, text_of(schemes[i].name))) return schemes[i].port;
  return 0;
}

// The offsets are into `out`.
typedef struct Parser {
  Arena *arena;
  Buffer *out;
  const BrowserUrl *base; // NULL unless the input may be relative to it
  Text query;             // the input's or the base's; NULL bytes if absent
  Text fragment;
  int default_port;
  bool is_file;
  bool is_special;
  bool has_opaque_path;
  size_t host_start; // 0 if there is no host
  size_t host_end;
  size_t path_start;
  const NullReason *refusal;
  const char *fault; // in the input
} Parser;

static bool refuse(Parser *parser, const NullReason *refusal, Text where) {
  parser->refusal = refusal;
  parser->fault = where.bytes;
  return false;
}

static bool slash_at(const Parser *parser, Text text, size_t at) {
  return at < text.length &&
         (text.bytes[at] == '/' || (text.bytes[at] == '\\' && parser->is_special));
}

// Takes off `rest` what stands before its next slash.
static Text take_segment(const Parser *parser, Text *rest) {
  size_t end = 0;
  while (end < rest->length && !slash_at(parser, *rest, end)) end++;
  Text segment = text_slice(*rest, 0, end);
  *rest = text_from(*rest, end);
  return segment;
}

// Paths

// As `c:` or `c|`, which file: URLs keep at the root.
static bool is_drive(Text segment) {
  return segment.length == 2 && ascii_is_letter(segment.bytes[0]) &&
         (segment.bytes[1] == ':' || segment.bytes[1] == '|');
}

static bool starts_with_drive(const Parser *parser, Text rest) {
  return parser->is_file && is_drive(take_segment(parser, &rest));
}

// How many dots, plain or as %2e, make up the segment; 0 if it holds anything else.
static size_t count_dots(Text segment) {
  size_t dots = 0;
  for (size_t at = 0; at < segment.length; dots++) {
    if (segment.bytes[at] != '.' && percent_escape_at(segment, at) != '.') return 0;
    at += segment.bytes[at] == '.' ? 1 : strlen("%2e");
  }
  return dots;
}

static void shorten_path(Parser *parser) {
  Text path = text_from(buffer_text(parser->out), parser->path_start);
  if (!path.length || (parser->is_file && is_drive(text_from(path, 1)))) return;
  parser->out->length = parser->path_start + text_find_last_byte(path, '/');
}

// The path state: `rest` starts with a segment, not with its slash.
static bool add_segments(Parser *parser, Text rest) {
  Buffer *out = parser->out;
  for (;; rest = text_from(rest, 1)) {
    Text segment = take_segment(parser, &rest);
    size_t dots = count_dots(segment);
    if (dots == 2) shorten_path(parser);
    if (dots == 1 || dots == 2) {
      if (!rest.length) buffer_add_byte(out, '/');
    } else {
      bool is_first = out->length == parser->path_start;
      buffer_add_byte(out, '/');
      add_encoded(out, segment, SET_PATH);
      if (parser->is_file && is_first && is_drive(segment)) out->bytes[out->length - 1] = ':';
    }
    if (!rest.length) return true;
  }
}

// The path start state.
static bool add_path(Parser *parser, Text rest) {
  parser->path_start = parser->out->length;
  if (!rest.length && !parser->is_special) return true;
  return add_segments(parser, text_from(rest, slash_at(parser, rest, 0)));
}

static bool add_opaque_path(Parser *parser, Text path) {
  parser->has_opaque_path = true;
  // A space here would be lost if the query and the fragment were later removed.
  bool ends_in_space = text_ends_with(path, TEXT(" "));
  add_encoded(parser->out, text_slice(path, 0, path.length - ends_in_space), SET_CONTROLS);
  if (ends_in_space) percent_add_escape(parser->out, ' ');
  return true;
}

// Authorities

static void add_userinfo(Buffer *out, Text user) {
  Text password = url_cut(&user, ':');
  add_encoded(out, user, SET_USERINFO);
  if (password.length) {
    buffer_add_byte(out, ':');
    add_encoded(out, password, SET_USERINFO);
  }
  if (user.length || password.length) buffer_add_byte(out, '@');
}

static bool add_host(Parser *parser, Text host) {
  parser->host_start = parser->out->length;
  const NullReason *refusal =
      browser_host_add(parser->arena, parser->out, host, parser->is_special);
  Text added = text_from(buffer_text(parser->out), parser->host_start);
  if (parser->is_file && text_is(added, "localhost")) parser->out->length = parser->host_start;
  parser->path_start = parser->host_end = parser->out->length;
  return !refusal || refuse(parser, refusal, host);
}

static bool add_port(Parser *parser, Text digits) {
  int64_t port;
  if (!integer_read_up_to(digits, UINT16_MAX, &port)) return refuse(parser, &bad_port, digits);
  if (!digits.length || (parser->is_special && port == parser->default_port)) return true;
  buffer_add_byte(parser->out, ':');
  buffer_add_integer(parser->out, port);
  return true;
}

// The first colon outside brackets, or the length.
static size_t find_port_colon(Text text) {
  bool in_brackets = false;
  size_t at = 0;
  for (; at < text.length && (in_brackets || text.bytes[at] != ':'); at++)
    if (text.bytes[at] == '[' || text.bytes[at] == ']') in_brackets = text.bytes[at] == '[';
  return at;
}

// The authority, host and port states, and the path after them.
static bool add_from_authority(Parser *parser, Text rest) {
  while (parser->is_special && slash_at(parser, rest, 0)) rest = text_from(rest, 1);
  Text authority = take_segment(parser, &rest);
  buffer_add(parser->out, TEXT("//"));
  Text address = authority;
  size_t mark = text_find_last_byte(authority, '@');
  if (mark != TEXT_NOWHERE) {
    add_userinfo(parser->out, text_slice(authority, 0, mark));
    address = text_from(authority, mark + 1);
  }
  size_t colon = find_port_colon(address);
  if (!colon && (authority.length || parser->is_special)) return refuse(parser, &no_host, address);
  return add_host(parser, text_slice(address, 0, colon)) &&
         add_port(parser, text_from(address, LESSER(colon + 1, address.length))) &&
         add_path(parser, rest);
}

static bool add_file(Parser *parser, Text host, Text path) {
  buffer_add(parser->out, TEXT("//"));
  return add_host(parser, host) && add_path(parser, path);
}

// The file host state, and the path after it.
static bool add_from_file_host(Parser *parser, Text rest) {
  Text host = starts_with_drive(parser, rest) ? TEXT("") : take_segment(parser, &rest);
  return add_file(parser, host, rest);
}

static void copy_base_authority(Parser *parser) {
  const UrlParts *base = &parser->base->parts;
  if (!base->host.bytes) return;
  buffer_add(parser->out, TEXT("//"));
  parser->host_start = parser->out->length + (size_t)(base->host.bytes - base->authority.bytes);
  parser->host_end = parser->host_start + base->host.length;
  buffer_add(parser->out, base->authority);
  parser->path_start = parser->out->length;
}

// The relative, relative slash, file and file slash states, short of two slashes.
static bool add_relative(Parser *parser, Text rest) {
  const UrlParts *base = &parser->base->parts;
  copy_base_authority(parser);
  if (!rest.length) {
    buffer_add(parser->out, base->path);
    parser->has_opaque_path = parser->base->has_opaque_path;
    if (!parser->query.bytes) parser->query = base->query;
    return true;
  }
  bool is_absolute = slash_at(parser, rest, 0);
  rest = text_from(rest, is_absolute);
  if (starts_with_drive(parser, rest)) return add_segments(parser, rest);
  if (!is_absolute) {
    buffer_add(parser->out, base->path);
    shorten_path(parser);
  } else if (parser->is_file && starts_with_drive(parser, text_from(base->path, 1))) {
    buffer_add(parser->out, text_slice(base->path, 0, strlen("/c:")));
  }
  return add_segments(parser, rest);
}

// All between the scheme and the query.
static bool add_hierarchy(Parser *parser, Text rest) {
  if (slash_at(parser, rest, 0) && slash_at(parser, rest, 1))
    return parser->is_file ? add_from_file_host(parser, text_from(rest, 2))
                           : add_from_authority(parser, text_from(rest, 2));
  if (parser->base) return add_relative(parser, rest);
  if (parser->is_file) return add_file(parser, TEXT(""), rest);
  if (parser->is_special) return add_from_authority(parser, rest);
  return slash_at(parser, rest, 0) ? add_path(parser, rest) : add_opaque_path(parser, rest);
}

// Adds the input's scheme and takes it off `rest`, or else adds the base's.
static bool add_scheme(Parser *parser, Text *rest) {
  const BrowserUrl *base = parser->base;
  size_t length = url_scheme_length(*rest);
  if (!length && !base) return refuse(parser, &no_scheme, *rest);
  if (!length && base->has_opaque_path &&
      (rest->length || parser->query.bytes || !parser->fragment.bytes))
    return refuse(parser, &opaque_base, (Text){0});
  Text scheme = length ? text_slice(*rest, 0, length) : base->parts.scheme;
  for (size_t at = 0; at < scheme.length; at++)
    buffer_add_byte(parser->out, ascii_lower(scheme.bytes[at]));
  buffer_add_byte(parser->out, ':');
  parser->path_start = parser->out->length;
  parser->default_port = browser_default_port(scheme);
  parser->is_file = text_equal_ignoring_case(scheme, TEXT("file"));
  parser->is_special = parser->default_port || parser->is_file;
  if (!length) return true;
  *rest = text_from(*rest, length + 1);
  if (base && !(parser->is_special && text_equal_ignoring_case(scheme, base->parts.scheme)))
    parser->base = NULL;
  return true;
}

// Without a host, a path that starts with // would be read back as one. A dot segment prevents it.
static void keep_path_from_host(Parser *parser) {
  Buffer *out = parser->out;
  Text path = text_from(buffer_text(out), parser->path_start);
  if (parser->host_start || !text_starts_with(path, TEXT("//"))) return;
  path = text_copy(parser->arena, path);
  out->length = parser->path_start;
  buffer_add(out, TEXT("/."));
  parser->path_start = out->length;
  buffer_add(out, path);
}

static void add_suffix(Buffer *out, char mark, Text text, EncodeSet set) {
  if (!text.bytes) return;
  buffer_add_byte(out, mark);
  add_encoded(out, text, set);
}

static void finish(Parser *parser, BrowserUrl *url) {
  Buffer *out = parser->out;
  keep_path_from_host(parser);
  size_t path_end = out->length;
  add_suffix(out, '?', parser->query, parser->is_special ? SET_SPECIAL_QUERY : SET_QUERY);
  size_t query_end = out->length;
  add_suffix(out, '#', parser->fragment, SET_FRAGMENT);

  Text href = text_copy(parser->arena, buffer_text(out));
  *url = (BrowserUrl){href, .has_opaque_path = parser->has_opaque_path};
  UrlParts *parts = &url->parts;
  parts->scheme = text_slice(href, 0, url_scheme_length(href));
  parts->path = text_slice(href, parser->path_start, path_end);
  if (parser->query.bytes) parts->query = text_slice(href, path_end + 1, query_end);
  if (parser->fragment.bytes) parts->fragment = text_from(href, query_end + 1);
  if (!parser->host_start) return;
  size_t start = parts->scheme.length + strlen("://");
  parts->authority = text_slice(href, start, parser->path_start);
  parts->host = text_slice(href, parser->host_start, parser->host_end);
  if (start < parser->host_start)
    url_set_userinfo(parts, text_slice(href, start, parser->host_start - 1));
  if (parser->host_end < parser->path_start)
    parts->port = text_slice(href, parser->host_end + 1, parser->path_start);
}

static bool is_tab_or_line_end(char byte) {
  return byte == '\t' || byte == '\n' || byte == '\r';
}

static Text without_tabs_and_line_ends(Arena *arena, Text text) {
  size_t length = 0;
  while (length < text.length && !is_tab_or_line_end(text.bytes[length])) length++;
  if (length == text.length) return text;
  char *kept = arena_copy(arena, text.bytes, text.length);
  for (size_t at = length; at < text.length; at++)
    if (!is_tab_or_line_end(text.bytes[at])) kept[length++] = text.bytes[at];
  return (Text){kept, length};
}

bool browser_url_parse(Arena *arena, Buffer *scratch, Text input, const BrowserUrl *base,
                       BrowserUrl *url) {
  Text trimmed = input.length ? text_trim(input) : TEXT("");
  Text rest = without_tabs_and_line_ends(arena, trimmed);
  bool is_view = input.length && rest.length == trimmed.length;
  scratch->length = 0;
  Parser parser = {arena, scratch, base};
  parser.fragment = url_cut(&rest, '#');
  parser.query = url_cut(&rest, '?');
  if (add_scheme(&parser, &rest) && add_hierarchy(&parser, rest)) {
    finish(&parser, url);
    return true;
  }
  *url = (BrowserUrl){0};
  return url_refuse(&url->parts, parser.refusal,
                    is_view && parser.fault ? (size_t)(parser.fault - input.bytes)
                                            : VALUE_NO_OFFSET);
}

Text browser_url_host(const BrowserUrl *url) {
  const UrlParts *parts = &url->parts;
  if (!parts->host.bytes) return TEXT("");
  return text_from(parts->authority, (size_t)(parts->host.bytes - parts->authority.bytes));
}

Text browser_url_origin(Arena *arena, Buffer *scratch, const BrowserUrl *url) {
  BrowserUrl inner;
  if (text_is(url->parts.scheme, "blob") &&
      browser_url_parse(arena, scratch, url->parts.path, NULL, &inner) &&
      text_starts_with(inner.parts.scheme, TEXT("http")))
    url = &inner;
  const UrlParts *parts = &url->parts;
  if (!browser_default_port(parts->scheme)) return TEXT("null");
  if (!parts->userinfo.bytes)
    return text_slice(url->href, 0, (size_t)(parts->path.bytes - url->href.bytes));
  return text_format(arena, "%.*s://%.*s", TEXT_FORMAT(parts->scheme),
                     TEXT_FORMAT(browser_url_host(url)));
}
