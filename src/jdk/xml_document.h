// XML documents as Java's parser builds them for Hive, from libxml2.
//
// Prefixes mean nothing there: <n:b> is found as b, whether n is declared or not. Nothing outside
// the text is ever read: an external entity is empty, and an external DTD is skipped.
#pragma once

#include <libxml/parser.h>

#include "base/buffer.h"

// Each thread calls this before it uses libxml2.
void xml_start(void);

// For one thread. Start from `{0}`.
typedef struct XmlReader {
  xmlParserCtxt *parser;
  xmlDoc *document;
  long elements; // how many it has
  Arena memory;  // what the document's nodes point to, beyond libxml2's own
  Buffer joined;
  char problem[200];
} XmlReader;

// NULL, with `problem` set, if the text is not well-formed. Valid until the next call.
xmlDoc *xml_read(XmlReader *reader, Text text);
void xml_reader_free(XmlReader *reader);

// The name of an element or an attribute with its prefix, or NULL if it has no prefix.
const char *xml_prefixed_name(const xmlNode *node);

// Text and CDATA sections that touch are one text node. This is the first of its pieces.
Text xml_first_piece(const xmlNode *text);
