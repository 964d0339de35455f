// The table of the drawn parts, each beside an expression that extracts it from a column `url`.
// A line feed in an expression marks where the line may break.
#include "teach/anatomy_sheet.h"
#include "url/browser_host.h"
#include "url/domain.h"
#include "url/form.h"
#include "url/percent.h"
#include "url/query.h"

static const struct {
  const char *by_parse_url;
  const char *by_regex; // right for any URL that RFC 3986 accepts
  const char *by_location;
} expressions[SHOWN_COUNT] = {
    [SHOWN_SCHEME] = {"parse_url(url, 'PROTOCOL')", "regexp_extract(url, '^([^:]*)')",
                      "rtrim(url.location(url).protocol, ':')"},
    [SHOWN_USER] = {"substring_index(parse_url(url, 'USERINFO'),\n':', 1)",
                    "regexp_extract(url, '//([^:@]*)')", "url.location(url).username"},
    [SHOWN_PASSWORD] = {"regexp_extract(parse_url(url, 'USERINFO'),\n':([^@]*)')",
                        "regexp_extract(url, '//[^:]*:([^@]*)')", "url.location(url).password"},
    [SHOWN_HOST] = {"parse_url(url, 'HOST')",
                    "regexp_extract(url,\n'//(?:[^/?#]*@)?(\\\\[.*?]|[^/?#:]*)')",
                    "url.location(url).hostname"},
    [SHOWN_PORT] = {"substring_index(parse_url(url, 'AUTHORITY'),\n':', -1)",
                    "regexp_extract(url, '//[^/?#]*:([0-9]*)')", "url.location(url).port"},
    [SHOWN_PATH] = {"parse_url(url, 'PATH')",
                    "regexp_extract(url,\n'^([^/?#:]+:)?(//[^/?#]*)?([^?#]*)', 3)",
                    "url.location(url).pathname"},
    [SHOWN_QUERY] = {"parse_url(url, 'QUERY')", "regexp_extract(url, '[?]([^#]*)')",
                     "substr(url.location(url).search, 2)"},
    [SHOWN_FRAGMENT] = {"parse_url(url, 'REF')", "regexp_extract(url, '#(.*)')",
                        "substr(url.location(url).hash, 2)"},
};

static const UrlParts *drawn_parts(const Sheet *sheet) {
  return &sheet->readings[sheet->drawn];
}

static bool parse_url_finds(const Sheet *sheet, Part part) {
  return parts_agree(part_in(drawn_parts(sheet), part),
                     part_in(&sheet->readings[READER_HIVE_4], part));
}

static Text expression_for(const Sheet *sheet, Part part) {
  if (sheet->drawn == READER_BROWSER) return text_of(expressions[part].by_location);
  if (!parse_url_finds(sheet, part)) return text_of(expressions[part].by_regex);
  if (part == SHOWN_USER && !drawn_parts(sheet)->password.bytes)
    return TEXT("parse_url(url, 'USERINFO')");
  return text_of(expressions[part].by_parse_url);
}

static void add_detail(Sheet *sheet, const char *label, Text value, Text expression) {
  sheet_add_row(sheet, (Cell){text_of(label), STYLE_DIM}, (Cell){value}, (Cell){expression});
}

// Outside a query a plus is a plus, but URLDecoder would make it a space.
static void add_decoded(Sheet *sheet, const char *label, Text raw, Text expression, bool in_query) {
  Buffer *protected = buffer_new(sheet->arena);
  for (size_t at = 0; at < raw.length; at++)
    buffer_add(protected,
               raw.bytes[at] == '+' && !in_query ? TEXT("%2B") : text_slice(raw, at, at + 1));
  Text decoded = form_decode_leniently(sheet->arena, sheet->scratch, buffer_text(protected));
  if (text_equal(decoded, raw)) return;
  Value by_java = form_decode(sheet->arena, NULL, NULL, buffer_text(protected));
  if (value_is_null(by_java) || !text_equal(value_as_text(by_java), decoded)) {
    add_detail(sheet, label, decoded, TEXT("-- a stray % stops URLDecoder"));
    return;
  }
  if (protected->length > raw.length)
    expression = text_format(sheet->arena, "replace(%.*s,\n'+', '%%2B')", TEXT_FORMAT(expression));
  add_detail(sheet, label, decoded,
             text_format(sheet->arena, "reflect('java.net.URLDecoder', 'decode',\n%.*s,\n'UTF-8')",
                         TEXT_FORMAT(expression)));
}

static void add_host_details(Sheet *sheet, Text host) {
  Arena *arena = sheet->arena;
  Value domain = domain_of_host(arena, sheet->scratch, host);
  if (!value_is_null(domain) && browser_default_port(drawn_parts(sheet)->scheme)) {
    bool in_reach = parts_agree(domain_find_host(sheet->url), host);
    add_detail(sheet, "  domain", value_as_text(domain),
               in_reach ? TEXT("url.domain(url)\n-- not in Hive") : (Text){0});
  }
  Buffer *ascii = buffer_new(arena);
  if (!host.length || host.bytes[0] == '[' || browser_host_add(arena, ascii, host, true) ||
      text_find(buffer_text(ascii), 0, TEXT("xn--")) == TEXT_NOWHERE)
    return;
  Text unicode = browser_host_to_unicode(arena, buffer_text(ascii));
  if (unicode.bytes && !text_equal(unicode, host) && text_is_ascii(host))
    add_detail(sheet, "  Unicode", unicode, (Text){0});
  if (!text_equal_ignoring_case(buffer_text(ascii), host))
    add_detail(sheet, "  ASCII", buffer_text(ascii), (Text){0});
}

// The name as a key of parse_url, which is a regex inside a string; NULL bytes if that is unwieldy.
static Text key_for(Sheet *sheet, Text name) {
  enum { LONGEST_KEY = 36 };
  if (name.length > LONGEST_KEY) return (Text){0};
  Buffer *key = buffer_new(sheet->arena);
  display_add(key, name);
  if (key->length != name.length) return (Text){0};
  key->length = 0;
  for (size_t at = 0; at < name.length; at++) {
    char byte = name.bytes[at];
    if (strchr("\\.[]{}()*+?^$|", byte)) buffer_add(key, TEXT("\\\\"));
    if (byte == '\\' || byte == '\'') buffer_add_byte(key, '\\');
    buffer_add_byte(key, byte);
  }
  return key->length <= LONGEST_KEY ? buffer_text(key) : (Text){0};
}

// `position` counts the ampersands before the field.
static Text parameter_expression(Sheet *sheet, FormField field, size_t position) {
  Text key = parse_url_finds(sheet, SHOWN_QUERY) ? key_for(sheet, field.name) : (Text){0};
  if (key.bytes && query_find(drawn_parts(sheet)->query, field.name).bytes == field.value.bytes)
    return text_format(sheet->arena, "parse_url(url, 'QUERY',\n'%.*s')", TEXT_FORMAT(key));
  return text_format(sheet->arena, "regexp_extract(\nsplit(%.*s,\n'&')[%zu],\n'=([^&]*)')",
                     TEXT_FORMAT(expression_for(sheet, SHOWN_QUERY)), position);
}

static void add_parameters(Sheet *sheet, Text query) {
  const char *counted = query.bytes;
  size_t position = 0;
  size_t index = 0;
  for (FormField field; form_next_field(&query, &field); index++) {
    for (; counted < field.name.bytes; counted++) position += *counted == '&';
    Text name = form_decode_leniently(sheet->arena, sheet->scratch, field.name);
    Buffer *indented = buffer_new(sheet->arena);
    buffer_add(indented, TEXT("  "));
    buffer_add(indented, name.length ? name : TEXT("(no name)"));
    Cell label = {buffer_text(indented), parameter_style(index)};
    if (!field.value.bytes) {
      sheet_add_row(sheet, label, (Cell){0}, (Cell){TEXT("-- without =, parse_url finds no key")});
      continue;
    }
    Text expression = parameter_expression(sheet, field, position);
    sheet_add_row(sheet, label, (Cell){field.value}, (Cell){expression});
    add_decoded(sheet, "    decoded", field.value, expression, true);
  }
}

static void add_part(Sheet *sheet, Part part) {
  Text text = part_in(drawn_parts(sheet), part);
  Text expression = expression_for(sheet, part);
  sheet_add_row(sheet, (Cell){text_of(part_name(part)), part_style(part)}, (Cell){text},
                (Cell){expression});
  if (part == SHOWN_HOST)
    add_host_details(sheet, text);
  else if (part == SHOWN_QUERY)
    add_parameters(sheet, text);
  else if (part != SHOWN_SCHEME && part != SHOWN_PORT)
    add_decoded(sheet, "  decoded", text, expression, false);
}

static void add_port(Sheet *sheet, int default_port) {
  Text number = text_format(sheet->arena, "%d", default_port);
  if (drawn_parts(sheet)->port.bytes) {
    add_part(sheet, SHOWN_PORT);
    add_detail(sheet, "  default", number, (Text){0});
  } else {
    sheet_add_remark(
        sheet, (Cell){TEXT("port"), part_style(SHOWN_PORT)},
        (Cell){text_format(sheet->arena, "(absent; the default is %d)", default_port), STYLE_DIM});
  }
}

void anatomy_add_parts(Sheet *sheet) {
  const UrlParts *parts = drawn_parts(sheet);
  sheet_add_heading(sheet, "Part", "Value",
                    sheet->drawn == READER_BROWSER ? "In hivesh only" : "In Hive");
  int default_port = browser_default_port(parts->scheme);
  Buffer *absent = buffer_new(sheet->arena);
  for (Part part = 0; part < SHOWN_COUNT; part++) {
    if (part == SHOWN_PORT && default_port)
      add_port(sheet, default_port);
    else if (part_in(parts, part).bytes)
      add_part(sheet, part);
    else
      buffer_add_format(absent, "%s%s", absent->length ? ", " : "", part_name(part));
  }
  if (absent->length)
    sheet_add_remark(sheet, (Cell){TEXT("absent"), STYLE_DIM},
                     (Cell){buffer_text(absent), STYLE_DIM});
}
