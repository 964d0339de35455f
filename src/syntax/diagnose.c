// The first line of a parse error is in Hive's words; the hint names the likeliest cause.
#include "syntax/diagnose.h"

#include "base/ascii.h"
#include "base/utf8.h"
#include "syntax/automaton.h"
#include "syntax/parse.h"

static Site find_site(const Builder *builder) {
  Site site = {builder->source, &builder->expected};
  Token token = NO_TOKEN;
  do {
    memmove(site.tokens, site.tokens + 1, SITE_REACH * sizeof(Token));
    token = site.tokens[SITE_REACH] = token_next(site.source, token.span.end);
  } while (token.span.start < builder->current.span.start);
  for (int place = 1; place <= SITE_REACH; place++)
    token = site.tokens[SITE_REACH + place] = token_next(site.source, token.span.end);
  return site;
}

static Text shown(const Site *site, int place) {
  if (site_token(site, place).kind == TOKEN_EOF) return TEXT("<EOF>");
  return error_excerpt(site_text(site, place));
}

static uint32_t first_character(Text text) {
  size_t at = 0;
  return text.length ? utf8_next(text, &at) : 0;
}

static void set_first_line(const Site *site, Error *error) {
  Token token = site_token(site, 0);
  Text text = shown(site, 0);
  bool invalid = token.kind == TOKEN_INVALID;
  if (invalid && first_character(text) >= 0x80)
    error_set(error, ERROR_PARSE, token.span, "character '%.*s' not supported here",
              TEXT_FORMAT(text));
  else if (!invalid && site_expects(site, TOKEN_EOF) && site_token(site, 1).kind == TOKEN_EOF)
    error_set(error, ERROR_PARSE, token.span, "extraneous input '%.*s' expecting EOF near '<EOF>'",
              TEXT_FORMAT(text));
  else if (!invalid && site_expects(site, TOKEN_EOF))
    error_set(error, ERROR_PARSE, token.span, "missing EOF at '%.*s' near '%.*s'",
              TEXT_FORMAT(text), TEXT_FORMAT(shown(site, -1)));
  else if (token.kind == TOKEN_FROM && !site_expects(site, TOKEN_NAME) &&
           (site_expects(site, TOKEN_RIGHT_PAREN) || site_expects(site, TOKEN_END)))
    error_set(error, ERROR_PARSE, token.span, "missing %s at '%.*s' near '<EOF>'",
              site_expects(site, TOKEN_END) ? "KW_END" : ")", TEXT_FORMAT(text));
  else
    error_set(error, ERROR_PARSE, token.span, "cannot recognize input near '%.*s' '%.*s' '%.*s'",
              TEXT_FORMAT(text), TEXT_FORMAT(shown(site, 1)), TEXT_FORMAT(shown(site, 2)));
}

static const char *advice_on_character(uint32_t character) {
  switch (character) {
  case '\'':
  case '"': return "this string is never closed";
  case '`': return "a name in backticks must be closed, and not be empty";
  case '/': return "this comment is never closed by */";
  case '_': return "a name that starts with _ needs backticks, as in `_c0`";
  case '#': return "a comment starts with --";
  case '$': return "a variable that is not set stays as typed; set it with SET hivevar:name=value";
  case '\\': return "a backslash belongs inside a string; a statement runs over lines without one";
  case '0': return "Hive has no hexadecimal numbers; use conv('1F', 16, 10)";
  case 0xB4:
  case 0x2018:
  case 0x2019:
  case 0x201A:
  case 0x201C:
  case 0x201D:
  case 0x201E:
    return "this is a curly quote, as web pages and word processors make; type ' instead";
  case 0xA0:
  case 0x200B:
  case 0x202F:
  case 0x3000:
  case 0xFEFF: return "this is a no-break or invisible space, as web pages hold; type a plain one";
  case 0x2013:
  case 0x2014:
  case 0x2212: return "this is a typographic dash; type - or -- instead";
  default: break;
  }
  if (character >= 0xFF01 && character <= 0xFF5E)
    return "this is a full-width character; type the plain ASCII one";
  return character >= 0x80 ? "text needs quotes, and a name that is not ASCII needs backticks"
                           : NULL;
}

// Habits from other languages, and slips that are common in Hive's.
static const char *advice_on_phrase(const Site *site) {
  static const struct {
    const char *phrase;
    const char *advice;
  } habits[] = {
      {": /", "a URL is text, and needs quotes: 'http://example.com/'"},
      {": :", "write CAST(x AS type)"},
      {"& &", "write AND"},
      {"* *", "write pow(x, y)"},
      {"< <", "write shiftleft(x, n)"},
      {"> >", "write shiftright(x, n)"},
      {"SELECT|,|( [", "an array is written array(1, 2)"},
      {"LEFT|RIGHT (", "Hive has no left or right; write substr(x, 1, n) or substr(x, -n)"},
      {"CONVERT (", "write CAST(x AS type)"},
      {"SUBSTR|SUBSTRING ( ? FROM", "write substr(x, start, length)"},
      {"POSITION ( ? IN ?", "write locate(wanted, x)"},
      {"FUNCTION ? EXTENDED", "write DESCRIBE FUNCTION EXTENDED name"},
      {"ILIKE ?", "Hive has no ILIKE; write lower(x) LIKE '...'"},
      {"SELECT TOP ?", "write LIMIT n at the end"},
      {"LATERAL VIEW", "LATERAL VIEW follows the table in FROM, and comes before WHERE"},
  };
  for (size_t i = 0; i < COUNT_OF(habits); i++)
    if (site_is_in_phrase(site, habits[i].phrase) && site_token(site, -1).kind != TOKEN_LATERAL)
      return habits[i].advice;
  return NULL;
}

// Whether the word at fault stands where a name would make sense of what follows it.
static bool is_meant_as_name(const Site *site, int place) {
  Text word = site_text(site, place);
  if (!word.length || !ascii_is_letter(word.bytes[0]) || !syntax_is_reserved(word)) return false;
  int kind = site_token(site, place).kind;
  // DATE, TIMESTAMP and the like start an expression, so the fault shows only after them.
  if (place < 0)
    return kind != TOKEN_CHAR && kind != TOKEN_VARCHAR && site_expects(site, TOKEN_LEFT_PAREN) &&
           !site_expects(site, TOKEN_NAME) && !site_expects(site, TOKEN_COMMA) &&
           !site_expects(site, TOKEN_SELECT) && kind != TOKEN_IN && kind != TOKEN_AS;
  if (!site_expects(site, TOKEN_NAME)) return false;
  if (site_token(site, -1).kind == TOKEN_AS || site_token(site, -1).kind == TOKEN_DOT) return true;
  int next = site_token(site, 1).kind;
  return kind == TOKEN_RESERVED || !site_expects(site, TOKEN_NUMBER) || next == TOKEN_COMMA ||
         next == TOKEN_FROM;
}

static const char *advice_on_context(const Site *site) {
  Token token = site_token(site, 0);
  int before = site_token(site, -1).kind;
  if (before == TOKEN_EOF && token.kind == TOKEN_NAME &&
      site_token(site, 1).kind == TOKEN_LEFT_PAREN)
    return "put SELECT before an expression";
  if (site_expects(site, TOKEN_EOF) && !site_expects(site, token.kind) &&
      site_is_in_phrase(site, "SELECT|CREATE|DROP|LOAD|SET|DESCRIBE|SHOW"))
    return "a semicolon is missing before this statement";
  if (token.kind == TOKEN_FROM && before == TOKEN_COMMA && !is_meant_as_name(site, 0))
    return "remove the comma before FROM";
  if (site_expects(site, TOKEN_OR) && site_is_in_phrase(site, "<|<=|>|>=|IN|LIKE|BETWEEN|IS"))
    return "comparisons do not chain: join them with AND, or put the first in parentheses";
  if (token.kind == TOKEN_DOT && site_token(site, 1).kind == TOKEN_NUMBER)
    return "a number needs a digit before its point, as in 0.5";
  if (token.kind == TOKEN_QUOTED && before == TOKEN_AS && site_expects(site, TOKEN_NAME))
    return "a name is written bare or in `backticks`, not in quotes";
  if (before == TOKEN_RIGHT_PAREN && site_expects(site, TOKEN_NAME) &&
      !site_expects(site, TOKEN_COMMA) && !site_expects(site, TOKEN_EOF) &&
      !site_expects(site, TOKEN_NUMBER))
    return site_expects(site, TOKEN_AS)
               ? "a subquery needs an alias, as in FROM (SELECT ...) t"
               : "a lateral view needs an alias, as in LATERAL VIEW explode(x) v AS item";
  if (token.kind == TOKEN_UNION && site_expects(site, TOKEN_EOF))
    return "put a query with its own ORDER BY or LIMIT in parentheses";
  return NULL;
}

// A keyword that the parser expects by itself, and not merely as a name.
static const char *expected_keyword(const Site *site, int kind) {
  if (!site_expects(site, kind)) return NULL;
  return site_expects(site, TOKEN_NAME) && automaton_falls_back(kind) ? NULL
                                                                      : keyword_spelling(kind);
}

// SelectParse_url, or FROMsrc.
static bool hint_joined_words(const Site *site, Error *error) {
  static const char *const leading[] = {"SELECT", "DESCRIBE", "FUNCTION", "FROM", "WHERE", "SHOW"};
  for (int place = 0; place >= -1; place--) {
    Text word = site_text(site, place);
    for (size_t i = 0; site_token(site, place).kind == TOKEN_NAME && i < COUNT_OF(leading); i++) {
      Text keyword = text_of(leading[i]);
      if (word.length <= keyword.length + 1 ||
          !text_equal_ignoring_case(text_slice(word, 0, keyword.length), keyword) ||
          (place == 0 ? !site_expects(site, keyword_kind(keyword))
                      : !site_expects(site, TOKEN_EOF)))
        continue;
      error_hint(error, "a space is missing after the keyword: %s %.*s", leading[i],
                 TEXT_FORMAT(error_excerpt(text_from(word, keyword.length))));
      return true;
    }
  }
  return false;
}

// The word before the fault counts too, as a misspelt keyword is often taken for an alias.
static bool hint_misspelt_keyword(const Site *site, Error *error) {
  static const char *const clauses[] = {"FROM",   "WHERE", "GROUP",   "ORDER",
                                        "HAVING", "LIMIT", "LATERAL", "UNION"};
  NearestName nearest = {.word = site_text(site, -1)};
  if (site_token(site, -1).kind == TOKEN_NAME && nearest.word.length > 3 &&
      site_expects(site, TOKEN_UNION))
    for (size_t i = 0; i < COUNT_OF(clauses); i++)
      nearest_name_offer(&nearest, text_of(clauses[i]));
  if (!nearest.best.bytes && site_token(site, 0).kind == TOKEN_NAME &&
      site_text(site, 0).length > 2) {
    nearest = (NearestName){.word = site_text(site, 0)};
    for (int kind = 0; kind < TOKEN_KIND_LIMIT; kind++)
      if (expected_keyword(site, kind))
        nearest_name_offer(&nearest, text_of(keyword_spelling(kind)));
  }
  if (!nearest.best.bytes) return false;
  error_hint(error, "did you mean %.*s for %.*s?", TEXT_FORMAT(nearest.best),
             TEXT_FORMAT(nearest.word));
  return true;
}

static bool hint_reserved_word(const Site *site, Error *error) {
  for (int place = 0; place >= -1; place--) {
    if (!is_meant_as_name(site, place)) continue;
    Text word = site_text(site, place);
    error_hint(error, "%.*s is a reserved word; as a name it needs backticks: `%.*s`",
               TEXT_FORMAT(word), TEXT_FORMAT(word));
    return true;
  }
  return false;
}

enum { MAX_CHOICES = 12 };

typedef struct Choices {
  const char *items[MAX_CHOICES];
  size_t count;
} Choices;

static void offer(Choices *choices, bool expected, const char *choice) {
  if (expected && choices->count < MAX_CHOICES) choices->items[choices->count++] = choice;
}

// Whether a keyword only carries an expression on, which "an operator" says for all of them.
static bool is_operator_word(int kind) {
  static const int kinds[] = {TOKEN_AND,   TOKEN_OR,   TOKEN_NOT,    TOKEN_DIV,     TOKEN_IS,
                              TOKEN_IN,    TOKEN_LIKE, TOKEN_RLIKE,  TOKEN_BETWEEN, TOKEN_YEAR,
                              TOKEN_MONTH, TOKEN_DAY,  TOKEN_MINUTE, TOKEN_HOUR,    TOKEN_SECOND};
  for (size_t i = 0; i < COUNT_OF(kinds); i++)
    if (kinds[i] == kind) return true;
  return false;
}

static Choices list_choices(const Site *site) {
  Choices choices = {0};
  offer(&choices, site_expects(site, TOKEN_CAST), "an expression");
  offer(&choices, site_expects(site, TOKEN_VARCHAR), "a type, such as STRING, INT or DOUBLE");
  offer(&choices, site_expects(site, TOKEN_TILDE) && !choices.count, "a function's name");
  if (choices.count) return choices;
  bool after_operand = site_expects(site, TOKEN_OR) || site_expects(site, TOKEN_PLUS);
  offer(&choices, after_operand, "an operator");
  offer(&choices, site_expects(site, TOKEN_NAME), "a name");
  offer(&choices, site_expects(site, TOKEN_QUOTED) && !after_operand, "a string in quotes");
  offer(&choices, site_expects(site, TOKEN_NUMBER), "a number");
  offer(&choices, site_expects(site, TOKEN_COMMA), "','");
  offer(&choices, site_expects(site, TOKEN_LEFT_PAREN) && !after_operand, "'('");
  offer(&choices, site_expects(site, TOKEN_RIGHT_PAREN), "')'");
  offer(&choices, site_expects(site, TOKEN_RIGHT_BRACKET), "']'");
  offer(&choices, site_expects(site, TOKEN_COLON), "':'");
  offer(&choices, site_expects(site, TOKEN_EQUAL) && !after_operand, "'='");
  offer(&choices, site_expects(site, TOKEN_LESS) && !after_operand, "'<'");
  offer(&choices, site_expects(site, TOKEN_GREATER) && !after_operand, "'>'");
  offer(&choices, site_expects(site, TOKEN_EOF), "';'");
  for (int kind = 0; kind < TOKEN_KIND_LIMIT; kind++) {
    const char *keyword = expected_keyword(site, kind);
    offer(&choices, keyword && !(after_operand && is_operator_word(kind)), keyword);
  }
  return choices;
}

static void hint_expected(const Site *site, Arena *arena, Error *error) {
  if (site_token(site, -1).kind == TOKEN_EOF) {
    error_hint(error, "a statement starts with a word such as SELECT, SHOW, DESCRIBE or CREATE");
    return;
  }
  Choices choices = list_choices(site);
  Buffer *list = buffer_new(arena);
  for (size_t i = 0; i < choices.count; i++) {
    if (i) buffer_add_string(list, i + 1 == choices.count ? " or " : ", ");
    buffer_add_string(list, choices.items[i]);
  }
  error_hint(error, "expected %s", buffer_string(list));
}

void diagnose(const Builder *builder) {
  Error *error = builder->error;
  Site site = find_site(builder);
  error_clear(error);
  const char *feature = site_missing_feature(&site);
  if (feature) {
    error_set(error, ERROR_UNSUPPORTED, builder->current.span, "Hive has %s, but hivesh does not",
              feature);
    return;
  }
  set_first_line(&site, error);
  if (hint_joined_words(&site, error)) return;
  const char *advice = advice_on_phrase(&site);
  if (!advice && builder->current.kind == TOKEN_INVALID)
    advice = advice_on_character(first_character(site_text(&site, 0)));
  if (!advice) advice = advice_on_context(&site);
  if (advice)
    error_hint(error, "%s", advice);
  else if (!hint_reserved_word(&site, error) && !hint_misspelt_keyword(&site, error))
    hint_expected(&site, builder->arena, error);
}
