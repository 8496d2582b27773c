#include "export/tree.h"

#include <math.h>
#include <string.h>

/* A piece of a split list ends with the item that takes it past this many values. */
#define VALUES_IN_PIECE 8000

#define PIECE_START "function() return {"
#define PIECE_END "} end"

typedef struct {
    EdTreeForm form;
    bool in_pieces;
    bool has_items;
    size_t values_before; /* its current piece */
} Open;

static bool needs_escape(EdSyntax syntax, unsigned char c)
{
    /* In C, two question marks may start a trigraph, and compilers differ on all but ASCII. */
    return c < ' ' || c == '"' || c == '\\' || (syntax == ED_SYNTAX_C && (c == '?' || c > '~'));
}

static void write_escape(chf_output *output, EdSyntax syntax, unsigned char c)
{
    static const char named[] = "\"\\\n\r\t?", names[] = "\"\\nrt?";
    static const char *const numbered[] = {
        [ED_SYNTAX_JSON] = "\\u%04x", [ED_SYNTAX_LUA] = "\\%03u", [ED_SYNTAX_C] = "\\%03o"};
    const char *found = strchr(named, c);
    if (found)
        chf_output_printf(output, "\\%c", names[found - named]);
    else
        chf_output_printf(output, numbered[syntax], c);
}

void ed_write_string(chf_output *output, EdSyntax syntax, const char *text)
{
    g_autofree char *mended = g_utf8_validate(text, -1, NULL) ? NULL : g_utf8_make_valid(text, -1);
    if (mended)
        text = mended;

    chf_output_write(output, "\"", 1);
    while (*text) {
        size_t plain = 0;
        while (!needs_escape(syntax, (unsigned char)text[plain]))
            plain++;
        chf_output_write(output, text, plain);
        text += plain;
        if (*text)
            write_escape(output, syntax, (unsigned char)*text++);
    }
    chf_output_write(output, "\"", 1);
}

void ed_write_number(chf_output *output, double value)
{
    if (fabs(value) > UINT32_MAX || value != trunc(value)) {
        chf_output_number(output, value);
        return;
    }
    const uint32_t size = (uint32_t)fabs(value);
    if (value < 0)
        chf_output_write(output, "-", 1);
    chf_output_numbers(output, &size, 1, "");
}

static Open *innermost(const EdTree *tree)
{
    return &g_array_index(tree->open, Open, tree->open->len - 1);
}

static void break_line(const EdTree *tree, size_t depth)
{
    static const char indent[] = "\n                                ";
    chf_output_write(tree->output, indent, MIN(1 + 2 * depth, sizeof indent - 1));
}

static bool is_lua_name(const char *key)
{
    static const char *const keywords[] = {"and",   "break", "do",       "else", "elseif", "end",
                                           "false", "for",   "function", "goto", "if",     "in",
                                           "local", "nil",   "not",      "or",   "repeat", "return",
                                           "then",  "true",  "until",    "while"};
    const char *end = key;
    while (g_ascii_islower(*end))
        end++;
    for (size_t i = 0; end - key > 1 && i < G_N_ELEMENTS(keywords); i++)
        if (keywords[i][0] == key[0] && g_str_equal(keywords[i], key))
            return false;
    return end > key && !*end;
}

static void write_key(const EdTree *tree, const char *key)
{
    if (tree->syntax == ED_SYNTAX_JSON) {
        ed_write_string(tree->output, tree->syntax, key);
        chf_output_text(tree->output, ": ");
    } else if (is_lua_name(key)) {
        chf_output_text(tree->output, key);
        chf_output_text(tree->output, " = ");
    } else {
        chf_output_text(tree->output, "[");
        ed_write_string(tree->output, tree->syntax, key);
        chf_output_text(tree->output, "] = ");
    }
}

static void start_value(EdTree *tree, const char *key)
{
    Open *open = innermost(tree);
    if (open->in_pieces && tree->values - open->values_before > VALUES_IN_PIECE) {
        chf_output_text(tree->output, PIECE_END ", " PIECE_START);
        open->values_before = tree->values;
    } else if (open->has_items) {
        chf_output_text(tree->output, open->form & ED_TREE_ONE_LINE ? ", " : ",");
    }
    if (!(open->form & ED_TREE_ONE_LINE))
        break_line(tree, tree->open->len);
    if (!(open->form & ED_TREE_LIST))
        write_key(tree, key);
    open->has_items = true;
    tree->values++;
}

static const char *brackets(const EdTree *tree, const Open *open, bool closing)
{
    if (open->in_pieces)
        return closing ? PIECE_END "}" : "join{" PIECE_START;
    if (tree->syntax == ED_SYNTAX_JSON && open->form & ED_TREE_LIST)
        return closing ? "]" : "[";
    return closing ? "}" : "{";
}

EdTree ed_tree_start(chf_output *output, EdSyntax syntax, bool split)
{
    const EdTree tree = {output, syntax, split, 0, g_array_new(FALSE, TRUE, sizeof(Open))};
    g_array_set_size(tree.open, 1);
    if (split)
        chf_output_text(output, "-- Long lists are in pieces, as LuaJIT limits a function's size.\n"
                                "local function join(pieces)\n"
                                "  local list = {}\n"
                                "  for _, piece in ipairs(pieces) do\n"
                                "    for _, item in ipairs(piece()) do list[#list + 1] = item end\n"
                                "  end\n"
                                "  return list\n"
                                "end\n\n");
    chf_output_text(output, syntax == ED_SYNTAX_LUA ? "return {" : "{");
    return tree;
}

void ed_tree_finish(EdTree *tree)
{
    ed_tree_end(tree);
    chf_output_text(tree->output, "\n");
    g_array_unref(tree->open);
}

void ed_tree_begin(EdTree *tree, const char *key, EdTreeForm form)
{
    start_value(tree, key);
    const Open open = {
        .form = form | (innermost(tree)->form & ED_TREE_ONE_LINE),
        .in_pieces = tree->split && (form & ED_TREE_LONG_LIST) == ED_TREE_LONG_LIST,
        .values_before = tree->values,
    };
    g_array_append_val(tree->open, open);
    chf_output_text(tree->output, brackets(tree, &open, false));
}

void ed_tree_end(EdTree *tree)
{
    const Open open = *innermost(tree);
    g_array_set_size(tree->open, tree->open->len - 1);
    if (open.has_items && !(open.form & ED_TREE_ONE_LINE))
        break_line(tree, tree->open->len);
    chf_output_text(tree->output, brackets(tree, &open, true));
}

void ed_tree_string(EdTree *tree, const char *key, const char *value)
{
    start_value(tree, key);
    ed_write_string(tree->output, tree->syntax, value);
}

void ed_tree_number(EdTree *tree, const char *key, double value)
{
    start_value(tree, key);
    ed_write_number(tree->output, value);
}

void ed_tree_bool(EdTree *tree, const char *key, bool value)
{
    start_value(tree, key);
    chf_output_text(tree->output, value ? "true" : "false");
}

void ed_tree_row(EdTree *tree, const uint32_t *values, size_t count)
{
    if (count == 0)
        return;
    start_value(tree, "");
    chf_output_numbers(tree->output, values, count, ",");
}
