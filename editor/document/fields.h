/* The map, a layer, a tile or some objects as a form: a list of fields to read and set as text. */
#pragma once

#include "document/document.h"

G_BEGIN_DECLS

typedef enum {
    ED_SUBJECT_MAP,
    ED_SUBJECT_LAYER,
    ED_SUBJECT_TILE,
    ED_SUBJECT_OBJECTS,
} EdSubjectKind;

/* What a form is about. It may be kept through edits, but not past ED_CHANGED_MAP. */
typedef struct EdSubject EdSubject;

/* The map, the current layer, `tile` or the selected objects. NULL if there is no such thing. */
EdSubject *ed_subject_new(EdDocument *document, EdSubjectKind kind, chf_tile_ref tile);
void ed_subject_free(EdSubject *subject);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(EdSubject, ed_subject_free)

gboolean ed_subject_equal(const EdSubject *a, const EdSubject *b);
char *ed_subject_describe(const EdSubject *subject);

typedef enum {
    ED_FIELD_ATTRIBUTE, /* one that TMX defines */
    ED_FIELD_CLASS,     /* a property that the object's class reads */
    ED_FIELD_CUSTOM,
    ED_FIELD_ITEM, /* of a list; its name is its place there, from "1" */
} EdFieldKind;

typedef struct {
    EdFieldKind kind;
    GStrv path; /* its name, after those of the classes and lists that it is in */
    char *label;
    char *hint; /* or NULL */
    chf_property_type type;
    GStrv choices, choice_labels; /* the values to pick from, or NULL */
    gboolean read_only;

    char *value;    /* as written, be it wrong; failing that, inherited or the default */
    gboolean own;   /* a property that is written on the subject itself */
    gboolean mixed; /* the objects differ, and `value` is the first one's */
    char *problem;  /* what is wrong with `value`, or NULL */
} EdField;

/* A new array of EdField *. */
GPtrArray *ed_subject_list_fields(const EdSubject *subject);

/* Each of these is one undo step, for all of the subject that is still in the map. A wrong value
 * or name is refused with its cause, and changes nothing. */
gboolean ed_subject_set(const EdSubject *subject, const EdField *field, const char *text,
                        GError **error);
gboolean ed_subject_add_property(const EdSubject *subject, const char *name, chf_property_type type,
                                 GError **error);
gboolean ed_subject_rename_property(const EdSubject *subject, const EdField *field,
                                    const char *name, GError **error);
void ed_subject_remove_property(const EdSubject *subject, const EdField *field);

/* Adds an item of the same type as the last to a list, or a string to an empty one. */
void ed_subject_add_item(const EdSubject *subject, const EdField *list);

G_END_DECLS
