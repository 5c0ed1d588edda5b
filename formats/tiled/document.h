// Tiled's files as trees. XML is put in the shape of Tiled's JSON, so all else is written for that alone.
#pragma once

#include "lib/image.h"

#include <jansson.h>

#define BLANKS " \t\r\n"

enum {
    MAX_DOCUMENT_BYTES = 16 << 20,
    MAX_DOCUMENT_NODES = 1 << 20,
    MAX_COORDINATE = 1 << 24 // pixels either side of 0
};

// Whether the file begins as XML or a JSON object does.
bool is_document(GBytes *file);

// `type` is "map", "tileset" or "template".
json_t *document_parse(GBytes *file, const char *type, GError **error);

json_t *xml_to_tree(const char *text, GError **error);

// From XML, every value is a string. This takes both.
bool value_to_number(const json_t *value, double *number);
bool text_to_number(const char *text, double *number);

// These give `otherwise` for a field that is missing or bad. A bad one also sets the error unless it is set
// already, so several can be read and `*error` tested once. Within the reader, `error` is never NULL.
double field_number(const json_t *node, const char *key, double otherwise, double least, double most,
                    GError **error);
int field_int(const json_t *node, const char *key, int otherwise, int least, int most, GError **error);
double field_coordinate(const json_t *node, const char *key, GError **error);
uint32_t field_gid(const json_t *node, GError **error);
bool field_flag(const json_t *node, const char *key, bool otherwise, GError **error);
Colour field_colour(const json_t *node, const char *key, Colour otherwise, GError **error);
int field_choice(const json_t *node, const char *key, const char *choices, GError **error); // "default|b|c"
const char *field_text(const json_t *node, const char *key, GError **error);                // or ""
json_t *field_list(const json_t *node, const char *key, GError **error); // of objects, or NULL

// Of an object or a tile. The key is "class" in Tiled 1.9, and "type" before and after.
const char *field_class(const json_t *node, GError **error);

bool number_is_gid(double number);
