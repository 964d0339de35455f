#include "jdk/xml_document.h"

#include <libxml/SAX2.h>
#include <libxml/xpath.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>

// The parser remembers every name that it has met, so it is replaced now and then.
enum { MAX_REMEMBERED_NAMES = 10000 };

enum {
  PARSE_OPTIONS = XML_PARSE_NOENT | XML_PARSE_DTDATTR | XML_PARSE_NONET | XML_PARSE_IGNORE_ENC |
                  XML_PARSE_COMPACT
};

// Parsing

static void note_problem(XmlReader *reader, int line, Text message) {
  if (reader->problem[0]) return;
  (void)snprintf(reader->problem, sizeof reader->problem, "on line %d, %.*s", line,
                 TEXT_FORMAT(message));
}

static void note_error(void *parser, xmlError *error) {
  // An entity from a DTD that we skip would otherwise vanish from the text without a word.
  bool counts = error->level == XML_ERR_FATAL || error->code == XML_WAR_UNDECLARED_ENTITY ||
                error->code == XML_ERR_NO_MEMORY;
  if (!counts) return;
  Text rest = text_of(error->message ? error->message : "an unknown error");
  Text message;
  text_next_piece(&rest, '\n', &message);
  if (error->code == XML_ERR_ENTITY_LOOP) message = TEXT("entities expand too far, or in a loop");
  if (text_starts_with(message, TEXT("Excessive depth")))
    message = TEXT("elements are nested beyond hivesh's limit of 256");
  note_problem(((xmlParserCtxt *)parser)->_private, error->line, message);
}

static void declare_entity(void *parser, const xmlChar *name, int type, const xmlChar *public_id,
                           const xmlChar *system_id, xmlChar *content) {
  xmlChar nothing[] = "";
  if (type == XML_EXTERNAL_GENERAL_PARSED_ENTITY)
    xmlSAX2EntityDecl(parser, name, XML_INTERNAL_GENERAL_ENTITY, NULL, NULL, nothing);
  else if (type == XML_EXTERNAL_PARAMETER_ENTITY)
    xmlSAX2EntityDecl(parser, name, XML_INTERNAL_PARAMETER_ENTITY, NULL, NULL, nothing);
  else
    xmlSAX2EntityDecl(parser, name, type, public_id, system_id, content);
}

// libxml2's own handler would join two sections that touch.
static void add_section(void *parser, const xmlChar *bytes, int length) {
  xmlParserCtxt *context = parser;
  xmlNode *section = xmlNewCDataBlock(context->myDoc, bytes, length);
  if (!xmlAddChild(context->node, section)) xmlFreeNode(section);
}

// libxml2 prints whatever error has no other handler, and each thread has its own handlers.
static void ignore_message(void *context, const char *format, ...) {
}

void xml_start(void) {
  static pthread_once_t once = PTHREAD_ONCE_INIT;
  pthread_once(&once, xmlInitParser);
  xmlSetGenericErrorFunc(NULL, ignore_message);
}

static void start_parser(XmlReader *reader) {
  xmlFreeParserCtxt(reader->parser);
  reader->parser = xmlNewParserCtxt();
  if (!reader->parser) return;
  reader->parser->_private = reader;
  xmlSAXHandler *handler = reader->parser->sax;
  handler->serror = (xmlStructuredErrorFunc)note_error;
  handler->entityDecl = declare_entity;
  handler->cdataBlock = add_section;
  handler->externalSubset = NULL;
  handler->resolveEntity = NULL;
}

// Bringing the tree into Java's shape. A node's `_private` holds its prefixed name, or for a text
// the first piece.

const char *xml_prefixed_name(const xmlNode *node) {
  bool named = node->type == XML_ELEMENT_NODE || node->type == XML_ATTRIBUTE_NODE;
  return named ? node->_private : NULL;
}

Text xml_first_piece(const xmlNode *text) {
  const char *piece = text->_private ? text->_private : (const char *)text->content;
  return text_of(piece ? piece : "");
}

static void drop_prefix(XmlReader *reader, xmlNode *node) {
  const char *name = (const char *)node->name;
  const char *colon = node->ns ? NULL : strchr(name, ':');
  if (node->ns && node->ns->prefix) {
    node->_private = (void *)text_format(&reader->memory, "%s:%s", node->ns->prefix, name).bytes;
  } else if (colon) {
    const char *whole = text_copy(&reader->memory, text_of(name)).bytes;
    node->_private = (void *)whole;
    xmlNodeSetName(node, (const xmlChar *)whole + (colon - name) + 1);
  }
  node->ns = NULL;
}

static const char *written_name(const xmlAttr *attribute) {
  return attribute->_private ? attribute->_private : (const char *)attribute->name;
}

static int compare_attributes(const void *a, const void *b) {
  return strcmp(written_name(*(xmlAttr *const *)a), written_name(*(xmlAttr *const *)b));
}

// Java keeps attributes in the order of their names.
static void reshape_attributes(XmlReader *reader, xmlNode *element) {
  size_t count = 0;
  for (xmlAttr *attribute = element->properties; attribute; attribute = attribute->next, count++)
    drop_prefix(reader, (xmlNode *)attribute);
  if (count < 2) return;
  xmlAttr **sorted = ARENA_ARRAY(&reader->memory, xmlAttr *, count);
  sorted[0] = element->properties;
  for (size_t i = 1; i < count; i++) sorted[i] = sorted[i - 1]->next;
  qsort((void *)sorted, count, sizeof(xmlAttr *), compare_attributes);
  element->properties = sorted[0];
  for (size_t i = 0; i < count; i++) {
    sorted[i]->prev = i ? sorted[i - 1] : NULL;
    sorted[i]->next = i + 1 < count ? sorted[i + 1] : NULL;
  }
}

static bool is_text(const xmlNode *node) {
  return node && (node->type == XML_TEXT_NODE || node->type == XML_CDATA_SECTION_NODE);
}

static void join_texts(XmlReader *reader, xmlNode *first) {
  Text piece = text_copy(&reader->memory, xml_first_piece(first));
  reader->joined.length = 0;
  buffer_add(&reader->joined, piece);
  while (is_text(first->next)) {
    xmlNode *next = first->next;
    buffer_add(&reader->joined, xml_first_piece(next));
    xmlUnlinkNode(next);
    xmlFreeNode(next);
  }
  xmlNodeSetContent(first, (const xmlChar *)buffer_string(&reader->joined));
  first->_private = (void *)piece.bytes;
}

static void reshape(XmlReader *reader, xmlNode *root) {
  for (xmlNode *node = root; node;) {
    if (is_text(node) && is_text(node->next)) join_texts(reader, node);
    if (node->type == XML_ELEMENT_NODE) {
      drop_prefix(reader, node);
      reshape_attributes(reader, node);
      if (node->children) {
        node = node->children;
        continue;
      }
    }
    while (node != root && !node->next) node = node->parent;
    node = node == root ? NULL : node->next;
  }
}

xmlDoc *xml_read(XmlReader *reader, Text text) {
  xmlFreeDoc(reader->document);
  reader->document = NULL;
  arena_reset(&reader->memory);
  reader->problem[0] = '\0';
  if (!reader->parser || xmlDictSize(reader->parser->dict) > MAX_REMEMBERED_NAMES)
    start_parser(reader);
  // The text is already characters, so libxml2 must find nothing to guess an encoding from.
  if (text_starts_with(text, TEXT("\xEF\xBB\xBF")))
    note_problem(reader, 1, TEXT("a byte order mark stands before the first <"));
  if (text_find_byte(text, 0, '\0') != TEXT_NOWHERE)
    note_problem(reader, 1, TEXT("or later, there is a zero byte"));
  // From a string with a zero at its end, libxml2 does not keep asking for more input.
  if (!reader->problem[0] && reader->parser)
    reader->document =
        xmlCtxtReadDoc(reader->parser, (const xmlChar *)text_copy(&reader->memory, text).bytes,
                       NULL, NULL, PARSE_OPTIONS);
  if (!reader->document) note_problem(reader, 1, TEXT("the text cannot be read"));
  if (reader->problem[0]) return NULL;
  reshape(reader, xmlDocGetRootElement(reader->document));
  reader->elements = xmlXPathOrderDocElems(reader->document);
  return reader->document;
}

void xml_reader_free(XmlReader *reader) {
  xmlFreeDoc(reader->document);
  xmlFreeParserCtxt(reader->parser);
  arena_free(&reader->memory);
  buffer_free(&reader->joined);
}
