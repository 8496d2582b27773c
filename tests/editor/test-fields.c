/* The form behind the Properties panel. */
#include "document/fields.h"
#include "documents.h"
#include "support/saving.h"
#include "support/support.h"

#include <chamfer/tmx/edit.h>

static const char map_text[] =
    "<map orientation='orthogonal' width='4' height='4' tilewidth='8' tileheight='8'>"
    "<properties><property name='music' type='file' value='sound/a.ogg'/>"
    "<property name='stats' type='class' propertytype='Stats'><properties>"
    "<property name='hp' type='int' value='3'/></properties></property>"
    "<property name='loot' type='list'><item value='key'/>"
    "<item type='int' value='4'/></property></properties>"
    "<objectgroup name='Things'>"
    "<object id='1' type='Player' x='1.50' y='2' width='6' height='6'><properties>"
    "<property name='speed' value='fast'/>"
    "<property name='says' type='list'><item type='class' propertytype='Line'><properties>"
    "<property name='words' value='Hi'/></properties></item></property></properties></object>"
    "<object id='2' type='event' x='9' y='2' width='6' height='6'/>"
    "<object id='3' name='beat' x='0' y='0'><polyline points='0,0 8,8'/></object>"
    "</objectgroup></map>";

/* A subject with its fields, as a panel holds them. */
typedef struct {
    EdDocument *document;
    EdSubject *subject;
    GPtrArray *fields;
} Form;

static void form_clear(Form *form)
{
    g_clear_pointer(&form->fields, g_ptr_array_unref);
    ed_subject_free(form->subject);
    g_object_unref(form->document);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Form, form_clear)

/* Of the objects with the ids `first` to `last`, or with 0 of the map. */
static Form form_of(const char *path, uint32_t first, uint32_t last)
{
    EdDocument *document = document_of(map_text, path);
    const chf_object *objects[3];
    for (uint32_t id = first; first > 0 && id <= last; id++)
        objects[id - first] = chf_map_find_object(ed_document_get_map(document), id);
    ed_document_select_objects(document, objects, first > 0 ? last - first + 1 : 0);
    const EdSubjectKind kind = first > 0 ? ED_SUBJECT_OBJECTS : ED_SUBJECT_MAP;
    return (Form){document, ed_subject_new(document, kind, (chf_tile_ref){0}), NULL};
}

static const EdField *field(Form *form, const char *label)
{
    g_clear_pointer(&form->fields, g_ptr_array_unref);
    form->fields = ed_subject_list_fields(form->subject);
    for (guint i = 0; i < form->fields->len; i++) {
        if (g_str_equal(((const EdField *)form->fields->pdata[i])->label, label))
            return form->fields->pdata[i];
    }
    g_error("no field %s", label);
}

static gboolean set(Form *form, const char *label, const char *text)
{
    return ed_subject_set(form->subject, field(form, label), text, NULL);
}

static void assert_writes(const Form *form, const char *part)
{
    g_autofree char *text = text_of(form->document);
    g_strdelimit(text, "'", '"');
    if (strstr(text, part) == NULL)
        g_error("no %s in %s", part, text);
}

static void test_wrong_value_is_named_and_kept(void)
{
    g_auto(Form) form = form_of(NULL, 1, 1);
    g_assert_cmpstr(field(&form, "speed")->value, ==, "fast");
    g_assert_cmpstr(field(&form, "speed")->problem, ==,
                    "speed must be a number from 0.05 to 1000, not “fast”");
    g_assert_false(set(&form, "speed", "5000"));
    g_assert_false(set(&form, "X", "left"));
    g_assert_false(set(&form, "Name", "bell\a"));
    g_assert_false(ed_document_is_modified(form.document));
    g_assert_true(set(&form, "Y", "4"));
    assert_writes(&form, "x=\"1.50\" y=\"4\"");
    assert_writes(&form, "value=\"fast\"");
}

static void test_class_defaults(void)
{
    g_auto(Form) form = form_of(NULL, 1, 1);
    g_assert_cmpstr(field(&form, "jump")->value, ==, "6");
    g_assert_false(field(&form, "jump")->own);
    g_assert_true(set(&form, "jump", "7.5"));
    assert_writes(&form, "name=\"jump\" type=\"float\" value=\"7.5\"");
    ed_subject_remove_property(form.subject, field(&form, "jump"));
    g_assert_cmpstr(field(&form, "jump")->value, ==, "6");
    g_assert_true(set(&form, "Class", "block"));
    g_assert_cmpstr(field(&form, "period")->value, ==, "300");
    g_assert_cmpint(field(&form, "speed")->kind, ==, ED_FIELD_CUSTOM);
}

static void test_numbers_as_typed(void)
{
    g_auto(Form) form = form_of(NULL, 1, 1);
    const char *const spellings[] = {"2.5", " 2.50 ", "2,5", "25E-1", "+2.5"};
    for (size_t i = 0; i < G_N_ELEMENTS(spellings); i++) {
        g_assert_true(set(&form, "X", "0") && set(&form, "X", spellings[i]));
        g_assert_cmpstr(field(&form, "X")->value, ==, "2.5");
    }
    const char *const unreadable[] = {"2,500", "", "nan", "1e99", "2 5"};
    for (size_t i = 0; i < G_N_ELEMENTS(unreadable); i++)
        g_assert_false(set(&form, "X", unreadable[i]));
}

static void test_route_offers_polylines(void)
{
    g_auto(Form) form = form_of(NULL, 2, 2);
    g_assert_cmpstrv(field(&form, "route")->choices, ((const char *[]){"0", "3", NULL}));
    g_assert_false(set(&form, "route", "1"));
    g_assert_true(set(&form, "route", "3"));
    assert_writes(&form, "name=\"route\" type=\"object\" value=\"3\"");
}

static void test_several_objects(void)
{
    g_auto(Form) form = form_of(NULL, 1, 3);
    g_assert_true(field(&form, "X")->mixed);
    g_assert_true(set(&form, "Width", "12") && set(&form, "jump", "9"));
    const chf_map *map = ed_document_get_map(form.document);
    g_assert_cmpfloat(chf_map_find_object(map, 2)->width, ==, 12);
    g_assert_cmpfloat(chf_map_find_object(map, 3)->width, ==, 0);
    g_assert_null(chf_node_child(chf_map_find_object(map, 2)->node, "properties"));
    ed_document_undo(form.document);
    ed_document_undo(form.document);
    g_assert_false(ed_document_is_modified(form.document));
}

static void test_removed_object_is_left_alone(void)
{
    g_auto(Form) form = form_of(NULL, 2, 2);
    const EdField *x = field(&form, "X");
    chf_map *map = ed_document_get_map(form.document);
    ed_document_begin(form.document, "Delete");
    chf_map_remove_object(map, chf_map_find_object(map, 2));
    ed_document_commit(form.document);
    g_assert_true(ed_subject_set(form.subject, x, "3", NULL));
    g_assert_cmpstr(ed_document_get_undo_label(form.document), ==, "Delete");
}

static void test_list_items(void)
{
    g_auto(Form) form = form_of(NULL, 0, 0);
    g_autofree char *before = text_of(form.document);
    g_assert_false(set(&form, "2", "many"));
    g_assert_true(set(&form, "2", "7") && set(&form, "1", "a <b>\nc"));
    ed_subject_add_item(form.subject, field(&form, "loot"));
    g_assert_cmpstr(field(&form, "loot")->value, ==, "3 items");
    assert_writes(&form, "<item>a &lt;b&gt;\nc</item>");
    assert_writes(&form, "<item type=\"int\" value=\"0\"/>");
    ed_subject_remove_property(form.subject, field(&form, "1"));
    g_assert_cmpstr(field(&form, "1")->value, ==, "7");
    for (int step = 0; step < 4; step++)
        ed_document_undo(form.document);
    g_autofree char *after = text_of(form.document);
    g_assert_cmpstr(after, ==, before);
}

static void test_list_of_one_object_among_several(void)
{
    g_auto(Form) form = form_of(NULL, 1, 2);
    g_assert_true(set(&form, "words", "Bye"));
    ed_subject_add_item(form.subject, field(&form, "says"));
    assert_writes(&form, "name=\"words\" value=\"Bye\"");
    assert_writes(&form, "<item type=\"class\" propertytype=\"Line\"/>");
    const chf_object *other = chf_map_find_object(ed_document_get_map(form.document), 2);
    g_assert_null(chf_node_child(other->node, "properties"));
}

static void test_custom_properties(void)
{
    g_auto(Form) form = form_of(NULL, 0, 0);
    g_assert_false(set(&form, "hp", "2.5"));
    g_assert_true(set(&form, "hp", "4"));
    g_assert_true(ed_subject_rename_property(form.subject, field(&form, "hp"), "life", NULL));
    assert_writes(&form,
                  "<property name=\"life\" type=\"int\" value=\"4\"/></properties></property>");

    g_assert_false(ed_subject_add_property(form.subject, "music", CHF_PROPERTY_INT, NULL));
    g_assert_false(ed_subject_add_property(form.subject, "", CHF_PROPERTY_INT, NULL));
    g_assert_true(ed_subject_add_property(form.subject, "fog", CHF_PROPERTY_COLOR, NULL));
    g_assert_true(set(&form, "fog", "AABBCC"));
    assert_writes(&form, "type=\"color\" value=\"#ffaabbcc\"");

    g_assert_true(ed_subject_add_property(form.subject, "<a>", CHF_PROPERTY_STRING, NULL));
    g_assert_true(set(&form, "<a>", " \"1\" & ]]>\n2 "));
    g_autofree char *text = text_of(form.document);
    g_autoptr(EdDocument) reopened = document_of(text, NULL);
    const chf_properties properties = chf_properties_of(ed_document_get_map(reopened)->node);
    g_assert_cmpstr(chf_properties_string(properties, "<a>", NULL), ==, " \"1\" & ]]>\n2 ");
}

static void test_files_follow_the_map(void)
{
    g_autoptr(Scratch) scratch = scratch_new();
    g_autofree char *first = scratch_path(scratch, "map.tmx");
    g_autofree char *second = scratch_write(scratch, "levels/map.tmx", "");
    g_auto(Form) form = form_of(first, 0, 0);
    g_assert_true(save_and_wait(form.document, second, ED_SAVE_CAREFULLY, NULL));
    g_assert_cmpstr(field(&form, "music")->value, ==, "../sound/a.ogg");
    g_assert_true(set(&form, "music", "b.ogg"));
    assert_writes(&form, "value=\"b.ogg\"");
}

static void test_tile(void)
{
    EdDocument *document = new_level();
    const chf_tile_ref tile = chf_map_tile(ed_document_get_map(document), CHF_SOLID);
    g_auto(Form) form = {document, ed_subject_new(document, ED_SUBJECT_TILE, tile), NULL};
    paint_cell(document, 0, 0, CHF_SOLID);
    g_assert_true(set(&form, "cell", "2") && set(&form, "Probability", "0.25"));
    g_assert_cmpint(cell_at(document, 0, 0), ==, CHF_TOP_RIGHT);
    assert_writes(&form, "probability=\"0.25\"");
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/fields/wrong-value-is-named-and-kept", test_wrong_value_is_named_and_kept);
    g_test_add_func("/fields/class-defaults", test_class_defaults);
    g_test_add_func("/fields/numbers-as-typed", test_numbers_as_typed);
    g_test_add_func("/fields/route-offers-polylines", test_route_offers_polylines);
    g_test_add_func("/fields/several-objects", test_several_objects);
    g_test_add_func("/fields/removed-object-is-left-alone", test_removed_object_is_left_alone);
    g_test_add_func("/fields/custom-properties", test_custom_properties);
    g_test_add_func("/fields/files-follow-the-map", test_files_follow_the_map);
    g_test_add_func("/fields/tile", test_tile);
    g_test_add_func("/fields/list-items", test_list_items);
    g_test_add_func("/fields/list-among-several", test_list_of_one_object_among_several);
    return g_test_run();
}
