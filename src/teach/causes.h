// Looks at a traced row for NULLs and traps. A NULL's reason says which rule gave it; the
// diagnoses here look at the arguments to say what probably went wrong, and how to put it right.
#pragma once

#include "teach/finding.h"

// Adds the findings of a row that has just been traced, innermost first.
void causes_find(Inquiry *inquiry, Step *const *roots, size_t count);

// Each of these sharpens the finding of a NULL, if it knows the reason.
void causes_of_url(Inquiry *inquiry, Finding *finding);
void causes_of_key(Inquiry *inquiry, Finding *finding);
void causes_of_coding(Inquiry *inquiry, Finding *finding);

// Each of these adds a finding for any trap that a step has fallen into. `user` is the call that
// takes its value, or NULL.
void traps_of_key(Inquiry *inquiry, Step *step);
void traps_of_coding(Inquiry *inquiry, Step *step, const Step *user);
void traps_of_regex(Inquiry *inquiry, Step *step);

// Whether a call reads this argument as a regular expression.
bool takes_regex(const Step *call, size_t index);

// What a call of parse_url, or one column of parse_url_tuple, asks for.
typedef struct UrlRequest {
  Step *call;
  bool is_tuple;
  Text url;
  size_t part_argument;
  Text part; // QUERY where a tuple has QUERY:key
  size_t key_argument;
  Text key; // NULL bytes if there is none
} UrlRequest;

// False for any other step.
bool url_request_read(Step *step, UrlRequest *request);

// What stands before and after a text to decode it.
#define DECODE_BEFORE "reflect('java.net.URLDecoder', 'decode', "
#define DECODE_AFTER ")"
