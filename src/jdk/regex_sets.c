// The sets of characters that Java's regular expressions can name. They come from ICU and not from
// PCRE2, whose names and definitions differ.
#include <unicode/uchar.h>
#include <unicode/ustring.h>

#include "base/ascii.h"
#include "base/utf8.h"
#include "jdk/regex_tree.h"

enum { LONGEST_NAME = 80, LONGEST_DEFINITION = 160 };

// A definition is a set in ICU's syntax.
typedef struct NamedSet {
  const char *name;
  const char *definition;
  const char *ignoring_case; // the definition under (?i), where that differs
} NamedSet;

#define ANY_CASE "[[:Lowercase:][:Uppercase:][:Lt:]]"
#define WORD "[[:Alphabetic:][:M:][:Nd:][:Pc:][:Join_Control:]]"
#define HEX_DIGIT "[[:Nd:][:Hex_Digit:]]"
#define IGNORABLE "\\x00-\\x08\\x0E-\\x1B\\x7F-\\x9F[:Cf:]"

// \p{Name}. The other general categories are looked up in ICU.
static const NamedSet plain_sets[] = {
    {"ASCII", "[\\x00-\\x7F]"},
    {"Alnum", "[0-9A-Za-z]"},
    {"Alpha", "[A-Za-z]"},
    {"Blank", "[\\x09\\x20]"},
    {"Cntrl", "[\\x00-\\x1F\\x7F]"},
    {"Digit", "[0-9]"},
    {"Graph", "[\\x21-\\x7E]"},
    {"Lower", "[a-z]", "[A-Za-z]"},
    {"Print", "[\\x20-\\x7E]"},
    {"Punct", "[\\x21-\\x2F\\x3A-\\x40\\x5B-\\x60\\x7B-\\x7E]"},
    {"Space", "[\\x09-\\x0D\\x20]"},
    {"Upper", "[A-Z]", "[A-Za-z]"},
    {"XDigit", "[0-9A-Fa-f]"},
    {"Lu", "[:Lu:]", "[:LC:]"},
    {"Ll", "[:Ll:]", "[:LC:]"},
    {"Lt", "[:Lt:]", "[:LC:]"},
    {"LD", "[[:L:][:Nd:]]"},
    {"L1", "[\\x00-\\xFF]"},
    {"all", "[:Any:]"},
    {"javaLowerCase", "[:Lowercase:]", ANY_CASE},
    {"javaUpperCase", "[:Uppercase:]", ANY_CASE},
    {"javaTitleCase", "[:Lt:]", ANY_CASE},
    {"javaAlphabetic", "[:Alphabetic:]"},
    {"javaIdeographic", "[:Ideographic:]"},
    {"javaDigit", "[:Nd:]"},
    {"javaDefined", "[:Assigned:]"},
    {"javaLetter", "[:L:]"},
    {"javaLetterOrDigit", "[[:L:][:Nd:]]"},
    {"javaJavaIdentifierStart", "[[:L:][:Nl:][:Sc:][:Pc:]]"},
    {"javaJavaIdentifierPart", "[[:L:][:Nl:][:Sc:][:Pc:][:Nd:][:Mc:][:Mn:]" IGNORABLE "]"},
    {"javaUnicodeIdentifierStart", "[[:ID_Start:]\\u2E2F]"},
    {"javaUnicodeIdentifierPart", "[[:ID_Continue:]\\u2E2F" IGNORABLE "]"},
    {"javaIdentifierIgnorable", "[" IGNORABLE "]"},
    {"javaSpaceChar", "[:Z:]"},
    {"javaWhitespace", "[[[:Z:]\\x09-\\x0D\\x1C-\\x1F]-[\\xA0\\u2007\\u202F]]"},
    {"javaISOControl", "[:Cc:]"},
    {"javaMirrored", "[:Bidi_Mirrored:]"},
    {NULL},
};

// \p{IsName}, and \p{Name} under (?U), in any case.
static const NamedSet posix_sets[] = {
    {"Alnum", "[[:Alphabetic:][:Nd:]]"},
    {"Alpha", "[:Alphabetic:]"},
    {"Blank", "[[:Zs:]\\x09]"},
    {"Cntrl", "[:Cc:]"},
    {"Digit", "[:Nd:]"},
    {"Graph", "[^[:Z:][:Cc:][:Cs:][:Cn:]]"},
    {"Lower", "[:Lowercase:]", ANY_CASE},
    {"Print", "[^[:Zl:][:Zp:][:Cc:][:Cs:][:Cn:]]"},
    {"Punct", "[:P:]"},
    {"Space", "[:White_Space:]"},
    {"Upper", "[:Uppercase:]", ANY_CASE},
    {"XDigit", HEX_DIGIT},
    {NULL},
};

// \p{IsName}, in any case.
static const NamedSet binary_sets[] = {
    {"Alphabetic", "[:Alphabetic:]"},
    {"Assigned", "[:Assigned:]"},
    {"Control", "[:Cc:]"},
    {"Emoji", "[:Emoji:]"},
    {"Emoji_Presentation", "[:Emoji_Presentation:]"},
    {"Emoji_Modifier", "[:Emoji_Modifier:]"},
    {"Emoji_Modifier_Base", "[:Emoji_Modifier_Base:]"},
    {"Emoji_Component", "[:Emoji_Component:]"},
    {"Extended_Pictographic", "[:Extended_Pictographic:]"},
    {"Hex_Digit", HEX_DIGIT},
    {"HexDigit", HEX_DIGIT},
    {"Ideographic", "[:Ideographic:]"},
    {"Join_Control", "[:Join_Control:]"},
    {"JoinControl", "[:Join_Control:]"},
    {"Letter", "[:L:]"},
    {"Lowercase", "[:Lowercase:]", ANY_CASE},
    {"Noncharacter_Code_Point", "[:Noncharacter_Code_Point:]"},
    {"NoncharacterCodePoint", "[:Noncharacter_Code_Point:]"},
    {"Punctuation", "[:P:]"},
    {"Titlecase", "[:Lt:]", ANY_CASE},
    {"Uppercase", "[:Uppercase:]", ANY_CASE},
    {"White_Space", "[:White_Space:]"},
    {"WhiteSpace", "[:White_Space:]"},
    {"Word", WORD},
    {NULL},
};

// The blocks that Java also knows by an older name.
static const NamedSet renamed_blocks[] = {
    {"Greek", "[:blk=Greek:]"},
    {"CyrillicSupplementary", "[:blk=Cyrillic_Supplement:]"},
    {"Cyrillic_Supplementary", "[:blk=Cyrillic_Supplement:]"},
    {"CombiningMarksForSymbols", "[:blk=Combining_Marks_For_Symbols:]"},
    {"Combining_Marks_For_Symbols", "[:blk=Combining_Marks_For_Symbols:]"},
    {NULL},
};

static void close_set(void *set) {
  uset_close(set);
}

USet *regex_set_new(Arena *arena) {
  USet *set = uset_openEmpty();
  arena_on_reset(arena, close_set, set);
  return set;
}

static bool define(USet *set, const char *definition) {
  UChar wide[LONGEST_DEFINITION];
  UErrorCode status = U_ZERO_ERROR;
  u_strFromUTF8(wide, LONGEST_DEFINITION, NULL, definition, -1, &status);
  uset_applyPattern(set, wide, -1, 0, &status);
  return U_SUCCESS(status);
}

static void add_ascii_cases(USet *set, UChar32 first, UChar32 last) {
  for (UChar32 code = GREATER(first, 'A'); code <= LESSER(last, 'z'); code++)
    if (ascii_is_letter(code)) uset_add(set, code ^ ('a' - 'A'));
}

// Java compares the lower case of the upper case, one character for one.
static void add_unicode_cases(USet *set, UChar32 first, UChar32 last) {
  if (first == last) {
    UChar32 upper = u_toupper(first);
    if (u_tolower(upper) == upper) return;
    first = last = u_tolower(upper);
  }
  UErrorCode status = U_ZERO_ERROR;
  const USet *cased = u_getBinaryPropertySet(UCHAR_CHANGES_WHEN_CASEMAPPED, &status);
  for (int32_t i = 0; cased && i < uset_getItemCount(cased); i++) {
    UChar32 code = 0;
    UChar32 end = -1;
    uset_getItem(cased, i, &code, &end, NULL, 0, &status);
    for (; code <= end; code++) {
      UChar32 upper = u_toupper(code);
      UChar32 lower = u_tolower(upper);
      if ((upper >= first && upper <= last) || (lower >= first && lower <= last))
        uset_add(set, code);
    }
  }
}

void regex_set_add(USet *set, uint32_t first, uint32_t last, unsigned flags) {
  uset_addRange(set, (UChar32)first, (UChar32)last);
  if (!(flags & REGEX_CASE_INSENSITIVE)) return;
  (flags & REGEX_UNICODE_CASE ? add_unicode_cases : add_ascii_cases)(set, (UChar32)first,
                                                                     (UChar32)last);
}

// `ranges` holds the first and last character of each range.
static bool add_ranges(USet *set, const UChar *ranges) {
  for (; *ranges; ranges += 2) uset_addRange(set, ranges[0], ranges[1]);
  return true;
}

void regex_set_dot(USet *set, unsigned flags) {
  if (!(flags & REGEX_DOTALL))
    add_ranges(set, flags & REGEX_UNIX_LINES ? u"\n\n" : u"\n\n\r\r\x85\x85\u2028\u2029");
  uset_complement(set);
}

bool regex_set_shorthand(USet *set, uint32_t letter, unsigned flags) {
  bool unicode = flags & REGEX_UNICODE_CLASSES;
  switch (letter) {
  case 'd': return unicode ? define(set, "[:Nd:]") : add_ranges(set, u"09");
  case 's': return unicode ? define(set, "[:White_Space:]") : add_ranges(set, u"\t\r  ");
  case 'w': return unicode ? define(set, WORD) : add_ranges(set, u"09AZ__az");
  case 'v': return add_ranges(set, u"\n\r\x85\x85\u2028\u2029");
  case 'h':
    return add_ranges(set, u"\t\t  \xA0\xA0\u1680\u1680\u180E\u180E\u2000\u200A"
                           u"\u202F\u202F\u205F\u205F\u3000\u3000");
  default: return false;
  }
}

static bool define_from(USet *set, const NamedSet *sets, Text name, unsigned flags) {
  for (const NamedSet *named = sets; named->name; named++) {
    Text known = text_of(named->name);
    if (!(sets == plain_sets ? text_equal : text_equal_ignoring_case)(name, known)) continue;
    bool folded = (flags & REGEX_CASE_INSENSITIVE) && named->ignoring_case;
    return define(set, folded ? named->ignoring_case : named->definition);
  }
  return false;
}

// ICU's number for a value of a property, however loosely spelt; UCHAR_INVALID_CODE if none.
static int32_t find_value(UProperty property, Text name) {
  char terminated[LONGEST_NAME + 1] = {0};
  if (name.length > LONGEST_NAME) return UCHAR_INVALID_CODE;
  memcpy(terminated, name.bytes, name.length);
  return u_getPropertyValueEnum(property, terminated);
}

static Text value_name(UProperty property, int32_t value, UPropertyNameChoice choice) {
  const char *name = u_getPropertyValueName(property, value, choice);
  return name ? text_of(name) : TEXT("?");
}

static bool define_value(USet *set, UProperty property, int32_t value) {
  UErrorCode status = U_ZERO_ERROR;
  uset_applyIntPropertyValue(set, property, value, &status);
  return U_SUCCESS(status);
}

static bool define_plain(USet *set, Text name, unsigned flags) {
  if (define_from(set, plain_sets, name, flags)) return true;
  int32_t mask = find_value(UCHAR_GENERAL_CATEGORY_MASK, name);
  return mask != UCHAR_INVALID_CODE &&
         text_equal(name, value_name(UCHAR_GENERAL_CATEGORY_MASK, mask, U_SHORT_PROPERTY_NAME)) &&
         define_value(set, UCHAR_GENERAL_CATEGORY_MASK, mask);
}

static bool define_script(USet *set, Text name) {
  int32_t script = find_value(UCHAR_SCRIPT, name);
  if (script == UCHAR_INVALID_CODE) return false;
  bool exact =
      text_equal_ignoring_case(name, value_name(UCHAR_SCRIPT, script, U_LONG_PROPERTY_NAME)) ||
      text_equal_ignoring_case(name, value_name(UCHAR_SCRIPT, script, U_SHORT_PROPERTY_NAME));
  return exact && define_value(set, UCHAR_SCRIPT, script) && !uset_isEmpty(set);
}

static size_t count_alphanumerics(Text text) {
  size_t count = 0;
  for (size_t i = 0; i < text.length; i++) count += ascii_is_alphanumeric(text.bytes[i]);
  return count;
}

// Java has none of the abbreviations that ICU knows blocks by.
static bool define_block(USet *set, Text name) {
  if (define_from(set, renamed_blocks, name, 0)) return true;
  int32_t block = find_value(UCHAR_BLOCK, name);
  return block > UBLOCK_NO_BLOCK &&
         count_alphanumerics(name) ==
             count_alphanumerics(value_name(UCHAR_BLOCK, block, U_LONG_PROPERTY_NAME)) &&
         define_value(set, UCHAR_BLOCK, block);
}

static bool is_either(Text key, Text brief, Text full) {
  return text_equal_ignoring_case(key, brief) || text_equal_ignoring_case(key, full);
}

bool regex_set_property(USet *set, Text name, unsigned flags) {
  size_t equals = text_find_byte(name, 0, '=');
  if (equals != TEXT_NOWHERE) {
    Text key = text_slice(name, 0, equals);
    Text value = text_from(name, equals + 1);
    if (is_either(key, TEXT("sc"), TEXT("script"))) return define_script(set, value);
    if (is_either(key, TEXT("blk"), TEXT("block"))) return define_block(set, value);
    return is_either(key, TEXT("gc"), TEXT("general_category")) && define_plain(set, value, flags);
  }
  if (text_starts_with(name, TEXT("In"))) return define_block(set, text_from(name, 2));
  if (text_starts_with(name, TEXT("Is"))) {
    name = text_from(name, 2);
    return define_from(set, binary_sets, name, flags) ||
           define_from(set, posix_sets, name, flags) || define_plain(set, name, flags) ||
           define_script(set, name);
  }
  return ((flags & REGEX_UNICODE_CLASSES) && define_from(set, posix_sets, name, flags)) ||
         define_plain(set, name, flags);
}

void regex_set_grapheme_part(USet *set, Text value) {
  if (text_is(value, "picture"))
    define_value(set, UCHAR_EXTENDED_PICTOGRAPHIC, true);
  else if (text_is(value, "CN")) // to which Java adds what is not assigned
    define(set, "[[:gcb=CN:][[:Cn:]-[:Extended_Pictographic:]-[\\u0378]]]");
  else
    define_value(set, UCHAR_GRAPHEME_CLUSTER_BREAK,
                 find_value(UCHAR_GRAPHEME_CLUSTER_BREAK, value));
}

static UChar32 character_at(Text subject, size_t at) {
  return (UChar32)utf8_next(subject, &at);
}

static size_t previous_character(Text subject, size_t at) {
  while (--at > 0 && utf8_is_continuation(subject.bytes[at])) {
  }
  return at;
}

// Whether the character at `at` is part of a word. A mark is, if it sits on any letter or digit;
// but when Java looks back, it sees only half of a character beyond U+FFFF.
static bool is_in_word(Text subject, size_t at, bool behind, bool unicode_classes, size_t *work) {
  UChar32 code = character_at(subject, at);
  if (code < 0x80) return ascii_is_alphanumeric(code) || code == '_';
  if (unicode_classes)
    return u_isUAlphabetic(code) || u_hasBinaryProperty(code, UCHAR_JOIN_CONTROL) ||
           (U_GET_GC_MASK(code) & (U_GC_M_MASK | U_GC_ND_MASK | U_GC_PC_MASK));
  if (u_charType(code) != U_NON_SPACING_MARK || (behind && code > 0xFFFF)) return false;
  for (; at > 0 && u_charType(code) == U_NON_SPACING_MARK; *work += 8) {
    at = previous_character(subject, at);
    code = character_at(subject, at);
    if (code > 0xFFFF) return false;
  }
  return u_isalnum(code);
}

bool regex_at_word_boundary(Text subject, size_t at, bool unicode_classes, size_t *work) {
  bool left =
      at > 0 && is_in_word(subject, previous_character(subject, at), true, unicode_classes, work);
  return left != (at < subject.length && is_in_word(subject, at, false, unicode_classes, work));
}
