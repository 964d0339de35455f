// Why parse_url does not find a query's key, or finds the wrong value for it.
#include "base/ascii.h"
#include "base/utf8.h"
#include "functions/parse_url.h"
#include "functions/query_key.h"
#include "jdk/regex.h"
#include "teach/causes.h"
#include "url/hive.h"
#include "url/percent.h"

// A request for the query, with its URL split.
typedef struct Search {
  Inquiry *inquiry;
  UrlRequest request;
  UrlParts parts;
  Text name; // what the key probably means: the one text that it matches, or else itself
} Search;

// As a regex, ids[0] matches only ids0, which nobody means by it.
static bool has_subscript(Text key) {
  size_t open = text_find_byte(key, 0, '[');
  return open != TEXT_NOWHERE && open > 0 && open + 1 < key.length && key.bytes[open - 1] != '\\' &&
         ascii_is_alphanumeric(key.bytes[open + 1]);
}

static bool search_open(Inquiry *inquiry, Step *step, Search *search) {
  UrlRequest *request = &search->request;
  if (!url_request_read(step, request) || !text_is(request->part, "QUERY")) return false;
  search->inquiry = inquiry;
  if (!request->key.bytes || has_subscript(request->key) ||
      !regex_is_literal(inquiry->row, request->key, &search->name))
    search->name = request->key;
  return utf8_is_valid(request->url) && hive_url_split(request->url, HIVE_4, &search->parts);
}

static size_t offset_of(const Search *search, const char *byte) {
  return (size_t)(byte - search->request.url.bytes);
}

static Text name_of(Text parameter) {
  size_t equals = text_find_byte(parameter, 0, '=');
  return text_slice(parameter, 0, LESSER(equals, parameter.length));
}

// Suggests the key that finds exactly `name`.
static void offer_key(const Search *search, Finding *finding, Text name) {
  Arena *arena = search->inquiry->row;
  Text key = regex_for(arena, name);
  if (search->request.is_tuple)
    key = text_format(arena, PARSE_URL_KEY_PREFIX "%.*s", TEXT_FORMAT(key));
  finding_replace(search->inquiry, finding, search->request.key_argument, literal_for(arena, key));
}

// Where `before`, the name and `after` stand together in `text`; or NULL.
static const char *find_name(const Search *search, Text text, const char *before,
                             const char *after) {
  Text wanted =
      text_format(search->inquiry->row, "%s%.*s%s", before, TEXT_FORMAT(search->name), after);
  size_t at = text_find(text, 0, wanted);
  return at == TEXT_NOWHERE ? NULL : text.bytes + at;
}

static bool explain_fragment(const Search *search, Finding *finding) {
  Text fragment = search->parts.fragment;
  if (!fragment.bytes) return false;
  Text marked = {fragment.bytes - 1, fragment.length + 1};
  bool is_route = text_find_byte(fragment, 0, '?') < text_find_byte(fragment, 0, '=');
  bool holds_it = search->name.bytes ? find_name(search, marked, is_route ? "?" : "#", "=") ||
                                           find_name(search, marked, "&", "=")
                                     : text_find_byte(fragment, 0, '=') != TEXT_NOWHERE;
  if (!holds_it) return false;
  finding_restate(finding, "the parameters are after the #, in the fragment");
  finding->offset = offset_of(search, marked.bytes);
  Text after = text_format(search->inquiry->row, ", '%s', '%c')", is_route ? "#.*?\\\\?" : "#",
                           search->parts.query.bytes ? '&' : '?');
  finding_rewrite(search->inquiry, finding, 0, is_route ? "regexp_replace(" : "replace(", 0,
                  after.bytes);
  return true;
}

static bool explain_separator(const Search *search, Finding *finding) {
  static const struct {
    const char *separator;
    const char *cause;
    const char *before;
    const char *after;
  } separators[] = {
      {"&amp;", "the key follows &amp;, which is HTML for &", "replace(", ", '&amp;', '&')"},
      {";", "the key follows ; and only & separates", "replace(", ", ';', '&')"},
      {"?", "the key follows a second ?", "regexp_replace(", ", '\\\\?', '?&')"},
  };
  for (size_t i = 0; i < COUNT_OF(separators); i++) {
    const char *found = find_name(search, search->parts.query, separators[i].separator, "=");
    if (!found) continue;
    finding_restate(finding, separators[i].cause);
    finding->offset = offset_of(search, found);
    finding_rewrite(search->inquiry, finding, 0, separators[i].before, 0, separators[i].after);
    return true;
  }
  return false;
}

static void explain_bare_key(const Search *search, Finding *finding) {
  Arena *arena = search->inquiry->row;
  finding_restate(finding, "the key is there, but without =");
  if (search->request.is_tuple) return;
  Text regex = text_format(arena, "(^|&)%.*s(=|&|$)", TEXT_FORMAT(regex_for(arena, search->name)));
  finding_rewrite(search->inquiry, finding, WHOLE_CALL, "parse_url(", 0,
                  text_format(arena, ", 'QUERY') RLIKE %s", literal_for(arena, regex).bytes).bytes);
}

// Why a parameter is probably the one that was meant, or NULL if it is not.
static const char *likeness(const Search *search, Text name) {
  enum { SHORTEST_TO_MISSPELL = 5 };
  if (text_equal(name, search->name)) return "the key is read as a regex";
  if (text_equal_ignoring_case(name, search->name)) return "the URL has the key in another case";
  if (text_find_byte(name, 0, '%') != TEXT_NOWHERE) {
    Buffer *decoded = buffer_new(search->inquiry->row);
    percent_decode(decoded, name, true);
    if (text_equal(buffer_text(decoded), search->name))
      return "the URL has the key percent-encoded";
  }
  if (name.length < SHORTEST_TO_MISSPELL) return NULL;
  NearestName nearest = {.word = search->name};
  nearest_name_offer(&nearest, name);
  return nearest.best.bytes && nearest.distance == 1 ? "the query has only a key very like it"
                                                     : NULL;
}

static bool explain_near_key(const Search *search, Finding *finding) {
  for (Text rest = search->parts.query, parameter; text_next_piece(&rest, '&', &parameter);) {
    Text name = name_of(parameter);
    bool is_bare = name.length == parameter.length;
    if (is_bare && name.length && text_equal(name, search->name)) {
      explain_bare_key(search, finding);
      finding->offset = offset_of(search, name.bytes + name.length);
      return true;
    }
    const char *cause = is_bare ? NULL : likeness(search, name);
    if (!cause) continue;
    finding_restate(finding, cause);
    finding->offset = offset_of(search, name.bytes);
    offer_key(search, finding, name);
    return true;
  }
  return false;
}

void causes_of_key(Inquiry *inquiry, Finding *finding) {
  const NullReason *reason = finding->reason;
  if (reason != &query_key_absent && reason != hive_part_absence(PART_QUERY)) return;
  Search search;
  if (!search_open(inquiry, finding->step, &search)) return;
  if (reason != &query_key_absent) {
    explain_fragment(&search, finding);
  } else if (!explain_near_key(&search, finding) && !explain_separator(&search, finding) &&
             !explain_fragment(&search, finding)) {
    finding_detail(inquiry, finding, "the query has no key '%.*s'",
                   TEXT_FORMAT(error_excerpt(search.name)));
    finding->offset = offset_of(&search, search.parts.query.bytes);
  }
}

// Whether a key looks like a plain name, though its dots match any character.
static bool has_only_dots(Arena *arena, Text key) {
  size_t dots = 0;
  for (size_t at = 0; at < key.length; at++) dots += key.bytes[at] == '.';
  return dots && regex_for(arena, key).length == key.length + dots;
}

void traps_of_key(Inquiry *inquiry, Step *step) {
  Search search;
  if (!search_open(inquiry, step, &search) || !search.name.bytes) return;
  Text matched = {0};
  const char *named[2] = {0}; // the first parameters that have exactly the key's name
  for (Text rest = search.parts.query, parameter; text_next_piece(&rest, '&', &parameter);) {
    Text name = name_of(parameter);
    if (name.length == parameter.length) continue;
    if (name.bytes + name.length + 1 == step->value.bytes) matched = name;
    if (text_equal(name, search.name) && !named[1]) named[named[0] != NULL] = name.bytes;
  }
  if (matched.bytes && !text_equal(matched, search.name) &&
      (named[0] || has_only_dots(inquiry->row, search.request.key))) {
    Finding *finding = finding_of_trap(inquiry, step, "the key is a regex, and matched another", 0,
                                       offset_of(&search, matched.bytes));
    finding_detail(inquiry, finding, "the key is a regex, and matched %.*s",
                   TEXT_FORMAT(error_excerpt(matched)));
    offer_key(&search, finding, search.name);
  } else if (named[1]) {
    Finding *finding = finding_of_trap(inquiry, step, "the key is repeated, and the first wins", 0,
                                       offset_of(&search, named[1]));
    finding->advice = "url.param_values gives all";
    Text name = literal_for(inquiry->row, search.name);
    if (!search.request.is_tuple)
      finding_rewrite(inquiry, finding, WHOLE_CALL, "url.param_values(", 0,
                      text_format(inquiry->row, ", %s)", name.bytes).bytes);
  }
}
