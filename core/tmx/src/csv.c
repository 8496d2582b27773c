/* Reads a grid of cell types as people and spreadsheets save it. */
#include "tree.h"

#include <chamfer/tmx/collision.h>
#include <chamfer/tmx/csv.h>
#include <chamfer/tmx/progress.h>
#include <errno.h>
#include <fcntl.h>
#include <glib/gi18n.h>
#include <sys/stat.h>
#include <unistd.h>

#define CELL_SIZE 32

/* Cells are stored about this many at a time, between checks of memory. */
#define BAND_CELLS (1 << 22)

/* The most bytes of a faulty value that a message repeats. */
#define QUOTED_BYTES 24

typedef struct {
    const char *start, *end;
} span;

typedef struct {
    const char *name;
    GPtrArray *notes;
    int line;
    char separator; /* '\0' until the first row */
    int first_line; /* of the grid */
    guint columns;
    guint indent; /* the empty fields before each row's cells */
    GByteArray *cells;
} reader;

#define REFUSE(self, error, ...)                                                                   \
    chf_tmx_fail(error, CHF_TMX_ERROR_INVALID, (self)->name, (self)->line, __VA_ARGS__)

/* Takes `text`. */
static void note(const reader *self, char *text)
{
    if (self->notes)
        g_ptr_array_add(self->notes, text);
    else
        g_free(text);
}

static bool is_padding(char c)
{
    return c == ' ' || c == '\t' || c == '"' || c == '\'';
}

static span trim(span text)
{
    static const char no_break_space[] = "\xc2\xa0";
    for (bool more = true; more && text.start < text.end;) {
        const bool room = text.end - text.start >= 2;
        if (is_padding(text.start[0]))
            text.start++;
        else if (is_padding(text.end[-1]))
            text.end--;
        else if (room && memcmp(text.start, no_break_space, 2) == 0)
            text.start += 2;
        else if (room && memcmp(text.end - 2, no_break_space, 2) == 0)
            text.end -= 2;
        else
            more = false;
    }
    return text;
}

static const char *find(span text, char c)
{
    const char *found = memchr(text.start, c, (size_t)(text.end - text.start));
    return found ? found : text.end;
}

static char guess_separator(span line)
{
    for (const char *separator = ";,|\t "; *separator; separator++)
        if (find(trim(line), *separator) < trim(line).end)
            return *separator;
    return ',';
}

/* Splits off the next field. `line->start` is NULL after the last. */
static span next_field(span *line, char separator)
{
    const span field = {line->start, find(*line, separator)};
    line->start = field.end < line->end ? field.end + 1 : NULL;
    return trim(field);
}

/* Spreadsheets and scripts may write 5 as 5.0, as 5,00 or as 5.000e+00. */
static bool read_number(span field, double *value)
{
    char text[CHF_NUMBER_SIZE] = {0};
    if (field.end - field.start >= CHF_NUMBER_SIZE)
        return false;
    memcpy(text, field.start, (size_t)(field.end - field.start));
    return chf_number_parse(g_strdelimit(text, ",", '.'), value);
}

static bool read_cell(span field, uint8_t *cell)
{
    double value = *field.start - '0';
    if (field.end - field.start > 1 && !read_number(field, &value))
        return false;
    *cell = (uint8_t)CLAMP(value, CHF_EMPTY, CHF_SOLID);
    return *cell == value;
}

/* A title or a row of headings has words, and no field that is a plain number. */
static bool is_title(span line)
{
    const char separator = guess_separator(line);
    guint words = 0, numbers = 0;
    while (line.start) {
        const span field = next_field(&line, separator);
        bool has_letter = false;
        for (const char *c = field.start; c < field.end; c++)
            has_letter |= g_ascii_isalpha(*c) || (guchar)*c >= 0x80;
        double number;
        has_letter = has_letter && !read_number(field, &number);
        words += has_letter;
        numbers += !has_letter && field.start < field.end;
    }
    /* "Level 2" is a title, and "0 x 0 5" is a row with a slip in it. */
    return separator == ' ' ? words > 0 && words >= numbers : words > 0 && numbers == 0;
}

/* A spreadsheet's failed formula, such as #N/A or #REF!, starts like a comment but is a cell. */
static bool is_comment(span text)
{
    const char *c = text.start + 1;
    while (c < text.end && strchr(G_CSET_A_2_Z G_CSET_DIGITS "/!?#", *c))
        c++;
    return *text.start == '#' && (c - text.start < 3 || c == text.end || !strchr(",;|\t\"", *c));
}

static bool is_blank(span line)
{
    for (const char *c = line.start; c < line.end; c++)
        if (!is_padding(*c) && *c != ',' && *c != ';' && *c != '|')
            return is_comment((span){c, line.end});
    return true;
}

static bool refuse_field(const reader *self, span field, guint column, GError **error)
{
    g_autofree char *shown =
        g_utf8_make_valid(field.start, MIN(field.end - field.start, QUOTED_BYTES));
    return REFUSE(self, error, "\"%s\" in column %u is not a cell type from 0 to 5%s", shown,
                  column, g_str_equal(shown, "-1") ? "; if -1 means an empty cell, write 0" : "");
}

/* The common case, a digit and a separator, as far as it lasts. Returns how many cells. */
static guint read_plain_cells(reader *self, span *line)
{
    const guint before = self->cells->len;
    const char *at = line->start;
    const char separator = self->separator;
    while (line->end - at >= 2 && at[0] >= '0' && at[0] <= '5' && at[1] == separator)
        at += 2;
    const guint count = (guint)(at - line->start) / 2;
    g_byte_array_set_size(self->cells, before + count);
    uint8_t *cells = self->cells->data + before;
    for (size_t i = 0; i < count; i++)
        cells[i] = (uint8_t)(line->start[2 * i] - '0');
    line->start = at;
    return count;
}

static bool check_shape(reader *self, guint indent, guint columns, GError **error)
{
    if (self->line == self->first_line) {
        self->indent = indent;
        self->columns = columns;
    }
    if (indent != self->indent)
        return REFUSE(self, error, "this row starts in column %u, but line %d starts in column %u",
                      indent + 1, self->first_line, self->indent + 1);
    if (columns != self->columns)
        return REFUSE(self, error, "this row has %u cells, but line %d has %u", columns,
                      self->first_line, self->columns);
    const guint longest = CHF_MAP_MAX_PIXELS / CELL_SIZE;
    if (self->cells->len > CHF_MAP_MAX_CELLS || columns > longest ||
        self->cells->len / MAX(columns, 1) > longest)
        return REFUSE(self, error, "a grid may have %u cells a side and %d in all", longest,
                      CHF_MAP_MAX_CELLS);
    return true;
}

static bool read_row(reader *self, span line, GError **error)
{
    guint columns = read_plain_cells(self, &line);
    guint indent = 0, gaps = 0;
    while (line.start) {
        const span field = next_field(&line, self->separator);
        uint8_t cell;
        if (field.start == field.end) {
            if (self->separator != ' ')
                ++*(columns ? &gaps : &indent);
        } else if (gaps) {
            return REFUSE(self, error, "column %u has no value; an empty cell is 0",
                          indent + columns + 1);
        } else if (read_cell(field, &cell)) {
            g_byte_array_append(self->cells, &cell, 1);
            columns++;
        } else {
            return refuse_field(self, field, indent + columns + 1, error);
        }
    }
    return check_shape(self, indent, columns, error);
}

static bool read_line(reader *self, span line, GError **error)
{
    if (is_blank(line))
        return true;
    if (!self->separator) {
        if (is_title(line)) {
            note(self, g_strdup_printf("%s:%d: skipped as a title", self->name, self->line));
            return true;
        }
        self->separator = guess_separator(line);
        self->first_line = self->line;
    }
    return read_row(self, line, error);
}

static bool read_lines(reader *self, span text, GError **error)
{
    const char line_end = find(text, '\n') < text.end ? '\n' : '\r';
    for (const char *first = text.start; text.start < text.end;) {
        span line = {text.start, find(text, line_end)};
        text.start = line.end < text.end ? line.end + 1 : text.end;
        /* DOS ends a file with Ctrl+Z. */
        while (line.start < line.end && (line.end[-1] == '\r' || line.end[-1] == '\x1a'))
            line.end--;
        self->line++;
        if (!read_line(self, line, error) ||
            !chf_progress_report(N_("Reading the file"), text.start - first, text.end - first,
                                 error))
            return false;
    }
    self->line = MAX(self->line, 1);
    return self->cells->len || REFUSE(self, error, "the file holds no grid of numbers");
}

/* LDtk and most scripts write 1 for a wall, and nobody means a level of top-left slopes. */
static void guess_walls(const reader *self)
{
    uint8_t *cells = self->cells->data;
    const guint count = self->cells->len;
    for (guint i = 0; i < count; i++)
        if (cells[i] > 1)
            return;
    if (!memchr(cells, 1, count))
        return;
    for (guint i = 0; i < count; i++)
        cells[i] = (uint8_t)(cells[i] * CHF_SOLID);
    note(self,
         g_strdup_printf("%s: the grid holds only 0 and 1, so 1 is read as solid", self->name));
}

static chf_map *make_map(const reader *self, GError **error)
{
    const chf_area area = {0, 0, (int32_t)self->columns,
                           (int32_t)(self->cells->len / MAX(self->columns, 1))};
    g_autoptr(chf_map) map =
        chf_map_new_level(area.columns, area.rows, CELL_SIZE, CELL_SIZE, error);
    g_autoptr(chf_collision) collision = map ? chf_collision_new(map, NULL, error) : NULL;
    if (!collision) {
        g_prefix_error(error, "%s: ", self->name);
        return NULL;
    }
    const int32_t band_rows =
        MAX(BAND_CELLS / MAX(area.columns, 1) / CHF_CHUNK_SIZE, 1) * CHF_CHUNK_SIZE;
    for (int32_t row = 0; row < area.rows; row += band_rows) {
        const chf_area band = {0, row, area.columns, MIN(band_rows, area.rows - row)};
        if (!chf_tmx_check_memory(self->name, self->first_line + row, error))
            return NULL;
        chf_collision_write(collision, map, band, self->cells->data + (size_t)row * self->columns,
                            self->columns);
        if (!chf_progress_report(N_("Unpacking cells"), row, area.rows, error))
            return NULL;
    }
    return g_steal_pointer(&map);
}

static bool starts_with(span text, const char *mark)
{
    return (size_t)(text.end - text.start) >= strlen(mark) &&
           memcmp(text.start, mark, strlen(mark)) == 0;
}

chf_map *chf_map_from_csv(const char *text, size_t length, const char *name,
                          chf_csv_reading reading, GPtrArray *notes, GError **error)
{
    span all = {text, text + length};
    g_autofree char *converted = NULL;
    if (starts_with(all, "\xff\xfe") || starts_with(all, "\xfe\xff"))
        converted = g_convert(text, (gssize)length, "UTF-8", "UTF-16", NULL, &length, NULL);
    if (converted)
        all = (span){converted, converted + length};
    if (starts_with(all, "\xef\xbb\xbf"))
        all.start += 3;

    /* Room for as many cells as the text could hold, since an array that cannot grow aborts. */
    const size_t room = MIN((size_t)(all.end - all.start) / 2 + 1, (size_t)2 * CHF_MAP_MAX_CELLS);
    uint8_t *memory = g_try_malloc(room);
    if (!memory) {
        chf_tmx_fail_memory(error, name, 1);
        return NULL;
    }
    g_autoptr(GByteArray) cells = g_byte_array_set_size(g_byte_array_new_take(memory, room), 0);
    reader self = {.name = name, .notes = notes, .cells = cells};
    if (find(all, '\0') < all.end) {
        self.line = 1;
        REFUSE(&self, error, "this is not UTF-8 text; save the grid as CSV");
        return NULL;
    }
    if (!read_lines(&self, all, error))
        return NULL;
    if (reading == CHF_CSV_GUESS)
        guess_walls(&self);
    return make_map(&self, error);
}

bool chf_path_is_csv(const char *path)
{
    const char *extension = strrchr(path, '.');
    return extension && (g_ascii_strcasecmp(extension, ".csv") == 0 ||
                         g_ascii_strcasecmp(extension, ".tsv") == 0);
}

static GMappedFile *map_file(const char *path, GError **error)
{
    struct stat status;
    GMappedFile *file = NULL;
    const int descriptor = open(path, O_RDONLY | O_CLOEXEC);
    if (descriptor < 0 || fstat(descriptor, &status) != 0)
        chf_tmx_fail_system(error, errno, path, "read");
    else if (!S_ISREG(status.st_mode))
        chf_tmx_fail(error, CHF_TMX_ERROR_UNSUPPORTED, path, 0, "a grid has to be a regular file");
    else if (!(file = g_mapped_file_new_from_fd(descriptor, FALSE, error)))
        g_prefix_error(error, "%s: ", path);
    if (descriptor >= 0)
        close(descriptor);
    return file;
}

chf_map *chf_map_open(const char *path, chf_csv_reading reading, GPtrArray *notes, GError **error)
{
    if (!chf_path_is_csv(path)) {
        chf_map *map = chf_map_load(path, error);
        if (map)
            chf_map_restore_cell_tiles(map);
        return map;
    }

    g_autoptr(GMappedFile) file = map_file(path, error);
    if (!file)
        return NULL;
    const char *text = g_mapped_file_get_contents(file);
    return chf_map_from_csv(text ? text : "", g_mapped_file_get_length(file), path, reading, notes,
                            error);
}
