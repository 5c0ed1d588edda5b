// Turns TMX, TSX and TX into the tree that Tiled's JSON would give.
#include "formats/tiled/document.h"

#include <libxml/xmlreader.h>
#include <string.h>

enum {
    MAX_DEPTH = 256
};

typedef struct {
    xmlTextReaderPtr reader;
    int nodes;
    GError *error; // the first
} Parser;

// Elements that become entries of a list in their parent.
static const struct {
    const char *element, *list, *type;
} listed[] = {
    {"layer", "layers", "tilelayer"},
    {"objectgroup", "layers", "objectgroup"},
    {"imagelayer", "layers", "imagelayer"},
    {"group", "layers", "group"},
    {"tileset", "tilesets"},
    {"tile", "tiles"},
    {"object", "objects"},
    {"chunk", "chunks"},
    {"frame", "animation"},
    {"property", "value"},
    {"item", "value"},
};

// Elements whose fields move to their parent.
static const struct {
    const char *element, *from, *to;
} moved[] = {
    {"data", "data", "data"},
    {"data", "chunks", "chunks"},
    {"data", "encoding", "encoding"},
    {"data", "compression", "compression"},
    {"image", "source", "image"},
    {"image", "trans", "transparentcolor"},
    {"image", "data", "imagedata"},
    {"animation", "animation", "animation"},
    {"properties", "value", "properties"},
};

static void append(json_t *node, const char *key, json_t *entry)
{
    if (!json_object_get(node, key))
        json_object_set_new(node, key, json_array());
    json_array_append(json_object_get(node, key), entry);
}

static bool holds_cells(const char *element)
{
    return g_str_equal(element, "data") || g_str_equal(element, "chunk");
}

static bool holds_value(const char *element)
{
    return g_str_equal(element, "property") || g_str_equal(element, "item");
}

static void attach(json_t *parent, const char *parent_name, json_t *child, const char *name)
{
    if (holds_cells(parent_name) && g_str_equal(name, "tile")) {
        json_auto_t *empty = json_integer(0);
        json_t *gid = json_object_get(child, "gid");
        append(parent, "data", gid ? gid : empty);
    } else if (holds_value(parent_name) && g_str_equal(name, "properties")) {
        json_object_set(parent, "value", json_object_get(child, "value"));
    } else if (g_str_equal(parent_name, "template") || g_str_equal(name, "tileoffset")) {
        json_object_set(parent, name, child);
    } else {
        for (size_t at = 0; at < G_N_ELEMENTS(listed); at++) {
            if (!g_str_equal(name, listed[at].element))
                continue;
            if (listed[at].type)
                json_object_set_new(child, "type", json_string(listed[at].type));
            append(parent, listed[at].list, child);
        }
        for (size_t at = 0; at < G_N_ELEMENTS(moved); at++)
            if (g_str_equal(name, moved[at].element))
                json_object_set(parent, moved[at].to, json_object_get(child, moved[at].from));
    }
}

static void note_error(void *context, const char *message, xmlParserSeverities severity,
                       xmlTextReaderLocatorPtr place)
{
    Parser *parser = context;
    if (severity == XML_PARSER_SEVERITY_ERROR && !parser->error)
        (void)fail(&parser->error, "the XML is damaged or cut short at line %d: %.*s",
                   xmlTextReaderLocatorLineNumber(place), (int)strcspn(message, "\n"), message);
}

// Returns the next node's type, or XML_READER_TYPE_NONE at the end or after an error.
static int advance(Parser *parser)
{
    bool moved_on = !parser->error && xmlTextReaderRead(parser->reader) == 1;
    return moved_on ? xmlTextReaderNodeType(parser->reader) : XML_READER_TYPE_NONE;
}

// The string lasts as long as the reader.
static const char *current_name(const Parser *parser)
{
    return (const char *)xmlTextReaderConstName(parser->reader);
}

static const char *current_value(const Parser *parser)
{
    const xmlChar *value = xmlTextReaderConstValue(parser->reader);
    return value ? (const char *)value : "";
}

static json_t *read_element(Parser *parser, const char *name)
{
    json_t *node = json_object();
    bool is_empty = xmlTextReaderIsEmptyElement(parser->reader);
    while (xmlTextReaderMoveToNextAttribute(parser->reader) == 1)
        json_object_set_new(node, current_name(parser), json_string(current_value(parser)));
    if (xmlTextReaderDepth(parser->reader) > MAX_DEPTH && !parser->error)
        (void)fail(&parser->error, "the XML is nested past the depth limit of %d", MAX_DEPTH);
    if (is_empty)
        return node;

    const char *text_key = holds_cells(name) ? "data" : holds_value(name) ? "value" : NULL;
    g_autoptr(GString) text = g_string_new(NULL);
    for (int type; (type = advance(parser)) && type != XML_READER_TYPE_END_ELEMENT;) {
        if (type == XML_READER_TYPE_ELEMENT) {
            const char *child_name = current_name(parser);
            json_auto_t *child = read_element(parser, child_name);
            attach(node, name, child, child_name);
            bool is_cell = holds_cells(name) && g_str_equal(child_name, "tile");
            if (!is_cell && ++parser->nodes > MAX_DOCUMENT_NODES && !parser->error)
                (void)fail(&parser->error, "the file has more than the limit of %d elements",
                           MAX_DOCUMENT_NODES);
        } else if (text_key && (type == XML_READER_TYPE_TEXT || type == XML_READER_TYPE_CDATA)) {
            g_string_append(text, current_value(parser));
        }
    }
    if (text->len && !json_object_get(node, text_key))
        json_object_set_new(node, text_key, json_string(text->str));
    return node;
}

static void *start_libxml(void *unused)
{
    xmlInitParser();
    return NULL;
}

json_t *xml_to_tree(const char *text, GError **error)
{
    if (strstr(text, "<!ENTITY") || strstr(text, "<!ATTLIST"))
        return fail_null(error, "the XML declares entities or attributes, which Tiled never does");
    static GOnce once = G_ONCE_INIT;
    g_once(&once, start_libxml, NULL);
    // No DTD is loaded, and the encoding is fixed, so no entity can get past the test above. That makes it
    // safe to lift libxml2's own limits, which a layer of 10 MB would break.
    int options = XML_PARSE_NONET | XML_PARSE_IGNORE_ENC | XML_PARSE_HUGE;
    Parser parser = {xmlReaderForMemory(text, (int)strlen(text), NULL, "UTF-8", options)};
    if (!parser.reader)
        return fail_null(error, "not enough memory to read the XML");
    xmlTextReaderSetErrorHandler(parser.reader, note_error, &parser);

    json_auto_t *root = NULL;
    for (int type; (type = advance(&parser));) {
        if (type == XML_READER_TYPE_ELEMENT && !root) {
            const char *name = current_name(&parser);
            root = read_element(&parser, name);
            json_object_set_new(root, "type", json_string(name));
        }
    }
    bool ended = root && xmlTextReaderReadState(parser.reader) != XML_TEXTREADER_MODE_ERROR;
    xmlFreeTextReader(parser.reader);
    if (parser.error) {
        g_propagate_error(error, parser.error);
        return NULL;
    }
    return ended ? json_incref(root) : fail_null(error, "the XML is damaged or cut short");
}
