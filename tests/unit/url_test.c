// Seeded properties of URL splitting and percent coding, and the fast paths against plain ones.
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>
#include <sys/mman.h>
#include <unistd.h>

#include "base/ascii.h"
#include "base/utf8.h"
#include "url/hive.h"
#include "url/percent.h"
#include "url/plain.h"
#include "url/query.h"
#include "url/rfc.h"

enum { ROUNDS = 50000 };

typedef struct Fixture {
  uint64_t seed;
  Arena arena;
  char *page; // followed by one that cannot be read
  size_t page_size;
} Fixture;

static size_t below(Fixture *fixture, size_t limit) {
  return hash_combine(1, fixture->seed++) / 2 % 1000003 % limit;
}

#define PICK(fixture, strings) (strings)[below(fixture, COUNT_OF(strings))]

// Puts the text at or near the page's end, among bytes that a careless scan would take for its own.
static Text place(Fixture *fixture, Text text) {
  static const char *const litter[] = {"aaaa", "&q=#", "?%4/", "=&=&"};
  size_t gap = below(fixture, 2) ? 0 : below(fixture, 200);
  char *start = fixture->page + fixture->page_size - gap - text.length;
  const char *bytes = PICK(fixture, litter);
  for (size_t i = 0; i < gap; i++) start[text.length + i] = bytes[i % 4];
  memcpy(start, text.bytes, text.length);
  return (Text){start, text.length};
}

static void add_pieces(Fixture *fixture, Buffer *out, size_t most) {
  static const char *const pieces[] = {"/",       "/",
                                       "?",       "?",
                                       "#",       "&",
                                       "&",       "&q=",
                                       "q=",      "=",
                                       "q",       "utm_source=",
                                       ":",       "@",
                                       ".",       "..",
                                       "-",       "_",
                                       "8",       " ",
                                       "+",       "%41",
                                       "%2f",     "%C3%A9",
                                       "%E4",     "%",
                                       "é",       "😀",
                                       "[",       "\\",
                                       "~",       "*",
                                       "example", "a-rather-long-run-of-letters-and-hyphens"};
  for (size_t count = below(fixture, most + 1); count > 0; count--)
    buffer_add_string(out, PICK(fixture, pieces));
}

static Text random_text(Fixture *fixture) {
  arena_reset(&fixture->arena);
  Buffer *text = buffer_new(&fixture->arena);
  add_pieces(fixture, text, 24);
  return place(fixture, buffer_text(text));
}

static Text random_url(Fixture *fixture) {
  static const char *const starts[] = {"http://", "https://", "https://", "ftp://", "http:", ""};
  static const char *const hosts[] = {"x",
                                      "a.example",
                                      "A_1.example:80",
                                      "u:p@h:",
                                      "[::1]",
                                      "",
                                      "a.host-name.of.more.than.thirty-two.bytes.example"};
  arena_reset(&fixture->arena);
  Buffer *url = buffer_new(&fixture->arena);
  buffer_add_string(url, PICK(fixture, starts));
  buffer_add_string(url, PICK(fixture, hosts));
  if (below(fixture, 2)) buffer_add_byte(url, '/');
  add_pieces(fixture, url, 16);
  return place(fixture, buffer_text(url));
}

static void assert_same(Text a, Text b, Text input) {
  if (!text_equal(a, b) || !a.bytes != !b.bytes)
    fail_msg("'%.*s' is not '%.*s', for '%.*s'", TEXT_FORMAT(a), TEXT_FORMAT(b),
             TEXT_FORMAT(input));
}

static void add_part(Buffer *out, const char *before, Text part, const char *after) {
  if (part.bytes) buffer_add_format(out, "%s%.*s%s", before, TEXT_FORMAT(part), after);
}

static Text rebuild(Arena *arena, const UrlParts *parts) {
  Buffer *url = buffer_new(arena);
  add_part(url, "", parts->scheme, ":");
  add_part(url, "//", parts->authority, "");
  add_part(url, "", parts->path, "");
  add_part(url, "?", parts->query, "");
  add_part(url, "#", parts->fragment, "");
  return buffer_text(url);
}

static void hives_parts_rebuild_the_url(void **state) {
  Fixture *fixture = *state;
  int accepted = 0;
  for (int round = 0; round < ROUNDS; round++) {
    Text url = random_url(fixture);
    UrlParts parts;
    if (!hive_url_split(url, HIVE_4, &parts)) continue;
    assert_same(rebuild(&fixture->arena, &parts), text_trim(url), url);
    accepted++;
  }
  assert_true(accepted > ROUNDS / 4);
}

static void the_rfcs_parts_rebuild_the_url_and_normalising_settles(void **state) {
  Fixture *fixture = *state;
  Arena *arena = &fixture->arena;
  int accepted = 0;
  for (int round = 0; round < ROUNDS; round++) {
    Text url = random_url(fixture);
    UrlParts parts;
    if (!rfc_url_split(arena, url, &parts)) continue;
    assert_same(rebuild(arena, &parts), url, url);
    Buffer *authority = buffer_new(arena);
    add_part(authority, "", parts.userinfo, "@");
    add_part(authority, "", parts.host, "");
    add_part(authority, ":", parts.port, "");
    if (parts.authority.bytes) assert_same(buffer_text(authority), parts.authority, url);
    Value normal = rfc_url_normalize(arena, url);
    Value again = rfc_url_normalize(arena, value_as_text(normal));
    assert_false(value_is_null(again));
    assert_same(value_as_text(again), value_as_text(normal), url);
    accepted++;
  }
  assert_true(accepted > ROUNDS / 10);
}

static void a_plain_url_splits_as_any_other(void **state) {
  Fixture *fixture = *state;
  int accepted = 0;
  for (int round = 0; round < ROUNDS; round++) {
    Text url = random_url(fixture);
    PlainUrl plain;
    UrlParts parts;
    if (!plain_url_open(url, &plain)) continue;
    assert_true(hive_url_split(url, HIVE_4, &parts));
    assert_null(parts.userinfo.bytes);
    assert_same(text_slice(url, plain.host_start, plain.host_end), parts.host, url);
    assert_same(text_slice(url, plain.host_start, plain.path_start), parts.authority, url);
    assert_same(text_slice(url, plain.path_start, plain_path_end(url)), parts.path, url);
    accepted++;
  }
  assert_true(accepted > ROUNDS / 20);
}

// A capital in the scheme changes no other part, and sends a URL to uriparser.
static void the_rfcs_fast_path_agrees_with_uriparser(void **state) {
  Fixture *fixture = *state;
  for (int round = 0; round < ROUNDS; round++) {
    Text url = random_url(fixture);
    if (!text_starts_with(url, TEXT("http"))) continue;
    if (url.length > TEXT("https://x").length && round % 2)
      ((char *)url.bytes)[url.length - 1] = (char)below(fixture, 256);
    Text capital = text_copy(&fixture->arena, url);
    *(char *)capital.bytes = 'H';
    UrlParts fast;
    UrlParts slow;
    assert_int_equal(rfc_url_split(&fixture->arena, url, &fast),
                     rfc_url_split(&fixture->arena, capital, &slow));
    assert_same(fast.authority, slow.authority, url);
    assert_same(fast.host, slow.host, url);
    assert_same(fast.port, slow.port, url);
    assert_same(fast.path, slow.path, url);
    assert_same(fast.query, slow.query, url);
    assert_same(fast.fragment, slow.fragment, url);
  }
}

static Text find_slowly(Text query, Text key) {
  Text rest;
  text_next_piece(&query, '#', &rest);
  for (Text pair; text_next_piece(&rest, '&', &pair);)
    if (pair.length > key.length && text_starts_with(pair, key) && pair.bytes[key.length] == '=')
      return text_from(pair, key.length + 1);
  return (Text){0};
}

static void a_key_is_found_as_by_splitting(void **state) {
  static const char *const keys[] = {"q", "q", "", "utm_source", "q=q", "é"};
  Fixture *fixture = *state;
  int found = 0;
  for (int round = 0; round < ROUNDS; round++) {
    Text query = random_text(fixture);
    Text key = text_of(PICK(fixture, keys));
    Text value = query_find(query, key);
    assert_same(value, find_slowly(query, key), query);
    if (value.bytes) assert_true(query_may_have(query, key));
    found += value.bytes != NULL;
  }
  assert_true(found > ROUNDS / 20);
}

static Text encode_slowly(Arena *arena, Text text) {
  Buffer *out = buffer_new(arena);
  for (size_t at = 0; at < text.length; at++) {
    char byte = text.bytes[at];
    if (ascii_is_alphanumeric(byte) || strchr(".-*_ ", byte))
      buffer_add_byte(out, (char)(byte == ' ' ? '+' : byte));
    else
      percent_add_escape(out, byte);
  }
  return buffer_text(out);
}

static void coding_in_blocks_is_as_byte_by_byte(void **state) {
  Fixture *fixture = *state;
  Arena *arena = &fixture->arena;
  for (int round = 0; round < ROUNDS; round++) {
    Text text = random_text(fixture);
    Buffer *out = buffer_new(arena);
    form_encode(out, NULL, text);
    assert_same(buffer_text(out), encode_slowly(arena, text), text);
    if (text_find(text, 0, TEXT("%+")) != TEXT_NOWHERE ||
        text_find(text, 0, TEXT("%-")) != TEXT_NOWHERE)
      continue; // Java takes a sign for a digit
    size_t stray = text_find_byte(text, 0, '%');
    while (stray != TEXT_NOWHERE && percent_escape_at(text, stray) >= 0)
      stray = text_find_byte(text, stray + 1, '%');
    Value decoded = form_decode(arena, NULL, NULL, text);
    assert_int_equal(value_is_null(decoded) ? decoded.offset : TEXT_NOWHERE, stray);
    out->length = 0;
    percent_decode(out, text, true);
    if (stray == TEXT_NOWHERE)
      assert_same(value_as_text(decoded), utf8_repair(arena, buffer_text(out)), text);
  }
}

// Characters that the codec's charset has, and some that stay unescaped.
static Text text_in_charset(Fixture *fixture, Codec *codec) {
  static const uint32_t starts[] = {0x20, 0xC0, 0x391, 0x410, 0x3041, 0x4E00, 0xAC00, 0x1F600};
  Buffer *text = buffer_new(&fixture->arena);
  Buffer *scratch = buffer_new(&fixture->arena);
  for (int i = 0; i < 40; i++) {
    size_t start = text->length;
    utf8_add(text, PICK(fixture, starts) + (uint32_t)below(fixture, 60));
    if (codec_encode(codec, scratch, text_from(buffer_text(text), start)) != TEXT_NOWHERE)
      text->length = start;
  }
  return buffer_text(text);
}

static void decoding_undoes_encoding_in_every_charset(void **state) {
  Fixture *fixture = *state;
  Arena owner = {0};
  Codec *codec = codec_new(&owner);
  for (size_t i = 0; charset_name(i); i++) {
    assert_int_equal(codec_select(codec, text_of(charset_name(i))), CHARSET_FOUND);
    for (int round = 0; round < 20; round++) {
      arena_reset(&fixture->arena);
      Text text = text_in_charset(fixture, codec);
      Buffer *encoded = buffer_new(&fixture->arena);
      form_encode(encoded, codec, text);
      Value decoded =
          form_decode(&fixture->arena, buffer_new(&fixture->arena), codec, buffer_text(encoded));
      assert_false(value_is_null(decoded));
      assert_same(value_as_text(decoded), text, text_of(charset_name(i)));
    }
  }
  arena_free(&owner);
}

static int set_up(void **state) {
  static Fixture fixture;
  size_t size = fixture.page_size = (size_t)sysconf(_SC_PAGESIZE);
  fixture.page = mmap(NULL, 2 * size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  *state = &fixture;
  return fixture.page == MAP_FAILED ? -1 : mprotect(fixture.page + size, size, PROT_NONE);
}

static int tear_down(void **state) {
  Fixture *fixture = *state;
  arena_free(&fixture->arena);
  return munmap(fixture->page, 2 * fixture->page_size);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(hives_parts_rebuild_the_url),
      cmocka_unit_test(the_rfcs_parts_rebuild_the_url_and_normalising_settles),
      cmocka_unit_test(a_plain_url_splits_as_any_other),
      cmocka_unit_test(the_rfcs_fast_path_agrees_with_uriparser),
      cmocka_unit_test(a_key_is_found_as_by_splitting),
      cmocka_unit_test(coding_in_blocks_is_as_byte_by_byte),
      cmocka_unit_test(decoding_undoes_encoding_in_every_charset),
  };
  return cmocka_run_group_tests(tests, set_up, tear_down);
}
